"""One game of a batch, told in full."""

from collections.abc import Iterator

from sim.batch.chunks import Match
from sim.core.contract import Setup
from sim.core.knobs import show
from sim.core.players import Player, Rival


def replay(
    setup: Setup, player: Player, seed: int, index: int, rival: Rival | None = None
) -> Iterator[str]:
    """With a rival, the player goes first in the games of even index."""
    seatings = Match(setup, player, rival).seatings
    deal, seat = divmod(index, len(seatings))
    sides = [_side(setup, player)]
    if rival:
        sides.insert(1 - seat, _side(setup.other_side(), rival.player))
        yield from (setup.game.title, f"First player: {sides[0]}", f"Second player: {sides[1]}")
    else:
        yield f"{setup.game.title}: {sides[0]}"
    changes = "".join(f", {name}={show(value)}" for name, value in setup.variant.changes.items())
    changes += "".join(f", cards from {path}" for path in setup.variant.card_files)
    yield f"Rules: {setup.variant.name}{changes}. Seed {seed}, game {index}."
    yield from setup.game.narrate(seatings[seat].setup, seed, deal, seatings[seat].chooser())


def _side(setup: Setup, player: Player) -> str:
    return f"{setup.faction} ({setup.deck.name} deck), played by {player.name}"
