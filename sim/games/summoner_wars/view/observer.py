"""Writes down what the side to decide may see (B20), and nothing else."""

from sim.games.summoner_wars.abilities.uses import Stage
from sim.games.summoner_wars.abilities.vocabulary import Rank, Verb
from sim.games.summoner_wars.board import BOARD, SQUARE_SLOTS, Square, Squares
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    card_of,
    kind_of,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.combat import attack_dice
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.hidden_cards import known_on_top, sees_other_hand
from sim.games.summoner_wars.engine.places import is_on_board, life_left
from sim.games.summoner_wars.engine.seats import square_seen_by, squares_seen_by
from sim.games.summoner_wars.engine.state import (
    CARD_SLOTS,
    NO_CARD,
    Card,
    Game,
    Mark,
    Operation,
    Phase,
    Pile,
    Side,
    enemy_of,
    is_second,
    magic_held,
)
from sim.games.summoner_wars.engine.targets import target_of
from sim.games.summoner_wars.view import things
from sim.kernel.kernels import kernel
from sim.kernel.observation import (
    ACTIONS,
    NOTHING,
    VIEW,
    Observation,
    append,
    begin_decision,
    link,
    new_list,
    take_cells,
)
from sim.kernel.primitives import count_bits, each_bit
from sim.kernel.things import cells_of

ViewCell, SideCell, SquareCell, CardCell, ActionCell = map(
    cells_of, (things.View, things.Side, things.Square, things.Card, things.Action)
)
SQUARE_CELLS, ACTION_CELLS = len(SquareCell), len(ActionCell)


ME = VIEW + len(ViewCell)
FOE = ME + len(SideCell)
EMPTY_LIST = FOE + len(SideCell)
SQUARES_START = EMPTY_LIST + 1
# Each of these is a table of where things are, by the engine's number for them.
IN_PLAY = SQUARES_START + SQUARE_SLOTS * SQUARE_CELLS
AS_PRINTED = IN_PLAY + CARD_SLOTS  # copies of a card share one, so nothing tells them apart
WORDS = AS_PRINTED + CARD_SLOTS
PHASES = WORDS + len(Kind)
VERBS = PHASES + len(Phase)
TABLES_END = VERBS + len(Verb)
_PLAY = int(Kind.BUILD_WALL)  # a wall and any other event go by the same word


@kernel
def observe(game: Game, observation: Observation) -> None:
    begin_decision(observation, game.policy_key, game.decisions)
    _write_turn(game, observation)
    for square in each_bit(BOARD):
        link(
            observation,
            square_at(square) + SquareCell.CARD,
            _card_at(game, observation, game.board[square]),
        )
    _write_side(game, observation, ME, game.seat)
    _write_side(game, observation, FOE, enemy_of(game.seat))
    actions = new_list(observation, ACTIONS, game.action_count)
    for index in range(game.action_count):
        append(observation, actions, _new_action(game, observation, game.actions[index]))


@kernel
def square_at(square: Square) -> int:
    return SQUARES_START + square * SQUARE_CELLS if square else NOTHING


@kernel
def _card_at(game: Game, observation: Observation, card: Card) -> int:
    return observation.cells[(IN_PLAY if is_on_board(game, card) else AS_PRINTED) + card]


@kernel
def _write_turn(game: Game, observation: Observation) -> None:
    cells, frame = observation.cells, top_frame(game)
    cells[VIEW + ViewCell.TURN] = game.turn
    cells[VIEW + ViewCell.IS_MY_TURN] = game.active == game.seat
    cells[VIEW + ViewCell.MOVES_LEFT] = game.moves_left
    cells[VIEW + ViewCell.ATTACKS_LEFT] = game.attacks_left
    cells[VIEW + ViewCell.BREACHES] = game.breaches
    link(observation, VIEW + ViewCell.PHASE, cells[PHASES + game.phase])
    asking = NO_CARD if frame.operation == Operation.TRIGGERS else frame.card
    link(observation, VIEW + ViewCell.ASKING, _card_at(game, observation, asking))
    is_step = frame.operation == Operation.SCRIPT and frame.stage == Stage.STEPS
    verb = game.rules.steps[frame.cursor].verb if is_step else Verb.END
    link(observation, VIEW + ViewCell.STEP, cells[VERBS + verb])
    revealed = game.size[Pile.REVEALED] if is_step and frame.side == game.seat else 0
    _write_pile(game, observation, VIEW + ViewCell.REVEALED, Pile.REVEALED, revealed, 0)


@kernel
def _write_side(game: Game, observation: Observation, start: int, side: Side) -> None:
    cells, size, is_own = observation.cells, game.size, side == game.seat
    summoner = game.rules.summoners[side] if side != game.rules.automaton else NO_CARD
    link(observation, start + SideCell.SUMMONER, _card_at(game, observation, summoner))
    _write_board(game, observation, start + SideCell.UNITS, game.units[side], False)
    _write_board(game, observation, start + SideCell.WALLS, game.walls[side], True)
    hand, magic, discard = Pile.HAND + side, Pile.MAGIC + side, Pile.DISCARD + side
    draw, reserve = Pile.DRAW + side, Pile.RESERVE + side
    cells[start + SideCell.MAGIC] = magic_held(game, side)
    cells[start + SideCell.HAND_SIZE] = size[hand]
    cells[start + SideCell.DRAW_SIZE] = size[draw]
    cells[start + SideCell.RESERVE_SIZE] = size[reserve]
    shown = size[hand] if is_own or sees_other_hand(game) else 0
    _write_pile(game, observation, start + SideCell.HAND, hand, shown, 0)
    secret = 0 if is_own else Mark.FACE_DOWN
    _write_pile(game, observation, start + SideCell.MAGIC_PILE, magic, size[magic], secret)
    _write_pile(
        game,
        observation,
        start + SideCell.DISCARD_PILE,
        discard,
        size[discard],
        secret if is_second(game) else 0,
    )
    _write_active(game, observation, start + SideCell.ACTIVE_EVENTS, side)
    _write_pile(
        game, observation, start + SideCell.STASH, Pile.STASH + side, size[Pile.STASH + side], 0
    )
    source = reserve if side == game.rules.automaton and not size[draw] else draw
    known = known_on_top(game, source, game.seat)
    _write_pile(game, observation, start + SideCell.NEXT_DRAWS, source, known, 0)


@kernel
def _write_active(game: Game, observation: Observation, cell: int, side: Side) -> None:
    """N40. Each is a card in play, since it may hold boosts."""
    if not is_second(game):
        link(observation, cell, EMPTY_LIST)
        return
    cards, card = new_list(observation, cell, game.size[Pile.ACTIVE]), game.top[Pile.ACTIVE]
    for _ in range(game.size[Pile.ACTIVE]):
        if game.printed[card].is_active and game.pieces[card].side == side:
            start = observation.cells[IN_PLAY + card]
            observation.cells[start + CardCell.COUNTERS] = game.counters[card][0]
            append(observation, cards, start)
        card = game.pieces[card].next


@kernel
def _write_pile(
    game: Game, observation: Observation, cell: int, pile: int, count: int, secret: int
) -> None:
    """Its top cards, less those with a secret mark."""
    cards = new_list(observation, cell, count)
    card = game.top[pile]
    for _ in range(count):
        if not game.pieces[card].marks & secret:
            append(observation, cards, observation.cells[AS_PRINTED + card])
        card = game.pieces[card].next


@kernel
def _write_board(
    game: Game, observation: Observation, cell: int, squares: Squares, are_walls: bool
) -> None:
    """From the player's own edge, so that a policy plays alike from both seats."""
    cards = new_list(observation, cell, count_bits(squares))
    for seen in each_bit(squares_seen_by(game.seat, squares)):
        card = game.board[square_seen_by(game.seat, seen)]
        card = (game.pieces[card].ground or card) if are_walls else card
        piece, start = game.pieces[card], observation.cells[IN_PLAY + card]
        append(observation, cards, start)
        link(observation, start + CardCell.SQUARE, square_at(piece.square))
        observation.cells[start + CardCell.IS_MINE] = piece.side == game.seat
        observation.cells[start + CardCell.LIFE_LEFT] = life_left(game, card)
        observation.cells[start + CardCell.COUNTERS] = 0
        for kind in range(game.rules.counter_kinds):
            observation.cells[start + CardCell.COUNTERS] += game.counters[card][kind]
        observation.cells[start + CardCell.HAS_MOVED] = piece.marks & Mark.MOVED
        observation.cells[start + CardCell.HAS_ATTACKED] = piece.marks & Mark.ATTACKED
        _write_held(game, observation, start + CardCell.BENEATH, Pile.BENEATH, card)
        _write_held(game, observation, start + CardCell.ATTACHED, Pile.ATTACHED, card)


@kernel
def _write_held(game: Game, observation: Observation, cell: int, pile: int, host: Card) -> None:
    if not game.size[pile]:
        link(observation, cell, EMPTY_LIST)
        return
    cards = new_list(observation, cell, game.size[pile])
    card = game.top[pile]
    for _ in range(game.size[pile]):
        if game.pieces[card].host == host:
            append(observation, cards, observation.cells[AS_PRINTED + card])
        card = game.pieces[card].next


@kernel
def _new_action(game: Game, observation: Observation, action: Action) -> int:
    """The argument of a USE stays out: it counts the other hand's waiting triggers too."""
    kind, card = kind_of(action), card_of(action)
    word, target, number = kind, NO_CARD, 0
    if kind == Kind.MOVE:
        number = number_of(action)
    elif kind == Kind.ATTACK:
        target = target_of(game, action)
        number = attack_dice(game, card, target)
    elif kind == Kind.CHOOSE:
        number = number_of(action)
    elif kind == Kind.USE and game.printed[card].rank == Rank.EVENT:
        word = Kind.USE if game.pieces[card].pile == Pile.ATTACHED else _PLAY
    start = take_cells(observation, ACTION_CELLS)
    link(observation, start + ActionCell.KIND, observation.cells[WORDS + word])
    link(observation, start + ActionCell.CARD, _card_at(game, observation, card))
    link(observation, start + ActionCell.SQUARE, square_at(square_of(action)))
    link(observation, start + ActionCell.TARGET, _card_at(game, observation, target))
    observation.cells[start + ActionCell.NUMBER] = number
    return start
