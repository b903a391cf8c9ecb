"""A mistyped name is refused where a new one would be taken."""

import json

import pytest
from user_files import WEIGHTS, read

from sim import InputError
from sim.base.typos import meant_by

KNOWN = ["Gath", "Arengard", "Shadow Elves", "Guild Dwarves", "Filth", "Mercenaries", "Bolt 1"]
SLIPS = {
    "Gath": ["Gaht", "Goth", "Gathh", "Gath.", "G\u00e4th"],
    "Arengard": ["Arengaurd", "Arrengaurd", "Aren Gard", "rengard"],
    "Shadow Elves": ["Shadow Elfs", "Shadow Elf", "ShadowElves", "Shadwo Elfs"],
    "Filth": ["The Filth"],
    "Mercenaries": ["Mercenary", "Mercinarys"],
    None: [
        *("gath", "SHADOW_ELVES", "\uff27\uff41\uff54\uff48"),  # the same names
        *("Sand Elves", "Shadow Orcs", "Gold Dwarves", "Guild Elves", "Moles", "Garth Riders"),
        *("Bolt 2", "Gath B", "Shadow Elves II", "Gath+", ""),
    ],
}
SOLO_SHEET = "faction,name,class,attack,life,cost,range,horde\n"
ALLURE_SHEET = "faction,name,type,gold,power,movement,health\n"


@pytest.fixture
def saved(tmp_path):
    def saved(name, text):
        (tmp_path / name).write_text(text)
        return read(tmp_path / name)

    return saved


def solo(*cards):
    return "solo-cards.csv", SOLO_SHEET + "".join(f"{c},common,1,1,1,melee,1\n" for c in cards)


def allure(*cards):
    return "allure-cards.csv", ALLURE_SHEET + "".join(f"{c},unit,1,1,1,1\n" for c in cards)


def eternal(*names):
    return "eternal-cards.csv", "name,type\n" + "".join(f"{name},spell\n" for name in names)


def weight(name):
    return "solo-weights.json", json.dumps(WEIGHTS | {"weights": {name: 1}})


@pytest.mark.parametrize("meant", SLIPS)
def test_what_counts_as_a_slip(meant):
    assert [name for name in SLIPS[meant] if meant_by(name, KNOWN) != meant] == []


DECK = '\n[deck]\nsummoner = "a"\nchampions = []\ncommons = {}\nevents = {}'
REFUSED = {
    "faction 'Gaht'. Did you mean Gath": allure("Gath,Ram", "Gaht,Ewe"),
    "faction 'Frostbron'. Did you mean Frostborn": allure("Frostborn,Ram", "Frostbron,Ewe"),
    "card 'Cave Trol'. Did you mean Cave Troll": allure("Gath,Cave Trol"),
    "faction 'Fallen Kingdon'. Did you mean Fallen Kingdom": solo("Fallen Kingdon,Ram"),
    "faction 'Cloak'. Did you mean Cloaks": ("solo-cards.toml", 'faction = "Cloak"' + DECK),
    "card 'Gaurdian'. Did you mean Guardian": solo("Phoenix Elves,Gaurdian"),
    "card 'Oblivion Spkie'. Did you mean Oblivion Spike": eternal("Oblivion Spkie"),
    "faction 'Swamp Orks'. Did you mean Swamp Orcs": (
        "solo-deck.csv",
        "card,count,faction\nGrognack,1\nShaman,2,Swamp Orks",
    ),
    "weight 'keep.shadow-elfs.scout'. Did you mean keep.shadow-elves.scout": weight(
        "keep.shadow-elfs.scout"
    ),
    "weight 'keep.shadow-elves.scuot'. Did you mean keep.shadow-elves.scout": weight(
        "keep.shadow-elves.scuot"
    ),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_near_miss_is_refused_with_the_name_meant(saved, message):
    name, text = REFUSED[message]
    with pytest.raises(InputError, match=f"{name}: .*unknown {message}"):
        saved(name, text)


@pytest.mark.parametrize(
    ("file", "name"),
    [
        (allure("Frostborn,Ram"), "Ram"),
        (allure("Gath,Cave Trol", "Gath,Cave Troll"), "Cave Trol"),
        (solo("Snow Elves,Guardians"), "Guardians"),
        (solo("Phoenix Elves,Gaurdian", "Phoenix Elves,Guardian"), "Gaurdian"),
        (eternal("Oblivion Spkie", "Oblivion Spike"), "Oblivion Spkie"),
        (
            ("eternal-cards.csv", "name,type,replaces\nOblivion Spkie,,Oblivion Spike"),
            "Oblivion Spkie",
        ),
    ],
)
def test_a_new_name_stays_possible(saved, file, name):
    assert name in [card["name"] for card in saved(*file)]


def test_a_new_faction_that_no_kingdom_can_hold_gets_a_warning(saved, caplog):
    saved(*allure("Frostborn,Ram"))
    assert "row 2, Ram: the new faction Frostborn has no hero" in caplog.text
