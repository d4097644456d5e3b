"""What each control and gesture does. The player reports them by name.

A setting needs no entry here unless changing it does more than that.
"""

from playground.engine.actions import columns, data, gestures, lessons, menus, settings
from playground.engine.actions.inputs import Action

ACTIONS: dict[str, Action] = (
    settings.ACTIONS | data.ACTIONS | columns.ACTIONS | gestures.ACTIONS | lessons.ACTIONS | menus.ACTIONS
)
