"""Refuses a mechanism that would do nothing where it stands: on its card, or in its ability."""
