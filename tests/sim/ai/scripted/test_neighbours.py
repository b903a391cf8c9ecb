"""The modules and data files of users' policies."""

import gc
import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from commands import talus

import sim
from sim.ai.players import find_player
from sim.ai.scripted.policy import scripted_policy
from sim.ai.scripted.script import parsing_only
from sim.games.summoner_wars import SOLO

ELVES = {"faction": "Shadow Elves", "games": 4, "threads": 1}
PICK = "def pick(actions):\n    return actions[{0}]\n"
CHOOSE = "\ndef choose(view, actions):\n    return pick(actions)\n"
LIB = "import sys, pathlib\nsys.path.append(str(pathlib.Path(__file__).parent / 'lib'))\n"
HERE = "from pathlib import Path\nhere = Path(__file__)\n"
# Each takes the action whose place is put in for {0}.
BOTS = {
    "a module": {"bot.py": "from taste import pick" + CHOOSE, "taste.py": PICK},
    "a package": {
        "bot.py": "import taste.fine\npick = taste.fine.pick" + CHOOSE,
        "taste/__init__.py": "",
        "taste/fine.py": "from . import deep\npick = deep.pick",
        "taste/deep.py": PICK,
    },
    "a plain folder": {"bot.py": "from taste.fine import pick" + CHOOSE, "taste/fine.py": PICK},
    "an import in a game": {
        "bot.py": "def pick(actions):\n    import taste\n    return taste.pick(actions)" + CHOOSE,
        "taste.py": "from fine import pick",
        "fine.py": PICK,
    },
    "a library's name": {"bot.py": "from statistics import pick" + CHOOSE, "statistics.py": PICK},
    "Talus's name": {"bot.py": "from policies import pick" + CHOOSE, "policies.py": PICK},
    "a computed name": {
        "bot.py": "import importlib\npick = importlib.import_module('ta' + 'ste').pick" + CHOOSE,
        "taste.py": PICK,
    },
    "a folder put on the path": {
        "bot.py": LIB + "def pick(a):\n    import taste\n    return taste.pick(a)" + CHOOSE,
        "lib/taste.py": PICK,
    },
    "a pickled function": {
        "bot.py": "import pickle\npick = pickle.loads(b'ctaste\\npick\\n.')" + CHOOSE,
        "taste.py": PICK,
    },
    "data read at the start": {
        "bot.py": HERE
        + "n = int(here.with_suffix('.txt').read_text())\npick = lambda a: a[n]"
        + CHOOSE,
        "bot.txt": "{0}",
    },
    "data read in a game": {
        "bot.py": HERE + "pick = lambda a: a[int(here.with_name('n.txt').read_text())]" + CHOOSE,
        "n.txt": "{0}",
    },
}


def write(folder, files, place=0):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.format(place))
    return folder / "bot.py"


def turns(policies, **more):
    table = sim.run(**ELVES | more, policy=policies)
    return dict(zip(table.policy, table.mean_turns, strict=True))


@pytest.fixture(scope="module")
def ends():
    """The mean turns of always the first action, and of always the last."""
    first, last = (turns(lambda view, a, n=n: a[n]).popitem()[1] for n in (0, -1))
    assert first != last
    return first, last


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("kind", BOTS)
def test_each_plays_with_its_own_files_as_they_are_now(kind, ends, no_charts, caplog):
    path = list(sys.path)
    bots = [write(Path(name), BOTS[kind], n) for name, n in (("first", 0), ("last", -1))]
    assert turns(bots) == {"first/bot.py": ends[0], "last/bot.py": ends[1]}
    assert sys.path == path
    assert "taste" not in sys.modules
    assert not list(Path().rglob("__pycache__"))
    assert "first reads" not in caplog.text

    for _ in range(2):
        assert turns(bots[0], out="kept") == {"first/bot.py": ends[0]}
    write(Path("first"), BOTS[kind], -1)
    with pytest.raises(sim.InputError, match="What differs: policies"):
        turns(bots[0], out="kept")
    assert turns(bots[0]) == {"first/bot.py": ends[1]}


def test_compiled_neighbours(ends):
    jit = "from numba import njit\n@njit(cache=True)\n"
    files = {"bot.py": f"import taste\n{jit}def choose(v, a):\n    return taste.pick(a)"}
    bots = [write(Path(f"at{n}"), files | {"taste.py": jit + PICK}, n) for n in (0, -1)]
    assert turns(bots) == {"at0/bot.py": ends[0], "at-1/bot.py": ends[1]}
    assert not list(Path().rglob("__pycache__"))


def test_two_policies_do_not_share_the_state_of_one_module(ends):
    files = {
        f"at{n}.py": f"import taste\ntaste.n = {n}\npick = taste.pick{CHOOSE}" for n in (0, -1)
    }
    write(Path(), files | {"taste.py": PICK.format("n")})
    assert turns(list(files)) == {"at0.py": ends[0], "at-1.py": ends[1]}


def test_a_module_on_pythons_path_is_covered_too(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path / "lib")
    files = {"bots/bot.py": "from taste import pick" + CHOOSE, "lib/taste.py": PICK}
    marks = {
        write(Path(), files, n) and scripted_policy("bots/bot.py", SOLO).fingerprint for n in (0, 1)
    }
    assert len(marks) == 2


def test_libraries_other_policies_and_logs_are_no_part_of_it(ends):
    source = (
        "import json, random, numpy\nfrom sim.summoner_wars import View\nrandom.Random(0)\n"
        "with open('log.txt', 'a') as log:\n    log.write('x')\n" + PICK.format(0) + CHOOSE
    )
    bot = write(Path(), {"bot.py": source, "random.py": CHOOSE, "log.txt": "", "numpy/notes": ""})
    assert scripted_policy(bot, SOLO).fingerprint == hashlib.sha256(source.encode()).hexdigest()


def test_data_that_cannot_be_foreseen_is_told_once(caplog):
    source = HERE + "pick = lambda a: a[int(here.with_suffix('.txt').read_text())]" + CHOOSE
    turns(write(Path(), {"bot.py": source, "bot.txt": "0"}))
    assert caplog.text.count("bot.txt in a game") == 1


def test_a_policys_modules_go_with_it():
    policy = scripted_policy(write(Path(), BOTS["a module"]), SOLO)
    name = policy.script.choose.__globals__["pick"].__module__
    assert name in sys.modules
    del policy
    gc.collect()
    assert name not in sys.modules


def test_an_error_names_a_neighbour_as_the_user_does():
    with pytest.raises(sim.InputError, match=r"line 1: ImportError: .* 'pick' from 'taste' "):
        turns(write(Path(), BOTS["a module"] | {"taste.py": ""}))


def test_parsing_runs_nothing_and_gives_the_same_fingerprint():
    mark = "open(__name__ + '.ran', 'x').close()\n"
    bot = write(Path(), {name: mark + text for name, text in BOTS["a module"].items()})
    setup = SOLO.set_up(SOLO.variant(), "Cloaks")
    with parsing_only():
        parsed = find_player(bot, setup)
    assert not list(Path().glob("*.ran"))
    assert find_player(bot, setup).weights_id == parsed.weights_id
    assert len(list(Path().glob("*.ran"))) == 2


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\ndef choose(view, actions)\n    pass", r"bot\.py, line 2: not valid Python"),
        ("import broken" + CHOOSE, r"broken\.py, line 1: not valid Python"),
        ("def chose(view, actions):\n    view.choose()", "there is no function `choose`"),
        ("\ndef choose(view): pass", "line 2: the policy must take two arguments"),
        ("from somewhere import choose", None),
        ("from somewhere import *", None),
        ("@curried\ndef choose(view): pass", None),
        ("def choose(n): pass\nchoose = choose(3)", None),
    ],
)
def test_what_parsing_finds(source, message):
    bot = write(Path(), {"bot.py": source, "broken.py": "def ("})
    with parsing_only():
        if message is None:
            assert scripted_policy(bot, SOLO).script.choose is None
        else:
            with pytest.raises(sim.InputError, match=message):
                scripted_policy(bot, SOLO)


def test_parsing_takes_the_folder_of_a_policy_whose_data_only_a_run_finds(no_charts):
    write(Path(), BOTS["data read at the start"])
    study = (
        '[[study]]\nname = "A"\nkind = "run"\nfaction = "Cloaks"\npolicy = "bot.py"\ngames = 2\n'
    )
    Path("e.toml").write_text(study)
    sim.experiment("e.toml", threads=1, out="kept")
    check = "experiment", "e.toml", "--check", "--out", "kept"
    talus(*check)
    Path("e.toml").write_text(study + "seed = 1")
    assert "What differs: seed." in talus(*check, status=2).stderr


STUDY = """import sim
{before}
table = sim.run(faction="Cloaks", policy=["idle", "novice"], games=2, threads=1)
{after}
print(MINE, *sorted(table.policy))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "before", "after"),
    [
        (["policies.py"], "", "from policies import MINE"),
        (
            ["policies/__init__.py", "policies/baseline.py", "policies/summoner_wars.py"],
            "import policies.baseline",
            "from policies.summoner_wars import MINE\nfrom policies.baseline import MINE",
        ),
    ],
)
def test_a_users_own_policies_module_is_theirs_and_talus_runs(files, before, after):
    write(Path(), dict.fromkeys(files, "MINE = 'mine'"))
    Path("study.py").write_text(STUDY.format(before=before, after=after))
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    done = subprocess.run([sys.executable, "study.py"], capture_output=True, env=environment)
    assert done.stdout.split() == [b"mine", b"idle", b"novice"], done.stderr
