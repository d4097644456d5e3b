"""A lesson's text: Markdown with formulas and numbers, as HTML. Raw HTML in it stays text."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np
from markupsafe import escape

from playground.errors import InputError
from playground.lessons.expressions import Expression, Lookup
from playground.lessons.mathml import mathml
from playground.scene.readout import Text

SLOT = re.compile(r"\{\{([^{}:]+)(?::([^{}]*))?\}\}")


def _formula(tex: str, how: dict[str, Any]) -> str:
    try:
        return mathml(tex, how["display_mode"])
    except InputError as fault:
        return f'<code class="lp-fault" title="This formula cannot be drawn: {escape(fault)}.">{escape(tex)}</code>'


def _link(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    """In a tab of its own, so that the lesson stays."""
    tokens[at].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return renderer.renderToken(tokens, at, options, env)


@cache
def _renderer() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # No images: the page makes no outside request.
    renderer = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
    renderer.add_render_rule("link_open", _link)
    return renderer.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)


@lru_cache(maxsize=512)
def markdown(source: str, inline: bool = False) -> str:
    return _renderer().renderInline(source) if inline else _renderer().render(source)


def written(value: float, format_: str) -> str:
    """Only 0 is written as 0."""
    if not np.isfinite(value):
        return "…" if np.isnan(value) else "∞" if value > 0 else "−∞"
    text = format(value + 0.0, format_)
    if value and not re.search("[1-9]", text):
        text = f"{100 * value:.1g}%" if format_.endswith("%") else f"{value:.1g}"
    return re.sub(r"e\+?(-?)0*", r"e\1", text).replace("-", "−")


class Prose:
    """Markdown with slots such as {{loss:.3f}}."""

    def __init__(self, source: str) -> None:
        self._source = source.strip()
        self._slots = {slot[0]: (Expression(slot[1]), slot[2] or ",g") for slot in SLOT.finditer(source)}
        self.names = {name for expression, _ in self._slots.values() for name in expression.names}
        for slot, (_, format_) in self._slots.items():
            try:
                format(1.0, format_)
            except ValueError:
                raise InputError(f"{slot} needs a format such as .2f, .3g or .0%.") from None

    def flaws(self) -> Iterator[str]:
        """What is wrong with each formula that cannot be drawn."""
        for block in _renderer().parse(SLOT.sub("1", self._source)) if "$" in self._source else ():
            for token in (each for each in block.children or [block] if each.type.startswith("math")):
                try:
                    mathml(token.content.strip(), "block" in token.type)
                except InputError as fault:
                    yield f"The formula ${token.content.strip()}$ cannot be drawn: {fault}."

    def missing(self, lookup: Lookup) -> list[str]:
        return [slot for slot, (expression, _) in self._slots.items() if np.isnan(expression.value(lookup))]

    def filled(self, lookup: Lookup) -> str:
        def number(slot: re.Match[str]) -> str:
            expression, format_ = self._slots[slot[0]]
            return written(expression.value(lookup), format_)

        return SLOT.sub(number, self._source)

    def blocks(self, lookup: Lookup) -> Text:
        return Text((markdown(self.filled(lookup)),))

    def inline(self, lookup: Lookup) -> Text:
        return Text((markdown(self.filled(lookup), inline=True),))
