"""Where a unit can move in the second edition (N14, N15), and by which path.

A move's argument is its steps. If its path has a consequence, the flag WITH_PATH follows, and then
two bits for each step. For each end, and each set of cards trampled on the way, the path that
steps away from the fewest enemies is listed.
"""

from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.traits import (
    applying,
    cards_with,
    has,
    highest,
    named_squares,
    total,
)
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import (
    BOARD,
    LINES,
    NO_SQUARE,
    SQUARE_SLOTS,
    Square,
    Squares,
    adjacent,
    bit,
    contains,
    next_to,
    within,
)
from sim.games.summoner_wars.engine.actions import Kind, make_action, offer, offer_squares
from sim.games.summoner_wars.engine.places import empty_squares
from sim.games.summoner_wars.engine.state import (
    MOST_ACTIONS,
    MOST_WAYS,
    NO_CARD,
    Card,
    Game,
    Way,
    enemy_of,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import clear_bytes, count_bits

LONGEST_PATH = 15  # an action has room for no more
WITH_PATH, PATH_SHIFT = 1 << 8, 9


@kernel
def _longer(game: Game, card: Card) -> int:
    longer = total(game, card, Hook.LONGER_MOVES, NO_CARD)
    return longer - total(game, card, Hook.SHORTER_MOVES, NO_CARD)


@kernel
def is_fixed(game: Game, card: Card) -> bool:
    """N19."""
    if game.printed[card].is_structure and not has(game, card, Hook.MOBILE, NO_CARD):
        return True
    return has(game, card, Hook.IMMOBILE, NO_CARD)


@kernel
def phase_steps(game: Game, card: Card) -> tuple[int, int]:
    """How far its move of the move phase goes, and how far in one line."""
    longer, straight = _longer(game, card), highest(game, card, Hook.STRAIGHT_STEPS, NO_CARD)
    return min(game.rules.move_range + longer, LONGEST_PATH), straight + longer if straight else 0


@kernel
def granted_steps(game: Game, card: Card, step: Step) -> tuple[int, int]:
    steps = min(step.amount.base + _longer(game, card), LONGEST_PATH)
    return (0, steps) if step.straight else (steps, 0)


@kernel
def trampled_squares(game: Game, card: Card) -> Squares:
    return named_squares(game, card, applying(game, card, Hook.TRAMPLES, NO_CARD), 0)


@kernel
def passable_squares(game: Game, card: Card) -> Squares:
    passes = named_squares(game, card, applying(game, card, Hook.PASSES, NO_CARD), game.occupied)
    return passes | trampled_squares(game, card)


@kernel
def engagers_of(game: Game, card: Card) -> Squares:
    return cards_with(game, enemy_of(game.pieces[card].side), Hook.ENEMY_STEPS_AWAY)


@kernel
def left_behind(engagers: Squares, left: Square, reached: Square) -> Squares:
    """N54, N55: every step from beside a card leads away from it, unless it leads onto it."""
    return adjacent(bit(left)) & engagers & ~bit(reached)


@kernel
def offer_phase_ways(game: Game, card: Card) -> None:
    steps, straight = phase_steps(game, card)
    _offer_ways(game, card, steps, straight, BOARD)


@kernel
def offer_granted_ways(game: Game, card: Card, step: Step, barred: Squares) -> None:
    steps, straight = granted_steps(game, card, step)
    _offer_ways(game, card, steps, straight, BOARD & ~barred)


@slow_kernel
def _offer_ways(game: Game, card: Card, steps: int, straight: int, ends: Squares) -> None:
    if is_fixed(game, card):
        return
    origin, engagers = game.pieces[card].square, engagers_of(game, card)
    free = empty_squares(game) | bit(origin)
    if steps > 0:
        walkable, near = free | passable_squares(game, card), within(origin, steps)
        trampled = trampled_squares(game, card) & near
        if trampled | engagers & near:
            _offer_paths(game, card, steps, walkable, free & ends, trampled)
        else:
            _offer_shortest(game, card, steps, walkable, free & ends)
    for turn in range(len(LINES) if straight > steps else 0):
        square, path, harm = origin, 0, 0
        for count in range(1, min(straight, LONGEST_PATH) + 1):
            left, square = square, next_to(square, LINES[turn])
            if not contains(free, square):
                break
            path, harm = path | turn << 2 * (count - 1), harm | left_behind(engagers, left, square)
            if count > steps and contains(ends, square):
                _offer_way(game, card, square, count, path, harm != 0)


@kernel
def _offer_way(game: Game, card: Card, end: Square, steps: int, path: int, matters: bool) -> None:
    argument = steps | (WITH_PATH | path << PATH_SHIFT if matters else 0)
    if game.action_count < MOST_ACTIONS // 2:  # the other half is enough for all plain moves
        offer(game, make_action(Kind.MOVE, card, end, argument))


@kernel
def _offer_shortest(game: Game, card: Card, steps: int, walkable: Squares, ends: Squares) -> None:
    origin = frontier = bit(game.pieces[card].square)
    unvisited = walkable & ~origin
    for count in range(1, steps + 1):
        frontier = adjacent(frontier) & unvisited
        unvisited &= ~frontier
        back = origin if count == 2 and adjacent(origin) & walkable else 0
        offer_squares(game, Kind.MOVE, card, (frontier | back) & ends, count)


@slow_kernel
def _offer_paths(
    game: Game, card: Card, steps: int, walkable: Squares, ends: Squares, trampled: Squares
) -> None:
    """Breadth first. Way 0 is the start, and is no move."""
    engagers, start = engagers_of(game, card), game.ways[0]
    start.path = start.crossed = start.steps = start.harm = 0
    start.square = game.pieces[card].square
    clear_bytes(game.latest_way, 2 * SQUARE_SLOTS)
    count = 1
    for index in range(MOST_WAYS):
        way = game.ways[index]
        if index == count or way.steps == steps:
            break
        for turn in range(len(LINES)):
            square = next_to(way.square, LINES[turn])
            if square != NO_SQUARE and contains(walkable, square) and count < MOST_WAYS:
                longer = game.ways[count]
                longer.square, longer.steps = square, way.steps + 1
                longer.path = way.path | turn << 2 * way.steps
                longer.crossed = way.crossed | bit(square) & trampled
                longer.harm = way.harm + count_bits(left_behind(engagers, way.square, square))
                if not _has_rival(game, longer, longer.harm + 1):
                    longer.earlier, game.latest_way[square] = game.latest_way[square], count
                    count += 1
    for index in range(1, count):
        way = game.ways[index]
        if contains(ends, way.square) and not _has_rival(game, way, way.harm):
            _offer_way(game, card, way.square, way.steps, way.path, way.harm | way.crossed != 0)


@kernel
def _has_rival(game: Game, way: Way, harm: int) -> bool:
    """A way to the same square over the same cards, with less harm than that."""
    index = game.latest_way[way.square]
    for _ in range(MOST_WAYS):
        if not index:
            break
        rival = game.ways[index]
        if rival.crossed == way.crossed and rival.harm < harm:
            return True
        index = rival.earlier
    return False
