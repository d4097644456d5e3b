"""A lesson's text and formulas."""

import math
import re

import pytest
from bs4 import BeautifulSoup

from playground.lessons.expressions import Expression
from playground.lessons.prose import Prose, markdown, written


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script> <b onclick='x'>bold</b>",
        "![picture](http://example.com/a.png) [link](javascript:alert(1))",
        r"$\text{<img src=x onerror=alert(1)>}$ $\text{&#x3C;script&#x3E; &#xD800;}$",
        r"$\href{javascript:alert(1)}{x}$ $\style{position:fixed}{x}$ $\class{lp-menu}{x}$",
        r'$\frac{"><script>$',
    ],
)
def test_html_and_tex_stay_harmless(source):
    page = BeautifulSoup(markdown(source).encode(), "html.parser")
    assert not page.select("script, img, b, [onclick], [onerror], [style], .lp-menu, math [href]")
    assert not page.select('[href^="javascript"]')


@pytest.mark.parametrize(
    ("tex", "drawn"),
    [
        (r"y \log p", "y log p"),
        (r"(1 - y)\log(1 - p)", "(1−y) log(1−p)"),
        (r"-\log_2 p", "−log2 p"),
        (r"\begin{aligned} a &= b \\ &+ c \end{aligned}", "a=b+c"),
    ],
)
def test_formulas_have_the_spaces_that_tex_gives_them(tex, drawn):
    assert re.sub("<.*?>", "", markdown(f"${tex}$", inline=True).replace("</mspace>", " ")) == drawn


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\frac{1}{2", "braces"),
        (r"\frac{1}", "lacks a part"),
        ("x^", "not complete"),
        (r"\foo", r"command \foo"),
    ],
)
def test_a_faulty_formula_is_reported_and_shown_as_typed(tex, cause):
    for source in (f"- a ${tex}$", f"$$\n{tex}\n$$"):
        [flaw] = Prose(source).flaws()
        assert cause in flaw
        assert BeautifulSoup(markdown(source), "html.parser").code.text == tex


@pytest.mark.parametrize(
    ("value", "format_", "text"),
    [(0.0004, ".3f", "0.0004"), (-1e-9, ".1f", "−1e−9"), (0.0004, ".0%", "0.04%"), (-0.0, ".1f", "0.0")],
)
def test_only_zero_is_written_as_zero(value, format_, text):
    assert written(value, format_) == text


@pytest.mark.parametrize(
    ("source", "holds"),
    [
        ("test_loss and loss", False),
        ("test_loss or 0", False),
        ("not test_loss", False),
        ("not test_loss > 1", False),
        ("test_loss != 1", False),
        ("test_loss > 1 or loss", True),
        ("not (test_loss and 0)", True),
        ("0 < loss < 3 and not loss == 1", True),
    ],
)
def test_no_condition_holds_on_the_strength_of_a_missing_fact(source, holds):
    assert Expression(source).holds({"loss": 2.0, "test_loss": math.nan}.get) is holds
