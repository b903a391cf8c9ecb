"""What the course of the games shows: how they end, when they are decided, and by what luck."""

from collections.abc import Iterator

import numpy as np

from sim.contract.capabilities import HasDice
from sim.contract.game import Row
from sim.findings.endings import outcome_label
from sim.findings.words import percent
from sim.stats.estimates import Estimate
from sim.stats.samples import Flags, gap, half_settled, share
from sim.studies.explain.findings import CHANCE, POINTS, SHARE
from sim.studies.explain.sample import FEWEST, Finding, Sample, excludes_zero, likely, points, rate

_RARE = 0.05  # of the games not won; with fewer other endings, "they are lost" says nothing


def ending_words(sample: Sample, outcome: int) -> str:
    game = sample.arm.game
    return outcome_label(game.outcomes[outcome], {"outcome_meanings": game.outcome_meanings})


def results(sample: Sample) -> Iterator[Finding]:
    won, lost = sample.win_rate, ~sample.wins
    text = (
        f"It wins {rate(won)} of its games, which last {sample.turns.mean():.0f} turns on average."
    )
    yield Finding("result", "games won", text, won, SHARE, sample.watch(sample.wins))
    has_draws = (sample.outcomes > 1).sum() > _RARE * lost.sum()
    if lost.any() and (sample.arm.game.outcome_meanings or has_draws):
        usual = int(np.bincount(sample.outcomes[lost]).argmax())
        ended, words = sample.outcomes == usual, ending_words(sample, usual)
        part, turn = share(ended, lost, sample.deals), np.median(sample.turns[ended])
        text = (
            f"Of the games that it does not win, {rate(part)} are {words}, "
            f"half of those by turn {turn:.0f}."
        )
        watch = sample.watch(ended, -abs(sample.turns - turn))
        yield Finding(
            "ending", sample.arm.game.outcomes[usual].replace("_", " "), text, part, SHARE, watch
        )


def has_both_results(sample: Sample) -> bool:
    return bool(min(sample.wins.sum(), (~sample.wins).sum()) >= FEWEST)


def wins_beside_losses(sample: Sample) -> Iterator[Finding]:
    turn = sample.middle
    for name, words in sample.gauges.items():
        values, known = sample.gauge(name, turn)
        sides = known & sample.wins, known & ~sample.wins
        if min(side.sum() for side in sides) >= FEWEST and values[known].std():
            won, lost = (sample.mean(values, side, len(sample.gauges)) for side in sides)
            change = gap(won, lost)
            text = (
                f"On turn {turn} it has {won.value:.1f} {words} in the games that it goes on to "
                f"win, and {lost.value:.1f} in the others: "
                f"{change.value:+.1f} {likely(change, '+.1f')}."
            )
            watch = sample.watch(sides[0], values * np.sign(change.value))
            subject = f"wins less losses, turn {turn}"
            yield Finding("course", subject, text, change, words, watch, excludes_zero(change))


def decisions(sample: Sample) -> Iterator[Finding]:
    if not has_both_results(sample):
        return
    last = int(sample.turns.max())  # the chances go on to the turn after it
    turns = half_settled(sample.chances, sample.wins, sample.deals)
    settled = Estimate(*(min(turn, last) for turn in turns))
    text = (
        f"Half of the doubt about the result is gone by turn {settled.value:.0f} "
        f"{likely(settled, '.0f')}. Half of the games are over by turn "
        f"{np.median(sample.turns):.0f}."
    )
    then = sample.chances[:, min(int(settled.value), sample.chances.shape[1] - 1)]
    watch = sample.watch(sample.going(int(settled.value)), -abs(then - sample.wins))
    yield Finding("decided", "half of the doubt is gone", text, settled, "turn", watch)
    yield from _comebacks(sample)


def _comebacks(sample: Sample) -> Iterator[Finding]:
    turn = sample.middle
    chances, going = sample.chances[:, turn], sample.going(turn)
    if sample.arm.game.seats > 1:
        behind, came_back = going, np.where(chances < 0.5, sample.wins, sample.outcomes == 1)
        lead = abs(chances - 0.5)
        opening, close = f"The side that is behind on turn {turn} still wins", ""
    else:
        low, high = np.quantile(chances[going], [1 / 3, 2 / 3])
        behind, ahead = going & (chances <= low), going & (chances >= high)
        came_back, lead = sample.wins, -chances
        opening = f"Of the third of its games that stand worst on turn {turn}, it still wins"
        close = f", against {percent(sample.wins[ahead].mean())} of the best third"
    if sample.table[going, turn].std(axis=0).any() and not np.isnan(sample.table[:, turn]).all():
        part = share(came_back, behind, sample.deals)
        watch = sample.watch(behind & came_back if part.value else behind, lead)
        text = f"{opening} {rate(part)}{close}."
        yield Finding("comeback", f"won from behind on turn {turn}", text, part, SHARE, watch)


def deal_share(sample: Sample, again: Sample) -> Iterator[Finding]:
    """Two playings of a deal correlate by just the share of the variance that the deal settles."""
    first = sample.wins[sample.deals <= again.deals.max()]
    if min(first.sum(), (~first).sum()) < FEWEST:
        return
    won, lost = (share(again.wins, side, again.deals) for side in (first, ~first))
    part = Estimate(*(min(max(end, 0.0), 1.0) for end in gap(won, lost)))
    game = sample.arm.game
    deal = "The order of the cards" if isinstance(game, HasDice) else "What is dealt by turn 1"
    deal += ", with the seats and the pairing," * (game.seats > 1)
    text = (
        f"{deal} settles {rate(part)} of the result. Played again with other luck, a deal that "
        f"was won is won {won.value:.0%} of the time, and any other {lost.value:.0%}."
    )
    watch = again.watch(first & again.wins)
    yield Finding("deal", "settled by the deal", text, part, SHARE, watch, part.low > 0)


def beside_others(sample: Sample, others: Sample) -> Iterator[Finding]:
    """The others played other deals."""
    change, theirs = gap(sample.win_rate, others.win_rate), others.win_rate.value
    text = f"The other factions win {percent(theirs)} together, so it is at {points(change)}."
    watch = sample.watch(sample.wins == (change.value > 0))
    subject = "wins, beside the others"
    yield Finding("factions", subject, text, change, POINTS, watch, excludes_zero(change))
    turn = min(sample.middle, others.table.shape[1] - 1)
    for name, words in sample.gauges.items():
        (own, known), (their, theirs_known) = sample.gauge(name, turn), others.gauge(name, turn)
        if min(known.sum(), theirs_known.sum()) >= FEWEST:
            mine = sample.mean(own, known, len(sample.gauges))
            usual = others.mean(their, theirs_known, len(sample.gauges))
            change = gap(mine, usual)
            text = (
                f"On turn {turn} it has {mine.value:.1f} {words}, where the other factions have "
                f"{usual.value:.1f}: {change.value:+.1f} {likely(change, '+.1f')}."
            )
            watch, subject = (
                sample.watch(known, -abs(own - mine.value)),
                f"beside the others, turn {turn}",
            )
            yield Finding("factions", subject, text, change, words, watch, excludes_zero(change))


def curves(sample: Sample, groups: dict[str, Flags]) -> dict[str, dict[str, list[Row]]]:
    """By measure and group: the mean on each turn, of the games that are still going."""
    last = min(int(np.quantile(sample.turns, 0.9)), sample.table.shape[1] - 1)
    drawn: dict[str, dict[str, list[Row]]] = {}
    for name, words in {CHANCE: CHANCE, **sample.gauges}.items():
        for label, group in groups.items():
            line = drawn.setdefault(words, {}).setdefault(label, [])
            for turn in range(1, last + 1):
                values, known = (
                    (sample.chances[:, turn], sample.going(turn))
                    if name == CHANCE
                    else sample.gauge(name, turn)
                )
                if (known & group).sum() >= FEWEST:
                    mean = sample.mean(values, known & group)
                    line.append({"turn": turn, **mean.named("mean")})
    return drawn
