"""The fewest changes to the cards that make the factions even."""

from sim.studies.balance.study import Balancing

STUDY = Balancing
