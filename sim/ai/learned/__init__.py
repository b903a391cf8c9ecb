"""The learned player: one small network with a policy head and a value head, for any game."""
