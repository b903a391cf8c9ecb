"""The compile cache, tried on a three-file program in fresh processes."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

FILES = {
    "shapes.py": """
from sim.kernel.structs import Int8, Struct, struct, table
BONUS = 100
STEPS = table([1000, 2000])
@struct
class Box(Struct):
    value: Int8
""",
    "leaf.py": """
from shapes import BONUS, STEPS, Box
from sim.kernel.kernels import kernel
@kernel
def leaf(box: Box) -> int:
    box.value = 256 + 1
    return box.value + 10 + BONUS + STEPS[0]
""",
    "main.py": """
from leaf import leaf
from shapes import Box
from sim.kernel.jit import compiled
def entry(box: Box) -> int:
    return leaf(box)
print(compiled(entry)(Box()))
""",
}


def start(folder, **env):
    settings = {"TALUS_CACHE_DIR": str(folder / "cache"), "NUMBA_DISABLE_JIT": "0"} | env
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-B", "main.py"]
    return subprocess.Popen(command, cwd=folder, env=os.environ | settings, **pipes)


def outcome(process, cue="Compiling"):
    """The program's result, and whether it gave that warning."""
    result, warnings = process.communicate(timeout=600)
    assert process.returncode == 0, warnings
    return int(result), cue in warnings


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def program(folder):
    assert outcome(start(folder)) == (1111, True)
    return lambda **env: outcome(start(folder, **env))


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


def test_two_first_runs_at_once_leave_a_cache_that_works(folder):
    both = start(folder), start(folder)
    assert [outcome(process)[0] for process in both] == [1111, 1111]
    assert outcome(start(folder)) == (1111, False)


def test_damaged_machine_code_is_built_again_and_never_run(program, folder):
    (archive,) = (path for path in (folder / "cache").rglob("*") if path.is_file())
    sound, result = archive.read_bytes(), (1111).to_bytes(4, "little")
    assert result in sound
    archive.write_bytes(sound.replace(result, bytes(4)))
    assert program() == (1111, True)
    assert program() == (1111, False)


def test_with_an_unwritable_home_it_runs_and_names_the_mend(folder):
    home = {"HOME": str(folder / "main.py"), "TALUS_CACHE_DIR": "", "XDG_CACHE_HOME": ""}
    assert outcome(start(folder, **home), "Set TALUS_CACHE_DIR") == (1111, True)
    assert sorted(path.name for path in folder.iterdir()) == sorted(FILES)


@pytest.mark.posix
def test_with_a_full_disk_it_runs_and_names_the_mend(folder):
    limit = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    (folder / "main.py").write_text(limit + FILES["main.py"])
    assert outcome(start(folder), "Set TALUS_CACHE_DIR") == (1111, True)


MEANWHILE = """
from leaf import leaf
from shapes import Box
from sim.kernel.jit import compiled, compiler, lowering
compiler.compile_meanwhile(leaf)
{}
print(compiled(leaf)(Box()))
"""


@pytest.mark.parametrize(
    "mishap",
    ["lowering.Statements = None", "compiler.meanwhile._running[leaf].kill()"],
    ids=["this process cannot compile", "the other is killed"],
)
def test_either_process_can_compile_what_was_started_meanwhile(folder, mishap):
    (folder / "main.py").write_text(MEANWHILE.format(mishap))
    assert outcome(start(folder)) == (1111, True)
