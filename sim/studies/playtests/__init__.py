"""The skill of people who logged their games, and where those disagree with the simulation."""

from sim.studies.playtests.study import Playtests

STUDY = Playtests
