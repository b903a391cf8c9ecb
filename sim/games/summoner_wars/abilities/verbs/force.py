"""Forcing: a card slides along its row or column, which is no move (B28)."""

from sim.games.summoner_wars.abilities.filters import matching_squares
from sim.games.summoner_wars.abilities.subjects import named_card, partner_of
from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.traits import has
from sim.games.summoner_wars.abilities.vocabulary import Heading, Hook, Obstacle, Subject
from sim.games.summoner_wars.board import (
    LINES,
    LONGEST_LINE,
    NO_SQUARE,
    Direction,
    Square,
    Squares,
    bit,
    column_of,
    contains,
    distance,
    next_to,
    row_of,
)
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    argument_of,
    card_of,
    make_action,
    number_of,
    offer,
)
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import empty_squares, last_square, relocate
from sim.games.summoner_wars.engine.second.walks import begin_slide
from sim.games.summoner_wars.engine.state import (
    BOTTOM,
    NO_CARD,
    TOP,
    Card,
    Frame,
    Game,
    is_duel,
    is_second,
)
from sim.games.summoner_wars.engine.wounds import add_victim, add_victims, begin_wounds
from sim.kernel.kernels import kernel, slow_kernel

_HALF_TURN = Direction.DOWN - Direction.UP


@kernel
def _furthest(game: Game, frame: Frame, step: Step, origin: Square, direction: int) -> int:
    """How far its heading lets it go that way. One that is pulled stops where it is nearest."""
    is_upright = direction in (Direction.UP, Direction.DOWN)
    if step.heading == Heading.ANY:
        return step.amount.base
    if step.heading == Heading.SIDEWAYS:
        return 0 if is_upright else step.amount.base
    if step.heading >= Heading.FORWARD:
        is_up = (step.heading == Heading.FORWARD) == (frame.side == BOTTOM)
        return step.amount.base * (direction == (Direction.UP if is_up else Direction.DOWN))
    was_picked = step.around == Subject.PICKED and frame.count > 0
    centre = last_square(game, frame.centre if was_picked else named_card(game, frame, step.around))
    gap = row_of(centre) - row_of(origin) if is_upright else column_of(centre) - column_of(origin)
    gap = gap if direction < Direction.DOWN else -gap
    if not centre or centre == origin or (step.straight and abs(gap) != distance(origin, centre)):
        return 0
    if step.heading == Heading.AWAY:
        return step.amount.base * (gap <= 0)
    return min(max(gap, 0), step.amount.base)


@slow_kernel
def _slide(
    game: Game, frame: Frame, step: Step, card: Card, direction: int, spaces: int
) -> tuple[Square, Squares, bool]:
    """Where it ends, the cards that it meets, and whether it went the whole way."""
    passable = game.occupied if step.obstacle == Obstacle.PASS else 0
    if step.targets:
        partner = partner_of(game, frame, step.targets, card)
        passable = matching_squares(game, step.targets, frame.card, partner, frame.side)
    square = end = game.pieces[card].square
    met = 0
    for _ in range(min(spaces, LONGEST_LINE + 1)):
        square = next_to(square, direction)
        is_free = contains(empty_squares(game), square)
        met |= bit(square) & game.occupied
        if not is_free and not contains(passable, square):
            return end, met, False
        end = square if is_free else end
    return end, met, end == square


@slow_kernel
def offer_forces(game: Game, frame: Frame, step: Step, card: Card) -> None:
    """An action's argument is the spaces tried, and then the direction."""
    origin = game.pieces[card].square
    if game.printed[card].is_vine or has(game, card, Hook.STEADFAST, NO_CARD):
        return
    for line in LINES:
        direction = line ^ _HALF_TURN if is_duel(game) and game.active == TOP else line
        furthest = _furthest(game, frame, step, origin, direction)
        for spaces in range(1 if step.up_to else max(furthest, 1), furthest + 1):
            end, _, is_whole = _slide(game, frame, step, card, direction, spaces)
            stops = not is_whole and step.obstacle == Obstacle.STOP
            crashes, falls_short = step.crash > 0, end != origin and not step.up_to
            if is_whole or (stops and (crashes or falls_short)):
                hit = next_to(end, direction) if stops and crashes else NO_SQUARE
                offer(game, make_action(Kind.CHOOSE, card, hit or end, spaces | direction << 8))
            if stops:
                break


@slow_kernel
def perform_force(game: Game, frame: Frame, step: Step, action: Action) -> None:
    card, direction = card_of(action), argument_of(action) >> 8
    end, met, is_whole = _slide(game, frame, step, card, direction, number_of(action))
    origin, first = game.pieces[card].square, game.victim_count
    if is_second(game):
        walk = begin_slide(game, frame, card, direction, distance(origin, end))
        walk.number, walk.barred = step.crash, met | (0 if is_whole else bit(end))
        return
    if end != origin:
        relocate(game, card, end)
    note(game, Note.FORCED, card, NO_CARD, origin)
    if step.crash:
        if not is_whole:
            add_victim(game, card)
        add_victims(game, met, 0)
    for index in range(first, game.victim_count):
        game.pieces[game.victims[index]].incoming += step.crash
    if game.victim_count > first:
        begin_wounds(game, first, frame.card, frame.side, NO_CARD)
