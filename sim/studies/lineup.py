"""Turns what a user asked for into set-ups and players, all checked before anything compiles."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path

from sim.core.contract import RETAIL, Deck, GameType, Setup
from sim.core.errors import InputError, located
from sim.core.players import Player, find_player
from sim.core.registry import find_game
from sim.core.variants import Variant

log = logging.getLogger(__name__)
NameOrFile = str | PathLike[str]
NamesOrFiles = NameOrFile | Iterable[NameOrFile]


def _listed(choice: NamesOrFiles | None) -> list[NameOrFile]:
    return (
        [choice] if isinstance(choice, (str, PathLike)) else list(() if choice is None else choice)
    )


def line_up(
    game: str,
    rules: NameOrFile | None,
    knobs: Mapping[str, object] | None,
    faction: str | Iterable[str] | None,
    policy: NamesOrFiles,
    *,
    deck: NamesOrFiles | None = None,
    card_files: NamesOrFiles | None = None,
    allow_illegal: bool = False,
) -> list[tuple[Setup, Player]]:
    """Every deck with every policy, each once. No faction and no deck means all factions."""
    game_type = find_game(game)
    variant = game_type.variant(rules, knobs, _listed(card_files))
    factions = _listed(faction)
    if faction is None and deck is None:
        factions = list(game_type.factions(variant.cards))
    retail = (game_type.retail_deck(str(name), variant.cards) for name in factions)
    decks = {f"the deck of the {each.faction}": each for each in retail}
    decks |= _own_decks(game_type, variant, _listed(deck))
    setups = []
    for place, each in decks.items():
        if each.broken_rules and not allow_illegal:
            mend = "Mend it, or play it anyway with --allow-illegal."
            rules_broken = "".join(f"\n  {rule}" for rule in each.broken_rules)
            raise InputError(f"{place}: not a legal deck. {mend}{rules_broken}")
        with nullcontext() if each.name == RETAIL else located(place):
            setups.append(game_type.set_up(variant, each))
    policies = _listed(policy)
    pairs = {
        (setup.faction, setup.deck.name, player.name): (setup, player)
        for setup in setups
        for player in (find_player(choice, setup) for choice in policies)
    }
    if not pairs:
        raise InputError(
            "there is nothing to play. Name at least one faction or deck, and one policy."
        )
    for warning in dict.fromkeys(warning for setup in setups for warning in setup.warnings):
        log.warning(warning)
    return list(pairs.values())


def _own_decks(game: GameType, variant: Variant, files: list[NameOrFile]) -> dict[str, Deck]:
    """By file. Decks that share a name get their files' too, so that results tell them apart."""
    decks = {str(path): game.read_deck(path, variant.cards) for path in map(Path, files)}
    names = Counter([RETAIL, *(deck.name for deck in decks.values())])
    return {
        file: replace(deck, name=f"{deck.name} ({file})") if names[deck.name] > 1 else deck
        for file, deck in decks.items()
    }
