"""A study is one module and one line in a list: all else follows from it."""

import sys
import types
from pathlib import Path
from typing import Annotated

import typer
from coins import PLAIN
from typer.testing import CliRunner

import sim
from sim.batch.jobs import Arm
from sim.cli.studies import study_command
from sim.findings import charts
from sim.findings.blocks import Table
from sim.findings.findings import Findings
from sim.lab.option_types import One, Option
from sim.lab.options import StudyOptions
from sim.lab.rows import level_columns, names_of, sources_of
from sim.lab.study import Study
from sim.studies import STUDIES


class StakeOptions(StudyOptions):
    stake: Annotated[One, Option("What a win pays.", "N")] = "1"


class StakeFindings(Findings):
    title = "Winnings"

    def sentences(self):
        yield f"It paid {self.rows[0]['paid']}."

    def blocks(self):
        yield Table(
            ["faction", "paid"], [[r["faction"], r["paid"]] for r in self.rows], ["faction"]
        )

    def charts(self):
        yield "stake", charts.WinRates(self.rows, [], self.band)


class Stake(Study):
    """Say what the wins pay."""

    name = "stake"
    options, findings = StakeOptions, StakeFindings

    def __init__(self, options):
        super().__init__(options)
        self.question = {"stake": int(options.stake)}

    def play(self, lab, result):
        arm = Arm(tuple(self.lineup))
        (totals,) = lab.levels([arm])
        row = names_of(arm) | level_columns(totals, self.terms) | sources_of(arm, self.terms)
        result.rows.append(row | {"paid": row["wins"] * self.question["stake"]})


def test_it_is_a_function_a_command_a_kind_of_experiment_and_a_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "sim.studies.stake", types.SimpleNamespace(STUDY=Stake))
    STUDIES.append("stake")
    try:
        sure = {"knobs": {"chance": 1000}, "games": 7}
        assert sim.stake(**PLAIN, **sure, stake=3, out="kept").paid[0] == 21
        assert "It paid 21." in sim.write_report("kept").read_text()
        assert Path("kept/stake.png").exists()

        command = sim.load("kept").attrs["manifest"]["command"].split()
        app = typer.Typer()
        app.command()(study_command(Stake))
        assert "Plain 21" in " ".join(CliRunner().invoke(app, command[2:]).stdout.split())

        keys = 'game = "coin"\npolicy = "idle"\nknobs.chance = 1000\ngames = 7\nstake = 5'
        Path("e.toml").write_text(f'[[study]]\nname = "A"\nkind = "stake"\n{keys}')
        assert sim.experiment("e.toml", threads=1).paid[0] == 35
    finally:
        STUDIES.remove("stake")
