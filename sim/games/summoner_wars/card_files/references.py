"""Checks the names by which a user's cards and decks refer to other cards."""

from collections.abc import Mapping, Sequence
from typing import Any

from sim.base.errors import InputError, located, tolerated
from sim.base.names import Names, fold, shorten
from sim.formats.files import Record
from sim.games.summoner_wars.abilities.schema import Cards, references_of, steps_of
from sim.games.summoner_wars.abilities.vocabulary import Verb
from sim.games.summoner_wars.board import ROWS, SQUARES, row_of
from sim.games.summoner_wars.catalog import CardFacts, Catalog, Faction


def respelled(card: CardFacts, catalog: Catalog, rules: Sequence[CardFacts] = ()) -> CardFacts:
    """With each name that it mentions as the engine has it, which compares letter for letter."""
    exact = {}
    for key, name in dict.fromkeys(references_of(card.mechanisms)):
        with tolerated(), located(f"mechanism, {key}"):
            if key in ("marker", "counter"):
                _made(key, [*catalog.all_cards(), *rules]).find(name)
            elif key == "faction":
                exact[key, name] = catalog.factions.find(name).name
            elif key == "ability":
                abilities = {known.ability: known.ability for known in catalog.all_cards()}
                exact[key, name] = Names("ability", abilities).find(name)
            else:
                own = [catalog.factions.find(card.faction)] if card.faction else []
                exact[key, name] = catalog.find_card(name, *own).full_name
    if all(name == spelling for (_, name), spelling in exact.items()):
        return card
    return card.model_copy(update={"mechanisms": _with_names(card.mechanisms, exact)})


def _with_names(node: Any, exact: Mapping[tuple[str, str], str], key: str = "") -> Any:
    """`key` is that of a description, if the node is its value."""
    if isinstance(node, str):
        return exact.get((key, node), node)
    if isinstance(node, tuple):
        return tuple(_with_names(item, exact, key) for item in node)
    if not isinstance(node, Record):
        return node
    new = {k: _with_names(value, exact, k * isinstance(node, Cards)) for k, value in node}
    return node.model_copy(update={k: new[k] for k, value in node if new[k] != value})


def _made(key: str, cards: Sequence[CardFacts]) -> Names[str]:
    """The markers or the counters that some card puts on another."""
    steps = [step for card in cards for step in steps_of(card.mechanisms)]
    if key == "marker":
        names, hint = (
            [step.ability or step.marker * (step.verb == Verb.GRANT) for step in steps],
            "Give it with a grant that has `ability`.",
        )
    else:
        names = [step.counter for step in steps if step.verb == Verb.ADD_COUNTERS]
        hint = "Put one on a card with add_counters."
    return Names(key, {name: name for name in names if name}, hint)


def _parts(faction: Faction) -> dict[str, tuple[str, Sequence[str]]]:
    deck = faction.deck
    assert deck is not None
    return {
        "summoner": ("summoner", [deck.summoner]),
        "champions": ("champion", deck.champions),
        "mutations": ("mutation", deck.mutations),
        "commons": ("common", list(deck.commons)),
        "events": ("event", list(deck.events)),
        "side_pile": ("wall, a common or a champion", list(deck.side_pile)),
    }


def check_role(card: CardFacts, faction: Faction, has_new_deck: bool) -> None:
    """A replaced card must still fit the deck or the horde that holds it."""
    if card.name in faction.horde and not card.is_unit:
        raise InputError("the horde holds this card. Make it a unit.")
    if faction.deck and not has_new_deck:
        for part, (rank, names) in _parts(faction).items():
            if card.name in names and card.rank not in rank:
                raise InputError(
                    f"the retail deck has it as one of its {part}. "
                    f"Make it a {rank}, or give the faction a new [deck]."
                )


def check_deck(faction: Faction) -> None:
    for part, (rank, names) in _parts(faction).items():
        for name in names:
            with tolerated(), located(part):
                if (card := faction.find(name)).rank not in rank:
                    raise InputError(f"{card.name} is of the class {card.rank}. Name a {rank}.")
    assert faction.deck is not None
    free = {name for name, square in SQUARES.items() if row_of(square) < ROWS // 2}
    for number, placing in enumerate(faction.deck.setup, start=1):
        with tolerated(), located(f"setup, entry {number}"):
            is_wall = fold(placing.card) == fold(faction.wall.name)
            card = faction.wall if is_wall else faction.find(placing.card)
            if not is_wall and card.rank not in ("summoner", "champion", "common"):
                raise InputError(
                    f"{card.name} cannot start on the board. Name a unit or {faction.wall.name}."
                )
            if fold(placing.square) not in free:
                raise InputError(
                    f"{shorten(placing.square)!r} is no free square of its own half. "
                    "Give each card its own, from a1 to f4."
                )
            free.remove(fold(placing.square))
