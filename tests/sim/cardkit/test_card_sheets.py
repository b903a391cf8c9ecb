"""A sheet's row changes only the columns that the sheet has, in every game."""

import pytest
from user_files import GAMES

from sim import InputError
from sim.formats.grids import WRITERS, csv_bytes

SOURCE = ("basis", "confirmed", "note")
KINDS = {"solo": "class", "eternal": "type", "allure": "type"}


def rows_of(game, files=()):
    header, *rows = GAMES[game].card_grid(GAMES[game].card_pool(list(files)))
    return [dict(zip(header, row, strict=True)) for row in rows]


def printed(game, name):
    (row,) = (row for row in rows_of(game) if row["name"] == name)
    return row


@pytest.fixture
def read(tmp_path):
    def read(game, *sheets):
        paths = [tmp_path / f"cards{number}.csv" for number in range(len(sheets))]
        for path, sheet in zip(paths, sheets, strict=True):
            path.write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
        return rows_of(game, paths)

    return read


@pytest.fixture
def changes(read):
    def changes(game, *sheets):
        """The cells of the export that differ afterwards, leaving aside their source."""
        before = rows_of(game)
        after = read(game, *sheets)
        assert len(after) == len(before)
        return {
            (new["name"], key): new[key]
            for old, new in zip(before, after, strict=True)
            for key in new
            if new[key] != old[key] and key not in SOURCE
        }

    return changes


@pytest.mark.parametrize("with_kind", [False, True])
@pytest.mark.parametrize(
    ("game", "number"), [("solo", "life"), ("eternal", "cost"), ("allure", "gold")]
)
def test_every_card_keeps_all_but_the_one_number(changes, caplog, game, number, with_kind):
    rows = [row for row in rows_of(game) if row[number] != ""]
    keys = ["name", *["faction"] * (game == "solo"), *[KINDS[game]] * with_kind]
    sheet = [[*keys, number], *([*map(row.get, keys), row[number] + 1] for row in rows)]
    expected = {(row["name"], number): row[number] + 1 for row in rows}
    assert changes(game, csv_bytes(sheet)) == expected
    assert caplog.messages == []


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("game", GAMES)
def test_an_unedited_export_changes_nothing_and_needs_no_word(read, caplog, game, suffix):
    grid = GAMES[game].card_grid(GAMES[game].card_pool([]))
    assert read(game, WRITERS[suffix](grid)) == rows_of(game)
    assert caplog.messages == []


CHANGES = [
    ("solo", "Card Name,HP,Cost (magic)\nSwordsman,3,2", {"life": 3, "cost": 2}),
    ("solo", "name,Attack Range\nShadow Elves/Swordsman,Ranged", {"range": "ranged"}),
    ("solo", "Name,Horde copies\nSwordsman,8", {"horde": 8}),
    ("solo", "Name,Class,Special Ability,ATK\nSwordsman,common,swift,3", {"attack": 3}),
    ("solo", "name,attack,life,cost\nSwordsman,,2,-", {"life": 2}),
    ("solo", "name,class\nSwordsman,common", {}),
    ("eternal", "Card,Attack,Keywords\nJotun Punter,5,Flying", {"strength": 5, "skills": "flying"}),
    ("eternal", "name,type,influence,warp\nJotun Punter,unit,,", {"influence": "", "warp": ""}),
    ("eternal", "name,influence\nJotun Punter,none", {"influence": ""}),
    ("eternal", "name,type\nJotun Punter,spell", {"type": "spell", "strength": ""}),
    ("allure", "Name,Attack Range,HP\nCrossbowman,3,5", {"range": 3, "health": 5}),
    ("allure", "name,type,keywords\nCrossbowman,unit,", {"keywords": ""}),
    ("allure", "name,Class,Type,Cost,Gold\nCrossbowman,Archer,unit,1,7", {"gold": 7}),
    ("allure", "name,mana\nEssence Charm,3", {"keywords": "health +1, mana +3"}),
    ("allure", "name,keywords\nEssence Charm,mana +3", {"keywords": "mana +3"}),
]


@pytest.mark.parametrize(("game", "sheet", "expected"), CHANGES)
def test_a_row_changes_just_what_it_says(changes, game, sheet, expected):
    assert {key: cell for (_, key), cell in changes(game, sheet).items()} == expected


KEPT, EMPTIED = "leaves the card's value as it was: ", "takes the card's number away: "
EMPTY_CELLS = [
    ("solo", "name,class,cost\nSwordsman,common,", {}, KEPT + "cost in row 2 ('Swordsman')"),
    ("eternal", "name,type,cost\nJotun Punter,unit,", {}, KEPT + "cost in row 2"),
    ("allure", "name,type,gold\nCrossbowman,unit,", {}, KEPT + "gold in row 2"),
    ("allure", "name,type,range\nCrossbowman,unit,", {"range": 0}, EMPTIED + "range in row 2"),
    ("solo", "name,life,ability\nSwordsman,2,", {"life": 2}, KEPT + "ability in row 2"),
    ("eternal", "name,cost,warp\nJotun Punter,2,", {"cost": 2}, KEPT + "warp in row 2"),
    ("allure", "name,gold,keywords\nCrossbowman,2,", {"gold": 2}, KEPT + "keywords in row 2"),
]


@pytest.mark.parametrize(("game", "sheet", "expected", "warning"), EMPTY_CELLS)
def test_an_empty_cell_that_could_mean_either(changes, caplog, game, sheet, expected, warning):
    assert {key: cell for (_, key), cell in changes(game, sheet).items()} == expected
    assert warning in caplog.text


def ability_of(row):
    return {key: row[key] for key in ("ability", "mechanisms", "effect", "ruling")}


NO_ABILITY = {"ability": "", "mechanisms": "", "effect": "", "ruling": ""}
SNEAK = ability_of(printed("solo", "Xaserbane"))
SWIFT = ability_of(printed("solo", "Swordsman"))
FURTHER = '[{ spaces = 2, trait = "extra_steps" }]'


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"ability": "Sneak"}, SNEAK),
        ({"ability": "Sneak", "effect": SWIFT["effect"]}, SNEAK),
        ({"ability": "Sneak", "mechanisms": "", "class": "common"}, SNEAK),
        ({"ability": "", "class": "common"}, NO_ABILITY),
        ({"ability": "none"}, NO_ABILITY),
        ({"mechanisms": "-"}, NO_ABILITY),
        ({"mechanisms": "", "class": "common"}, SWIFT),
        ({"mechanisms": FURTHER}, NO_ABILITY | {"ability": "Swift", "mechanisms": FURTHER}),
    ],
)
def test_an_abilitys_name_mechanisms_and_text_go_together(read, cells, expected):
    rows = read("solo", csv_bytes([["name", *cells], ["Swordsman", *cells.values()]]))
    assert [ability_of(row) for row in rows if row["name"] == "Swordsman"] == [expected]


def test_an_event_keeps_its_mechanisms_beside_an_empty_ability(changes):
    assert changes("solo", "name,class,ability\nBurn,event,\nShadows,event,-") == {}


def test_an_ability_emptied_beside_its_old_mechanisms_is_refused(read):
    row = printed("solo", "Swordsman") | {"ability": ""}
    with pytest.raises(InputError, match="its mechanisms are still those of Swift"):
        read("solo", csv_bytes([list(row), list(row.values())]))


@pytest.mark.parametrize(
    ("game", "name", "first", "second"),
    [
        ("solo", "Swordsman", "life", "cost"),
        ("eternal", "Jotun Punter", "strength", "cost"),
        ("allure", "Crossbowman", "health", "gold"),
    ],
)
def test_a_later_sheet_is_laid_over_an_earlier_one(changes, game, name, first, second):
    sheets = (f"name,{first}\n{name},9", f"name,{second}\n{name},8")
    assert changes(game, *sheets) == {(name, first): 9, (name, second): 8}


def test_a_stand_in_stays_one_while_it_keeps_a_made_up_value(read):
    def basis(sheet):
        return next(row["basis"] for row in read("allure", sheet) if row["name"] == "Squire")

    assert basis("name,type,gold\nSquire,unit,3") == "stand-in"
    assert basis("name,type,gold,power,movement,health\nSquire,unit,3,1,3,3") == "user"


REFUSED = [
    ("solo", "name,life\nShaman,2", "several cards are called Shaman. Give its faction: "),
    ("solo", "name,life\nSwordman,2", "Did you mean Swordsman.* needs a faction and a class"),
    ("solo", "faction,name,life\nShadow Elfs,Scout,2", "Did you mean Shadow Elves"),
    ("solo", "faction,name,class,attack,life\nFilth,Ram,common,1,", "life: missing"),
    ("solo", "name,life,hp\nSwordsman,2,3", "'life' and 'hp' both mean life"),
    ("solo", "name,attack\nSwordsman,TRUE", "attack: 'TRUE' is not allowed"),
    ("eternal", "name,cost\nRam,2", "A new card needs a type"),
    ("allure", "name,gold\nCrosbowman,2", "Did you mean Crossbowman.* needs a type"),
    ("allure", "name,faction\nCave Troll,Gth", "unknown faction 'Gth'. Did you mean Gath"),
    ("allure", "name,wits\nCave Troll,2", "no row names the columns: name, and at least one more"),
]


@pytest.mark.parametrize(("game", "sheet", "message"), REFUSED)
def test_a_row_that_is_unclear_is_refused(read, game, sheet, message):
    with pytest.raises(InputError, match=f"cards0.csv: .*{message}"):
        read(game, sheet)


HERO = "name,type,faction,power,movement,health\nIgor,hero,Gath Horde,1,1,1"
WARNINGS = [
    (
        "solo",
        "name,life\nCommons\nSwordsman,2\n,3\n~~Ranger~~,4\nTotal,9",
        "row 2 ('Commons'), row 4 ('3'), row 5 ('~~Ranger~~'), row 6 ('Total').",
    ),
    ("eternal", "name,type,cost\nRam,spell,", "without a cost is free: row 2 ('Ram')"),
    ("eternal", "name,effect\nJotun Punter,Draw 2.", "only text, and changes no game: row 2"),
    ("allure", "name,gold,Mana cost\nSquire,2,1", "columns that are not read: 'Mana cost'."),
    ("allure", "name,faction\nTristan,Humans", "Humans takes Tristan away from Arengard"),
    ("allure", HERO, "the new faction Gath Horde has no units"),
]


@pytest.mark.parametrize(("game", "sheet", "warning"), WARNINGS)
def test_what_may_not_be_meant_is_named(read, caplog, game, sheet, warning):
    read(game, sheet)
    assert warning in caplog.text
