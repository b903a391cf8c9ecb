"""Draws the sketch from what the player may see. The only part that reads the game's record."""

from policies.summoner_wars.mind import (
    LIFE_SLOTS,
    MOST_DICE,
    MOST_LIFE,
    Mind,
    Shot,
    Sketch,
    Stance,
    Unit,
)
from sim.core.kernels import kernel
from sim.core.primitives import count_bits, each_bit, lowest_bit
from sim.games.summoner_wars.abilities.traits import has, mechanisms_of, trait
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.board import BOTTOM_ROW, adjacent, bit
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.combat import fire_range, hit_face, plain_dice
from sim.games.summoner_wars.engine.ending import horde_to_come
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.movement import capped_steps, ordinary_steps
from sim.games.summoner_wars.engine.places import life_left, magic_of
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Mark,
    Operation,
    Phase,
    Pile,
)

_USEFUL_MAGIC = 8
_DEAREST_COMMON = 3
_PATIENCE = 25  # turns, after which a stand-off with the last foes is worth less and less
_LAST_WAVES = 15  # units
_TYPICAL_DICE = 1.5  # of a horde unit


@kernel
def survey(game: Game, mind: Mind) -> None:
    sketch = mind.sketch
    sketch.stance = _stance(game)
    sketch.attacks_left = game.attacks_left if sketch.stance != Stance.NOTHING else 0
    sketch.hunting = horde_to_come(game) == 0
    sketch.impatience = max(game.turn - _PATIENCE, 0) if sketch.hunting else 0
    sketch.breach = mind.scales.breach
    if sketch.stance == Stance.MOVE_AND_ATTACK:
        sketch.breach *= mind.scales.early_breach
    if game.breaches < game.rules.breaches_allowed:
        sketch.breach *= mind.scales.spare_breach
    spent = 1.0 - min(horde_to_come(game), _LAST_WAVES) / _LAST_WAVES
    sketch.friend_scale = 1.0 / (1.0 + mind.scales.late_friends * spent)
    sketch.summoner = game.rules.summoner
    sketch.walls = game.walls[PLAYER]
    sketch.holdings = _holdings(game, mind, spent)
    sketch.actors = sketch.friends = sketch.foes = sketch.holders = 0
    for square in each_bit(game.units[PLAYER] | game.units[HORDE]):
        _add_unit(game, mind, game.board[square], square)
    _note_free_attack(game, sketch)


@kernel
def _stance(game: Game) -> int:
    if game.phase < Phase.MOVE:
        return Stance.MOVE_AND_ATTACK
    return Stance.ATTACK if game.phase <= Phase.ATTACK else Stance.NOTHING


@kernel
def _holdings(game: Game, mind: Mind, spent: float) -> float:
    scales = mind.scales
    magic = magic_of(game, PLAYER)
    worth = 0.0
    dearest = 0
    bill = game.size[Pile.DRAW + PLAYER]  # about one magic a card
    card = game.top[Pile.HAND + PLAYER]
    for _ in range(game.size[Pile.HAND + PLAYER]):
        worth += mind.opinions[card].in_hand
        worth -= scales.clog if game.size[Pile.DRAW + PLAYER] else 0.0
        dearest = max(dearest, game.printed[card].cost)
        card = game.pieces[card].next
    useful = min(magic, _USEFUL_MAGIC, dearest + bill)
    worth += scales.magic * useful + scales.spare_magic * (magic - useful)
    if dearest > _DEAREST_COMMON:
        worth += scales.saving * min(magic, dearest)
    worth /= 1.0 + scales.late_holdings * spent
    for square in each_bit(game.walls[PLAYER]):
        worth += scales.wall + scales.wall_life * life_left(game, game.board[square])
    forward_room = adjacent(game.walls[PLAYER]) & ~game.walls[PLAYER] & ~BOTTOM_ROW
    worth += scales.wall_room * count_bits(forward_room)
    return worth - scales.breach * scales.spare_breach * game.breaches


@kernel
def _add_unit(game: Game, mind: Mind, card: Card, square: int) -> None:
    sketch = mind.sketch
    piece = game.pieces[card]
    unit = sketch.units[card]
    unit.life = min(life_left(game, card) - piece.incoming, MOST_LIFE)
    if unit.life <= 0:
        sketch.holdings += mind.opinions[card].by_life[0] if piece.side == PLAYER else 0.0
        return
    abilities = piece.abilities | game.hampered[piece.side]
    dice = plain_dice(game, card)
    if unit.abilities_key != abilities or unit.dice_key != dice or unit.side_key != piece.side + 1:
        unit.abilities_key = abilities
        unit.dice_key = dice
        unit.side_key = piece.side + 1
        _profile(game, mind, card, unit)
    unit.square = square
    unit.may_attack = not piece.marks & Mark.ATTACKED and not unit.is_frozen
    unit.may_move = not piece.marks & Mark.MOVED
    unit.attacks_free = False
    sketch.at[square] = card
    if piece.side == PLAYER:
        sketch.actors |= bit(square)
    if piece.side == HORDE or piece.marks & Mark.BORROWED:
        sketch.foes |= bit(square)
    else:
        sketch.friends |= bit(square)
        sketch.holders |= bit(square) if unit.holds else 0


@kernel
def _note_free_attack(game: Game, sketch: Sketch) -> None:
    """A move that an ability offers may be followed by its attack."""
    frame = top_frame(game)
    if frame.operation == Operation.SCRIPT and game.rules.steps[frame.cursor].verb == Verb.MOVE:
        sketch.units[frame.card].attacks_free = (
            game.rules.steps[frame.cursor + 1].verb == Verb.ATTACK
        )


@kernel
def _profile(game: Game, mind: Mind, card: Card, unit: Unit) -> None:
    side = game.pieces[card].side
    unit.is_frozen = has(game, card, Hook.FROZEN)
    unit.holds = has(game, card, Hook.HOLDS_ENEMIES)
    steps = game.rules.horde_steps if side == HORDE else ordinary_steps(game, card)
    unit.steps = 0 if unit.is_frozen else capped_steps(game, card, steps)
    unit.fire_range = fire_range(game, card)
    _profile_defence(game, card, unit)
    unit.splash = trait(game, card, Hook.SPLASH, NO_CARD)
    unit.splash_chance = 1.0
    if unit.splash:
        face = game.rules.mechanisms[lowest_bit(mechanisms_of(game, card, Hook.SPLASH))].roll
        unit.splash_chance = mind.binomial[face][1][1]
    unit.sweeps = unit.infects = False
    unit.revival = unit.curse = unit.possession = unit.fear = 0.0
    unit.blast_reach = 0
    far_dice = adjacent_dice = unit.dice_key
    sure = blast = 0
    repeat = 0.0
    for index in each_bit(unit.abilities_key):
        if not game.rules.with_hook[side][game.rules.mechanisms[index].hook] >> index & 1:
            continue
        knack = mind.knacks[index]
        far_dice += knack.dice
        adjacent_dice += knack.adjacent_dice
        sure += knack.sure_wounds
        blast += knack.blast_wounds
        repeat += knack.repeat
        unit.blast_reach += knack.blast_reach
        unit.sweeps = unit.sweeps or knack.sweeps
        unit.infects = unit.infects or knack.infects
        unit.revival += knack.revival
        unit.curse += knack.curse
        unit.possession += knack.possession
        unit.fear += knack.fear
    unit.reach = max(unit.fire_range, unit.blast_reach, 1)
    _fill_odds(game, mind, card, Shot.ADJACENT, adjacent_dice, sure, repeat)
    _fill_odds(game, mind, card, Shot.FAR, far_dice if unit.fire_range else 0, sure, repeat)
    _fill_means(unit, blast)


@kernel
def _profile_defence(game: Game, card: Card, unit: Unit) -> None:
    """Defences are rounded to wounds cancelled and to a factor on the chance of being struck."""
    hit_chance = (FACES + 1 - game.rules.hit_on) / FACES
    unit.guard = trait(game, card, Hook.DODGE, NO_CARD)
    unit.exposure = 1.0
    if has(game, card, Hook.SHIELD):
        unit.exposure = 1.0 - (_TYPICAL_DICE - 1.0) * (1.0 - hit_chance)
    if has(game, card, Hook.SLUGGISH):
        unit.exposure = 1.0 / hit_chance


@kernel
def _fill_odds(
    game: Game, mind: Mind, card: Card, shot: int, dice: int, sure: int, repeat: float
) -> None:
    unit = mind.sketch.units[card]
    dice = 0 if unit.is_frozen else min(dice, MOST_DICE)
    by_dice = mind.binomial[1 if has(game, card, Hook.PRECISE) else hit_face(game, card)]
    needs_all = has(game, card, Hook.ALL_OR_NOTHING)
    for wounds in range(MOST_LIFE + 1):
        hits = max(wounds - sure, 0) if dice else wounds
        if needs_all and 0 < hits <= dice:
            hits = min(dice, MOST_LIFE)
        twice = by_dice[min(2 * dice, MOST_DICE)][hits]
        unit.at_least[shot][wounds] = (1.0 - repeat) * by_dice[dice][hits] + repeat * twice


@kernel
def _fill_means(unit: Unit, blast: int) -> None:
    for shot in range(Shot.WITH_BLAST + Shot.FAR + 1):
        at_least = unit.at_least[shot]
        at_least[0] = 1.0
        for life in range(1, LIFE_SLOTS):
            if shot >= Shot.WITH_BLAST:
                plain = unit.at_least[shot - Shot.WITH_BLAST][life]
                at_least[life] = 1.0 if life <= blast else plain
            unit.takes[shot][life] = unit.takes[shot][life - 1] + at_least[life]
    unit.mean_wounds = unit.takes[Shot.WITH_BLAST][MOST_LIFE]
