"""The numbers and rulings that a run can change, of the rules and of each card."""

from sim.base.knobs import Choice, Flag, Integer, Knob, ListOf
from sim.base.names import fold
from sim.cardkit.card_knobs import card_knobs
from sim.contract.capabilities import Handicap
from sim.games.eternal.catalog import Catalog
from sim.games.eternal.engine.state import MOST_LEVEL
from sim.games.eternal.schema import COPIES, NUMBER

PRESETS = {
    "standard": {"starting_level": 0},
    "legendary": {"starting_level": 1},
    "scion": {"starting_level": 2},
}
RANDOM, ANY = "random", "any"
_HEALTH, _HAND = Integer(1, 500), Integer(1, 20)
_RULES = (
    Knob("player_health", 25, _HEALTH, "your health at the start (E5)"),
    Knob("eremot_health", 25, _HEALTH, "Eremot's health at the start (E5)"),
    Knob("warp_tokens", 2, NUMBER, "your Warp tokens at the start and after Refresh (E6)"),
    Knob("forge_row_size", 6, Integer(1, 12), "cards face up in the forge row (E7)"),
    Knob("mercenary_count", 7, COPIES, "Veteran Mercenaries on sale (E7)"),
    Knob("seek_power_count", 3, COPIES, "Seek Power cards that cover the Throne (E8)"),
    Knob("opening_hand", 5, _HAND, "cards that you draw before your first turn (E9)"),
    Knob("starting_level", 0, Integer(0, MOST_LEVEL - 1), "Eremot's level at the start (E10)"),
    Knob(
        "forge_refill",
        "in-place",
        Choice(("in-place", "slide-left")),
        "a new card fills the row's gap, or the row closes up and it goes last (E16)",
    ),
    Knob("relic_influence", True, Flag(), "relics from earlier turns show their influence (E17)"),
    Knob("power_threshold", 7, Integer(1, 50), "the power that the power condition needs (E17)"),
    Knob("hand_size", 5, _HAND, "cards that you draw at clean-up (E20)"),
    Knob(
        "endurance_blocks", 1, Integer(1, 20, ANY), "blocks a turn of a unit with Endurance (E24)"
    ),
    Knob("berserk_multiplier", 2, Integer(1, 5), "multiplies a Berserk attacker's damage (E27)"),
    Knob(
        "extra_card_levels",
        (2, 4),
        ListOf(Integer(0, MOST_LEVEL), longest=12, repeats=True),
        "each gives Eremot one more card a turn, from that level on (E29)",
    ),
    Knob("losing_level", 7, Integer(1, MOST_LEVEL), "you lose when Eremot reaches it (E30)"),
    Knob("turn_limit", 100, Integer(1, 500), "your turns until the game is called off (E31)"),
    Knob(
        "tie_break",
        "player",
        Choice(("player", "leftmost")),
        "who settles a tie in Eremot's targets and blocks (E46)",
    ),
    Knob("power_surge", False, Flag(), "Eremot meets the power condition more easily (E54)"),
    Knob("surge_cards", 2, Integer(1, 10), "its cards that must generate power for that (E54)"),
)
HANDICAPS = {
    "player_health": Handicap(range(5, 61, 5), "You start with {} health."),
    "eremot_health": Handicap(range(80, 9, -5), "Eremot starts with {} health."),
    "starting_level": Handicap(range(4, -1, -1), "Eremot starts at level {}."),
    "warp_tokens": Handicap(range(5), "You have {} Warp token{s}."),
    "opening_hand": Handicap(range(3, 9), "Draw {} cards before your first turn."),
}


def knobs_of(catalog: Catalog) -> list[Knob]:
    units = tuple(fold(card.name) for card in catalog.in_pool("starter_unit"))
    choice = Choice((RANDOM, *units), f"{RANDOM}, or a starter unit's name, such as {units[0]}")
    starter = Knob("starter_unit", RANDOM, choice, "the unit in your starting deck (E6)")
    return [*_RULES, starter, *(knob for card in catalog.cards for knob in card_knobs(card))]
