"""The decks that the cells of a user's table name."""

from pathlib import Path

from sim.base.errors import InputError
from sim.base.names import Names, fold, letters, singulars
from sim.base.variants import looks_like_a_file
from sim.contract.game import RETAIL
from sim.formats.files import beside


def faction_in(text: str, factions: Names[dict[str, object]]) -> str:
    """As people write one: `the Cloaks`, `shadow elf`. Else as it is, for the game to refuse."""
    for name in factions:
        if letters(text) in (letters(name), *singulars(letters(name))):
            return name
    return text


def side_in(
    table: Path, faction: str, deck: str, factions: Names[dict[str, object]]
) -> tuple[list[str] | None, list[Path] | None]:
    """As the options `faction` and `deck`. A deck is a file beside the table, or a faction."""
    if looks_like_a_file(deck):
        return None, [beside(table, deck)]
    if fold(deck) not in ("", RETAIL, "default", "standard", "-"):
        if faction and faction_in(deck, factions) != faction_in(faction, factions):
            raise InputError(
                f"deck: {deck!r} is no file. Give a deck file's path from this one's folder, "
                f"or leave it empty for the {RETAIL} deck."
            )
        faction = deck
    return [faction_in(faction, factions)] if faction else None, None
