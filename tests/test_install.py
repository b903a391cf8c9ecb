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

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
NO_JIT = {"NUMBA_DISABLE_JIT": "1"}
RUN = ["run", "--policy", "random", "--policy", "heuristic", "--games", "1", "--set=turn_limit=1"]


def call(*command, cwd):
    """Without the variables that could lead Python or git back to the checkout."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHONPATH", "GIT_"))}
    env = inherited | NO_JIT | {"GIT_CONFIG_GLOBAL": os.devnull}
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=env, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    call(*PIP, "wheel", "--no-deps", ROOT, cwd=folder)
    (built,) = folder.glob("*.whl")
    return built


def git_url(folder):
    """A repository of the working tree as it is now, less what .gitignore leaves out."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    call("git", "init", cwd=folder)
    git = ["git", "--git-dir", folder / ".git", "--work-tree", ROOT]
    call(*git, "add", "--all", cwd=ROOT)
    call(*git, "-c", "user.name=Test", "-c", "user.email=", "commit", "-m", "All", cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def rows_from_the_checkout():
    return talus_json(*RUN, env=NO_JIT, cwd=ROOT)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_talus_runs_anywhere(source, rows_from_the_checkout, tmp_path_factory):
    built, home, elsewhere = map(tmp_path_factory.mktemp, ("built", "venv", "elsewhere"))
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    call(*PIP, "--python", python, "install", "--no-deps", source(built), cwd=elsewhere)
    # Borrow the dependencies. Python reads no .pth file in a folder that a .pth file adds, so an
    # editable install of the checkout stays out of reach.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))

    where = "import policies, sim; print(policies.__file__, sim.__file__, sep='\\n')"
    imported = call(python, "-c", where, cwd=elsewhere).splitlines()
    assert [Path(file).parents[1] for file in imported] == [packages, packages]
    rows = json.loads(call(home / "bin" / "talus", *RUN, "--json", cwd=elsewhere))
    assert rows == rows_from_the_checkout
    assert any(row["weights"] for row in rows)
