"""Ctrl-C at any moment ends with status 130, no traceback and no file lost or half updated."""

import csv
import json
import os
import pkgutil
import signal
import subprocess
import sys

import pytest
from coins import PLAIN
from commands import heed_ctrl_c, talus

import sim
from sim.base import interrupts

RUN = ("run", "--game", "coins", "--faction", "Plain", "--policy", "idle", "--threads", "1")
PRESSED_AT_IMPORT = """
import runpy, signal, sys

def press(event, arguments):
    if event == "import" and arguments[0] == sys.argv[-1]:
        signal.raise_signal(signal.SIGINT)

sys.addaudithook(press)
"""


@pytest.fixture(autouse=True)
def keyboard(monkeypatch, no_charts):
    """Ctrl-C is heard even in a background job, and leaving ends only the command."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(os, "_exit", sys.exit)
    monkeypatch.setattr(
        "sim.report.charts.drawings.chart_files",
        lambda found: {"turns.svg": b"%d" % found.rows[0]["games"]},
    )
    monkeypatch.setattr("sim.report.report_page.study_charts", lambda *_: [])
    yield
    signal.signal(signal.SIGINT, before)


def press(times=1):
    for _ in range(times):
        signal.raise_signal(signal.SIGINT)


def press_at(patch, name, times=1):
    real, left = pkgutil.resolve_name(name), [times]

    def pressed(*args, **options):
        press(left.pop() if left else 0)
        return real(*args, **options)

    patch.setattr(name, pressed)


@pytest.mark.parametrize(
    ("start", "module"),
    [
        ("from sim.cli import main; main()", "typer"),
        ("runpy.run_module('sim', run_name='__main__')", "typer"),
        ("from sim.cli import main; main()", "numpy"),
    ],
)
@pytest.mark.posix
def test_during_imports(start, module):
    command = [sys.executable, "-c", PRESSED_AT_IMPORT + start, "run", "--faction", module]
    done = subprocess.run(command, capture_output=True, preexec_fn=heed_ctrl_c)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_next_to_nothing_is_imported_before_ctrl_c_is_taken_over():
    program = "import importlib, signal, sys; was = {*sys.modules}; import sim.cli; "
    program += "print(*{*sys.modules} - was)"
    new = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert set(new.split()) - {"atexit", "gc"} == {"sim", "sim.cli", "sim.studies"}


def test_during_set_up(tmp_path, monkeypatch):
    press_at(monkeypatch, "sim.runs.execution.manifest_of")
    assert talus(*RUN, "--out", tmp_path, status=130).stdout == ""
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize(
    "moment",
    [
        "sim.studies.run.study.result_row",
        "sim.batch.runner.Runner.save",
        "sim.report.sheets.summary_parquet",
        "sim.runs.ledger.Ledger.settle",
        "sim.report.charts.drawings.chart_files",
        "sim.runs.execution.examples",
        "sim.report.report_page.report_page",
        "sim.cli.studies.print_json",
    ],
)
def test_after_the_last_game(tmp_path, monkeypatch, played, moment, times):
    sim.run(**PLAIN, games=300, out=tmp_path)
    report, chart = sim.write_report(tmp_path), tmp_path / "turns.svg"
    command = (*RUN, "--games", "400", "--json", "--out", tmp_path)
    with monkeypatch.context() as patch:
        press_at(patch, moment, times)
        (row,) = json.loads(talus(*command, status=130).stdout)
    (line,) = csv.DictReader((tmp_path / "summary.csv").read_text().splitlines())
    assert (row["games"], line["games"], sim.load(tmp_path).games[0]) == (400, "400", 400)
    assert chart.read_text() == "400" if chart.exists() else times == 2
    assert sim.load(tmp_path).attrs["manifest"]["complete"] == chart.exists()
    assert not report.exists() or "400 games" in report.read_text()
    played.clear()
    talus(*command)
    assert (played, chart.read_text()) == ([], "400")


def test_twice_among_the_games(tmp_path):
    def press_twice(done, total):
        try:
            press()
        finally:
            press()

    with pytest.raises(sim.Interrupted) as stopped:
        sim.run(**PLAIN, games="1e9", out=tmp_path, on_progress=press_twice)
    assert 0 < stopped.value.table.games[0] == sim.load(tmp_path).games[0]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_python_gets_the_table_after_the_last_game_too(tmp_path, monkeypatch):
    press_at(monkeypatch, "sim.report.charts.drawings.chart_files")
    with pytest.raises(sim.Interrupted) as stopped:
        sim.run(**PLAIN, games=50, out=tmp_path)
    assert (stopped.value.table.games[0], (tmp_path / "turns.svg").read_text()) == (50, "50")


def test_between_the_studies_of_an_experiment(tmp_path, monkeypatch):
    (tmp_path / "a.toml").write_text("""
        defaults = { game = "coins", faction = "Plain", policy = "idle", games = 50 }
        study = [{ name = "a", kind = "run" }, { name = "b", kind = "run" }]
    """)
    press_at(monkeypatch, "sim.report.charts.drawings.chart_files")
    done = talus("experiment", tmp_path / "a.toml", "--out", tmp_path, "--json", status=130)
    table = sim.load(tmp_path)
    assert [row["study"] for row in json.loads(done.stdout)] == list(table.study) == ["a"]
    assert not table.attrs["manifest"]["complete"]


@pytest.mark.parametrize("moment", ["sim.report.report_page.render", "pathlib.Path.replace"])
def test_in_the_report(tmp_path, monkeypatch, moment):
    sim.run(**PLAIN, games=50, out=tmp_path)
    page, files = sim.write_report(tmp_path).read_bytes(), sorted(tmp_path.iterdir())
    press_at(monkeypatch, moment)
    talus("report", tmp_path, status=130)
    assert ((tmp_path / "report.html").read_bytes(), sorted(tmp_path.iterdir())) == (page, files)


def test_an_error_that_a_library_makes_of_it_is_still_ctrl_c():
    def load():
        try:
            press()
        except KeyboardInterrupt as cause:
            raise ImportError("initialization failed") from cause

    with pytest.raises(KeyboardInterrupt), interrupts.heeded():
        load()
