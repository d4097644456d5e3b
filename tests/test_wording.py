import pytest

from playground.wording import listed


@pytest.mark.parametrize(
    ("names", "expected"),
    [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c"), ("abcd", "a, b and 2 more")],
)
def test_a_list_reads_as_a_sentence_and_never_ends_on_one_more(names, expected):
    assert listed(names, most=3) == expected
