"""Totals over games, and the intervals, tests and ratings made from them. All pure functions."""
