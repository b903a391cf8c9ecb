"""Turns the file of a user's own game into a game like any other."""
