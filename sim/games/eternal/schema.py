"""A card and its abilities as a file gives them, and which words go together."""

import re
from collections import Counter
from itertools import takewhile
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from sim.base.errors import InputError
from sim.base.knobs import Domain, Flag, Integer
from sim.base.names import Names, fold
from sim.cardkit.card_files import checked_name
from sim.cardkit.card_knobs import Change
from sim.contract.game import STAND_IN
from sim.formats.files import Record
from sim.games.eternal.engine.state import MOST_ABILITIES
from sim.games.eternal.vocabulary import (
    CardType,
    Condition,
    Effect,
    Influence,
    Pool,
    Skill,
    Target,
    Trigger,
    word_of,
)
from sim.kernel.kernels import Codes

NUMBER, STRENGTH, COPIES = Integer(0, 20), Integer(1, 20), Integer(0, 20)
_MOST_SYMBOLS = 2
_ON_UNITS = "this unit two_units own_units enemy_attackers all_units"
# For each effect: the keys that it needs, the further keys that it takes, and its targets.
_GRAMMAR = {
    "power": ("amount", "per_attacker", ""),
    "health": ("amount", "per_attacker", ""),
    "lose_health": ("amount", "per_attacker", ""),
    "damage": ("amount target", "per_attacker", "player enemy both_players"),
    "draw": ("amount", "", ""),
    "tokens": ("amount token", "per_attacker", ""),
    "acquire": ("", "up_to type", ""),
    "banish_row": ("", "up_to type", ""),
    "strengthen": ("amount target", "up_to", _ON_UNITS),
    "weaken": ("amount target", "up_to", _ON_UNITS),
    "defend": ("amount target", "up_to", _ON_UNITS),
    "grant": ("skill target", "up_to", _ON_UNITS),
    "strip": ("skill target", "up_to", _ON_UNITS),
    "destroy": ("target", "up_to", _ON_UNITS),
}
_OF_EFFECTS = ("amount", "target", "skill", "token", "up_to", "type", "per_attacker")
_PICKING = ("voidbind", "acquire", "banish_row", "show_influence", "destroy_relic", "sacrifice")
_PICKED = ("unit", "two_units", "player")
_CONDITIONS = [
    *(word_of(c) for c in Condition if c not in (Condition.INFLUENCE, Condition.SKILL)),
    *map(word_of, (*Influence, *Skill)),
]


def slug(name: str) -> str:
    """A card's name as knobs spell it."""
    return re.sub(r"[\W_]+", "-", re.sub("['\u2019]", "", fold(name))).strip("-")


def _one_of(what: str, words: type[Codes] | list[str]) -> BeforeValidator:
    spelt = words if isinstance(words, list) else list(map(word_of, words))
    known = Names(what, {word: word for word in spelt}, f"Choose from {', '.join(spelt)}.")
    return BeforeValidator(lambda raw: known.find(re.sub("['\u2019]", "", str(raw))))


def _some_of(what: str, codes: type[Codes]) -> BeforeValidator:
    """A list, or one cell with commas. They come back in the vocabulary's order."""
    find: Any = _one_of(what, codes).func

    def parse(raw: object) -> tuple[str, ...]:
        parts = raw if isinstance(raw, (list, tuple)) else re.split(r"[,;/+]", str(raw))
        words = {find(part) for part in parts if fold(str(part)) not in ("", "none")}
        return tuple(word for word in map(word_of, codes) if word in words)

    return BeforeValidator(parse)


def within(domain: Domain) -> BeforeValidator:
    return BeforeValidator(domain.parse)


def _checked_name(raw: object) -> str:
    name = checked_name(raw)
    if not slug(name):
        raise InputError(f"{name!r} is no name. Give one with a letter or a digit.")
    return name


Name = Annotated[str, BeforeValidator(_checked_name)]
Number = Annotated[int, within(NUMBER)]
Switch = Annotated[bool, within(Flag())]
Skills = Annotated[tuple[str, ...], _some_of("skill", Skill)]


class AbilityFacts(Record):
    when: Annotated[str, _one_of("trigger", Trigger)] = "played"
    condition: Annotated[str, _one_of("condition", _CONDITIONS)] = Field("always", alias="if")
    at_least: Number | None = None
    do: Annotated[str, _one_of("effect", Effect)]
    amount: Number | None = None
    target: Annotated[str, _one_of("target", Target)] | None = None
    skill: Annotated[str, _one_of("skill", Skill)] | None = None
    token: Name | None = None
    up_to: Number | None = None
    type: Annotated[str, _one_of("type", CardType)] | None = None
    per_attacker: Switch = False
    banishes_this: Switch = False
    or_else: Switch = False
    eremot_skips: Switch = False

    @property
    def picks(self) -> bool:
        return self.do in _PICKING or self.target in _PICKED

    @model_validator(mode="after")
    def _check_grammar(self) -> Self:
        needed, allowed, targets = map(str.split, _GRAMMAR.get(self.do, ("", "", "")))
        for key in _OF_EFFECTS:
            is_given = getattr(self, key) is not None and getattr(self, key) is not False
            if key in needed and not is_given:
                raise InputError(f"{self.do} needs the key {key}. Add it.")
            if is_given and key not in needed + allowed:
                raise InputError(f"{self.do} takes no {key}. Remove it.")
        if self.target and self.target not in targets:
            raise InputError(
                f"{self.do} cannot have the target {self.target}. Choose from {', '.join(targets)}."
            )
        if self.target == "this" and self.up_to is not None:
            raise InputError("up_to limits which units are touched, and `this` is one. Remove it.")
        if (self.condition in ("units", "strength")) != (self.at_least is not None):
            raise InputError("at_least goes with the conditions units and strength. Give both.")
        if self.when != "played" and (self.picks or self.banishes_this or self.or_else):
            raise InputError(
                f"an ability with when = {self.when} cannot ask for a choice. "
                "Give it an effect that picks nothing."
            )
        if self.when.endswith("hits") and self.do == "power":
            raise InputError("power from a hit would come in the wrong turn. Give another effect.")
        if self.or_else and self.condition != "always":
            raise InputError("a second option has no `if` of its own. Put it on the first.")
        if why := self._why_idle():
            raise InputError(why)
        return self

    def _why_idle(self) -> str:
        """For words that each make sense, and together could never do anything."""
        if self.up_to == 0 and self.target:
            return "up_to: no unit has a strength of 0. Raise it, or leave it out for any unit."
        if self.banishes_this and (self.target == "this" or self.do == "show_influence"):
            return f"banishes_this: a banished card gets nothing from {self.do}. Remove one."
        is_of_blocking = self.do == "defend" or self.skill in ("endurance", "cant_block")
        if is_of_blocking and self.target == "enemy_attackers":
            return "target: an attacker never blocks (E22). Choose another target."
        if not self.when.endswith("hits"):
            return ""
        late = "a hit comes at the end of the other side's turn"
        if self.target == "this":
            return "target: a unit is discarded as it hits (E25). Choose another, or another when."
        if self.target == "enemy_attackers" or self.per_attacker:
            key = "per_attacker" if self.per_attacker else "target"
            return f"{key}: {late}, when that side has no attackers. Give another when."
        if self.condition in ("spell", "power"):
            return f"if: {late}, and {self.condition} counts only in your own. Give another if."
        return ""


class CardFacts(Record):
    name: Name
    pool: Annotated[str, _one_of("pool", Pool)] = "forge"
    type: Annotated[str, _one_of("type", CardType)]
    cost: Number = 0
    strength: Annotated[int, within(STRENGTH)] | None = None
    defense: Number = 0
    influence: Annotated[tuple[str, ...], _some_of("influence", Influence)] = ()
    skills: Skills = ()
    warp: Switch = False
    copies: Annotated[int, within(COPIES)] = 1
    abilities: tuple[AbilityFacts, ...] = ()
    basis: Annotated[str, _one_of("basis", ["listing", STAND_IN, "user"])] = "user"

    @property
    def is_unit(self) -> bool:
        return self.type == "unit"

    @property
    def faction(self) -> str:
        """Deck lists may put one before a name; no card here has any."""
        return ""

    @property
    def knob_prefix(self) -> str:
        return f"cards.{slug(self.name)}"

    def renumbered(self, change: Change) -> Self:
        """An ability's amount goes by its effect: `power`, and `power2` if the card has another."""
        own = {
            key: change(key, getattr(self, key), domain, meaning.format(self.name))
            for key, has_it, domain, meaning in (
                ("cost", self.pool in ("forge", "throne", "mercenary"), NUMBER, "the cost of {}"),
                ("strength", self.is_unit, STRENGTH, "the strength of {}"),
                ("defense", self.is_unit and self.pool != "token", NUMBER, "the Defense of {}"),
                ("copies", self.pool in ("forge", "starter"), COPIES, "copies of {}"),
                ("warp", self.pool == "forge", Flag(), "{} may be warped"),
            )
            if has_it
        }
        seen: Counter[str] = Counter()
        abilities = []
        for number, ability in enumerate(self.abilities, start=1):
            for key in ("amount", "up_to", "at_least"):
                if (value := getattr(ability, key)) is not None:
                    part = ability.do if key == "amount" else key
                    seen[part] += 1
                    part += str(seen[part]) if seen[part] > 1 else ""
                    meaning = f"`{key}` in ability {number} ({ability.do}) of {self.name}"
                    ability = ability.model_copy(update={key: change(part, value, NUMBER, meaning)})
            abilities.append(ability)
        return self.model_copy(update={**own, "abilities": tuple(abilities)})

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        if self.is_unit and self.strength is None:
            raise InputError("a unit needs a strength. Add it.")
        on_itself = any(a.target == "this" or a.when == "this_hits" for a in self.abilities)
        if not self.is_unit and (self.strength or self.defense or self.skills or on_itself):
            raise InputError(
                f"a {self.type} has no strength, Defense or skills, and cannot hit. "
                "Remove them, or make it a unit."
            )
        if len(self.influence) > _MOST_SYMBOLS:
            raise InputError(f"a card shows at most {_MOST_SYMBOLS} influences. Remove one.")
        if len(self.abilities) > MOST_ABILITIES:
            raise InputError(f"a card has at most {MOST_ABILITIES} abilities. Remove some.")
        extras = self.influence or self.skills or self.defense or self.abilities
        if self.pool == "token" and (extras or not self.is_unit):
            raise InputError("a token is a unit with only a name and a strength. Remove the rest.")
        for first, second in zip((None, *self.abilities), self.abilities, strict=False):
            if second.or_else and (not first or first.or_else or first.when != "played"):
                raise InputError(
                    "or_else marks the second of two options. Put a plain ability before it."
                )
        if why := self._why_idle():
            raise InputError(why)
        return self

    def _why_idle(self) -> str:
        if self.warp and self.pool != "forge":
            return "warp: only a card of the forge row is warped (E15). Remove it."
        if self.pool == "token" and self.copies != 1:
            return "copies: a token is only made by abilities, as often as they say. Remove it."
        on_hits = [ability for ability in self.abilities if ability.when.endswith("hits")]
        if on_hits and self.type in ("spell", "basic"):
            return f"when: a {self.type} is discarded before any unit hits (E20). Make it a relic."
        before_tokens = takewhile(lambda ability: ability.do != "tokens", on_hits)
        if any(ability.target == "own_units" for ability in before_tokens):
            return "target: own_units are discarded as they hit (E25). Give another when."
        return ""
