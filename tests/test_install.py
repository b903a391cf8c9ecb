"""An installed Talus carries its cards and weights, and needs nothing from the checkout."""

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
SIDES = {
    "solo": ["--faction", "cloaks"],
    "duel": ["--faction", "cloaks", "--opponent", "filth"],
    "eternal": ["--faction", "fire"],
    "allure": ["--faction", "gath", "--opponent", "sylvan"],
}


def call(*command, cwd):
    """Without the variables that could lead Python or git back to the checkout."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHONPATH", "GIT_"))}
    env = inherited | {"NUMBA_DISABLE_JIT": "1", "GIT_CONFIG_GLOBAL": os.devnull}
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=env, timeout=600)
    assert done.returncode == 0, done.stderr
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


def test_a_wheel_from_a_git_url_holds_every_file_and_plays_every_game(tmp_path_factory):
    source, home, elsewhere = map(tmp_path_factory.mktemp, ("source", "venv", "elsewhere"))
    call(*PIP, "wheel", "--no-deps", git_url(source), cwd=elsewhere)
    (wheel,) = elsewhere.glob("*.whl")
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    call(*PIP, "--python", python, "install", "--no-deps", wheel, cwd=elsewhere)
    (packages,) = home.glob("lib/*/site-packages")
    assert files_under(packages) == files_under(ROOT)

    # Borrow the dependencies. Python reads no .pth file in a folder that a .pth file adds, so an
    # editable install of the checkout stays out of reach.
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    where = "import policies, sim; print(policies.__file__, sim.__file__, sep='\\n')"
    imported = call(python, "-c", where, cwd=elsewhere).splitlines()
    assert [Path(file).parents[1] for file in imported] == [packages, packages]
    for game, sides in SIDES.items():
        run = ["run", "--game", game, *sides, "--games", "2", "--set", "turn_limit=1"]
        (row,) = json.loads(call(home / "bin" / "talus", *run, "--json", cwd=elsewhere))
        assert [row] == talus_json(*run)
        assert row["weights"]
