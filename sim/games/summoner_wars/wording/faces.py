"""What a card says of itself as it is played, and how that differs from the built-in card."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from sim.cardkit.prose import changed_notes, differences, spaced
from sim.contract.game import BLANK, Row
from sim.contract.scenes import Note
from sim.games.summoner_wars.abilities.numbers import numbers_of, with_numbers
from sim.games.summoner_wars.abilities.schema import Ability
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, WALL, CardFacts, built_in
from sim.games.summoner_wars.second.cards import SecondCard
from sim.games.summoner_wars.second.catalog import built_in as boxed
from sim.games.summoner_wars.wording.ability_text import User, reading_of

_NEVER_USED = (
    "It never uses this ability: it makes no choices, pays for nothing and moves by its own rule."
)
_WALL = "It blocks moves and shots, can be attacked, and lets its side summon next to it."
_STRUCTURE = "It is a structure: it is built, blocks moves and shots, and can be attacked."
_GATE = "Its side summons next to it."
_PLAIN = {
    WALL.name: _WALL,
    MAGIC_TOKEN.name: "It is worth 1 magic, and is no card of a deck.",
    BLANK: "It stands in for a card that was taken out, and has no ability.",
}


class Face(NamedTuple):
    rule: str
    notes: tuple[Note, ...] = ()


def rule_of(card: CardFacts, user: User = None) -> str:
    """From its mechanisms alone, since an `effect` is only a remark."""
    if card.is_second:
        is_gate = not card.faction and not card.is_rule
        return (
            spaced(_STRUCTURE * card.wall, _GATE if is_gate else reading_of(card))
            or "It has no ability."
        )
    if not card.faction and not card.is_rule:
        return _PLAIN[card.name]
    return spaced(_WALL * card.wall, reading_of(card, user)) or "It has no ability."


@functools.lru_cache(maxsize=2048)
def face_of(card: CardFacts, holder: User = "player") -> Face:
    """`card` is as the knobs left it."""
    notes = changed_notes(changes_of(card))
    if holder != "player" and (played := reading_of(card, holder)) != reading_of(card, "player"):
        notes += (Note("In the horde", played or _NEVER_USED),)
    return Face(rule_of(card, "player"), notes)


def changes_of(card: CardFacts) -> list[str]:
    """How it differs from the built-in card of its name."""
    printed = _printed(card.is_second).get(card.full_name)
    return list(_changes(printed, card, _lender(card))) if printed else []


@functools.lru_cache(maxsize=2048)
def listed_words(card: CardFacts) -> Row:
    """For a list of cards. A built-in text is left out where the card no longer bears it out."""
    cards = [*_printed(card.is_second).values()]
    cards += [each.adjusted for each in cards if isinstance(each, SecondCard) and each.adjusted]
    words = {"reads_as": rule_of(card), "changed": "; ".join(changes_of(card))}
    for key in ("effect", "ruling"):
        sources = [each for each in cards if getattr(each, key) == getattr(card, key)]
        is_true = not sources or any(each.mechanisms == card.mechanisms for each in sources)
        words[key] = getattr(card, key) if is_true else ""
    return words


@functools.cache
def _printed(is_second: bool) -> dict[str, CardFacts]:
    return {card.full_name: card for card in (boxed() if is_second else built_in()).all_cards()}


def _lender(card: CardFacts) -> CardFacts | None:
    """The built-in card whose ability it has, unchanged: best of all the one of its own name."""
    lenders = [
        other
        for other in _printed(card.is_second).values()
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
    return card.model_dump(
        include={"rank", *shown, *["cost", "phase"] * card.is_second}, by_alias=True
    )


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
