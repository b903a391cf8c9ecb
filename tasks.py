"""Sets Talus up in .venv and runs it or its checks, with nothing but Python.

    python tasks.py run [options of talus run]
    python tasks.py talus [any command]
    python tasks.py test [options of pytest]

It keeps to syntax that an old Python can read, so that it can say that it is too old.
"""

import os
import platform
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
# Those for which numba, the compiler, is published.
PLATFORMS = {"Linux": ("x86_64", "aarch64"), "Windows": ("AMD64",), "Darwin": ("arm64",)}
_PYTEST = ["pytest", "-n", "auto", "--dist", "worksteal"]
_EXTRAS = ["run", "test", "dev"]  # each holds those before it
# What each task needs installed, and the modules that it runs. Further arguments go to the last.
TASKS = {
    "run": ("run", [["sim", "run"]]),
    "talus": ("run", [["sim"]]),
    "test": ("test", [_PYTEST]),
    "quick": ("test", [[*_PYTEST, "-m", "not slow and not thorough and not soak"]]),
    "thorough": ("test", [[*_PYTEST, "-m", "thorough"]]),
    "soak": ("test", [[*_PYTEST, "-m", "soak"]]),
    "installed": ("test", [["pytest", "tests/test_install.py", "-m", ""]]),
    "oldest": ("test", [_PYTEST]),
    "lint": ("dev", [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"]]),
    "weights": ("run", [["scripts.regenerate"]]),
    "fairness": ("run", [["scripts.fairness"]]),
    "blind-spots": ("run", [["scripts.blind_spots"]]),
    "results": ("run", [["scripts.publish"]]),
}


def refusal(version: "tuple[int, ...]", system: str, machine: str, is_64_bit: bool) -> str:
    """Why Talus cannot run on such a Python, if it cannot."""
    if version < OLDEST_PYTHON:
        found = ".".join(map(str, version))
        return f"Talus needs Python 3.11 or newer, and this is {found}. Start it with a newer one."
    if not is_64_bit:
        return "Talus needs a 64-bit Python, and this is a 32-bit one. Start it with another."
    if machine not in PLATFORMS.get(system, ()):
        return (
            f"Talus cannot be installed on {system} for {machine}, since numba is not published "
            "for it. Use Linux, Windows on an Intel or AMD processor, or a Mac with Apple silicon "
            "and a Python for arm64."
        )
    return ""


def prepare(folder: Path, extra: str, with_oldest: bool) -> Path:
    """An environment's Python. It reports on standard error, since the output may be JSON."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted, marks = (ROOT / "pyproject.toml").read_bytes(), folder / "talus-installed"
    if (marks / extra).is_file() and (marks / extra).read_bytes() == wanted:
        return python
    print(f"Installing Talus into {folder}", file=sys.stderr, flush=True)
    if not python.exists():
        venv.create(folder, symlinks=os.name != "nt")
    if not list(python.parent.glob("pip*")):  # nor has an environment that uv made
        _call([python, "-m", "ensurepip"])
    options = ["--quiet", "--disable-pip-version-check", "--only-binary", "numba,llvmlite"]
    if with_oldest:
        bounds = subprocess.check_output([python, ROOT / "scripts/lower_bounds.py"], cwd=ROOT)
        (folder / "constraints.txt").write_bytes(bounds)
        options += ["--constraint", str(folder / "constraints.txt")]
    package = "." if extra == "run" else f".[{extra}]"
    _call([python, "-m", "pip", "install", *options, "--editable", package])
    marks.mkdir(exist_ok=True)
    for each in _EXTRAS[: _EXTRAS.index(extra) + 1]:
        (marks / each).write_bytes(wanted)
    return python


def _call(command: "list[str | Path]") -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Talus could not be installed. Mend what is said above, and repeat the command.")


def main(words: "list[str]") -> int:
    is_64_bit = sys.maxsize > 2**32
    why_not = refusal(sys.version_info[:2], platform.system(), platform.machine(), is_64_bit)
    if why_not or not words or words[0] not in TASKS:
        sys.exit(why_not or f"Name a task: python tasks.py {' | '.join(TASKS)}")
    task, *options = words
    extra, modules = TASKS[task]
    is_oldest = task == "oldest"
    python = prepare(ROOT / ("build/oldest" if is_oldest else ".venv"), extra, is_oldest)
    signal.signal(signal.SIGINT, lambda *_: None)  # the task gets Ctrl-C too, and tidies up
    if extra == "test":
        os.environ["PYTHONUTF8"] = "1"  # the tests' own files name no encoding
    for module in modules:
        # A user's files are named from where they are, and none of them is taken for a module.
        flags, folder = (["-P"], None) if module[0] == "sim" else ([], ROOT)
        more = options if module is modules[-1] else []
        status = subprocess.call([str(python), *flags, "-m", *module, *more], cwd=folder)
        if status:
            return status
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
