"""Draws the scratch board from what the player may see."""

from policies.summoner_wars.duel.holdings import survey_duel
from policies.summoner_wars.features import describe_holdings
from policies.summoner_wars.lasting import lasting_worth
from policies.summoner_wars.profiles import read_abilities, set_odds
from policies.summoner_wars.solo.holdings import survey_scenario
from policies.summoner_wars.state import MOST_LIFE, PolicyState, ScratchBoard, Stage, Stance
from sim.games.summoner_wars.abilities.effects import reaches
from sim.games.summoner_wars.abilities.traits import applying, has, highest, total
from sim.games.summoner_wars.abilities.vocabulary import Hook, Until, Verb
from sim.games.summoner_wars.board import Squares, bit, within
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.combat import attack_dice, hit_face
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.places import life_left
from sim.games.summoner_wars.engine.routes import capped_steps, ordinary_steps
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Mark,
    Operation,
    Phase,
    enemy_of,
)
from sim.games.summoner_wars.engine.targets import fire_range, targets_of
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit

_USEFUL_STORE = 4  # cards beneath a unit


@kernel
def survey(game: Game, state: PolicyState) -> None:
    survey_at(game, state, stance_of(game, state))


@kernel
def survey_at(game: Game, state: PolicyState, stance: int) -> None:
    survey_board(game, state, stance)
    if state.consults:
        describe_holdings(game, state, NO_CARD)


@slow_kernel
def survey_board(game: Game, state: PolicyState, stance: int) -> None:
    scratch = state.scratch
    scratch.stance = stance
    scratch.stage = _stage(game, state)
    is_in_time = scratch.stance != Stance.NOTHING and game.phase <= Phase.ATTACK
    scratch.attacks_left = game.attacks_left if is_in_time else 0
    scratch.summoner = game.rules.summoners[state.side]
    scratch.walls = game.walls[state.side]
    scratch.blocked = game.rules.blocked
    scratch.holdings = 0.0
    if not state.in_duel:
        survey_scenario(game, state)
    scratch.actors = scratch.friends = scratch.foes = scratch.holders = scratch.specials = 0
    scratch.free_attacks = scratch.stored = 0
    scratch.abilities[PLAYER] = scratch.abilities[HORDE] = state.of_the_scenario
    for square in each_bit(game.units[PLAYER] | game.units[HORDE] if state.auras else 0):
        piece = game.pieces[game.board[square]]
        scratch.abilities[piece.side] |= piece.abilities
        scratch.abilities[enemy_of(piece.side)] |= piece.abilities & state.far_auras
    for square in each_bit(game.units[PLAYER] | game.units[HORDE]):
        _add_unit(game, state, game.board[square], square)
    scratch.holdings += state.scales.stored * scratch.stored
    if state.minds_lasting:
        scratch.holdings += lasting_worth(game, state)
    if state.in_duel:
        survey_duel(game, state)
    _note_free_attack(game, scratch)


@kernel
def _stage(game: Game, state: PolicyState) -> int:
    if state.scratch.stance != Stance.ATTACK:
        return Stage.DONE if state.scratch.stance == Stance.NOTHING else Stage.BEFORE_MOVES
    moves = min(game.moves_left, state.moves_after) if game.phase == Phase.MOVE else 0
    return Stage.MOVED if moves <= 0 else Stage.LAST_MOVE if moves == 1 else Stage.MOVING


@kernel
def stance_of(game: Game, state: PolicyState) -> int:
    if game.active != state.side or game.phase > Phase.AFTER_ATTACKS:
        return Stance.NOTHING
    return Stance.MOVE_AND_ATTACK if game.phase < Phase.MOVE else Stance.ATTACK


@kernel
def _add_unit(game: Game, state: PolicyState, card: Card, square: int) -> None:
    scratch = state.scratch
    piece = game.pieces[card]
    unit = scratch.units[card]
    is_new = unit.abilities_key != piece.abilities or unit.side_key != piece.side + 1
    if is_new:
        read_abilities(game, state, card)
    if is_new or piece.abilities & state.restraining:
        _read_restraints(game, state, card)
    is_near_aura = scratch.abilities[piece.side] & state.auras != 0
    is_changed = is_near_aura or unit.was_near_aura or unit.boost != piece.boost
    if is_new or is_changed or piece.abilities & state.changeable:
        unit.was_near_aura = is_near_aura
        _read_dice(game, state, card)
    unit.square = square
    unit.may_attack = not piece.marks & Mark.ATTACKED and unit.can_attack_now
    unit.may_move = not piece.marks & Mark.MOVED
    unit.attacks_free = False
    scratch.at[square] = card
    unit.life = max(min(life_left(game, card) - piece.incoming, MOST_LIFE), 0)
    if unit.life == 0:
        sign = 1.0 if piece.side == state.side else -1.0 if state.in_duel else 0.0
        scratch.holdings += sign * state.opinions[card].by_life[0]
        return
    if piece.side == state.side:
        scratch.actors |= bit(square)
        if unit.effect.late_attacks:
            is_in_time = scratch.stance != Stance.NOTHING and game.phase <= Phase.ATTACK
            unit.attacks_free = is_in_time and unit.can_attack_now
            unit.may_attack = False
            scratch.free_attacks = max(scratch.free_attacks, unit.effect.late_attacks)
    if (piece.side != state.side) != (piece.marks & Mark.BORROWED != 0):
        scratch.foes |= bit(square)
        return
    scratch.friends |= bit(square)
    scratch.holders |= bit(square) if unit.holds else 0
    scratch.specials |= bit(square) if unit.is_special else 0
    if piece.cards_beneath and not game.printed[card].is_mutation:
        scratch.stored += min(piece.cards_beneath, _USEFUL_STORE)


@kernel
def _lasts(game: Game, state: PolicyState, card: Card, hook: int) -> bool:
    """Whether a restraint on a unit will still be there in its next turn."""
    restraints = applying(game, card, hook, NO_CARD)
    if game.pieces[card].side == game.active != state.side:
        return restraints != 0
    if restraints & ~state.changeable:
        return True
    for index in range(game.effect_count if restraints else 0):
        effect = game.effects[index]
        is_lasting = effect.until > Until.TURN and reaches(game, effect, card)
        if is_lasting and game.rules.steps[effect.step].gives & restraints:
            return True
    return False


@kernel
def read_again(game: Game, state: PolicyState, squares: Squares) -> None:
    """For the units on these squares of the scratch board, as they stand in this game."""
    for square in each_bit(squares):
        card = state.scratch.at[square]
        unit = state.scratch.units[card]
        if game.pieces[card].abilities & state.restraining:
            _read_restraints(game, state, card)
            has_attacked = game.pieces[card].marks & Mark.ATTACKED != 0
            unit.may_attack = (
                unit.can_attack_now and not has_attacked and not unit.effect.late_attacks
            )
        _read_dice(game, state, card)


@slow_kernel
def _read_restraints(game: Game, state: PolicyState, card: Card) -> None:
    unit = state.scratch.units[card]
    piece = game.pieces[card]
    unit.is_frozen = _lasts(game, state, card, Hook.IMMOBILE)
    unit.is_disarmed = _lasts(game, state, card, Hook.CANNOT_ATTACK)
    unit.can_attack_now = not has(game, card, Hook.CANNOT_ATTACK, NO_CARD)
    steps = game.rules.horde_steps
    if piece.side != game.rules.automaton:
        steps = ordinary_steps(game, card) + unit.effect.steps
    unit.steps = 0 if unit.is_frozen else capped_steps(game, card, steps)
    unit.pace = unit.steps if piece.side == HORDE or unit.is_frozen else game.rules.horde_steps
    unit.fire_range = fire_range(game, card)
    unit.reach = max(unit.fire_range, unit.effect.blast_reach, unit.effect.reach, 1)


@slow_kernel
def _read_dice(game: Game, state: PolicyState, card: Card) -> None:
    unit = state.scratch.units[card]
    piece = game.pieces[card]
    unit.boost = piece.boost
    hitting_faces = FACES + 1 - game.rules.hit_on
    wounding_faces = min(FACES + 1 - highest(game, card, Hook.WOUNDED_ON, NO_CARD), hitting_faces)
    unit.exposure = unit.own_exposure * wounding_faces / hitting_faces
    dice = attack_dice(game, card, NO_CARD)
    is_yet_to_move = piece.side == state.side and game.phase < Phase.MOVE
    if unit.effect.vine_dice and is_yet_to_move and not piece.marks & Mark.CROSSED_VINE:
        is_near_vine = game.vines & (within(piece.square, unit.steps) | bit(piece.square)) != 0
        dice += unit.effect.vine_dice if is_near_vine else 0
    near, far = dice + unit.effect.adjacent_dice, dice + unit.effect.dice
    if (
        unit.effect.minds_target
        and piece.side == state.side
        and Phase.ATTACK <= game.phase < Phase.END
    ):
        foes = targets_of(game, card, False) & game.units[enemy_of(state.side)]
        most = 0
        for square in each_bit(foes):
            most = max(most, attack_dice(game, card, game.board[square]))
        if foes:
            near, far = most, min(far, most) if unit.effect.adjacent_dice else most
    near = 0 if unit.effect.shuns_adjacent or unit.is_disarmed else near
    far = far if (unit.fire_range or unit.effect.reach) and not unit.is_disarmed else 0
    face = hit_face(game, card, NO_CARD) - total(game, card, Hook.DIE_BONUS, NO_CARD)
    set_odds(game, state, card, near, far, max(face, 1))


@kernel
def _note_free_attack(game: Game, scratch: ScratchBoard) -> None:
    """A move that an ability offers may be followed by its attack."""
    frame = top_frame(game)
    steps = game.rules.steps
    is_moving = frame.operation == Operation.SCRIPT and steps[frame.cursor].verb == Verb.MOVE
    if is_moving and steps[frame.cursor + 1].verb == Verb.ATTACK:
        scratch.units[frame.card].attacks_free = True
        scratch.free_attacks += 1
