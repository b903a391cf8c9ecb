"""The duel heuristic's weights, with their untuned values. The unit is about one magic."""

from collections.abc import Iterable

from sim.contract.policy import Parameter
from sim.games.summoner_wars.catalog import CardFacts

OFFSET = "offset."  # before a shared weight's name: what one faction adds to it
_OFFSET_SPREAD = 0.6

# Each of these is a magnitude, so its sign is ignored.
MAGNITUDES = {
    # A unit's worth: a base, and so much for each point of its numbers.
    "unit": Parameter(0.8, 0.3),
    "unit_attack": Parameter(0.5, 0.2),
    "unit_life": Parameter(0.35, 0.12),
    "unit_attack_life": Parameter(0.25, 0.07),
    "unit_ranged": Parameter(0.4, 0.2),  # for each die
    "unit_cost": Parameter(0.3, 0.12),
    "wounded_common": Parameter(0.6, 0.15),  # the share of its worth that goes with its life
    "wounded_champion": Parameter(0.75, 0.12),
    "foe": Parameter(1.0, 0.15),  # a foe against a friend with the same numbers
    "frozen": Parameter(1.0, 0.5),  # for each wound that a frozen unit would deal
    "summoner_life": Parameter(1.8, 0.5),
    "summoner_last_lives": Parameter(12, 5),  # divided by the life left
    "summoner_death": Parameter(40, 12),
    "foe_summoner_life": Parameter(1.8, 0.5),
    "foe_summoner_last_lives": Parameter(12, 5),
    "foe_summoner_death": Parameter(40, 12),
    "wall": Parameter(1.5, 0.6),
    "wall_life": Parameter(0.15, 0.07),
    "foe_wall": Parameter(1.0, 0.5),
    "foe_wall_life": Parameter(0.15, 0.07),
    "vine": Parameter(0.5, 0.2),  # against another wall
    "magic": Parameter(1.0, 0.2),
    "spare_magic": Parameter(0.4, 0.2),  # beyond any card's cost
    "harvest": Parameter(1.0, 0.4),  # the magic from destroying one's own unit
    "foe_magic": Parameter(0.9, 0.25),
    "foe_hand": Parameter(0.7, 0.3),
    "caution": Parameter(0.6, 0.12),  # the share of the foes' best answer that is expected
    "early_caution": Parameter(0.9, 0.2),  # and of that, while the moves are still to come
    "engage": Parameter(0.08, 0.05),  # each step nearer to any foe
    "menace": Parameter(0.08, 0.05),  # each wound of a foe's, for each step nearer the summoner
    # In a long game.
    "urge_advance": Parameter(0.15, 0.06),
    "urge_summoner": Parameter(0.15, 0.06),
    "urge_daring": Parameter(0.4, 0.2),
    "attack_order": Parameter(0.05, 0.04),
}
SIGNED = {
    "summoner_caution": Parameter(0.3, 0.3),  # more of it, for attacks on the summoner
    "caution_behind": Parameter(0.0, 0.4),
    "advance": Parameter(0.08, 0.05),  # each step nearer to the other summoner
    "advance_ahead": Parameter(0.3, 0.2),
    "force": Parameter(0.3, 0.2),  # more of both pulls for each wound that a unit deals
    "summoner_advance": Parameter(0.0, 0.08),
    "guard": Parameter(0.1, 0.15),  # each card beside the summoner
    "huddle": Parameter(0.0, 0.07),  # each friend beside another
    "summon_room": Parameter(2.5, 1.2),  # free squares beside walls, while there are cards to come
    "foe_room": Parameter(2.5, 1.2),
    "room_magic": Parameter(0.7, 0.3),  # and more for each magic that waits to be spent
    "foe_room_magic": Parameter(0.3, 0.3),
    "ambush": Parameter(0.1, 0.2),  # in reach of the other side's walls, while it has magic
    "summoner_ambush": Parameter(2.0, 1.2),
    "snare": Parameter(0.8, 0.5),  # each foe on a vine
    "tug": Parameter(0.6, 0.4),  # a move that must roll to leave one
    "stored": Parameter(1.0, 0.5),  # each card beneath a friend
    "may_summon": Parameter(0.8, 0.6),
    "discount": Parameter(0.4, 0.3),
    "granted_action": Parameter(1.0, 0.5),
    "foreseen": Parameter(0.15, 0.1),  # a known next card, by the wish to keep it
    "denied": Parameter(0.1, 0.1),  # and one in the other side's discard pile
    "own_pile": Parameter(0.3, 0.25),  # each card of a draw pile
    "foe_pile": Parameter(0.3, 0.25),
    "clog": Parameter(0.1, 0.3),  # each card in hand that keeps another from being drawn
    "saving": Parameter(0.1, 0.2),  # each magic towards a champion in hand
    "use": Parameter(0.1, 0.25),
    # Where to put a wall.
    "wall_room": Parameter(0.2, 0.2),
    "wall_apart": Parameter(0.3, 0.4),
    "wall_shield": Parameter(0.3, 0.4),
    "wall_threatened": Parameter(0.0, 0.1),
    "in_hand.champion": Parameter(2.0, 1.0),
    "in_hand.common": Parameter(0.8, 0.4),
    "in_hand.event": Parameter(0.8, 0.4),
    "in_hand.wall": Parameter(1.0, 0.8),
    # The wish to build a card as magic, less that to keep it.
    "keep.champion": Parameter(4.0, 1.2),
    "keep.common": Parameter(0.5, 0.5),
    "keep.event": Parameter(0.0, 0.6),
    "keep.wall": Parameter(1.0, 0.8),
    "keep_last_wall": Parameter(2.0, 1.2),  # with at most one on the board
    "build_to_afford": Parameter(0.5, 0.5),
    "build_for_champion": Parameter(1.2, 0.5),
    "build_duplicate": Parameter(0.5, 0.4),
    "build_full_hand": Parameter(0.4, 0.25),
    "build_rich": Parameter(0.2, 0.15),
    "build_crowded": Parameter(0.1, 0.15),
    "build_distant_champion": Parameter(0.0, 0.2),
    "build_second_champion": Parameter(0.5, 0.6),
    "build_late": Parameter(1.5, 0.9),
    "build_last_cards": Parameter(2.0, 1.0),
}
# What it is worth to stand on a row, counted from one's own side, and on a column.
_SPOTS = ("row_1", "row_2", "row_4", "row_5", "row_6", "edge", "middle")
STANDS = {
    "summoner": (0.3, 0.3, -0.4, -1.0, -1.5, -0.1, 0.0),
    "melee": (-0.1, 0.0, 0.0, 0.0, 0.0, -0.1, 0.05),
    "ranged": (-0.1, 0.0, 0.0, -0.1, -0.2, -0.1, 0.05),
    "wall": (-1.0, -0.4, 0.2, 0.2, 0.2, -0.3, 0.1),
}
PLACES = {
    f"{stand}.{spot}": Parameter(worth, 0.2 if stand in ("melee", "ranged") else 0.4)
    for stand, worths in STANDS.items()
    for spot, worth in zip(_SPOTS, worths, strict=True)
}
SHARED = MAGNITUDES | SIGNED | PLACES
OFFSETS = {OFFSET + name: Parameter(0.0, _OFFSET_SPREAD * p.spread) for name, p in SHARED.items()}


def card_parameters(cards: Iterable[CardFacts]) -> dict[str, Parameter]:
    """What each card adds to the weights of its class."""
    spreads = {}
    for card in cards:
        if card.is_unit and any(mechanism.optional for mechanism in card.mechanisms):
            spreads[f"use.{card.path}"] = 0.5
        if card.rank not in ("summoner", "token", "wall"):
            spreads[f"in_hand.{card.path}"] = 0.6 if card.is_unit else 1.2
            spreads[f"keep.{card.path}"] = 1.0
            if card.is_unit:
                spreads[f"worth.{card.path}"] = 2.0 if card.rank == "champion" else 0.6
    return {name: Parameter(0.0, spread) for name, spread in spreads.items()}
