"""Every kind of file, as editors and spreadsheets save it, is read like the clean one."""

import csv
import io
import json
import re
import subprocess
import sys
import unicodedata

import pytest
from user_files import ROOT, SAMPLES, SHEET, WEIGHTS, read, workbook_with

from sim import InputError
from sim.base import limits
from sim.formats.files import decode
from sim.formats.grids import xlsx_bytes


@pytest.fixture
def saved(tmp_path):
    def saved(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(tmp_path / name)

    return saved


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def as_csv(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def ways_to_save(name, text):
    text = text.replace("\r\n", "\n")
    yield name, text.replace("\n", "\r\n").encode("utf-8-sig")
    yield name, text.replace("\n", "\r").encode("cp1252")
    yield name, text.encode("utf-16-be")
    yield name, text.encode("utf-32")
    yield name, unicodedata.normalize("NFD", text).replace(" ", "\u00a0")
    if name.endswith(".csv"):
        rows = rows_of(text)
        decimals = [[f"{c},00" if c.isdigit() else c for c in [*row, "", ""]] for row in rows]
        yield name, "sep=;\n" + as_csv(decimals, ";")
        yield name, as_csv([["Title"], [], *rows], "\t").encode("utf-16")
        yield name, re.sub(r"(?<=,)\d(?=[,\n])", lambda digit: chr(0xFF10 + int(digit[0])), text)
        yield name, xlsx_bytes(rows)
    elif not name.endswith(".txt"):
        yield name, f"```\n{text}\n```\n"
    if name.endswith(".toml"):
        yield name, re.sub(r"(= \d+)(?=[,\s])", r"\1.0", text)
        yield f"{name}.txt", text


@pytest.mark.parametrize("name", SAMPLES)
def test_however_it_is_saved_it_reads_the_same(saved, name):
    clean = saved(name, SAMPLES[name])
    for other_name, content in ways_to_save(name, SAMPLES[name]):
        if other_name == name or "experiment" not in name:  # its variants are named after it
            assert saved(other_name, content) == clean, content


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Caf\u00e9", "Kaar\u2019thul", "\u20ac5", "\u2022 Scout"])
def test_one_letter_of_a_short_file_tells_its_encoding(name, encoding):
    text = f"card,count\n{name},2\n"
    assert decode(ROOT, text.encode(encoding)) == text


def test_a_workbook_may_state_its_very_last_row(saved):
    last_row = ("</sheetData>", '<row r="1048576"><c r="A1048576" s="0"/></row></sheetData>')
    assert saved("solo-deck.xlsx", workbook_with({SHEET: last_row}))["Scout"] == 6


def test_a_workbooks_accents_are_composed(saved):
    cards = saved("eternal-cards.xlsx", xlsx_bytes([("name", "type"), ("Cafe\u0301", "spell")]))
    assert "Caf\u00e9" in [card["name"] for card in cards]


@pytest.mark.parametrize(
    "line", ["2x {}", "{} (2)", '"{}",2', "2;{}", "{}\t2", "Diplomacy, {0}, {0}"]
)
def test_a_name_with_a_comma_in_plain_lines(saved, line):
    name = "Kaleb, Uncrowned Prince"
    assert saved("eternal-deck.txt", line.format(name))[name] == 2


def test_a_path_as_windows_writes_it(saved, tmp_path):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards/mine.csv").write_text(SAMPLES["solo-cards.csv"])
    knob = "cards.fallen-kingdom.bone-giant.life"
    assert saved("solo-rules.toml", f"card_files = ['cards\\mine.csv']\nknobs.{knob} = 4") == {
        knob: 4
    }


def test_dots_in_texts_and_remarks_are_no_nesting(saved):
    prose = "So. " * 100
    for name in (f'"{prose}"', f"'{prose}'", f'"""\n"{prose}""""', f'"a" # {prose}'):
        assert saved("solo-rules.toml", f"name = {name}\nknobs.hit_on = 4") == {"hit_on": 4}


def test_a_comma_that_splits_the_last_cell_gets_a_warning(saved, caplog):
    header = "faction,name,type,gold,power,movement,health,keywords\n"
    saved("allure-cards.csv", header + "Gath,Ram,unit,1,1,1,1,charging, armor 1")
    assert "row 2: 'armor 1' is beyond the last column" in caplog.text


def weights(text):
    return json.dumps(WEIGHTS)[:-1] + f', "weights": {text}}}'


AURA = SAMPLES["solo-cards.toml"].replace("adjacent = true", "adjacent = true, of = { sied = 1 }")
REFUSED = {
    "it is empty": ("solo-rules.toml", "\r\n"),
    "unknown preset ''": ("eternal-rules.toml", 'preset = ""'),
    "not a text file": ("solo-deck.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    "rich text": ("solo-deck.txt", r"{\rtf1\ansi 7x Swordsman}"),
    "Rename it to .py": ("solo-policy.py.txt", SAMPLES["solo-policy.py"]),
    "Write a path with /": ("solo-rules.toml", r'card_files = ["C:\Users\a.csv"]'),
    "line 2.*true and false in lower case": ("solo-rules.toml", 'name = "\u201c"\na = True'),
    "with a decimal point": ("solo-experiment.toml", "precision = 0,5"),
    "format: '1' is text": ("allure-rules.toml", 'format = "1"'),
    "a code that is no character": ("solo-rules.toml", r'card_files = ["a\u0000"]'),
    r"name: '\\x1b\[2J' is not allowed": ("eternal-cards.csv", "name,type\n\x1b[2J,spell"),
    r"horde, \\x1b\[2J: ": ("solo-cards.toml", 'faction = "Filth"\nhorde."\\u001b[2J" = 99'),
    "aura, of: unknown key 'sied'. Did you mean side": ("solo-cards.toml", AURA),
    "the key 'breach' is given twice": ("solo-weights.json", weights('{"breach": 1, "breach": 2}')),
    "a weight is given twice": ("solo-weights.json", weights('{"breach": 1, "Breach": 2}')),
    "card 1: a key is given twice": ("allure-cards.toml", "[[card]]\ngold = 1\nGold = 2"),
    "horde: a card is given twice": (
        "solo-cards.toml",
        'faction = "Filth"\nhorde = { Reaver = 1, reaver = 2 }',
    ),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(saved, message):
    name, content = REFUSED[message]
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        saved(name, content)


@pytest.mark.slow
@pytest.mark.posix
def test_past_a_limit_the_refusal_takes_little_memory_and_time(tmp_path):
    import oversized

    done = subprocess.run(
        [sys.executable, oversized.__file__, tmp_path], capture_output=True, text=True, check=True
    )
    answers = json.loads(done.stdout)
    wrong = {
        case: answers[case]
        for case, (_, cause) in oversized.CASES.items()
        if not re.fullmatch(f"InputError: .{{1,300}}{cause}.{{0,200}}", answers[case])
    }
    assert wrong == {}


def test_the_manual_gives_each_limit():
    listed = re.findall(r"\| ([\d,]+) \|", (ROOT / "docs/files.md").read_text())
    stated = [f"{n:,}" for name, n in vars(limits).items() if name.startswith("MOST_")]
    assert sorted(listed) == sorted(stated)
