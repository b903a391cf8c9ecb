"""Puts a user's card into a game, and says from the engine's watch what became of its ability."""

from collections.abc import Iterator
from dataclasses import replace

from sim.base.variants import Variant
from sim.cardkit.prose import counted, series
from sim.contract.capabilities import CardUse
from sim.contract.game import Deck, Setup
from sim.games.summoner_wars.abilities import grammar
from sim.games.summoner_wars.abilities.schema import Condition, Mechanism, Step, steps_of
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.catalog import MERCENARIES, CardFacts, Catalog
from sim.games.summoner_wars.decks.deck import retail_deck, sorted_deck
from sim.games.summoner_wars.engine.counts import Count
from sim.games.summoner_wars.engine.state import COUNTS, Game, Got, Pile, Progress
from sim.games.summoner_wars.standing import rule_slots
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.tweaks import tweaked
from sim.games.summoner_wars.wording import moments
from sim.games.summoner_wars.wording.ability_text import sentences, step_text, voice_of
from sim.games.summoner_wars.wording.descriptions import condition
from sim.games.summoner_wars.wording.voice import Voice
from sim.kernel.primitives import each_bit

_COPIES = {"common": 6, "event": 3}  # that a trial deck gets; of any other card, one
# Given to a side or taking all else away, they have no card on which to be seen at work.
_UNWATCHED = {Hook.SILENCED, *(h for h in Hook if Hook.EXTRA_CARDS <= h <= Hook.REMOVAL_TAX)}


def own_cards(variant: Variant) -> list[CardFacts]:
    """Those that a file or a knob changes, and the scenario's rules."""
    is_solo = "scenario.rules" in variant.knobs
    cards = []
    for card in variant.cards.all_cards():
        played = tweaked(card, variant, for_horde=False)
        played = tweaked(card, variant, is_solo) if played == card else played
        cards += [played] * (card.basis == "user" or played != card)
    return cards + [slot.card for slot in (rule_slots(variant) if is_solo else ())]


def is_in(setup: Setup, card: CardFacts) -> bool:
    return any(each.full_name == card.full_name for each in setup.cards.values())


def trial_decks(usual: Setup, card: CardFacts) -> Iterator[Deck]:
    """The decks of its faction as they are, and then one that is made to hold it, legal or not."""
    catalog: Catalog = usual.variant.cards
    home = catalog.factions.find(card.faction or usual.faction)
    is_at_home = home.deck is not None and (card.faction != MERCENARIES or card.rank == "summoner")
    base = retail_deck(home.name, catalog) if home.deck else usual.deck
    yield base
    for name in home.own_decks:
        yield retail_deck(f"{home.name}/{name}", catalog)
    base, printed = base if is_at_home else usual.deck, home.cards.find(card.name)
    slot = {"mutation": "champion", "wall": "event"}.get(card.rank, card.rank)
    places = [n for n, each in enumerate(base.cards) if each.rank == slot][::-1]
    # Every other copy goes, so that the cards which it may need beside it stay.
    gone = (places[::2] + places[1::2])[
        : min(_COPIES.get(card.rank, 1), 4 if card.is_second else 6)
    ]
    cards = [printed if n in gone else each for n, each in enumerate(base.cards)]
    deck = sorted_deck("trial", catalog.home_of(base.faction, cards), cards, {"units": "user"})
    yield replace(deck, broken_rules=())


def watch(setup: Setup, card: CardFacts, game: Game) -> None:
    slot = next(n for n, each in setup.cards.items() if each.full_name == card.full_name)
    game.watch.name = game.printed[slot].name
    for gifts in Table(game, setup.cards).ledger.gifts.get(card.full_name, ()):
        game.watch.gifts |= gifts


def card_use(setup: Setup, card: CardFacts, game: Game) -> CardUse:
    return _Reader(Table(game, setup.cards), card).use()


class _Reader:
    def __init__(self, table: Table, card: CardFacts) -> None:
        self._game, self._ledger, self._card = table.game, table.ledger, card
        self._slots = [n for n, each in table.cards.items() if each.full_name == card.full_name]
        self._voice = voice_of(card)

    def _count(self, what: Count) -> int:
        return sum(self._game.counts[slot * COUNTS + what] for slot in self._slots)

    def use(self) -> CardUse:
        card, game = self._card, self._game
        played = None if card.is_rule else self._count(Count.PLAYED)
        own = {index for slot in self._slots for index in each_bit(game.printed[slot].abilities)}
        if not own:
            return CardUse(played, None)
        worked = {index: self._worked(index) for index in sorted(own)}
        if played == 0 and (card.is_unit or card.wall) and not any(worked.values()):
            return CardUse(0, 0, (self._why_unplayed(),))
        idle = [self._why_idle(index) for index, times in worked.items() if not times]
        unused = [why for index, times in worked.items() if times for why in self._gaps(index)]
        return CardUse(played, sum(worked.values()), tuple(idle), tuple(unused))

    def _why_unplayed(self) -> str:
        if all(self._game.printed[slot].starts_in & ~1 == Pile.RESERVE for slot in self._slots):
            return "It was never played: no ability brought it from the side pile."
        drawn, built = self._count(Count.DRAWN), self._count(Count.BUILT)
        return (
            f"It was never played: drawn {counted(drawn, 'time')}, it became magic {built} of them."
        )

    def _places(self, first: int) -> Iterator[int]:
        """Of a list of steps, and of those inside it."""
        steps = self._game.rules.steps
        while first and steps[first].verb != Verb.END:
            step = steps[first]
            yield first
            options = range(step.options, step.options + step.amount.base) if step.options else ()
            for inner in (step.then, step.otherwise, *(steps[option].then for option in options)):
                yield from self._places(inner)
            first += 1

    def _gifts(self, index: int) -> list[int]:
        """Those that it did give, and that can be seen at work."""
        rules, watch = self._game.rules, self._game.watch
        places = self._places(rules.mechanisms[index].first_step)
        given = (
            rules.steps[place].gives for place in places if watch.steps[place].times[Got.WORKED]
        )
        gifts = dict.fromkeys(gift for each in given for gift in each_bit(each))
        return [gift for gift in gifts if self._ledger.mechanisms[gift].hook not in _UNWATCHED]

    def _worked(self, index: int) -> int:
        """Giving what never matters is no effect."""
        deeds = [s for s in steps_of(self._ledger.mechanisms[index].steps) if s.verb >= Verb.PAY]
        only_gives = all(s.gives and not {m.hook for m in s.gives} & _UNWATCHED for s in deeds)
        times = self._game.watch.mechanisms
        gifts = self._gifts(index)
        if only_gives and gifts and not any(times[gift].times[Got.WORKED] for gift in gifts):
            return 0
        return times[index].times[Got.WORKED]

    def _quoted(self, index: int, voice: Voice) -> str:
        mechanism = self._ledger.mechanisms[index].model_copy(update={"used_by": None})
        return f'"{sentences((mechanism,), voice).removesuffix(".")}"'

    def _why_idle(self, index: int) -> str:
        is_alone = len(self._card.mechanisms) == 1
        what = "It" if is_alone else self._quoted(index, self._voice)
        return f"{what} never took effect: {self._cause(index, self._voice)}."

    def _cause(self, index: int, voice: Voice) -> str:
        mechanism, progress = self._ledger.mechanisms[index], self._game.watch.mechanisms[index]
        times = progress.times
        voice = (
            voice._replace(other="the other card")
            if mechanism.trait
            else moments.voice_at(mechanism, voice)
        )
        if not times[Got.REACHED]:
            return self._why_unreached(index, mechanism, voice)
        if mechanism.condition and not times[Got.HELD]:
            return _never_held(mechanism.condition, progress, voice)
        if mechanism.trait:
            return "what it counts was always 0"
        if not times[Got.POSSIBLE] and not times[Got.AFFORDED]:
            return "its price could never be paid"
        if not times[Got.POSSIBLE]:
            return f"its first step was never possible ({step_text(mechanism.steps[0], voice)})"
        if not times[Got.USED]:
            return "the player declined it every time"
        return next(self._causes_within(index, voice), "its steps changed nothing")

    def _why_unreached(self, index: int, mechanism: Mechanism, voice: Voice) -> str:
        rules, printed = self._game.rules, self._game.printed
        sides = {
            printed[slot].owner for slot in self._slots if printed[slot].abilities >> index & 1
        }
        if sides and not any(rules.usable[side] >> index & 1 for side in sides):
            return "the side that holds it does not use it (S19)"
        if mechanism.hook in grammar.PRICES:
            return "no such card was paid for while it held"
        if mechanism.trait:
            whom = "no card that its aura describes" if mechanism.aura else "it never"
            return f"{whom} got into a position where that matters"
        return f"its moment never came ({moments.moment_of(mechanism, voice)})"

    def _causes_within(self, index: int, voice: Voice) -> Iterator[str]:
        for place in self._places(self._game.rules.mechanisms[index].first_step):
            step, progress = self._ledger.steps[place], self._game.watch.steps[place]
            if progress.times[Got.REACHED] and (cause := _step_cause(step, progress, voice)):
                yield cause
        for gift in self._gifts(index):
            if not self._game.watch.mechanisms[gift].times[Got.WORKED]:
                holder = Voice(
                    "this card", voice.faction, sides=voice.sides, is_second=voice.is_second
                )
                cause = self._cause(gift, holder)
                yield f"its gift {self._quoted(gift, holder)} never mattered, since {cause}"

    def _gaps(self, index: int) -> Iterator[str]:
        mechanism = self._ledger.mechanisms[index]
        if not mechanism.trait:
            causes = self._causes_within(index, moments.voice_at(mechanism, self._voice))
            yield from (f"A part of it never took effect: {cause}." for cause in causes)


def _never_held(wanted: Condition, progress: Progress, voice: Voice) -> str:
    never = [part for clause, part in wanted.clauses.items() if not progress.clauses >> clause & 1]
    if not never:
        return f"the parts of its condition never held together ({condition(wanted, voice)})"
    return f"this condition never held: {series(condition(part, voice) for part in never)}"


def _step_cause(step: Step, progress: Progress, voice: Voice) -> str:
    times, words = progress.times, step_text(step, voice)
    if times[Got.WORKED] or (times[Got.USED] and step.verb < Verb.PAY):
        return ""
    if step.condition and not times[Got.HELD]:
        return _never_held(step.condition, progress, voice)
    if step.verb == Verb.ROLL:
        return (
            f"the die never showed {step.roll} or more" if step.roll else "it had too few specials"
        )
    if times[Got.USED]:
        return f"this step always came to nothing ({words})"
    if times[Got.POSSIBLE]:
        return f"this step was declined every time ({words})"
    return f"this step was never possible ({words})"
