"""Which cards do the killing and the dying, and which sit unused.

Each card is picked on half of the deals, and its figure comes from the other half.
"""

from collections.abc import Iterator

import numpy as np

from sim.contract.capabilities import HasDecks
from sim.stats.estimates import Estimate
from sim.stats.samples import Flags, Numbers, ratio
from sim.studies.explain.findings import SHARE
from sim.studies.explain.sample import FEWEST, PLAYER, Finding, Sample, likely, rate

# What a game may count, by the kind of finding. The first that it has is told.
DEEDS = {
    "killing": {"kills": "kills", "damage": "damage", "attacks": "attacks"},
    "dying": {"lost": "losses", "deaths": "deaths"},
    "unused": {"bought": "bought", "played": "played"},
}


def counts_of(sample: Sample, kind: str, is_own: bool = True) -> tuple[str, dict[str, Numbers]]:
    """The word for that kind of deed, and each card's count in each game."""
    cards = {card: c for (side, card), c in sample.counts.items() if (side == PLAYER) == is_own}
    for column, word in DEEDS[kind].items():
        if counts := {card: c[column] for card, c in cards.items() if column in c}:
            return word, counts
    return "", {}


def halves(sample: Sample) -> tuple[Flags, Flags]:
    return sample.deals % 2 == 0, sample.deals % 2 == 1


def card_use(sample: Sample) -> Iterator[Finding]:
    if sample.deals.max() >= 2 * FEWEST:
        yield from _most(sample, "killing", True)
        yield from _most(sample, "dying", True)
        yield from _most(sample, "killing", False)
        yield from _least_used(sample)


def _most(sample: Sample, kind: str, is_own: bool) -> Iterator[Finding]:
    (word, counts), (picking, telling) = counts_of(sample, kind, is_own), halves(sample)
    total = np.sum(list(counts.values()), axis=0)
    if not counts or not total[telling].any():
        return
    card = max(counts, key=lambda card: counts[card][picking].sum())
    own = counts[card][telling]
    part = Estimate(*np.clip(ratio(own, total[telling], sample.deals[telling]), 0, 1).tolist())
    whose = "its" if is_own else "the other side's"
    text = f"{card} accounts for {rate(part)} of {whose} {word}: {own.mean():.1f} a game."
    watch = sample.watch(sample.every, counts[card])
    yield Finding(kind, f"{card}: {whose} {word}", text, part, SHARE, watch)


def _least_used(sample: Sample) -> Iterator[Finding]:
    (word, counts), (picking, telling) = counts_of(sample, "unused"), halves(sample)
    game, setup = sample.arm.game, sample.arm.entries[0].setup
    if not isinstance(game, HasDecks):
        return
    is_shared = game.shares_automaton_cards
    optional = game.automaton_cards(setup.variant) if is_shared else game.replaceable(setup)
    uses = {
        card: count / sample.copies[PLAYER, card]
        for card, count in counts.items()
        if card in optional and sample.copies[PLAYER, card]
    }
    usual = np.median([each[telling].mean() for each in uses.values()] or [0])
    for card in sorted(uses, key=lambda card: uses[card][picking].sum())[:2]:
        mean = sample.mean(uses[card], telling)
        mean = mean._replace(low=max(mean.low, 0.0))
        text = (
            f"A copy of {card} is {word} {mean.value:.2f} times a game {likely(mean, '.2f')}, "
            f"against {usual:.2f} for the middling card."
        )
        watch, is_clear = sample.watch(uses[card] == 0), bool(mean.high < usual)
        yield Finding("unused", f"{card}: {word}", text, mean, "a copy and game", watch, is_clear)
