"""Reads a deck as people write one down.

`markup` makes a post plain text. `tokens`, `segments`, `phrases` and `lines` read a line of it as
`entries`, and `tables` a row; `words` is their vocabulary. `marks`, `sections` and `repeats` tell
what is in the deck from what was taken out or only talked about. `deck_list` has the game build
the deck from those `items`, and `totals` checks it.
"""
