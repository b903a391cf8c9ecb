"""What a game and a policy give the rest of Talus, which knows no game by name."""
