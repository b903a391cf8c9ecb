"""The eight boxed decks."""

import functools
from dataclasses import replace
from pathlib import Path

from sim.base.names import Names
from sim.formats.files import read_shipped_toml
from sim.games.summoner_wars.catalog import Catalog, DeckFacts, Faction
from sim.games.summoner_wars.second.cards import GATE, STARTING_GATE, card_from
from sim.games.summoner_wars.second.legality import Building


def _load(path: Path) -> Faction:
    file = read_shipped_toml(path)
    name = file["faction"]
    cards = {
        keys["name"]: card_from(keys | {"faction": name}) for keys in file["unit"] + file["event"]
    }
    deck = DeckFacts.model_validate(file["deck"])
    return Faction(name, Names(f"{name} card", dict(cards)), deck, {}, rules=Building())


@functools.cache
def built_in() -> Catalog:
    loaded = map(_load, sorted((Path(__file__).parent / "boxes").glob("*.toml")))
    factions = Names("faction", {faction.name: faction for faction in loaded})
    return Catalog(factions, (STARTING_GATE, GATE))


@functools.lru_cache(maxsize=16)
def under(catalog: Catalog, rules: Building) -> Catalog:
    """The same cards, with other rules of deck building."""
    if all(faction.rules == rules for faction in catalog.factions.values()):
        return catalog
    factions = {each.name: replace(each, rules=rules) for each in catalog.factions.values()}
    return replace(catalog, factions=Names("faction", factions))
