"""Plays many games: chunks of seeds on a pool of threads."""
