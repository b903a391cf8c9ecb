import pytest

from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.catalog import built_in

ELVES, FILTH = "Shadow Elves", "Filth"
# The faction, what is changed in its retail deck, and the start of each broken rule.
CASES = [
    (ELVES, {"Malidala": 0, "Kuldrid": 1}, []),
    (ELVES, {"Selundar": 0}, ["K1: 0 summoners"]),
    (ELVES, {"Grognack": 1}, ["K1: 2 summoners"]),
    (ELVES, {"Kuldrid": 1}, ["K1: 4 champions"]),
    (ELVES, {"Malidala": 0, "Hydrake": 2}, ["K1: 2 copies of the champion Hydrake"]),
    (ELVES, {"Scout": 7}, ["K1: 19 commons"]),
    (ELVES, {"Shadows": 2}, ["K1: the events are not the summoner's (lacking 1 Shadows)"]),
    (ELVES, {"Wall": 2}, ["K1: the walls are 2 Wall"]),
    (ELVES, {"Swordsman": 3, "Scout": 9}, []),
    (ELVES, {"Swordsman": 2, "Scout": 10}, ["K1: 2 Swordsman, but the summoner starts with 3"]),
    (ELVES, {"Swordsman": 10, "Scout": 2}, []),
    (ELVES, {"Swordsman": 11, "Scout": 1}, ["K2: 11 copies of Swordsman"]),
    (ELVES, {"Scout": 5, "Smasher": 1}, ["K2: Tundra Orcs/Smasher is neither"]),
    (ELVES, {"Scout": 1, "Rogue": 5, "Hydrake": 0, "Etch": 1}, []),
    (ELVES, {"Scout": 1, "Ranger": 5, "Rogue": 6, "Hydrake": 0, "Etch": 1}, ["K2: 7 mercenaries"]),
    (ELVES, {"Scout": 5, "Claw Mutant": 1}, ["K2: Filth/Claw Mutant is neither"]),
    ("Mercenaries", {"Rune Mage": 1, "Rogue": 5}, []),
    ("Swamp Orcs", {"Vine Wall": 15}, []),
    ("Swamp Orcs", {"Vine Wall": 16}, ["K1: the walls are"]),
    (FILTH, {"The Abomination": 0, "Void Mutant": 1}, []),
    (FILTH, {"Zealot": 5, "Void Mutant": 1}, []),
    (FILTH, {"Zealot": 5, "Claw Mutant": 2}, ["K3: 2 copies of the mutation Claw Mutant"]),
    (FILTH, {"Void Mutant": 1}, ["K3: 22 champions, commons and mutations"]),
    (FILTH, {"Zealot": 3, "Her": 1, "Vomitus": 1, "Etch": 1}, ["K1: 4 champions"]),
    (
        ELVES,
        {"Hydrake": 2, "Scout": 11, "Krung": 1},
        ["K1: 5 champions", "K1: 23 commons", "K1: 2 copies", "K2: 11 copies", "K2: Tundra"],
    ),
]


@pytest.mark.parametrize(("faction", "changes", "expected"), CASES)
def test_k1_k2_k3(tmp_path, faction, changes, expected):
    counts = {**SOLO.deck_counts(SOLO.retail_deck(faction, built_in())), **changes}
    (tmp_path / "deck.txt").write_text("\n".join(f"{n}x {name}" for name, n in counts.items()))
    broken = SOLO.read_deck(tmp_path / "deck.txt", built_in()).broken_rules
    assert [rule[: len(start)] for rule, start in zip(broken, expected, strict=True)] == expected
