"""Compiles kernels with numba and keeps the machine code between runs."""

from sim.core.jit.compiler import compiled

__all__ = ["compiled"]
