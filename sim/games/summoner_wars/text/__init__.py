"""The game as text: notation, the drawn board, replays and position files."""
