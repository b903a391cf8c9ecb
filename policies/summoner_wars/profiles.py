"""What a unit's abilities and dice come to, worked out again only when they change."""

from policies.summoner_wars.state import LIFE_SLOTS, MOST_DICE, MOST_LIFE, PolicyState, Shot, Unit
from sim.games.summoner_wars.abilities.traits import has, mechanisms_of, total
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.engine.chance import FACES
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit, lowest_bit

_TYPICAL_DICE = 1.5  # of a horde unit


@kernel
def forget_last_game(game: Game, state: PolicyState) -> None:
    """Keep only the profiles that no situation can have coloured, so that no game sways another."""
    state.game_key = game.policy_key
    for card in range(1, game.card_count + 1):
        unit = state.scratch.units[card]
        if state.auras or unit.abilities_key & state.changeable:
            unit.side_key = 0


@kernel
def read_abilities(game: Game, state: PolicyState, card: Card) -> None:
    unit = state.scratch.units[card]
    piece = game.pieces[card]
    unit.abilities_key = piece.abilities
    unit.side_key = piece.side + 1
    unit.odds_key = -1
    unit.full_life = max(min(game.printed[card].life, MOST_LIFE), 1)
    unit.is_common = game.printed[card].rank == Rank.COMMON
    unit.holds = mechanisms_of(game, card, Hook.HOLDS_ENEMIES) != 0
    unit.hides = mechanisms_of(game, card, Hook.HIDDEN) != 0
    unit.protects = mechanisms_of(game, card, Hook.PROTECTS) != 0
    unit.shoots_over = mechanisms_of(game, card, Hook.SHOOTS_OVER_UNITS) != 0
    unit.pierces = mechanisms_of(game, card, Hook.PIERCES) != 0
    splashes = mechanisms_of(game, card, Hook.SPLASH)
    unit.splash = game.rules.mechanisms[lowest_bit(splashes)].amount.base if splashes else 0
    unit.hits_others = unit.splash > 0 or unit.pierces
    face = game.rules.mechanisms[lowest_bit(splashes)].roll if splashes else 0
    unit.splash_chance = state.binomial[face][1][1]
    _add_up_effects(state, unit, piece.abilities & game.rules.usable[piece.side])
    unit.shoots_over = unit.shoots_over or unit.effect.reach > 1
    unit.is_special = unit.hides or unit.protects or unit.effect.stuns or unit.effect.scares
    # Defences are rounded to wounds cancelled and to a factor on the chance of being struck.
    hit_chance = (FACES + 1 - game.rules.hit_on) / FACES
    unit.guard = total(game, card, Hook.DODGE, NO_CARD)
    unit.own_exposure = 1.0 - unit.effect.shrug
    if has(game, card, Hook.SHIELD, NO_CARD):
        unit.own_exposure *= 1.0 - (_TYPICAL_DICE - 1.0) * (1.0 - hit_chance)
    if has(game, card, Hook.SLUGGISH, NO_CARD):
        unit.own_exposure /= hit_chance


@kernel
def _add_up_effects(state: PolicyState, unit: Unit, mechanisms: int) -> None:
    own = unit.effect
    own.dice = own.adjacent_dice = own.sure_wounds = own.blast_wounds = own.blast_reach = 0
    own.vine_dice = own.reach = own.steps = own.late_attacks = 0
    own.repeat = own.revival = own.curse = own.possession = own.fear = own.shrug = 0.0
    own.sweeps = own.infects = own.stuns = own.scares = False
    own.minds_target = own.shuns_adjacent = False
    for index in each_bit(mechanisms):
        effect = state.effects[index]
        own.dice += effect.dice
        own.adjacent_dice += effect.adjacent_dice
        own.sure_wounds += effect.sure_wounds
        own.blast_wounds += effect.blast_wounds
        own.blast_reach += effect.blast_reach
        own.vine_dice += effect.vine_dice
        own.reach += effect.reach
        own.steps += effect.steps
        own.late_attacks += effect.late_attacks
        own.repeat = min(own.repeat + effect.repeat, 1.0)
        own.revival = max(own.revival, effect.revival)
        own.curse += effect.curse
        own.possession += effect.possession
        own.fear += effect.fear
        own.shrug = max(own.shrug, effect.shrug)
        own.sweeps |= effect.sweeps
        own.infects |= effect.infects
        own.stuns |= effect.stuns
        own.scares |= effect.scares
        own.minds_target |= effect.minds_target
        own.shuns_adjacent |= effect.shuns_adjacent


@kernel
def set_odds(
    game: Game, state: PolicyState, card: Card, near_dice: int, far_dice: int, face: int
) -> None:
    unit = state.scratch.units[card]
    key = near_dice | far_dice << 16 | face << 32
    if unit.odds_key != key:
        unit.odds_key = key
        _fill_odds(game, state, card, Shot.ADJACENT, near_dice, face)
        _fill_odds(game, state, card, Shot.FAR, far_dice, face)
        _fill_means(unit)


@kernel
def _fill_odds(game: Game, state: PolicyState, card: Card, shot: int, dice: int, face: int) -> None:
    unit = state.scratch.units[card]
    dice = min(dice, MOST_DICE)
    by_dice = state.binomial[1 if has(game, card, Hook.PRECISE, NO_CARD) else face]
    needs_all = has(game, card, Hook.ALL_OR_NOTHING, NO_CARD)
    repeat = unit.effect.repeat
    for wounds in range(MOST_LIFE + 1):
        hits = max(wounds - unit.effect.sure_wounds, 0) if dice else wounds
        if needs_all and 0 < hits <= dice:
            hits = min(dice, MOST_LIFE)
        twice = by_dice[min(2 * dice, MOST_DICE)][hits]
        unit.at_least[shot][wounds] = (1.0 - repeat) * by_dice[dice][hits] + repeat * twice


@kernel
def _fill_means(unit: Unit) -> None:
    for shot in range(Shot.WITH_BLAST + Shot.FAR + 1):
        at_least = unit.at_least[shot]
        at_least[0] = 1.0
        for life in range(1, LIFE_SLOTS):
            if shot >= Shot.WITH_BLAST:
                plain = unit.at_least[shot - Shot.WITH_BLAST][life]
                at_least[life] = 1.0 if life <= unit.effect.blast_wounds else plain
            unit.takes[shot][life] = unit.takes[shot][life - 1] + at_least[life]
    near = unit.takes[Shot.WITH_BLAST][MOST_LIFE]
    unit.mean_wounds = near or unit.takes[Shot.FAR][MOST_LIFE]
