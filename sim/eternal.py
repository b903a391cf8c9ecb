"""The types that an Eternal policy is given, for annotations. All these names are public."""

from sim.games.eternal.view.things import Action, Card, View

__all__ = ["Action", "Card", "View"]
