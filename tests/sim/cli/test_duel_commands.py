"""The duel, as a user runs it."""

import csv
import json
import re

import pytest
from commands import talus, talus_json
from games import FACTIONS

pytestmark = pytest.mark.slow
DUEL = ("--game", "duel")
PAIRING = (*DUEL, "--faction", "cloaks", "--opponent", "filth")


def lines_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_with_no_opponent_every_pairing_is_played_and_drawn(tmp_path):
    text = talus("run", *DUEL, "--games", 20, "--policy", "random", "--out", tmp_path).stdout
    assert "Bradley-Terry" in text
    assert "The first player won" in text
    header, *matrix = lines_of(tmp_path / "matchups.csv")
    assert header[1:] == [line[0] for line in matrix]
    assert sorted(header[1:]) == FACTIONS
    keys, *rows = lines_of(tmp_path / "summary.csv")
    rates = {
        (r["faction"], r["opponent"]): r["win_rate"]
        for r in (dict(zip(keys, row, strict=True)) for row in rows)
    }
    assert rates == {
        (line[0], name): rate
        for line in matrix
        for name, rate in zip(header[1:], line[1:], strict=True)
    }
    assert [line[0] for line in lines_of(tmp_path / "ratings.csv")[1:]] == header[1:]
    for chart in ("matchups.png", "ratings.png"):
        assert (tmp_path / chart).read_bytes().startswith(b"\x89PNG")


def test_users_decks_meet_and_their_names_stay_text(tmp_path):
    for name in ("cloaks", "filth"):
        deck = re.sub("(?m)^name = .*", "", talus("deck", "export", name).stdout)
        (tmp_path / f"{name}.toml").write_text(f'name = "=1+1 $x^$ [red]"\n{deck}')
    decks = ("--deck", "cloaks.toml", "--opponent-deck", "filth.toml", "--opponent", "benders")
    rows = talus_json("run", *DUEL, *decks, "--games", 4, "--out", "out", cwd=tmp_path)
    assert {(row["deck"], row["opponent_deck"]) for row in rows} == {
        ("=1+1 $x^$ [red] (cloaks.toml)", "=1+1 $x^$ [red] (filth.toml)"),
        ("=1+1 $x^$ [red] (cloaks.toml)", "retail"),
    }
    for name in ("summary.csv", "matchups.csv"):
        cells = [cell for line in lines_of(tmp_path / "out" / name) for cell in line]
        assert not any(cell.startswith("=") for cell in cells)


def test_a_replay_is_that_game_of_the_run():
    (row,) = talus_json("run", *PAIRING, "--games", 4, "--seed", 5)
    wins = turns = 0
    for index in range(4):
        lines = talus_json("replay", *PAIRING, "--seed", 5, "--index", index)["lines"]
        seat = ("first", "second")[index % 2]
        assert lines[1 + index % 2].startswith(f"{seat.capitalize()} player: Cloaks")
        wins += f"the {seat} player wins" in lines[-1]
        turns += int(lines[-1].split()[3].rstrip(":"))
    assert (wins, turns / 4) == (row["wins"], row["mean_turns"])


@pytest.mark.parametrize(
    ("args", "mend"),
    [
        (("run", "--opponent", "filth"), "--game duel"),
        (("run", *DUEL, "--opponent", "flith"), "Filth"),
        (("run", *DUEL, "--opponent-policy", "randm"), "random"),
        (("run", *DUEL, "--opponent-deck", "absent.toml"), "absent.toml"),
        (("run", *DUEL, "--set", "starting_walls=4"), "1 to 3"),
        (("replay", *DUEL, "--faction", "filth"), "--opponent"),
        (("resolve", *DUEL, "position.toml"), "solo"),
        (("tune", "--shared", "--out", "w.json"), "--shared"),
    ],
)
def test_bad_input_names_the_mend(args, mend, tmp_path):
    assert mend in talus(*args, status=2, cwd=tmp_path).stderr


def test_a_faction_without_a_setup_cannot_duel(tmp_path):
    (tmp_path / "cards.toml").write_text(
        'faction = "Cloaks"\n[deck]\nsummoner = "Vlox"\nchampions = []\ncommons = {}\nevents = {}'
    )
    done = talus(
        "run", *PAIRING, "--card-file", tmp_path / "cards.toml", "--allow-illegal", status=2
    )
    assert "Add a `setup`" in done.stderr


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.thorough
def test_tuned_weights_play_on_either_side(tmp_path, shared):
    path = tmp_path / "w.json"
    short = ("--set", "turn_limit=3", "--games", 3840, "--untuned", "--out", path)
    talus("tune", *PAIRING, "--opponent", "benders", *short, *["--shared"] * shared)
    names = json.loads(path.read_text())["weights"]
    assert ("caution" in names, "offset.caution" in names) == (shared, not shared)
    (row,) = talus_json("run", *PAIRING, "--games", 2, "--policy", path, "--opponent-policy", path)
    assert row["weights"] == row["opponent_weights"] != ""
    assert "for the game 'duel'" in talus("run", "--policy", path, status=2).stderr


def test_bench_plays_each_deck_against_itself():
    quick = ("--policy", "heuristic", "--seconds", 0.01, "--no-start", "--threads", 1)
    (row,) = talus_json("bench", *DUEL, "--faction", "filth", *quick)["speeds"]
    assert row["opponent"] == "Filth"


@pytest.mark.parametrize("rules", ["classic", "streamlined"])
def test_the_jit_changes_no_duel(rules):
    pairing = ("--faction", "swamp-orcs", "--opponent", "benders", "--rules", rules, "--cards")
    options = ("run", *DUEL, *pairing, "--games", 2, "--set", "turn_limit=8")
    options += ("--opponent-policy", "heuristic", "--retune-games", 0)
    assert talus_json(*options, env={"NUMBA_DISABLE_JIT": "1"}) == talus_json(*options)


def test_knobs_are_listed_with_the_duels_own_defaults():
    defaults = {row["name"]: row["default"] for row in talus_json("list", "knobs", *DUEL)}
    assert (defaults["starting_walls"], defaults["events_per_turn"]) == (3, 1)


@pytest.mark.parametrize(
    ("card", "square", "mend"),
    [("Thief", "a5", "a1 to f4"), ("Thief", "d1", "its own"), ("Spy", "a1", "a unit or Wall")],
)
def test_an_impossible_setup_is_refused(tmp_path, card, square, mend):
    setup = f'[{{card = "Vlox", square = "D1"}}, {{card = "{card}", square = "{square}"}}]'
    deck = f'summoner = "Vlox"\nchampions = []\ncommons = {{}}\nevents = {{}}\nsetup = {setup}'
    (tmp_path / "cards.toml").write_text(f'faction = "Cloaks"\n[deck]\n{deck}')
    error = talus("run", *PAIRING, "--card-file", tmp_path / "cards.toml", status=2).stderr
    assert "setup, entry 2" in error
    assert mend in error
