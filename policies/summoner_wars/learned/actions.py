"""Encodes an action: what it does, and what would follow for a unit that it moves or summons."""

from policies.summoner_wars.learned.consequences import add_consequences
from policies.summoner_wars.learned.forecast import (
    Shooter,
    arrivals,
    chance_to_kill,
    foresee_march,
    mean_of,
    roll_against,
    roll_of,
    second_face,
    strikes,
)
from policies.summoner_wars.learned.rows import (
    ANSWERS,
    ATTACK,
    BUILD,
    DANGER,
    END,
    HEADS,
    KIND,
    KINDS,
    LAG,
    LAGS,
    MAGIC_LEFT,
    MARCH_CHANGE,
    MECHANISM_BUNDLES,
    NUMBER,
    RANK,
    RANKS,
    SHOT,
    STEP_BUNDLES,
    STEPS,
    USES,
    WAY,
    WHOLE_LAG,
    Answer,
    Notes,
    Role,
    Use,
    bundle,
    spot_of,
)
from sim.ai.learned.encoding import (
    NO_PIECE,
    NO_PLACE,
    Encoding,
    add,
    add_on_scale,
    add_one_of,
    close_action,
    set_apart,
)
from sim.games.summoner_wars.abilities.uses import Stage
from sim.games.summoner_wars.abilities.vocabulary import Rank, Verb
from sim.games.summoner_wars.board import NO_SQUARE, Square, bit, contains, distance, row_of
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
from sim.games.summoner_wars.engine.places import blockers_of, life_left
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Operation,
    Pile,
    enemy_of,
    is_duel,
    is_second,
    magic_held,
)
from sim.games.summoner_wars.engine.targets import target_of
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit


@kernel
def _add_shot(
    game: Game, notes: Notes, encoding: Encoding, unit: Shooter, origin: Square, end: Square
) -> Card:
    """Of the foes that it could attack from there. Returns the one that has most to fear."""
    forecast, side = notes.forecast, game.seat
    occupied, foes = blockers_of(game) & ~bit(origin), game.units[enemy_of(side)]
    before = strikes(game, origin, unit.reach, occupied) & foes if origin else 0
    best, most, kills, alone, breach, near, summoner = NO_SQUARE, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    for square in each_bit(strikes(game, end, unit.reach, occupied) & foes):
        life = forecast.units[square].life
        others = max(forecast.aimed[side][square] - unit.mean * contains(before, square), 0.0)
        share = min(unit.mean / life, 1.0) / (1.0 + others / life)
        kills, alone = max(kills, chance_to_kill(unit.roll, life)), max(alone, share)
        if is_duel(game):
            is_summoner = game.printed[game.board[square]].rank == Rank.SUMMONER
            summoner += is_summoner * unit.mean / 2
            urgency = 2.0 if is_summoner else 1.0
        else:
            row = row_of(forecast.march.ends[square])
            breach = max(breach, share * (row == 0))
            near = max(near, share * (row <= game.rules.horde_steps))
            urgency = 1.0 / (1 + row)
        if share * urgency > most:
            best, most = square, share * urgency
    add(encoding, SHOT, best != NO_SQUARE)
    add(encoding, SHOT + 1, kills)
    add(encoding, SHOT + 2, int(best != NO_SQUARE) - int(before != 0))
    add(encoding, SHOT + 3, alone)
    add(encoding, SHOT + 4, breach)
    add(encoding, SHOT + 5, near)
    add(encoding, SHOT + 6, summoner)
    return game.board[best]


@kernel
def _add_march(game: Game, notes: Notes, encoding: Encoding, origin: Square, end: Square) -> float:
    """Returns the wounds that the unit must expect there."""
    before, after = notes.forecast.march, notes.forecast.other_march
    foresee_march(game, notes.forecast, after, origin, end)
    near, life = 1 + game.rules.horde_steps, max(life_left(game, game.rules.summoners[PLAYER]), 1)
    add(encoding, MARCH_CHANGE, arrivals(after, 1) - arrivals(before, 1))
    add(encoding, MARCH_CHANGE + 1, arrivals(after, near) - arrivals(before, near))
    add(encoding, MARCH_CHANGE + 2, (after.rows - before.rows) / 2)
    add(encoding, MARCH_CHANGE + 3, (after.wounds - before.wounds) / 2)
    add(encoding, MARCH_CHANGE + 4, min(2 * (after.on_summoner - before.on_summoner) / life, 2.0))
    return after.on_marked


@kernel
def _add_arrival(game: Game, notes: Notes, encoding: Encoding, card: Card, end: Square) -> Card:
    """For a unit of the player's that comes to an empty square. Returns its likeliest target."""
    forecast, printed, enemy = notes.forecast, game.printed[card], enemy_of(game.seat)
    origin = game.pieces[card].square if notes.pieces[card] else NO_SQUARE
    unit = forecast.units[origin]
    if not origin:
        unit.reach, unit.life = game.rules.fire_range * printed.ranged, max(printed.life, 1)
        face = second_face(game, card, NO_CARD) if is_second(game) else game.rules.hit_on
        unit.roll = roll_of(printed.attack, face)
        unit.mean = mean_of(unit.roll)
    if is_second(game) or is_duel(game):
        danger, before = forecast.within_reach[enemy][end], forecast.within_reach[enemy][origin]
        goal = game.pieces[game.rules.summoners[enemy]].square
        add(
            encoding, WAY + 2, (distance(origin, goal) - distance(end, goal)) / 2 if origin else 0.0
        )
    else:
        danger, before = _add_march(game, notes, encoding, origin, end), forecast.incoming[origin]
    add(encoding, DANGER, min(danger / unit.life, 1.0))
    add(encoding, DANGER + 1, min(max(danger / unit.life - 1.0, 0.0), 1.0))
    add(encoding, DANGER + 2, min(max((danger - before) / unit.life, -1.5), 1.5))
    add(encoding, DANGER + 3, (printed.rank == Rank.SUMMONER) * min(danger, 6.0) / 2)
    return _add_shot(game, notes, encoding, unit, origin, end)


@kernel
def _add_attack(game: Game, encoding: Encoding, card: Card, target: Card) -> None:
    roll, life = roll_against(game, card, target), max(life_left(game, target), 1)
    first = ATTACK + 3 * (game.pieces[target].side != game.seat)
    add(encoding, first, chance_to_kill(roll, life))
    add(encoding, first + 1, min(mean_of(roll) / life, 1.0))
    add(encoding, first + 2, min(mean_of(roll), life) / 2)


@kernel
def _add_building(game: Game, notes: Notes, encoding: Encoding, card: Card) -> None:
    other, copies = game.top[Pile.HAND + game.seat], -1
    for _ in range(game.size[Pile.HAND + game.seat]):
        copies += notes.kinds[other] == notes.kinds[card]
        other = game.pieces[other].next
    short = game.printed[card].cost - magic_held(game, game.seat)
    add(encoding, bundle(notes, card, Role.BUILT), 1.0)
    add(encoding, BUILD, copies)
    add(encoding, BUILD + 1, min(max(short, 0), 8) / 4)


@kernel
def _add_step(game: Game, notes: Notes, encoding: Encoding, action: Action) -> int:
    """For an answer to an ability's question. Returns the kind of action whose head scores it."""
    frame, kind, card = top_frame(game), kind_of(action), card_of(action)
    place, step = frame.cursor, game.rules.steps[frame.cursor]
    answer = Answer.PASS if kind == Kind.PASS else Answer.OTHER
    if card and notes.pieces[card]:
        answer = Answer.FRIEND if game.pieces[card].side == game.seat else Answer.FOE
    if frame.stage == Stage.OFFERED:
        used = MECHANISM_BUNDLES + frame.mechanism * USES + Use.USED
        add(encoding, used, kind != Kind.PASS)
    if kind == Kind.CHOOSE and step.verb == Verb.CHOOSE and argument_of(action):
        place = game.rules.steps[step.options + argument_of(action) - 1].then
    add(encoding, STEP_BUNDLES + place * ANSWERS + answer, 1.0)
    return KINDS + step.verb if kind == Kind.CHOOSE else kind


@kernel
def add_lag(encoding: Encoding, rank: int, lag: float) -> None:
    """Where the exact look ranks the action, and how far behind its best."""
    add_on_scale(encoding, LAG, LAGS, lag / 2)
    add(encoding, WHOLE_LAG, min(lag, 4.0) / 2)
    add_one_of(encoding, RANK, RANKS, rank)


@kernel
def add_action(game: Game, notes: Notes, encoding: Encoding, action: Action) -> None:
    kind, card, square, frame = kind_of(action), card_of(action), square_of(action), top_frame(game)
    head, actor, target = kind, notes.pieces[card], game.board[square]
    add(encoding, KIND + kind, 1.0)
    if frame.operation == Operation.SCRIPT:
        head = _add_step(game, notes, encoding, action)
    if kind == Kind.ATTACK:
        target = target_of(game, action)
        _add_attack(game, encoding, card, target)
    elif kind == Kind.BUILD_MAGIC:
        _add_building(game, notes, encoding, card)
    elif kind == Kind.USE:
        add(encoding, MECHANISM_BUNDLES + number_of(action) * USES + Use.USED, 1.0)
    elif kind == Kind.MOVE:
        add(encoding, WAY, argument_of(action) >= 1 << 8)
        add(encoding, WAY + 1, target == card)
    elif kind == Kind.CHOOSE and argument_of(action):
        add_one_of(encoding, NUMBER, 7, number_of(action))
    if is_second(game):
        add_consequences(game, notes, encoding, action)
    if kind == Kind.SUMMON:
        left = magic_held(game, game.seat) - game.printed[card].cost
        add_one_of(encoding, MAGIC_LEFT, STEPS, left)
    if card and actor == NO_PIECE and kind != Kind.BUILD_MAGIC:
        add(encoding, bundle(notes, card, Role.PLAYED), 1.0)
    if target == card or kind == Kind.PASS:
        is_asked = frame.operation != Operation.TURN and kind != Kind.MOVE
        actor = notes.pieces[frame.card] if is_asked else actor
    is_own = actor == NO_PIECE or game.pieces[card].side == game.seat
    is_free = target == NO_CARD or (is_second(game) and kind == Kind.MOVE)
    if square and is_free and is_own and game.printed[card].rank <= Rank.COMMON:
        target = _add_arrival(game, notes, encoding, card, square)
    square = square or (game.pieces[card].square if notes.pieces[card] else NO_SQUARE)
    place = square_seen_by(game.seat, square) if square else NO_PLACE
    if square:
        add(encoding, END + spot_of(place), 1.0)
    close_action(encoding, HEADS, head, actor, notes.pieces[target], place)
    if is_second(game) and kind in (Kind.USE, Kind.SUMMON):
        set_apart(encoding, notes.kinds[card])
