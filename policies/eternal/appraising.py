"""What a card is worth in this deck at this point of the game, from its numbers and abilities."""

from policies.eternal.mind import Mind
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
def survey(game: Game, mind: Mind) -> None:
    """Counts your cards, and the turns that the level clock leaves (E28, E30)."""
    mind.owned = mind.throne_abilities = 0
    for influence in range(_INFLUENCES):
        mind.showing[influence] = 0
    for zone in range(Zone.PLAY, Zone.DISCARD + 1):
        for place in range(0 if zone == Zone.EREMOT_PLAY else game.sizes[zone]):
            card = game.zones[zone][place]
            design = game.designs[game.pieces[card].design]
            mind.owned += card < game.rules.first_token
            for influence in each_bit(design.influence):
                mind.showing[influence] += 1
            for index in range(design.ability_count):
                mind.throne_abilities += design.abilities[index].condition == Condition.THRONE
    mind.earliness = max(1.0 - (game.turn - 1) / max(mind.scales.early_turns, 1.0), 0.0)
    mind.urgency = urgency_of(game, mind.owned)


@kernel
def urgency_of(game: Game, owned: int) -> float:
    draws = game.sizes[Zone.DECK] + (game.rules.losing_level - 1 - game.level) * owned
    turns = 1.0 + draws / game.rules.hand_size
    return min(game.players[EREMOT].health / turns / _URGENT_DAMAGE, _MOST_URGENCY)


@kernel
def effect_worth(game: Game, mind: Mind, ability: Ability) -> float:
    """Of one use."""
    scales, effect = mind.scales, ability.effect
    worth = scales.effect[effect]
    if effect == Effect.POWER:
        worth += scales.early_power * mind.earliness
    elif effect == Effect.DRAW:
        worth += scales.urgent_draw * mind.urgency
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
def abilities_worth(game: Game, mind: Mind, design: Design, side: int) -> float:
    """Each by the chance of its condition. Of two options the better counts."""
    scales, total, chance, worth = mind.scales, 0.0, 1.0, 0.0
    for index in range(design.ability_count):
        ability = design.abilities[index]
        is_idle = side == EREMOT and (ability.eremot_skips or ability.effect == Effect.POWER)
        use = 0.0 if is_idle else effect_worth(game, mind, ability)
        if index and design.abilities[index - 1].has_alternative:
            total += chance * max(use - worth, 0.0)
            continue
        chance = scales.condition[ability.condition] * scales.trigger[ability.trigger]
        if ability.condition == Condition.INFLUENCE:
            kin = mind.showing[lowest_bit(ability.needs)] / max(mind.owned, 1)
            chance = min(chance + scales.kin_chance * kin, 1.0)
        elif ability.condition == Condition.THRONE and not is_throne_uncovered(game):
            chance *= scales.before_throne / game.sizes[Zone.SEEK_POWERS]
        worth = 0.0 if ability.banishes_this else use
        total += chance * worth
    return total


@kernel
def worth_of(game: Game, mind: Mind, card: Card, side: int) -> float:
    scales, design = mind.scales, game.designs[game.pieces[card].design]
    worth = abilities_worth(game, mind, design, side)
    if design.type == CardType.RELIC:
        worth *= scales.relic + scales.early_relic * mind.earliness
    elif design.type == CardType.SPELL:
        worth += scales.spell
    elif design.type == CardType.UNIT:
        each_point = scales.strength
        for skill in each_bit(design.skills):
            each_point += scales.skill[skill]
        worth += scales.unit + each_point * design.strength + scales.defense * design.defense
    for influence in each_bit(design.influence if side == YOU else 0):
        worth += scales.kinship * mind.showing[influence] / max(mind.owned, 1)
    return worth


@kernel
def threat_of(game: Game, mind: Mind, card: Card) -> float:
    """Of a card in the row, beyond that of its replacement. Eremot plays the leftmost matches."""
    scales, extra = mind.scales, game.rules.extra_cards[game.level]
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
    return (worth_of(game, mind, card, EREMOT) - scales.usual_threat) * exposure


@kernel
def gain_from_adding(game: Game, mind: Mind, card: Card) -> float:
    scales, zone = mind.scales, game.pieces[card].zone
    gain = worth_of(game, mind, card, YOU) - scales.floor + scales.padding * mind.urgency
    if zone == Zone.ROW:
        return gain + scales.denial * threat_of(game, mind, card)
    if zone == Zone.MERCENARIES:
        return gain + scales.mercenary
    uncovering = scales.uncover + scales.throne_cards * mind.throne_abilities
    return gain + scales.seek_power + uncovering / game.sizes[Zone.SEEK_POWERS]


@kernel
def gain_from_thinning(game: Game, mind: Mind, card: Card) -> float:
    """A thinner deck draws better, but is shuffled sooner."""
    scales, worth = mind.scales, worth_of(game, mind, card, YOU)
    clock = scales.thin_urgency * mind.urgency + scales.thin_deck * _USUAL_DECK / max(mind.owned, 1)
    is_unplayed = game.pieces[card].zone == Zone.HAND
    return scales.thin_below - clock - worth * (1.0 + scales.from_hand * is_unplayed)
