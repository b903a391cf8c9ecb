"""The columns of a sheet of cards, and what a row keeps of the known card."""

from collections.abc import Mapping

from sim.base.knobs import Flag, show
from sim.base.names import fold
from sim.cardkit.card_files import Keys
from sim.cardkit.card_sheets import Columns, says_none
from sim.formats.files import inline_toml
from sim.formats.tables import Entry
from sim.games.summoner_wars.card_files.entries import UNIT_CLASSES
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.knobs import STATS

_OTHER_HEADINGS = {
    "faction": ("faction name",),
    "class": ("unit class", "card class", "unit type", "card type", "rank", "type", "kind"),
    "attack": ("attack value", "attack dice", "atk", "att", "av", "dice", "strength", "power"),
    "life": ("life points", "hit points", "health points", "health", "hp", "lp"),
    "cost": ("summon cost", "summoning cost", "magic cost", "unit cost", "magic"),
    "range": ("attack range", "attack type", "range type", "melee or ranged", "melee/ranged"),
    "horde": ("horde copies", "horde count", "copies in horde", "copies in the horde", "in horde"),
    "wall": ("is wall",),
    "ability": ("ability name", "special ability", "abilities", "special abilities", "special"),
    "mechanisms": ("mechanism",),
    "effect": ("effect text", "effects"),
    "ruling": ("rulings",),
}
COLUMNS = Columns(
    exported=(
        *("faction", "name", "class", *STATS, "horde", "wall", "ability", "mechanisms"),
        *("effect", "ruling", "set", "basis", "confirmed", "own_deck"),
    ),
    other_headings=_OTHER_HEADINGS,
    kind="class",
    numbers=("attack", "life", "cost"),
    counts=("horde",),
    optional=dict.fromkeys(("wall", "ability", "mechanisms", "own_deck"), ""),
    prose=("effect", "ruling"),
    source=("basis", "confirmed"),
    export="talus cards export",
)


def row_of(card: CardFacts) -> Keys:
    unused = set() if card.is_unit else set(STATS) - ({"life"} if card.wall else set())
    mechanisms = [
        mechanism.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        for mechanism in card.mechanisms
    ]
    return card.model_dump(by_alias=True, exclude={"mechanisms", *unused}) | {
        "wall": show(True) if card.wall else "",
        "confirmed": show(card.confirmed),
        "mechanisms": inline_toml(mechanisms) if mechanisms else "",
    }


def lasting_cells(old: CardFacts, cells: Keys, row: Entry) -> Keys:
    """Those of the old card, without what a card of its new class cannot have."""
    given = row.cells
    rank = fold(given.get("class", old.rank))
    if (rank in UNIT_CLASSES) != old.is_unit:
        return {"set": old.set}
    loses_wall = ("wall" in row.blanks and "class" in given) or (
        "wall" in given and fold(given["wall"]) not in Flag.YES
    )
    lost = {"cost": rank == "summoner" != old.rank, "life": rank == "event" and loses_wall}
    lost |= {"horde": True, "own_deck": rank != "summoner"}
    return {key: cell for key, cell in cells.items() if not lost.get(key)}


def settle_ability(cells: dict[str, str], given: Mapping[str, str], old: CardFacts) -> None:
    """An ability's name, mechanisms and text go together, whichever of them the row changes."""
    if says_none(given.get("mechanisms", "")) and "ability" not in given:
        cells.pop("ability", None)
    name = cells.get("ability", "")
    is_taken_away = old.is_unit and says_none(given.get("ability", ""))
    is_renamed = fold(name) != fold(old.ability) or is_taken_away
    if "mechanisms" in given:
        is_changed = given["mechanisms"] != row_of(old)["mechanisms"]
        if old.ability and not name and not is_changed:
            cells["ability"] = "none"  # and so refused, like any new name beside old mechanisms
    else:
        is_changed = is_renamed
        if is_renamed or ("ability" in given and name):
            cells.pop("mechanisms", None)  # it borrows those of the ability that it names
    if is_changed:
        for key in COLUMNS.prose:
            if key not in given:
                cells.pop(key, None)
