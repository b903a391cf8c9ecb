"""Plays many games: blocks of indices on threads or a cluster, and keeps them."""
