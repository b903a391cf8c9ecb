"""One card as a table of a TOML file or a row of a sheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sim.base.errors import InputError, located, tolerated
from sim.base.knobs import Choice, Integer
from sim.base.names import Names, fold
from sim.cardkit.card_files import CardFile, Keys, as_text, checked_name
from sim.contract.game import BLANK, STAND_IN
from sim.formats.grids import plain_number
from sim.games.allure.cards.facts import BODY, NEUTRAL, NUMBERS, STRUCTURES, Card
from sim.games.allure.cards.phrases import Ability, Effect, read_abilities, read_keywords
from sim.games.allure.vocabulary import FIRST_KEYWORD, MOST, Stat, Type, Verb

COLUMNS = (
    *("name", "type", "faction", *NUMBERS),
    *("keywords", "abilities", "hero", "allows", "basis", "note"),
)
ERRATA = {("ursa-major", 11): 12, ("ursa-minor", 7): 8}  # L56
_TYPES = Choice(tuple(kind.name.lower() for kind in Type))
_BASES = Choice(("user", "listing", STAND_IN))
NOT_IN_NAMES = "/:;,"
OPTIONAL = {"range": 0, "mana": 0, "slots": 1}
_NOTHING = ("", "-", "none")


class File(CardFile):
    card_keys = COLUMNS

    faction: str = ""  # of the whole cards that name none

    def completed(self, heading: str, keys: Keys) -> Keys:
        has_none = "type" in keys and fold(as_text(keys.get("faction", ""))) in _NOTHING
        return keys | {"faction": self.faction} if has_none else keys


def card_of(keys: Keys) -> Card:
    given = {key: text for key in keys if fold(text := as_text(keys[key])) not in _NOTHING}
    name = _not_blank(keys["name"])
    with located("type"):
        kind = Type[_TYPES.parse(given.get("type", "")).upper()]
    if kind == Type.STRUCTURE:
        name = Names("structure", {each: each for each in STRUCTURES}).find(name)
    is_neutral = kind in (Type.ITEM, Type.STRUCTURE)
    with located("faction"):
        faction = NEUTRAL if is_neutral else given.get("faction", "")
        if faction or kind != Type.ABILITY:  # an ability's follows from its hero
            faction = _not_blank(checked_name(faction, NOT_IN_NAMES))
    with located("basis"):
        card = Card(name, faction, kind, _BASES.parse(given.get("basis", "user")))
    keywords: tuple[Effect, ...] = ()
    abilities: tuple[Ability, ...] = ()
    with tolerated(), located("keywords"):
        keywords = read_keywords(given.get("keywords", ""))
    with tolerated(), located("abilities"):
        abilities = read_abilities(given.get("abilities", ""), name)
    numbers, bonuses = _numbers(card, given)
    gold = numbers.pop("gold", 0)
    card = replace(
        card,
        printed_gold=gold,
        gold=ERRATA.get((fold(name), gold), gold),
        keywords=bonuses + keywords,
        abilities=abilities,
        hero=given.get("hero", ""),
        allows=given.get("allows", ""),
        note=" ".join(given.get("note", "").split()),
        **numbers,
    )
    with tolerated():
        _check(card)
    return card


def _not_blank(name: str) -> str:
    if fold(name) == fold(BLANK):
        raise InputError(f"{BLANK} is the card that `talus impact` swaps in. Choose another name.")
    return name


def _numbers(card: Card, given: Mapping[str, str]) -> tuple[dict[str, Any], tuple[Effect, ...]]:
    """An item's or an ability's power, health and the like are bonuses for the hero."""
    numbers, bonuses = {}, []
    for key, domain in NUMBERS.items():
        text = plain_number(given.get(key, ""))
        text = "0" if (key, fold(text)) == ("range", "melee") else text
        with tolerated(), located(key):
            if key in card.numbers:
                if not text and key not in OPTIONAL:
                    raise InputError("missing. Add it.")
                numbers[key] = domain.parse(text or OPTIONAL[key])
            elif card.is_held and key in BODY:
                if amount := Integer(-MOST, MOST).parse(text or 0):
                    bonuses.append(Effect(Verb.GIVE, amount, Stat[key.upper()], adds=True))
            elif text not in ("", "0"):
                raise InputError(f"this {card.type.name.lower()} has none. Leave it out.")
    return numbers, tuple(bonuses)


def _check(card: Card) -> None:
    if (card.type == Type.ABILITY) != bool(card.hero):
        raise InputError("hero: an ability names its hero, and no other card does. Mend it.")
    stats = [keyword.stat for keyword in card.keywords]
    for keyword in card.keywords:
        if stats.count(keyword.stat) > 1:
            raise InputError(f"keywords: {keyword.word} is given twice. Keep one.")
        if not card.is_held and keyword.stat < FIRST_KEYWORD:
            raise InputError(f"keywords: a unit's {keyword.word} is no keyword. Give it by itself.")
    if card.type in (Type.HERO, Type.TOKEN, Type.STRUCTURE) and any(
        ability.is_at_start for ability in card.abilities
    ):
        raise InputError("abilities: only a card that is bought has a start of battle. Drop it.")
