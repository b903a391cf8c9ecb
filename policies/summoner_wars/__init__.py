"""Players of Summoner Wars."""

from policies.summoner_wars.heuristic import HEURISTIC

__all__ = ["HEURISTIC"]
