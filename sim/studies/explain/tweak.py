"""What a tweak does to the games. Both samples have the same deals, so all is paired."""

from collections.abc import Iterator

import numpy as np

from sim.findings.words import percent
from sim.stats.samples import Numbers
from sim.studies.explain.cards import DEEDS, counts_of, halves
from sim.studies.explain.course import ending_words
from sim.studies.explain.findings import POINTS
from sim.studies.explain.sample import FEWEST, Finding, Sample, excludes_zero, likely, points


def differences(before: Sample, after: Sample) -> Iterator[Finding]:
    yield from _endings(before, after)
    longer = (after.turns - before.turns).astype(float)
    change = before.mean(longer, before.every)
    text = (
        f"With the tweak a game lasts {after.turns.mean():.1f} turns instead of "
        f"{before.turns.mean():.1f}: {change.value:+.1f} {likely(change, '+.1f')}."
    )
    watch = before.watch(before.every, longer * np.sign(change.value))
    yield Finding(
        "length", "the game's length", text, change, "turns", watch, excludes_zero(change)
    )
    yield from _gauges(before, after)
    if before.deals.max() >= 2 * FEWEST:
        for kind in DEEDS:
            yield from _cards(before, after, kind)


def _endings(before: Sample, after: Sample) -> Iterator[Finding]:
    outcomes = sorted({0, *before.outcomes.tolist(), *after.outcomes.tolist()})
    for outcome in outcomes if len(outcomes) > 2 else [0]:
        old, new = (sample.outcomes == outcome for sample in (before, after))
        more = new.astype(float) - old
        mean = before.mean(more, before.every, max(len(outcomes) - 1, 1) if outcome else 1)
        change, words = after.with_luck(mean, -1.0), ending_words(before, outcome)
        text = (
            f"With the tweak {percent(new.mean())} of its games are {words}, instead of "
            f"{percent(old.mean())}: {points(change)}."
        )
        watch = before.watch(more * np.sign(change.value) > 0)
        kind = "ending" if outcome else "result"
        yield Finding(
            kind,
            before.arm.game.outcomes[outcome].replace("_", " "),
            text,
            change,
            POINTS,
            watch,
            excludes_zero(change),
        )


def _gauges(before: Sample, after: Sample) -> Iterator[Finding]:
    turn = min(before.middle, after.middle)
    for name, words in before.gauges.items():
        (old, had), (new, has) = before.gauge(name, turn), after.gauge(name, turn)
        if (both := had & has).sum() >= FEWEST and (old != new)[both].any():
            change = before.mean(new - old, both, len(before.gauges))
            text = (
                f"With the tweak it has {new[both].mean():.1f} {words} on turn {turn}, instead of "
                f"{old[both].mean():.1f}: {change.value:+.2f} {likely(change, '+.2f')}."
            )
            watch = before.watch(both, (new - old) * np.sign(change.value))
            yield Finding(
                "course", f"on turn {turn}", text, change, words, watch, excludes_zero(change)
            )


def _cards(before: Sample, after: Sample, kind: str) -> Iterator[Finding]:
    """The card whose count changes most, picked on half of the deals and told from the others."""
    (word, old), (_, new) = counts_of(before, kind), counts_of(after, kind)
    none, (picking, telling) = np.zeros(len(before.wins)), halves(before)
    more: dict[str, Numbers] = {c: new.get(c, none) - old.get(c, none) for c in old | new}
    if not any(each.any() for each in more.values()):
        return
    card = max(more, key=lambda card: abs(more[card][picking].sum()))
    change, word = before.mean(more[card], telling), "times " * (kind == "unused") + word
    was, now = (counts.get(card, none)[telling].mean() for counts in (old, new))
    text = (
        f"With the tweak {card} goes from {was:.1f} to {now:.1f} {word} a game: "
        f"{change.value:+.2f} {likely(change, '+.2f')}."
    )
    watch = before.watch(before.every, more[card] * np.sign(change.value))
    kind = "use" if kind == "unused" else kind
    yield Finding(kind, card, text, change, f"{word} a game", watch, excludes_zero(change))
