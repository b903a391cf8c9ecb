"""Imports point one way. The table is that of docs/architecture.md."""

import ast
import functools
import graphlib
import re
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
GAMES = sorted(path.parent.name for path in ROOT.glob("sim/games/*/__init__.py"))
VIEWS = [f"sim.{game}" for game in GAMES]
# A package imports only from those before it.
ORDER = ["base", "kernel", "formats", "contract", "cardkit", "ai", "games", "stats", "batch"]
ORDER += [
    "training",
    "own_games",
    "findings",
    "lab",
    "studies",
    "report",
    "tools",
    "runs",
    "api",
    "cli",
]
PACKAGES = [f"sim.{name}" for name in ORDER]
# All but the players find a game by its entry point, and know nothing of how cards are read.
OF_GAMES = PACKAGES[: ORDER.index("games") + 1]
GENERAL = [name for name in PACKAGES if name not in ("sim.games", "sim.cardkit", "sim.own_games")]
MAY_IMPORT = {
    **{name: GENERAL[:place] for place, name in enumerate(GENERAL)},
    **{name: PACKAGES[: PACKAGES.index(name)] for name in ("sim.cardkit", "sim.games")},
    "sim.own_games": [p for p in PACKAGES[: ORDER.index("own_games")] if p != "sim.games"],
    "sim.game_kit": ["sim.own_games"],
    **{view: ["sim.games"] for view in VIEWS},
    "policies": [*OF_GAMES, *VIEWS],
    "sim": ["sim.studies", "sim.api"],
    "sim.__main__": ["sim.cli"],
    "scripts": [*PACKAGES, "sim", "policies"],
}
PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("sim", "policies", "scripts")
    for path in (ROOT / package).rglob("*.py")
}


def names_imported(source, module):
    """Wherever they stand: in a function, for type checking only, or by `import_module`."""
    package, names = ".".join(PATHS[module].relative_to(ROOT).parts[:-1]), set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            home = resolve_name("." * node.level + (node.module or ""), package)
            names.update(f"{home}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
            names.update(name.value for name in node.args if isinstance(name, ast.Constant))
    return names


def imports_in(source, module):
    """Our own modules."""
    names = names_imported(source, module)
    return {name if name in PATHS else name.rpartition(".")[0] for name in names} & PATHS.keys()


@functools.cache
def imports():
    return {module: imports_in(path.read_text(), module) for module, path in PATHS.items()}


def layer_of(module):
    parts = module.split(".")
    return ".".join(parts[: 2 if parts[0] == "sim" else 1])


def game_of(module):
    return next((part for part in module.split(".") if part in GAMES), None)


def upward_imports(graph):
    return [
        f"{module} imports {other}"
        for module, others in graph.items()
        for other in others
        if layer_of(other) not in (layer_of(module), *MAY_IMPORT[layer_of(module)])
    ]


def imports_between_games(graph):
    """Also by way of a module that belongs to no game."""
    faults = []
    for module in filter(game_of, graph):
        pending, reached = set(graph[module]), set()
        while pending:
            reached.add(other := pending.pop())
            if not game_of(other):
                pending |= graph[other] - reached
            elif game_of(other) != game_of(module):
                faults.append(f"{module} reaches {other}")
    return faults


def cycle(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


@pytest.mark.parametrize("faults_in", [upward_imports, imports_between_games, cycle])
def test_imports_point_one_way(faults_in):
    assert faults_in(imports()) == []


def test_the_manual_lists_the_packages_in_this_order():
    listed = re.findall(r"(?m)^\| `sim/(\w+)` \|", (ROOT / "docs/architecture.md").read_text())
    assert listed == ORDER
    assert {path.parent.name for path in ROOT.glob("sim/*/__init__.py")} == set(ORDER)


def test_the_tests_mirror_the_packages():
    folders = {
        path.parent.relative_to(ROOT / "tests") for path in ROOT.glob("tests/*/**/test_*.py")
    }
    assert [folder for folder in folders if not (ROOT / folder).is_dir()] == []


@pytest.mark.parametrize(
    ("faults_in", "module", "line"),
    [
        (upward_imports, "sim.base.names", "import sim.batch.jobs"),
        (upward_imports, "sim.base.names", "import sim"),
        (upward_imports, "sim.lab.lab", "from sim import games"),
        (upward_imports, "sim.lab.lab", "from ..report.sheets import anything"),
        (upward_imports, "sim.batch", "from .. import cli"),
        (upward_imports, "sim", "from policies.baseline import IDLE"),
        (upward_imports, "sim.eternal", "import policies.eternal"),
        (upward_imports, "sim.games.allure", "importlib.import_module('policies.baseline')"),
        (upward_imports, "sim.cli.tune", "from scripts import regenerate"),
        (upward_imports, "policies.baseline", "import scripts"),
        (imports_between_games, "sim.games.allure.game", "from sim.games import eternal"),
        (imports_between_games, "policies.eternal.state", "import policies.allure.state"),
        (imports_between_games, "policies.eternal.state", "import sim.allure"),
        (imports_between_games, "policies.eternal.state", "import policies.scripted"),
        (cycle, "sim.base.errors", "from sim.contract.game import Deck"),
    ],
)
def test_a_wrong_import_is_caught_inside_a_function(faults_in, module, line):
    planted = imports_in(f"def later():\n    {line}", module)
    assert faults_in(imports() | {module: imports()[module] | planted}) != []


def numba_imports(source, module):
    """Outside the kernel. The compiler's own modules count, since they deal in numba's objects."""
    if layer_of(module) == "sim.kernel":
        return set()
    names = names_imported(source, module)
    allowed = {"sim.kernel.jit.compiled", "sim.kernel.jit.compile_meanwhile"}
    if module == "policies.summoner_wars.novice":  # written just as a user's policy is
        allowed.add("numba.njit")
    return set(filter(re.compile(r"(numba|llvmlite)\b|sim\.kernel\.jit\.").match, names)) - allowed


def test_only_the_kernel_imports_numba():
    found = {module: numba_imports(path.read_text(), module) for module, path in PATHS.items()}
    assert {module: names for module, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("module", "line"),
    [
        ("sim.ai.players", "import numba"),
        ("sim.ai.players", "from numba import njit"),
        ("sim.batch.jobs", "from llvmlite import ir"),
        ("sim.batch.jobs", "importlib.import_module('numba.core')"),
        ("policies.baseline", "from sim.kernel.jit import layout"),
        ("policies.summoner_wars.novice", "from numba.core import cgutils"),
    ],
)
def test_numba_outside_the_kernel_is_caught(module, line):
    assert numba_imports(f"def later():\n    {line}", module)
