"""The studies. Each is the module of its name, whose `STUDY` has its options and its findings."""

import importlib

TYPE_CHECKING = False  # `import sim` reads the names, and must stay quick
if TYPE_CHECKING:
    from sim.contract.game import Row
    from sim.findings.findings import Findings
    from sim.findings.targets import Band
    from sim.lab.study import Study

STUDIES = [
    "run",
    "compare",
    "sweep",
    "calibrate",
    "impact",
    "optimize",
    "explain",
    "balance",
    "playtests",
]


def find_study(name: str) -> "type[Study]":
    study: type[Study] = importlib.import_module(f"{__name__}.{name}").STUDY
    return study


def findings_of(rows: "list[Row]", attrs: "Row", band: "Band | None" = None) -> "Findings":
    """The attrs may come from a file, so only a listed study is looked for."""
    study = find_study(STUDIES[STUDIES.index(attrs["study"])])
    return study.findings.suited_to(attrs)(rows, attrs, band)
