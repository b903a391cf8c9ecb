"""Deck lists as players post them. Nearly all mean one deck, whose counts are `DECK`."""

import io
import re

import openpyxl
import pytest
from commands import talus

from sim import InputError
from sim.formats.grids import xlsx_bytes
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.catalog import built_in

DECK = {"Selundar": 1, "Hydrake": 1, "Taliya": 1, "Melek": 1}
DECK |= {"Swordsman": 7, "Ranger": 6, "Scout": 5}
REST = {"Shadows": 3, "Summon the Night": 2, "Stalking Advance": 2, "Into Darkness": 2, "Wall": 3}
CHAMPIONS = "Hydrake\nTaliya\nMelek\n"
TOP = f"Selundar\n{CHAMPIONS}"
COMMONS = "7 Swordsman\n6 Ranger\n5 Scout\n"
WHOLE = TOP + COMMONS
SHORT = WHOLE.replace("Melek\n", "").replace("5 Scout", "3 Scout")  # of a champion and two commons


def each(form, cards=DECK):
    rows = enumerate(cards.items(), start=1)
    return "".join(form.format(name=name, n=n, row=row) + "\n" for row, (name, n) in rows)


def stroked(text):
    return "".join(f"{letter}\u0336" for letter in text)


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "deck.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return SOLO.read_deck(path, built_in())

    return read


LINE_FORMS = [
    *("{name} #{n}", "{n}x{name}", "{name}x{n}", "x{n} {name}", "{n} * {name}", "{name}*{n}"),
    *("{n} - {name}", "{name} - {n}", "{name}-{n}", "{name} ..... {n}", "{name} = {n}"),
    *("({n}) {name}", "[{n}x] {name}", "{name} [{n}]", "{name} (x{n})", "{name} ({n} copies)"),
    *("{n} copies of {name}", "{name} \u00d7 {n}", "{name} {n}x", "{name}, x{n}", "{n}: {name}"),
    *("{row}. {name} x{n}", "{row}) {n} {name}", "-{n} {name}", "-{name} x{n}", "+ {n} {name}"),
    *("\u2022{n} {name}", "> {n} {name}", ">>> - {n} {name}", "- [ ] {n} {name}", "o {n} {name}"),
    *("- [x] {n} {name}", "\u2694\ufe0f {n}x {name}", ":dagger: {n} {name}", "`{n} {name}`"),
    *("**{n}x** *{name}*", "__{name}__ x{n}", "{n} [[{name}]]", "||{n} {name}||", "_{name}_ {n}"),
    *("{n} [{name}](https://example.org/a_(b))", "{n} {name} https://example.org/{row}"),
    *("[*][b]{n}x[/b] [url=https://example.org/{row}]{name}[/url]", "{n} [card]{name}[/card]"),
    *("[color=#FF0000]{n} [thing=12]{name}[/thing][/color]", "\\- {n} {name}", "{n}&nbsp;{name}"),
    *('<li><a href="https://example.org/{row}">{name}</a> &times; {n}</li>', "{n} {name}<br>"),
    *("<tr><td>{name}</td><td>{n}</td></tr>", "| {name} | {n} |", "### {n}x {name}"),
    *(
        "{n} {name} (MS) 10{row}",
        "{n} {name} (Set1 #{row})",
        "{n} {name} #{row}",
        "{n} {name} [MS]",
    ),
    *("{n} {name} (2/1/3)", "{n} {name} - 2 magic", "{n} {name} ({row})", "{n}x {name} $1.50"),
    *("{n} {name} - Unit", "{n} {name} cards", "{n} SE {name}", "{n} Shadow Elf {name}"),
    *("{n} {name} (Shadow Elves)", "{n} Shadow Elves: {name}", "{name} - Shadow Elves - x{n}"),
    *("{n} {name}: better than Malidala, Kuldrid or 2 Hunters", "{n} {name} (not Hunter, Kuldrid)"),
    *(
        "{n} {name} // was 2 Hunters",
        "{n} {name}\n",
        "{name},{n},like Hunter",
        "{n}\t{name}\tRanger",
    ),
    *(
        "{name} ({n}, or so)",
        "Unit;{name};{n};",
        ";{name};{n}",
        "{n} {name}.",
        "{n} [{name}]",
        "\x1b[2;31m{n} {name}\x1b[0m",
        "{n}x\n{name}",
        "{name}\n{n}",
        "<tr>\n<td>{name}</td>\n<td>{n}</td>\n</tr>",
        '"{n} {name}",',
    ),
]

SAME = {
    "one line": "Selundar, Hydrake, Taliya & Melek; 7 Swordsmen, 6 Rangers and 5 Scouts.",
    "one line of hashes": each("{name} #{n}").replace("\n", ", "),
    "lost line breaks": each("{n} {name}").replace("\n", " "),
    "no breaks, counts last": "Selundar Hydrake Taliya Melek Swordsman x7 Ranger x6 Scout x5",
    "labels on one line": "Summoner: Selundar. Champs: Hydrake / Taliya / Melek. Commons: "
    "7 Swordsman + 6 Ranger + 5 Scout Cut: Malidala",
    "counts in words": TOP + "seven Swordsmen, six Rangers and five Scouts",
    "a line a copy": TOP + "Swordsman (MS)\n" * 7 + "Ranger\n" * 6 + "Scout - Common\n" * 5,
    "numbered copies": TOP
    + "7 Swordsman\n6 Ranger\n"
    + each("Scout #{row}", dict.fromkeys("abcde")),
    "a collector's number": WHOLE.replace("Melek", "Melek #14").replace("5 Scout", "4 Scout")
    + "Scout #31",
    "class first": "Summoner Selundar\nChampion Hydrake\nChampion - Taliya\nMelek (Champion)\n"
    + COMMONS,
    "shop": "Contents:\n1 Summoner (Selundar)\n3 Champion Units (Hydrake, Taliya and Melek)\n"
    "18 Common Units: 7 Swordsmen, 6 Rangers, 5 Scouts\n9 Event Cards\n3 Wall Cards\n"
    "1 Reference Card\n5 dice\nTotal Card Count: 35",
    "events and walls unsaid": WHOLE.replace("Selundar", "Selundar with his 9 events and walls"),
    "event cards": WHOLE.replace("Selundar", "Selundar & event cards"),
    "events without counts": WHOLE + "Events: Shadows, Summon the Night, Stalking Advance, "
    "Into Darkness\nWalls:\n3 Wall",
    "a heading that is a card": WHOLE + "Walls (3)\n3x Wall",
    "title as summoner": f"# Selundar\n\n## Champions\n{CHAMPIONS}\n## Commons\n{COMMONS}",
    "summoner in a title": f"**Selundar's night raid**\n{CHAMPIONS}{COMMONS}",
    "summoner as the deck's name": f"Deck: Selundar\n{CHAMPIONS}{COMMONS}",
    "summoner by the faction": f"Shadow Elves (Selundar)\n{CHAMPIONS}{COMMONS}",
    "title and summoner": f"# Selundar\n{WHOLE}",
    "plain title and summoner": f"Selundar\n\nSummoner: {WHOLE}",
    "title with a dash": f"Selundar - night raid\n\n{WHOLE}",
    "title of cards": f"Hydrake and Rangers\n\n{WHOLE}",
    "title of another summoner": f"# Grognack\n{WHOLE}",
    "title like a heading": f"## Cut and run\n{WHOLE}",
    "title that leaves out": f"No Malidala\n{WHOLE}",
    "title with maybe": f"Maybe my best deck:\n{WHOLE}",
    "cards as headings": "## Summoner\n### Selundar\nHe hides.\n## Champions\n### Hydrake\n"
    f"### Taliya\n### Melek\n## Commons\n{COMMONS}",
    "forum post": f"Posted 3 days ago\n12 March 2014\nVersion 2\n\n{WHOLE}\nWins: 5\n4 replies\n"
    "I like Hydrake, Kuldrid, and fast starts.\n2 Hunters would be nice here too.\n"
    "Malidala and Kuldrid are too slow.\nWeak against: Grognack, Oldin",
    "comments on cards": f"{WHOLE}\nHydrake: the main threat\nScout - for magic\n"
    "Malidala - too slow for this",
    "strategy": f"{WHOLE}\nStrategy:\nHydrake\nPlay him late.\nOpening hand: 2 Scouts, Melek",
    "notes that keep a card": "Selundar\nHydrake (never cut him)\nTaliya (replaced Malidala)\n"
    "Melek (instead of Kuldrid)\n7 Swordsman (cut from 8)\n6 Ranger (keep out of reach)\n"
    "5 Scout (maybe 4) # cut one?",
    "more notes that keep a card": "Selundar\nHydrake - cuts through walls\nTaliya (might cut)\n"
    f"Melek, my favourite\n{COMMONS}",
    "set-up listed again": f"{WHOLE}\nStarting units:\n3 Swordsman\n2 Ranger\n1 Scout",
    "set-up listed apart": f"{TOP}Starting units: 3 Swordsman, 2 Ranger, 1 Scout\n"
    "Commons: 4 Swordsman, 4 Ranger, 4 Scout",
    "set-up left out": f"{TOP}4 Swordsman\n4 Ranger\n4 Scout\nSideboard: 2 Hunter",
    "cuts between the classes": f"{TOP}Cut:\nMalidala\n\nCommons:\n{COMMONS}Cut:\n2 Hunter",
    "a label between the classes": f"{TOP}Maybe: Malidala\n{COMMONS}",
    "a label among the commons": f"{TOP}7 Swordsman\nOut: 2 Hunter\n6 Ranger\n5 Scout",
    "cuts first": f"Cut:\nMalidala\n2 Hunter\n\n{WHOLE}",
    "cuts first, then the deck": f"Sideboard\nMalidala\nMain deck\n{WHOLE}",
    "old and new": f"Old version:\n{SHORT}Malidala\n\nNew version:\n{WHOLE}",
    "a sideboard with classes": f"Champions:\n{WHOLE}\nSideboard:\nChampions:\nMalidala\n\n"
    "Commons:\n2 Hunter\nMercenaries:\n2 Rogue",
    "a sideboard in paragraphs": f"{WHOLE}\nSideboard:\nMalidala\n\n2 Hunter",
    "nested headings": f"## Deck\n{TOP}### Maybe\nKuldrid\n### Commons\n{COMMONS}"
    "## Cut\n### Mercenaries\n2 Rogue",
    "a remark above remarks": f"{TOP}# cut:\n# Malidala\n{COMMONS}",
    "a remark with maybe": f"{TOP}7 Swordsman\n# maybe too many\n6 Ranger\n5 Scout",
    "other copies": f"{WHOLE}Sideboard:\n2 Scout\nCut:\n1 Ranger",
    "unknown cards outside": f"{WHOLE}Maybe:\n2 Gandalf\nHydrak\n3 Shaman",
    "corrections": "Selundar\nHydrake\n~~Kuldrid~~ Taliya\n~~Malidala~~ -> Melek\n"
    "~~8~~ 7 Swordsman\n6x ~~Hunter~~ Ranger\n2 ~~Hunter~~, Scout x5",
    "a swap": WHOLE.replace("Melek", "Malidala -> Melek"),
    "a swap made": f"{WHOLE}\nOut: Malidala\nIn: Melek",
    "a swap below": WHOLE.replace("Melek\n", "") + "\nOut: Malidala\nIn: Melek",
    "history": f"{WHOLE}\nChanges from retail:\n-1 Scout\n+1 Swordsman",
    "changes made": f"{WHOLE}\nChanges: -2 Hunter, +2 Scout",
    "a diff": "```diff\n" + each("+ {n} {name}") + "- 2 Hunter\n```",
    "html in one line": "<style>li { top: 2 }</style><h2>Deck</h2><ul>"
    + each("<li>{n} {name}</li>").replace("\n", "")
    + "</ul><h2>Cut</h2><p>Malidala<br>2 Hunter</p>",
    "markdown table": "# Raid\n\n| **Card** | **Qty** |\n|:--|--:|\n"
    + each("| [{name}](/cards/{row}) | **{n}** |"),
    "summoner above a table": "Summoner: Selundar\n\ncard,count\n"
    + each("{name},{n}").partition("\n")[2],
    "row numbers and counts": "#,Card,Count\n" + each("{row},{name},{n}"),
    "counts under #": "#,Card\n" + each("{n},{name}"),
    "row numbers, counts in the names": "No.,Card\n" + each("{row},{n}x {name}"),
    "a status that is about all cards": "card,count,status\n" + each("{name},{n},wanted"),
    "a sideboard beside a table": f"card,count,sideboard\n{each('{name},{n},Hunter')}",
    "prose about a game": f"{WHOLE}\nI dropped Hydrake on turn 3.\nThey removed Melek early.",
    "an old title": f"Alternative build\n\n{WHOLE}",
    "a gap before the commons": f"{TOP}Cut\nMalidala\n\n{COMMONS}",
    "told": f"Selundar\nMy champions are Hydrake, Taliya and Melek\n{COMMONS[:-1]}s for magic",
    "notes in a table": "card,count,notes\n" + each("{name} (MS),{n},never cut"),
}


@pytest.mark.parametrize("text", [*map(each, LINE_FORMS), *SAME.values()], ids=[*LINE_FORMS, *SAME])
def test_one_sensible_reading_gives_that_deck(read, caplog, text):
    deck = read(text)
    assert (SOLO.deck_counts(deck), deck.broken_rules) == (DECK | REST, ())
    assert " says " not in caplog.text


HEADINGS = [
    *("Cut:", "Cuts", "CUT CARDS", "## Maybe", "# Maybeboard", "// Sideboard", "//Sideboard (3)"),
    *("**Removed**", "[b]Considering:[/b]", "[Sideboard]", "--- Side deck ---", "=== Bench ==="),
    *("~~ Cut ~~", "<h3>Not used</h3>", "Out:", "Cards I cut:", "Cards I'd like to try:", "SB:"),
    *("Didn't make the cut", "Honorable mentions", "Alternatives to Hydrake:", "Champions (cut)"),
    *("Sideboard - 3 cards", "Possible swaps:", "- Maybe", "[spoiler=Sideboard]", "Not in deck"),
    *(
        "## Other options",
        "Maybe\n-----",
        "\u2702\ufe0f Dropped",
        "Taken out",
        "Reserves:",
        "Cut:\n",
    ),
    *("Sideboard:\nAgainst dwarves:", "Removed since v2:", "Side board", "(Sideboard)", "Extras"),
    *("Sideboard vs Grognack", "Removed from v1", "Cut/Maybe"),
    *("Maybe later", "Under consideration", "*Cut for now*", "Wishlist", "Sideboard\t3", "-Cut-"),
]
TAKEN_OUT = [
    *("# {}", "#{}", "// {}", "; {}", "% {}", "-- {}", "<!-- {} -->", "/* {} */", "- # {}"),
    *("~~{}~~", "* ~~**{}**~~", "~{}~", "[s]{}[/s]", "[-]{}[/-]", "[STRIKE]{}[/STRIKE]"),
    *("<s>{}</s>", "<del>{}</del>", '<span style="text-decoration: line-through">{}</span>'),
    *("~~{}~~ (Kuldrid is better)", "~~{}~~ - too slow", "{} (cut)", "{} [removed]", "{} - cut"),
    *("{} (maybe)", "{} (sideboard)", "{} (cut for Taliya)", "{} (replaced by Taliya)", "{}, cut"),
    *("{} (too slow, dropped)", "{} # cut", "{} <- cut", "{} \u274c", "\u274c {}", "{} (not used)"),
    *("(cut) {}", "{} CUT", "{}: out", "Out: {}", "Cut: {}", "SB: {}", "Maybe - {}", "-{}"),
    *(
        "Removed {}",
        "**Cut:** {}",
        "I cut {} last week.",
        "{} was dropped.",
        "Cut ({})",
        "{} -> cut",
    ),
    *("\u2212{}", "{} *(cut)*", "Considering {}", "{} (OUT)", "[x] {} (cut)", "No {}", "{}\tcut"),
]
TABLE = each("{name},{n},", {**DECK, "Melek": 0, "Scout": 3}).replace("Melek,0,\n", "")
OUTSIDE = [
    *(f"{SHORT}\n{heading}\nMelek\n2 Hunter\n" for heading in HEADINGS),
    *(f"{SHORT}{form.format('Melek')}\n{form.format('2 Hunter')}\n" for form in TAKEN_OUT),
    f"{SHORT}{stroked('Melek')}\n{stroked('2 Hunter')}",
    f"{SHORT}Melek, 2 Hunters (both cut)",
    f"{SHORT}Melek (no longer in the deck)\n2 Hunter (cut to make room for Scouts)",
    f"{SHORT}[s]\nMelek\n2 Hunter[/s]",
    f"{SHORT}<!--\nMelek\n\n2 Hunter\n-->",
    f"{SHORT}-1 Melek\n2x ~~Hunter~~",
    f"{SHORT}Cut: Melek,\n2 Hunter",
    f"{SHORT}Cut:\nChampions: Melek\nCommons: 2 Hunter",
    f"card,count,status\n{TABLE}Melek,1,cut\nHunter,2,Maybe",
    f"card,count,notes\n{TABLE}Melek,1,cut for now\nHunter,2,sideboard",
    f"card,count,Cut?\n{TABLE}Melek,1,x\nHunter,2,yes",
    "card,count,In deck\n" + TABLE.replace(",\n", ",yes\n") + "Melek,1,no\nHunter,2,FALSE",
    f"card,count,section\n{TABLE}Melek,1,Sideboard\nHunter,2,",
    f"card,count,\n{TABLE},,\nSideboard,,\nMelek,1\nHunter,2",
    f"card,count,\n{TABLE}Sideboard,3\nMelek,1\nHunter,2",
    f"card,count,\n{TABLE}# Melek,1\n~~Hunter~~,2",
    f"card,count,\n{TABLE}Melek (cut),1\nHunter,cut",
    f"card,count,\n{TABLE}Cut: Melek, 2 Hunter",
    "count,card\n" + re.sub(r"(.*),(.*),", r"\2,\1", TABLE) + "#1,Melek\nCut\n2,Hunter",
    "".join(f"|{row.replace(',', '|')}\n" for row in f"card,count,\n-,-,\n{TABLE}".split())
    + "\n## Sideboard\n\n|card|count|\n|-|-|\n|Melek|1|\n\nAlso:\n2 Hunter",
    xlsx_bytes(
        [row.split(",") for row in f"card,count,x\n{TABLE}Cut,,\nMelek,1,\nHunter,2,".split()]
    ),
]


@pytest.mark.parametrize("text", OUTSIDE, ids=lambda text: ascii(text[-55:]))
def test_a_card_that_was_taken_out_never_fills_a_short_deck(read, caplog, text):
    counts = DECK | REST | {"Scout": 3}
    del counts["Melek"]
    assert SOLO.deck_counts(read(text)) == counts
    assert "Melek" in caplog.text
    assert "Hunter" in caplog.text


UNCLEAR = {
    "line 10: is 2 Hunter in the deck, or does it belong to 'Cut:' .line 7": SHORT
    + "Cut:\nKuldrid\n\n2 Hunter\nMelek",
    "line 8: is Melek in the deck": f"{SHORT}Sideboard: Kuldrid\nMelek\n2 Hunter",
    "line 9: is Melek in the deck": f"{SHORT}\nThese two were cut last week\nMelek\n2 Hunter",
    "line 8: Melek is taken out here, but the deck lists it too": f"{WHOLE}Cut: Melek",
    "line 8: Melek is taken out here": f"{WHOLE}Edit: I dropped Melek for Kuldrid.",
    "line 8: is the change -1 Scout already made in the 5": f"{WHOLE}-1 Scout\n+1 Hunter",
    "line 4: 'Melek or Kuldrid' leaves a choice open": WHOLE.replace("Melek", "Melek or Kuldrid"),
    "line 7: '4-5' is no count of Scout": WHOLE.replace("5", "4-5"),
    "line 4: does 'cut.' take Melek out": WHOLE.replace("Melek", "Melek (cut?)"),
    "line 7: does '2 cut' take Scout out": WHOLE.replace("Scout", "Scout (2 cut)"),
    "line 4: do the brackets take Melek out": WHOLE.replace("Melek", "(Melek)"),
    "line 7: the count of Scout is struck out": WHOLE.replace("5", "~~5x~~"),
    "line 4: .s. is never closed": WHOLE.replace("Melek", "[s]Melek"),
    "line 8: only some boxes are ticked": each("- [x] {n} {name}") + "- [ ] Kuldrid",
    "line 1: the deck and the cards outside it stand side by side": "Main\tSideboard\n"
    "Selundar\tKuldrid",
    "line 5: which number is the count": WHOLE.replace("7 Swordsman", "7x Swordsman x6"),
    "no legal deck: Swordsman #12 .line 5., Ranger #13": f"{TOP}Swordsman #12\nRanger #13",
    "row 1: the column '#' holds row numbers.*count: is it 'In deck' or 'Owned'": "#,Card,In deck,"
    "Owned\n" + each("{row},{name},{n},9"),
    "row 1: the column 'No.' holds row numbers.*Add a column": "No.,Card\n" + each("{row},{name}"),
    "line 7: unknown card 'Fire Scout'": WHOLE.replace("Scout", "Fire Scout"),
    "line 7: unknown card 'Tundra Orc Scout'": WHOLE.replace("Scout", "Tundra Orc Scout"),
    "line 4: unknown card 'Melik'. Did you mean Melek": WHOLE.replace("Melek", "**Melik** (fast)"),
    "line 8: is only Rogue marked 'cut', or Hunter too": f"{WHOLE}2 Hunter, 1 Rogue - cut",
    "line 8: unknown card 'Tree of Life'": f"{WHOLE}2 Tree of Life",
    "line 7: unknown card 'Gandalf'": WHOLE.replace("Scout", "Gandalf (grey) - Common"),
}


@pytest.mark.parametrize("message", UNCLEAR)
def test_two_readings_get_the_line_and_the_cause(read, message):
    with pytest.raises(InputError, match=f"deck.txt: .*{message}"):
        read(UNCLEAR[message])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{WHOLE}Total Card Count: 34", ""),
        (f"22 cards\n{WHOLE}Deck size = 34\nTotal cost: 41 magic", ""),
        (f"Deck (34)\nSelundar\nChampions (3/3)\n{CHAMPIONS}Total: 3\nCommons: 18\n{COMMONS}", ""),
        (f"{SHORT}Total Card Count: 34", "says 34, but the deck as read has 31 cards, of which 19"),
        (f"{WHOLE}Total: 40 cards", "line 8: 'Total: 40 cards' says 40"),
        (f"{TOP}Commons (17)\n{COMMONS}", "line 5: 'Commons (17)' says 17, but 18 are listed"),
        ("card,count\n" + each("{name},{n}") + "Total,25", "row 9: 'Total' says 25"),
    ],
)
def test_a_stated_number_is_checked(read, caplog, text, said):
    read(text)
    assert said in caplog.text
    assert bool(said) == bool(caplog.text)


def test_every_skipped_line_of_a_short_deck_is_named(tmp_path):
    (tmp_path / "a.txt").write_text("So it goes\n" * 12 + WHOLE.replace("Melek", "Mossback"))
    told = talus("deck", "check", tmp_path / "a.txt", status=2).stderr
    assert "line 16: 'Mossback' names no card that Talus knows" in told
    assert told.count("So it goes") == 12


def test_starting_units_complete_only_a_list_that_lacks_just_them(read, caplog):
    thin = f"{TOP}4 Swordsman\n4 Ranger\n4 Scout\n"
    assert not read(thin).broken_rules
    assert "added: 3 Swordsman, 2 Ranger, 1 Scout" in caplog.text
    for text in (f"{thin}# Scout", f"{thin}Cut: 6 Hunter", f"{thin}0 Ranger"):
        assert read(text).broken_rules[0].startswith("K1: 12 commons")
    assert read(f"{thin}Hunter").broken_rules[0].startswith("K1: 13 commons")


def test_a_title_does_not_bring_back_a_summoner(read):
    for title in ("~~Selundar~~", "How to beat Selundar", "Selundar (cut)"):
        assert read(f"{title}\n{CHAMPIONS}{COMMONS}").broken_rules[0].startswith("K1: 0 summoners")


def test_names_that_are_words_too(read):
    deck = read(
        "Sera Eldwyn and her events\nHer\n3 Duck and Cover\nSin-Sin - Champion\n"
        "2 TO Shamans\nShaman (Swamp Orcs)\n2 Merc Rogues\nReinforcements:\nAngel"
    )
    assert SOLO.deck_counts(deck) == {
        **{"Sera Eldwyn": 1, "Filth/Her": 1, "Sand Goblins/Duck and Cover": 3, "Cloaks/Sin-Sin": 1},
        **{"Tundra Orcs/Shaman": 2, "Swamp Orcs/Shaman": 1, "Mercenaries/Rogue": 2},
        **{"Angel": 1, "Wall": 3},
    }


def test_a_workbooks_struck_row_is_left_out_with_one_note(read, caplog):
    book = openpyxl.Workbook()
    for row in [("card", "count"), *DECK.items(), ("Kuldrid", 1)]:
        book.active.append(row)
    book.active["A9"].font = openpyxl.styles.Font(strike=True)
    book.save(data := io.BytesIO())
    assert SOLO.deck_counts(read(data.getvalue())) == DECK | REST
    assert caplog.text.count("Kuldrid") == 1
