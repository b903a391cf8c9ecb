"""Where a step may put a card."""

from sim.games.summoner_wars.abilities.filters import region
from sim.games.summoner_wars.abilities.subjects import partner_of
from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.vocabulary import Destination, Hook, Rank
from sim.games.summoner_wars.board import BOARD, Squares, below, bit
from sim.games.summoner_wars.engine.places import empty_squares, free_vines, vine_in_stock
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import BOTTOM, HORDE, PLAYER, Card, Frame, Game, is_duel
from sim.kernel.kernels import kernel, slow_kernel


@slow_kernel
def _named_squares(game: Game, frame: Frame, step: Step, card: Card) -> Squares:
    other = game.pieces[frame.other]
    if step.destination == Destination.VACATED:
        return bit(frame.other_origin) & BOARD
    if step.destination == Destination.OWN_VACATED:
        return bit(frame.origin) & BOARD
    if step.destination == Destination.UNDER_OTHER:
        return bit(other.square) & BOARD
    if step.destination == Destination.BELOW_OTHER:
        if not other.square:
            return 0
        viewer = frame.side if is_duel(game) else BOTTOM
        return bit(square_seen_by(viewer, below(square_seen_by(viewer, other.square)))) & BOARD
    partner = partner_of(game, frame, step.targets, card)
    return region(game, game.rules.filters[step.targets], frame.card, partner, frame.side)


@kernel
def destinations(game: Game, frame: Frame, step: Step, card: Card) -> Squares:
    """A Vine Wall fills its square, unless the step asks for one or for a unit's own place."""
    room = empty_squares(game)
    with_vines = room | (free_vines(game) if game.printed[card].rank != Rank.WALL else 0)
    squares = _named_squares(game, frame, step, card)
    if step.destination == Destination.BELOW_OTHER:  # S20
        return squares & room or bit(frame.origin) & with_vines
    if step.destination or game.rules.filters[step.targets].on_vine:
        return squares & with_vines
    if game.rules.mechanisms[frame.mechanism].hook == Hook.STOPPED_ON and card == frame.other:
        room |= bit(game.pieces[card].square)  # the mover has left it
    return squares & room


@kernel
def barred_ends(game: Game, frame: Frame, step: Step, card: Card) -> Squares:
    """Where a step's `to` lets no move end."""
    return BOARD & ~_named_squares(game, frame, step, card) if step.targets else 0


@kernel
def vine_destinations(game: Game, frame: Frame, step: Step) -> Squares:
    """One wall to a square. A vine grows beneath a unit where the step names the very square."""
    vine = vine_in_stock(game, frame.side)
    room = empty_squares(game)
    if step.destination and game.printed[vine].is_vine:
        room = ~(game.walls[PLAYER] | game.walls[HORDE] | game.rules.blocked)
    return _named_squares(game, frame, step, vine) & room if vine else 0
