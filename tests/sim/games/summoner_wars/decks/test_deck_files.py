"""A deck file as people save it is the same deck as a clean one."""

import io
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest
from games import FACTIONS

import sim
from sim import InputError
from sim.findings.words import caveats
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.catalog import built_in
from sim.report import sheets

UNITS = {"Selundar": 1, "Hydrake": 1, "Malidala": 1, "Xaserbane": 1}
UNITS |= {"Swordsman": 7, "Ranger": 6, "Scout": 5}
REST = {"Shadows": 3, "Summon the Night": 2, "Stalking Advance": 2, "Into Darkness": 2, "Wall": 3}


def lines(form, cards=UNITS):
    return "".join(form.format(name=name, n=n) + "\n" for name, n in cards.items())


def workbook(*pages):
    book = openpyxl.Workbook()
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="deck.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return SOLO.read_deck(tmp_path / name, built_in())

    return read


FORMS = {
    "7x": lines("{n}x {name}"),
    "7": lines("{n} {name}"),
    "7 x": lines("{n} \u00d7 {name}"),
    "x7": lines("{name} x{n}"),
    "brackets": lines("- {name} ({n})"),
    "colon": lines("{name}: {n}  # a remark"),
    "upper case": lines("{n}X {name}").upper(),
    "bom and crlf": lines("{n}x {name}\r").encode("utf-8-sig"),
    "utf-16 tabs": ("Card\tQty\n" + lines("{name}\t{n}")).encode("utf-16"),
    "windows-1252": ("M\u00e4rz;\n\nCount;Name;Note\n" + lines("{n};{name};\u00e9, x\n;;")).encode(
        "cp1252"
    ),
    "no header": lines('"{name}",{n},'),
    "total": "card,count\nCommons,\n" + lines("{name},{n}.0") + "Total,22\n",
    "number formats": "card;count\n" + lines("{name};{n},00E+00"),
    "pasted toml": '```toml\nsummoner =\u00a0"Selundar"\n[commons]\n'
    + lines("{name} = {n}").partition("\n")[2]
    + "```\n",
    "events and walls": lines("{n} {name}", UNITS | REST),
    "prose": "My deck 2\nSummoner: Selundar\nChampions: Hydrake, Malidala, Xaserbane\n\n"
    "Commons (18):\n4 Swordsmen\n6 rangers, 5 Scouts\n3x Shadow Elves/Swordsman\nWalls: 3\n",
    "workbook": workbook(
        [["Notes"]], [["Mine"], [], [None, "Card", "Copies"], *([None, *p] for p in UNITS.items())]
    ),
    "workbook without a header": workbook([[float(n), name] for name, n in UNITS.items()]),
    "toml": 'Summoner = "selundar"\nchampions = ["Xaserbane", "Hydrake", "Malidala"]\nwalls = 3\n'
    "[commons]\nScouts = 5\nRanger = 6\nSwordsmen = 7",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_deck(read, form):
    deck = read(FORMS[form])
    assert (deck.faction, deck.broken_rules) == ("Shadow Elves", ())
    assert SOLO.deck_counts(deck) == UNITS | REST


def test_the_order_of_lines_changes_nothing(read):
    listed = lines("{n} {name}", UNITS | REST | {"Hunter": 2, "Rogue": 1, "Vermin": 1}).split("\n")
    first = read("\n".join(listed))
    for seed in range(5):
        random.Random(seed).shuffle(listed)
        assert read("\n".join(listed)) == first


def test_names_that_look_like_counts_plurals_or_other_factions_cards(read):
    text = "Vlox 1\n1 Xaserbane\n2 Thieves\nHeretic\u2019s Rebuke\nAbomination\n2 Rogues\n"
    assert SOLO.deck_counts(read(text + "3 Swamp Orcs/Shamans")) == {
        "Vlox": 1,
        "Shadow Elves/Xaserbane": 1,
        "Thief": 2,
        "Filth/Heretic's Rebuke": 1,
        "Filth/The Abomination": 1,
        "Mercenaries/Rogue": 2,
        "Swamp Orcs/Shaman": 3,
        "Wall": 3,
    }


def test_a_shared_name_is_the_summoners_own(read):
    assert read("Grognack\nShaman").cards[1].faction == "Tundra Orcs"
    assert read("Mugglug\nShaman").cards[1].faction == "Swamp Orcs"


def test_a_skipped_line_is_never_silent(read, caplog):
    read(lines("{n} {name}") + "Gandalf")
    assert "line 8: 'Gandalf' names no card" in caplog.text


@pytest.mark.parametrize("suffix", [".toml", ".txt", ".csv", ".xlsx"])
def test_an_exported_retail_deck_reads_back_as_itself(read, suffix):
    for faction in FACTIONS:
        retail = SOLO.retail_deck(faction, built_in())
        again = read(SOLO.deck_bytes(retail, suffix), f"deck{suffix}")
        assert (again.faction, again.cards, again.broken_rules) == (faction, retail.cards, ())


def zip_bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 20_000_000)
    return data.getvalue()


REFUSED = {
    "lists no cards": "",
    "line 2: unknown card 'Hydrak'. Did you mean Hydrake": "Selundar\nHydrak",
    "(?s)line 2: unknown card 'Gandalf'.*line 3: unknown": "Selundar\n2 Gandalf\nFrodo x2",
    "Write Sand Goblins/Shaman or Swamp Orcs/Shaman or": "Selundar\n2 Shaman",
    "row 2: '-1' is no count of Scout": "card,count\nScout,-1",
    "row 2: '2.5' is no count": "card,count\nScout,2.5",
    "'99999999999' is no count": "99999999999x Scout",
    "commons: 'True' is no count": 'summoner = "Selundar"\ncommons = { Scout = true }',
    "row 2: Scout has no count": "card,count\nScout,",
    "which number is the count": "Scout,1,6",
    "two columns are called count": "card,count,count\nScout,1,2",
    "row 2: a quote .* is never closed": 'card,count,note\nScout,1,"oops\nRanger,2,',
    "a deck holds at most 159": "100 Scout\n" * 50,
    "more than 5,000 rows": "Scout\n" * 5001,
    "unpacks to more than": zip_bomb(),
    "not an .xlsx workbook": workbook([["card"]])[:200],
    "Save it as .xlsx": b"\xd0\xcf\x11\xe0\xa1\xb1",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_is_refused_with_the_place(read, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(REFUSED[message])
    assert "deck.txt: " in str(refusal.value)


def test_an_exported_deck_plays_the_games_of_its_faction(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes(SOLO.deck_bytes(SOLO.retail_deck("Guild Dwarves", built_in()), ".csv"))
    table = sim.run(faction="Guild Dwarves", deck=path, games=60).set_index("deck")
    same = ["wins", "mean_turns", "outcomes", "weights"]
    assert list(table.loc["mine", same]) == list(table.loc["retail", same])
    assert list(table.loc[["retail", "mine"], "deck_basis"]) == ["assumed", "user"]


def test_results_tell_decks_of_one_name_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [Path("old/deck.txt"), Path("new/deck.txt")]
    for file, scouts in zip(files, (5, 4), strict=True):
        file.parent.mkdir()
        file.write_text(lines("{n} {name}", UNITS | {"Scout": scouts}))
    with pytest.raises(InputError, match=r"--allow-illegal.\n  K1: 17 commons"):
        sim.run(deck=files, games=1)
    table = sim.run(deck=files, allow_illegal=True, games=1, policy="idle")
    rows = table.to_dict("records")
    assert [row["deck"] for row in rows] == [f"deck ({file})" for file in files]
    assert f"Not legal: Shadow Elves: deck ({files[1]})." in caveats(rows)
    assert all(str(file) in sheets.summary_csv(rows).decode() for file in files)
    (bars,) = (axes for axes in sim.charts(table)["win_rates"].axes if axes.containers)
    labels = bars.get_yticklabels()
    assert labels[0].get_text() != labels[1].get_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [("6 Scout", "0 summoners"), ("Selundar\n100 Scout\n40 Ranger", "too many for a game")],
)
def test_what_cannot_be_played_even_when_allowed(tmp_path, text, message):
    (tmp_path / "deck.txt").write_text(text)
    with pytest.raises(InputError, match=f"deck.txt: .*{message}"):
        sim.run(deck=tmp_path / "deck.txt", allow_illegal=True)


def test_recalled_parts_of_a_retail_deck_are_named():
    deck = SOLO.retail_deck("Mountain Vargath", built_in())
    row = {"faction": deck.faction, "deck": deck.name, "unsourced": deck.doubts, "legal": True}
    assert caveats([row | {"stand_in_share": 0}])[:2] == [
        "Card counts are assumed for: Mountain Vargath.",
        "The champions are only recalled for: Mountain Vargath.",
    ]
