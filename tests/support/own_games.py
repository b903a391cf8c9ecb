"""The example games, and copies of them with a line changed."""

import shutil
from pathlib import Path
from random import Random

from sim.contract.registry import find_game
from sim.kernel.structs import clone

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
PIG, FORDS, SHEET = (EXAMPLES / name for name in ("pig.py", "fords.py", "fords.csv"))
CAVES, BIDS = (Path(__file__).with_name(name) for name in ("caves.py", "bids.py"))


def edited(folder, original, old="", new=""):
    """The copy, and the line on which the new text starts."""
    text = original.read_text()
    assert old in text
    shutil.copy(SHEET, folder)
    path = folder / original.name
    path.write_text(text.replace(old, new, 1))
    return path, text[: text.index(old)].count("\n") + 1


def setup_of(path, *factions, **knobs):
    game = find_game(path)
    return game.set_up(game.variant(None, knobs), *factions or [next(iter(game.factions()))])


def positions(setup, index=0):
    """Each of one random game, played without the compiler. The last is its end."""
    (deal, step), record, chance = setup.game.uncompiled(), clone(setup.record), Random(index)
    deal(record, 0, index)
    while not record.outcome:
        yield clone(record)
        step(record, record.actions[chance.randrange(record.action_count)])
    yield record
