"""Compiles kernels with numba and keeps the machine code between runs."""

from sim.base.cores import available_cores
from sim.kernel.kernels import Function


def compiled(entry: Function, **structs: type) -> Function:
    """The machine code of a kernel, or the kernel itself when the JIT is off.

    `structs` binds the type variables in its annotations, by name.
    """
    from sim.kernel.jit import compiler  # only now, so that `talus --help` need not wait for numba

    return compiler.compiled(entry, structs)


def compile_meanwhile(entry: Function) -> None:
    """Starts on a large kernel that will be needed soon, if there is a core to spare."""
    from sim.kernel.jit import compiler

    if available_cores() > 1:
        compiler.compile_meanwhile(entry)
