"""How the search spends a budget."""

from policies.summoner_wars.brain import Brain


def spend(brain: Brain, budget: int) -> None:
    brain.effort.searches = True
