"""What an action of the second edition would do at once, by the engine's own functions."""

from policies.summoner_wars.learned.forecast import strikes
from policies.summoner_wars.learned.rows import HARM, PATH, REACHED, SHOVE, SPOIL, Notes
from sim.ai.learned.encoding import Encoding, add
from sim.games.summoner_wars.abilities.filters import matching_squares
from sim.games.summoner_wars.abilities.subjects import step_amount
from sim.games.summoner_wars.abilities.tables import UNLIMITED
from sim.games.summoner_wars.abilities.traits import lowest
from sim.games.summoner_wars.abilities.uses import Stage
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Verb
from sim.games.summoner_wars.board import LINES, bit, contains, distance, next_to
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    argument_of,
    card_of,
    kind_of,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.places import is_on_board, life_left
from sim.games.summoner_wars.engine.second.ways import (
    PATH_SHIFT,
    WITH_PATH,
    engagers_of,
    left_behind,
    trampled_squares,
)
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game, Operation, enemy_of
from sim.games.summoner_wars.engine.targets import target_of
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import count_bits, each_bit


@kernel
def add_consequences(game: Game, notes: Notes, encoding: Encoding, action: Action) -> None:
    kind, card, frame = kind_of(action), card_of(action), top_frame(game)
    if kind == Kind.MOVE:
        _add_path(game, encoding, action)
    elif kind == Kind.ATTACK:
        target = target_of(game, action)
        is_enemy = game.pieces[target].side != game.seat
        add(encoding, SPOIL, is_enemy and not game.second.attacked_enemy)
        add(encoding, SPOIL + 1, lowest(game, target, Hook.WOUND_CAP, card) < UNLIMITED)
        add(encoding, SPOIL + 2, game.printed[target].rank == Rank.WALL)
        add(encoding, SPOIL + 3, is_enemy * min(game.printed[target].cost, 8) / 4)
    elif kind == Kind.USE:
        _add_reach(game, notes, encoding, card, number_of(action))
    elif kind == Kind.CHOOSE and frame.operation == Operation.SCRIPT and frame.stage == Stage.STEPS:
        step = game.rules.steps[frame.cursor]
        if is_on_board(game, card):
            if step.verb in (Verb.WOUND, Verb.DESTROY, Verb.HEAL):
                amount = UNLIMITED if step.verb == Verb.DESTROY else step_amount(game, frame, step)
                _add_harm(game, encoding, card, amount, step.verb == Verb.HEAL)
            elif step.verb == Verb.FORCE:
                _add_shove(game, notes, encoding, action)


@slow_kernel
def _add_reach(game: Game, notes: Notes, encoding: Encoding, card: Card, index: int) -> None:
    """The cards on the board that an ability's first step could act on."""
    step = game.rules.steps[game.rules.mechanisms[index].first_step]
    wanted = game.rules.filters[step.cards]
    if not step.cards or wanted.zone or wanted.partner:
        return
    squares = matching_squares(game, step.cards, card, NO_CARD, game.seat)
    for side in (game.seat, enemy_of(game.seat)):
        count = kills = damage = dearest = fighters = 0
        for square in each_bit(squares):
            other = game.board[square]
            if game.pieces[other].side == side:
                count += 1
                kills += step.verb == Verb.WOUND and step.amount.base >= life_left(game, other)
                damage += game.pieces[other].wounds
                dearest = max(dearest, game.printed[other].cost)
                if contains(game.units[side], square):
                    reach = notes.forecast.units[square].reach
                    foes = game.units[enemy_of(side)]
                    fighters += strikes(game, square, reach, game.occupied) & foes != 0
        first = REACHED + 6 * (side != game.seat)
        add(encoding, first, count > 0)
        add(encoding, first + 1, min(count, 6) / 3)
        add(encoding, first + 2, min(kills, 2))
        add(encoding, first + 3, min(damage, 8) / 4)
        add(encoding, first + 4, min(dearest, 8) / 4)
        add(encoding, first + 5, min(fighters, 4) / 2)


@kernel
def _add_path(game: Game, encoding: Encoding, action: Action) -> None:
    card, steps = card_of(action), number_of(action)
    square, path = game.pieces[card].square, argument_of(action) >> PATH_SHIFT
    add(encoding, PATH + 5, steps > 2 and distance(square, square_of(action)) == steps)
    if not argument_of(action) & WITH_PATH:
        return
    engagers, harm, crossed = engagers_of(game, card), 0, 0
    for step in range(steps):
        left, square = square, next_to(square, LINES[path >> 2 * step & 3])
        harm, crossed = (
            harm + count_bits(left_behind(engagers, left, square)),
            crossed | bit(square),
        )
    add(encoding, PATH, min(harm, 3))
    add(encoding, PATH + 1, harm >= life_left(game, card))
    for at in each_bit(crossed & trampled_squares(game, card) & ~bit(game.pieces[card].square)):
        is_enemy = game.pieces[game.board[at]].side != game.seat
        add(encoding, PATH + 2 + is_enemy, 1.0)
        add(encoding, PATH + 4, (2 * is_enemy - 1) * (life_left(game, game.board[at]) <= 1))


@kernel
def _add_harm(game: Game, encoding: Encoding, card: Card, amount: int, heals: bool) -> None:
    first, life = HARM + 3 * (game.pieces[card].side != game.seat), max(life_left(game, card), 1)
    if heals:
        add(encoding, first + 2, min(amount, game.pieces[card].wounds, 6) / 2)
    else:
        add(encoding, first, amount >= life)
        add(encoding, first + 1, min(amount / life, 1.0))


@kernel
def _add_shove(game: Game, notes: Notes, encoding: Encoding, action: Action) -> None:
    card, end = card_of(action), square_of(action)
    piece = game.pieces[card]
    sign, reach = 1 if piece.side != game.seat else -1, notes.forecast.within_reach
    engaged = count_bits(left_behind(engagers_of(game, card), piece.square, end))
    change = reach[enemy_of(piece.side)][end] - reach[enemy_of(piece.side)][piece.square]
    add(encoding, SHOVE, sign * engaged)
    add(encoding, SHOVE + (1 if change > 0 else 2), sign * min(abs(change), 6.0) / 3)
