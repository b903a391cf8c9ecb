"""Notes how far each mechanism of one card gets, so that a check can say why it did nothing."""

from sim.games.summoner_wars.abilities.filters import clause_holds
from sim.games.summoner_wars.abilities.tables import Condition
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Frame, Game, Got, Progress, Side
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@kernel
def is_watching(game: Game) -> bool:
    return game.keeps_counts and game.watch.name != 0


@kernel
def _is_watched(game: Game, index: int, holder: Card) -> bool:
    if not is_watching(game):
        return False
    printed = game.printed[holder]
    if printed.abilities >> index & 1:
        return printed.name == game.watch.name
    return game.watch.gifts >> index & 1 != 0


@slow_kernel
def _note_clauses(
    game: Game,
    progress: Progress,
    condition: Condition,
    card: Card,
    other: Card,
    picked: Card,
    side: Side,
) -> None:
    held = 0
    for clause in each_bit(condition.clauses):
        held |= clause_holds(game, condition, clause, card, other, picked, side) << clause
    progress.clauses |= held
    progress.times[Got.REACHED] += 1
    progress.times[Got.HELD] += held == condition.clauses


@kernel
def watch_condition(
    game: Game, index: int, holder: Card, card: Card, other: Card, side: Side
) -> None:
    """As a mechanism's moment comes. `card` is the holder, or the card under its aura."""
    if _is_watched(game, index, holder):
        progress, condition = game.watch.mechanisms[index], game.rules.mechanisms[index].condition
        _note_clauses(game, progress, condition, card, other, NO_CARD, side)


@kernel
def watch_mechanism(game: Game, index: int, holder: Card, got: int) -> None:
    if _is_watched(game, index, holder):
        game.watch.mechanisms[index].times[got] += 1
        game.watch.running |= (got == Got.USED) << index


@slow_kernel
def watch_step(game: Game, frame: Frame, got: int) -> None:
    """A use of a mechanism has worked once any of its steps has."""
    if not _is_watched(game, frame.mechanism, frame.card):
        return
    progress, condition = game.watch.steps[frame.cursor], game.rules.steps[frame.cursor].condition
    if got == Got.REACHED:
        _note_clauses(game, progress, condition, frame.card, frame.other, frame.picked, frame.side)
        return
    progress.times[got] += 1
    if got == Got.WORKED and game.watch.running >> frame.mechanism & 1:
        game.watch.running ^= 1 << frame.mechanism
        watch_mechanism(game, frame.mechanism, frame.card, got)
