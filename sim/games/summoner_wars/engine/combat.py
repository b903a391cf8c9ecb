"""Attacks: reach, dice and hits (B13-B15)."""

from sim.core.kernels import kernel
from sim.core.primitives import each_bit, lowest_bit
from sim.games.summoner_wars.abilities.traits import has, mechanisms_of, trait
from sim.games.summoner_wars.abilities.triggers import fire
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import Squares, adjacent, bit, sight, within
from sim.games.summoner_wars.engine.chance import FACES, roll
from sim.games.summoner_wars.engine.frames import pop, push
from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.places import is_on_board
from sim.games.summoner_wars.engine.state import (
    NO_CARD,
    Card,
    Die,
    Frame,
    Game,
    Mark,
    Operation,
    Side,
)
from sim.games.summoner_wars.engine.wounds import begin_wounds

# A roll is summed up in one word: for each face, how many dice showed at least that.
_TALLY_BITS = 10
_TALLY = (1 << _TALLY_BITS) - 1


@kernel
def fire_range(game: Game, card: Card) -> int:
    """How far a unit shoots; 0 if it attacks adjacent cards only."""
    if not game.printed[card].ranged or has(game, card, Hook.ADJACENT_ONLY):
        return 0
    return max(game.rules.fire_range, trait(game, card, Hook.REACH, NO_CARD))


@kernel
def spared(game: Game, side: Side) -> Squares:
    """B5: the cards that a side may not choose to harm."""
    return 0 if game.rules.friendly_fire else game.units[side] | game.walls[side]


@kernel
def targets_of(game: Game, card: Card) -> Squares:
    if has(game, card, Hook.FROZEN):
        return 0
    piece = game.pieces[card]
    reach = fire_range(game, card)
    if reach:
        seen = sight(piece.square, reach, game.rules.diagonal_fire, game.occupied)
    else:
        seen = adjacent(bit(piece.square))
    return seen & game.occupied & ~spared(game, piece.side)


@kernel
def plain_dice(game: Game, card: Card) -> int:
    """A unit's dice before the bonuses that depend on its target."""
    piece = game.pieces[card]
    harvest = piece.cards_beneath * trait(game, card, Hook.DICE_PER_CARD_BENEATH, NO_CARD)
    return game.printed[card].attack + piece.boost + harvest


@kernel
def hit_face(game: Game, card: Card) -> int:
    """The lowest face that is a hit for this attacker."""
    return max(game.rules.hit_on, trait(game, card, Hook.HITS_ON, NO_CARD))


@kernel
def _is_rolled(game: Game, attacker: Card, victim: Card) -> bool:
    precise = has(game, attacker, Hook.PRECISE) and game.printed[victim].rank != Rank.WALL
    return not precise and not has(game, victim, Hook.SLUGGISH)


@kernel
def _showing(tally: int, face: int) -> int:
    """How many dice show this face or more."""
    return tally >> (_TALLY_BITS * (face - 1)) & _TALLY if face <= FACES else 0


@kernel
def _roll_attack(game: Game, attacker: Card, dice: int) -> int:
    tally = 0
    for _ in range(dice):
        for face in range(roll(game, Die.ATTACK, attacker)):
            tally += 1 << (_TALLY_BITS * face)
    return tally


@kernel
def _rolled_wounds(game: Game, attacker: Card, victim: Card, dice: int, tally: int) -> int:
    face = hit_face(game, attacker)
    by_enemy = game.pieces[attacker].side != game.pieces[victim].side
    needs_all = has(game, attacker, Hook.ALL_OR_NOTHING) or (
        by_enemy and has(game, victim, Hook.SHIELD)
    )
    if needs_all and _showing(tally, face) < dice:
        return 0
    if by_enemy:
        face = max(face, trait(game, victim, Hook.WOUNDED_ON, attacker))
    wounds = _showing(tally, face)
    if not game.pieces[victim].marks & Mark.TARGETED:
        wounds -= trait(game, victim, Hook.DODGE, attacker)
    return max(wounds, 0)


@kernel
def _victims(game: Game, attacker: Card, target: Card) -> Squares:
    victims = bit(game.pieces[target].square)
    splashes = mechanisms_of(game, attacker, Hook.SPLASH)
    if not splashes:
        return victims
    splash = game.rules.mechanisms[lowest_bit(splashes)]
    note(game, Note.USES, attacker, NO_CARD, lowest_bit(splashes))
    if splash.roll and roll(game, Die.ABILITY, attacker) < splash.roll:
        note(game, Note.FAILS, attacker, NO_CARD, 0)
        return victims
    return victims | within(game.pieces[attacker].square, splash.amount) & game.occupied


@kernel
def begin_attack(game: Game, attacker: Card, target: Card) -> None:
    side = game.pieces[attacker].side
    push(game, Operation.ATTACK, attacker, target, side)
    game.pieces[target].marks &= ~Mark.FELL
    victims = _victims(game, attacker, target)
    note(game, Note.ATTACKS, attacker, target, 0)
    dice = plain_dice(game, attacker) + trait(game, attacker, Hook.EXTRA_DICE, target)
    tally = 0
    for square in each_bit(victims):
        victim = game.board[square]
        wounds = dice
        if _is_rolled(game, attacker, victim):
            if not tally:
                tally = _roll_attack(game, attacker, dice)
            wounds = _rolled_wounds(game, attacker, victim, dice, tally)
        game.pieces[victim].incoming += wounds
        game.pieces[victim].marks |= Mark.TARGETED
    begin_wounds(game, victims, attacker, side, True)


@kernel
def run_attack(game: Game, frame: Frame) -> None:
    """Finish an attack whose wounds are settled."""
    pop(game)
    if is_on_board(game, frame.card):
        fire(game, bit(game.pieces[frame.card].square), Hook.AFTER_ATTACKING, frame.other)
