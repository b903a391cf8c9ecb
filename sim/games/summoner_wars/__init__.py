"""Summoner Wars, first edition."""

from sim.games.summoner_wars.duel import DUEL
from sim.games.summoner_wars.solo import SOLO

__all__ = ["DUEL", "SOLO"]
