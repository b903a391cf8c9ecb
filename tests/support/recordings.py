"""Whole games as text, kept beside the tests so that no change to a rule passes unseen."""

import os

from sim.lab.replays import replay


def lines_of(played, seed, index):
    return list(replay(played.setup, played.player, seed, index, played.rival))


def check_recording(folder, name, played):
    """If this fails on purpose, raise the game's version and run with RECORD=1."""
    path = folder / f"{name}.v{played.setup.game.version_of(played.setup)}.txt"
    text = "\n".join(lines_of(played, 0, 0)) + "\n"
    if os.environ.get("RECORD"):
        folder.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
    assert text == path.read_text("utf-8")
