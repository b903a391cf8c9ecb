"""What is printed on a card, and the numbers on it that are knobs."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from sim.base.knobs import Integer
from sim.base.names import fold
from sim.cardkit.card_knobs import Change
from sim.contract.game import BLANK, STAND_IN
from sim.games.allure.cards.phrases import Ability, Effect
from sim.games.allure.hexes import ANYWHERE
from sim.games.allure.vocabulary import MOST, Aim, Type

NEUTRAL = "Neutral"  # the faction of items and structures
STRUCTURES = ("Fountain", "Light Tower", "Heavy Tower")  # as a side numbers them
NUMBERS = {
    "gold": Integer(0, MOST),
    "power": Integer(0, MOST),
    "range": Integer(0, ANYWHERE),
    "movement": Integer(0, ANYWHERE),
    "health": Integer(1, MOST),
    "mana": Integer(0, MOST),
    "slots": Integer(0, 9),
}
BODY = ("power", "range", "movement", "health", "mana")  # the first stats


@dataclass(frozen=True)
class Card:
    name: str
    faction: str
    type: Type
    basis: str
    printed_gold: int = 0
    gold: int = 0  # its price in the variant (L56)
    power: int = 0
    range: int = 0
    movement: int = 0
    health: int = 0
    mana: int = 0
    slots: int = 0
    keywords: tuple[Effect, ...] = ()  # of an item or an ability: the hero's
    abilities: tuple[Ability, ...] = ()
    hero: str = ""  # whose ability it is
    allows: str = ""  # another faction, whose units its kingdom may hold
    note: str = ""

    @property
    def is_held(self) -> bool:
        return self.type in (Type.ITEM, Type.ABILITY)

    @property
    def is_one_off(self) -> bool:
        """L57."""
        return self.is_held and not self.keywords and all(a.is_at_start for a in self.abilities)

    @property
    def family_and_level(self) -> tuple[str, int]:
        """An ability's name may end in its level (L51)."""
        found = re.fullmatch(r"(.+)-(\d{1,2})", fold(self.name))
        return (found[1], int(found[2])) if found else (fold(self.name), 1)

    @property
    def knob_prefix(self) -> str:
        if self.type == Type.STRUCTURE:
            return fold(self.name).replace("-", "_")
        return f"cards.{fold(self.faction)}.{fold(self.name)}"

    @property
    def numbers(self) -> tuple[str, ...]:
        """Those of NUMBERS that it has."""
        if self.type == Type.STRUCTURE:
            return ("gold",) * (self.name != STRUCTURES[0]) + ("power", "range", "health", "mana")
        if self.is_held:
            return ("gold", "slots") if self.type == Type.ITEM else ("gold",)
        return ("gold", *BODY) if self.type == Type.UNIT else BODY

    def renumbered(self, change: Change) -> "Card":
        seen: Counter[str] = Counter()

        def number(part: str, value: int, domain: Integer) -> int:
            seen[part] += 1
            part += f"_{seen[part]}" * (seen[part] > 1)
            meaning = f"{self.name}: {part.replace('.', ', ').replace('_', ' ')}"
            return int(change(part, value, domain, meaning))

        def effect(prefix: str, old: Effect) -> Effect:
            part = prefix + old.word.replace(" ", "_")
            return replace(old, amount=number(part, old.amount, old.domain)) if old.domain else old

        def ability(old: Ability) -> Ability:
            prefix = "" if old.name == self.name else f"{fold(old.name)}."
            new = replace(old, effects=tuple(effect(prefix, each) for each in old.effects))
            if not old.is_at_start:
                new = replace(new, mana=number(f"{prefix}cost", old.mana, NUMBERS["mana"]))
            if old.aim != Aim.SELF:
                new = replace(new, reach=number(f"{prefix}within", old.reach, NUMBERS["range"]))
            return new

        own = {part: number(part, getattr(self, part), NUMBERS[part]) for part in self.numbers}
        keywords = tuple(effect("", each) for each in self.keywords)
        abilities = tuple(map(ability, self.abilities))
        return replace(self, keywords=keywords, abilities=abilities, **own)  # type: ignore[arg-type]


BLANK_CARD = Card(BLANK, NEUTRAL, Type.ITEM, STAND_IN)  # free, and gone once it is bought
