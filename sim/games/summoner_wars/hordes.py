"""The horde's cards under a variant (S1, S31, S32, S38), and the abilities that it cannot use."""

from sim.base.errors import InputError, located
from sim.base.names import fold
from sim.base.variants import Variant
from sim.contract.game import BLANK
from sim.games.summoner_wars.abilities.numbers import shape_of
from sim.games.summoner_wars.board import NO_SQUARE, SQUARES
from sim.games.summoner_wars.catalog import (
    BLANK_UNIT,
    HORDE_FACTION,
    CardFacts,
    Catalog,
    Faction,
    built_in,
)
from sim.games.summoner_wars.checks.horde import is_lost, needs_an_opponent
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Pile
from sim.games.summoner_wars.knobs import MOST_HORDE_CARDS, STANDARD
from sim.games.summoner_wars.scenario_parts import NONE, Wave, parts_in
from sim.games.summoner_wars.table import Slot, Table
from sim.games.summoner_wars.versions import is_built_in


def horde_name(variant: Variant) -> str:
    """The faction whose cards it knows by their own names."""
    name: str = variant["horde.faction"]
    return HORDE_FACTION if name in (STANDARD, NONE) else name


def natives_of(variant: Variant) -> Faction:
    catalog: Catalog = variant.cards
    return catalog.led(horde_name(variant))


def boss_of(variant: Variant) -> CardFacts | None:
    catalog: Catalog = variant.cards
    return None if variant["horde.boss"] == NONE else catalog.find_card(variant["horde.boss"])


def boss_slots(variant: Variant) -> list[Slot]:
    boss, turn = boss_of(variant), variant["horde.boss_turn"]
    return [Slot(boss, HORDE, Pile.WAITING, turn=turn, is_boss=True)] if boss else []


def scripted_slots(variant: Variant) -> list[Slot]:
    slots = []
    for number, wave in enumerate(parts_in(Wave, variant["scenario.waves"]), start=1):
        with located(f"scenario.waves: entry {number}"):
            card = variant.cards.find_card(wave.card, natives_of(variant))
            if not card.is_unit:
                raise InputError(f"{card.name} is no unit, so it cannot enter. Name a unit.")
            if blocked := [name for name in wave.squares if name in variant["blocked_squares"]]:
                raise InputError(f"{blocked[0]} is one of the blocked_squares. Name another.")
        squares = [SQUARES[name] for name in wave.squares]
        squares += [NO_SQUARE] * ((wave.count or max(len(squares), 1)) - len(squares))
        slots += [Slot(card, HORDE, Pile.WAITING, square, turn=wave.turn) for square in squares]
    return slots


def dealt_horde(variant: Variant) -> list[tuple[CardFacts, CardFacts]]:
    """Each card after the variant's swaps, and the one that it is dealt as."""
    natives = natives_of(variant)
    before = _horde(variant)
    horde = list(before)
    for old, new in variant.swaps:
        is_blank = fold(new) == fold(BLANK)
        card = BLANK_UNIT if is_blank else variant.cards.find_card(new, natives)
        if not card.is_unit:
            raise InputError(f"{card.name} is no unit, so it cannot join the horde. Name a unit.")
        horde[max(n for n, each in enumerate(horde) if each.name_in(natives.name) == old)] = card
    return list(zip(horde, before, strict=True))


def _horde(variant: Variant) -> list[CardFacts]:
    catalog: Catalog = variant.cards
    natives = natives_of(variant)
    horde: list[CardFacts] = []
    if variant["horde.faction"] == STANDARD:
        for name in natives.horde:
            horde += [natives.cards.find(name)] * variant[f"horde.count.{fold(name)}"]
    elif variant["horde.faction"] != NONE:
        horde = [card for card in natives.retail_cards() if card.rank in ("champion", "common")]
    for card in catalog.all_cards():
        if card.is_unit:
            horde += [card] * variant[f"horde.count.{card.path}"]
    if (boss := boss_of(variant)) and boss in horde:
        horde.remove(boss)
    if len(horde) > MOST_HORDE_CARDS:
        raise InputError(
            f"the horde has {len(horde)} cards, and may have {MOST_HORDE_CARDS}. "
            "Lower some horde.count knobs."
        )
    _check_reserve(variant, horde)
    return horde


def _check_reserve(variant: Variant, horde: list[CardFacts]) -> None:
    names = [card.full_name for card in horde]
    for name in variant["horde.reserve_cards"]:
        if name not in names:
            raise InputError(f"horde.reserve_cards: the horde has no {name}. Raise its count.")
    fixed = sum(name in variant["horde.reserve_cards"] for name in names)
    if fixed > variant["horde.reserve"]:
        raise InputError(
            f"horde.reserve_cards names {fixed} cards, but the reserve holds "
            f"{variant['horde.reserve']}. Name fewer or raise horde.reserve."
        )


def lost_abilities(table: Table) -> list[str]:
    """A warning for each unit whose ability was given to a horde that cannot use it all (S19)."""
    natives = built_in().horde_faction().cards.values()
    as_printed = {(card.name, shape_of(card.mechanisms)) for card in natives}
    printed, is_eager = table.game.printed, table.game.rules.horde_optional_abilities
    horde = {c.full_name: c for slot, c in table.cards.items() if printed[slot].owner == HORDE}
    cause = "pays for nothing, has no hand or summoner, and moves by its own rule (S36)"
    if not is_eager:
        cause = "makes no choices, pays for nothing and moves by its own rule (S19)"
    return [
        f"The horde's {card.name} never uses {part}{card.ability or 'its ability'}: "
        f"the horde {cause}."
        for card in horde.values()
        if (part := _lost_part(card, is_eager)) is not None
        and (card.name, shape_of(card.mechanisms)) not in as_printed
    ]


def idle_cards(table: Table) -> list[str]:
    """A warning for each of the user's own abilities that this game gives nothing to work on."""
    printed = table.game.printed
    own = {c.full_name: c for slot, c in table.cards.items() if printed[slot].owner == PLAYER}
    return sorted(
        f"{card.name} gives the horde something that only an opponent in a duel can use (S22)."
        for card in own.values()
        if card.basis == "user"
        and needs_an_opponent(card.mechanisms)
        and not is_built_in(card.mechanisms)
    )


def _lost_part(card: CardFacts, is_eager: bool) -> str | None:
    """A card that says which side uses what has lost nothing by that."""
    lost = [mechanism for mechanism in card.mechanisms if is_lost(mechanism, is_eager)]
    if lost and len(lost) == len(card.mechanisms):
        return ""
    is_meant = any(mechanism.used_by == "horde" for mechanism in card.mechanisms)
    return "a part of " if not is_meant and any(not m.used_by for m in lost) else None
