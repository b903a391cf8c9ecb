"""When abilities happen: their conditions, the sweep for them, and their triggers."""

from sim.base.errors import InputError
from sim.games.eternal.engine.journal import Event, note
from sim.games.eternal.engine.state import (
    EREMOT,
    MOST_QUEUED,
    NO_CARD,
    YOU,
    Ability,
    Card,
    Game,
    Side,
    Zone,
)
from sim.games.eternal.engine.zones import move
from sim.games.eternal.vocabulary import CardType, Condition, Trigger
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit


class EndlessError(InputError):
    def __str__(self) -> str:
        return "the cards set each other off without end. Lower their draws or their copies."


@kernel
def ability_at(game: Game, card: Card, index: int) -> Ability:
    return game.designs[game.pieces[card].design].abilities[index]


@kernel
def is_throne_uncovered(game: Game) -> bool:
    return not game.sizes[Zone.SEEK_POWERS]


@kernel
def holds(game: Game, side: Side, card: Card, ability: Ability) -> bool:
    """E17, E54."""
    condition, player = ability.condition, game.players[side]
    if condition == Condition.ALWAYS:
        return True
    if condition == Condition.THRONE:
        return is_throne_uncovered(game)
    if condition == Condition.SPELL:
        return player.spells > (game.pieces[card].type == CardType.SPELL)
    if condition == Condition.POWER:
        if side == EREMOT and game.rules.power_surge:
            return player.generators >= game.rules.surge_cards
        return player.generated >= game.rules.power_threshold
    shown = units = strongest = skills = 0
    for place in range(game.sizes[Zone.PLAY + side]):
        other = game.zones[Zone.PLAY + side][place]
        piece = game.pieces[other]
        if other != card and (game.rules.relic_influence or not piece.is_old_relic):
            shown |= piece.influence
        units += piece.type == CardType.UNIT
        strongest = max(strongest, piece.strength)
        skills |= piece.skills
    if condition == Condition.UNITS:
        return units >= ability.needs
    if condition == Condition.STRENGTH:
        return strongest >= ability.needs
    return bool((shown if condition == Condition.INFLUENCE else skills) & ability.needs)


@kernel
def queue_use(
    game: Game, side: Side, card: Card, index: int, target: Card, number: int, times: int
) -> None:
    if side == EREMOT and ability_at(game, card, index).eremot_skips:
        return
    if game.queue_end == MOST_QUEUED:
        raise EndlessError
    use = game.queue[game.queue_end]
    game.queue_end += 1
    use.side, use.card, use.index = side, card, index
    use.target, use.number, use.times = target, number, times


@kernel
def set_off(game: Game, side: Side, card: Card, trigger: int, times: int) -> None:
    """The queue comes before the sweep, so these ignore its order (E37)."""
    for index in each_bit(game.designs[game.pieces[card].design].set_off_by[trigger]):
        if holds(game, side, card, ability_at(game, card, index)):
            queue_use(game, side, card, index, NO_CARD, 0, times)


@kernel
def play_card(game: Game, side: Side, card: Card, purpose: int) -> None:
    """It enters at the right end. Its abilities wait for the sweep."""
    zone, piece = Zone.PLAY + side, game.pieces[card]
    move(game, card, zone)
    note(game, Event.PLAY if side == YOU else Event.EREMOT_PLAY, side, card, NO_CARD, purpose)
    piece.dormant = game.designs[piece.design].set_off_by[Trigger.PLAYED]
    is_spell = piece.type == CardType.SPELL
    game.players[side].spells += is_spell
    if is_spell or piece.type == CardType.UNIT:
        trigger = Trigger.SPELL_PLAYED if is_spell else Trigger.UNIT_PLAYED
        for place in range(game.sizes[zone] - 1):
            set_off(game, side, game.zones[zone][place], trigger, 1)


@kernel
def start_sweep(game: Game, place: int) -> None:
    game.is_sweeping, game.sweeps_again = True, place > 0
    game.sweep_place, game.sweep_ability = place, 0


@kernel
def sweep(game: Game) -> None:
    """Start the next ability that has come true, left to right and round again (E17, E36)."""
    side = game.active
    for place in range(game.sweep_place, game.sizes[Zone.PLAY + side]):
        card = game.zones[Zone.PLAY + side][place]
        piece = game.pieces[card]
        for index in each_bit(piece.dormant & -1 << game.sweep_ability):
            ability = ability_at(game, card, index)
            if not holds(game, side, card, ability):
                continue
            piece.dormant ^= 1 << index
            game.came_true[piece.design] |= game.keeps_counts << index
            game.sweep_place, game.sweep_ability, game.sweeps_again = place, index + 1, True
            if not ability.waits:
                queue_use(game, side, card, index, NO_CARD, 0, 1)
            elif side == YOU:
                piece.ready |= 1 << index
            else:
                game.aiming, game.aimed_ability = card, index
            return
        game.sweep_ability = 0
    game.is_sweeping, game.sweeps_again = game.sweeps_again, False
    game.sweep_place = game.sweep_ability = 0
