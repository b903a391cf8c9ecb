"""Follows docs/guide.md in an empty folder. Each command must print what the page shows."""

import doctest
import html
import re
import shlex
from pathlib import Path

import openpyxl
import pytest
from commands import talus

GUIDE = (Path(__file__).parents[1] / "docs/guide.md").read_text()
STEPS = re.compile(
    r"as `(?P<file>[\w.]+)`:\s+```toml\n(?P<text>.*?)```"
    r"|row of the \*\*(?P<card>\w+)\*\*, change\s`(?P<column>\w+)` "
    r"from (?P<old>\d+) to (?P<new>\d+), and save `(?P<workbook>[\w.]+)`"
    r"|```console\n\$ talus (?P<command>.*?)(?<!\\)\n(?P<shown>.*?)```",
    re.S,
)


def edit_cell(path, card, column, old, new):
    book = openpyxl.load_workbook(path)
    header, *rows = book.active.iter_rows()
    columns = [cell.value for cell in header]
    (row,) = (row for row in rows if row[columns.index("name")].value == card)
    cell = row[columns.index(column)]
    assert cell.value == int(old)
    cell.value = int(new)
    book.save(path)


def run(command, shown, folder):
    done = talus(*shlex.split(command.replace("\\\n", "")), cwd=folder)
    remarks = [line for line in done.stderr.splitlines() if "Compiling" not in line]
    printed = "\n".join([done.stdout, *remarks])
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, printed, flags), f"{command}\n{printed}"


def test_every_block_of_the_page_is_a_step():
    in_steps = sum(step[0].count("```") for step in STEPS.finditer(GUIDE))
    assert in_steps == GUIDE.count("```")
    assert GUIDE.count("\n$ ") == GUIDE.count("```console")


@pytest.mark.slow
def test_following_it_gives_what_it_shows(tmp_path):
    for step in STEPS.finditer(GUIDE):
        if step["file"]:
            (tmp_path / step["file"]).write_text(step["text"])
        elif step["workbook"]:
            edit_cell(tmp_path / step["workbook"], *step.group("card", "column", "old", "new"))
        else:
            run(step["command"], step["shown"], tmp_path)

    (report,) = tmp_path.glob("*/report.html")
    page = html.unescape(report.read_text())
    finding = " ".join(re.findall(r"(?m)^> (.*)", GUIDE))
    assert f"<li>{finding}</li>" in page
    parts = re.findall(r"(?m)^\| \*\*(.+?)\*\* \|", GUIDE)
    assert parts
    assert [part for part in parts if f"<h2>{part}</h2>" not in page] == []
