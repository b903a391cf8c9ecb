"""Between a move's path, square by square, and its action in the second edition."""

from itertools import pairwise

from sim.base.errors import InputError
from sim.games.summoner_wars.abilities.destinations import barred_ends
from sim.games.summoner_wars.board import LINES, SQUARE_NAMES, Square, bit, contains, next_to
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    argument_of,
    card_of,
    make_action,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.places import empty_squares
from sim.games.summoner_wars.engine.second import ways
from sim.games.summoner_wars.engine.state import Card, Game, Operation

Path = tuple[Square, ...]


def walk_of(game: Game, action: Action) -> Path:
    """A move that carries no path stands for any that has no consequence; the straightest first."""
    card, steps = card_of(action), number_of(action)
    paths: list[Path] = [(game.pieces[card].square,)]
    if argument_of(action) & ways.WITH_PATH:
        turns = argument_of(action) >> ways.PATH_SHIFT
        for step in range(steps):
            paths = [(*paths[0], next_to(paths[0][-1], LINES[turns >> 2 * step & 3]))]
        return paths[0]
    passable = ways.passable_squares(game, card) & ~ways.trampled_squares(game, card)
    walkable, engagers = (
        empty_squares(game) | passable | bit(paths[0][0]),
        ways.engagers_of(game, card),
    )
    for _ in range(steps):
        longer = ((*path, next_to(path[-1], line)) for path in paths for line in LINES)
        safe = (
            p
            for p in longer
            if contains(walkable, p[-1]) and not ways.left_behind(engagers, *p[-2:])
        )
        paths = list({path[-1]: path for path in safe}.values())
    return next(path for path in paths if path[-1] == square_of(action))


def whole_walk(game: Game, card: Card, path: Path) -> tuple[Action, int]:
    """The action that takes a written path, which need not be a listed one, and its steps."""
    frame, barred = top_frame(game), 0
    most, straight = ways.phase_steps(game, card)
    if frame.operation == Operation.SCRIPT:
        step = game.rules.steps[frame.cursor]
        (most, straight), barred = (
            ways.granted_steps(game, card, step),
            barred_ends(game, frame, step, card),
        )
    free, turns = empty_squares(game) | bit(path[0]), []
    for here, there in pairwise(path):
        nearby = [next_to(here, line) for line in LINES]
        if there not in nearby:
            gap = f"{SQUARE_NAMES[there]} is not adjacent to {SQUARE_NAMES[here]}"
            raise InputError(f"{gap}. List every square of the path.")
        if not contains(free | ways.passable_squares(game, card), there):
            raise InputError(f"{SQUARE_NAMES[there]} is not free. Go round it.")
        turns.append(nearby.index(there))
    is_a_charge = len(set(turns)) == 1 and all(contains(free, square) for square in path)
    if not 0 < len(turns) <= max(most, straight * is_a_charge):
        line = f", or {straight} in a free straight line" * (straight > most)
        raise InputError(f"it is {len(turns)} steps long. This move has 1 to {most}{line}.")
    if not contains(free & ~barred, path[-1]):
        raise InputError(f"it cannot end on {SQUARE_NAMES[path[-1]]}. End it on an empty square.")
    code = sum(turn << 2 * place for place, turn in enumerate(turns))
    argument = len(turns) | ways.WITH_PATH | code << ways.PATH_SHIFT
    return make_action(Kind.MOVE, card, path[-1], argument), len(turns)
