"""Records, random keys, vectors and the compiler. Nothing else touches numba's internals."""
