"""A duel's scene as one player may see it (B20, N9)."""

import re

from sim.contract.scenes import Area, Scene

_SIDES = ("first player", "second player")
_SECRET = ("hand", "magic", "draw pile", "stash")


def seen_in_the_second(scene: Scene, seat: int) -> Scene:
    return seen_by(scene, seat, (*_SECRET, "discard pile"))


def seen_by(scene: Scene, seat: int, secret: tuple[str, ...] = _SECRET) -> Scene:
    other, table = 1 - seat, scene.table
    if table:
        areas = tuple(_covered(a, secret) if a.side == other else a for a in table.areas)
        table = table._replace(areas=areas)
    lines = tuple(_told(line, _SIDES[other], secret) for line in scene.lines)
    return scene._replace(table=table, lines=lines)


def _covered(area: Area, secret: tuple[str, ...]) -> Area:
    zones = (
        zone._replace(pieces=(), unseen=zone.unseen + len(zone.pieces), is_pile=True)
        if zone.name in secret
        else zone
        for zone in area.zones
    )
    return area._replace(zones=tuple(zones))


def _told(line: str, other: str, secret: tuple[str, ...]) -> str:
    """A card that is named with its square is in plain sight."""
    if drawn := re.fullmatch(rf"(The {other} draws) (.*)", line):
        return f"{drawn[1]} {'cards' if ', ' in drawn[2] else 'a card'}"
    if re.search(r"\b[a-f][1-8]\b", line):
        return line
    line = re.sub(rf"^(The {other} (?:builds magic from|discards)) .*", r"\1 a card", line)
    line = re.sub(rf"^(The {other}) chooses (?!\d+$|yes$).*", r"\1 makes a choice", line)
    piles = "|".join(secret)
    return re.sub(rf"^.* (goes to (the bottom of )?the {other}'s ({piles}))", r"A card \1", line)
