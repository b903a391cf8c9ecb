"""Turns what a user asked for into set-ups and players, all checked before anything compiles."""

import functools
import logging
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from sim.ai.players import Entry, Player, Rival, find_player, sides_of, warn_of_misfits
from sim.ai.replay_command import DeckFromFile
from sim.ai.scripted.policy import PolicyChoice, ScriptedPolicy, Scripts
from sim.base.errors import InputError, located
from sim.base.paths import numbered, shown_path, shown_paths
from sim.base.variants import Rules, Variant
from sim.contract.capabilities import HasDecks
from sim.contract.game import RETAIL, Deck, GameType, Setup
from sim.contract.registry import find_game
from sim.formats.deck_paths import deck_files
from sim.lab.dead_knobs import each_deck, warn_of_dead_knobs

log = logging.getLogger(__name__)
NameOrFile = str | PathLike[str]
NamesOrFiles = NameOrFile | Iterable[NameOrFile]
Policies = PolicyChoice | Iterable[PolicyChoice]


def listed(choice: NamesOrFiles | None) -> list[NameOrFile]:
    return (
        [choice] if isinstance(choice, (str, PathLike)) else list(() if choice is None else choice)
    )


class Opponents(NamedTuple):
    """The other side of a two-player game."""

    faction: str | Iterable[str] | None = None
    deck: NamesOrFiles | None = None
    policy: Policies | None = None


_NO_OPPONENTS = Opponents()


def line_up(
    game: str,
    rules: NameOrFile | Rules | None,
    knobs: Mapping[str, object] | None,
    faction: str | Iterable[str] | None,
    policy: Policies,
    *,
    deck: NamesOrFiles | None = None,
    card_files: NamesOrFiles | None = None,
    allow_illegal: bool = False,
    opponents: Opponents = _NO_OPPONENTS,
    mirrors: bool = False,
    checks_knobs: bool = True,
) -> list[Entry]:
    """Every deck with every policy, each once. No faction and no deck means all factions.

    With two seats each meets every opponent; with `mirrors` and none named, only itself.
    """
    game_type = find_game(game)
    if game_type.seats == 1 and opponents != _NO_OPPONENTS:
        raise InputError(
            f"the game {game_type.name} has no opponent to choose. "
            "Leave the opponent out, or add --game duel."
        )
    variant = game_type.variant(rules, knobs, listed(card_files))
    decks = _decks(game_type, variant, faction, deck, allow_illegal)
    scripts = Scripts(game_type)
    policies = scripts.listed(policy)
    if game_type.seats == 1:
        entries = _alone(game_type, variant, decks, policies)
    else:
        others = _decks(game_type, variant, opponents.faction, opponents.deck, allow_illegal)
        decks, others = _told_apart(decks, others)
        is_mirror = mirrors and opponents.faction is None and opponents.deck is None
        pairs = [(own, other) for own in decks for other in ([own] if is_mirror else others)]
        choices = policies, None if opponents.policy is None else scripts.listed(opponents.policy)
        entries = _paired(game_type, variant, decks | others, pairs, *choices)
    entries = _players_told_apart(entries)
    unique = {entry_identity(entry): entry for entry in entries}
    if not unique:
        raise InputError(
            "there is nothing to play. Name at least one faction or deck, and one policy."
        )
    for warning in dict.fromkeys(warning for e in entries for warning in e.setup.warnings):
        log.warning(warning)
    warn_of_misfits(entries)
    if checks_knobs:
        warn_of_dead_knobs(variant, each_deck(entries))
    return list(unique.values())


def identity(setup: Setup, player: Player) -> tuple[str, ...]:
    return setup.faction, setup.deck.name, player.name


def rival_identity(entry: Entry) -> tuple[str, ...]:
    return identity(entry.setup.other_side(), entry.rival.player) if entry.rival else ()


def entry_identity(entry: Entry) -> tuple[str, ...]:
    return *identity(entry.setup, entry.player), *rival_identity(entry)


def usual_games(entry: Entry) -> int | None:
    """The default number of games of the slower side, if either is slow."""
    players = [entry.player, *([entry.rival.player] if entry.rival else [])]
    return min(filter(None, (player.policy.usual_games for player in players)), default=None)


def _decks(
    game: GameType,
    variant: Variant,
    faction: str | Iterable[str] | None,
    files: NamesOrFiles | None,
    allow_illegal: bool,
) -> dict[str, Deck]:
    """By the place that an error names."""
    factions = listed(faction)
    if faction is None and files is None:
        factions = list(game.factions(variant.cards))
    retail = (game.retail_deck(str(name), variant.cards) for name in factions)
    decks = {f"the deck of {each.called or 'the ' + each.faction}": each for each in retail}
    own = {
        str(path): HasDecks.of(game).read_deck(path, variant.cards)
        for path in deck_files(listed(files))
    }
    decks |= {file: DeckFromFile(**vars(deck), file=file) for file, deck in own.items()}
    for place, each in decks.items():
        check_legal(place, each, allow_illegal)
    return decks


def check_legal(place: str, deck: Deck, allow_illegal: bool) -> None:
    if deck.broken_rules and not allow_illegal:
        mend = "Mend it, or play it anyway with --allow-illegal."
        rules_broken = "".join(f"\n  {rule}" for rule in deck.broken_rules)
        raise InputError(f"{place}: not a legal deck. {mend}{rules_broken}")


def deck_label(setup: Setup) -> str:
    return setup.faction + ("" if setup.deck.name == RETAIL else f" ({setup.deck.name})")


def _told_apart(*groups: dict[str, Deck]) -> list[dict[str, Deck]]:
    """Users' decks that share a name, with a retail deck too, get their files' as well."""
    own = {
        Path(d.file): d for group in groups for d in group.values() if isinstance(d, DeckFromFile)
    }
    files = {Path(os.path.realpath(path.parent), path.name): d for path, d in own.items()}
    counts = Counter([RETAIL, *(deck.name for deck in files.values())])
    shown = _named(path for path, deck in own.items() if counts[deck.name] > 1)

    def named(deck: Deck) -> Deck:
        if not isinstance(deck, DeckFromFile) or Path(deck.file) not in shown:
            return deck
        return replace(deck, name=f"{deck.name} ({shown[Path(deck.file)]})", own_name=deck.name)

    return [{place: named(deck) for place, deck in group.items()} for group in groups]


def _players_told_apart(entries: list[Entry]) -> list[Entry]:
    players = [e.player for e in entries] + [e.rival.player for e in entries if e.rival]
    shown = _named(dict.fromkeys(Path(player.file) for player in players if player.file))

    def named(player: Player) -> Player:
        if not player.file:
            return player
        return replace(player, name=shown[Path(player.file)] + player.option)

    return [
        Entry(setup, named(player), rival and rival._replace(player=named(rival.player)))
        for setup, player, rival in entries
    ]


def _named(paths: Iterable[Path]) -> dict[Path, str]:
    shown = shown_paths(paths)
    for path, name in shown.items():
        if name != shown_path(path):
            log.warning(f"{path} is called {name} in the results, since another file has its name.")
    return shown


def named_beside(player: Player, lineup: Iterable[Entry]) -> Player:
    """A further player, by a name that no other file of the line-up has."""
    if not player.file:
        return player
    others = {
        p.name.removesuffix(p.option): p.file for e in lineup for _, p in sides_of(e) if p.file
    }
    same = (name for name, file in others.items() if Path(file).samefile(player.file))
    name = next(same, numbered(shown_path(player.file), others))
    return replace(player, name=name + player.option)


def _alone(
    game: GameType, variant: Variant, decks: dict[str, Deck], policies: list[PolicyChoice]
) -> list[Entry]:
    entries = []
    for place, deck in _told_apart(decks)[0].items():
        with nullcontext() if deck.name == RETAIL else located(place):
            setup = game.set_up(variant, deck)
        entries += [Entry(setup, find_player(choice, setup)) for choice in policies]
    return entries


def _paired(
    game: GameType,
    variant: Variant,
    decks: dict[str, Deck],
    pairs: list[tuple[str, str]],
    policies: list[PolicyChoice],
    rival_policies: list[PolicyChoice] | None,
) -> list[Entry]:
    """By default a rival plays the same policy, with the weights shipped for its own faction."""

    @functools.cache
    def set_up(first: str, second: str) -> Setup:
        files = [place for place in dict.fromkeys((first, second)) if decks[place].name != RETAIL]
        with located(" against ".join(files)) if files else nullcontext():
            return game.set_up(variant, decks[first], decks[second])

    players: dict[tuple[str, PolicyChoice], Player] = {}

    def player_for(place: str, choice: PolicyChoice, setup: Setup) -> Player:
        if (place, choice) not in players:
            players[place, choice] = find_player(choice, setup)
        return players[place, choice]

    entries = []
    for own, other in pairs:
        setup, theirs = set_up(own, other), set_up(other, own)
        for choice in policies:
            player = player_for(own, choice, setup)
            same = choice if isinstance(choice, ScriptedPolicy) else player.policy.name
            for answer in [same] if rival_policies is None else rival_policies:
                rival = Rival(player_for(other, answer, theirs), theirs.other_side())
                entries.append(Entry(setup, player, rival))
    return entries
