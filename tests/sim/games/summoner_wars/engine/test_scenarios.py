"""The knobs of a scenario's shape, and what a rules file adds (B31, B32, S30-S39)."""

from collections import Counter
from pathlib import Path

import pytest
from inventions import write_toml
from positions import STILL

import sim
from sim import InputError
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.board import SQUARE_NAMES
from sim.games.summoner_wars.engine.actions import PASS, Kind, kind_of, square_of
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Pile
from sim.games.summoner_wars.text.board_text import cards_in, cards_on_board
from sim.kernel.jit import compiled

EXAMPLES = Path(__file__).parents[5] / "docs/examples/scenarios"
BOSS = {"victory": "boss", "horde.boss": "Dragos", "horde.boss_turn": 1}
HORDE_UNITS = {"side": "horde", "is": ["unit"]}


def set_up(knobs, faction="Shadow Elves", rules=None, game=SOLO):
    return game.set_up(game.variant(rules, knobs), faction)


def listed(game):
    return game.actions[: game.action_count]


def step(game, action):
    compiled(SOLO.step)(game, action)


def board_of(setup, game):
    return {SQUARE_NAMES[game.pieces[c].square]: setup.cards[c].name for c in cards_on_board(game)}


@pytest.fixture
def rules(tmp_path):
    return lambda **tables: write_toml(tmp_path / "rules.toml", tables) if tables else None


@pytest.mark.parametrize(("turn", "outcome"), [(3, None), (4, "win")])
def test_s30_a_siege_is_won_as_its_last_turn_ends(play, turn, outcome):
    knobs = {"victory": "survive", "survive_turns": 4}
    assert play("a1 Selundar", "f7 Dragos", knobs=knobs, turn=turn).outcome == outcome


def test_s30_the_hordes_last_answer_counts_and_clearing_it_wins_nothing(play):
    knobs = {"victory": "survive", "survive_turns": 4}
    assert play("a1 Selundar", "f3 Dragos", knobs=knobs, turn=4).outcome == "breach"
    assert play("a1 Selundar", "", knobs=knobs, horde_pile=[]).outcome is None


def test_s31_the_boss_enters_on_its_turn_before_the_wave(play):
    knobs = {"horde.boss": "Mercenaries/Rallul", "horde.boss_turn": 2, "horde.waves": "0,1"}
    fields = {"knobs": knobs, "horde_pile": ["Reaper", "Reaper"], "spawn": [2, 5]}
    assert play("a1 Selundar", "", **fields).horde == ""
    assert play("a1 Selundar", "", turns=2, **fields).horde == "b7 Rallul, e7 Reaper"


def test_s31_only_the_bosss_death_wins(play):
    fields = {"knobs": BOSS | STILL, "turn": 2, "attack": [6] * 3}
    horde = "c3 Dragos 4, b2 Skeletal Archer"
    assert play("c2 Selundar", horde, "attack c2 c3", **fields).outcome == "win"
    assert play("c2 Selundar", horde, "attack c2 b2", **fields).outcome is None


def test_s31_a_horde_is_not_cleared_before_its_boss_has_come(play):
    assert play("a1 Selundar", "", knobs={"horde.boss": "Dragos"}, horde_pile=[]).outcome is None


def test_s31_the_bosss_breach_is_never_forgiven(play):
    knobs = BOSS | {"breaches_allowed": 5}
    assert play("a1 Selundar", "f3 Dragos", knobs=knobs, turn=2).outcome == "breach"


def test_s31_the_boss_comes_out_of_the_horde_if_that_holds_it():
    assert [
        set_up({"horde.boss": name}).record.rules.horde_size for name in ("Dragos", "Hydrake")
    ] == [37, 38]


def test_s32_the_horde_is_a_factions_retail_units():
    variant = SOLO.variant(None, {"horde.faction": "guild-dwarves"})
    deck = SOLO.retail_deck("Guild Dwarves", variant.cards)
    units = Counter(card.name for card in deck.cards if card.rank in ("common", "champion"))
    assert Counter(SOLO.automaton_cards(variant)) == units
    assert units.total() == 21


@pytest.mark.parametrize(
    ("movement", "mine", "blocked", "start", "end"),
    [
        ("hunt", "f6 Selundar", "none", "b6", "d6"),
        ("hunt", "e3 Selundar", "none", "b6", "b4"),  # down comes first
        ("hunt", "b8 Selundar", "none", "b4", "b6"),
        ("hunt", "b5 Selundar", "none", "b7", "b6"),  # it stops beside its quarry
        ("hunt", "c2 Selundar", "c5", "c6", "d5"),  # round the ruin, by the middle
        ("hunt", "a2 Selundar, e8 Scout", "none", "c7", "c5"),
        ("nearest", "a2 Selundar, e8 Scout", "none", "c7", "e7"),
        ("march", "a2 Selundar", "c5", "c7", "c6"),
    ],
)
def test_s33_where_the_horde_steps(play, movement, mine, blocked, start, end):
    knobs = {"horde.movement": movement, "blocked_squares": blocked}
    assert play(mine, f"{start} Dragos", knobs=knobs).horde == f"{end} Dragos"


def test_b31_nothing_moves_or_shoots_through_a_blocked_square(play):
    knobs = STILL | {"blocked_squares": "c3"}
    with pytest.raises(InputError, match="c3 is blocked"):
        play("c2 Hydrake, a1 Selundar", "f8 Dragos", "move c2 c3 c4", knobs=knobs)
    with pytest.raises(InputError, match="not legal"):
        play("c2 Ranger, a1 Selundar", "c4 Dragos", "attack c2 c4", knobs=knobs)
    assert (
        play("c2 Selundar", "c4 Skeletal Archer", knobs=knobs, attack=[6] * 3).mine == "c2 Selundar"
    )


def rows(*numbers):
    return [f"{column}{row}" for column in "abcdef" for row in numbers]


def test_s35_a_shorter_board_has_its_own_ends(play):
    knobs = {"blocked_squares": rows(1, 8), "horde.wave": 1}
    assert play("a2 Selundar", "f4 Dragos", knobs=knobs).outcome == "breach"
    fields = {"horde_pile": ["Reaper"] * 2, "spawn": [4], "hand": ["Scout"], "magic": ["Magic"] * 3}
    result = play("c3 Selundar", "", "summon Scout f2", knobs=knobs, **fields)
    assert (result.mine, result.horde) == ("c3 Selundar, f2 Scout", "d6 Reaper")


def test_b31_in_a_duel_a_starting_unit_takes_the_nearest_open_square():
    usual = set_up({}, game=DUEL)
    before = board_of(usual, usual.dealt(0, 0))
    square, name = next((at, name) for at, name in before.items() if name == "Swordsman")
    setup = set_up({"blocked_squares": square}, game=DUEL)
    after = board_of(setup, setup.dealt(0, 0))
    ((moved, same),) = after.items() - before.items()
    assert (same, len(after), square in after) == (name, len(before), False)
    assert abs(ord(moved[0]) - ord(square[0])) + abs(int(moved[1]) - int(square[1])) == 1


def test_s34_the_starting_layout_is_the_duels():
    setup, duel = set_up({"starting_units": "setup"}), set_up({}, game=DUEL)
    game = setup.dealt(0, 0)
    (start,) = listed(game)
    step(game, start)
    own = {at: name for at, name in board_of(duel, duel.dealt(0, 0)).items() if at[1] <= "4"}
    assert board_of(setup, game) == own
    assert game.size[Pile.DRAW + PLAYER] == 30 - (len(own) - 2)


@pytest.mark.parametrize("game_type", [SOLO, DUEL])
def test_b32_each_player_may_draw_anew_so_often(game_type):
    setup = set_up({"opening_hand": 4, "mulligans": 2}, rules="classic", game=game_type)
    game, hands = setup.dealt(0, 0), []
    step(game, listed(game)[0])
    while kind_of(listed(game)[-1]) == Kind.MULLIGAN:
        hands.append((game.seat, frozenset(cards_in(game, Pile.HAND + game.seat))))
        step(game, listed(game)[-1] if game.seat == 0 else PASS)
    assert [seat for seat, _ in hands] == [0, 0, 1][: 1 + game_type.seats]
    assert len(set(hands)) == len(hands)
    assert (game.size[Pile.HAND], game.turn) == (4, 0)


@pytest.mark.parametrize(("is_eager", "wounds"), [(False, 0), (True, 1)])
def test_s36_the_horde_takes_optional_abilities_if_told(play, tmp_path, is_eager, wounds):
    sting = {"do": "wound", "pick": {"is": ["unit"]}, "wounds": 1, "optional": True}
    mechanism = {"when": "instead_of_attacking", "steps": [sting]}
    reaper = {"name": "Reaper", "ability": "Sting", "mechanism": [mechanism]}
    write_toml(tmp_path / "cards.toml", {"faction": "Fallen Kingdom", "unit": [reaper]})
    rules = write_toml(tmp_path / "rules.toml", {"card_files": ["cards.toml"]})
    knobs = STILL | {"horde.optional_abilities": is_eager}
    result = play("f8 Selundar", "a3 Reaper", rules=rules, knobs=knobs)
    assert (result.at("f8")["wounds"], result.horde) == (wounds, "a3 Reaper")


def test_s36_the_abilities_that_are_lost_are_listed():
    plain, eager = (
        " ".join(
            set_up({"horde.faction": "Tundra Orcs", "horde.optional_abilities": flag}).warnings
        )
        for flag in (False, True)
    )
    assert ("Fighter never uses Fury" in plain, "Fury" in eager) == (True, False)
    assert "Smasher" not in plain


def test_s37_pieces_stand_on_the_board_from_the_start(rules):
    board = [
        {"square": "C3", "card": "Wall", "side": "player", "wounds": 2},
        {"square": "d6", "card": "reaper", "side": "Horde"},
    ]
    setup = set_up({}, rules=rules(board=board))
    game = setup.dealt(0, 0)
    assert board_of(setup, game) == {"c3": "Wall", "d6": "Reaper"}
    assert [(game.pieces[c].side, game.pieces[c].wounds) for c in cards_on_board(game)] == [
        (PLAYER, 2),
        (HORDE, 0),
    ]
    assert "c3" not in {SQUARE_NAMES[square_of(action)] for action in listed(game)}


def test_s38_a_scripted_wave_enters_on_its_squares_or_by_the_die(play, rules):
    file = rules(wave=[{"turn": 2, "card": "Reaver", "squares": ["c8", "d8"]}])
    assert play("a1 Selundar", "", rules=file).horde == ""
    assert play("a1 Selundar", "", rules=file, turn=2).horde == "c7 Reaver, d7 Reaver"
    assert play("d8 Selundar", "", rules=file, turn=2, spawn=[1]).horde == "a7 Reaver, c8 Reaver"


def test_s39_a_rule_heals_the_horde_every_third_turn(play, rules):
    heal = {"do": "heal", "all": HORDE_UNITS, "wounds": 1}
    file = rules(rule=[{"when": "turn_starts", "if": {"every_turns": 3}, "steps": [heal]}])
    result = play("a1 Selundar 2", "f8 Dragos 4", rules=file, knobs=STILL, turns=7)
    assert (result.mine, result.horde) == ("a1 Selundar 2", "f8 Dragos 2")


def test_s39_a_rule_gives_both_sides_a_die_on_row_4(play, rules):
    file = rules(rule=[{"trait": "extra_dice", "dice": 1, "aura": {"is": ["unit"], "row": 4}}])
    mine, horde = "a1 Selundar, c4 Swordsman, e3 Swordsman", "c5 Dragos, e4 Zombie Warrior"
    result = play(mine, horde, "attack c4 c5", "attack e3 e4", rules=file, knobs=STILL)
    usual = play(mine, horde, "attack c4 c5", "attack e3 e4", knobs=STILL)
    assert len(result.rolled) == len(usual.rolled) + 2


@pytest.mark.parametrize(
    ("knobs", "tables", "message"),
    [
        ({"horde.boss": "Shadows"}, {}, "horde.boss: Shadows is no unit"),
        ({"victory": "boss"}, {}, "needs a boss"),
        (BOSS | {"horde.boss_turn": 100}, {}, "cannot be won"),
        ({"victory": "survive", "survive_turns": 101}, {}, "cannot be won"),
        ({"blocked_squares": rows(5)}, {}, "cannot be won"),
        ({"blocked_squares": "c2", "start_square": "c2"}, {}, "c2 is one of the blocked_squares"),
        ({"blocked_squares": rows(*range(2, 9))}, {}, "fewer than two rows"),
        ({"horde.faction": "none"}, {}, "leaves no horde"),
        ({}, {"wave": [{"turn": 2, "card": "Reever"}]}, "entry 1.*Did you mean .*Reaver"),
        ({}, {"board": [{"square": "a1", "card": "Reaper", "side": "horde"}]}, "broken through"),
        ({}, {"board": [{"square": "g1", "card": "Wall", "side": "horde"}]}, "no square 'g1'"),
        ({}, {"rule": [{"trait": "extra_dice", "dice": 1}]}, "entry 1.*An `aura` hands it"),
        ({}, {"rule": [{"trait": "passes", "aura": HORDE_UNITS}]}, "steps only down"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused(rules, knobs, tables, message):
    with pytest.raises(InputError, match=message):
        set_up(knobs, rules=rules(**tables))


@pytest.mark.parametrize("name", ["siege", "boss-hunt", "ruins"])
def test_the_learned_player_pursues_each_shipped_goal(name):
    options = {"faction": "Phoenix Elves", "games": 12, "retune_games": 0}
    table = sim.run(rules=EXAMPLES / f"{name}.toml", policy=["learned", "random"], **options)
    wins = dict(zip(table.policy, table.wins, strict=True))
    assert wins["learned"] >= 3 + wins["random"]


def test_the_heuristic_says_when_a_scenario_is_beyond_its_model(caplog):
    sim.run(faction="Cloaks", policy="heuristic", knobs={"horde.movement": "hunt"}, games=1)
    assert "beyond it (horde.movement)" in caplog.text


@pytest.mark.parametrize(
    "aura",
    [
        {"name": "reaver"},
        {"name": ["FALLEN KINGDOM/Reaver"]},
        {"ability": "undying"},
        {"faction": "fallen-kingdom"},
    ],
    ids=str,
)
def test_s39_a_rule_finds_its_cards_however_they_are_spelt(rules, aura):
    file = rules(rule=[{"trait": "extra_life", "life": 5, "aura": aura}])
    setup = set_up(
        {"scenario.board": '[{ square = "e7", card = "Reaver", side = "horde" }]'}, rules=file
    )
    game = setup.dealt(0, 0)
    step(game, listed(game)[0])
    (reaver,) = (card for card in cards_on_board(game) if setup.cards[card].name == "Reaver")
    assert game.pieces[reaver].extra_life == 5


@pytest.mark.parametrize("key", ["name", "faction", "ability", "marker"])
def test_s39_a_rule_about_nothing_that_exists_is_refused(rules, key):
    file = rules(rule=[{"name": "Odd", "trait": "precise", "aura": {key: "Quux"}}])
    with pytest.raises(InputError, match=f"Odd: mechanism, {key}: unknown .*Quux"):
        set_up({}, rules=file)


def test_too_many_rules_are_named_as_the_cause(rules):
    file = rules(rule=[{"trait": "precise", "aura": HORDE_UNITS}] * 100)
    with pytest.raises(InputError, match=r"too many .* Each rule .* there are 100\. Take"):
        set_up({}, rules=file)
