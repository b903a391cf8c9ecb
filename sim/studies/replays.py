"""One game of a batch, told in full."""

from collections.abc import Iterator

from sim.batch.chunks import Match
from sim.core.contract import Setup
from sim.core.knobs import show
from sim.core.players import Player


def replay(setup: Setup, player: Player, seed: int, index: int) -> Iterator[str]:
    choose = Match(setup, player).chooser()
    changes = "".join(f", {name}={show(value)}" for name, value in setup.variant.changes.items())
    changes += "".join(f", cards from {path}" for path in setup.variant.card_files)
    yield f"{setup.game.title}: {setup.faction} ({setup.deck.name} deck), played by {player.name}"
    yield f"Rules: {setup.variant.name}{changes}. Seed {seed}, game {index}."
    yield from setup.game.narrate(setup, seed, index, choose)
