"""The set-ups that the value functions learn from. Every faction gets the same share.

Half are retail decks under a preset. The rest have random legal decks, a head start or a house
rule, so that the network serves users' decks and variants, and sees weak decks win.
"""

import random
from collections.abc import Iterator

from sim.contract.game import Deck, Setup
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.decks.random_decks import random_deck

_BASE_RULES: list[dict[str, object]] = [
    {"moves_per_turn": 4},
    {"moves_per_turn": 2},
    {"attacks_per_turn": 4},
    {"attacks_per_turn": 2},
    {"hand_size": 6},
    {"hand_size": 4},
    {"move_range": 3},
    {"hit_on": 4},
    {"hit_on": 2},
    {"reshuffle": True},
    {"reshuffle": False},
    {"diagonal_fire": True},
    {"diagonal_fire": False},
    {"magic_per_turn": 2},
]
_SCENARIO_RULES: list[dict[str, object]] = [
    {"horde.wave": 3},
    {"horde.wave": 1},
    {"horde.late_wave": 2},
    {"horde.late_wave": 4},
    {"horde.steps": 1},
    {"horde.steps": 3},
    {"horde.flank_blocks": False},
    {"breaches_allowed": 1},
    {"breaches_allowed": 3},
    {"walls_kept": 3},
    {"summon_squares": "a1,c1,d1,f1"},
]
_SOLO_TURNS = 40  # a stand-off teaches nothing
_DUEL_TURNS = 60


def solo_course(seed: int, factions: list[str] | None = None) -> Iterator[tuple[Setup, int]]:
    """Each set-up with its share of the games."""
    chance = random.Random(seed)

    def set_up(preset: str, deck: Deck | str, knobs: dict[str, object]) -> Setup:
        return SOLO.set_up(SOLO.variant(preset, {"turn_limit": _SOLO_TURNS} | knobs), deck)

    for faction in factions or SOLO.factions():
        for preset, share in (("classic", 2), ("streamlined", 1)):
            yield set_up(preset, faction, {}), 6 * share
            for _ in range(2 * share):
                head_start: dict[str, object] = {"starting_magic": chance.randint(3, 12)}
                house_rule = chance.choice(_BASE_RULES + _SCENARIO_RULES)
                yield set_up(preset, faction, head_start), 1
                yield set_up(preset, random_deck(faction, chance), {}), 1
                yield set_up(preset, random_deck(faction, chance), house_rule), 1


def duel_course(seed: int, factions: list[str] | None = None) -> Iterator[tuple[Setup, int]]:
    chance = random.Random(seed)
    for preset in DUEL.presets:
        for first in factions or DUEL.factions():
            for second in DUEL.factions():
                decks = [
                    random_deck(name, chance) if chance.random() < 1 / 3 else name
                    for name in (first, second)
                ]
                house_rule = chance.choice(_BASE_RULES) if chance.random() < 1 / 6 else {}
                variant = DUEL.variant(preset, {"turn_limit": _DUEL_TURNS} | house_rule)
                yield DUEL.set_up(variant, *decks), 1
