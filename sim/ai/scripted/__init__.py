"""Policies written as a function `choose(view, actions)`, plain or jitted."""
