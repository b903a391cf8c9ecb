"""tasks.py, the first command of the README."""

import ast
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TASKS = runpy.run_path(str(ROOT / "tasks.py"))


@pytest.mark.parametrize(
    ("python", "cause"),
    [
        (((3, 10), "Linux", "x86_64", True), "this is 3.10"),
        (((3, 12), "Windows", "AMD64", False), "32-bit"),
        (((3, 12), "Darwin", "x86_64", True), "Darwin for x86_64"),
        (((3, 12), "FreeBSD", "amd64", True), "FreeBSD"),
    ],
)
def test_an_unsupported_python_is_told_why(python, cause):
    assert cause in TASKS["refusal"](*python)


@pytest.mark.parametrize("host", [("Linux", "aarch64"), ("Windows", "AMD64"), ("Darwin", "arm64")])
def test_a_supported_one_is_not_refused(host):
    assert TASKS["refusal"]((3, 11), *host, True) == ""


def test_an_old_python_can_read_it():
    assert ast.parse((ROOT / "tasks.py").read_text("utf-8"), feature_version=(3, 6)).body


def test_make_has_the_same_tasks():
    listed = re.search(r"TASKS := (.*)", (ROOT / "Makefile").read_text("utf-8"))[1]
    assert listed.split() == list(TASKS["TASKS"])


def test_an_unknown_task_gets_the_list_and_installs_nothing():
    done = subprocess.run([sys.executable, ROOT / "tasks.py", "rn"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Name a task: python tasks.py run | ")
