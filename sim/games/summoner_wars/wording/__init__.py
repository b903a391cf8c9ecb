"""Abilities in plain English, from their mechanisms. `ability_text.reading_of` is the way in."""
