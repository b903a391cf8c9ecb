"""The heuristic's weights: where tuning starts, and the size of a step that matters."""

from collections.abc import Iterable

from sim.base.names import fold
from sim.contract.policy import Parameter
from sim.games.allure.cards.facts import Card
from sim.games.allure.vocabulary import FOR_SALE, Stat

_P = Parameter
SHARED = {
    # A unit is worth these, and its keywords.
    "unit": _P(0.29, 0.6),
    "unit_power": _P(0.64, 0.2),
    "unit_health": _P(0.35, 0.12),
    "unit_power_health": _P(0.11, 0.03),
    "unit_reach": _P(0.48, 0.15),  # for each point of power and hex of range past the first
    "unit_movement": _P(0.0, 0.2),
    "keyword": _P(1.1, 0.4),  # scales KEYWORDS
    "ability": _P(0.89, 0.5),  # a unit's active one
    "gear": _P(1.6, 0.4),  # scales what an item or an ability card adds
    "gear_ability": _P(2.0, 1.0),
    "hero": _P(0.21, 0.2),  # scales its worth, since it comes back
    "hero_gear": _P(0.019, 0.15),  # the share of its gear that its death idles
    "tower": _P(1.3, 0.4),  # scales its worth as a unit
    "fountain": _P(30.0, 12.0),
    # Damage.
    "wounds": _P(0.72, 0.12),  # the share of a unit's worth that lies in its health
    "focus": _P(0.42, 0.12),  # the share of a death that the wounds before it earn
    "bounty": _P(0.67, 0.4),
    "caution": _P(0.81, 0.2),  # own losses against the enemy's
    "denial": _P(0.47, 0.3),  # for each point of power that dies still ready
    "intruder": _P(0.24, 0.12),  # more for a target, for each hex nearer to one's Fountain
    "squatter": _P(0.0, 0.15),  # and for one on a gold hex
    "attack": _P(1.4, 0.7),  # for any attack, so that it comes before moves
    "attack_tower": _P(0.7, 0.7),  # the same for a structure's
    "gang": _P(0.4, 0.25),  # the share of a kill that one's other ready units could complete
    "drift": _P(0.69, 0.2),  # how much the hex counts where an attack ends
    "trample": _P(0.72, 0.8),
    # Hexes.
    "die": _P(1.7, 0.35),  # for each pip
    "near_die": _P(0.25, 0.12),  # that is one move away
    "gold_hex": _P(0.95, 0.5),
    "push": _P(0.06, 0.12),  # for each hex nearer to the enemy's Fountain
    "push_lead": _P(0.0088, 0.008),  # and more for each gold by which one's army is larger
    "push_round": _P(0.013, 0.008),
    "push_army": _P(0.0018, 0.004),
    "siege": _P(0.49, 0.4),  # the pull of the besieged structure, against the Fountain's
    "siege_distance": _P(0.6, 0.3),  # in choosing it: a hex of marching against a point of health
    "defend": _P(0.12, 0.1),  # for each hex nearer to the deepest intruder, times its depth
    "company": _P(-0.16, 0.12),  # for each ally nearby
    "aim_melee": _P(0.33, 0.15),  # the share of next round's attack that counts now
    "aim_ranged": _P(0.28, 0.15),
    "aim_structure": _P(0.31, 0.2),
    "aim_at_once": _P(0.94, 0.3),  # for a Combinable shot
    "danger_now": _P(0.55, 0.15),  # the share of what ready enemies could deal
    "danger_later": _P(0.37, 0.1),  # and with next round's attacks
    "lead_aim": _P(0.1, 0.25),  # more aim when one is to start the next round, and less if not
    "lead_danger": _P(0.1, 0.25),  # and less danger
    "deterrence": _P(0.41, 0.2),  # of blows that one would answer
    "crowd": _P(0.69, 0.3),  # how an enemy's threat thins out among more targets
    "tower_threat": _P(1.2, 0.3),
    "move": _P(0.083, 0.15),  # the least gain that is worth a turn
    # Abilities.
    "mana": _P(0.5, 0.35),
    "heal": _P(1.3, 0.4),
    "lasting": _P(1.2, 0.3),  # scales a lasting change, a Shield, Burn and Poison
    "brief": _P(0.16, 0.2),  # and one for this round
    "menace": _P(0.8, 0.25),  # scales the change in the unit's best attack
    "shove": _P(0.58, 0.4),  # for each hex that an enemy is moved away from one's Fountain
    "shove_off_gold": _P(1.5, 1.0),
    # The market.
    "price": _P(0.84, 0.15),  # of a gold
    "patience": _P(0.23, 0.4),  # with a better card that is a round's income away
    "buy": _P(0.54, 0.8),
    "buy_place": _P(0.14, 0.15),  # how much the new unit's hex counts
    "summon": _P(1.5, 1.5),
    "give_back": _P(2.9, 1.2),
    "give_back_deck": _P(1.1, 0.25),  # less for each card still in the deck or the market
    # What comes first, of the actions that gain something.
    "haste": _P(0.15, 0.2),  # an attack, by what ready enemies could do to the attacker
    "haste_ready": _P(0.3, 0.5),  # and on a target that could still walk away
    "haste_move": _P(1.0, 0.3),  # scales a move's gain
    "haste_buy": _P(1.0, 0.3),  # and a purchase's
    # Resting first, and resting second, which ends the round.
    "rest": _P(1.2, 0.6),
    "rest_strike": _P(0.54, 0.15),  # for the attack that would open the next round
    "rest_left": _P(0.19, 0.2),  # for what one's ready units could still gain
    "end": _P(-0.099, 0.5),
    "end_threat": _P(0.39, 0.25),  # for what the enemy's ready units could still deal
    "end_left": _P(0.2, 0.25),
}
# Below 0 these would mean nothing, or divide by 0.
MAGNITUDES = (
    "crowd",
    "focus",
    "wounds",
    "tower_threat",
    "buy_place",
    "fountain",
    "tower",
    "hero",
    "haste_move",
    "haste_buy",
)
# For each point, or for having it.
KEYWORDS = {
    Stat.MANA: 0.3,
    Stat.ARMOR: 2.0,
    Stat.MAGIC_RESIST: 0.3,
    Stat.EVASION: 1.0,
    Stat.PHYSICAL_DAMAGE_RETURN: 0.5,
    Stat.TRAMPLE: 0.5,
    Stat.CAST_RANGE: 0.5,
    Stat.SPELL_POWER: 1.0,
    Stat.SPELLSHOCK: 1.5,
    Stat.REGEN: 1.0,
    Stat.ACTION: 4.0,
    Stat.CHARGING: 2.0,
    Stat.COMBINABLE: 1.5,
    Stat.ALLIED_PATHING: 0.2,
    Stat.PATHING: 0.4,
    Stat.FLYING: 0.4,
    Stat.BACKSTAB: 0.8,
    Stat.COUNTERSTRIKE: 0.8,
    Stat.PIERCING: 0.3,
    Stat.SPELLPROOF: 0.4,
    Stat.STEADFAST: 0.3,
    Stat.ROOT: -1.0,
    Stat.DISARM: -2.0,
    Stat.SILENCE: -1.0,
    Stat.BREAK: -1.0,
    Stat.SHIELD: 0.8,
    Stat.BURN: -1.0,
    Stat.POISON: -1.0,
}
_APPEAL = _P(0.0, 1.0)


def appeal_name(card: Card) -> str:
    return f"buy.{fold(card.faction)}.{fold(card.name)}"


def card_parameters(cards: Iterable[Card]) -> dict[str, Parameter]:
    """How much keener to buy each card than its numbers suggest."""
    return {appeal_name(card): _APPEAL for card in cards if card.type in FOR_SALE}
