"""Prints the oldest version of each dependency that pyproject.toml allows, as pip constraints."""

import re
import tomllib
from pathlib import Path


def lower_bounds(pyproject: Path) -> list[str]:
    project = tomllib.loads(pyproject.read_text(encoding="utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    found = (re.match(r"([\w.-]+)>=([\w.]+)", wanted) for group in groups for wanted in group)
    return [f"{bound[1]}=={bound[2]}" for bound in found if bound]


if __name__ == "__main__":
    print(*lower_bounds(Path(__file__).parents[1] / "pyproject.toml"), sep="\n")
