"""Which cards decide the result: each is replaced by blanks, on the same seeds."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sim.ai.players import Entry
from sim.base.errors import InputError
from sim.batch.defaults import ASIDE
from sim.batch.jobs import Arm
from sim.contract.capabilities import HasDecks
from sim.contract.game import BLANK
from sim.findings.words import percent
from sim.lab.arms import reseated, swapped_automaton, swapped_deck, varied
from sim.lab.lab import Lab
from sim.lab.lineup import deck_label
from sim.lab.replays import BETTER, WORSE, cheap_search, find_index
from sim.stats.estimates import WINS_PLACE, difference, mean
from sim.studies.explain.findings import POINTS
from sim.studies.explain.sample import Finding, excludes_zero, points
from sim.training.evolution import fitness_of

ENEMY, OWN = "enemy card", "own card"
_HEATS = ((12, 4), (5, 2))  # each card plays this fraction of the games, and so many go on
_MOST_OPPONENTS = 4  # in the heats


class _Removal(NamedTuple):
    side: str  # "deck", "opponent" or the automaton
    card: str
    copies: int

    def apply(self, entry: Entry) -> Entry:
        setup, player, rival = entry
        game, variant = HasDecks.of(setup.game), setup.variant
        swaps = [(self.card, BLANK)] * self.copies
        if self.side == "deck":
            return reseated(entry, deck=swapped_deck(game, variant.cards, setup.deck, swaps))
        if not (rival and setup.opponent):
            return reseated(entry, swapped_automaton(game, variant, swaps))
        theirs = swapped_deck(game, variant.cards, setup.opponent, swaps)
        rival = rival._replace(exchanged=game.set_up(variant, theirs, setup.deck).other_side())
        return Entry(game.set_up(variant, setup.deck, theirs), player, rival)


def removals(entry: Entry, kind: str) -> list[_Removal]:
    setup, game = entry.setup, entry.setup.game
    if not isinstance(game, HasDecks):
        return []
    if kind == ENEMY and not entry.rival:
        cards = Counter(game.automaton_cards(setup.variant))
        return [_Removal(game.automaton, *each) for each in cards.items()]
    side, own = ("opponent", setup.other_side()) if kind == ENEMY else ("deck", setup)
    counts, basic = game.deck_counts(own.deck), game.basic_cards(own.deck)
    cards_of_its_own = (card for card in game.replaceable(own) if card not in basic)
    return [_Removal(side, card, counts[card]) for card in cards_of_its_own]


def games_of_swaps(entry: Entry, games: int) -> int:
    """For the progress bar."""
    cards = [len(removals(entry, kind)) for kind in (ENEMY, OWN)]
    return sum(n * games // 12 + 4 * games // 5 + 3 * games // 2 for n in cards if n)


def costliest(
    lab: Lab, arm: Arm, kind: str, games: int, place: int = 0, is_pooled: bool = False
) -> Iterator[Finding]:
    """The enemy's cards that it gains most without, or its own that it misses most.

    `place` is that of the arm's first entry among all that the deck plays.
    """
    sign, first = 1 if kind == ENEMY else -1, ASIDE
    few = Arm(arm.entries[:: -(-len(arm.entries) // _MOST_OPPONENTS)])
    arms = dict(_playable(few, removals(arm.entries[0], kind)))
    scores = dict.fromkeys(arms, 0.0)
    for fraction, kept in _HEATS:
        indices = range(first, first := first + few.indices_for(max(games // fraction, 1)))
        played = lab.search([arms[each] for each in scores], indices, is_paired=False)
        for removal, totals in zip(scores, played, strict=True):
            scores[removal] += sign * fitness_of(totals.tally)
        scores = {each: scores[each] for each in sorted(scores, key=lambda e: -scores[e])[:kept]}
    chosen = dict(_playable(arm, list(scores)))
    if not chosen:
        return
    fresh = range(first, first + arm.indices_for(-(-games // 2)))
    base, *others = lab.search([Arm(arm.entries), *chosen.values()], fresh)
    for (removal, without), totals in zip(chosen.items(), others, strict=True):
        change = difference(base, totals, WINS_PLACE, len(chosen))
        entry, how = arm.entries[0], BETTER if change.value > 0 else WORSE
        index = find_index(
            entry, lab.terms.seed, how, without.entries[0], games=cheap_search(games)
        )
        whose = {"deck": "its", "opponent": "their"}.get(removal.side, f"the {removal.side}'s")
        cards = f"{whose} {f'{removal.copies} copies of ' * (removal.copies > 1)}{removal.card}"
        opening = "With"
        if entry.rival and kind == ENEMY:
            opening = f"Against {deck_label(entry.setup.other_side())}"
            opening += f"{', its hardest opponent here' * is_pooled}, with"
        blanks = "blanks" if removal.copies > 1 else "a blank"
        text = (
            f"{opening} {blanks} in place of {cards}, it wins {percent(mean(totals, WINS_PLACE))} "
            f"instead of {percent(mean(base, WINS_PLACE))}: {points(change)}."
        )
        subject, watch = f"without {whose} {removal.card}", (place, index or 0)
        yield Finding(kind, subject, text, change, POINTS, watch, excludes_zero(change))


def _playable(arm: Arm, wanted: list[_Removal]) -> Iterator[tuple[_Removal, Arm]]:
    for removal in wanted:
        try:
            without = varied(arm, removal.apply)
        except InputError:  # a card that the scenario needs
            continue
        yield removal, without
