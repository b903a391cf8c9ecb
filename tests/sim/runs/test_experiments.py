from pathlib import Path

import pytest
from coins import ENV, PLAIN
from commands import talus, talus_json
from pandas.testing import assert_frame_equal

import sim
from sim.lab.options import Running
from sim.runs.experiments import check_experiment

pytestmark = pytest.mark.usefixtures("no_charts")
SHIPPED = sorted((Path(__file__).parents[3] / "experiments").glob("*.toml"))
TEXT = """
name = "Coins"

[defaults]
game = "coins"
faction = "Plain"
policy = "idle"
games = 500
knobs = { nudge = 1, chance = 400 }

[variants.Lucky]
preset = "kind"
knobs = { upset = 100 }

[decks]
rich = "rich.deck"

[policies]
wild = "random"

[[study]]
name = "Rates"
kind = "run"
deck = "rich"
knobs = { Chance = 300 }

[[study]]
name = "Luck"
kind = "compare"
tweak_rules = "lucky"
tweak_policy = "wild"
precision = "3%"
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "rich.deck").write_text("Plain Gold Dud Dud Dud")
    (tmp_path / "lucky.toml").write_text('preset = "kind"\nknobs = { upset = 100 }')
    (tmp_path / "coins.toml").write_text(TEXT)
    return tmp_path / "coins.toml"


def test_each_study_is_its_function_with_the_defaults(file):
    rates, luck = sim.experiment(file, threads=1).to_dict("records")
    own_deck = PLAIN | {"faction": None, "deck": file.parent / "rich.deck"}
    run = sim.run(games=500, knobs={"nudge": 1, "chance": 300}, **own_deck)
    tweaks = {"tweak_rules": file.parent / "lucky.toml", "tweak_policy": "random"}
    compared = sim.compare(precision="3%", knobs={"nudge": 1, "chance": 400}, **tweaks, **PLAIN)
    assert (rates["study"], rates["kind"], rates["wins"]) == ("Rates", "run", run.wins[0])
    assert rates["win_rate"] == pytest.approx(0.47, abs=0.07)
    assert (luck["games"], luck["delta"]) == (compared.games[0], compared.delta[0])
    assert luck["tweak"] == "rules Lucky, policy random"
    assert list(sim.experiment(file, games=7).games) == [7, 7]


def test_a_stored_experiment_takes_a_new_study_but_not_a_changed_one(file, played):
    out = file.parent / "out"
    table = sim.experiment(file, out=out, threads=1)
    assert_frame_equal(sim.load(out), table)
    assert sim.load(out / "luck").delta[0] == table.delta[1]
    played.clear()
    file.write_text(f'{TEXT}\n[[study]]\nname = "More"\nkind = "run"\ngames = 30')
    assert len(sim.experiment(file, out=out, threads=1)) == 3
    assert sum(map(len, played)) == 30
    played.clear()
    file.write_text(TEXT.replace("games = 500", "games = 900").replace("upset = 100", "upset = 9"))
    with pytest.raises(sim.InputError, match=r"study 2 \(Luck\).*different set-up"):
        sim.experiment(file, out=out)
    assert not played


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('kind = "compare"', 'kind = "compair"', r"study 2 \(Luck\): .*Did you mean compare"),
        ('kind = "compare"', "", "kind: missing"),
        ('name = "Luck"', 'name = "rates"', "an earlier study has this name"),
        ('name = "Luck"', "", "study 2: name: missing"),
        ('precision = "3%"', "precison = 1", "Did you mean precision"),
        ('precision = "3%"', 'vary = "boost"', "unknown key 'vary'"),
        ('precision = "3%"', "games = 0", r"\(Luck\): games cannot be '0'"),
        ('precision = "3%"', "games = true", "games: True is not allowed"),
        ('precision = "3%"', "retune = true", "has no weights"),
        ('precision = "3%"', 'swap = { Gold = "Dud" }', "has no 'Gold'"),
        ('precision = "3%"', 'deck = "ritch"', "unknown deck 'ritch'. Did you mean rich"),
        ("upset = 100", "upsett = 100", "variants.Lucky: unknown knob"),
        ('"random"', '"randomm"', "Did you mean random"),
        ("rich.deck", 'rich.deck"\nRICH = "x', "given twice"),
        ('name = "Coins"', "format = 2", "Upgrade Talus"),
        (TEXT, "# To do.", "it has no study"),
    ],
)
def test_the_whole_file_is_checked_before_the_first_game(file, played, old, new, message):
    file.write_text(TEXT.replace(old, new))
    with pytest.raises(sim.InputError, match=f"coins.toml: .*{message}"):
        sim.experiment(file, out=file.parent / "out")
    assert not played
    assert not (file.parent / "out").exists()


def test_knobs_vary_in_the_order_of_the_file(tmp_path):
    study = 'name = "a"\nkind = "sweep"\nfaction = "Cloaks"\npolicy = "idle"\ngames = 1'
    vary = "vary = { horde.wave = [1, 2], hit_on = [3] }"
    (tmp_path / "a.toml").write_text(f"[[study]]\n{study}\n{vary}")
    table = sim.experiment(tmp_path / "a.toml")
    assert list(table.attrs["studies"]["a"]["vary"]) == ["horde.wave", "hit_on"]


def test_the_shipped_files_are_in_order():
    files = [path for path in SHIPPED if "[[study]]" in path.read_text()]
    kinds = {
        part.kind for path in files for part in check_experiment(path, None, Running())[0].parts
    }
    assert kinds == {"run", "compare", "sweep", "calibrate", "impact", "optimize", "balance"}


def test_the_command(file):
    printed = talus("experiment", file, "--threads", "1", env=ENV).stdout
    assert printed.index("== Rates ==") < printed.index("== Luck ==") < printed.index("raises")
    assert talus_json("experiment", file, "--check", env=ENV) == [
        {"study": "Rates", "kind": "run"},
        {"study": "Luck", "kind": "compare"},
    ]


def test_checking_runs_none_of_the_users_python(tmp_path):
    (tmp_path / "bot.py").write_text("open('ran', 'w').close()\ndef choose(view, actions): ...")
    study = 'name = "a"\nkind = "run"\nfaction = "Cloaks"\npolicy = "bot.py"'
    (tmp_path / "a.toml").write_text(f"[[study]]\n{study}")
    assert "in order" in talus("experiment", "a.toml", "--check", cwd=tmp_path).stdout
    assert not (tmp_path / "ran").exists()
