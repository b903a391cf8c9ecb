"""The installed version of Talus."""

import functools
from importlib.metadata import version

DISTRIBUTION = "talus-sim"


@functools.cache
def own_version() -> str:
    return version(DISTRIBUTION)
