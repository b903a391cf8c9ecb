"""A tweak: other knobs, rules, cards, decks or players, laid over a baseline."""

import logging
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

from sim.ai.players import Entry, find_player
from sim.ai.scripted.policy import Scripts
from sim.base.errors import InputError, located
from sim.base.knobs import Value, knob_text
from sim.base.names import Names, fold, shorten
from sim.base.variants import Variant, looks_like_a_file
from sim.contract.capabilities import HasDecks
from sim.contract.game import BLANK, Deck, GameType
from sim.lab.arms import (
    reseated,
    spellings,
    swapped_automaton,
    swapped_deck,
)
from sim.lab.dead_knobs import refuse_dead_knobs, warn_of_dead_knobs
from sim.lab.lineup import NameOrFile, check_legal, entry_identity, identity, rival_identity
from sim.lab.option_types import Knobs, One, Option, Options, Pairs
from sim.lab.options import BothSides

log = logging.getLogger(__name__)
_SWAP = "Replace one copy of a card: Malidala=Kuldrid, '3x Scout=Ranger' or horde:Dragos=blank."


class TweakOptions(Options):
    tweak: Annotated[
        Knobs, Option("Change a knob.", "KNOB=VALUE", repeats=True, sets_knobs=True)
    ] = None
    swap: Annotated[Pairs, Option(_SWAP, "OLD=NEW", repeats=True)] = None
    tweak_rules: Annotated[
        One, Option("Other rules, in place of --rules.", "PRESET|FILE", files="rules")
    ] = None
    tweak_deck: Annotated[One, Option("Another deck.", "FILE|FACTION", files="deck")] = None
    tweak_policy: Annotated[One, Option("Another policy.", "NAME|FILE", files="policy")] = None

    @property
    def has_tweak(self) -> bool:
        return any(getattr(self, name) for name in TweakOptions.model_fields)


class _Swap(NamedTuple):
    old: str
    new: str
    is_automatons: bool


class Tweak:
    """Making one checks it on every entry of its baseline, `lineup`."""

    def __init__(self, played: BothSides, given: TweakOptions) -> None:
        self.game = game = played.game_type
        self._swaps = [each for text in given.swap or () for each in _read_swap(text, game)]
        self._knobs = given.tweak or {}
        self._policy = given.tweak_policy and Scripts(game).listed([given.tweak_policy])[0]
        self._allow_illegal = played.allow_illegal
        rules = {"rules": given.tweak_rules or played.rules}
        variant = played.model_copy(update=rules).variant()
        self._deck = self._read_deck(game, variant, given.tweak_deck) if given.tweak_deck else None
        if played.faction is None and played.deck is None:
            plain = played.model_copy(update={"knobs": None}).variant()
            played = played.model_copy(update={"faction": self._factions_concerned(game, plain)})
        self.lineup = under_rules = played.line_up(checks_knobs=False)
        if given.tweak_rules:
            under_rules = played.model_copy(update=rules).line_up(checks_knobs=False)
        self._under_rules = {entry_identity(entry): entry for entry in under_rules}
        changes = variant.with_knobs(self._knobs).changes
        knobs = {name: changes[name] for name in (variant.knobs.find(k).name for k in self._knobs)}
        parts = [
            f"rules {variant.name}" if given.tweak_rules else "",
            knob_text(knobs),
            f"deck {self._deck.name} ({self._deck.faction})" if self._deck else "",
            *(f"swap {text}" for text in given.swap or ()),
            f"policy {self.apply(self.lineup[0]).player.name}" if self._policy else "",
        ]
        self.label = ", ".join(filter(None, parts))
        # Every pairing is checked, but hundreds are too many to keep: one of each side will do.
        sides: dict[object, Entry] = {}
        for entry in map(self.apply, self.lineup):
            sides.setdefault(("own", identity(entry.setup, entry.player)), entry)
            sides.setdefault(("rival", rival_identity(entry)), entry)
        self.tweaked = list(sides.values())
        self._check_knobs(variant, knobs, bool(given.tweak_rules))
        known = {warning for entry in self.lineup for warning in entry.setup.warnings}
        for warning in sorted({w for e in self.tweaked for w in e.setup.warnings} - known):
            log.warning(warning)

    def _check_knobs(self, variant: Variant, knobs: Mapping[str, Value], has_rules: bool) -> None:
        """A knob that is set may serve one side alone, but a tweaked one must serve the tweak."""
        before, after = ([entry.setup for entry in side] for side in (self.lineup, self.tweaked))
        refuse_dead_knobs("--tweak", after, {name: (variant[name], knobs[name]) for name in knobs})
        changes = before[0].variant.changes
        shared = {name for name in changes if variant.changes.get(name) == changes[name]}
        kept = shared - set(knobs)
        warn_of_dead_knobs(before[0].variant, [*before, *after], but=set(changes) - kept)
        warn_of_dead_knobs(before[0].variant, before, but=kept)
        if has_rules:
            warn_of_dead_knobs(after[0].variant, after, but={*shared, *knobs})

    def _read_deck(self, game: GameType, variant: Variant, choice: NameOrFile) -> Deck:
        if not looks_like_a_file(choice):
            return game.retail_deck(str(choice), variant.cards)
        deck = HasDecks.of(game).read_deck(Path(choice), variant.cards)
        check_legal(str(choice), deck, self._allow_illegal)
        return deck

    def _factions_concerned(self, game: GameType, variant: Variant) -> list[str] | None:
        """Another deck's own faction, or those that hold the first card to swap."""
        if self._deck:
            return [self._deck.faction]
        old = next((swap.old for swap in self._swaps if not swap.is_automatons), None)
        if old is None:
            return None
        holders: dict[str, list[str]] = {}
        for faction in game.factions(variant.cards):
            for name in spellings(game.card_names(game.retail_deck(faction, variant.cards))):
                holders.setdefault(name, []).append(faction)
        hint = "No retail deck holds it; name your own with --deck."
        return Names("card to swap", holders, hint).find(old)

    def apply(self, baseline: Entry) -> Entry:
        entry = self._under_rules.get(entry_identity(baseline))
        if entry is None:
            raise InputError(
                f"the tweaked rules lack a faction of {baseline.setup.faction}'s game. "
                "Give its card file with --card-file, which serves both sides."
            )
        variant = entry.setup.variant.with_knobs(self._knobs)
        deck = before = self._deck or entry.setup.deck
        own, theirs = ([s[:2] for s in self._swaps if s.is_automatons == n] for n in (False, True))
        if own:
            deck = swapped_deck(self.game, variant.cards, deck, own)
            is_exempt = before.broken_rules or any(fold(new) == fold(BLANK) for _, new in own)
            place = f"the {deck.faction} deck after the swap"
            check_legal(place, deck, self._allow_illegal or bool(is_exempt))
        with located("the tweak"):
            entry = reseated(entry, swapped_automaton(self.game, variant, theirs), deck)
        player = entry.player
        if self._policy:
            player = find_player(self._policy, entry.setup)
        elif deck.faction != baseline.setup.faction and player.policy.shipped_weights(entry.setup):
            player = find_player(player.name, entry.setup)
        return entry._replace(player=player)


def _read_swap(text: str, game: GameType) -> list[_Swap]:
    """One for each copy: `Scout=Ranger`, `3x Scout=Ranger` or `horde:Dragos=Skhull`."""
    side, colon, rest = text.partition(":")
    is_automatons = bool(colon and game.automaton) and fold(side) == game.automaton
    form = r"(?:([1-9]\d?) ?x )?(=?[^=]*[^= ]) ?= ?(.+)"
    found = re.fullmatch(form, " ".join((rest if is_automatons else text).split()))
    if not found:
        raise InputError(
            f"--swap {shorten(text)}: it names no two cards. Write OLD=NEW, or 3x OLD=NEW."
        )
    return [_Swap(found[2], found[3], is_automatons)] * int(found[1] or 1)
