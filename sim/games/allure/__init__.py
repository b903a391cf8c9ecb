"""Legacy's Allure, in its summoner variant."""

from sim.games.allure.game import ALLURE

__all__ = ["ALLURE"]
