"""The work of the commands that are no studies: tuning, timing and playing by hand."""
