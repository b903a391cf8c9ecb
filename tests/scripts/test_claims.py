"""Each verdict can fall either way."""

import pytest

from scripts.claims import good_first_deck, hard_for_many, harder_without_malidala


def rows(*rates, margin=0.02):
    names = ["Shadow Elves", *map(str, range(len(rates) - 1))]
    return [
        {"faction": name, "win_rate": rate, "ci_low": rate - margin, "ci_high": rate + margin}
        for name, rate in zip(names, rates, strict=True)
    ]


@pytest.mark.parametrize(
    ("rate", "verdict"), [(0.43, "holds"), (0.41, "cannot tell"), (0.37, "does not hold")]
)
def test_a_good_first_deck_clearly_beats_the_median(rate, verdict):
    assert good_first_deck(rows(rate, 0.1, 0.4, 0.9)) == verdict


@pytest.mark.parametrize(
    ("deltas", "verdict"),
    [
        ((-0.1, -0.03), "holds"),
        ((-0.1, 0.1), "holds for 1 of the 2 champions that can replace her"),
        ((-0.01, 0.1), "does not hold"),
        ((-0.01, 0.01), "cannot tell"),
    ],
)
def test_every_swap_must_lower_the_win_rate(deltas, verdict):
    assert harder_without_malidala(rows(*deltas)) == verdict


@pytest.mark.parametrize(
    ("plain", "strong", "verdict"),
    [
        (0.3, 0.4, "holds"),
        (0.3, 0.6, "holds only for the plainer player"),
        (0.49, 0.6, "cannot tell"),
        (0.6, 0.7, "does not hold"),
    ],
)
def test_many_are_a_quarter(plain, strong, verdict):
    assert hard_for_many(rows(plain, 0.9, 0.9, 0.9), rows(strong, 0.9, 0.9, 0.9)) == verdict
