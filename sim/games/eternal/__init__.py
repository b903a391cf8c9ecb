"""Eternal: Chronicles of the Throne, solo against Eremot."""

from sim.games.eternal.game import ETERNAL

__all__ = ["ETERNAL"]
