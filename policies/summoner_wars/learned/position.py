"""Encodes the cards on the board and the rest of the position, as the seat to decide sees them."""

from policies.summoner_wars.learned.forecast import arrivals, mean_of, roll_against
from policies.summoner_wars.learned.rows import (
    AFFORDS,
    ATTACKS_LEFT,
    BOSS,
    COUNTERS,
    DRAW_PILE,
    EVENT_BOOSTS,
    EXTRA_LIFE,
    HAND,
    INACTION,
    LIFE,
    MAGIC,
    MARCH,
    MARCH_END,
    MECHANISM_BUNDLES,
    MOVES_LEFT,
    NO_DRAWS,
    OPERATION,
    PHASE,
    PHASES,
    ROLL,
    RULES,
    SPARE_BREACHES,
    SPOT,
    SPOTS,
    STASH,
    STATE,
    STATES,
    STEPS,
    SUMMONER_LIFE,
    TURN,
    TURNS_TO_SURVIVE,
    TURNS_TO_THE_BOSS,
    USES,
    WAVE,
    Notes,
    Role,
    Use,
    bundle,
    spot_of,
)
from sim.ai.learned.encoding import (
    Encoding,
    add,
    add_on_scale,
    add_one_of,
    close_piece,
    close_position,
)
from sim.games.summoner_wars.abilities.tables import COUNTER_KINDS
from sim.games.summoner_wars.abilities.vocabulary import Rank
from sim.games.summoner_wars.board import ROWS, Square, row_of
from sim.games.summoner_wars.engine.dice import open_roll, specials_in
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.horde import wave_size
from sim.games.summoner_wars.engine.outcomes import horde_to_come
from sim.games.summoner_wars.engine.places import life_left
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.second.attacks import damage_of
from sim.games.summoner_wars.engine.state import (
    HORDE,
    PLAYER,
    Card,
    Game,
    Operation,
    Phase,
    Pile,
    Victory,
    enemy_of,
    is_duel,
    is_second,
    magic_held,
)
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit

_A_CARD_IN_A_PILE = 0.15
_USUAL_HAND = 5


@kernel
def add_piece(game: Game, notes: Notes, encoding: Encoding, card: Card) -> None:
    piece, printed, forecast = game.pieces[card], game.printed[card], notes.forecast
    square, side, life = piece.square, int(piece.side != game.seat), max(life_left(game, card), 1)
    seen, state, frame = square_seen_by(game.seat, square), STATE + side * STATES, top_frame(game)
    add(encoding, bundle(notes, card, Role.FRIEND + side), 1.0)
    add(encoding, SPOT + side * SPOTS + spot_of(seen), 1.0)
    lives = SUMMONER_LIFE if printed.rank == Rank.SUMMONER else LIFE
    add_one_of(encoding, lives + side * STEPS, STEPS, life)
    for gained in each_bit(piece.abilities & ~printed.abilities):
        add(encoding, MECHANISM_BUNDLES + gained * USES + Use.ON_FRIEND + side, 1.0)
    if printed.rank <= Rank.COMMON:
        add(encoding, state, forecast.movers >> square & 1)
        add(encoding, state + 1, forecast.attackers >> square & 1)
        add(encoding, state + 2, forecast.units[square].mean / 2)
        add(encoding, state + 3, printed.abilities & ~piece.abilities != 0)
        add(encoding, state + 4, min(piece.cards_beneath, 6) / 2)
        add(encoding, state + 5, piece.ground != 0)
        add(encoding, state + 12, piece.steps > 0)
    for kind in range(game.rules.counter_kinds):
        counters = min(game.counters[card][kind], 6) / 2
        add(encoding, COUNTERS + side * COUNTER_KINDS + kind, counters)
    add(encoding, EXTRA_LIFE + side, min(max(piece.extra_life, -4), 4) / 2)
    if card == game.rules.boss:
        add(encoding, BOSS, 1.0)
        add(encoding, BOSS + 1, 2.0 * piece.wounds / (piece.wounds + life))
    if frame.operation != Operation.TURN:
        add(encoding, state + 6, card == frame.card)
        add(encoding, state + 7, frame.operation == Operation.SCRIPT and card == frame.picked)
    enemy = enemy_of(piece.side)
    aimed, reached = forecast.aimed[enemy][square], forecast.within_reach[enemy][square]
    if enemy == game.rules.automaton:
        aimed = reached = forecast.incoming[square]
    elif not is_duel(game) and printed.rank <= Rank.COMMON:
        add_one_of(encoding, MARCH_END, ROWS, row_of(forecast.march.ends[square]))
    add(encoding, state + 8, min(aimed / life, 1.0))
    add(encoding, state + 9, min(max(aimed / life - 1.0, 0.0), 1.0))
    add(encoding, state + 10, min(reached / life, 1.0))
    add(encoding, state + 11, min(max(reached / life - 1.0, 0.0), 1.0))
    notes.pieces[card] = close_piece(encoding, seen)


@kernel
def _add_cards(game: Game, notes: Notes, encoding: Encoding) -> None:
    """By slot, so that the order of no pile is read."""
    magic, short = magic_held(game, game.seat), 0
    for card in range(1, game.card_count + 1):
        pile, printed = game.pieces[card].pile, game.printed[card]
        if pile == Pile.HAND + game.seat:
            add(encoding, bundle(notes, card, Role.HELD), 0.5)
            is_champion = printed.rank == Rank.CHAMPION
            if printed.rank <= Rank.COMMON and printed.cost <= magic:
                add(encoding, AFFORDS + is_champion, 0.5)
            elif is_champion:
                add(encoding, AFFORDS + 2, 0.5)
                short = min(short or STEPS, printed.cost - magic)
        elif pile == Pile.DRAW + game.seat:
            add(encoding, bundle(notes, card, Role.TO_DRAW), _A_CARD_IN_A_PILE)
        elif pile in (Pile.DRAW + HORDE, Pile.RESERVE + HORDE, Pile.WAITING) and not is_duel(game):
            add(encoding, bundle(notes, card, Role.TO_COME), _A_CARD_IN_A_PILE)
    add(encoding, AFFORDS + 3, short / 4)
    add(encoding, AFFORDS + 4, game.magic_built / 2)


@kernel
def _add_rules(game: Game, encoding: Encoding) -> None:
    """As changes from the usual values."""
    rules = game.rules
    add(encoding, RULES, min(rules.moves_per_turn, 6) - 3)
    add(encoding, RULES + 1, min(rules.attacks_per_turn, 6) - 3)
    add(encoding, RULES + 2, min(rules.move_range, 4) - 2)
    add(encoding, RULES + 3, 0 if is_second(game) else rules.hit_on - 3)
    add(encoding, RULES + 4, min(rules.hand_size, 9) / 2 - _USUAL_HAND / 2)
    add(encoding, RULES + 6, rules.reshuffle)
    add(encoding, RULES + 7, rules.diagonal_fire)
    add(encoding, RULES + 8, rules.friendly_fire)
    add(encoding, RULES + 9, rules.events_per_turn <= 1)
    add(encoding, RULES + 10, rules.magic_per_turn < _USUAL_HAND)


@kernel
def _add_horde(game: Game, notes: Notes, encoding: Encoding) -> None:
    rules, march = game.rules, notes.forecast.march
    add(encoding, RULES + 5, min(rules.horde_steps, 4) - 2)
    add(encoding, RULES + 11, not rules.horde_flank_blocks)
    add_on_scale(encoding, DRAW_PILE + STEPS, STEPS, horde_to_come(game) / 4)
    add_one_of(encoding, WAVE, 5, wave_size(game))
    add_one_of(encoding, SPARE_BREACHES, 4, rules.breaches_allowed - game.breaches)
    if rules.victory == Victory.SURVIVE:
        add_one_of(encoding, TURNS_TO_SURVIVE, STEPS, rules.survive_turns - game.turn)
    if game.pieces[rules.boss].pile == Pile.WAITING:
        wait = game.printed[rules.boss].enters_on_turn - game.turn
        add_one_of(encoding, TURNS_TO_THE_BOSS, 5, wait)
    unanswered = 0.0
    for square in each_bit(game.units[HORDE]):
        if row_of(march.ends[square]) == 0:
            unanswered += _chance_to_survive(notes, square)
    add(encoding, MARCH, min(arrivals(march, 1), 3))
    add(encoding, MARCH + 1, arrivals(march, 1 + rules.horde_steps) / 2)
    add(encoding, MARCH + 2, min(unanswered, 2.0))
    add(encoding, MARCH + 3, march.wounds / 3)
    summoner = rules.summoners[PLAYER]
    add(encoding, MARCH + 4, min(march.on_summoner / max(life_left(game, summoner), 1), 2.0))


@kernel
def _chance_to_survive(notes: Notes, square: Square) -> float:
    """Roughly, if all that aim at it attack it."""
    share = notes.forecast.aimed[PLAYER][square] / notes.forecast.units[square].life
    return 1.0 / (1.0 + 2.0 * share * share)


@kernel
def _add_second(game: Game, notes: Notes, encoding: Encoding) -> None:
    """The active events, the own discard pile, and whether inaction threatens."""
    for card in range(1, game.card_count + 1):
        piece, other = game.pieces[card], int(game.pieces[card].side != game.seat)
        if piece.pile == Pile.ACTIVE and game.printed[card].is_active:
            add(encoding, bundle(notes, card, Role.FRIEND + other), 1.0)
            add(encoding, EVENT_BOOSTS + other, min(game.counters[card][0], 6) / 2)
        elif piece.pile == Pile.DISCARD + game.seat:
            add(encoding, bundle(notes, card, Role.TO_COME), _A_CARD_IN_A_PILE)
    add(encoding, INACTION + (game.active != game.seat), not game.second.attacked_enemy)
    for place in range(2):
        add(encoding, NO_DRAWS + place, game.size[Pile.DRAW + (game.seat ^ place)] == 0)
    depth = open_roll(game)
    if depth and game.frames[depth - 1].operation == Operation.ATTACK:
        attack = game.frames[depth - 1]
        life = max(life_left(game, attack.other), 1)
        damage = damage_of(game, attack.card, attack.other, attack.tally)
        usual = mean_of(roll_against(game, attack.card, attack.other))
        add(encoding, ROLL, damage >= life)
        add(encoding, ROLL + 1, min(max(min(usual, life) - min(damage, life), -3.0), 3.0) / 2)
    if depth:
        add(encoding, ROLL + 2, min(specials_in(game.frames[depth - 1].tally), 3) / 2 + 0.25)


@kernel
def add_position(game: Game, notes: Notes, encoding: Encoding) -> None:
    _add_cards(game, notes, encoding)
    _add_rules(game, encoding)
    for place in range(2 if is_duel(game) else 1):
        side = game.seat ^ place
        add_one_of(encoding, MAGIC + place * STEPS, STEPS, magic_held(game, side))
        add_one_of(encoding, HAND + place * STEPS, STEPS, game.size[Pile.HAND + side])
        add_on_scale(encoding, DRAW_PILE + place * STEPS, STEPS, game.size[Pile.DRAW + side] / 3)
        add(encoding, STASH + place, min(game.size[Pile.STASH + side], 8) / 3)
    add(encoding, PHASE + (game.active != game.seat) * PHASES + game.phase, 1.0)
    add(encoding, OPERATION + top_frame(game).operation, 1.0)
    add_on_scale(encoding, TURN, STEPS, game.turn / 4)
    if game.phase == Phase.MOVE:
        add_one_of(encoding, MOVES_LEFT, 5, game.moves_left)
    if game.phase == Phase.ATTACK:
        add_one_of(encoding, ATTACKS_LEFT, 5, game.attacks_left)
    if is_second(game):
        _add_second(game, notes, encoding)
    elif not is_duel(game):
        _add_horde(game, notes, encoding)
    close_position(encoding)
