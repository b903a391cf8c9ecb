"""A baseline against one tweaked set-up, on the same seeds."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sim.ai.players import Entry, find_player
from sim.ai.scripted.policy import PolicyChoice, Scripts
from sim.base.errors import InputError, located
from sim.base.knobs import Value
from sim.base.names import Names, fold, shorten
from sim.base.variants import Rules, Variant, looks_like_a_file
from sim.batch.defaults import DEFAULT_GAME
from sim.batch.jobs import Arm
from sim.contract.game import BLANK, Deck, GameType, Row
from sim.contract.registry import find_game
from sim.lab.arms import (
    BASELINE,
    batches,
    reseated,
    spellings,
    subjects,
    swapped_automaton,
    swapped_deck,
    varied,
)
from sim.lab.card_use import card_use
from sim.lab.dead_knobs import refuse_dead_knobs, warn_of_dead_knobs
from sim.lab.endings import endings
from sim.lab.examples import Wish, compared_wishes
from sim.lab.lab import Lab, games_for
from sim.lab.lineup import NameOrFile, check_legal, identity, listed, rival_identity
from sim.lab.options import Shared, lineup_of, names_opponents
from sim.lab.rows import difference_row, knob_text
from sim.lab.study import Result, Study
from sim.stats.estimates import CANNOT_TELL, difference
from sim.stats.totals import JobTotals

log = logging.getLogger(__name__)
Swaps = str | Iterable[str] | Mapping[str, str]


class _Swap(NamedTuple):
    old: str
    new: str
    is_automatons: bool


class Comparison(Study):
    name = "compare"
    varies_setups = True

    def __init__(
        self,
        shared: Shared,
        tweak: Mapping[str, object] | None = None,
        swap: Swaps | None = None,
        tweak_rules: NameOrFile | Rules | None = None,
        tweak_deck: NameOrFile | None = None,
        tweak_policy: PolicyChoice | None = None,
    ) -> None:
        if not (tweak or swap or tweak_rules or tweak_deck or tweak_policy):
            raise InputError(
                "there is nothing to compare with. Give --tweak KNOB=VALUE, --swap OLD=NEW, "
                "--tweak-rules, --tweak-deck or --tweak-policy."
            )
        game = find_game(shared.get("game", DEFAULT_GAME))
        texts = [f"{k}={v}" for k, v in swap.items()] if isinstance(swap, Mapping) else listed(swap)
        self._swaps = [each for text in texts for each in _read_swap(str(text), game)]
        self._knobs = tweak or {}
        self._policy = Scripts(game).listed([tweak_policy])[0] if tweak_policy else None
        self._allow_illegal = shared.get("allow_illegal", False)
        variant = game.variant(
            tweak_rules or shared.get("rules"),
            shared.get("knobs"),
            listed(shared.get("card_files")),
        )
        self._deck = self._read_deck(game, variant, tweak_deck) if tweak_deck else None
        if shared.get("faction") is None and shared.get("deck") is None:
            plain = game.variant(shared.get("rules"), None, listed(shared.get("card_files")))
            shared = shared | {"faction": self._factions_concerned(game, plain)}
        super().__init__(shared)
        self._under_rules = _by_identity(
            lineup_of(shared | {"rules": tweak_rules}, checks_knobs=False)
            if tweak_rules
            else self.lineup
        )
        changes = variant.with_knobs(self._knobs).changes
        knobs = {name: changes[name] for name in (variant.knobs.find(k).name for k in self._knobs)}
        parts = [
            f"rules {variant.name}" if tweak_rules else "",
            knob_text(knobs),
            f"deck {self._deck.name} ({self._deck.faction})" if self._deck else "",
            *(f"swap {text}" for text in texts),
            f"policy {self.tweak(self.lineup[0]).player.name}" if tweak_policy else "",
        ]
        self.label = ", ".join(filter(None, parts))
        self._subjects = subjects(self.lineup, names_opponents(shared))
        # Every pairing is checked, but hundreds are too many to keep: one of each side will do.
        sides: dict[object, Entry] = {}
        for entry in map(self.tweak, self.lineup):
            sides.setdefault(("own", identity(entry.setup, entry.player)), entry)
            sides.setdefault(("rival", rival_identity(entry)), entry)
        self.tweaked = list(sides.values())
        self.check_tunable(self.tweaked)
        self._check_knobs(variant, knobs, bool(tweak_rules))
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
        deck = game.read_deck(Path(choice), variant.cards)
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

    def tweak(self, baseline: Entry) -> Entry:
        entry = self._under_rules.get(_identity(baseline))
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

    def play(self, lab: Lab, result: Result) -> None:
        lab.expect(sum(2 * games_for(self.terms, arm) for arm in self._subjects))
        ended = []
        self._totals: list[JobTotals] = []
        for batch in batches(self._subjects):
            sides = ((arm, varied(arm, self.tweak, self.label)) for arm in batch)
            pairs = [tuple(self._counting(lab.tuned(arm)) for arm in both) for both in sides]
            for arms, totals in zip(pairs, lab.differences(pairs), strict=True):
                if totals[0].indices:
                    self._totals.append(totals)
                    result.rows.append(row := self._row(arms, totals))
                    ended += [
                        (row | {"variant": side}, arm.entries[0], own.tally)
                        for side, arm, own in zip((BASELINE, "tweaked"), arms, totals, strict=True)
                    ]
            result.attrs["endings"] = endings((row, e.setup, tally) for row, e, tally in ended)
            if self.is_stored:
                result.attrs["card_use"] = card_use(ended)

    def _counting(self, arm: Arm) -> Arm:
        """The counts of several pairings would mix their cards."""
        return replace(arm, counts_cards=self.is_stored and len(arm.entries) == 1)

    def wishes(self, rows: list[Row]) -> list[Wish]:
        return compared_wishes(self._subjects, self._totals, self.tweak, self.terms.metric_place)

    def _row(self, arms: Sequence[Arm], totals: JobTotals) -> Row:
        row = difference_row(arms, totals, self.terms, {"tweak": self.label})
        strict = difference(totals[0], totals[1], self.terms.metric_place, len(self._subjects))
        if strict.verdict == CANNOT_TELL != row["verdict"]:
            row["verdict"] = f"perhaps {row['verdict']}"
        return row


def _identity(entry: Entry) -> tuple[str, ...]:
    return *identity(entry.setup, entry.player), *rival_identity(entry)


def _by_identity(lineup: list[Entry]) -> dict[tuple[str, ...], Entry]:
    return {_identity(entry): entry for entry in lineup}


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
