"""Which cards and squares fit a description, and whether a condition holds.

A description is read from the point of view of a `source` card and its side. Where it lies around
another card (`of = "other"`), that card is the `partner`.
"""

from sim.games.summoner_wars.abilities.sorts import fits, measure
from sim.games.summoner_wars.abilities.tables import Amount, Condition, Filter, Span
from sim.games.summoner_wars.abilities.vocabulary import (
    Beside,
    Clause,
    Half,
    Line,
    Measure,
    Rank,
    Subject,
    Wanted,
    Zone,
)
from sim.games.summoner_wars.board import (
    BOARD,
    FIRST_ROWS,
    RAYS,
    Direction,
    Square,
    Squares,
    adjacent,
    beyond,
    bit,
    contains,
    diagonal_sight,
    row_of,
    sight,
    within,
)
from sim.games.summoner_wars.engine.aim import sturdiest
from sim.games.summoner_wars.engine.places import (
    beside_walls,
    blockers_of,
    covered_vines,
    is_on_board,
    last_square,
    summoner_of,
    walls_of,
)
from sim.games.summoner_wars.engine.seats import squares_seen_by
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Mark,
    Pile,
    Side,
    enemy_of,
    is_duel,
    is_second,
    magic_held,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import count_bits, each_bit, lowest_bit


@kernel
def pile_of(game: Game, zone: int, side: Side) -> int:
    """S22: the horde's draw pile is the one that it now draws from."""
    if zone >= Zone.BENEATH:
        return Pile.BENEATH if zone == Zone.BENEATH else Pile.REVEALED
    pile = Pile.DRAW + ((zone - Zone.DRAW) ^ side)
    if pile == Pile.RESERVE + game.rules.automaton and not is_duel(game):
        return Pile.NOWHERE  # the horde has no side pile
    is_spent = pile == Pile.DRAW + HORDE and not game.size[pile] and not is_duel(game)
    return Pile.RESERVE + HORDE if is_spent else pile


@kernel
def _around(game: Game, wanted: Filter, origin: Square, source: Card, side: Side) -> Squares:
    squares = BOARD
    if wanted.line == Line.DIAGONAL:
        squares = diagonal_sight(origin, wanted.within, blockers_of(game))
    elif wanted.line:
        blockers = blockers_of(game) if wanted.line == Line.CLEAR else game.rules.blocked
        squares = sight(origin, wanted.within, False, blockers)
        column = RAYS[origin][Direction.UP] | RAYS[origin][Direction.DOWN]
        if wanted.line >= Line.ROW:
            squares &= column if wanted.line == Line.COLUMN else ~column
    elif wanted.within:
        squares = within(origin, wanted.within)
    if wanted.behind or wanted.ahead:
        row = row_of(origin)
        squares &= FIRST_ROWS[row] if (side == PLAYER) == wanted.behind else ~FIRST_ROWS[row + 1]
    if wanted.beyond:
        viewer = last_square(game, source) or game.pieces[summoner_of(game, side)].square
        squares &= beyond(viewer, origin)
    if is_second(game) and wanted.inclusive:
        squares |= bit(origin) & BOARD
    return squares


@kernel
def _terrain(game: Game, wanted: Filter, side: Side) -> Squares:
    squares = game.vines if wanted.on_vine else BOARD
    if wanted.beside == Beside.VINE:
        squares &= adjacent(game.vines) | game.vines
    elif wanted.beside:
        own = 0 if wanted.beside == Beside.ENEMY_WALL else beside_walls(game, side)
        theirs = 0 if wanted.beside == Beside.OWN_WALL else beside_walls(game, enemy_of(side))
        squares &= own | theirs
    if wanted.half:
        squares &= game.rules.halves[side if wanted.half == Half.OWN else enemy_of(side)]
    if wanted.on_enemy_back_row:
        squares &= game.rules.back_rows[enemy_of(side)]
    if wanted.squares:
        squares &= squares_seen_by(side, wanted.squares) if is_duel(game) else wanted.squares
    return squares


@kernel
def _origin(game: Game, wanted: Filter, source: Card, partner: Card, side: Side) -> Square:
    if wanted.around == Subject.SUMMONER:
        return game.pieces[summoner_of(game, side)].square
    return last_square(game, source if wanted.around == Subject.SELF else partner)


@kernel
def _fitting(game: Game, wanted: Filter, squares: Squares, source: Card, side: Side) -> Squares:
    found = 0
    for square in each_bit(squares & game.occupied):
        if fits(game, wanted, game.board[square], source, side):
            found |= bit(square)
    return found


@kernel
def _narrowed(game: Game, wanted: Filter, found: Squares, source: Card) -> Squares:
    return sturdiest(game, game.pieces[source].square, found) if wanted.sturdiest else found


@kernel
def region(game: Game, wanted: Filter, source: Card, partner: Card, side: Side) -> Squares:
    if not wanted.is_positional:
        return BOARD
    if not wanted.anchor:
        near = _around(game, wanted, _origin(game, wanted, source, partner, side), source, side)
        return near & _terrain(game, wanted, side)
    near = 0
    for index in (wanted.anchor, wanted.next_anchor):
        anchor = game.rules.filters[index]
        places = _around(game, anchor, _origin(game, anchor, source, partner, side), source, side)
        places &= _terrain(game, anchor, side) if index else 0
        anchors = _fitting(game, anchor, places, source, side)
        for square in each_bit(_narrowed(game, anchor, anchors, source)):
            near |= _around(game, wanted, square, source, side)
    return near & _terrain(game, wanted, side)


@kernel
def _likely(game: Game, wanted: Filter, side: Side) -> Squares:
    """The squares that the masks alone do not rule out."""
    squares = 0
    for owner in (side, enemy_of(side)):
        if wanted.friend != (Wanted.NO if owner == side else Wanted.YES):
            squares |= game.units[owner] if wanted.ranks != 1 << Rank.WALL else 0
            squares |= (
                walls_of(game, owner) if wanted.ranks >> Rank.WALL & 1 or not wanted.ranks else 0
            )
    return squares


@kernel
def matching_squares(game: Game, index: int, source: Card, partner: Card, side: Side) -> Squares:
    """Where the topmost card fits."""
    wanted = game.rules.filters[index]
    found = _likely(game, wanted, side)
    if not found:
        return 0
    found = _fitting(
        game, wanted, found & region(game, wanted, source, partner, side), source, side
    )
    return _narrowed(game, wanted, found, source)


@slow_kernel
def _is_sturdiest(
    game: Game, index: int, card: Card, source: Card, partner: Card, side: Side
) -> bool:
    found = matching_squares(game, index, source, partner, side)
    return found != 0 and game.board[lowest_bit(found)] == card


@kernel
def matching_grounds(game: Game, index: int, source: Card, partner: Card, side: Side) -> Squares:
    """Where a Vine Wall beneath a unit fits."""
    found = 0
    for square in each_bit(covered_vines(game)):
        if matches(game, index, game.pieces[game.board[square]].ground, source, partner, side):
            found |= bit(square)
    return found


@kernel
def matches(game: Game, index: int, card: Card, source: Card, partner: Card, side: Side) -> bool:
    wanted = game.rules.filters[index]
    if not card or not fits(game, wanted, card, source, side):
        return False
    if wanted.zone:
        pile = game.pieces[card].pile
        if pile == Pile.BENEATH and game.pieces[card].host != source:
            return False
        is_in_next = wanted.next_zone != 0 and pile == pile_of(game, wanted.next_zone, side)
        return is_in_next or pile == pile_of(game, wanted.zone, side)
    if wanted.sturdiest:
        return _is_sturdiest(game, index, card, source, partner, side)
    if not wanted.is_positional:
        return True
    square = last_square(game, card)
    # A unit is adjacent to the Vine Wall that it stands on.
    is_near_vine = game.printed[card].is_vine and wanted.within and wanted.line != Line.DIAGONAL
    if (
        is_near_vine
        and not wanted.anchor
        and square == _origin(game, wanted, source, partner, side)
    ):
        return contains(_terrain(game, wanted, side), square)
    return contains(region(game, wanted, source, partner, side), square)


@kernel
def count_matches(game: Game, index: int, source: Card, partner: Card, side: Side) -> int:
    if not game.rules.filters[index].zone:
        on_top = count_bits(matching_squares(game, index, source, partner, side))
        return on_top + count_bits(matching_grounds(game, index, source, partner, side))
    count = 0
    for card in range(1, game.card_count + 1):
        count += 1 if matches(game, index, card, source, partner, side) else 0
    return count


@kernel
def holds(game: Game, condition: Condition, card: Card, other: Card, side: Side) -> bool:
    return not condition.is_set or holds_after_pick(game, condition, card, other, NO_CARD, side)


@kernel
def _partner(game: Game, index: int, other: Card, picked: Card) -> Card:
    return picked if game.rules.filters[index].partner == Subject.PICKED else other


@slow_kernel
def holds_after_pick(
    game: Game, condition: Condition, card: Card, other: Card, picked: Card, side: Side
) -> bool:
    for clause in each_bit(condition.clauses):
        if not clause_holds(game, condition, clause, card, other, picked, side):
            return False
    return True


@kernel
def clause_holds(
    game: Game, condition: Condition, clause: int, card: Card, other: Card, picked: Card, side: Side
) -> bool:
    if clause <= Clause.ITSELF:
        index = condition.other if clause == Clause.OTHER else condition.itself
        party = other if clause == Clause.OTHER else card
        return matches(game, index, party, card, _partner(game, index, other, picked), side)
    if clause <= Clause.ANY:
        index = condition.any if clause == Clause.ANY else condition.none
        found = count_matches(game, index, card, _partner(game, index, other, picked), side)
        return found >= condition.at_least if clause == Clause.ANY else found == 0
    if clause == Clause.BY_ATTACK:
        return game.pieces[card].marks & Mark.BY_ATTACK != 0
    if clause == Clause.OTHER_SURVIVED:
        return is_on_board(game, other) and not game.pieces[other].marks & Mark.FELL
    if is_second(game) and clause >= Clause.TARGET:
        return _second_holds(game, condition, clause, card, other, picked, side)
    return _game_is_so(game, condition, clause, side)


@kernel
def _second_holds(
    game: Game, condition: Condition, clause: int, card: Card, other: Card, picked: Card, side: Side
) -> bool:
    if clause == Clause.SPECIALS:
        return _is_in(condition.specials, game.second.specials)
    if clause == Clause.ATTACKED_ENEMY:
        return (game.second.attacked_enemy and game.active == side) == condition.attacked_enemy
    index = condition.target if clause == Clause.TARGET else condition.room
    partner = _partner(game, index, other, picked)
    if clause == Clause.TARGET:
        return matches(game, index, game.second.target, card, partner, side)
    return region(game, game.rules.filters[index], card, partner, side) & ~blockers_of(game) != 0


@kernel
def _game_is_so(game: Game, condition: Condition, clause: int, side: Side) -> bool:
    if clause == Clause.OUTNUMBERED:
        return count_bits(game.units[side]) < count_bits(game.units[enemy_of(side)])
    if clause == Clause.TURN:
        return _is_in(condition.turn, game.turn) and game.turn % condition.every_turns == 0
    if clause == Clause.OWN_TURN:
        return (game.active == side) == condition.own_turn
    if clause == Clause.PHASE:
        return condition.phases >> game.phase & 1 != 0
    if clause == Clause.MAGIC:
        return _is_in(condition.magic, magic_held(game, side))
    return _is_in(condition.cards, game.size[pile_of(game, condition.zone, side)])


@kernel
def _is_in(span: Span, number: int) -> bool:
    return span.low <= number <= span.high


@kernel
def amount_of(game: Game, amount: Amount, card: Card, other: Card, side: Side, number: int) -> int:
    if not amount.per:
        return amount.base
    if amount.per == Measure.CARDS:
        number = count_matches(game, amount.cards, card, other, side)
    elif amount.per == Measure.OTHER_LIFE:
        number = game.printed[other].life
    elif amount.per != Measure.NUMBER:
        number = measure(game, amount.per, card, side)
    return min(amount.base * (number // amount.divisor), amount.most)
