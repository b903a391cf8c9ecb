"""Settings that bring a deck to a target, and ordered levels of difficulty."""

from sim.studies.calibrate.study import Calibration

STUDY = Calibration
