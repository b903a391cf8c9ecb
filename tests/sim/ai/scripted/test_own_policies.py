"""Users' policies, in files and as functions."""

import re
import shlex
from pathlib import Path

import pytest
from commands import talus

import sim
from sim.games.summoner_wars import SOLO

DOCS = Path(__file__).parents[4] / "docs"
ELVES = {"faction": "Shadow Elves", "games": 4, "threads": 1}
# The body of `choose` is line 9.
BOT = """import numpy as np
from numba import njit

{0}
def item(index):
    return np.zeros(2, np.int64)[index]
{0}
def choose(view, actions):
    {1}
    return actions[0]
"""


def bot(folder, body, decorator=""):
    (folder / "bot.py").write_text(BOT.format(decorator, body))
    return folder / "bot.py"


def games_of(table):
    return table[["mean_turns", "outcomes"]].to_dict("records")


@pytest.mark.parametrize("name", ["my_bot.py", "fast_bot.py"])
def test_the_manuals_examples_play_both_games_alike_on_any_threads(name):
    path = DOCS / "examples" / name
    assert path.read_text() in (DOCS / "own-policies.md").read_text()
    duels = {"game": "duel", "opponent": "Filth", "opponent_policy": "random"}
    for game in ({}, duels | {"knobs": {"turn_limit": 8}}):
        one, three = (sim.run(**game, policy=path, games=4, threads=n, cards=True) for n in (1, 3))
        assert one.equals(three)
        assert all(any(card["built"] for card in cards) for cards in one.cards)
        assert list(one.weights_source) == ["user's code"] * 16


def test_the_manuals_notebook_example():
    text = (DOCS / "own-policies.md").read_text()
    names = {}
    exec(re.search(r"(?s)```python\n(import sim.*?)```", text)[1], names)
    assert sorted(names["table"].policy) == ["anything()", "novice"]


def test_functions_of_one_name_get_a_row_each():
    def taking(place):
        return lambda view, actions: actions[place]

    table = sim.run(**ELVES, policy=[taking(0), taking(-1), "idle"]).set_index("policy")
    assert sorted(table.index) == ["<lambda>()", "<lambda>() 2", "idle"]
    assert games_of(table.loc[["<lambda>()"]]) == games_of(table.loc[["idle"]])


def test_an_edit_counts_at_once_even_with_numbas_cache(tmp_path):
    tables = [
        sim.run(**ELVES, policy=bot(tmp_path, f"return actions[{n}]", "@njit(cache=True)"))
        for n in (1, 0)
    ]
    assert games_of(tables[0]) != games_of(tables[1]) == games_of(sim.run(**ELVES, policy="idle"))
    assert tables[0].weights[0] != tables[1].weights[0]


def test_a_jitted_policy_may_print(tmp_path, capsys):
    path = bot(tmp_path, "print(actions[0].kind, actions[0].card)", "@njit")
    sim.run(**ELVES, policy=path)
    assert capsys.readouterr().out.startswith("start <Card: print its fields")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_imports_its_neighbour(tmp_path, encoding):
    neighbour = f"neighbour_{encoding.replace('-', '')}"
    (tmp_path / f"{neighbour}.py").write_text("def choose(view, actions): return actions[0]")
    (tmp_path / "bot.py").write_bytes(f"# \u00e9\r\nfrom {neighbour} import *\r\n".encode(encoding))
    table = sim.run(**ELVES, policy=tmp_path / "bot.py")
    assert games_of(table) == games_of(sim.run(**ELVES, policy="idle"))
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("decorator", ["", "@njit(boundscheck=False)"])
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("if view.turn == 2: raise ValueError('mine')", "line 9: ValueError: mine"),
        ("if view.turn == 2: return None", "line 9: the policy returned None"),
        ("if view.turn == 2: return actions[-999]", "line 9: IndexError"),
        ("return actions[item(10**9)]", "line 6: IndexError"),
        ("return actions[view.foe.summoner.life]", "line 9: AttributeError: 'NoneType'"),
        ("return actions[view.trun]", "line 9: .*View has no 'trun'. It has me, foe"),
        ("view.me.magic = 9", "line 9: .*read-only"),
        ("return 0", "line [89]: the policy return(ed 0|s an integer)"),
    ],
)
def test_a_failure_names_the_users_line(tmp_path, decorator, body, message):
    with pytest.raises(sim.InputError, match=rf"bot\.py, {message}"):
        sim.run(**ELVES, policy=bot(tmp_path, body, decorator))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\ndef choose(view, actions)\n    pass", ", line 2: not valid Python"),
        ("def chose(view, actions): pass", ": there is no function `choose`"),
        ("def choose(view): pass", ", line 1: the policy must take two arguments"),
        ("\nimport no_such_module", ", line 2: ModuleNotFoundError"),
        ("def choose(view, actions):\n    raise SystemExit", ", line 2: SystemExit"),
        ("def choose(v, a, old=[]):\n    old += a\n    return old[0]", ", line 3: .*an earlier"),
        ("def choose(v, a):\n    return a[a[0] == 'pass']", ", line 2: .*never equals a text"),
    ],
)
def test_a_bad_file_names_the_place_and_the_cause(tmp_path, source, message):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(sim.InputError, match=rf"bot\.py{message}"):
        sim.run(**ELVES, policy=tmp_path / "bot.py")


def test_a_turn_without_end_is_the_policys_fault(tmp_path):
    """Two mutations take each other's place, for nothing if they cost nothing."""
    body = "for a in actions:\n        if a.kind == 'summon': return a"
    free = {
        f"cards.filth.{card['name']}.cost": 0
        for card in SOLO.cards()
        if card["faction"] == "Filth" and card["class"] in ("common", "mutation")
    }
    with pytest.raises(sim.InputError, match="line 8: the policy never ends its turn"):
        sim.run(faction="Filth", knobs=free, policy=bot(tmp_path, body, "@njit"), games=50)


@pytest.mark.slow
@pytest.mark.parametrize(("option", "index"), [("--policy", 1), ("--opponent-policy", 0)])
def test_the_command_in_an_error_replays_that_game(tmp_path, option, index):
    """The bot fails only as the second player, which --policy is in the games of odd index."""
    bot(tmp_path, "assert view.turn < 2 or view.squares[0].my_row == 1")
    (tmp_path / "my rules.toml").write_text("[knobs]\nhand_size = 4")
    other = "--policy" if option != "--policy" else "--opponent-policy"
    sides = ("--deck", DOCS / "examples/deck.toml", "--opponent", "Tundra Orcs", other, "random")
    run = ("run", "--game", "duel", "--rules", "my rules.toml", "--seed", 7, "--threads", 1)
    failed = talus(*run, *sides, option, "bot.py", status=2, cwd=tmp_path)
    *error, game, command = failed.stderr[failed.stderr.index("error:") :].splitlines()
    assert (failed.stdout, error[0]) == ("", "error: bot.py, line 9: AssertionError.")
    assert game.startswith(f"That was game {index} of seed 7.")
    again = talus(*shlex.split(command)[1:], status=2, cwd=tmp_path)
    assert again.stderr.splitlines()[-2:] == error
    assert "hand_size=4. Seed 7" in again.stdout
    assert re.findall("(?m)^Turn .*", again.stdout)[-1] == "Turn 2, second player"
