"""The formula under the boundary."""

import pytest

from tests.scenes import finished, views, words


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("l1=0.0001", "no weight at 0"),
        ("l1=10", "2 of 2 weights at 0"),
        ("class_count=3&l1=0.0001", "no weight at 0"),
        ("class_count=3&l1=10", "6 of 6 weights at 0"),
        ("class_count=3", "with z = XW"),
    ],
)
def test_under_l1_the_formula_counts_its_zeros(query, said):
    assert words(views(finished(f"{query}&epochs=20").scene())["formula"].body, 20).endswith(said)
