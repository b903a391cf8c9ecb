"""A variant as a rules file that can be passed on."""

from pathlib import Path

from sim.base.knobs import show
from sim.base.variants import Variant
from sim.formats.files import inline_toml, read_bytes


def card_file_copies(variant: Variant) -> dict[str, bytes]:
    """By their places beside the rules file, so that it needs nothing outside its folder."""
    return {_place(n, path): read_bytes(path) for n, path in enumerate(variant.card_files, start=1)}


def _place(number: int, path: Path) -> str:
    return f"card-files/{number}-{path.name}"


def rules_text(name: str, variant: Variant) -> str:
    lines = [f"name = {inline_toml(name)}", f"preset = {inline_toml(variant.preset)}"]
    if files := [_place(n, path) for n, path in enumerate(variant.card_files, start=1)]:
        lines.append(f"card_files = {inline_toml(files)}")
    lines += ["", "[knobs]"]
    for knob, value in variant.changes.items():
        plain = value if isinstance(value, int) else show(value)
        lines.append(f"{inline_toml(knob)} = {inline_toml(plain)}")
    return "\n".join([*lines, ""])
