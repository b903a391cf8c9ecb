"""Scores any other action, so every ability and event, by playing it out on a sampled game."""

from collections.abc import Callable

from policies.summoner_wars.duel.placements import places_to_try
from policies.summoner_wars.score import NEVER, evaluate
from policies.summoner_wars.scratch_board import best_on_scratch
from policies.summoner_wars.state import PolicyState
from policies.summoner_wars.survey import survey
from sim.games.summoner_wars.abilities.uses import Stage
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Subject, Verb
from sim.games.summoner_wars.board import BOARD, Squares, bit
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    argument_of,
    card_of,
    kind_of,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.dice import open_roll
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.state import (
    Game,
    Operation,
    Outcome,
    Phase,
    Pile,
    copy_state,
    is_duel,
)
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit

Step = Callable[[Game, int], None]
_FOLLOW_UP_BREADTH = 2
_FOLLOW_UPS = 2  # further choices inside an ability that are weighed before it is used
_FEW = 4
_CERTAIN = 8.0  # log-odds
_MOST_DEFAULTS = 8  # and those after them, which take their first option


@kernel
def pass_has_consequences(game: Game) -> bool:
    frame = top_frame(game)
    if game.rules.minds_rolls and open_roll(game):
        return True
    if frame.operation != Operation.SCRIPT or frame.stage == Stage.OFFERED:
        return frame.operation == Operation.REROLL
    step = game.rules.steps[frame.cursor]
    following = game.rules.steps[frame.cursor + 1].verb
    return step.otherwise != 0 or following not in (Verb.END, Verb.ATTACK)


@kernel
def is_plain_move(game: Game, action: Action) -> bool:
    """A leg of some steps that crosses no card and ends on no gateway."""
    is_to_free_square = game.units[game.seat] >> square_of(action) & 1 == 0
    return kind_of(action) == Kind.MOVE and 0 < argument_of(action) < 1 << 8 and is_to_free_square


@slow_kernel
def needs_trial(game: Game, action: Action) -> bool:
    kind = kind_of(action)
    piece = game.pieces[card_of(action)]
    if kind == Kind.MOVE:
        return _is_eventful(game, action)
    if kind == Kind.CHOOSE:
        return not _is_perverse(game, action)
    if kind != Kind.USE:
        return pass_has_consequences(game) if kind == Kind.PASS else kind != Kind.ATTACK
    if piece.pile == Pile.ATTACHED:
        is_friend = game.pieces[piece.host].side == game.seat
        return is_friend and (not is_duel(game) or _is_time_to_free(game))
    hook = game.rules.mechanisms[number_of(action)].hook
    if Hook.EVENT_PHASE <= hook <= Hook.ANY_TIME:
        # Once a turn, so that it never goes round in circles, and if it can, after the moves.
        is_time = hook == Hook.EVENT_PHASE or game.phase == Phase.ATTACK or is_timed(game, action)
        is_time = is_time and (game.seat == game.active or not is_duel(game))
        return is_time and not piece.used >> number_of(action) & 1
    return True


@kernel
def is_timed(game: Game, use: Action) -> bool:
    """Whether its ability names the phases in which it is used."""
    return game.rules.mechanisms[number_of(use)].condition.phases != 0


@kernel
def _is_time_to_free(game: Game) -> bool:
    """Before the player's draw, summons or moves: at other times nothing is lost by waiting."""
    if game.seat != game.active:
        return game.phase == Phase.BUILD_MAGIC
    return game.phase == Phase.SUMMON or (game.phase == Phase.MOVE and not game.moves_made)


@kernel
def is_to_try(game: Game, action: Action, places: Squares) -> bool:
    return not BOARD & ~places & bit(square_of(action)) and needs_trial(game, action)


@kernel
def _is_perverse(game: Game, choice: Action) -> bool:
    """Harming a friend or helping a foe where the ability allows either, or a middling amount."""
    frame = top_frame(game)
    step = game.rules.steps[frame.cursor]
    if frame.operation != Operation.SCRIPT:
        return False
    if step.verb == Verb.TRANSFER:
        return _FEW < argument_of(choice) < game.action_count - 1
    is_unit = game.printed[card_of(choice)].rank <= Rank.COMMON
    if step.subject != Subject.PICK or game.rules.filters[step.cards].friend or not is_unit:
        return False
    if game.pieces[card_of(choice)].side != game.seat:
        return step.verb in (Verb.BOOST, Verb.HEAL)
    return step.verb in (Verb.WOUND, Verb.ATTACH) and not step.through


@kernel
def _is_eventful(game: Game, move: Action) -> bool:
    """Whether a move does more than take a unit elsewhere."""
    if argument_of(move):
        return not is_plain_move(game, move)
    hooks = game.rules.with_hook[game.seat]
    moving = hooks[Hook.BEFORE_MOVED] | hooks[Hook.AFTER_MOVING] | hooks[Hook.AFTER_MOVED]
    is_on_foe = game.pieces[card_of(move)].side != game.seat
    return is_on_foe or game.pieces[card_of(move)].abilities & moving != 0


@kernel
def _floor(game: Game) -> int:
    """The depth of the stack once the ability in question has run its course."""
    operation = top_frame(game).operation
    if operation == Operation.REROLL or (game.rules.minds_rolls and open_roll(game)):
        return open_roll(game) - 1
    return game.depth - 1 if operation in (Operation.SCRIPT, Operation.MOVE) else game.depth


@kernel
def _begin(trial: Game, start: Game, action: Action, floor: int, shift: int, step: Step) -> None:
    copy_state(trial, start)
    trial.floor = floor
    trial.dice_shift = shift
    trial.seat = start.seat
    _take(trial, action, step)


@kernel
def _take(trial: Game, action: Action, step: Step) -> None:
    """An opponent who is asked on the way declines, or takes the first option."""
    seat = trial.seat
    step(trial, action)
    for _ in range(_MOST_DEFAULTS):
        if trial.seat == seat or not trial.action_count:
            break
        step(trial, trial.actions[0])
    trial.action_count = trial.action_count if trial.seat == seat else 0
    trial.seat = seat


@kernel
def _score_as_it_stands(game: Game, state: PolicyState) -> float:
    survey(game, state)
    score = evaluate(game.rules, state)
    if not game.outcome:
        return score
    sign = 1.0 if game.outcome == Outcome.WIN + state.side else -1.0
    score += state.scales.intuition * (sign * _CERTAIN - state.odds) if state.consults else 0.0
    return score if state.in_duel else score + sign * state.scales.breach  # a duel's score knows


@kernel
def _face_stride(state: PolicyState) -> int:
    """Every other face is enough to sift by."""
    return 2 if state.is_sifting and not state.is_thorough else 1


@slow_kernel
def score_by_trial(state: PolicyState, action: Action, step: Step) -> float:
    """Play it on the sample. Shifting the dice through all faces gives each die its exact odds."""
    start = state.sample
    floor = _floor(start)
    frame = top_frame(start)
    is_one_of_many = frame.operation == Operation.SCRIPT and frame.stage == Stage.STEPS
    if is_one_of_many and start.rules.steps[frame.cursor].times > 1:
        return _score_alone(state, start, action, floor, step)
    total = 0.0
    for shift in range(0, FACES, _face_stride(state)):
        _begin(state.trial, start, action, floor, shift, step)
        if state.trial.dice_rolled == start.dice_rolled:
            return _follow_up(state, floor, step)
        if not state.trial.action_count and shift == 0:
            return _score_alone(state, start, action, floor, step)
        total += _follow_up(state, floor, step)
    return total * _face_stride(state) / FACES


@kernel
def _follow_up(state: PolicyState, floor: int, step: Step) -> float:
    trial = state.trial
    if not trial.action_count:
        return _score_as_it_stands(trial, state)
    best = NEVER
    for _ in range(_FOLLOW_UPS):
        survey(trial, state)
        choice, best = best_on_scratch(
            trial, state, _FOLLOW_UP_BREADTH, not pass_has_consequences(trial)
        )
        favourite, score = _best_by_trial(state, floor, step)
        if score > best:
            choice, best = favourite, score
        action = trial.actions[choice]
        if action == PASS or kind_of(action) == Kind.ATTACK:
            break
        dice_rolled = trial.dice_rolled
        _take(trial, action, step)
        if trial.dice_rolled > dice_rolled or not trial.action_count:
            break
    return best


@kernel
def _best_by_trial(state: PolicyState, floor: int, step: Step) -> tuple[int, float]:
    """Of many options the weights alone pick one, since the network costs as much again."""
    trial = state.trial
    is_sifting = state.consults and trial.action_count > _FEW
    state.consults ^= is_sifting
    state.is_sifting ^= is_sifting
    choice, best = 0, NEVER
    places = BOARD
    for index in range(trial.action_count):
        places = places_to_try(trial, state, index, places, False) if state.in_duel else places
        if is_to_try(trial, trial.actions[index], places):
            score = _score_alone(state, trial, trial.actions[index], floor, step)
            if score > best:
                choice, best = index, score
    state.consults ^= is_sifting
    state.is_sifting ^= is_sifting
    if is_sifting and best > NEVER:
        best = _score_alone(state, trial, trial.actions[choice], floor, step)
    return choice, best


@slow_kernel
def _score_alone(state: PolicyState, start: Game, action: Action, floor: int, step: Step) -> float:
    """Without weighing the choices that follow."""
    trial = state.inner_trial
    total = score = other_score = 0.0
    result = other_result = -1
    for shift in range(0, FACES, _face_stride(state)):
        _begin(trial, start, action, floor, shift, step)
        _take_defaults(trial, step)
        if trial.dice_rolled == start.dice_rolled:
            return _score_at_rest(trial, state)
        # Most faces come to one of two results.
        digest = _digest(trial, state)
        if digest != result:
            result, other_result, score, other_score = other_result, result, other_score, score
        if digest != result:
            result, score = digest, _score_at_rest(trial, state)
        total += score
    return total * _face_stride(state) / FACES


@kernel
def _digest(game: Game, state: PolicyState) -> int:
    digest = derive(
        game.units[game.seat], game.size[Pile.MAGIC + game.seat] | game.action_count << 8
    )
    for square in each_bit(game.occupied):
        piece = game.pieces[game.board[square]]
        digest = derive(digest, square | piece.wounds << 8 | piece.boost << 24)
        for kind in range(game.rules.counter_kinds):
            digest = derive(digest, game.counters[game.board[square]][kind])
    return derive(digest, game.effect_count) if state.minds_lasting else digest


@kernel
def _awaits_aim(trial: Game) -> bool:
    last = trial.actions[max(trial.action_count - 1, 0)]
    aims = trial.action_count > 0 and kind_of(last) in (Kind.MOVE, Kind.ATTACK)
    return aims and not pass_has_consequences(trial)


@kernel
def _take_defaults(trial: Game, step: Step) -> None:
    """Take the first option at each choice, up to a move or an attack."""
    for _ in range(_MOST_DEFAULTS):
        if not trial.action_count or _awaits_aim(trial):
            return
        _take(trial, trial.actions[0], step)


@kernel
def _score_at_rest(trial: Game, state: PolicyState) -> float:
    if not _awaits_aim(trial):
        return _score_as_it_stands(trial, state)
    survey(trial, state)
    best = best_on_scratch(trial, state, 1, True)[1]
    return best if best > NEVER else evaluate(trial.rules, state) - state.scales.magic
