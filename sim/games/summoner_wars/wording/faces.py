"""What a card says of itself as it is played, and how that differs from the built-in card."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sim.cardkit.prose import changed_notes, differences, series, spaced
from sim.contract.game import BLANK, Row
from sim.contract.scenes import Note
from sim.games.summoner_wars.abilities.numbers import numbers_of, parts_of, with_numbers
from sim.games.summoner_wars.abilities.schema import Ability, Mechanism
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, WALL, CardFacts, built_in
from sim.games.summoner_wars.wording.ability_text import reading_of

_NEVER_USED = (
    "It never uses this ability: it makes no choices, pays for nothing and moves by its own rule."
)
_WALL = "It blocks moves and shots, can be attacked, and lets its side summon next to it."
_PLAIN = {
    WALL.name: _WALL,
    MAGIC_TOKEN.name: "It is worth 1 magic, and is no card of a deck.",
    BLANK: "It stands in for a card that was taken out, and has no ability.",
}


class _Assumption(NamedTuple):
    """A rule's usual number, which the `effect` texts with these hooks or words assume."""

    usual: int
    hooks: tuple[Hook, ...]
    words: str


_ASSUMED = {
    "move_range": _Assumption(
        2, (Hook.EXTRA_STEPS, Hook.LONE_STEPS, Hook.LONGER_MOVES), r"2-space move|a normal move\)"
    ),
    "fire_range": _Assumption(
        3, (Hook.RANGED, Hook.REACH, Hook.SHOOTS_OVER_UNITS), "2 or 3 spaces|distance 2 or 3"
    ),
    "hit_on": _Assumption(
        3, (Hook.HITS_ON, Hook.DIE_BONUS, Hook.EXTRA_HITS), r"instead of 3-6|miss \(1-2\)"
    ),
    "hand_size": _Assumption(5, (Hook.EXTRA_CARDS,), "refills the hand"),
    "moves_per_turn": _Assumption(3, (), r"three moves|the three[).,]|4 instead of 3"),
    "attacks_per_turn": _Assumption(3, (), r"three (moves or )?attack|the three\.|unit instead of"),
}
RULES = tuple(_ASSUMED)  # the knobs that bear on what a card says


class Face(NamedTuple):
    rule: str
    notes: tuple[Note, ...] = ()


def face_of(
    card: CardFacts, for_horde: bool = False, rules: Mapping[str, int] | None = None
) -> Face:
    """`card` is as the knobs left it, and `rules` holds the values of RULES.

    Only a built-in card or ability that is played as printed shows its `effect`, since no other
    text is known to agree with its mechanisms.
    """
    if not card.faction:
        return Face(_PLAIN[card.name])
    printed, lender, rules = _printed().get(card.full_name), _lender(card), rules or {}
    changes = list(_changes(printed, card, lender)) if printed else []
    reading = reading_of(card, "player") or "It has no ability."
    reading = spaced(_WALL, reading_of(card, "player")) if card.wall else reading
    notes = list(changed_notes(changes))
    if printed and not changes:
        stale = list(_stale_rules(printed, rules))
        rule = reading if stale else printed.effect
        notes += [Note("Under changed rules", "; ".join(stale) + ".")] * bool(stale)
    elif lender and lender is not printed and not any(_stale_rules(lender, rules)):
        # The lender's text may give the lender's own name and numbers.
        rule = lender.effect
        notes.append(Note(f"That is the text of {lender.name}. On this card", reading))
    else:
        rule = reading
    if for_horde and (played := reading_of(card, "horde")) != reading_of(card, "player"):
        notes.append(Note("In the horde", played or _NEVER_USED))
    return Face(rule, tuple(notes))


def changed_names(cards: Iterable[CardFacts]) -> set[str]:
    """The full names of those that are not played as they are built in."""
    known = ((_printed().get(card.full_name), card) for card in cards)
    return {new.full_name for old, new in known if old and any(_changes(old, new, None))}


def notes_on_mentions(card: CardFacts, face: Face, changed: Iterable[str]) -> tuple[Note, ...]:
    """An `effect` may give the numbers of another card of its faction, as Bragg's does Freeze's."""
    kin = (name.split("/")[1] for name in changed if name.startswith(f"{card.faction}/"))
    named = (name for name in kin if re.search(rf"\b{re.escape(name)}", card.effect))
    others = series(sorted(name for name in named if name != card.name))
    if not others or face.rule != card.effect or not card.mechanisms:
        return ()
    return (Note(f"That text assumes the printed {others}. As played", reading_of(card, "player")),)


def listed_words(card: CardFacts) -> Row:
    """`effect` and `ruling` for a list of cards; for a user's also `reads_as` and `changed`."""
    if card.basis != "user":
        return {"effect": card.effect, "ruling": card.ruling}
    printed, cards = _printed().get(card.full_name), _printed().values()
    changes = list(_changes(printed, card, _lender(card))) if printed else []
    is_alike = any(c.ruling == card.ruling and c.mechanisms == card.mechanisms for c in cards)
    is_true = any(c.effect == card.effect and c.mechanisms == card.mechanisms for c in cards)
    is_own = all(other.ruling != card.ruling for other in cards)
    return {
        "effect": card.effect if is_true or all(c.effect != card.effect for c in cards) else "",
        "reads_as": spaced(_WALL * card.wall, reading_of(card)),
        "ruling": card.ruling if is_alike or is_own else "",
        "changed": "; ".join(changes),
    }


@functools.cache
def _printed() -> dict[str, CardFacts]:
    return {card.full_name: card for card in built_in().all_cards()}


def _lender(card: CardFacts) -> CardFacts | None:
    """The built-in card whose ability it has, unchanged: best of all the one of its own name."""
    lenders = [
        other
        for other in _printed().values()
        if card.ability in (other.ability, other.name)
        and other.is_unit == card.is_unit
        and other.mechanisms
        and other.mechanisms == card.mechanisms
    ]
    return min(lenders, key=lambda other: other.full_name != card.full_name, default=None)


def _changes(printed: CardFacts, card: CardFacts, lender: CardFacts | None) -> Iterator[str]:
    yield from differences(_stats(printed), _stats(card))
    old, new = printed.mechanisms, card.mechanisms
    own = printed.ability or "its ability"
    if old == new:
        if card.ability != printed.ability and new:
            yield f"{own} is called {card.ability or 'nothing'}"
    elif not new:
        yield f"it has lost {own}"
    elif card.ability != printed.ability or lender:
        yield f"it has {card.ability or 'another ability'} in place of {own}"
    elif _shape(old) != _shape(new):
        yield f"{own} works in another way"
    else:
        names = numbers_of(old)
        pairs = dict.fromkeys(zip(_numbers(old), _numbers(new), strict=True))
        changed = (pair for pair in pairs if pair[0] != pair[1])
        yield from (f"{names[was]} {now}, not {was[1]}" for was, (_, now) in changed)


def _stats(card: CardFacts) -> dict[str, object]:
    shown = {"attack", "life", "cost", "range"} if card.is_unit else {"life"} if card.wall else ()
    return card.model_dump(include={"rank", *shown}, by_alias=True)


def _shape(ability: Ability) -> Ability:
    return with_numbers(ability, lambda key, value: 0)


def _numbers(ability: Ability) -> list[tuple[str, int]]:
    """Every one, in its order."""
    found = []

    def note(key: str, value: int) -> int:
        found.append((key, value))
        return value

    with_numbers(ability, note)
    return found


def _stale_rules(card: CardFacts, rules: Mapping[str, int]) -> Iterator[str]:
    for knob, (usual, hooks, words) in _ASSUMED.items():
        if rules.get(knob, usual) != usual:
            own = (part.hook for part in parts_of(card.mechanisms) if isinstance(part, Mechanism))
            if re.search(words, card.effect) or any(hook in hooks for hook in own):
                yield f"{knob} {rules[knob]}, not {usual}"
