"""What each control and gesture does. The player reports them by name.

A setting needs no entry here unless changing it does more than that.
"""

from playground.engine.actions import columns, data, gestures, lessons, settings, takeaways
from playground.engine.actions.settings import Action

ACTIONS: dict[str, Action] = (
    settings.ACTIONS | data.ACTIONS | columns.ACTIONS | gestures.ACTIONS | lessons.ACTIONS | takeaways.ACTIONS
)
