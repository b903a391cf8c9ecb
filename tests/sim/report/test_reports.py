import csv
import io

import pytest
from rich.console import Console

import sim
from sim.findings.words import caveats, describe_run, percent, whole_points
from sim.report import sheets
from sim.report.terminal import rich_table
from sim.studies.run.tables import win_rate_table


@pytest.fixture(scope="module")
def rows():
    return sim.run(games=40).to_dict("records")


@pytest.mark.parametrize("name", ["=1+1", "[red]x[/red]", r"$\nonsense{$", "\x1b[2J", "caf\u00e9"])
def test_users_text_stays_text(rows, name):
    named = [row | {"rules": name, "faction": name} for row in rows]
    shown = name.replace("\x1b", "?")
    screen = Console(file=io.StringIO(), width=140)
    screen.print(rich_table(win_rate_table(named)))
    assert shown in screen.file.getvalue()
    assert shown in describe_run(named)
    sheet = csv.DictReader(io.StringIO(sheets.summary_csv(named).decode("utf-8-sig")))
    assert next(sheet)["rules"] == ("'=1+1" if name == "=1+1" else shown)


def test_assumed_card_counts_are_named(rows):
    some = [row for row in rows if row["faction"] in ("Benders", "Cloaks", "Shadow Elves")]
    assert caveats(some)[0] == "Card counts are assumed for: Cloaks, Shadow Elves."


def test_stand_ins_are_owned_up_to(rows):
    def notes(*shares):
        some = [rows[0] | {"stand_in_share": share} for share in shares]
        return [note.partition(" of the")[0] for note in caveats(some) if "stand-ins" in note]

    assert notes(0, 0) == []
    assert notes(0.25, 0.25) == ["25.0%"]
    assert notes(0.5, 0.25) == ["25.0% to 50.0%"]


def test_a_rare_result_is_not_shown_as_never():
    assert [percent(rate) for rate in (0, 1e-5, 0.25, 1 - 1e-5, 1)] == [
        "0.0%",
        "<0.1%",
        "25.0%",
        ">99.9%",
        "100.0%",
    ]


def test_whole_points_are_0_or_100_only_for_none_or_all():
    assert list(map(whole_points, (0, 0.004, 0.514, 0.996, 1))) == ["0", "<1", "51", ">99", "100"]
