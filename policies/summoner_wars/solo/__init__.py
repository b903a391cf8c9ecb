"""The heuristic against the horde."""
