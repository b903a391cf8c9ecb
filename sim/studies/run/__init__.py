"""Win rates by faction and policy."""

from sim.studies.run.study import WinRates

STUDY = WinRates
