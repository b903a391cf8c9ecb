"""Why a deck wins or loses."""

from sim.studies.explain.study import Explanation

STUDY = Explanation
