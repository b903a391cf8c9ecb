"""The heuristic's weights, with their untuned values. The unit is about one magic."""

from collections.abc import Iterable

from sim.contract.policy import Parameter
from sim.games.summoner_wars.catalog import CardFacts

# Each of these is a magnitude, so its sign is ignored.
MAGNITUDES = {
    "intuition": Parameter(25, 8),  # a unit of the value function's log-odds
    "build_intuition": Parameter(25, 8),  # and the same when it builds magic
    "breach": Parameter(65, 15),  # a foe reaching row 1
    "early_breach": Parameter(1.0, 0.2),  # its share while the moves are still to come
    "engaged": Parameter(1.1, 0.2),  # share of a foe's danger while a friend bars its way
    "frozen": Parameter(0.2, 0.15),  # and while it is frozen
    "danger_per_life": Parameter(0.15, 0.08),  # more danger for each life beyond the first
    "foe_life": Parameter(2.6, 0.4),
    "cover": Parameter(0.25, 0.15),  # less danger for wounds that can reach a foe next turn
    "blocker": Parameter(0.4, 0.15),  # and for units that can
    "uncovered": Parameter(6.5, 4),  # a foe that will breach next turn with nobody in reach
    "attack_dice": Parameter(0.7, 0.5),  # in picking targets: each wound that a foe would deal
    "attack_partial": Parameter(3.0, 0.6),  # and each life that it would lose
    "attack_order": Parameter(0.12, 0.05),
    "summoner_death": Parameter(57, 15),
    "summoner_life": Parameter(2.5, 0.5),
    "summoner_last_lives": Parameter(19, 6),  # divided by the life left
    "summoner_near": Parameter(1.2, 1.0),  # foes within three spaces of the summoner
    "possession": Parameter(1.6, 0.6),  # a possessed unit, in multiples of its worth
    "infection": Parameter(0.8, 0.25),  # share of the danger of a foe in a dead friend's place
    "crowd": Parameter(0.01, 0.01),  # each two dangers, multiplied
    "late_friends": Parameter(0.2, 0.4),  # less worth of units as the horde runs out
    "late_holdings": Parameter(0.7, 0.8),  # and of cards in hand and magic
    "hunt": Parameter(0.2, 0.15),  # each space to the last foes
    "wounded_common": Parameter(0.6, 0.15),  # the share of its worth that goes with its life
    "wounded_champion": Parameter(0.7, 0.15),
    "magic": Parameter(1.0, 0.3),
    "spare_magic": Parameter(0.4, 0.2),  # beyond any card's cost
    # A foe on this row after the horde's move, if it marches two steps a turn.
    "danger.row_2": Parameter(7, 2.5),
    "danger.row_3": Parameter(4, 2),
    "danger.row_4": Parameter(3.7, 1),
    "danger.row_5": Parameter(2.5, 0.7),
    "danger.row_6": Parameter(2.5, 0.5),
    "danger.row_7": Parameter(1.9, 0.4),
}
SIGNED = {
    "spread": Parameter(0.0, 0.05),  # each square of rows 3 to 5 that a friend can attack next
    "summoner_engaged": Parameter(1.0, 0.7),  # each foe beside the summoner as a turn starts
    "summon_room": Parameter(0.2, 0.3),
    "huddle": Parameter(0.0, 0.1),  # each friend beside another
    "clog": Parameter(-0.3, 0.5),  # each card in hand that keeps another from being drawn
    "saving": Parameter(0.45, 0.3),  # each magic towards a champion in hand
    # The wish to build a card as magic.
    "build_to_afford": Parameter(0.3, 0.5),
    "build_for_champion": Parameter(1.5, 0.5),
    "build_duplicate": Parameter(0.7, 0.4),
    "build_full_hand": Parameter(0.4, 0.25),
    "build_rich": Parameter(0.0, 0.1),
    "build_crowded": Parameter(-0.55, 0.2),
    "build_distant_champion": Parameter(-0.1, 0.2),
    "build_second_champion": Parameter(-0.5, 0.6),
    "build_late": Parameter(4.4, 0.9),
    "build_last_cards": Parameter(2.1, 1.0),
}
WALLS = {
    "wall": Parameter(0.5, 0.6),
    "wall_life": Parameter(0.2, 0.2),
    "wall_room": Parameter(0.1, 0.15),
}
VINES = {
    "snare": Parameter(1.5, 1.0),  # each foe on a vine
    "tug": Parameter(1.5, 1.0),  # a move that must roll to leave one
}
STORES = {"stored": Parameter(1.5, 0.8)}  # each card beneath a friend
CHANCES = {
    "may_summon": Parameter(1.0, 0.8),  # in the event phase, with a unit to summon
    "discount": Parameter(0.6, 0.4),  # each friend whose ability is cheaper this turn
    "granted_action": Parameter(1.2, 0.6),  # each card that a granted ability could act on
}
FORESIGHT = {
    "foe_to_come": Parameter(0.7, 0.3),  # a foe in the horde's piles, against one on the board
    "foreseen": Parameter(0.15, 0.1),  # a known next card, against the average
}
SPARE_BREACH = {"spare_breach": Parameter(0.2, 0.1)}  # share of a breach that does not yet lose

# What it is worth to stand on a row, against row 3, and on a column, against b and e.
_SPOTS = ("row_1", "row_2", "row_4", "row_5", "row_6", "edge", "middle")
STANDS = {
    "summoner": (-0.8, 0.6, 0.0, -0.9, -3.5, -0.35, 0.5),
    "melee": (-0.9, -0.4, 0.1, 0.0, -1.1, -0.3, 0.25),
    "ranged": (-0.2, 0.1, -0.7, -0.5, -1.8, -0.35, 0.15),
}
PLACES = {
    f"{stand}.{spot}": Parameter(worth, 0.4)
    for stand, worths in STANDS.items()
    for spot, worth in zip(_SPOTS, worths, strict=True)
}


def foe_parameters(card: CardFacts) -> dict[str, Parameter]:
    return {f"foe.{card.path}": Parameter(plain_threat(card.attack, card.life), 0.7)}


def plain_threat(attack: int, life: int) -> float:
    return max(1.0 + 0.75 * attack - 0.15 * life, 0.5)


def card_parameters(card: CardFacts) -> dict[str, Parameter]:
    """Untuned values follow from a card's numbers, so a changed card is still played sensibly."""
    has_a_say = any(mechanism.optional for mechanism in card.mechanisms)
    use = {f"use.{card.path}": Parameter(0.1, 0.7)} if has_a_say and card.is_unit else {}
    if card.rank in ("summoner", "token") or (card.rank == "wall" and card.faction):
        return use
    is_champion = card.rank == "champion"
    in_hand = Parameter(2.0, 1.5) if card.rank == "event" else Parameter(1.0, 1.0)
    keep = Parameter(4.4, 1.2) if is_champion else Parameter(0.0, 1.2)
    parameters = {f"in_hand.{card.path}": in_hand, f"keep.{card.path}": keep} | use
    if card.is_unit:
        parameters[f"worth.{card.path}"] = (
            Parameter(0.0, 3.0) if is_champion else Parameter(-1.0, 0.8)
        )
    return parameters


def plain_worth(attack: int, life: int, ranged: bool) -> float:
    """A unit's worth before its own weight is added."""
    return 0.5 + attack * (1.1 if ranged else 0.8) + life * (0.6 + 0.55 * attack)


def parameters_for(cards: Iterable[CardFacts], foes: Iterable[CardFacts]) -> dict[str, Parameter]:
    parameters = (
        MAGNITUDES | SIGNED | PLACES | WALLS | VINES | STORES | CHANCES | FORESIGHT | SPARE_BREACH
    )
    for card in cards:
        parameters |= card_parameters(card)
    for card in foes:
        parameters |= foe_parameters(card)
    return parameters
