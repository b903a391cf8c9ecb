"""The rules N1 to N72. Each case or test names the rules that it checks."""

import math
import re
from collections import Counter

import pytest
from inventions import write_toml
from second_edition import check, played

from sim import InputError
from sim.games.summoner_wars.board import SQUARE_NAMES
from sim.games.summoner_wars.engine.actions import Kind, kind_of
from sim.games.summoner_wars.engine.chance import roll
from sim.games.summoner_wars.engine.state import Die, Phase, Pile
from sim.games.summoner_wars.second.game import SECOND
from sim.games.summoner_wars.text.board_text import cards_in, cards_on_board
from sim.kernel.jit import compiled
from sim.kernel.structs import clone

INACTION = {"knobs": {"inaction_damage": 1}}
GATE = {"hand": "Gate"}

CASES = {
    "N3 N49: a card may be a structure, of either side": (
        ("c2 Smasher, c3 Gate", "", "attack c2 c3"),
        {"first": "c2 Smasher, c3 Gate 4"},
    ),
    "N7: the game ends at once": (
        ("c2 Ragnor", "c3 Grognack 13", "attack c2 c3", {"attack": "ms"}),
        {"outcome": "first_wins", "first": "c2 Ragnor"},
    ),
    "N7: with both summoners the active player wins": (
        ("c1 Fire Drake, c2 Ret-Talus 11", "c3 Grognack 13", "attack c1 c3", {"attack": "rs"}),
        {"outcome": "first_wins"},
    ),
    "N7 N63: a cost may be one's own summoner": (
        ("", "", "summon Elut-Bal a1", {"hand": "Elut-Bal", "magic": 6}),
        {"outcome": "second_wins"},
    ),
    "N8": (("", "", "", {"knobs": {"turn_limit": 1}, "turns": 3}), {"outcome": "turn_limit"}),
    "N10: the phases in their order": (
        (
            "c2 Gate",
            "c5 Shonk",
            "summon Ice Smith c3, move c3 c4, build Gate a2, attack c4 c5, discard Burn",
            {"hand": "Ice Smith, Gate, Burn"},
        ),
        {"first": "a2 Gate, c2 Gate, c4 Ice Smith", "magic": 1},
    ),
    "N10: draw_is_phase": (
        (
            "b1 Shonk 3",
            "",
            "play Mass Heal",
            {
                "draw_pile": "Mass Heal",
                "knobs": {"hand_size": 1, "draw_is_phase": True, "card_version": "adjusted"},
            },
        ),
        {"first": "b1 Shonk 1"},
    ),
    "N11: the magic phase comes before the end of the turn": (
        ("c2 Smeg", "", "discard Burn", {"hand": "Burn"}),
        {"first": "c2 Smeg", "magic": 0},
    ),
    "N12 N13: summoned beside an enemy, it moves and attacks": (
        (
            "c6 Gate",
            "c8 Shonk, b5 Kalal",
            "summon Smasher c5, move c5 c4 b4, attack b4 b5",
            {"hand": "Smasher", "magic": 4},
        ),
        {"second": "b5 Kalal 4, c8 Shonk", "magic": 1},
    ),
    "N13: a card that comes back is new": (
        (
            "c1 Ret-Talus, b2 Undead Warrior 3 +2",
            "",
            "play Blood Summon, choose Ice Smith b3, use c1, choose Undead Warrior c2",
            {"hand": "Blood Summon, Ice Smith"},
        ),
        {"first": "b3 Ice Smith, c1 Ret-Talus 2, c2 Undead Warrior"},
    ),
    "N14: round a corner, and out and back": (
        ("c2 Shonk, e2 Grognack", "", "move c2 c3 d3, move e2 e3 e2"),
        {"first": "d3 Shonk, e2 Grognack +1"},
    ),
    "N15 N55: the path matters": (
        ("b3 Shonk, e3 Smasher", "c4 Deceiver, f4 Deceiver", "move b3 b4 b5, move e3 e2 d2"),
        {"first": "b5 Shonk 1, d2 Smasher"},
    ),
    "N16 N17: in the back rows, or beside the summoner": (
        ("e6 Grognack", "", "build Gate b3, build Gate e7", {"hand": "Gate, Gate"}),
        {"first": "b3 Gate, e6 Grognack, e7 Gate"},
    ),
    "N17: its life, its cost, and magic from it": (
        (
            "c2 Smasher",
            "c3 Starting Gate 5",
            "build Gate b3, attack c2 c3, discard Gate",
            {"hand": "Gate, Gate", "magic": 2, "knobs": {"gate_cost": 2}},
        ),
        {"second": "c3 Starting Gate 9", "magic": 1},
    ),
    "N19: a unit that is a structure is built, and is not summoned by that": (
        (
            "c3 Shonk",
            "",
            "play Chant of Weaving c3, move a1 a2, build Ice Golem c2",
            {"hand": "Chant of Weaving, Ice Golem", "magic": 2},
        ),
        {"first": "a2 Svara, c2 Ice Golem, c3 Shonk", "magic": 0},
    ),
    "N21 N22: ranged symbols, also from beside": (
        ("c2 Wind Archer", "c3 Shonk", "attack c2 c3", {"attack": "m mr rs ms"}),
        {"second": "c3 Shonk 2"},
    ),
    "N22: melee symbols": (
        ("c2 Smasher", "c3 Shonk", "attack c2 c3", {"attack": "m mr rs ms"}),
        {"second": "c3 Shonk 3"},
    ),
    "N24 N27 N28: strength 0 rolls nothing, and is an attack": (
        ("c2 Blarf", "c3 Fanessa", "attack c2 c3", INACTION),
        {"first": "c2 Blarf 2", "second": "c3 Fanessa"},
    ),
    "N25: the attack is used up if its target is gone": (
        (
            "c2 Dragos, d3 Hellfire Cultist",
            "c3 Horde Slinger",
            "attack c2 c3, use Life Drain d3",
            INACTION,
        ),
        {"first": "a1 Svara 1, c2 Dragos", "second": ""},
    ),
    "N25: rerolls_per_roll": (
        (
            "c1 Grognack +3, c3 Blarf +1",
            "c4 Shonk",
            "attack c3 c4, use Influence, use Influence",
            {"attack": "rs rs m", "knobs": {"rerolls_per_roll": 2}},
        ),
        {"first": "c1 Grognack +1, c3 Blarf 1 +1", "second": "c4 Shonk 1"},
    ),
    "N26: extra damage, then reductions": (
        ("c2 Shonk", "c3 Smasher, b2 Deceiver", "attack c2 c3", {"attack": "ms rs"}),
        {"second": "b2 Deceiver, c3 Smasher 3"},
    ),
    "N26: specials are counted once": (
        (
            "c1 Queen Maldaria",
            "c2 Shonk",
            "play Blinding Flare, attack c2 c1",
            {"hand": "Blinding Flare", "magic": 1, "turns": 2, "attack": "ms rs"},
        ),
        {"first": "c1 Queen Maldaria 2"},
    ),
    "N27: an event is no attack": (
        ("", "b2 Ember Mage", "play Burn b2", {"hand": "Burn"}),
        {"second": ""},
    ),
    "N28": (("", "", "", INACTION), {"first": "a1 Svara 1", "second": ""}),
    "N28: a miss on a gate averts it": (
        ("c2 Wind Mage", "c3 Gate", "attack c2 c3", INACTION),
        {"first": "c2 Wind Mage"},
    ),
    "N28: one's own card does not": (
        ("c2 Wind Mage, c3 Gate", "", "attack c2 c3", INACTION),
        {"first": "a1 Svara 1, c2 Wind Mage, c3 Gate"},
    ),
    "N28: it can lose the game": (("c1 Grognack 13", "", "", INACTION), {"outcome": "second_wins"}),
    "N29 N30": (
        ("c2 Smasher", "c3 Ice Smith", "attack c2 c3", {"knobs": {"magic_per_kill": 2}}),
        {"second": "", "magic": 2, "their_discard": "Ice Smith"},
    ),
    "N30: one's own gives nothing": (
        ("c2 Smasher, c3 Ice Smith", "", "attack c2 c3"),
        {"first": "c2 Smasher", "magic": 0, "their_magic": 0},
    ),
    "N30: on the other's turn, by a destroyed card": (
        ("c2 Smasher 5", "c3 Hellfire Cultist", "attack c2 c3"),
        {"first": "", "magic": 1, "their_magic": 1},
    ),
    "N31 N36: a discard is no destruction": (
        ("c2 The Eater, b2 Hellfire Cultist", "b3 Shonk", "choose 1, choose b2"),
        {"second": "b3 Shonk", "their_magic": 0},
    ),
    "N32": (("c2 Smasher", "c3 Ollag 6, e6 Gate 5", "attack c2 c3"), {"second": "", "magic": 1}),
    "N33 N35": (
        ("", "", "discard Burn, discard Blast", {"hand": "Burn, Blast", "magic": 14}),
        {"magic": 15, "hand": ""},
    ),
    "N37": (
        (
            "",
            "",
            "discard Burn",
            {"hand": "Burn, Blast", "draw_pile": "Sneak, Purge, Freeze", "knobs": {"hand_size": 3}},
        ),
        {"hand": "Blast, Purge, Sneak"},
    ),
    "N38": (
        ("", "", "", {"discard": "Burn", "knobs": {"hand_size": 3}}),
        {"hand": "", "first": ""},
    ),
    "N38: reshuffle": (
        ("", "", "", {"discard": "Burn", "knobs": {"hand_size": 3, "reshuffle": True}}),
        {"hand": "Burn"},
    ),
    "N39: between the phase's actions, and several": (
        (
            "b1 Shonk, c1 Kalal",
            "b2 Smasher",
            "move c1 c2, play Burn b2, move b1 c1, play Burn b2",
            {"hand": "Burn, Burn"},
        ),
        {"second": "b2 Smasher 4", "discard": "Burn, Burn"},
    ),
    "N40: through the opponent's turn": (
        ("", "", "play Pile On", {"hand": "Pile On", "turns": 2}),
        {"active": "Pile On"},
    ),
    "N41": (
        ("", "", "play Pile On", {"hand": "Pile On", "turns": 3}),
        {"active": "", "discard": "Pile On"},
    ),
    "N42: the opponent's copy does not matter": (
        (
            "",
            "",
            "play Pile On, play Pile On",
            {"hand": "Pile On", "their_hand": "Pile On", "turns": 2},
        ),
        {"active": "Pile On", "their_active": "Pile On"},
    ),
    "N42: duplicate_active_events": (
        (
            "",
            "",
            "play Pile On, play Pile On",
            {"hand": "Pile On, Pile On", "knobs": {"duplicate_active_events": True}},
        ),
        {"active": "Pile On, Pile On"},
    ),
    "N43: to no effect": (
        ("", "", "play Ice Repair", {"hand": "Ice Repair"}),
        {"discard": "Ice Repair"},
    ),
    "N44: boosts stay, and no more go than there are": (
        ("c2 Shonk +3, e2 Undead Warrior +1", "", "", {"turns": 2}),
        {"first": "c2 Shonk +3, e2 Undead Warrior"},
    ),
    "N46: cards in between do not matter": (
        ("a2 Gate, b1 Gate", "b2 Ice Smith", "play Burn b2", {"hand": "Burn"}),
        {"second": ""},
    ),
    "N50: by the name, not the symbol": (
        ("c2 Targan, b2 Smasher", "b3 Shonk", "attack b2 b3"),
        {"second": "b3 Shonk 4"},
    ),
    "N51: without abilities as it is destroyed": (
        (
            "b1 Shonk",
            "b2 Hellfire Cultist",
            "play Freeze b2, play Burn b2",
            {"hand": "Freeze, Burn"},
        ),
        {"first": "b1 Shonk", "second": ""},
    ),
    "N52: an ability once": (
        (
            "b2 Miti Mumway +2",
            "b3 Shonk",
            "play Chant of Power b2, attack b2 b3",
            {"hand": "Chant of Power", "magic": 1},
        ),
        {"second": "b3 Shonk 3"},
    ),
    "N52: once for each unit": (
        ("c3 Shonk", "b3 Deceiver, d3 Deceiver", "move c3 c2"),
        {"first": "c2 Shonk 2"},
    ),
    "N53: a force is no move": (
        ("c1 Wind Mage, c2 Spirit Mage", "", "use Push, choose c2 c3"),
        {"first": "c1 Wind Mage, c3 Spirit Mage"},
    ),
    "N54: sideways is away": (
        (
            "c2 Ice Smith",
            "c3 Shonk",
            "play Brutal Force, attack c2 c3, use Forceful Attack b3",
            {"hand": "Brutal Force"},
        ),
        {"second": "b3 Shonk 2"},
    ),
    "N55: it ends the move": (
        ("c3 Ember Archer 1", "c4 Deceiver", "move c3 c2 c1"),
        {"first": "", "their_magic": 1, "second": "c4 Deceiver"},
    ),
    "N56: a placed card keeps its damage and boosts": (
        (
            "c1 Queen Maldaria +1, f5 Lioness 1 +2",
            "f6 Deceiver",
            "use Call Protection, choose f5 c2",
        ),
        {"first": "c1 Queen Maldaria, c2 Lioness 1 +2"},
    ),
    "N57": (
        ("c1 Sneeks 2, e6 Ice Smith 1", "e7 Deceiver", "use Sly e6"),
        {"first": "c1 Ice Smith 1, e6 Sneeks 2"},
    ),
    "N59": (
        (
            "c1 Sera Eldwyn, f1 Citadel Knight",
            "c3 Shonk",
            "attack c1 c3, use c1, choose Citadel Archer",
            {"discard": "Citadel Paladin, Citadel Archer"},
        ),
        {"hand": "Citadel Archer"},
    ),
    "N60: a captured unit is its owner's discard, and its owner's magic": (
        (
            "c1 Tacullu",
            "c3 Horde Slinger, c4 Smasher",
            "attack c1 c3, use Mind Capture, attack c4 c3",
            {"attack": "mr", "turns": 2},
        ),
        {"their_discard": "Horde Slinger", "their_magic": 1, "discard": ""},
    ),
    "N61: instead of attacking is no attack": (
        ("c1 Wind Mage", "c3 Shonk", "use Push, choose c3 c4", INACTION),
        {"first": "a1 Svara 1, c1 Wind Mage"},
    ),
    "N62": (
        (
            "c1 Ice Smith +1, c3 Lioness",
            "c4 Smasher",
            "move c1 c2, use c2, choose 2, choose c3, attack c4 c3",
            {"turns": 2},
        ),
        {"first": "", "discard": "Ice Smith, Lioness", "their_magic": 1},
    ),
    "N63: any number includes none": (
        ("c2 Ice Smith", "", "play Sneak", {"hand": "Sneak"}),
        {"first": "c2 Ice Smith", "discard": "Sneak"},
    ),
    "N64: after the whole event": (
        (
            "c2 Hellfire Cultist, b3 Ice Smith",
            "c3 Horde Slinger",
            "play Purge, choose c2, pass, choose b3, choose c3",
            {"hand": "Purge"},
        ),
        {"second": "", "magic": 1},
    ),
    "N65: the active player orders": (
        (
            "c2 Tundra Fighter 2",
            "c3 Fanessa, d3 Shonk",
            "attack c2 c3, use Frenzy, choose d2, attack d2 d3",
            {"ability": "rs"},
        ),
        {"first": "", "second": "c3 Fanessa 2, d3 Shonk 2"},
    ),
    "N65 N66: an effect lapses with its card": (
        (
            "c2 Tundra Fighter 2",
            "c3 Fanessa, d3 Shonk",
            "attack c2 c3, use Riposte",
            {"ability": "rs"},
        ),
        {"first": "", "second": "c3 Fanessa 2, d3 Shonk"},
    ),
    "N66: adjacent at the cause": (
        (
            "c3 Miti Kyru +1",
            "c4 Hellfire Cultist",
            "attack c3 c4, use Withdraw, choose 1, choose c1",
        ),
        {"first": "c1 Miti Kyru 1"},
    ),
    "N67": (
        ("c3 Ember Beast", "c4 Hellfire Cultist 1, b3 Hellfire Cultist 1"),
        {"first": "c3 Ember Beast 2", "magic": 2},
    ),
    "N72": (
        ("c2 Smasher", "c3 Ret-Talus 9", "attack c2 c3", {"knobs": {"card_version": "adjusted"}}),
        {"second": "c3 Ret-Talus 13"},
    ),
}

REFUSED = {
    "N1: a smaller board": (
        "d2 Shonk, a1 Svara",
        "a6 Grognack",
        "move d2 e2",
        {"knobs": {"board_columns": 4, "board_rows": 6}},
    ),
    "N2": ("c2 Smasher", "d3 Shonk", "attack c2 d3"),
    "N4": ("c2 Sneeks", "", "play Sneak, choose c2 c3", {"hand": "Sneak"}),
    "N10: no summon after a move": (
        "c2 Gate",
        "",
        "move a1 a2, summon Ice Smith c3",
        {"hand": "Ice Smith"},
    ),
    "N10: nothing after the draw": (
        "b1 Shonk 3",
        "",
        "play Mass Heal",
        {"draw_pile": "Mass Heal", "knobs": {"hand_size": 1, "card_version": "adjusted"}},
    ),
    "N12: only beside a gate": ("c2 Parapet", "", "summon Ice Smith c3", {"hand": "Ice Smith"}),
    "N14: no move of 0": ("c2 Shonk", "", "move c2"),
    "N14: three units": (
        "b2 Shonk, c2 Kalal, d2 Dragos",
        "",
        "move b2 b3, move c2 c3, move d2 d3, move a1 a2",
    ),
    "N14: not through a card": ("c2 Shonk, c3 Kalal", "", "move c2 c3 c4"),
    "N15: left with 0": (
        "",
        "c8 Ice Golem",
        "play Perplexing Tempest, move c8 c7",
        {"hand": "Perplexing Tempest", "turns": 2},
    ),
    "N16": ("", "", "build Gate c4", GATE),
    "N18: it does not move": ("c2 Gate", "", "move c2 c3"),
    "N18 N47: it blocks shots": ("c1 Wind Mage, c2 Gate", "c3 Shonk", "attack c1 c3"),
    "N20": (
        "b2 Ice Smith, c2 Ice Smith, d2 Ice Smith, e2 Ice Smith",
        "b3 Gate, c3 Gate, d3 Gate, e3 Gate",
        "attack b2 b3, attack c2 c3, attack d2 d3, attack e2 e3",
    ),
    "N21: its range": ("c1 Wind Mage", "c5 Shonk", "attack c1 c5"),
    "N21: friendly_fire": (
        "c2 Smasher, c3 Gate",
        "",
        "attack c2 c3",
        {"knobs": {"friendly_fire": False}},
    ),
    "N25: one reroll": (
        "c1 Grognack +3, c3 Ice Smith",
        "c4 Shonk",
        "attack c3 c4, use Influence, use Influence",
    ),
    "N34": ("c2 Gate", "", "summon Smasher c3", {"hand": "Smasher", "magic": 2}),
    "N39: its phase": (
        "c2 Smasher",
        "c3 Shonk, b2 Kalal",
        "attack c2 c3, play Burn b2",
        {"hand": "Burn"},
    ),
    "N39: its cost": ("", "a3 Shonk", "play Blast a3", {"hand": "Blast"}),
    "N42": ("", "", "play Pile On, play Pile On", {"hand": "Pile On, Pile On"}),
    "N43": ("", "c3 Shonk", "play Burn", {"hand": "Burn"}),
    "N45: cannot beats may": (
        "b1 Wind Mage",
        "b2 Shonk",
        "play Freeze b2, use Push",
        {"hand": "Freeze"},
    ),
    "N48: never itself": ("c1 Wind Mage", "c3 Shonk", "use Push, choose c1 b1"),
    "N53: the whole way is free": (
        "c3 Miti Kyru +1, c1 Gate",
        "c4 Shonk",
        "attack c3 c4, use Withdraw, choose 1, choose c1",
    ),
    "N58: one replaces it": (
        "c2 Undead Carrier, e2 Undead Archer",
        "c3 Ice Smith",
        "attack c2 c3, use Soul Shift, use Infect",
        {"discard": "Undead Carrier"},
    ),
    "N61: it takes one of the three": (
        "c1 Border Archer",
        "",
        "use Prepare, move a1 a2",
        {"knobs": {"moves_per_turn": 1}},
    ),
    "N68: the waiting player takes no action": (
        "c2 Smasher",
        "c3 Ice Smith, e3 Undead Archer",
        "attack c2 c3, use Soul Shift",
    ),
}


@pytest.mark.parametrize("rule", CASES)
def test_the_rule_holds(rule, tmp_path):
    check(tmp_path, *CASES[rule])


@pytest.mark.parametrize("rule", REFUSED)
def test_the_rule_forbids(rule, tmp_path):
    *args, keys = REFUSED[rule] if isinstance(REFUSED[rule][-1], dict) else (*REFUSED[rule], {})
    with pytest.raises(InputError, match=rf"actions, entry {args[2].count(',') + 1}:"):
        played(tmp_path, *args, **keys)


def begun(first="Breakers", second="Vanguards", **knobs):
    setup = SECOND.set_up(SECOND.variant(None, knobs), first, second)
    game = setup.dealt(0, 0)
    while game.phase != Phase.BETWEEN_TURNS:
        compiled(SECOND.step)(game, game.actions[0])
    return setup, game


def board_of(setup, game):
    return {SQUARE_NAMES[game.pieces[c].square]: setup.cards[c].name for c in cards_on_board(game)}


def test_n5_n6_the_set_up():
    setup, game = begun()
    assert board_of(setup, game) == {
        **{"c1": "Tacullu", "d2": "Starting Gate", "c2": "Mind Witch", "e3": "Deceiver"},
        **{
            "c8": "Sera Eldwyn",
            "c6": "Starting Gate",
            "d5": "Citadel Knight",
            "b6": "Temple Priest",
        },
    }
    assert [game.size[pile + side] for pile in (Pile.HAND, Pile.DRAW) for side in (0, 1)] == [
        5,
        5,
        25,
        25,
    ]
    assert list(game.second.magic) == [2, 3]


def test_n1_on_a_smaller_board_each_side_sets_up_from_its_own_corner():
    setup, game = begun("Breakers", "Breakers", board_columns=5, board_rows=7)
    board = board_of(setup, game)
    assert [board[name] for name in ("c1", "e3", "c7", "a5")] == ["Tacullu", "Deceiver"] * 2


@pytest.mark.parametrize("is_open", [False, True])
def test_n9_discards_from_the_hand_are_unseen(is_open):
    _, game = begun(open_discards=is_open)
    while game.phase != Phase.BUILD_MAGIC:
        compiled(SECOND.step)(game, game.actions[0])
    while game.active == 0:
        discards = [a for a in game.actions[: game.action_count] if kind_of(a) == Kind.BUILD_MAGIC]
        compiled(SECOND.step)(game, discards[0] if discards else game.actions[0])
    copy, guesses = clone(game), set()
    for key in range(8):
        compiled(SECOND.determinize)(copy, game, key)
        guesses.add(frozenset(cards_in(copy, Pile.DISCARD)))
        assert set(cards_in(copy, Pile.HAND + 1)) == set(cards_in(game, Pile.HAND + 1))
    assert (len(guesses), {len(guess) for guess in guesses}) == (1 if is_open else 8, {5})


@pytest.mark.parametrize(
    ("knobs", "shares"),
    [({}, [1, 3, 1, 1]), ({"die.melee": 0, "die.ranged_special": 4}, [0, 3, 4, 1])],
)
def test_n23_the_die(knobs, shares):
    _, game = begun(**knobs)
    rolls = 3000
    seen = Counter(roll(game, Die.ATTACK, 1) for _ in range(rolls))
    for kind, faces in enumerate(shares, start=1):
        share = faces / sum(shares)
        assert abs(seen[kind] - rolls * share) <= 4 * math.sqrt(rolls * share * (1 - share))


def judged(tmp_path, knobs=None, files=(), **changes):
    deck = {"summoner": "Tacullu", "champions": ["Gulldune", "Gwalark", "Kalal"]}
    deck["commons"] = dict.fromkeys(["Deceiver", "Mind Witch", "Wind Archer", "Wind Mage"], 4)
    pool = SECOND.variant(None, knobs, files).cards
    return SECOND.read_deck(write_toml(tmp_path / "deck.toml", deck | changes), pool)


def test_n69_a_deck_has_34_cards_of_which_the_summoner_brings_some(tmp_path):
    deck = judged(tmp_path)
    assert (deck.broken_rules, len(deck.cards)) == ((), 34)
    assert deck.cards == SECOND.retail_deck("Breakers", SECOND.built_in()).cards
    assert judged(tmp_path, champions=["Kalal"]).broken_rules == (
        "N69: 1 champion, where a deck has 3. Add 2.",
    )
    assert not judged(tmp_path, {"deck.champions": 1}, champions=["Kalal"]).broken_rules
    assert len(judged(tmp_path, {"deck.gates": 5}).cards) == 36


def test_n69_a_tweak_of_the_gates_changes_the_game():
    variant = SECOND.variant().with_knobs({"deck.gates": 1})
    names = Counter(card.name for card in SECOND.set_up(variant, "Breakers").cards.values())
    assert (names["Gate"], names["Starting Gate"]) == (2, 2)


def test_n70_copies(tmp_path):
    commons = {"Deceiver": 4, "Mind Witch": 4, "Wind Archer": 5, "Wind Mage": 3}
    (broken,) = judged(tmp_path, commons=commons).broken_rules
    assert broken == "N70: 5 copies of Wind Archer, where the limit is 4. Remove 1."
    assert not judged(tmp_path, {"deck.copies_common": 5}, commons=commons).broken_rules
    (broken,) = judged(
        tmp_path, events={"Blast": 3, "Hypnotic Call": 1, "Perplexing Tempest": 2}
    ).broken_rules
    assert broken.startswith("N70: 3 copies of Blast")
    cards = write_toml(
        tmp_path / "cards.toml",
        {"faction": "Breakers", "card": [{"name": "Blast", "limited": True}]},
    )
    assert judged(tmp_path, files=[cards]).broken_rules == (
        "N70: 2 copies of Blast, where the limit is 1. Remove 1.",
    )


def test_n71_symbols(tmp_path):
    (broken,) = judged(tmp_path, champions=["Gulldune", "Gwalark", "Shonk"]).broken_rules
    assert broken.startswith("N71: Tundra Orcs/Shonk shares no symbol with Tacullu")
    pool = SECOND.built_in()
    allowed = SECOND.deck_pool(SECOND.retail_deck("Tundra Orcs", pool), pool)
    assert {"Cave Goblins/Blarf", "Polar Dwarves/Frost Mage"} <= set(allowed)
    assert not {"Cave Goblins/Smeg", "Cave Goblins/Enrage the Horde"} & set(allowed)


def test_every_rule_is_cited():
    titles = " ".join([*CASES, *REFUSED, *(name.upper().replace("_", " ") for name in globals())])
    assert set(re.findall(r"\bN(\d+)\b", titles)) == set(map(str, range(1, 73)))
