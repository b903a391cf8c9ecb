"""What the words of an ability can refer to at one point in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from sim.base.errors import InputError
from sim.games.summoner_wars.abilities.schema import Cards
from sim.games.summoner_wars.abilities.vocabulary import Hook

Kinds = frozenset[str]
SUMMONED = frozenset({"champion", "common", "mutation"})
UNITS = SUMMONED | {"summoner"}
WALLS = frozenset({"wall", "Vine Wall"})
STANDING = UNITS | WALLS
EVENTS = frozenset({"event"})
CARDS = STANDING | EVENTS
SIDES = frozenset({"side"})
RULES = frozenset({"rule"})  # a scenario's own
_KINDS = {"unit": UNITS, "wall": WALLS, "common": frozenset({"common", "mutation"})}


def refusal(key: str, cause: str, mend: str = "Remove it.") -> InputError:
    return InputError(f"`{key}` does nothing here: {cause}. {mend}")


def a(kinds: Iterable[str]) -> str:
    """Such as "a wall or an event"."""
    left = set(kinds)
    for word, group in _KINDS.items():
        left = left - group | {word} if group <= left else left
    return " or ".join(f"{'an' if word == 'event' else 'a'} {word}" for word in sorted(left))


@dataclass(frozen=True)
class Party:
    """All that a card may be, and where it may be."""

    kinds: Kinds
    side: str | None = None  # friend or enemy, where that is certain
    may_stand: bool = True
    may_be_piled: bool = False
    has_square: bool = True  # or has had one, from which distances count
    may_be_revealed: bool = False

    def off_the_board(self) -> "Party":
        return replace(self, may_stand=False, may_be_piled=True)

    def on_the_board(self) -> "Party":
        return replace(self, may_stand=True, has_square=True)

    def narrowed(self, cards: Cards | None) -> "Party":
        if cards is None:
            return self
        return replace(self, kinds=self.kinds & kinds_of(cards), side=self.side or cards.side)


def piled(kinds: Kinds, side: str | None = None) -> Party:
    return Party(kinds, side, may_stand=False, may_be_piled=True, has_square=False)


def kinds_of(cards: Cards) -> Kinds:
    kinds = frozenset(kind for rank in cards.ranks for kind in _KINDS.get(rank, {rank})) or CARDS
    if cards.mutated is not None:
        return kinds & {"mutation"} if cards.mutated else kinds - {"mutation"}
    return kinds


def party_of(cards: Cards) -> Party:
    """The cards that a description finds."""
    if cards.piles:
        found = piled(kinds_of(cards), cards.side)
        return replace(found, may_be_revealed="revealed" in cards.piles)
    return Party(STANDING).narrowed(cards)


class Edition(NamedTuple):
    is_second: bool = False
    is_active: bool = False  # the card is an active event (N40)


_FIRST = Edition()


@dataclass(frozen=True)
class Scope:
    hook: Hook
    own: Party
    other: Party | None = None
    picked: Party | None = None
    earlier: Party | None = None
    each: Party | None = None
    it: Party | None = None
    has_number: bool = False
    has_die: bool = False
    has_revealed: bool = False
    in_its_attack: bool = False  # it happens only as this card attacks
    has_attacked: bool = False  # and nothing in its ability lets it attack again
    names_phases: bool = False  # so an event may be played in another than its own
    has_shifted: bool = False  # a step may have taken a card from its square
    edition: Edition = _FIRST

    def named(self, key: str, word: str) -> Party:
        """The card that `key` names by a word."""
        if word == "summoner":
            return Party(frozenset({"summoner"}), "friend")
        party: Party | None = self.own if word == "self" else getattr(self, word)
        if party:
            return party
        if word == "other":
            cause = f"{self.hook.name.lower()} has no other party here"
            raise refusal(key, cause, 'Name another card, such as "picked" after a pick.')
        raise refusal(key, *_MISSING[word])


_MISSING = {
    "picked": ("no step before it picks a card", "Pick one first, in this list or one around it."),
    "earlier": ("fewer than two steps before it pick a card", 'Pick another, or write "picked".'),
    "each": ("the step just before it acts on no cards", "Name its cards with `pick` or `all`."),
    "it": ('"it" is the card that a step puts somewhere or aims', "Count from another card."),
}

_ANYONE = Party(STANDING, may_be_piled=True)
_FALLEN = Party(STANDING).off_the_board()
_CAUSE = Party(CARDS, may_be_piled=True)
_OTHERS = {
    **{hook: Party(STANDING) for hook in Hook if hook <= Hook.PIERCES},
    **{hook: Party(UNITS) for hook in Hook if Hook.WOUNDED_ON <= hook <= Hook.HIDDEN},
    Hook.CANNOT_ATTACK: Party(STANDING),
    Hook.GATEWAY: Party(UNITS, "friend"),
    Hook.ENEMY_STEPS_BESIDE: Party(UNITS, "enemy"),
    Hook.STOPPED_ON: Party(UNITS, "friend"),
    Hook.AFTER_ATTACKING: _ANYONE,
    Hook.AFTER_ATTACKED: Party(UNITS),
    Hook.ABOUT_TO_BE_WOUNDED: _CAUSE,
    Hook.WOUNDED_BY_ATTACK: Party(UNITS),
    Hook.ABOUT_TO_DESTROY: Party(STANDING),
    Hook.DESTROYED: _CAUSE,
    Hook.DESTROYS: _FALLEN,
    Hook.CARD_MOVED: Party(UNITS),
    Hook.CARD_ROLLED: _CAUSE,
    Hook.CARD_THREATENED: Party(STANDING),
    Hook.CARD_DESTROYED: _FALLEN,
    Hook.EVENT_PLAYED: piled(EVENTS),
    **{hook: Party(STANDING) for hook in Hook if Hook.SPECIAL_HITS <= hook <= Hook.HEALS},
    **{hook: Party(UNITS) for hook in Hook if Hook.HIT_BY_SPECIALS <= hook <= Hook.BLOCKS_SHOTS},
    **dict.fromkeys((Hook.NO_MAGIC, Hook.TARGETS, Hook.CARD_FORCED), Party(STANDING)),
    **dict.fromkeys((Hook.CARD_SUMMONED, Hook.CARD_TARGETS, Hook.CARD_ATTACKS), Party(UNITS)),
    Hook.ENEMY_STEPS_AWAY: Party(UNITS, "enemy"),
}


def opening_scope(hook: Hook, kinds: Kinds, giver: Party | None) -> Scope:
    """As a trait is looked up, or a trigger begins."""
    own, other = Party(kinds, "friend"), _OTHERS.get(hook)
    if kinds == SIDES and giver:
        own = replace(giver, side=None)
    elif kinds == RULES:
        own = replace(piled(kinds, "friend"), may_be_piled=False)
    elif kinds == EVENTS or hook in (Hook.INSTEAD_OF_SUMMONING, Hook.SUMMON_NEEDS):
        own = piled(kinds, None if hook == Hook.ANY_TIME else "friend")
        other = Party(STANDING) if hook == Hook.ANY_TIME else other
    elif hook == Hook.DESTROYED:
        own = own.off_the_board()
    elif hook == Hook.WOUNDED_BY_ATTACK:
        own = replace(own, may_be_piled=True)
    elif hook in (Hook.ANY_TIME, Hook.EFFECT_ENDS):  # its user need not be its holder
        own = replace(own, side=None)
        other = replace(giver, may_be_piled=True) if giver and hook == Hook.EFFECT_ENDS else None
    return Scope(hook, own, other)
