"""Reads files past the limits, each in a process with capped memory and processor time.

Run with a folder to write in, it prints what became of each as JSON.
"""

import io
import json
import os
import resource
import signal
import struct
import sys
import zipfile
from pathlib import Path

import openpyxl  # noqa: F401  (loaded before the cap)
from user_files import SHEET, WEIGHTS, read, workbook_with

import sim
from sim.batch.store import Store
from sim.lab.options import Running
from sim.runs.experiments import check_experiment

MORE_MEMORY = 100 * 2**20
PROCESSOR_SECONDS = 10
_PATIENCE = 300  # waiting on a pipe uses no processor time
_UNIT = 'class = "common"\nattack = 1\nlife = 1\ncost = 1\nrange = "melee"\n'
_STUDY = '[[study]]\nname = "a"\nkind = "sweep"\n'


def _sparse(path):
    with path.open("wb") as file:
        file.truncate(2**36)


def _device(path):
    path.symlink_to("/dev/zero")


def _understated():
    """120 MB that claim to be 100 bytes."""
    data = io.BytesIO()
    with (
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("[Content_Types].xml", "w") as part,
    ):
        for _ in range(120):
            part.write(bytes(2**20))
    packed = bytearray(data.getvalue())
    struct.pack_into("<I", packed, packed.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(packed)


def _rows(xml):
    return {SHEET: ("</sheetData>", f"{xml}</sheetData>")}


def _one_sheet_many_times():
    sheet = '<sheet xmlns:r="{}" name="a" sheetId="1" r:id="rId1"/>'.format(
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    )
    listed = {"xl/workbook.xml": ("</sheets>", sheet * 2000 + "</sheets>")}
    return workbook_with(listed | _rows("<row>" + "<c/>" * 20_000 + "</row>"))


def _entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    start = f'<!DOCTYPE a [<!ENTITY e0 "aaaaaaaaaa">{levels}]><worksheet a="&e9;" '
    return workbook_with({SHEET: ("<worksheet ", start)})


def _weights(weights):
    return json.dumps(WEIGHTS)[:-1] + f', "weights": {weights}}}'


# By file: its content or what makes it, and a part of the refusal.
CASES = {
    "pipe/solo-deck.txt": (os.mkfifo, "a pipe or a device"),
    "pipe/solo-policy.py": (os.mkfifo, "a pipe or a device"),
    "pipe/manifest.json": (os.mkfifo, "no stored run"),
    "pipe/blocks.journal": (os.mkfifo, "a pipe or a device"),
    "device/solo-rules.toml": (_device, "a pipe or a device"),
    "device/manifest.json": (_device, "no stored run"),
    "device/blocks.journal": (_device, "a pipe or a device"),
    "huge/allure-cards.csv": (_sparse, "larger than 1,000,000 bytes"),
    "huge/manifest.json": (_sparse, "no stored run"),
    "huge/blocks.journal": (_sparse, "larger than 500,000,000 bytes"),
    "dotted/solo-rules.toml": ("a." * 400_000 + "a = 1", "nested too deeply"),
    "quoted/solo-rules.toml": ('"a,#" . ' * 100_000 + "a = 1", "nested too deeply"),
    "header/solo-deck.toml": ("[commons" + ".a" * 3000 + "]", "nested too deeply"),
    "lists/solo-position.toml": ("hand = " + "[" * 400_000, "nested too deeply"),
    "tables/allure-rules.toml": ("a = " + "{ a = " * 33 + "1" + "}" * 33, "past 32 levels"),
    "lists/solo-weights.json": (_weights("[" * 400_000), "nested too deeply"),
    "hex/solo-rules.toml": ("knobs.hand_size = 0x" + "f" * 900_000, "more than 30 digits"),
    "number/solo-rules.toml": ("knobs.hand_size = 1" + "0" * 30, "hand_size: a number has more"),
    "digits/solo-deck.toml": ("walls = " + "9" * 900_000, "more than 30 digits"),
    "digits/solo-weights.json": (_weights('{"breach": ' + "9" * 4000 + "}"), "30 digits"),
    "quotes/solo-rules.toml": ('name = "' + '\\"' * 400_000, "not valid TOML"),
    "accents/solo-rules.toml": ('name = "a' + "\u0301\u0316" * 240_000 + '"', "10,000 characters"),
    "entries/eternal-position.toml": ("hand = [" + '"a",' * 5001 + "]", "5,000 entries"),
    "actions/eternal-position.toml": ("actions = [" + '"pass",' * 1001 + "]", "1,000 entries"),
    "files/solo-rules.toml": ("card_files = [" + '"a",' * 101 + "]", "more than 100 entries"),
    "itself/solo-rules.toml": ('card_files = ["solo-rules.toml"]', "unknown key 'card_files'"),
    "itself/study.toml": (_STUDY + 'vary.hit_on = ""\nrules = "study.toml"', "unknown key 'study'"),
    "range/study.toml": (_STUDY + 'vary.hit_on = "1..999999999"', "from 1 to 1,000 values"),
    "games/study.toml": (_STUDY + 'vary.hit_on = ""\ngames = "1e999999"', "games cannot be"),
    "studies/study.toml": (_STUDY * 201, "more than 200 entries"),
    "cards/solo-cards.toml": (
        'faction = "Moles"\n' + "".join(f'[[unit]]\nname = "M{n}"\n{_UNIT}' for n in range(1001)),
        "more than 1,000 cards",
    ),
    "blank/allure-cards.txt": ("\n" * 100_000, "no row names the columns"),
    "cell/allure-cards.csv": ("name,type,keywords\na,unit," + "1" * 99_999, "10,000 characters"),
    "line/allure-deck.txt": ("1 " * 50_000, "too long for a deck list"),
    "understated/solo-deck.xlsx": (_understated, "not an .xlsx workbook"),
    "bzip/solo-deck.xlsx": (lambda: workbook_with({}, zipfile.ZIP_BZIP2), "not an .xlsx workbook"),
    "sheets/solo-deck.xlsx": (_one_sheet_many_times, "lists a sheet many times"),
    "entities/solo-deck.xlsx": (_entities, "not an .xlsx workbook"),
    "far/solo-deck.xlsx": (lambda: workbook_with(_rows('<row r="999999999999"/>')), "blank rows"),
}


def _write(path, content):
    path.parent.mkdir(exist_ok=True)
    if content in (os.mkfifo, _sparse, _device):
        content(path)
    else:
        path.write_bytes(content() if callable(content) else content.encode())


def _open(path):
    match path.name:
        case "manifest.json":
            sim.load(path.parent)
        case "blocks.journal":
            Store(path)
        case "study.toml":
            check_experiment(path, None, Running())
        case _:
            read(path)


def _answer_under_caps(path):
    answer = path.with_name("answer")
    answer.write_text("killed")
    if not os.fork():
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + MORE_MEMORY,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS,) * 2)
        signal.alarm(_PATIENCE)
        try:
            _open(path)
            answer.write_text("accepted")
        except BaseException as error:
            ran_out = isinstance(error.__context__, MemoryError)
            answer.write_text("out of memory" if ran_out else f"{type(error).__name__}: {error}")
        finally:
            os._exit(0)
    os.wait()
    return answer.read_text()


if __name__ == "__main__":
    answers = {}
    for case, (content, _) in CASES.items():
        path = Path(sys.argv[1], case)
        _write(path, content)
        answers[case] = _answer_under_caps(path)
        path.unlink()
    print(json.dumps(answers, indent=1))
