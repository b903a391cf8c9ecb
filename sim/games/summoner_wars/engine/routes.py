"""Where a move can go (B12).

A move runs in legs. A leg ends on any square where something reacts to the mover, and after
passing through a card where that has a consequence; once all is settled the mover may go on. So
paths differ only where a card makes them differ. `game.route` holds the plan of one move.
"""

from sim.games.summoner_wars.abilities.filters import holds, region
from sim.games.summoner_wars.abilities.tables import Step
from sim.games.summoner_wars.abilities.traits import (
    applying,
    cards_with,
    has,
    highest,
    lowest,
    named_squares,
    side_mechanisms,
    strength,
    total,
)
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import (
    BOARD,
    LINES,
    RAYS,
    Direction,
    Square,
    Squares,
    adjacent,
    bit,
    contains,
    distance,
    surrounding,
)
from sim.games.summoner_wars.engine.actions import (
    Kind,
    make_action,
    number_of,
    offer,
    offer_squares,
    square_of,
)
from sim.games.summoner_wars.engine.places import cards_on, empty_squares, free_vines
from sim.games.summoner_wars.engine.state import (
    MOST_ACTIONS,
    MOST_CROSSINGS,
    NO_CARD,
    Card,
    Frame,
    Game,
    Mark,
    Route,
    Side,
    enemy_of,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit, highest_bit, lowest_bit

LONGEST_MOVE = 48
MOST_CROSSED = 5  # cards passed with a consequence, between two free squares
SQUARE_BITS = 6


@kernel
def held_squares(game: Game, side: Side) -> Squares:
    """Where no unit of this side can move from."""
    return adjacent(cards_with(game, enemy_of(side), Hook.HOLDS_ENEMIES))


@kernel
def _may_react(game: Game, index: int, watcher: Card, mover: Card, side: Side) -> bool:
    """A condition on where the mover stands, or on its moves, is judged only once it is there."""
    condition = game.rules.mechanisms[index].condition
    return condition.minds_moves or holds(game, condition, watcher, mover, side)


@slow_kernel
def watched_squares(game: Game, card: Card, watchers: Squares) -> Squares:
    """Where one of these enemies reacts to a step by this unit."""
    squares = 0
    enemy = enemy_of(game.pieces[card].side)
    for square in each_bit(watchers):
        for watcher in cards_on(game, square):
            reactions = side_mechanisms(game, watcher, enemy, Hook.ENEMY_STEPS_BESIDE)
            for index in each_bit(reactions):
                if _may_react(game, index, watcher, card, enemy):
                    squares |= adjacent(bit(square))
    return squares


@kernel
def watchers_of(game: Game, side: Side) -> Squares:
    return cards_with(game, enemy_of(side), Hook.ENEMY_STEPS_BESIDE)


@kernel
def moves_plainly(game: Game, card: Card) -> bool:
    own = game.pieces[card].abilities & game.rules.own_paths
    return not game.rules.any_paths and not own | game.vines


@kernel
def holding(game: Game, card: Card, held: Squares) -> Squares:
    if has(game, card, Hook.HELD_BY_ENEMIES, NO_CARD):
        return held | adjacent(game.units[enemy_of(game.pieces[card].side)])
    return held


@kernel
def is_stuck(game: Game, card: Card, held: Squares) -> bool:
    if moves_plainly(game, card):
        return contains(held, game.pieces[card].square)
    return _is_stuck(game, card, held)


@slow_kernel
def _is_stuck(game: Game, card: Card, held: Squares) -> bool:
    piece = game.pieces[card]
    if piece.marks & Mark.SNARED and piece.ground:
        return True
    return contains(holding(game, card, held), piece.square) or has(
        game, card, Hook.IMMOBILE, NO_CARD
    )


@kernel
def capped_steps(game: Game, card: Card, steps: int) -> int:
    """For a move of the movement phase."""
    if steps_plainly(game, card):
        return steps
    return min(steps, lowest(game, card, Hook.STEP_LIMIT, NO_CARD), LONGEST_MOVE)


@kernel
def ordinary_steps(game: Game, card: Card) -> int:
    extra = total(game, card, Hook.EXTRA_STEPS, NO_CARD)
    return game.rules.move_range + extra + total(game, card, Hook.LONGER_MOVES, NO_CARD)


@kernel
def _plan(game: Game, card: Card, steps: int, straight: int) -> None:
    route = game.route
    route.steps = steps
    route.straight = straight
    route.heading = BOARD
    route.passable = named_squares(game, card, applying(game, card, Hook.PASSES, NO_CARD), BOARD)


@kernel
def steps_plainly(game: Game, card: Card) -> bool:
    return not game.rules.any_steps and not game.pieces[card].abilities & game.rules.own_steps


@kernel
def plan_phase_move(game: Game, card: Card) -> None:
    game.route.steps = game.rules.move_range
    game.route.straight = game.route.passable = game.route.barred = 0
    if not steps_plainly(game, card):
        _plan_phase_move(game, card)


@slow_kernel
def _plan_phase_move(game: Game, card: Card) -> None:
    alone = total(game, card, Hook.LONE_STEPS, NO_CARD) if game.moves_made == 0 else 0
    straight = highest(game, card, Hook.STRAIGHT_STEPS, NO_CARD)
    if straight:
        straight = capped_steps(
            game, card, straight + total(game, card, Hook.LONGER_MOVES, NO_CARD)
        )
    _plan(game, card, capped_steps(game, card, ordinary_steps(game, card) + alone), straight)


@kernel
def plan_granted_move(game: Game, card: Card, step: Step, barred: Squares) -> None:
    game.route.barred = barred
    steps = min(step.amount.base + total(game, card, Hook.LONGER_MOVES, NO_CARD), LONGEST_MOVE)
    _plan(game, card, 0 if step.straight else steps, steps if step.straight else 0)
    game.route.passable = 0 if step.straight else game.route.passable


@kernel
def plan_rest(game: Game, frame: Frame) -> None:
    """What the mover may pass was settled where the move began."""
    route = game.route
    route.steps = frame.allowance - frame.count
    route.straight = frame.straight - frame.count
    route.passable, route.barred = frame.squares, frame.barred
    route.heading = onward(frame.origin, game.pieces[frame.card].square, frame.count)


@kernel
def onward(origin: Square, here: Square, steps: int) -> Squares:
    """The rest of the line along which a move has gone so far; none if it has turned."""
    if steps == 0:
        return BOARD
    for direction in LINES:
        if contains(RAYS[origin][direction], here) and distance(origin, here) == steps:
            return RAYS[origin][direction]
    return 0


@slow_kernel
def chart(game: Game, card: Card, held: Squares, watchers: Squares, in_phase: bool) -> None:
    """Fill in the plan's squares."""
    route = game.route
    piece = game.pieces[card]
    held = holding(game, card, held)
    watched = watched_squares(game, card, watchers)
    route.free = empty_squares(game) | free_vines(game)
    route.stops = held | watched
    wants_vine = piece.abilities & game.rules.minds_vines and not piece.marks & Mark.CROSSED_VINE
    if wants_vine and not piece.ground:
        route.stops |= free_vines(game)
    elif game.vines and not has(game, card, Hook.SURE_FOOTED, NO_CARD):
        route.stops |= free_vines(game) & ~route.passable
    route.diagonal = has(game, card, Hook.DIAGONAL_STEPS, NO_CARD)
    cards = game.occupied & ~route.free & ~bit(piece.square)
    route.gateways = _gateways(game, card) & cards
    trampled = named_squares(game, card, applying(game, card, Hook.TRAMPLES, NO_CARD), 0)
    route.through = (route.passable | trampled | route.gateways) & cards & ~held
    route.marked = trampled | watched
    route.leaps = 0
    if in_phase:
        leaps = named_squares(game, card, applying(game, card, Hook.STRAIGHT_STEPS, NO_CARD), 0)
        route.leaps = (leaps | route.through) & cards & ~held


@kernel
def _gateways(game: Game, card: Card) -> Squares:
    gateways = cards_with(game, game.pieces[card].side, Hook.GATEWAY)
    for square in each_bit(gateways):
        gateways ^= 0 if has(game, game.board[square], Hook.GATEWAY, card) else bit(square)
    return gateways


@kernel
def offer_route(game: Game, card: Card, held: Squares, watchers: Squares, in_phase: bool) -> None:
    """Offer the legs of the planned move: each square once by its shortest plain way, and more."""
    first = game.action_count
    _offer_legs(game, card, held, watchers, in_phase)
    if game.rules.minds_ends:
        _drop_barred_legs(game, card, first, in_phase)


@slow_kernel
def _drop_barred_legs(game: Game, card: Card, first: int, in_phase: bool) -> None:
    kept = first
    for index in range(first, game.action_count):
        leg = game.actions[kept] = game.actions[index]
        kept += may_end(game, card, square_of(leg), number_of(leg), in_phase)
    game.action_count = kept


@kernel
def may_end(game: Game, card: Card, square: Square, steps: int, in_phase: bool) -> bool:
    """Whether a leg of the planned move meets every `to` that bears on it."""
    route, side, lost = game.route, game.pieces[card].side, 0
    limits = applying(game, card, Hook.MOVES_ONLY_TO, NO_CARD)
    bonuses = applying(game, card, Hook.EXTRA_STEPS, NO_CARD) if in_phase else 0
    for index in each_bit(limits | bonuses):
        wanted = game.rules.filters[game.rules.mechanisms[index].to]
        if not contains(region(game, wanted, card, NO_CARD, side), square):
            if limits >> index & 1:
                return False
            lost += strength(game, index, card, NO_CARD)
    if lost:
        whole = ordinary_steps(game, card)
        lost = capped_steps(game, card, whole) - capped_steps(game, card, whole - lost)
    is_straight = steps <= route.straight and onward(game.pieces[card].square, square, steps) != 0
    return not contains(route.barred, square) and (steps <= route.steps - lost or is_straight)


@kernel
def _offer_legs(game: Game, card: Card, held: Squares, watchers: Squares, in_phase: bool) -> None:
    if not moves_plainly(game, card) or game.route.straight > 0:
        chart(game, card, held, watchers, in_phase)
        _offer_charted(game, card)
        return
    unvisited = empty_squares(game)
    onward_from = ~(held | (watched_squares(game, card, watchers) if watchers else 0))
    frontier = bit(game.pieces[card].square)
    for steps in range(1, game.route.steps + 1):
        frontier = adjacent(frontier) & unvisited
        offer_squares(game, Kind.MOVE, card, frontier, steps)
        unvisited &= ~frontier
        frontier &= onward_from


@kernel
def neighbours(route: Route, squares: Squares) -> Squares:
    return surrounding(squares) if route.diagonal else adjacent(squares)


@slow_kernel
def _offer_charted(game: Game, card: Card) -> None:
    route = game.route
    unvisited = route.free | route.through | route.gateways
    frontier = bit(game.pieces[card].square)
    for steps in range(1, route.steps + 1):
        frontier = neighbours(route, frontier) & unvisited
        unvisited &= ~frontier
        offer_squares(game, Kind.MOVE, card, frontier & (route.free | route.gateways), steps)
        for square in each_bit(frontier & route.through & route.marked):
            _offer_crossings(game, card, square, steps)
        frontier &= route.free & ~route.stops | route.through & ~route.marked
    for direction in LINES:
        _offer_line(game, card, direction)


@kernel
def with_crossed(crossed: int, length: int, square: Square) -> int:
    return crossed | square << SQUARE_BITS * length


@kernel
def _offer_leg(game: Game, card: Card, square: Square, steps: int, crossed: int) -> None:
    if game.action_count < MOST_ACTIONS // 2:  # the other half is enough for all plain legs
        offer(game, make_action(Kind.MOVE, card, square, steps | crossed << 8))


@kernel
def _offer_crossings(game: Game, card: Card, first: Square, steps: int) -> None:
    """Every way from one marked card through others to the next free square."""
    route = game.route
    landings = route.free | bit(game.pieces[card].square)
    route.crossings[0].crossed = route.crossings[0].square = first
    route.crossings[0].steps = steps
    route.crossings[0].length = 1
    count = 1
    for index in range(MOST_CROSSINGS):
        way = route.crossings[index]
        if index == count:
            return
        near = neighbours(route, bit(way.square)) if way.steps < route.steps else 0
        for square in each_bit(near & landings):
            _offer_leg(game, card, square, way.steps + 1, way.crossed)
        for square in each_bit(near & route.through if way.length < MOST_CROSSED else 0):
            if count < MOST_CROSSINGS:
                longer = route.crossings[count]
                count += 1
                longer.crossed = with_crossed(way.crossed, way.length, square)
                longer.square = square
                longer.steps = way.steps + 1
                longer.length = way.length + 1


@kernel
def _offer_line(game: Game, card: Card, direction: int) -> None:
    """The straight legs that the ordinary ones do not cover."""
    route = game.route
    ray = RAYS[game.pieces[card].square][direction] & route.heading
    crossed = length = 0
    has_leapt = False
    for steps in range(1, route.straight + 1):
        if not ray:
            return
        square = lowest_bit(ray) if direction < Direction.DOWN else highest_bit(ray)
        ray ^= bit(square)
        if contains(route.free, square):
            if steps > route.steps or has_leapt:
                _offer_leg(game, card, square, steps, crossed)
            if crossed or contains(route.stops, square):
                return
        elif not contains(route.leaps, square) or length == MOST_CROSSED:
            return
        else:
            has_leapt = has_leapt or not contains(route.through, square)
            if crossed or contains(route.marked, square):
                crossed = with_crossed(crossed, length, square)
                length += 1
