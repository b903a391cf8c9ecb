"""Every rule and number that a run can change."""

from sim.base.knobs import Choice, Flag, Integer, Knob, ListOf
from sim.base.names import fold
from sim.cardkit.card_knobs import card_knobs
from sim.games.allure.cards.pool import KINGDOM_GOLD, Pool
from sim.games.allure.engine.state import BOUNTY_BANDS
from sim.games.allure.hexes import NAMES
from sim.games.allure.vocabulary import MOST

PRESETS: dict[str, dict[str, object]] = {"summoner": {}}
SEAT_GOLD = ("first_player_gold", "second_player_gold")
_HEX = Choice(tuple(name.lower() for name in NAMES), "a hex such as e4")
_GOLD, _EXTRA, _FLAG = Integer(0, MOST), Integer(-MOST, 999), Flag()
_RULES = [
    Knob("kingdom_gold", KINGDOM_GOLD, Integer(0, 9999), "the most that a kingdom may cost (L4)"),
    Knob("mana_regen", 0, _GOLD, "mana that each unit regains a round (L6)"),
    Knob("item_slots", 3, Integer(0, 9), "of a hero (L7)"),
    Knob("centre_shield", 1, _GOLD, "for the first unit to stop on E4 (L13)"),
    Knob("melee_advance", "must", Choice(("must", "may")), "after a kill (L15)"),
    Knob("ranged_retaliates", False, _FLAG, "a ranged unit answers a melee attack (L20)"),
    Knob("fountain_needs_towers_down", 0, Integer(0, 4), "before it can be harmed (L33)"),
    Knob("gold_hexes", ("a4", "c4", "e4", "g4", "i4"), ListOf(_HEX), "with a die each (L35)"),
    Knob("gold_die_start", 3, _GOLD, "what each die shows at first (L35)"),
    Knob("starting_gold", 10, Integer(0, 999), "of each player (L36)"),
    Knob(SEAT_GOLD[0], 0, _EXTRA, "more starting gold for whoever plays first"),
    Knob(SEAT_GOLD[1], 0, _EXTRA, "more starting gold for whoever plays second"),
    Knob("market_size", 4, Integer(1, 12), "cards on offer to each player (L37)"),
    Knob("second_hero_ready", True, _FLAG, "the second player's hero starts ready (L38)"),
    Knob("act_after_fountain", True, _FLAG, "a player may act on after exhausting it (L40)"),
    Knob("round_income", 5, _GOLD, "gold a round (L41)"),
    Knob("hex_income", 1, _GOLD, "gold a round for each unit on a gold hex (L41)"),
    Knob("gold_die_max", 0, _GOLD, "the most that a die rises to; 0 for no limit (L42)"),
    Knob(
        "bounty_table",
        (1, 2, 3, 4, 5),
        ListOf(_GOLD, BOUNTY_BANDS, BOUNTY_BANDS, repeats=True),
        "rewards for costs of 0-5, 6-10, 11-15, 16-20 and more (L44)",
    ),
    Knob("hero_bounty_bonus", 3, _GOLD, "what a hero pays on top (L45)"),
    Knob("buy_takes_turn", True, _FLAG, "buying, summoning or returning ends the turn (L48)"),
    Knob("hero_summon_cost", 0, _GOLD, "gold for summoning a dead hero (L53)"),
    Knob("hero_summon_delay", 0, _GOLD, "rounds until it may be summoned (L53)"),
    Knob("hero_summon_ready", False, _FLAG, "it arrives ready (L53)"),
    Knob("return_to", "shuffle", Choice(("shuffle", "bottom")), "of the market deck (L54)"),
    Knob("turn_limit", 40, Integer(1, 500), "rounds, after which nobody has won (L55)"),
    Knob("early_round", 3, Integer(1, 500), "after which the early_leader metrics compare gold"),
]
IDLE_IN_PLAY = ("kingdom_gold", "early_round")  # they change no game


def faction_gold(faction: str) -> str:
    return f"extra_gold.{fold(faction)}"


def knobs_of(pool: Pool) -> list[Knob]:
    handicaps = [
        Knob(faction_gold(name), 0, _EXTRA, f"more starting gold for a kingdom of {name}")
        for name in pool.factions
    ]
    return [*_RULES, *handicaps, *(k for card in pool.cards.values() for k in card_knobs(card))]
