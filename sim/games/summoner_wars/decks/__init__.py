"""Decks: the retail ones, and users' own."""
