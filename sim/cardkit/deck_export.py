"""Writes a deck as a file to edit."""

from collections.abc import Callable, Mapping

from sim.base.errors import InputError
from sim.formats.grids import WRITERS


def exported(counts: Mapping[str, int], suffix: str, as_toml: Callable[[], str]) -> bytes:
    """In the format that the ending asks for. Only TOML differs from game to game."""
    if suffix == ".toml":
        return as_toml().encode()
    if suffix == ".txt":
        return "".join(f"{count}x {name}\n" for name, count in counts.items()).encode()
    if suffix in WRITERS:
        return WRITERS[suffix]([("card", "count"), *counts.items()])
    raise InputError("its ending names no format. Use .toml, .txt, .csv or .xlsx.")
