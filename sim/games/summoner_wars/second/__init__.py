"""The second edition's cards, decks and knobs. Its rules are in the one engine."""
