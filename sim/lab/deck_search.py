"""Improves a deck by rounds of swaps, each round a race that drops weak candidates early."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from sim.base.errors import InputError
from sim.batch.defaults import ASIDE
from sim.batch.jobs import Arm
from sim.contract.capabilities import HasDecks
from sim.contract.game import Deck
from sim.lab.arms import reseated, swapped_deck
from sim.lab.collection import Limits
from sim.lab.lab import Lab
from sim.stats.estimates import WINS_PLACE
from sim.training.evolution import fitness_of

_COPIES = (3, 1)  # that one swap replaces; one copy alone makes little difference
_SURVIVING = 3  # one in this many goes on to the next heat
_FINALISTS = 3
_FEWEST_GAMES = 24  # for a candidate in the first heat
_MOST_ROUNDS = 10
_GAMES_AN_OPPONENT = 24  # fewer would not repay setting the pairing up
SMALLEST_BUDGET = 2 * 2 * _FINALISTS * _FEWEST_GAMES  # a heat and a final


class _Swap(NamedTuple):
    old: str
    new: str
    copies: int


_Plan = tuple[_Swap, ...]


class DeckSearch:
    def __init__(self, lab: Lab, arm: Arm, budget: int, limits: Limits) -> None:
        self._limits = limits
        self._lab, self._arm, self._budget = lab, arm, budget
        setup = arm.entries[0].setup
        self._game = HasDecks.of(setup.game)
        self._pool, self._deck = setup.variant.cards, setup.deck
        self._random = np.random.default_rng([lab.terms.seed, 2])
        self._next_index = ASIDE
        self._heats = 0
        self._spent = 0
        self._tried: set[str] = set()

    def run(self) -> dict[str, object]:
        """The best deck's cards, and what it took to find them."""
        swaps = self._legal_swaps()
        whole_round = len(swaps) * _FEWEST_GAMES * (_heats_for(len(swaps)) + 1)
        rounds = min(max(self._budget // max(whole_round, 1), 1), _MOST_ROUNDS)
        for left in range(rounds, 0, -1):
            if swaps and (best := self._round(swaps, (self._budget - self._spent) // left)):
                self._deck = self._after(best)
                swaps = self._legal_swaps() if left > 1 else []
        cards = self._game.card_names(self._deck)
        return {"cards": cards, "games": self._spent, "tried": len(self._tried)}

    def _after(self, plan: _Plan) -> Deck:
        pairs = [(swap.old, swap.new) for swap in plan for _ in range(swap.copies)]
        return swapped_deck(self._game, self._pool, self._deck, pairs)

    def _is_legal(self, plan: _Plan) -> bool:
        with contextlib.suppress(InputError):  # too few copies to replace
            deck = self._after(plan)
            return not (deck.broken_rules or self._limits.excess(self._game.card_names(deck)))
        return False

    def _legal_swaps(self) -> list[_Swap]:
        """Every card of the pool comes once before any comes twice, in case few can be tried."""
        cards = self._game.deck_pool(self._deck, self._pool)
        held = Counter(name for name in self._game.card_names(self._deck) if name in cards)
        by_card = []
        for new in (cards[n] for n in self._random.permutation(len(cards))):
            olds = [old for old in held if old != new]
            olds = [olds[n] for n in self._random.permutation(len(olds))]
            swaps = (_Swap(old, new, n) for n in _COPIES for old in olds if held[old] >= n)
            by_card.append([swap for swap in swaps if self._is_legal((swap,))])
        return [swap for turn in zip_longest(*by_card) for swap in turn if swap]

    def _round(self, swaps: list[_Swap], budget: int) -> _Plan:
        """Nothing, if the deck as it is wins the final."""
        count = len(swaps)
        while count > _FINALISTS and count * _FEWEST_GAMES * (_heats_for(count) + 1) > budget:
            count -= 1
        plans: list[_Plan] = [(swap,) for swap in swaps[:count]]
        self._tried.update(swap.new for swap in swaps[:count])
        games = budget // (_heats_for(count) + 1)
        scores = dict.fromkeys(plans, 0.0)
        for _ in range(_heats_for(count)):
            scores = {plan: scores[plan] + more for plan, more in self._heat(plans, games).items()}
            survivors = max(len(plans) // _SURVIVING, _FINALISTS)
            plans = sorted(scores, key=lambda plan: -scores[plan])[:survivors]
        # Good swaps are often better still together.
        joined = [sum(plans[:n], ()) for n in range(2, len(plans) + 1)]
        final = self._heat([(), *plans, *filter(self._is_legal, joined)], games)
        return max(final, key=lambda plan: final[plan])

    def _heat(self, plans: list[_Plan], games: int) -> dict[_Plan, float]:
        """Each plan's total score on the same new games, against some of the opponents in turn."""
        each, every = games // max(len(plans), 1), self._arm.entries
        count = min(max(each // _GAMES_AN_OPPONENT, 1), len(every))
        entries = [every[(self._heats * count + n) % len(every)] for n in range(count)]
        size = each // (count * self._game.seats)
        played: list[_Plan] = []

        def arms() -> Iterator[Arm]:
            for plan in plans:
                deck = self._after(plan)
                try:
                    arm = Arm(tuple(reseated(entry, deck=deck) for entry in entries))
                except InputError:  # more different cards than a game can hold
                    continue
                played.append(plan)
                yield arm

        totals = self._lab.search(arms(), range(self._next_index, self._next_index + size))
        self._next_index += size
        self._heats += 1
        self._spent += sum(each.tally.games for each in totals)
        terms = self._lab.terms
        sign = -1 if self._game.all_metrics()[terms.metric].is_cost else 1
        place = terms.metric_place
        scores = (
            fitness_of(t.tally) if place == WINS_PLACE else sign * t.sums[place] for t in totals
        )
        return dict(zip(played, scores, strict=True))


def _heats_for(candidates: int) -> int:
    """Before the final."""
    heats = 1
    while candidates // _SURVIVING > _FINALISTS:
        candidates, heats = candidates // _SURVIVING, heats + 1
    return heats
