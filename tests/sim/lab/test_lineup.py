"""How studies find, name and tell apart a user's decks, weights and policies."""

import base64
import json
import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from coins import PLAIN
from commands import talus

import sim
from sim.contract.registry import find_game, policies_for
from sim.lab.lineup import Opponents, line_up

SECRET = "ann-smith"
COINS = {"game": "coins", "policy": "idle", "threads": 1, "games": 200}
DUEL = COINS | {"game": "coin-duel"}
BOT = "def choose(view, actions):\n    return actions[{}]\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    folder = tmp_path / SECRET / "work"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return path


def decks(folder):
    """The game calls both `own`."""
    worst, best = "Plain Curse Curse Curse Curse", "Plain Gold Silver Silver Dud"
    return [write(Path(folder, "a.txt"), worst), write(Path(folder, "b.txt"), best)]


def weights(path, nerve, game="coins", version=1, **tuned_for):
    file = {"format": 1, "game": game, "policy": "gambler", "policy_version": version}
    return write(path, json.dumps(file | {"tuned_for": tuned_for, "weights": {"nerve": nerve}}))


def leaks(folder):
    def contents(path):
        data = path.read_bytes()
        yield data
        yield from map(base64.b64decode, re.findall(rb"base64,([\w+/=]+)", data))
        if path.suffix == ".parquet":
            yield pd.read_parquet(path).to_csv().encode()

    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    assert files
    return [path.name for path in files if any(SECRET.encode() in each for each in contents(path))]


def test_a_folder_or_a_pattern_serves_wherever_decks_do():
    files = decks("d [1]")
    one_by_one = sim.run(**DUEL, deck=files, opponent_deck=files)
    assert len(one_by_one) == 4
    assert sim.run(**DUEL, deck="d [1]", opponent_deck=Path("d [1]/*.txt")).equals(one_by_one)
    refusal = talus("replay", "--game", "coins", "--policy", "idle", "--deck", "d [1]", status=2)
    assert "needs one deck" in refusal.stderr


@pytest.mark.parametrize("deck", ["decks", "decks/*.txt", "*/?.txt", "mine"])
def test_an_experiment_finds_them_from_its_folder(deck):
    decks("try [2]/decks")
    study = f'name = "A"\nkind = "run"\ngame = "coins"\npolicy = "idle"\ndeck = "{deck}"\ngames = 9'
    file = write("try [2]/e.toml", f'[decks]\nmine = "decks"\n[[study]]\n{study}')
    names = ["own (try [2]/decks/a.txt)", "own (try [2]/decks/b.txt)"]
    assert sorted(sim.experiment(file, threads=1).deck) == names


@pytest.mark.parametrize("folder", ["{here}/mine", "{here}/../other", f"../../{SECRET}/other"])
@pytest.mark.parametrize(
    ("study", "own"),
    [
        (sim.run, {}),
        (sim.compare, {"tweak": {"boost": 1}}),
        (sim.sweep, {"vary": {"boost": [0, 1]}}),
        (sim.calibrate, {"vary": {"boost": "0..2"}, "budget": 2000}),
        (sim.impact, {}),
        (sim.optimize, {"budget": 400}),
    ],
)
def test_no_study_writes_a_whole_path(here, folder, study, own, no_charts):
    folder = folder.format(here=here)
    files = {"deck": decks(folder), "card_files": write(f"{folder}/cards.csv", "")}
    write(f"{folder}/../more.csv", "")
    files["rules"] = write(f"{folder}/rules.toml", 'card_files = ["cards.csv", "../more.csv"]')
    files["policy"] = weights(f"{folder}/w.json", 1)
    study(**COINS | files | own, out=here / "kept", per_game=True)
    assert leaks("kept") == []


def test_nor_do_recorded_games(here, monkeypatch):
    monkeypatch.setattr("sim.report.charts.drawings.chart_files", lambda findings: {})
    cards = write(here / "mine/cards.csv", "")
    sim.run(**COINS, card_files=cards, out="kept")
    assert "cards from mine/cards.csv" in Path("kept/examples.json").read_text()
    assert leaks("kept") == []


def test_nor_do_tuning_and_experiments(here, no_charts):
    deck, start = decks(here / "mine"), weights(here / "mine/w.json", 1)
    files = "--deck", here / "mine", "--policy", start, "--card-file", deck[0]
    talus("tune", "--game", "coins", "--games", 3840, "--threads", 1, *files, "--out", "tuned")
    study = (
        'name = "A"\nkind = "run"\ngame = "coins"\npolicy = "w.json"\ndeck = "*.txt"\nrules = "v"'
    )
    file = write(here / "mine/e.toml", f'[variants.v]\ncard_files = ["a.txt"]\n[[study]]\n{study}')
    sim.experiment(file, games=9, threads=1, out="kept")
    assert leaks("tuned") == leaks("kept") == []
    assert not any(SECRET in str(path) for path in Path("tuned").iterdir())
    assert sim.load("kept").attrs["manifest"]["command"] == "talus experiment mine/e.toml --games 9"


def test_the_command_goes_on_with_the_run(here, no_charts, played):
    files = {"deck": decks(here), "policy": [weights(here / "w.json", 1), "idle"]}
    first = sim.run(**COINS | files, rules=write(here / "rules", "preset = 'kind'"), out="kept")
    assert set(first.deck) == {"own (a.txt)", "own (b.txt)"}
    played.clear()
    talus(*shlex.split(sim.load("kept").attrs["manifest"]["command"])[1:], "--out", "kept")
    assert not played
    assert sim.load("kept").equals(first)


def test_files_of_one_name_from_elsewhere_are_told_apart(here, caplog):
    bold, shy = weights(here.parent / "a/w.json", 1), weights(here.parent / "b/w.json", 0)
    game = PLAIN | {"knobs": {"chance": 0, "reward": 1000}, "games": 10}
    table = sim.run(**game | {"policy": [bold, shy]})
    assert dict(zip(table.policy, table.wins, strict=True)) == {"w.json": 10, "w.json #2": 0}
    assert f"{shy} is called w.json #2" in caplog.text
    files = [decks(here.parent / name)[n] for n, name in enumerate("ab")]
    files[1] = files[1].replace(files[1].with_name("a.txt"))
    table = sim.run(**DUEL, deck=files[0], opponent_deck=files[1])
    assert (table.deck[0], table.opponent_deck[0]) == ("own (a.txt)", "own (a.txt #2)")


def test_a_stored_run_refuses_files_that_have_changed_places(no_charts):
    bots = [write(f"{name}/bot.py", BOT.format(n)) for n, name in enumerate("ab")]
    duel = {"game": "duel", "faction": "Cloaks", "opponent": "Cloaks", "games": 2, "threads": 1}
    duel |= {"knobs": {"turn_limit": 2}}
    sim.run(**duel, policy=bots, opponent_policy=bots, out="both")
    sim.run(**duel, policy=bots[::-1], opponent_policy=bots, out="both")
    sim.run(**duel, policy=bots[0], opponent_policy=bots[1], out="kept")
    with pytest.raises(sim.InputError, match=r"What differs: policies\."):
        sim.run(**duel, policy=bots[1], opponent_policy=bots[0], out="kept")
    for n, bot in enumerate(bots[::-1]):
        write(bot, BOT.format(n))
    with pytest.raises(sim.InputError, match=r"What differs: policies\."):
        sim.run(**duel, policy=bots, opponent_policy=bots, out="both")

    a, b = decks("d")
    sim.run(**COINS, deck="d", out="decks")
    worst = a.read_text()
    shutil.copy(b, a)
    write(b, worst)
    with pytest.raises(sim.InputError, match=r"What differs: decks\."):
        sim.run(**COINS, deck="d", out="decks")
    afresh = sim.run(**COINS, deck="d", out="decks", force=True)
    assert sim.run(**COINS, deck="d", out="decks").equals(afresh)


def test_weights_for_another_faction_or_version_are_told_once(caplog):
    red, old = weights("red.json", 1, faction="Red"), weights("old.json", 1, version=99)
    line_up("coins", None, None, "red", [red, weights("any.json", 1)])
    assert not caplog.messages
    line_up("coins", None, None, None, [red, old])
    faction, version = caplog.messages
    assert re.match(r"red\.json: .*tuned for the Red, and here play the Plain, Blue", faction)
    assert re.match(r"old\.json: its policy_version is 99, and the policy's is 1", version)
    caplog.clear()
    file = {"format": 1, "game": "duel", "policy": "heuristic", "policy_version": 3, "weights": {}}
    write("filth.json", json.dumps(file | {"tuned_for": {"faction": "filth"}}))
    line_up("duel", None, None, "Filth", "idle", opponents=Opponents("Cloaks", None, "filth.json"))
    assert "tuned for the filth, and here play the Cloaks" in caplog.text
    with pytest.raises(sim.InputError, match="for the game 'duel', and this is coins"):
        line_up("coins", None, None, "Red", "filth.json")


def test_shipped_weights_are_taken_without_a_word(caplog):
    (entry,) = line_up("solo", None, None, "Cloaks", "heuristic")
    shipped = policies_for(find_game("solo")).find("heuristic").shipped_weights(entry.setup)
    line_up("solo", None, None, "Cloaks", [shipped, f"{shutil.copy(shipped, '.')}:budget=5"])
    assert "talus tune" not in caplog.text
