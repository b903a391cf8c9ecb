"""Attacks: their victims, dice and hits (B13, B15)."""

from enum import auto

from sim.games.summoner_wars.abilities.effects import end_effects
from sim.games.summoner_wars.abilities.traits import applying, has, highest, lowest, strength, total
from sim.games.summoner_wars.abilities.triggers import collect, open_window, queue_card
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Until
from sim.games.summoner_wars.board import bit, line_to, within
from sim.games.summoner_wars.engine.credit import credit_attack
from sim.games.summoner_wars.engine.dice import (
    MOST_DICE,
    highest_face,
    pause_on_roll,
    roll_dice,
    showing,
    throw_dice,
)
from sim.games.summoner_wars.engine.frames import pop, push, top_frame
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import all_units, covered_vines, is_on_board
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Die,
    Frame,
    Game,
    Mark,
    Operation,
    is_second,
)
from sim.games.summoner_wars.engine.targets import is_hidden_from
from sim.games.summoner_wars.engine.wounds import add_victim, add_victims, begin_wounds, run_wounds
from sim.kernel.kernels import Codes, kernel, slow_kernel
from sim.kernel.primitives import each_bit, lowest_bit

USUAL_HIT = 3  # B15: `hits_on` a lower face is a gift, and from this one on a drawback


class Stage(Codes):
    DECLARED = auto()
    SWUNG = auto()
    ROLLED = auto()
    STRUCK = auto()


@kernel
def _fights_plainly(game: Game, card: Card) -> bool:
    return not game.rules.any_blows and not game.pieces[card].abilities & game.rules.own_blows


@kernel
def attack_dice(game: Game, card: Card, target: Card) -> int:
    dice = game.printed[card].attack
    if not _fights_plainly(game, card):
        if has(game, card, Hook.ATTACK_BECOMES, target):
            dice = total(game, card, Hook.ATTACK_BECOMES, target)
        dice += total(game, card, Hook.EXTRA_DICE, target)
        dice -= total(game, card, Hook.FEWER_DICE, target)
    return min(max(dice + game.pieces[card].boost, 0), MOST_DICE)


@kernel
def hit_face(game: Game, card: Card, target: Card) -> int:
    """The lowest face that is a hit for this attacker, as the die reads."""
    own = highest(game, card, Hook.HITS_ON, target)
    return min(game.rules.hit_on, own) if 0 < own < USUAL_HIT else max(game.rules.hit_on, own)


@kernel
def begin_attack(game: Game, attacker: Card, target: Card) -> None:
    if is_second(game):
        collect(game)  # N25
    push(game, Operation.ATTACK, attacker, target, game.pieces[attacker].side)


@kernel
def run_attack(game: Game, frame: Frame) -> None:
    """The frame's `number` is its dice; its victims are `count` cards from `cursor`."""
    if frame.stage == Stage.DECLARED:
        frame.stage = Stage.SWUNG
        if _swing(game, frame):
            return
    if frame.stage == Stage.SWUNG:
        frame.stage = Stage.ROLLED
        if _roll(game, frame):
            return
    if frame.stage == Stage.ROLLED:
        frame.stage = Stage.STRUCK
        _strike(game, frame)
        if top_frame(game).operation == Operation.WOUNDS:  # nothing answers them first
            run_wounds(game, top_frame(game))
        if top_frame(game).operation != Operation.ATTACK:
            return
    _finish(game, frame)


@kernel
def _swing(game: Game, frame: Frame) -> bool:
    splashes = applying(game, frame.card, Hook.SPLASH, frame.other)
    if not splashes:
        return False
    frame.mechanism = lowest_bit(splashes) + 1
    note(game, Note.USES, frame.card, NO_CARD, lowest_bit(splashes))
    is_chancy = game.rules.mechanisms[lowest_bit(splashes)].roll != 0
    return is_chancy and roll_dice(game, frame, Die.ABILITY, frame.card, 1)


@slow_kernel
def _add_bystanders(game: Game, frame: Frame) -> None:
    origin = game.pieces[frame.card].square
    aimed_at = bit(game.pieces[frame.other].square)
    area = 0
    if frame.mechanism:
        splash = game.rules.mechanisms[frame.mechanism - 1]
        if highest_face(frame.tally) >= splash.roll:
            area = within(origin, splash.amount.base) | bit(origin)
        else:
            note(game, Note.FAILS, frame.card, NO_CARD, 0)
    squares = area & game.occupied & ~bit(origin)
    grounds = area & covered_vines(game)
    if has(game, frame.card, Hook.PIERCES, frame.other):
        squares |= line_to(origin, lowest_bit(aimed_at)) & all_units(game) & ~aimed_at
    for square in each_bit(squares):
        squares ^= bit(square) if is_hidden_from(game, game.board[square], frame.card) else 0
    if game.board[lowest_bit(aimed_at)] == frame.other:
        add_victims(game, squares | aimed_at, grounds)
    else:
        add_victims(game, squares, grounds | aimed_at)


@kernel
def _is_rolled(game: Game, attacker: Card, victim: Card) -> bool:
    precise = has(game, attacker, Hook.PRECISE, victim) and game.printed[victim].rank != Rank.WALL
    return not precise and not has(game, victim, Hook.SLUGGISH, attacker)


@kernel
def _roll(game: Game, frame: Frame) -> bool:
    attacker = frame.card
    frame.cursor = game.victim_count
    if _fights_plainly(game, attacker):
        add_victim(game, frame.other)
    else:
        _add_bystanders(game, frame)
    frame.count = game.victim_count - frame.cursor
    frame.number = attack_dice(game, attacker, frame.other)
    note(game, Note.ATTACKS, attacker, frame.other, 0)
    if game.keeps_counts:
        credit_attack(game, attacker, frame.other, frame.cursor)
    dice = 0
    for index in range(frame.cursor, game.victim_count):
        dice = frame.number if _is_rolled(game, attacker, game.victims[index]) else dice
    throw_dice(game, frame, Die.ATTACK, attacker, dice)
    if game.rules.minds_rolls:
        _read_dice(game, frame)  # for the conditions of what answers the roll
    return pause_on_roll(game, frame, Die.ATTACK, attacker)


@kernel
def _read_dice(game: Game, frame: Frame) -> tuple[int, int]:
    """Notes on the attacker how they fell. Returns the face that hits, and what each die adds."""
    attacker = game.pieces[frame.card]
    is_plain = _fights_plainly(game, frame.card)
    bonus = 0 if is_plain else total(game, frame.card, Hook.DIE_BONUS, frame.other)
    face = game.rules.hit_on if is_plain else hit_face(game, frame.card, frame.other)
    has_missed = showing(frame.tally, face - bonus) < showing(frame.tally, 1)
    attacker.marks = attacker.marks & ~Mark.MISSED | (Mark.MISSED if has_missed else 0)
    attacker.highest_die = highest_face(frame.tally) + bonus if frame.tally else 0
    return face, bonus


@kernel
def _strike(game: Game, frame: Frame) -> None:
    face, bonus = _read_dice(game, frame)
    hits, is_plain = showing(frame.tally, face - bonus), _fights_plainly(game, frame.card)
    game.pieces[frame.card].dealt = 0
    for index in range(frame.cursor, game.victim_count):
        card = game.victims[index]
        victim = game.pieces[card]
        is_simple = is_plain and _fights_plainly(game, card)
        victim.incoming += hits if is_simple else _wounds(game, frame, card, face, bonus)
        victim.marks = victim.marks & ~Mark.FELL | Mark.TARGETED
    begin_wounds(game, frame.cursor, frame.card, frame.side, frame.other)


@slow_kernel
def _wounds(game: Game, frame: Frame, victim: Card, face: int, bonus: int) -> int:
    wounds = frame.number
    if _is_rolled(game, frame.card, victim):
        wounds = _rolled_wounds(game, frame, victim, face, bonus)
    return min(wounds, lowest(game, victim, Hook.WOUND_CAP, frame.card))


@kernel
def _rolled_wounds(game: Game, frame: Frame, victim: Card, face: int, bonus: int) -> int:
    attacker = frame.card
    by_enemy = game.pieces[attacker].side != game.pieces[victim].side
    needs_all = has(game, attacker, Hook.ALL_OR_NOTHING, victim) or (
        by_enemy and has(game, victim, Hook.SHIELD, attacker)
    )
    if needs_all and game.pieces[attacker].marks & Mark.MISSED:
        return 0
    if by_enemy or game.printed[victim].rank == Rank.WALL:
        face = max(face, highest(game, victim, Hook.WOUNDED_ON, attacker))
    is_first = not game.pieces[victim].marks & Mark.TARGETED
    dodged = total(game, victim, Hook.DODGE, attacker) if is_first else 0  # the highest dice
    wounds = max(showing(frame.tally, face - bonus) - dodged, 0)
    for index in each_bit(applying(game, attacker, Hook.EXTRA_HITS, victim)):
        extra = game.rules.mechanisms[index]
        high_dice = showing(frame.tally, max(face, extra.roll) - bonus)
        wounds += strength(game, index, attacker, victim) * max(high_dice - dodged, 0)
    return wounds


@kernel
def _finish(game: Game, frame: Frame) -> None:
    """Once the wounds are settled."""
    attacker = frame.card
    first = game.trigger_count
    end_effects(game, Until.ATTACK, attacker)
    if is_on_board(game, attacker):
        queue_card(game, attacker, Hook.AFTER_ATTACKING, frame.other)
        for index in range(frame.cursor, frame.cursor + frame.count):
            if not game.pieces[game.victims[index]].marks & Mark.FELL:
                queue_card(game, game.victims[index], Hook.AFTER_ATTACKED, attacker)
    game.victim_count = frame.cursor
    pop(game)
    open_window(game, first)
