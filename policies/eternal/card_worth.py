"""What a card is worth in this deck at this point of the game, from its numbers and abilities."""

from policies.eternal.state import PolicyState
from sim.games.eternal.engine.abilities import is_throne_uncovered
from sim.games.eternal.engine.state import EREMOT, YOU, Ability, Card, Design, Game, Zone
from sim.games.eternal.vocabulary import CardType, Condition, Effect, Influence, Target
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit, lowest_bit

_INFLUENCES = len(Influence)
_URGENT_DAMAGE = 5.0  # a turn
_MOST_URGENCY = 3.0
_USUAL_DECK = 10.0
_USUAL_STRENGTH = 4.0  # an effect that is limited to weaker units counts in proportion
_USUAL_ATTACKERS = 1.5


@kernel
def survey(game: Game, state: PolicyState) -> None:
    """Counts your cards, and the turns that the level clock leaves (E28, E30)."""
    state.owned = state.throne_abilities = 0
    for influence in range(_INFLUENCES):
        state.showing[influence] = 0
    for zone in range(Zone.PLAY, Zone.DISCARD + 1):
        for place in range(0 if zone == Zone.EREMOT_PLAY else game.sizes[zone]):
            card = game.zones[zone][place]
            design = game.designs[game.pieces[card].design]
            state.owned += card < game.rules.first_token
            for influence in each_bit(design.influence):
                state.showing[influence] += 1
            for index in range(design.ability_count):
                state.throne_abilities += design.abilities[index].condition == Condition.THRONE
    state.earliness = max(1.0 - (game.turn - 1) / max(state.scales.early_turns, 1.0), 0.0)
    state.urgency = urgency_of(game, state.owned)


@kernel
def urgency_of(game: Game, owned: int) -> float:
    draws = game.sizes[Zone.DECK] + (game.rules.losing_level - 1 - game.level) * owned
    turns = 1.0 + draws / game.rules.hand_size
    return min(game.players[EREMOT].health / turns / _URGENT_DAMAGE, _MOST_URGENCY)


@kernel
def effect_worth(game: Game, state: PolicyState, ability: Ability) -> float:
    """Of one use."""
    scales, effect = state.scales, ability.effect
    worth = scales.effect[effect]
    if effect == Effect.POWER:
        worth += scales.early_power * state.earliness
    elif effect == Effect.DRAW:
        worth += scales.urgent_draw * state.urgency
    elif effect == Effect.HEALTH:
        lost = 1.0 - game.players[YOU].health / game.rules.starting_health[YOU]
        worth += scales.frail_health * max(lost, 0.0)
    elif effect == Effect.TOKENS:
        worth *= game.designs[ability.token].strength
    elif effect == Effect.GRANT:
        worth *= scales.skill[lowest_bit(ability.skill)]
    if ability.target != Target.NONE:
        worth *= scales.target[ability.target] * min(ability.up_to / _USUAL_STRENGTH, 1.0)
    if ability.target >= Target.THIS and ability.target <= Target.ALL_UNITS:
        is_on_own = ability.target == Target.THIS or ability.target == Target.OWN_UNITS
        is_on_foes = ability.target == Target.ENEMY_ATTACKERS
        worth = -abs(worth) if (is_on_foes if ability.is_good else is_on_own) else worth
    return worth * ability.amount * (_USUAL_ATTACKERS if ability.per_attacker else 1.0)


@kernel
def abilities_worth(game: Game, state: PolicyState, design: Design, side: int) -> float:
    """Each by the chance of its condition. Of two options the better counts."""
    scales, total, chance, worth = state.scales, 0.0, 1.0, 0.0
    for index in range(design.ability_count):
        ability = design.abilities[index]
        is_idle = side == EREMOT and (ability.eremot_skips or ability.effect == Effect.POWER)
        use = 0.0 if is_idle else effect_worth(game, state, ability)
        if index and design.abilities[index - 1].has_alternative:
            total += chance * max(use - worth, 0.0)
            continue
        chance = scales.condition[ability.condition] * scales.trigger[ability.trigger]
        if ability.condition == Condition.INFLUENCE:
            kin = state.showing[lowest_bit(ability.needs)] / max(state.owned, 1)
            chance = min(chance + scales.kin_chance * kin, 1.0)
        elif ability.condition == Condition.THRONE and not is_throne_uncovered(game):
            chance *= scales.before_throne / game.sizes[Zone.SEEK_POWERS]
        worth = 0.0 if ability.banishes_this else use
        total += chance * worth
    return total


@kernel
def worth_of(game: Game, state: PolicyState, card: Card, side: int) -> float:
    scales, design = state.scales, game.designs[game.pieces[card].design]
    worth = abilities_worth(game, state, design, side)
    if design.type == CardType.RELIC:
        worth *= scales.relic + scales.early_relic * state.earliness
    elif design.type == CardType.SPELL:
        worth += scales.spell
    elif design.type == CardType.UNIT:
        each_point = scales.strength
        for skill in each_bit(design.skills):
            each_point += scales.skill[skill]
        worth += scales.unit + each_point * design.strength + scales.defense * design.defense
    for influence in each_bit(design.influence if side == YOU else 0):
        worth += scales.kinship * state.showing[influence] / max(state.owned, 1)
    return worth


@kernel
def threat_of(game: Game, state: PolicyState, card: Card) -> float:
    """Of a card in the row, beyond that of its replacement. Eremot plays the leftmost matches."""
    scales, extra = state.scales, game.rules.extra_cards[game.level]
    if not game.rules.extra_cards[game.level + 1]:
        return 0.0
    exposure = 0.0
    for influence in each_bit(game.pieces[card].influence):
        ahead = 0
        for place in range(game.rules.row_size):
            other = game.zones[Zone.ROW][place]
            if other == card:
                break
            ahead += game.pieces[other].influence >> influence & 1
        exposure += 1.0 if ahead < extra else scales.sheltered
    return (worth_of(game, state, card, EREMOT) - scales.usual_threat) * exposure


@kernel
def gain_from_adding(game: Game, state: PolicyState, card: Card) -> float:
    scales, zone = state.scales, game.pieces[card].zone
    gain = worth_of(game, state, card, YOU) - scales.floor + scales.padding * state.urgency
    if zone == Zone.ROW:
        return gain + scales.denial * threat_of(game, state, card)
    if zone == Zone.MERCENARIES:
        return gain + scales.mercenary
    uncovering = scales.uncover + scales.throne_cards * state.throne_abilities
    return gain + scales.seek_power + uncovering / game.sizes[Zone.SEEK_POWERS]


@kernel
def gain_from_thinning(game: Game, state: PolicyState, card: Card) -> float:
    """A thinner deck draws better, but is shuffled sooner."""
    scales, worth = state.scales, worth_of(game, state, card, YOU)
    clock = scales.thin_urgency * state.urgency + scales.thin_deck * _USUAL_DECK / max(
        state.owned, 1
    )
    is_unplayed = game.pieces[card].zone == Zone.HAND
    return scales.thin_below - clock - worth * (1.0 + scales.from_hand * is_unplayed)
