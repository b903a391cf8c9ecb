"""The heuristic of the duel."""
