"""An attack of the second edition (N25, N26).

Its frame holds in `allowance` the dice that weaken it, in `leg` the cards on the board as its
target was chosen, and in `barred` the squares that it may not aim at.
"""

from enum import auto

from sim.games.summoner_wars.abilities.effects import end_effects
from sim.games.summoner_wars.abilities.traits import applying, has, lowest, total
from sim.games.summoner_wars.abilities.triggers import fire, open_window, queue_card, queue_watchers
from sim.games.summoner_wars.abilities.vocabulary import Hook, Until
from sim.games.summoner_wars.board import BOARD, bit, line_to
from sim.games.summoner_wars.engine.actions import Action
from sim.games.summoner_wars.engine.combat import attack_dice
from sim.games.summoner_wars.engine.credit import credit, credit_attack
from sim.games.summoner_wars.engine.dice import hits_in, pause_on_roll, specials_in, throw_dice
from sim.games.summoner_wars.engine.frames import pop
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import all_units, is_on_board
from sim.games.summoner_wars.engine.state import NO_CARD, STRUCK_ENEMY, Card, Die, Frame, Game, Mark
from sim.games.summoner_wars.engine.targets import offer_attacks, target_of
from sim.games.summoner_wars.engine.wounds import add_victim, add_victims, begin_wounds
from sim.kernel.kernels import Codes, kernel, slow_kernel
from sim.kernel.primitives import each_bit


class Stage(Codes):
    DECLARED = auto()
    PREPARED = auto()
    TARGETED = auto()
    ROLLED = auto()
    STRUCK = auto()


@slow_kernel
def run_second_attack(game: Game, frame: Frame) -> None:
    depth = game.depth
    for _ in range(Stage.STRUCK + 1):
        stage = frame.stage
        has_target = stage < Stage.TARGETED or is_on_board(game, frame.other)
        if stage == Stage.STRUCK or not is_on_board(game, frame.card) or not has_target:
            _finish(game, frame)
            return
        frame.stage += 1
        if stage == Stage.DECLARED:
            frame.leg = game.occupied
            fire(game, frame.card, Hook.BEFORE_ATTACKING)
        elif stage == Stage.PREPARED:
            _name_target(game, frame)
        elif stage == Stage.TARGETED:
            _roll(game, frame)
        else:
            _strike(game, frame)
        if game.depth != depth or game.action_count:
            return


@kernel
def answer_target(game: Game, frame: Frame, action: Action) -> None:
    frame.other, frame.leg = target_of(game, action), game.occupied


@kernel
def _name_target(game: Game, frame: Frame) -> None:
    """It is chosen anew if what came before the attack has changed the board."""
    if game.occupied != frame.leg:
        offer_attacks(game, frame.card, BOARD & ~frame.barred, False)
        game.seat, frame.other = frame.side, NO_CARD
        frame.stage = Stage.PREPARED if game.action_count else Stage.TARGETED
        return
    game.second.target = frame.other
    if game.pieces[frame.other].side != frame.side:
        game.second.attacked_enemy |= frame.side == game.active
        game.pieces[frame.card].marks |= STRUCK_ENEMY
    note(game, Note.ATTACKS, frame.card, frame.other, 0)
    first = game.trigger_count
    queue_card(game, frame.card, Hook.TARGETS, frame.other)
    queue_watchers(game, Hook.CARD_TARGETS, frame.card)
    open_window(game, first)


@kernel
def _roll(game: Game, frame: Frame) -> None:
    """N24. Nothing weakens it below 1."""
    dice = attack_dice(game, frame.card, frame.other)
    frame.number = max(dice - frame.allowance, min(dice, 1))
    throw_dice(game, frame, Die.ATTACK, frame.card, frame.number)
    game.second.specials = specials_in(frame.tally)
    pause_on_roll(game, frame, Die.ATTACK, frame.card)


@kernel
def damage_of(game: Game, attacker: Card, target: Card, tally: int) -> int:
    """N26. The game's `specials` must be those of this tally."""
    specials, is_ranged = specials_in(tally), game.printed[attacker].ranged
    damage = hits_in(tally, is_ranged)
    for index in each_bit(0 if is_ranged else applying(game, attacker, Hook.SPECIAL_HITS, target)):
        damage += specials * game.rules.mechanisms[index].amount.base
    counts_specials = has(game, attacker, Hook.HITS_WITH_SPECIALS, target)
    if counts_specials or has(game, target, Hook.HIT_BY_SPECIALS, attacker):
        damage = specials
    damage += total(game, target, Hook.TAKES_MORE, attacker)
    damage = max(damage - total(game, attacker, Hook.LESS_DAMAGE, target), 0)
    damage = min(damage, lowest(game, target, Hook.WOUND_CAP, attacker))
    return 0 if has(game, attacker, Hook.DEALS_NOTHING, target) else damage


@kernel
def _strike(game: Game, frame: Frame) -> None:
    attacker, target, first = frame.card, frame.other, game.victim_count
    piece, victim = game.pieces[attacker], game.pieces[target]
    game.second.target, game.second.specials = target, specials_in(frame.tally)
    add_victim(game, target)
    if game.keeps_counts:
        credit_attack(game, attacker, target, first)
        credit(game, attacker, Hook.SPECIAL_HITS, Hook.FREE_ATTACK, target)
        credit(game, target, Hook.HIT_BY_SPECIALS, Hook.TAKES_MORE, attacker)
    damage, frame.cursor, piece.dealt = damage_of(game, attacker, target, frame.tally), first, 0
    victim.marks = victim.marks & ~Mark.FELL | Mark.TARGETED
    if has(game, attacker, Hook.HEALS, target):
        healed = min(hits_in(frame.tally, False) + game.second.specials, victim.wounds)
        note(game, Note.HEALED, target, NO_CARD, healed)
        victim.wounds -= healed
        return
    victim.incoming += damage
    scorched = total(game, attacker, Hook.SCORCHES, target)
    between = line_to(piece.square, victim.square) & all_units(game) & ~bit(victim.square)
    add_victims(game, between if scorched else 0, 0)
    for index in range(first + 1, game.victim_count):
        game.pieces[game.victims[index]].incoming += scorched
    if damage and has(game, attacker, Hook.RECOIL, target):
        add_victim(game, attacker)
        piece.incoming += damage
    begin_wounds(game, first, attacker, frame.side, target)


@kernel
def _finish(game: Game, frame: Frame) -> None:
    attacker, target = frame.card, frame.other
    end_effects(game, Until.ATTACK, attacker)
    if frame.stage == Stage.STRUCK:
        game.victim_count = frame.cursor
        game.second.target, game.second.specials = target, specials_in(frame.tally)
        if is_on_board(game, attacker):
            queue_card(game, attacker, Hook.AFTER_ATTACKING, target)
            if is_on_board(game, target):
                queue_card(game, target, Hook.AFTER_ATTACKED, attacker)
            queue_watchers(game, Hook.CARD_ATTACKS, attacker)
    pop(game)
