"""Compiles one entry point into the cache, for `sim.kernel.jit.meanwhile`."""

import importlib
import sys

from sim.kernel.jit import compiled
from sim.kernel.switches import switched_on

if __name__ == "__main__":
    module, name, *switches = sys.argv[1:]
    entry = getattr(importlib.import_module(module), name)
    compiled(switched_on(entry) if switches else entry)
