"""The compile cache, tried on a three-file program in fresh processes."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

FILES = {
    "shapes.py": """
from sim.core.structs import Int8, Struct, struct, table
BONUS = 100
STEPS = table([1000, 2000])
@struct
class Box(Struct):
    value: Int8
""",
    "leaf.py": """
from shapes import BONUS, STEPS, Box
from sim.core.kernels import kernel
@kernel
def leaf(box: Box) -> int:
    box.value = 256 + 1
    return box.value + 10 + BONUS + STEPS[0]
""",
    "main.py": """
from leaf import leaf
from shapes import Box
from sim.core.jit import compiled
def entry(box: Box) -> int:
    return leaf(box)
print(compiled(entry)(Box()))
""",
}


@pytest.fixture
def program(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def run(**env):
        settings = {"TALUS_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DISABLE_JIT": "0"} | env
        done = subprocess.run(
            [sys.executable, "-B", "main.py"],
            cwd=tmp_path,
            env=os.environ | settings,
            capture_output=True,
            text=True,
            check=True,
        )
        return int(done.stdout), "Compiling" in done.stderr

    assert run() == (1111, True)
    return run


@pytest.mark.parametrize(
    ("file", "old", "new", "result", "recompiles"),
    [
        ("leaf.py", "+ 10 +", "+ 20 +", 1121, True),
        ("shapes.py", "BONUS = 100", "BONUS = 200", 1211, True),
        ("shapes.py", "[1000,", "[3000,", 3111, True),
        ("shapes.py", "value: Int8", "value: int", 1367, True),
        ("leaf.py", "@kernel", "# A comment.\n@kernel", 1111, False),
    ],
)
def test_an_edit_under_the_entry_point(program, tmp_path, file, old, new, result, recompiles):
    (tmp_path / file).write_text(FILES[file].replace(old, new))
    assert program() == (result, recompiles)
    assert program() == (result, False)


def test_bounds_checking_has_its_own_cache(program):
    other = "0" if os.environ["NUMBA_BOUNDSCHECK"] == "1" else "1"
    assert program(NUMBA_BOUNDSCHECK=other) == (1111, True)
    assert program() == (1111, False)


@pytest.mark.parametrize("suffix", ["nbc", "nbi"])
def test_a_damaged_cache_is_built_again(program, tmp_path, suffix):
    (file,) = (tmp_path / "cache").rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:40])
    assert program() == (1111, True)
    assert program() == (1111, False)


def test_without_a_cache_folder_it_still_runs(program, tmp_path):
    assert program(TALUS_CACHE_DIR=str(tmp_path / "main.py" / "cache")) == (1111, True)
    assert not list(tmp_path.glob("__pycache__/*.nb?"))


def test_old_versions_are_pruned(tmp_path, monkeypatch):
    from sim.core.jit.cache import VERSIONS_KEPT, folder_for

    monkeypatch.setenv("TALUS_CACHE_DIR", str(tmp_path))
    for age in range(10):
        os.utime(folder_for("entry", f"v{age}"), (age, age))
    kept = sorted(path.name for path in (tmp_path / "kernels" / "entry").iterdir())
    assert kept == [f"v{age}" for age in range(10 - VERSIONS_KEPT, 10)]
