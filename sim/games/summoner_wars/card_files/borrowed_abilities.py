"""Gives a card that only names an ability the mechanisms of that ability."""

import contextlib
import logging
from collections.abc import Iterable, Sequence

from sim.base.errors import InputError, located, tolerated
from sim.base.names import Names, fold
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.checks.abilities import check_ability, check_range

log = logging.getLogger(__name__)


def with_ability(
    place: str, card: CardFacts, replaced: CardFacts | None, cards: Iterable[CardFacts]
) -> CardFacts:
    """The card with its own mechanisms or borrowed ones, which must work on it."""
    is_own, card = bool(card.mechanisms), _with_mechanisms(place, card, replaced, cards)
    with contextlib.nullcontext() if is_own else located(f"ability {card.ability}"):
        check_ability(card)
        if not replaced or card.mechanisms != replaced.mechanisms:  # as free as the knob `range`
            with tolerated():
                check_range(card)
    return card


def _with_mechanisms(
    place: str, card: CardFacts, replaced: CardFacts | None, cards: Iterable[CardFacts]
) -> CardFacts:
    """Units borrow from units, events from events."""
    kin = [other for other in cards if other.mechanisms and other.is_unit == card.is_unit]
    if card.mechanisms:
        _check_not_stale(card, replaced, [other for other in kin if other is not card])
        return card
    if card.ability and fold(card.ability) != "none":
        lender = _lender(card, replaced, kin)
        keeps_text = card.effect and not (replaced and card.effect == replaced.effect)
        text = {} if keeps_text else {"effect": lender.effect, "ruling": lender.ruling}
        ability = lender.ability or lender.name
        return card.model_copy(update={"ability": ability, "mechanisms": lender.mechanisms, **text})
    if not card.is_unit and not card.wall:
        raise InputError("this event does nothing. Give it a mechanism, or an event as `ability`.")
    if card.is_unit and card.effect and not card.ability:
        log.warning(f"{place}: its effect is only text. Give it an ability or a mechanism.")
    return card.model_copy(update={"ability": ""})


def _lender(card: CardFacts, replaced: CardFacts | None, kin: Sequence[CardFacts]) -> CardFacts:
    by_name: dict[str, list[CardFacts]] = {}
    for key in ("ability", "name", "full_name"):
        found: dict[str, list[CardFacts]] = {}
        for other in kin:
            found.setdefault(getattr(other, key), []).append(other)
        by_name = found | by_name
    hint = "Name one that `talus list cards` shows, or give the card a mechanism."
    lenders = Names("ability", by_name, hint).find(card.ability)
    if replaced in lenders:
        return replaced
    lenders = [other for other in lenders if other.faction == card.faction] or lenders
    if any(other.mechanisms != lenders[0].mechanisms for other in lenders):
        names = " or ".join(other.full_name for other in lenders)
        raise InputError(f"ability: {card.ability} differs from card to card. Write {names}.")
    return lenders[0]


def _check_not_stale(card: CardFacts, replaced: CardFacts | None, kin: Sequence[CardFacts]) -> None:
    """In a sheet it is easy to change the ability's name and to overlook the cell beside it."""
    if not replaced or card.mechanisms != replaced.mechanisms:
        return
    if fold(card.ability) == fold(replaced.ability):
        return
    named = [other for other in kin if other.ability and fold(other.ability) == fold(card.ability)]
    if fold(card.ability) == "none" or (
        named and all(o.mechanisms != card.mechanisms for o in named)
    ):
        raise InputError(
            f"its ability is now {card.ability}, but its mechanisms are still those of "
            f"{replaced.ability or replaced.name}. Remove the mechanisms."
        )
