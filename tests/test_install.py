"""An installed Talus needs nothing from the checkout, and plays the games that were recorded."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from commands import talus_json

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("git"), reason="needs git")]
ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
BIN = "Scripts" if os.name == "nt" else "bin"
SIDES = {
    "solo": ["--faction", "cloaks"],
    "duel": ["--faction", "cloaks", "--opponent", "filth"],
    "second-edition": ["--faction", "breakers", "--opponent", "vanguards"],
    "eternal": ["--faction", "fire"],
    "allure": ["--faction", "gath", "--opponent", "sylvan"],
}


def call(*command, cwd, **settings):
    """Without the variables that lead back to the checkout, or make it the tests' build."""
    ours = ("PYTHONPATH", "GIT_", "NUMBA_", "PYTEST_", "RECORD")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
    env = inherited | {"GIT_CONFIG_GLOBAL": os.devnull} | settings
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=env, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def git_url(folder):
    """A repository of the working tree as it is now, less what .gitignore leaves out."""
    call("git", "init", cwd=folder)
    git = ["git", "--git-dir", folder / ".git", "--work-tree", ROOT]
    call(*git, "add", "--all", cwd=ROOT)
    call(*git, "-c", "user.name=Test", "-c", "user.email=", "commit", "-m", "All", cwd=ROOT)
    return f"git+{folder.as_uri()}"


def files_under(root):
    """Less what Python, editors and file managers leave."""
    paths = (path for package in ("sim", "policies") for path in (root / package).rglob("[!.]*"))
    return {p.relative_to(root) for p in paths if p.is_file() and "__pycache__" not in p.parts}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """An environment into which a wheel was installed, built from a git URL."""
    source, home, wheels = map(tmp_path_factory.mktemp, ("source", "venv", "wheels"))
    call(*PIP, "wheel", "--no-deps", git_url(source), cwd=wheels)
    (wheel,) = wheels.glob("*.whl")
    venv.create(home, symlinks=os.name != "nt")
    call(*PIP, "--python", home / BIN / "python", "install", "--no-deps", wheel, cwd=wheels)
    # Borrow the dependencies. Python reads no .pth file in a folder that a .pth file adds, so an
    # editable install of the checkout stays out of reach.
    (packages_in(home) / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    return home


def packages_in(home):
    (packages,) = home.glob("[Ll]ib/**/site-packages")
    return packages


def test_a_wheel_from_a_git_url_holds_every_file_and_plays_every_game(home, tmp_path):
    packages = packages_in(home)
    assert files_under(packages) == files_under(ROOT)
    where = "import policies, sim; print(policies.__file__, sim.__file__, sep='\\n')"
    imported = call(home / BIN / "python", "-c", where, cwd=tmp_path).splitlines()
    assert [Path(file).parents[1] for file in imported] == [packages, packages]
    for game, sides in SIDES.items():
        run = ["run", "--game", game, *sides, "--games", "2", "--set", "turn_limit=1"]
        run += ["--retune-games", "0"]
        printed = call(home / BIN / "talus", *run, "--json", cwd=tmp_path, NUMBA_DISABLE_JIT="1")
        (row,) = json.loads(printed)
        assert [row] == talus_json(*run)
        assert row["weights"]


@pytest.mark.users_build
def test_the_wheel_plays_the_recorded_games_without_bounds_checks(home, tmp_path):
    """Twice, since the second time it loads the machine code from the cache."""
    tests = shutil.copytree(ROOT / "tests", tmp_path / "tests")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copy(tests / "support/users_build.py", tests / "conftest.py")
    files = [p for p in tests.glob("sim/**/test_*.py") if "check_recording(" in p.read_text()]
    recorded = {path.with_suffix("").with_suffix("") for path in tests.rglob("recorded/*.txt")}
    # A game's tests stay in one process, so that it is compiled once.
    command = [home / BIN / "python", "-m", "pytest", "-n", "auto", "--dist", "loadfile", "-q"]
    command += [*files, "-k", "test_recorded_games or test_recorded_duels"]
    for _ in range(2):
        assert f"\n{len(recorded)} passed" in call(*command, cwd=tmp_path)
