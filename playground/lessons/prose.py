"""A lesson's text: Markdown with formulas and numbers, as HTML. Raw HTML in it stays text."""

import re
from functools import cache, lru_cache
from typing import Any
from xml.etree import ElementTree

import numpy as np
from markupsafe import escape

from playground.errors import InputError
from playground.lessons.expressions import Expression, Lookup
from playground.scene.readout import Text

SLOT = re.compile(r"\{\{([^{}:]+)(?::([^{}]*))?\}\}")
# TeX can ask for links and styles, and latex2mathml passes on whatever it is given.
LAYOUT_ATTRIBUTES = re.compile(
    r"display\w*|math(variant|size)|stretchy|fence|form|accent\w*|m(in|ax)size|[lr]space|width|height|depth"
    r"|(column|row)(align|spacing|lines)|linethickness|linebreak|scriptlevel|movablelimits|notation"
)


@lru_cache(maxsize=512)
def _mathml(tex: str, display: bool) -> str:
    from latex2mathml.converter import convert_to_element

    try:
        root = convert_to_element(tex, display="block" if display else "inline")
    except Exception:  # it has a class for each way in which TeX can be wrong, with no common base
        return f"<code>{escape(tex)}</code>"
    for node in root.iter():
        node.attrib = {
            name: value for name, value in node.attrib.items() if LAYOUT_ATTRIBUTES.fullmatch(name)
        }
        node.text = node.text and re.sub(
            r"&#x([0-9A-Fa-f]{1,5});", lambda code: chr(int(code[1], 16)), node.text
        )
    return ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)


@cache
def _renderer() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # No images: the page makes no outside request.
    renderer = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
    return renderer.use(
        dollarmath_plugin,
        allow_labels=False,
        double_inline=True,
        renderer=lambda tex, how: _mathml(tex, how["display_mode"]),
    )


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
        for slot, (_, format_) in self._slots.items():
            try:
                format(1.0, format_)
            except ValueError:
                raise InputError(f"{slot} needs a format such as .2f, .3g or .0%.") from None

    def filled(self, lookup: Lookup) -> str:
        def number(slot: re.Match[str]) -> str:
            expression, format_ = self._slots[slot[0]]
            return written(expression.value(lookup), format_)

        return SLOT.sub(number, self._source)

    def blocks(self, lookup: Lookup) -> Text:
        return Text((markdown(self.filled(lookup)),))

    def inline(self, lookup: Lookup) -> Text:
        return Text((markdown(self.filled(lookup), inline=True),))
