"""A stored run replaces and removes only what it wrote itself."""

import json
import shutil

import pytest
from coins import PLAIN
from commands import talus
from pandas.testing import assert_frame_equal

import sim
from sim.formats.files import write_bytes
from sim.lab.options import Running
from sim.runs import destination
from sim.runs.execution import make_plan

RUN = PLAIN | {"games": 50}
SEARCH = PLAIN | {"games": 100, "budget": "6k"}
EXPERIMENT = """
name = "Coins"
defaults = { game = "coins", faction = "Plain", policy = "idle", games = 50 }
study = [{ name = "Best", kind = "optimize", budget = "6k" }, { name = "Rates", kind = "run" }]
"""


def plan_of(kind, keywords):
    own = {key: value for key, value in keywords.items() if key not in Running.model_fields}
    return make_plan(kind, own, Running(out=keywords.get("out")))


@pytest.fixture(autouse=True)
def quick_pictures(monkeypatch, no_charts):
    """Each chart has its true name, and its games in place of a picture."""

    def chart_files(findings):
        names = [name for name, _ in findings.charts()]
        picture = b"Matplotlib %d" % findings.rows[0]["games"]
        return {f"{name}.{kind}": picture for name in names for kind in ("png", "svg")}

    monkeypatch.setattr("sim.report.charts.drawings.chart_files", chart_files)
    monkeypatch.setattr("sim.report.report_page.study_charts", lambda *_: [])


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def refused(folder, cause, work, played):
    before = contents(folder)
    played.clear()
    with pytest.raises(sim.InputError, match=f"{cause.replace('/', '.')}.*--force"):
        work()
    assert (played, contents(folder)) == ([], before)


def edit(path):
    path.write_bytes(path.read_bytes() + b"# mine\n")


@pytest.fixture
def experiment(tmp_path):
    (tmp_path / "coins.toml").write_text(EXPERIMENT)
    return lambda **more: sim.experiment(tmp_path / "coins.toml", out=tmp_path, threads=1, **more)


@pytest.mark.parametrize(
    ("kind", "own"),
    [
        ("run", {"metric": "turns"}),
        ("run", {"faction": None, "policy": ["idle", "random"]}),
        ("run", {"game": "coin-duel", "faction": None}),
        ("run", {"game": "coin-duel", "faction": None, "policy": ["idle", "random"]}),
        ("run", {"game": "coin-duel", "opponent": "Red"}),
        ("run", {"game": "solo", "faction": "Cloaks", "cards": True}),
        ("compare", {"tweak": {"nudge": 1}}),
        ("sweep", {"vary": "boost=0..1"}),
        ("calibrate", {"vary": "boost"}),
        ("impact", {"faction": None, "policy": ["idle", "random"]}),
        ("impact", {"game": "coin-duel"}),
        ("optimize", SEARCH),
    ],
)
def test_the_files_that_a_study_writes_are_those_foreseen(tmp_path, kind, own):
    arguments = RUN | own | {"out": tmp_path}
    foreseen = set(plan_of(kind, arguments).destination.foreseen)
    getattr(sim, kind)(**arguments)
    written = set(sim.load(tmp_path).attrs["manifest"]["files"]) | {"examples.json"}
    assert written <= foreseen
    if arguments["game"] != "solo":  # where some charts show only endings that occurred
        assert written == foreseen


@pytest.mark.parametrize(
    "name",
    ["summary.csv", "turns.svg", "results.json", "examples.json", "blocks.journal", ".lock"],
)
def test_a_users_file_is_refused_until_forced(tmp_path, played, name):
    (tmp_path / name).write_text("mine")
    refused(tmp_path, f"{name}: not written by Talus", lambda: sim.run(**RUN, out=tmp_path), played)
    sim.run(**RUN, out=tmp_path, force=True)
    assert "force" not in (tmp_path / "manifest.json").read_text().replace(tmp_path.name, "")
    assert sim.run(**RUN | {"games": 60}, out=tmp_path).games[0] == 60


def test_other_files_are_no_obstacle_and_stay(tmp_path):
    names = ["my-notes.csv", "logo.png", "cards.csv", "report.html", "games/part-0.parquet"]
    for name in names:
        write_bytes(tmp_path / name, b"mine")
    for more in ({}, {"games": 60}, {"seed": 1, "force": True}):
        sim.run(**RUN | more, out=tmp_path, per_game=True)
    assert [name for name, data in sorted(contents(tmp_path).items()) if data == b"mine"] == sorted(
        names
    )
    assert len(sim.load(tmp_path, per_game=True)) == 50


@pytest.mark.parametrize("target", ["there.csv", "gone.csv"])
@pytest.mark.posix
def test_a_link_is_the_users_and_is_never_written_through(tmp_path, played, target):
    (tmp_path / "there.csv").write_text("mine")
    (tmp_path / "summary.csv").symlink_to(target)
    refused(tmp_path, "summary.csv", lambda: sim.run(**RUN, out=tmp_path), played)
    sim.run(**RUN, out=tmp_path, force=True)
    assert ((tmp_path / "there.csv").read_text(), (tmp_path / "gone.csv").exists()) == (
        "mine",
        False,
    )


def test_not_even_force_replaces_a_folder(tmp_path, played):
    (tmp_path / "summary.csv").mkdir()
    with pytest.raises(sim.InputError, match="a folder stands where"):
        sim.run(**RUN, out=tmp_path, force=True)
    assert not played


@pytest.mark.parametrize("name", ["decks/plain.toml", "summary.csv", "optimize.svg", "report.html"])
def test_an_edited_file_is_the_users(tmp_path, played, name):
    sim.optimize(**SEARCH, out=tmp_path)
    sim.write_report(tmp_path)
    written = contents(tmp_path)
    edit(tmp_path / name)
    refused(
        tmp_path, f"{name}: changed since", lambda: sim.optimize(**SEARCH, out=tmp_path), played
    )
    sim.optimize(**SEARCH, out=tmp_path, force=True)
    assert (played, contents(tmp_path)) == ([], written)


def test_a_table_without_its_last_row_was_edited_and_not_torn(tmp_path, played):
    every = RUN | {"faction": None, "out": tmp_path}
    sim.run(**every)
    lines = (tmp_path / "summary.csv").read_bytes().splitlines(keepends=True)
    (tmp_path / "summary.csv").write_bytes(b"".join(lines[:-1]))
    refused(tmp_path, "summary.csv: changed since", lambda: sim.run(**every), played)


@pytest.mark.parametrize("lost", ["manifest.json", "blocks.journal", ".talus-files"])
def test_the_run_knows_its_files_without_any_one_record(tmp_path, lost):
    sim.run(**RUN, out=tmp_path)
    (tmp_path / lost).write_text("{")
    assert sim.run(**RUN | {"games": 60}, out=tmp_path).games[0] == 60


def test_a_kill_between_any_two_writes_leaves_a_run_that_goes_on(tmp_path, monkeypatch):
    class KilledError(BaseException):
        pass

    def killed_after(count, folder):
        def write(path, data):
            if not next(left, None):
                raise KilledError
            write_bytes(path, data)

        left = iter([True] * count)
        with monkeypatch.context() as patch:
            patch.setattr(destination, "write_bytes", write)
            try:
                sim.run(**RUN | {"games": 60}, out=folder)
            except KilledError:
                return True
        return False

    sim.run(**RUN, out=tmp_path / "first")
    count = 0
    while killed_after(count, folder := shutil.copytree(tmp_path / "first", tmp_path / f"{count}")):
        assert sim.run(**RUN | {"games": 70}, out=folder).games[0] == 70
        count += 1
    assert count > 9  # the files themselves


def test_a_file_that_appears_meanwhile_is_kept_and_so_are_the_games(tmp_path, played):
    path = tmp_path / "summary.csv"
    with pytest.raises(sim.InputError, match=r"summary\.csv: not written.*The games are kept"):
        sim.run(**RUN, out=tmp_path, on_progress=lambda *_: path.write_text("mine"))
    assert (path.read_text(), sim.load(tmp_path).games[0]) == ("mine", 50)
    path.unlink()
    played.clear()
    sim.run(**RUN, out=tmp_path)
    assert (played, path.exists()) == ([], True)


def test_force_starts_afresh_and_removes_only_the_other_runs_own_files(tmp_path):
    used, new = tmp_path / "used", tmp_path / "new"
    sim.optimize(**SEARCH, out=used, per_game=True)
    sim.write_report(used)
    edit(used / "optimize.svg")
    for folder in (used, new):
        sim.run(**RUN, out=folder, per_game=True, force=True)
    assert contents(used).keys() - contents(new).keys() == {"optimize.svg"}
    assert_frame_equal(sim.load(used, per_game=True), sim.load(new, per_game=True))


def test_a_folder_that_was_emptied_by_hand_takes_another_run(tmp_path):
    sim.run(**RUN, out=tmp_path)
    for path in tmp_path.glob("[!.]*"):
        path.unlink()
    assert sim.run(**RUN, out=tmp_path, seed=1).seed[0] == 1


def test_a_manifest_cannot_claim_a_file_outside_its_folder(tmp_path):
    sim.run(**RUN, out=tmp_path / "run")
    shutil.copy(tmp_path / "run/turns.svg", tmp_path / "mine.svg")
    manifest = json.loads((tmp_path / "run/manifest.json").read_text())
    manifest["digests"]["../mine.svg"] = manifest["digests"]["turns.svg"]
    (tmp_path / "run/manifest.json").write_text(json.dumps(manifest))
    sim.run(**RUN | {"games": 60}, out=tmp_path / "run")
    assert (tmp_path / "mine.svg").exists()


def test_the_runs_own_input_is_refused_also_where_a_rules_file_names_it(tmp_path):
    talus("cards", "export", "--out", "cards.csv", cwd=tmp_path)
    (tmp_path / "rules.toml").write_text('card_files = ["cards.csv"]')
    before = contents(tmp_path)
    for source in (("--card-file", "cards.csv"), ("--rules", "rules.toml")):
        options = ("--faction", "cloaks", "--policy", "idle", "--cards", "--out", ".")
        said = talus("run", *source, *options, cwd=tmp_path, status=2).stderr
        assert "cards.csv: this command reads it" in said
    assert contents(tmp_path) == before


def test_an_experiment_lists_the_files_of_all_its_folders(tmp_path, played, experiment):
    for name in ("summary.csv", "best/decks/plain.toml", "rates/turns.png"):
        write_bytes(tmp_path / name, b"mine")
    refused(tmp_path, "summary.csv.*plain.toml.*turns.png", experiment, played)
    assert_frame_equal(experiment(force=True), experiment())


def test_one_study_may_read_what_another_wrote_but_it_is_not_replaced(tmp_path, played, experiment):
    experiment()
    with_deck = 'kind = "run", deck = "best/decks/plain.toml"'
    (tmp_path / "coins.toml").write_text(
        EXPERIMENT.replace('"Rates", kind = "run"', f'"New", {with_deck}')
    )
    assert list(experiment().study) == ["Best", "New"]
    refused(tmp_path, "plain.toml: this command reads it", lambda: experiment(games=70), played)


def test_new_tables_get_a_new_report_with_the_same_band(tmp_path):
    kept, new = tmp_path / "kept", tmp_path / "new"
    for folder, sittings in ((kept, [300, 40]), (new, [40])):
        sim.run(**RUN | {"games": sittings[0]}, out=folder)
        sim.write_report(folder, target="70%", tolerance="2%")
        sim.run(**RUN | {"games": sittings[-1]}, out=folder)
    assert "68-72%" in (kept / "report.html").read_text()
    assert (kept / "report.html").read_text() == (new / "report.html").read_text()


def test_an_experiments_report_follows_its_studies(tmp_path, experiment):
    experiment(games=321)
    report = sim.write_report(tmp_path)
    assert "321 games" in report.read_text()
    experiment(games=123)
    assert ("321 games" in report.read_text(), "123 games" in report.read_text()) == (False, True)
    sim.run(**RUN, out=tmp_path / "rates")
    assert not report.exists()


def test_what_an_earlier_sitting_made_of_other_tables_goes(tmp_path, caplog):
    def stop(done, total):
        if done >= found.search_games[0] + 2 * 900:  # the first deck's last game
            raise KeyboardInterrupt

    every = SEARCH | {"faction": None, "out": tmp_path}
    found = sim.optimize(**every)
    first, _, last = found.deck_file
    sim.write_report(tmp_path)
    edit(tmp_path / last)
    with pytest.raises(sim.Interrupted) as stopped:
        sim.optimize(**every | {"games": 900}, on_progress=stop, force=True)
    assert list(stopped.value.table.deck_file) == [first]
    assert {name for name in contents(tmp_path) if name.startswith("decks")} == {first, last}
    assert not {"report.html", "examples.json"} & contents(tmp_path).keys()
    assert "report.html was out of date" in caplog.text


def test_the_report_replaces_only_its_own_page(tmp_path, played):
    sim.run(**RUN, out=tmp_path)
    (tmp_path / "report.html").write_text("mine")
    refused(tmp_path, "report.html: not written", lambda: sim.write_report(tmp_path), played)
    talus("report", tmp_path, "--force")
    edit(sim.write_report(tmp_path, target="30%"))
    refused(tmp_path, "report.html: changed since", lambda: sim.write_report(tmp_path), played)


def without_digests(folder, *keys):
    manifest = json.loads((folder / "manifest.json").read_text())
    kept = {key: value for key, value in manifest.items() if key not in ("digests", *keys)}
    (folder / "manifest.json").write_text(json.dumps(kept))
    (folder / ".talus-files").unlink()


@pytest.mark.parametrize("lacks", [[], ["files", "complete"]])
def test_a_run_without_digests_goes_on_but_spares_an_edited_table(tmp_path, played, lacks):
    for folder in (tmp_path / "plain", tmp_path / "edited"):
        sim.run(**RUN, out=folder)
        without_digests(folder, *lacks)
    assert sim.run(**RUN | {"games": 60}, out=tmp_path / "plain").games[0] == 60
    edit(folder / "summary.csv")
    refused(folder, "summary.csv", lambda: sim.run(**RUN, out=folder), played)


def test_after_a_mended_rule_only_the_set_ups_that_it_touches_are_played_again(
    tmp_path, played, monkeypatch, caplog
):
    every = RUN | {"faction": None, "games": 40, "per_game": True, "out": tmp_path}
    before = sim.run(**every).set_index("faction").wins
    game = type(plan_of("run", RUN).study.game)
    set_up = game.set_up

    def plain_always_wins(*arguments):
        setup = set_up(*arguments)
        setup.record.odds += 1000 * (setup.faction == "Plain")
        return setup

    monkeypatch.setattr(game, "set_up", plain_always_wins)
    monkeypatch.setattr(game, "version_of", lambda game, setup: 1 + (setup.faction == "Plain"))
    played.clear()
    expected = before.to_dict() | {"Plain": 40}
    assert sim.run(**every).set_index("faction").wins.to_dict() == expected
    assert sum(map(len, played)) == 40
    games = sim.load(tmp_path, per_game=True)
    assert (len(games), games.groupby("faction").wins.sum().to_dict()) == (120, expected)
    assert "another version of the game's rules" in caplog.text


@pytest.mark.parametrize(
    "line",
    [
        "cards export --out a.csv",
        "cards export --game eternal --out a.xlsx",
        "deck export cloaks --out a.toml",
        "deck export --game allure gath --out a.xlsx",
        "replay --faction cloaks --policy idle --html a.html",
    ],
)
def test_a_single_file_is_replaced_only_by_force_or_by_itself(tmp_path, played, line):
    path, words = tmp_path / line.split()[-1], line.split()
    path.write_text("mine")
    assert f"{path.name}: it exists" in talus(*words, cwd=tmp_path, status=2).stderr
    assert path.read_text() == "mine"
    talus(*words, "--force", cwd=tmp_path)
    written = path.read_bytes()
    talus(*words, cwd=tmp_path)
    assert path.read_bytes() == written != b"mine"


def test_the_page_of_another_game_is_refused(tmp_path):
    words = ("replay", "--faction", "cloaks", "--policy", "idle", "--html", tmp_path / "a.html")
    talus(*words)
    assert "a.html: it exists" in talus(*words, "--index", "1", status=2).stderr


def test_charts_are_drawn_again_only_if_they_or_their_tables_changed(tmp_path, monkeypatch):
    from sim.report.charts import drawings

    drawn, draw = [], drawings.chart_files
    monkeypatch.setattr(drawings, "chart_files", lambda found: drawn.append(1) or draw(found))

    def draws(**changes):
        drawn.clear()
        sim.run(**RUN | changes, out=tmp_path)
        assert "win_rates.png" in json.loads((tmp_path / "manifest.json").read_text())["files"]
        return bool(drawn)

    assert [draws(), draws(), draws(force=True), draws(games=60)] == [True, False, True, True]
    (tmp_path / "win_rates.png").write_bytes(b"")
    assert [draws(games=60), draws(games=60)] == [True, False]
    assert (tmp_path / "win_rates.png").read_bytes() == b"Matplotlib 60"
