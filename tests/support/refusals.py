"""Expects an action of a position to be refused by a rule, and not for a typo of the test's."""

import pytest

from sim.base.errors import InputError

NOT_OFFERED = "it is not legal: it needs"  # the card cannot do that at all, just then
WRONG_TARGET = "it is not legal. Legal there"  # it can, but not there or to that card
TOO_FAR = "steps long"
BLOCKED = "holds a card"
HELD = "the unit is held"


def refused(entry, *causes):
    """Of the action with that number. A loop over several actions may have several causes."""
    assert causes
    return pytest.raises(InputError, match=f"actions, entry {entry}: .*({'|'.join(causes)})")
