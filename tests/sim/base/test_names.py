import pytest

from sim import InputError
from sim.base.names import Names, parse_count


@pytest.mark.parametrize("text", ["1000000", "1_000_000", "1e6", "1M", "1m", "1000k", 10**6, 1e6])
def test_counts_as_people_type_them(text):
    assert parse_count("games", text, 1, 10**12) == 1_000_000


@pytest.mark.parametrize(
    "text", ["", "0", "-5", "1.5", "many", "nan", "inf", "1e999999999", "k", "1,000"]
)
def test_bad_counts(text):
    with pytest.raises(InputError, match=r"games cannot be .* from 1 to 1,000,000"):
        parse_count("games", text, 1, 10**6)


@pytest.mark.parametrize(
    "name", ["Shadow Elves", "shadow-elves", "SHADOW_ELVES", " shadow  elves "]
)
def test_names_ignore_case_and_separators(name):
    assert Names("faction", {"Shadow Elves": 1}).find(name) == 1


def test_an_unknown_name_gets_the_nearest_or_the_choices():
    names = Names("faction", {"Shadow Elves": 1, "Tundra Orcs": 2})
    for wrong, mend in [
        ("shadow elfs", "mean Shadow Elves"),
        ("orcs", "mean Tundra Orcs"),
        ("x", "from"),
    ]:
        with pytest.raises(InputError, match=mend):
            names.find(wrong)
