"""TeX as MathML, which browsers draw with no script or font of ours."""

import html
import re
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from playground.errors import InputError

# TeX can ask for links and styles, and latex2mathml passes on whatever it is given.
LAYOUT_ATTRIBUTES = re.compile(
    r"display\w*|math(variant|size)|stretchy|fence|form|accent\w*|m(in|ax)size|[lr]space|width|height|depth"
    r"|(column|row)(align|spacing|lines)|linethickness|linebreak|scriptlevel|movablelimits|notation"
)
PARTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "mover": 2, "munder": 2, "msubsup": 3, "munderover": 3}
SCRIPTED = ("msub", "msup", "msubsup")
THIN = "0.1667em"


@lru_cache(maxsize=512)
def mathml(tex: str, display: bool) -> str:
    """Raises InputError, with the cause, for TeX that would be drawn wrongly."""
    from latex2mathml.converter import convert_to_element

    braces = re.sub(r"\\.", "", tex)
    if braces.count("{") != braces.count("}"):
        raise InputError("its braces do not pair up")
    try:
        # It knows `aligned` only under the name `split`.
        root = convert_to_element(
            tex.replace("{aligned}", "{split}"), display="block" if display else "inline"
        )
    except Exception:  # it has a class for each way in which TeX can be wrong, with no common base
        raise InputError("it is not complete TeX") from None
    for node in root.iter():
        if node.tag != "mtext" and re.fullmatch(r"\\[A-Za-z]+", node.text or ""):
            raise InputError(f"there is no command {node.text}")
        if len(node) < PARTS.get(node.tag, 0):
            raise InputError("a fraction, root or index lacks a part")
        node.attrib = {
            name: value for name, value in node.attrib.items() if LAYOUT_ATTRIBUTES.fullmatch(name)
        }
        node.text = node.text and html.unescape(node.text)
    for row in [node for node in root.iter() if node.tag not in PARTS]:
        _set_spaces(row)
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _base(node: Element) -> Element:
    return node[0] if node.tag in SCRIPTED else node


def _is_function(node: Element) -> bool:
    return _base(node).tag == "mi" and len(_base(node).text or "") > 1


def _set_spaces(row: Element) -> None:
    """As TeX does, and browsers do not: y log p has two spaces, and a minus after = or ( has none."""
    for at, (left, right) in reversed(list(enumerate(pairwise(row), 1))):
        closed = _base(left).tag != "mo" or _base(left).text in (")", "]", "}", "|", "‖")
        if right.tag == "mo" and right.text in ("−", "+") and not closed:
            right.set("form", "prefix")
        after_name = _is_function(left) and right.tag not in ("mo", "mspace")
        if after_name or (_is_function(right) and closed and left.tag != "mspace"):
            row.insert(at, Element("mspace", width=THIN))
    for bar in (_base(node) for node in row if _base(node).text in ("|", "‖")):
        bar.attrib = {"lspace": "0", "rspace": "0"} | bar.attrib
