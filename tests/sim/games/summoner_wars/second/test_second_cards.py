"""Every ability and event of the second edition, from a position. Each case names what it tests.

A case is a position (each side's cards, the actions, and more) and what must hold afterwards.
"""

import pytest
from second_edition import check

from sim import InputError
from sim.games.summoner_wars.checks.abilities import check_ability
from sim.games.summoner_wars.second.game import SECOND

ADJUSTED = {"knobs": {"card_version": "adjusted"}}
RHINO = "Rhinoceros"

CASES = {
    # Breakers
    "Mind Capture": (
        ("c1 Tacullu", "c3 Smasher 5 +1", "attack c1 c3, use Mind Capture", {"attack": "mr"}),
        {"first": "c1 Tacullu, c3 Smasher 5 +1", "magic": 0},
    ),
    "Mind Capture: not a summoner": (
        ("c1 Tacullu", "c3 Grognack 13", "attack c1 c3, use Mind Capture", {"attack": "mr"}),
        {"outcome": "first_wins"},
    ),
    "Mind Capture: only of what would die": (
        ("c1 Tacullu", "c3 Smasher", "attack c1 c3", {"attack": "mr"}),
        {"second": "c3 Smasher 1"},
    ),
    "Telepathic Command": (
        (
            "c2 Gulldune, d3 Ice Smith",
            "c3 Shonk",
            "attack d3 c3, attack c2 c3, use c2, attack d3 c3",
        ),
        {"second": "c3 Shonk 8"},
    ),
    "Flight": (
        ("c2 Gwalark, c3 Gate", "c4 Shonk", "move c2 c3 c4 c5"),
        {"first": "c3 Gate, c5 Gwalark"},
    ),
    "Levitate": (
        ("c1 Gwalark, c2 Wind Archer", "c3 Shonk", "move c2 c3 c4 c5 c6"),
        {"first": "c1 Gwalark, c6 Wind Archer"},
    ),
    "Greater Push": (
        ("c1 Kalal", "d3 Shonk", "use Greater Push, choose d3 e3"),
        {"second": "e3 Shonk"},
    ),
    "Steadfast": (
        ("c2 Royal Guardian", "c3 Kalal", "attack c2 c3", {"attack": "rs"}),
        {"second": "c3 Kalal"},
    ),
    "Stupefy: two stack": (
        ("c3 Dragos", "b3 Deceiver, d3 Deceiver, c4 Shonk", "attack c3 c4", {"attack": "ms ms"}),
        {"second": "b3 Deceiver, c4 Shonk 2, d3 Deceiver"},
    ),
    "Engage": (("c3 Shonk", "c4 Deceiver", "move c3 c2 c1"), {"first": "c1 Shonk 1"}),
    "Mimic": (
        (
            "c1 Mind Witch",
            "d2 Wind Archer, c5 Shonk",
            "use Mimic d2, attack c1 c5",
            {"attack": "mr"},
        ),
        {"second": "c5 Shonk 1, d2 Wind Archer"},
    ),
    "Swift": (("c1 Wind Archer", "", "move c1 c2 c3 d3"), {"first": "d3 Wind Archer"}),
    "Far Shot": (
        ("c1 Targan", "c5 Gate", "attack c1 c5", {"attack": "mr rs"}),
        {"second": "c5 Gate 2"},
    ),
    "Push": (
        ("c1 Wind Mage", "c3 Shonk", "attack c1 c3, use Push, choose c3 c4", {"attack": "mr"}),
        {"second": "c4 Shonk 1"},
    ),
    "Mind Control": (
        (
            "c1 Tacullu",
            "c3 Ice Smith, c5 Shonk",
            "play Mind Control c3, move c3 c4, attack c4 c5",
            {"hand": "Mind Control"},
        ),
        {"second": "c4 Ice Smith, c5 Shonk 2"},
    ),
    "Blast": (
        (
            "c1 Tacullu",
            "c3 Shonk, c4 Smasher",
            "play Blast c3, choose c5",
            {"hand": "Blast", "magic": 1},
        ),
        {"second": "c4 Smasher 1, c5 Shonk 1", "magic": 0},
    ),
    "Blast: one that cannot be forced": (
        ("c1 Tacullu", "c3 Kalal", "play Blast c3", {"hand": "Blast", "magic": 1}),
        {"second": "c3 Kalal 1"},
    ),
    "Hypnotic Call": (
        (
            "c1 Tacullu",
            "c5 Shonk",
            "play Hypnotic Call c5, choose c4, attack c1 c4",
            {"hand": "Hypnotic Call", "attack": "mr mr mr mr mr"},
        ),
        {"second": "c4 Shonk 4", "active": "Hypnotic Call"},
    ),
    "Perplexing Tempest": (
        (
            "",
            "c8 Wind Archer",
            "play Perplexing Tempest, move c8 c7 c6",
            {"hand": "Perplexing Tempest", "turns": 2},
        ),
        {"second": "c6 Wind Archer"},
    ),
    # Cave Goblins
    "Sly": (
        ("c1 Sneeks, e6 Horde Climber", "", "use Sly e6"),
        {"first": "c1 Horde Climber, e6 Sneeks"},
    ),
    "Blood Runes": (
        ("c2 Blarf", "", "choose 1", {"magic": 2}),
        {"first": "c2 Blarf +1", "magic": 1},
    ),
    "Blood Runes: without magic": (("c2 Blarf", ""), {"first": "c2 Blarf 1"}),
    "Imbued Strength": (
        ("c2 Miti Mumway +7", "c3 Shonk", "attack c2 c3"),
        {"second": "c3 Shonk 6"},
    ),
    "Magic Junkie": (("c2 Smeg", "", "", {"magic": 1}), {"first": "c2 Smeg", "magic": 0}),
    "Magic Junkie: without magic": (
        ("c2 Smeg", ""),
        {"first": "", "discard": "Smeg", "their_magic": 0},
    ),
    "Relentless": (
        (
            "c2 Horde Slinger, b3 Ice Smith",
            "c3 Shonk",
            "attack b3 c3, attack c2 c3",
            {"knobs": {"attacks_per_turn": 1}, "attack": "m m mr"},
        ),
        {"second": "c3 Shonk 3"},
    ),
    "Feed the Eater": (
        ("c2 The Eater, b2 Horde Climber", "", "choose 1, choose b2"),
        {"first": "c2 The Eater", "discard": "Horde Climber"},
    ),
    "Feed the Eater: fed": (
        ("c2 The Eater", "c3 Ice Smith", "attack c2 c3"),
        {"first": "c2 The Eater"},
    ),
    "Feed the Eater: a gate is no meal": (
        ("c2 The Eater", "c3 Gate", "attack c2 c3"),
        {"first": ""},
    ),
    "Charge": (
        ("c1 Beast Rider", "c6 Shonk", "move c1 c2 c3 c4 c5, attack c5 c6"),
        {"second": "c6 Shonk 4"},
    ),
    "Charge: too short": (
        ("c1 Beast Rider", "c4 Shonk", "move c1 c2 c3, attack c3 c4"),
        {"second": "c4 Shonk 3"},
    ),
    "Climb": (
        ("c1 Horde Climber, c2 Gate", "c3 Ice Golem", "move c1 c2 c3 c4"),
        {"first": "c2 Gate, c4 Horde Climber"},
    ),
    "Immobile, Cling": (
        ("c2 Shonk, b2 Horde Clinger", "a2 Deceiver", "move c2 c3 c4, use Cling c5"),
        {"first": "c4 Shonk, c5 Horde Clinger"},
    ),
    "Enrage the Horde": (
        (
            "c2 Horde Climber, b3 Horde Clinger",
            "c3 Shonk",
            "attack c2 c3, play Enrage the Horde, attack b3 c3, attack c2 c3",
            {"hand": "Enrage the Horde", "magic": 1},
        ),
        {"second": "c3 Shonk 4"},
    ),
    "Pile On": (
        (
            "c2 Horde Climber, b3 Horde Clinger, d3 Shonk, c4 Gate",
            "c3 Smasher",
            "play Pile On, attack c2 c3",
            {"hand": "Pile On"},
        ),
        {"second": "c3 Smasher 3"},
    ),
    "Sneak": (
        (
            "c2 Horde Clinger, c3 Horde Climber",
            "",
            "play Sneak, choose c3 c4, choose c2 c3",
            {"hand": "Sneak"},
        ),
        {"first": "c3 Horde Clinger, c4 Horde Climber"},
    ),
    "Unrelenting": (
        (
            "c2 Hellfire Cultist",
            "c3 Smasher",
            "play Unrelenting, attack c3 c2",
            {"hand": "Unrelenting", "magic": 1, "turns": 2},
        ),
        {"hand": "Hellfire Cultist", "their_magic": 0, "second": "c3 Smasher"},
    ),
    # Fallen Kingdom
    "Raise the Dead": (
        (
            "c1 Ret-Talus",
            "",
            "use c1, choose Undead Warrior c2",
            {"discard": "Dragos, Undead Warrior"},
        ),
        {"first": "c1 Ret-Talus 2, c2 Undead Warrior", "discard": "Dragos"},
    ),
    "Life Drain": (
        (
            "c2 Dragos, c1 Ice Smith",
            "c3 Shonk",
            "attack c2 c3, use Life Drain c1, attack c2 c3",
            {"attack": "ms rs m mr"},
        ),
        {"first": "c2 Dragos", "second": "c3 Shonk 5", "magic": 0},
    ),
    "Summoned by Fire": (
        (
            "e6 Hellfire Cultist, e4 Undead Archer",
            "e7 Shonk",
            "summon Elut-Bal e6",
            {"hand": "Elut-Bal", "magic": 6},
        ),
        {"first": "e4 Undead Archer, e6 Elut-Bal", "second": "e7 Shonk 1", "magic": 0},
    ),
    "Wrath": (("c2 Gul-Dass 3", "c3 Shonk", "attack c2 c3"), {"second": "c3 Shonk 5"}),
    "Spawn": (
        ("c4 Gul-Dass", "", "summon Ice Smith c5", {"hand": "Ice Smith", **ADJUSTED}),
        {"first": "c4 Gul-Dass 1, c5 Ice Smith"},
    ),
    "Immolate": (
        ("c2 Smasher, b3 Gate, d3 Shonk", "c3 Hellfire Cultist, c4 Kalal", "attack c2 c3"),
        {"first": "b3 Gate, c2 Smasher 1, d3 Shonk 1", "second": "c4 Kalal"},
    ),
    "Soul Shift": (
        ("c2 Smasher, e2 Undead Archer", "c3 Ice Smith", "attack c2 c3, use Soul Shift"),
        {"first": "c2 Smasher, c3 Undead Archer"},
    ),
    "Soulless, Infect": (
        (
            "c2 Undead Carrier",
            "c3 Ice Smith",
            "attack c2 c3, use Infect",
            {"discard": "Undead Carrier"},
        ),
        {"first": "c2 Undead Carrier, c3 Undead Carrier", "magic": 0},
    ),
    "Soulless: a gate": (("c2 Undead Carrier", "c3 Gate 4", "attack c2 c3"), {"magic": 1}),
    "Blood Fury": (
        (
            "c2 Smasher, b4 Undead Warrior +2",
            "c3 Ice Smith, b5 Shonk",
            "attack c2 c3, attack b4 b5",
        ),
        {"first": "b4 Undead Warrior +1, c2 Smasher", "second": "b5 Shonk 5"},
    ),
    "Sacrificial Pyre": (
        (
            "c2 Smasher 4",
            "c3 Ice Smith, b2 Horde Slinger",
            "play Sacrificial Pyre, attack c2 c3, choose c2",
            {"hand": "Sacrificial Pyre", "magic": 1, "turns": 3},
        ),
        {"first": "c2 Smasher 3", "active": "", "discard": "Sacrificial Pyre"},
    ),
    "Blood Summon": (
        (
            "c4 Shonk",
            "",
            "play Blood Summon, choose Lioness c5, choose Ice Smith b4",
            {"hand": "Blood Summon, Lioness, Ice Smith, Smasher"},
        ),
        {"first": "b4 Ice Smith, c4 Shonk 4, c5 Lioness", "hand": "Smasher"},
    ),
    "Blood Summon: adjusted": (
        (
            "c4 Shonk",
            "",
            "play Blood Summon, choose Undead Warrior c5",
            {
                "hand": "Blood Summon, Undead Warrior",
                "knobs": ADJUSTED["knobs"] | {"cards.fallen-kingdom.undead-warrior.cost": 9},
            },
        ),
        {"first": "c4 Shonk 2, c5 Undead Warrior"},
    ),
    "Hellforged Weapon: two": (
        (
            "c2 Frost Shaman",
            "c3 Shonk",
            "play Hellforged Weapon c2, play Hellforged Weapon c2, attack c2 c3",
            {"hand": "Hellforged Weapon, Hellforged Weapon", "attack": "rs rs mr mr mr mr mr mr"},
        ),
        {"first": "c2 Frost Shaman 2", "second": "c3 Shonk 7", "discard": ""},
    ),
    "Purge": (
        (
            "c2 Hellfire Cultist, b3 Ice Smith",
            "c3 Smasher 1",
            "play Purge, choose c2, choose c3, choose b3, choose c3",
            {"hand": "Purge"},
        ),
        {"first": "", "second": "", "magic": 1},
    ),
    # Phoenix Elves
    "Momentum, Call Protection": (
        (
            "c1 Queen Maldaria, f5 Ice Smith",
            "c3 Shonk",
            "attack c1 c3, use Call Protection, choose f5 c2",
        ),
        {"first": "c1 Queen Maldaria, c2 Ice Smith"},
    ),
    "Momentum: not on a gate": (("c2 Lioness", "c3 Gate", "attack c2 c3"), {"first": "c2 Lioness"}),
    "Call Protection: adjusted": (
        (
            "c1 Queen Maldaria, f5 Shonk",
            "c3 Gate",
            "attack c1 c3, use Call Protection, choose f5 c2",
            ADJUSTED,
        ),
        {"first": "c1 Queen Maldaria, c2 Shonk"},
    ),
    "Save the Queen": (
        ("c2 Royal Guardian", "c4 Queen Maldaria, c3 Shonk", "attack c2 c3", ADJUSTED),
        {"second": "c3 Shonk 1, c4 Queen Maldaria"},
    ),
    "Riposte": (("c2 Wind Mage", "c3 Fanessa", "attack c2 c3"), {"first": "c2 Wind Mage 1"}),
    "Riposte: from afar": (
        ("c1 Wind Mage", "c3 Fanessa", "attack c1 c3"),
        {"first": "c1 Wind Mage"},
    ),
    "Protector": (
        ("", "", "summon Fire Drake a2", {"hand": "Fire Drake", "magic": 8}),
        {"first": "a2 Fire Drake"},
    ),
    "Fire Breath": (
        (
            "c1 Fire Drake, c2 Shonk",
            "c3 Ember Mage, c4 Kalal",
            "attack c1 c4",
            {"attack": "rs mr m m"},
        ),
        {"first": "c1 Fire Drake, c2 Shonk 1", "second": "c3 Ember Mage 1, c4 Kalal 2"},
    ),
    "Fiery Summon, Ignite": (
        (
            "c4 Holleas",
            "c7 Shonk",
            "summon Ember Mage c5, attack c5 c7",
            {"hand": "Ember Mage", "magic": 1, "attack": "mr mr mr mr"},
        ),
        {"second": "c7 Shonk 3"},
    ),
    "Quick Shot": (
        ("c2 Ember Archer", "c5 Shonk", "move c2 c3 c2, use Quick Shot c5"),
        {"second": "c5 Shonk 1"},
    ),
    "Born of Fire, Wildfire": (
        (
            "c3 Ember Mage",
            "c5 Shonk, b4 Gate",
            "summon Ember Beast c4",
            {"hand": "Ember Beast", "magic": 2},
        ),
        {"second": "b4 Gate, c5 Shonk 1"},
    ),
    "Guarded": (
        ("c2 Smasher, b3 Ice Smith", "c3 Ember Mage", "attack c2 c3"),
        {"second": "c3 Ember Mage 1"},
    ),
    "Guarded: a miss uses it up": (
        ("c2 Smasher, b3 Wind Mage", "c3 Ember Mage", "attack b3 c3, attack c2 c3"),
        {"second": ""},
    ),
    "Shove": (
        ("c2 Royal Guardian", "c3 Shonk", "attack c2 c3, use Shove c4"),
        {"second": "c4 Shonk 2"},
    ),
    "Spirit of the Phoenix": (
        (
            "c1 Queen Maldaria, c2 Ember Beast",
            "c3 Shonk",
            "play Spirit of the Phoenix, play Burn c3, attack c2 c3",
            {"hand": "Spirit of the Phoenix, Burn"},
        ),
        {"second": "c3 Shonk 7"},
    ),  # Wildfire 2, Burn 2 and the attack 3
    "Blinding Flare": (
        (
            "c1 Queen Maldaria, c2 Shonk",
            "c3 Smasher, b1 Ice Smith",
            "play Blinding Flare, attack c3 c2, attack b1 c1",
            {"hand": "Blinding Flare", "magic": 1, "turns": 2, "attack": "m mr rs m ms ms"},
        ),
        {"first": "c1 Queen Maldaria 2, c2 Shonk 1"},
    ),
    "Burn": (("", "b2 Ice Smith", "play Burn b2", {"hand": "Burn"}), {"second": "", "magic": 1}),
    "Divine Retribution": (
        (
            "c1 Queen Maldaria, c3 Ice Smith, f1 Kalal",
            "c4 Smasher, f2 Shonk, b1 Dragos",
            "play Divine Retribution, attack c4 c3, attack b1 c1",
            {"hand": "Divine Retribution", "turns": 2},
        ),
        {"second": "b1 Dragos 1, c4 Smasher 1, f2 Shonk"},
    ),
    # Polar Dwarves
    "Structural Shift": (
        ("c1 Svara, c3 Gate", "", "move c1 b1 c1, use c1, choose c3 c4"),
        {"first": "c1 Svara, c4 Gate"},
    ),
    "Ice Shards": (
        ("b1 Jarmund +1, c5 Gate, d6 Gate", "c6 Shonk, e4 Kalal", "use Ice Shards"),
        {"first": "b1 Jarmund, c5 Gate, d6 Gate", "second": "c6 Shonk 1, e4 Kalal"},
    ),
    "Greater Frost Bolt": (
        (
            "c2 Nadiana, b1 Gate, d2 Ice Golem, f2 Gate",
            "c4 Shonk",
            "attack c2 c4",
            {"attack": "mr " * 9},
        ),
        {"second": "c4 Shonk 4"},
    ),
    "Cold Snap": (
        ("c2 Smasher", "c3 Gate 1, e8 Ollag", "attack c2 c3"),
        {"second": "c3 Gate 5, e8 Ollag"},
    ),
    "Trample": (
        ("c2 Bear Cavalry", "c3 Ice Golem", "move c2 c3 c4"),
        {"first": "c4 Bear Cavalry", "second": "c3 Ice Golem 1"},
    ),
    "Trample: and back": (
        ("c2 Bear Cavalry", "c3 Horde Slinger", "move c2 c3 c2"),
        {"second": "", "magic": 1},
    ),
    "Frost Bolt": (
        ("c2 Frost Mage, b2 Gate, c1 Parapet", "c4 Shonk", "attack c2 c4", {"attack": "mr " * 9}),
        {"second": "c4 Shonk 3"},
    ),
    "Living Gate, Mobile Structure, Slow": (
        ("c4 Ice Golem", "", "summon Ice Smith c5, move c4 d4", {"hand": "Ice Smith"}),
        {"first": "c5 Ice Smith, d4 Ice Golem"},
    ),
    "Frost Axe": (
        (
            "c1 Ice Smith +2, c3 Ice Golem",
            "c4 Shonk",
            "move c1 c2, use c2, choose 2, choose c3, attack c3 c4",
            {"attack": "ms rs"},
        ),
        {"first": "c3 Ice Golem", "second": "c4 Shonk 5"},
    ),
    "Frost Axe: adjusted": (
        ("c1 Ice Smith", "", "move c1 c2, use c2, choose 1", ADJUSTED),
        {"first": "c2 Ice Smith +1"},
    ),
    "Ice Ram": (
        (
            "c2 Ice Golem",
            "c4 Grognack",
            "play Ice Ram, move c2 c3, use Ice Ram, choose c4, choose c5",
            {"hand": "Ice Ram"},
        ),
        {"second": "c5 Grognack 1"},
    ),
    "Ice Ram, Glacial Shift: adjusted": (
        (
            "c1 Svara, c2 Gate",
            "c5 Shonk",
            "play Ice Ram, play Glacial Shift, choose c2 c4, use Ice Ram, choose c5",
            {"hand": "Ice Ram, Glacial Shift", **ADJUSTED},
        ),
        {"first": "c1 Svara, c4 Gate", "second": "c5 Shonk 1"},
    ),
    "Ice Repair": (
        ("c2 Gate 3, d2 Ice Golem 1, e2 Shonk 2", "", "play Ice Repair", {"hand": "Ice Repair"}),
        {"first": "c2 Gate 1, d2 Ice Golem, e2 Shonk 2"},
    ),
    "Parapet": (
        (
            "c1 Wind Mage",
            "c3 Shonk",
            "build Parapet c2, attack c1 c3",
            {"hand": "Parapet", "attack": "mr"},
        ),
        {"second": "c3 Shonk 1", "active": ""},
    ),
    # Savanna Elves
    "Spirit Bond": (
        ("c1 Abua Shi +2, c4 Shonk", "", "move c1 c2, use Spirit Bond c4"),
        {"first": "c2 Abua Shi, c4 Shonk +3"},
    ),
    "Prepare, Swift Shot": (
        (
            "c1 Border Archer +1",
            "c3 Shonk",
            "use Prepare, attack c1 c3, use Swift Shot, attack c1 c3",
            {"attack": "mr " * 9},
        ),
        {"first": "c1 Border Archer +1", "second": "c3 Shonk 4"},
    ),
    "Inspire": (
        ("c2 Miti Kyru, c4 Shonk, b2 Kalal", "", "move c2 c3"),
        {"first": "b2 Kalal, c3 Miti Kyru, c4 Shonk +1"},
    ),
    "Withdraw": (
        ("c3 Miti Kyru", "c4 Ice Smith", "attack c3 c4, use Withdraw, choose 2, choose c1"),
        {"first": "c1 Miti Kyru", "magic": 0},
    ),
    "Imbued Life": (("c2 Smasher", "c3 Lioness +3", "attack c2 c3"), {"second": "c3 Lioness 4 +3"}),
    "Imbued Speed": ((f"c1 {RHINO} +2", "", "move c1 c2 c3 d3 d4"), {"first": f"d4 {RHINO} +2"}),
    "Charged": (
        ("c2 Gate", "", "summon Spirit Mage c3", {"hand": "Spirit Mage", "magic": 1}),
        {"first": "c2 Gate, c3 Spirit Mage +1"},
    ),
    "Commune with Spirits": (
        ("c1 Spirit Mage +1, c4 Shonk", "", "move c1 c2, choose 2, choose c4"),
        {"first": "c2 Spirit Mage, c4 Shonk +1"},
    ),
    "Chant of Power": (
        (
            "c2 Ice Smith +3",
            "c3 Shonk",
            "play Chant of Power c2, attack c2 c3",
            {"hand": "Chant of Power", "magic": 1},
        ),
        {"second": "c3 Shonk 5"},
    ),
    "Chant of Entangling": (
        (
            f"a2 Lioness +1, b1 {RHINO}",
            "b2 Shonk",
            "play Chant of Entangling, choose a2, choose b1, move a2 a3 a4 a5, attack b1 b2",
            {"hand": "Chant of Entangling"},
        ),
        {"first": f"a5 Lioness +1, b1 {RHINO} +1"},
    ),
    "Chant of Entangling: it ends with either": (
        (
            f"a2 Lioness, b1 {RHINO} 4 +2",
            "a3 Smasher, c1 Ice Smith",
            "play Chant of Entangling, choose a2, choose b1, attack c1 b1, attack a3 a2",
            {
                "hand": "Chant of Entangling",
                "turns": 2,
                "starts": "first",
                "knobs": {"attacks_per_turn": 2},
            },
        ),
        {"first": "", "active": "", "their_magic": 1},
    ),
    "Chant of Growth": (
        (
            "c3 Shonk, c4 Kalal, c5 Dragos",
            "b3 Smasher",
            "play Chant of Growth c3",
            {"hand": "Chant of Growth"},
        ),
        {"first": "c3 Shonk +1, c4 Kalal +1, c5 Dragos", "second": "b3 Smasher"},
    ),
    "Chant of Weaving": (
        (
            "c5 Shonk",
            "",
            "play Chant of Weaving c5, summon Ice Smith c6",
            {"hand": "Chant of Weaving, Ice Smith"},
        ),
        {"first": "c5 Shonk +1, c6 Ice Smith"},
    ),
    # Tundra Orcs
    "Restore": (("c1 Grognack", "", "move c1 c2"), {"first": "c2 Grognack +1"}),
    "Restore: with a boost": (("c1 Grognack +1", "", "move c1 c2"), {"first": "c2 Grognack +1"}),
    "Influence": (
        (
            "c1 Grognack +1, c3 Ice Smith",
            "c4 Shonk",
            "attack c3 c4, use Influence",
            {"attack": "rs rs m m"},
        ),
        {"first": "c1 Grognack, c3 Ice Smith", "second": "c4 Shonk 2"},
    ),
    "Blood Bond": (
        ("c2 Ragnor", "c3 Shonk", "attack c2 c3", {"attack": "ms rs"}),
        {"first": "a1 Svara +2, c2 Ragnor"},
    ),
    "Wild Strike": (
        ("c2 Shonk", "c3 Kalal", "attack c2 c3", {"attack": "ms rs"}),
        {"second": "c3 Kalal 2"},
    ),
    "Piercing Frost, Unwieldy Magic": (
        ("c2 Frost Shaman, b2 Targan", "c4 Shonk", "attack c2 c4", {"attack": "rs " + "mr " * 9}),
        {"second": "c4 Shonk 4"},
    ),
    "Unwieldy Magic: no special": (
        ("c2 Frost Shaman", "c4 Shonk", "attack c2 c4", {"attack": "mr mr mr"}),
        {"second": "c4 Shonk"},
    ),
    "Sluggish": (
        ("c2 Ice Smith", "c3 Smasher", "attack c2 c3", {"attack": "ms rs"}),
        {"second": "c3 Smasher 3"},
    ),
    "Blood Rush": (
        ("c2 Gate", "", "summon Tundra Charger c3, use Blood Rush c4", {"hand": "Tundra Charger"}),
        {"first": "c2 Gate, c4 Tundra Charger 1"},
    ),
    "Frenzy": (
        (
            "c2 Tundra Fighter",
            "c3 Shonk, d3 Kalal",
            "attack c2 c3, choose d2, attack d2 d3",
            {"ability": "rs"},
        ),
        {"first": "d2 Tundra Fighter", "second": "c3 Shonk 2, d3 Kalal 2"},
    ),
    "For Glory": (
        (
            "c2 Smasher",
            "c3 Ice Smith",
            "play For Glory, attack c2 c3",
            {"hand": "For Glory", "attack": "ms"},
        ),
        {"first": "", "second": "", "magic": 1, "their_magic": 0},
    ),
    "For Glory: two specials": (
        (
            "c2 Ice Smith",
            "c3 Shonk",
            "play For Glory, attack c2 c3",
            {"hand": "For Glory", "attack": "ms ms"},
        ),
        {"first": "c2 Ice Smith", "second": "c3 Shonk 4"},
    ),
    "Brutal Force": (
        (
            "c2 Ice Smith",
            "c3 Grognack",
            "play Brutal Force, attack c2 c3, use Forceful Attack d3",
            {"hand": "Brutal Force"},
        ),
        {"second": "d3 Grognack 2"},
    ),
    "Freeze": (
        ("b1 Shonk", "b2 Deceiver", "play Freeze b2, move b1 c1", {"hand": "Freeze"}),
        {"first": "c1 Shonk"},
    ),
    "Primal Fury": (
        (
            "c1 Grognack",
            "c2 Shonk, e2 Kalal",
            "play Primal Fury, attack c1 c2, use Primal Fury, choose e1, attack e1 e2",
            {"hand": "Primal Fury"},
        ),
        {"first": "e1 Grognack", "second": "c2 Shonk 4, e2 Kalal 4"},
    ),
    # Vanguards
    "The Citadel's Might": (
        (
            "c1 Sera Eldwyn, f1 Citadel Knight",
            "c3 Shonk",
            "attack c1 c3, use c1",
            {"discard": "Temple Priest, Citadel Paladin"},
        ),
        {"hand": "Citadel Paladin"},
    ),
    "Divine Shield": (
        (
            "c2 Smasher",
            "c3 Citadel Archer, c5 Coleen Brighton",
            "attack c2 c3",
            {"ability": "rs ms"},
        ),
        {"second": "c3 Citadel Archer 2, c5 Coleen Brighton"},
    ),
    "Divine Shield: never below 1": (
        (
            "c2 Ice Smith",
            "c3 Citadel Archer, c5 Coleen Brighton",
            "attack c2 c3",
            {"ability": "rs ms"},
        ),
        {"second": "c3 Citadel Archer 1, c5 Coleen Brighton"},
    ),
    "Divine Shield: adjusted": (
        (
            "c2 Smasher, c3 Citadel Archer, c5 Coleen Brighton",
            "",
            "attack c2 c3",
            {"ability": "rs ms", **ADJUSTED},
        ),
        {"first": "c2 Smasher, c3 Citadel Archer 4, c5 Coleen Brighton"},
    ),
    "Radiant Shot": (
        ("c1 Jacob Eldwyn", "c3 Shonk", "attack c1 c3", {"magic": 5, "attack": "mr " * 9}),
        {"second": "c3 Shonk 4"},
    ),
    "Bow Captain": (
        (
            "c1 Jacob Eldwyn, b3 Ice Smith, e3 Wind Mage, c5 Ember Mage",
            "c3 Shonk",
            "attack c1 c3, attack b3 c3, attack e3 c3, attack c5 c3",
            {"attack": "mr " * 12, "knobs": ADJUSTED["knobs"] | {"attacks_per_turn": 4}},
        ),
        {"second": "c3 Shonk 9"},
    ),  # 2, 2, 3 and 2
    "Guidance": (
        ("c2 Valna Stoutheart", "", "", {"draw_pile": "Burn, Blast, Sneak"}),
        {"hand": "Blast, Burn"},
    ),
    "Citadel Champion": (
        (
            "c2 Valna Stoutheart, b1 Citadel Knight, f2 Citadel Knight, d2 Temple Priest",
            "c3 Shonk",
            "attack c2 c3",
        ),
        {"second": "c3 Shonk 3"},
    ),
    "Arrow of Light": (
        (
            "c1 Citadel Archer",
            "c3 Shonk",
            "attack c1 c3, choose Lioness, choose Smasher",
            {"hand": "Lioness, Lioness, Smasher, Burn", "attack": "mr " * 9},
        ),
        {"second": "c3 Shonk 3", "magic": 2, "hand": "Burn, Lioness"},
    ),
    "Protect": (
        ("c2 Wind Mage", "c3 Citadel Knight", "attack c2 c3", {"attack": "mr"}),
        {"second": "c3 Citadel Knight 1"},
    ),
    "Intercession": (
        (
            "c2 Citadel Paladin",
            "c3 Shonk",
            "attack c2 c3",
            {"attack": "ms rs", "draw_pile": "Burn, Blast, Sneak"},
        ),
        {"hand": "Blast, Burn"},
    ),
    "Heal": (
        (
            "c2 Temple Priest, c3 Shonk 5",
            "",
            "attack c2 c3, use Heal",
            {"hand": "Burn", "attack": "ms rs"},
        ),
        {"first": "c2 Temple Priest, c3 Shonk 2", "discard": "Burn", "magic": 0},
    ),
    "Holy Judgment": (
        (
            "c2 Ice Smith",
            "c3 Shonk",
            "play Holy Judgment, attack c2 c3, use Holy Judgment, attack c2 c3",
            {"hand": "Holy Judgment", "turns": 3},
        ),
        {"second": "c3 Shonk 6", "active": "Holy Judgment"},
    ),
    "Holy Judgment: losses use it up": (
        (
            "c2 Ice Smith, e2 Ice Smith",
            "c3 Smasher, e3 Smasher",
            "play Holy Judgment, attack c3 c2, attack e3 e2",
            {"hand": "Holy Judgment", "turns": 3},
        ),
        {"active": ""},
    ),
    "Guarding Spirits": (
        (
            "b2 Ice Smith, e2 Ice Smith",
            "b3 Smasher, e3 Smasher",
            "play Guarding Spirits, attack b3 b2, attack e3 e2",
            {"hand": "Guarding Spirits", "turns": 2},
        ),
        {"first": "b2 Ice Smith 1"},
    ),
    "Mass Heal": (
        (
            "b1 Sera Eldwyn 3, c2 Shonk 3, c3 Kalal 3",
            "",
            "play Mass Heal",
            {"hand": "Mass Heal", "magic": 1},
        ),
        {"first": "b1 Sera Eldwyn 3, c2 Shonk 1, c3 Kalal 3"},
    ),
    "Mass Heal: adjusted": (
        ("b1 Shonk 3", "", "discard Burn, play Mass Heal", {"hand": "Mass Heal, Burn", **ADJUSTED}),
        {"first": "b1 Shonk 1", "magic": 1},
    ),
    "Renewed Hope": (
        (
            "",
            "a3 Shonk",
            "play Renewed Hope, discard Burn, summon Wind Mage a2",
            {"hand": "Renewed Hope, Burn, Wind Mage"},
        ),
        {"first": "a2 Wind Mage"},
    ),
}

# What a card forbids, or does not allow. The last action is the one that is refused.
REFUSED = {
    "Steadfast": ("c2 Royal Guardian", "c3 Kalal", "attack c2 c3, use Shove c4"),
    "Save the Queen": (
        "c2 Royal Guardian",
        "c4 Queen Maldaria, c3 Shonk",
        "attack c2 c3, use Shove d3",
        ADJUSTED,
    ),
    "Save the Queen: shots": (
        "c1 Fire Drake",
        "c4 Queen Maldaria, c3 Shonk",
        "attack c1 c4",
        ADJUSTED,
    ),
    "Fire Breath: gates": ("c1 Fire Drake, c2 Gate", "c3 Shonk", "attack c1 c3"),
    "Parapet: the enemy's": ("c1 Wind Mage", "c2 Parapet, c3 Shonk", "attack c1 c3"),
    "Immobile": ("c2 Horde Clinger", "", "move c2 c3"),
    "Cling: from afar": ("c2 Shonk, a2 Horde Clinger", "", "move c2 b2, use Cling b3"),
    "Slow": ("c2 Ice Golem", "", "move c2 c3 c4"),
    "Perplexing Tempest": (
        "",
        "c8 Shonk",
        "play Perplexing Tempest, move c8 c7 c6",
        {"hand": "Perplexing Tempest", "turns": 2},
    ),
    "Charge: with a turn": ("c1 Beast Rider", "", "move c1 c2 c3 d3"),
    "Levitate: out of reach": ("c1 Gwalark, d3 Ice Smith", "", "move d3 d4 d5 d6"),
    "Protect": ("c2 Wind Mage", "c3 Citadel Knight, e2 Shonk", "attack c2 e2"),
    "Freeze: attacked": (
        "b1 Shonk",
        "b2 Deceiver",
        "play Freeze b2, attack b1 b2",
        {"hand": "Freeze"},
    ),
    "Freeze: attacking": (
        "",
        "a2 Smasher",
        "play Freeze a2, attack a2 a1",
        {"hand": "Freeze", "turns": 2},
    ),
    "Freeze: boosted": ("b1 Shonk", "a2 Smasher +1", "play Freeze a2", {"hand": "Freeze"}),
    "Summoned by Fire": ("c2 Gate", "", "summon Elut-Bal c3", {"hand": "Elut-Bal", "magic": 6}),
    "Swift Shot: once": (
        "c1 Border Archer +2",
        "c3 Shonk",
        "attack c1 c3, use c1, attack c1 c3, use c1",
    ),
    "Sly: a cost": ("c1 Sneeks, e6 Lioness", "", "use Sly e6"),
    "Frenzy: no special": ("c2 Tundra Fighter", "c3 Shonk", "attack c2 c3, choose d2"),
    "Ice Ram: adjusted": (
        "c2 Ice Golem",
        "c4 Grognack",
        "play Ice Ram, move c2 c3, use Ice Ram",
        {"hand": "Ice Ram", **ADJUSTED},
    ),
    "Chant of Entangling: one common": (
        "a2 Lioness",
        "",
        "play Chant of Entangling",
        {"hand": "Chant of Entangling"},
    ),
    "Arrow of Light: twins": (
        "c1 Citadel Archer",
        "c3 Shonk",
        "attack c1 c3, choose Lioness, choose Lioness",
        {"hand": "Lioness, Lioness"},
    ),
    "Call Protection: adjusted": (
        "c1 Queen Maldaria +1, f5 Shonk",
        "",
        "use Call Protection",
        ADJUSTED,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_it_does_what_it_says(name, tmp_path):
    check(tmp_path, *CASES[name])


@pytest.mark.parametrize("name", REFUSED)
def test_it_does_no_more(name, tmp_path):
    with pytest.raises(InputError, match=r"actions, entry \d"):
        check(tmp_path, REFUSED[name], {})


def every_version():
    cards = SECOND.built_in().all_cards()
    return [*cards, *(card.adjusted for card in cards if card.adjusted)]


def test_every_ability_and_event_has_a_case():
    tested = {name for title in CASES for name in title.partition(":")[0].split(", ")}
    names = {m.ability or card.name for card in every_version() for m in card.mechanisms}
    assert names == tested
    assert len(SECOND.built_in().all_cards()) == 96


def test_every_card_passes_the_checks_of_a_users_card():
    for card in every_version():
        check_ability(card)
