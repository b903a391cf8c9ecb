"""A duel's scene as one player may see it (B20)."""

import re

from sim.contract.scenes import Area, Scene

_SIDES = ("first player", "second player")
_SECRET = ("hand", "magic", "draw pile", "stash")


def seen_by(scene: Scene, seat: int) -> Scene:
    other, table = 1 - seat, scene.table
    if table:
        areas = tuple(_covered(area) if area.side == other else area for area in table.areas)
        table = table._replace(areas=areas)
    return scene._replace(table=table, lines=tuple(_told(x, _SIDES[other]) for x in scene.lines))


def _covered(area: Area) -> Area:
    zones = (
        zone._replace(pieces=(), unseen=zone.unseen + len(zone.pieces), is_pile=True)
        if zone.name in _SECRET
        else zone
        for zone in area.zones
    )
    return area._replace(zones=tuple(zones))


def _told(line: str, other: str) -> str:
    """A card that is named with its square is in plain sight."""
    if drawn := re.fullmatch(rf"(The {other} draws) (.*)", line):
        return f"{drawn[1]} {'cards' if ', ' in drawn[2] else 'a card'}"
    if re.search(r"\b[a-f][1-8]\b", line):
        return line
    line = re.sub(rf"^(The {other} builds magic from) .*", r"\1 a card", line)
    line = re.sub(rf"^(The {other}) chooses (?!\d+$|yes$).*", r"\1 makes a choice", line)
    piles = "|".join(_SECRET)
    return re.sub(rf"^.* (goes to (the bottom of )?the {other}'s ({piles}))", r"A card \1", line)
