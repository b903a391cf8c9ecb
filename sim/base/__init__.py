"""Errors, names, limits, knobs and variants: what every other package may use."""
