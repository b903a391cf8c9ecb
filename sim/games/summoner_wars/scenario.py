"""The cards that a solo game starts with (S1-S3)."""

from sim.base.errors import InputError
from sim.base.names import fold
from sim.base.variants import Variant
from sim.contract.game import BLANK, Deck
from sim.games.summoner_wars.abilities.numbers import shape_of
from sim.games.summoner_wars.catalog import (
    BLANK_UNIT,
    MAGIC_TOKEN,
    WALL,
    CardFacts,
    Catalog,
    built_in,
)
from sim.games.summoner_wars.checks.horde import is_lost, needs_an_opponent
from sim.games.summoner_wars.decks.deck import retail_deck
from sim.games.summoner_wars.engine.state import HORDE, NOBODY, PLAYER, Pile
from sim.games.summoner_wars.knobs import MOST_HORDE_CARDS
from sim.games.summoner_wars.table import Slot, Table, lay_table, stock, summoner_in
from sim.games.summoner_wars.versions import is_built_in


def starting_table(variant: Variant, chosen: Deck | str) -> Table:
    """A faction's name stands for its retail deck."""
    if isinstance(chosen, str):
        chosen = retail_deck(chosen, variant.cards)
    summoner = summoner_in(chosen)
    deck = [(c, old) for c, old in chosen.dealt_cards() if c is not summoner and old is not WALL]
    walls = [(card, old) for card, old in chosen.dealt_cards() if old is WALL]
    walls.sort(key=lambda wall: wall[0] is WALL)  # what replaces a wall is kept before any wall
    deck += (walls + [(WALL, WALL)] * variant["walls_kept"])[: variant["walls_kept"]]
    slots = [
        Slot(summoner, PLAYER, Pile.HAND + PLAYER),
        *(Slot(card, PLAYER, Pile.DRAW + PLAYER, dealt_as=old) for card, old in deck),
        *(Slot(card, HORDE, Pile.DRAW + HORDE, dealt_as=old) for card, old in dealt_horde(variant)),
        *[Slot(MAGIC_TOKEN, NOBODY, Pile.MAGIC + PLAYER)] * variant["starting_magic"],
        *(
            Slot(card, PLAYER, Pile.RESERVE + PLAYER)
            for card in solo_stock(variant, chosen.faction)
        ),
    ]
    return lay_table(variant, slots)


def solo_stock(variant: Variant, faction: str) -> list[CardFacts]:
    return stock(variant, faction) if variant["created_walls"] else []


def dealt_horde(variant: Variant) -> list[tuple[CardFacts, CardFacts]]:
    """Each card after the variant's swaps, and the one that it is dealt as."""
    natives = variant.cards.horde_faction()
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
    natives = catalog.horde_faction()
    horde: list[CardFacts] = []
    for name in natives.horde:
        horde += [natives.cards.find(name)] * variant[f"horde.count.{fold(name)}"]
    for card in catalog.all_cards():
        if card.is_unit:
            horde += [card] * variant[f"horde.count.{card.path}"]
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
    printed = table.game.printed
    horde = {c.full_name: c for slot, c in table.cards.items() if printed[slot].owner == HORDE}
    return [
        f"The horde's {card.name} never uses {part}{card.ability or 'its ability'}: "
        "the horde makes no choices, pays for nothing and moves by its own rule (S19)."
        for card in horde.values()
        if (part := _lost_part(card)) is not None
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


def _lost_part(card: CardFacts) -> str | None:
    """A card that says which side uses what has lost nothing by that."""
    lost = [mechanism for mechanism in card.mechanisms if is_lost(mechanism)]
    if lost and len(lost) == len(card.mechanisms):
        return ""
    is_meant = any(mechanism.used_by == "horde" for mechanism in card.mechanisms)
    return "a part of " if not is_meant and any(not m.used_by for m in lost) else None
