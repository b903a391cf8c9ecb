"""The types that a Summoner Wars policy is given, for annotations. All these names are public."""

from sim.games.summoner_wars.view.things import Action, Card, Side, Square, View

__all__ = ["Action", "Card", "Side", "Square", "View"]
