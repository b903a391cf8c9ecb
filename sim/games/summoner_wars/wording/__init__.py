"""Abilities in plain English, made from their mechanisms. `reading.reading_of` is the way in."""
