"""The game as text: notation, the drawn board, replays, scenes and position files."""
