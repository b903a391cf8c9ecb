"""Abilities and events as data: their vocabulary, and the kernels that carry them out."""
