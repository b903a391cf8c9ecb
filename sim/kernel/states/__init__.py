"""The state of a user's own game: one row of cells, which their rules read through its shape."""
