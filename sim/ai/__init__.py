"""Players for any game: the network, search and users' policies."""
