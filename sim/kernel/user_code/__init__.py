"""Compiles a user's own @njit code. Nothing here is cached, or part of a kernel's fingerprint."""
