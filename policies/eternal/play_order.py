"""The order in which cards are played and abilities used. It needs no scores."""

from enum import auto

from sim.games.eternal.engine.abilities import ability_at
from sim.games.eternal.engine.actions import Action, Kind, ability_of, card_of, kind_of
from sim.games.eternal.engine.state import YOU, Ability, Card, Game, Zone
from sim.games.eternal.vocabulary import CardType, Condition, Effect, Target, Trigger
from sim.kernel.kernels import Codes, kernel


class Turn(Codes):
    """The higher goes first."""

    NEVER = auto()
    PASS = auto()
    LATE_USE = auto()  # once it is known which units fight
    BUY = auto()
    MASS_EFFECT = auto()
    EARLY_USE = auto()
    PLAIN = auto()
    UNIT = auto()
    DRAW = auto()
    LISTENER = auto()
    HARMFUL = auto()  # to your own units, so before they arrive
    THINNER = auto()  # while the poor cards are still in the hand
    FIRST_USE = auto()


@kernel
def turn_of(game: Game, action: Action) -> int:
    kind = kind_of(action)
    if kind == Kind.PLAY:
        return turn_to_play(game, card_of(action))
    if kind == Kind.USE:
        effect = ability_at(game, card_of(action), ability_of(action)).effect
        if effect == Effect.VOIDBIND or effect == Effect.SACRIFICE:
            return Turn.FIRST_USE
        is_early = effect == Effect.SHOW_INFLUENCE or effect == Effect.ACQUIRE
        return Turn.EARLY_USE if is_early else Turn.LATE_USE
    return Turn.PASS if kind == Kind.PASS else Turn.BUY


@kernel
def turn_to_play(game: Game, card: Card) -> int:
    design = game.designs[game.pieces[card].design]
    turn, draws = Turn.PLAIN + (design.type == CardType.UNIT), 0
    for index in range(design.ability_count):
        ability = design.abilities[index]
        if ability.trigger != Trigger.PLAYED:
            turn = max(turn, Turn.LISTENER)
        elif ability.effect == Effect.VOIDBIND:
            turn = Turn.THINNER
        elif ability.effect == Effect.SACRIFICE or _harms_all(ability):
            turn = max(turn, Turn.HARMFUL)
        elif ability.effect == Effect.DRAW and not ability.waits:
            draws += ability.amount
            turn = max(turn, Turn.DRAW * (ability.condition == Condition.ALWAYS))
        elif ability.effect == Effect.LOSE_HEALTH or ability.target == Target.BOTH_PLAYERS:
            if not ability.waits and ability.amount >= game.players[YOU].health:
                return Turn.NEVER
        elif ability.is_good and ability.target >= Target.OWN_UNITS and turn <= Turn.UNIT:
            turn = Turn.MASS_EFFECT
    return Turn.NEVER if runs_out_the_clock(game, draws) else turn


@kernel
def _harms_all(ability: Ability) -> bool:
    return ability.target == Target.ALL_UNITS and not ability.is_good


@kernel
def runs_out_the_clock(game: Game, draws: int) -> bool:
    """Whether drawing these brings the losing shuffle a turn nearer, to this turn or at once."""
    if game.level + 1 < game.rules.losing_level or not draws:
        return False
    left = game.sizes[Zone.DECK]
    return left < draws or left - draws < game.rules.hand_size <= left
