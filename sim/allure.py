"""The types that a Legacy's Allure policy is given, for annotations. All these names are public."""

from sim.games.allure.view.things import Action, Card, Hex, Keyword, Side, Unit, View

__all__ = ["Action", "Card", "Hex", "Keyword", "Side", "Unit", "View"]
