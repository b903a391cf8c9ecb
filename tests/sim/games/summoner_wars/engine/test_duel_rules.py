"""The rules that only a duel has, and the base rules from either seat."""

import pytest
from duels import PRESETS, Bout, Position, duel
from games import FACTIONS
from refusals import NOT_OFFERED, WRONG_TARGET, refused

from sim import InputError
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.engine.actions import Kind, kind_of
from sim.games.summoner_wars.engine.state import BOTTOM, TOP, Phase, Pile, Verdict

ELVES, ORCS = "c1 Prince Elien", "d8 Grognack"
HITS = [6] * 9


def test_d1_each_side_lays_out_its_setup_as_it_sees_the_board():
    bout = Bout("Swamp Orcs", "Filth", rules="classic")
    assert bout.board(BOTTOM) == "b4 Savager, c1 Mugglug, c3 Wall, d2 Hunter, e2 Shaman"
    assert bout.board(TOP) == "b7 Cultist, c7 Wall, c8 The Demagogue, e7 Zealot"


@pytest.mark.parametrize("faction", FACTIONS)
def test_d1_the_rest_of_the_34_cards_is_shuffled(faction):
    bout = Bout(faction, faction, rules="classic")
    placed = len(built_in().factions.find(faction).deck.setup)
    first, second = (bout.names(Pile.DRAW, side) for side in (BOTTOM, TOP))
    assert len(first) == 34 - placed
    assert sorted(first) == sorted(second)
    assert first != second


def test_d2_a_seed_is_played_from_both_seats():
    match = duel("Cloaks", "Benders")
    assert [(s.setup.faction, s.setup.opponent.faction) for s in match.seatings] == [
        ("Cloaks", "Benders"),
        ("Benders", "Cloaks"),
    ]
    assert match.play(0, 0, 7).games == 14
    assert duel("Benders", "Cloaks").play(0, 0, 7) == match.play(0, 0, 7).for_opponent()


@pytest.mark.parametrize(
    ("starts", "attack", "verdict"),
    [(BOTTOM, "attack c4 c5", Verdict.FIRST_WINS), (TOP, "attack c5 c4", Verdict.SECOND_WINS)],
)
def test_d3_destroying_the_summoner_wins_at_once(starts, attack, verdict):
    position = Position("c4 Oldin 5", "c5 Grognack 6", starts=starts, attack=HITS)
    assert position.play(attack).game.outcome == verdict
    assert position.game.phase == Phase.ATTACK


@pytest.mark.parametrize(
    ("starts", "verdict"), [(BOTTOM, Verdict.FIRST_WINS), (TOP, Verdict.SECOND_WINS)]
)
def test_d3_if_both_fall_together_the_attacker_wins(starts, verdict):
    sides = ["c4 Oldin 5, d4 Gror", "d5 Grognack 6"]
    position = Position(*(sides[::-1] if starts else sides), starts=starts, attack=HITS)
    assert position.play("attack d4 d5").game.outcome == verdict
    assert position.game.fallen == 0b11


def test_d3_destroying_your_own_summoner_loses():
    position = Position("c4 Oldin 5, d4 Defender", ORCS, attack=HITS)
    assert position.play("attack d4 c4").game.outcome == Verdict.SECOND_WINS


def test_d3_the_far_row_and_an_empty_board_end_nothing():
    assert not Position("c8 Oldin", "d1 Grognack").play(turns=4).game.outcome


def test_b6_classic_leaves_two_walls_in_the_deck():
    bout = Bout(rules="classic")
    for side in (BOTTOM, TOP):
        assert (bout.board(side).count("Wall"), bout.names(Pile.DRAW, side).count("Wall")) == (1, 2)


@pytest.mark.parametrize(("rules", "walls"), [("streamlined", 3), ("classic", 3), ("classic", 2)])
def test_b6_the_first_player_places_walls_first_each_on_their_own_side(rules, walls):
    bout = Bout(rules=rules, knobs={} if rules == "streamlined" else {"starting_walls": walls})
    bout.step()
    placed = []
    while bout.game.phase == Phase.SETUP:
        side = bout.game.seat
        free = 24 - len(bout.board(side).split(", "))
        assert len(bout.phrases()) == free
        assert all(p[:9] == "play Wall" and p[-1] in ("1234", "5678")[side] for p in bout.phrases())
        placed.append(side)
        bout.step()
    assert placed == [BOTTOM] * (walls - 1) + [TOP] * (walls - 1)
    for side in (BOTTOM, TOP):
        unplaced = bout.names(Pile.DRAW, side) + bout.names(Pile.HAND, side)
        assert (bout.board(side).count("Wall"), unplaced.count("Wall")) == (walls, 3 - walls)


def test_b6_a_wall_is_played_like_an_event_on_an_empty_square_of_your_side():
    hands = {"hand": (["Wall", "Wall"], ["Wall"])}
    position = Position(ELVES, ORCS, **hands).play("play Wall a4", "play Wall f5", turns=2)
    assert (position.board(BOTTOM), position.board(TOP)) == (
        f"a4 Wall, {ELVES}",
        f"{ORCS}, f5 Wall",
    )
    for square in ("a5", "c1"):
        with refused(1, WRONG_TARGET):
            Position(ELVES, ORCS, **hands).play(f"play Wall {square}")
    with refused(2, NOT_OFFERED):
        Position(ELVES, ORCS, rules="streamlined", **hands).play("play Wall a4", "play Wall b4")


def first_round(bout):
    """For each side: the phases in which it had a choice, and the moves that it could make."""
    phases, moves = ([], []), [0, 0]
    while bout.game.turn < 2:
        game, last = bout.game, bout.actions()[-1]
        if game.turn and game.depth == 1:
            phases[game.seat].append(game.phase)
        is_move = kind_of(last) == Kind.MOVE
        moves[game.seat] += is_move
        bout.step(last if is_move else bout.actions()[0])
    return phases, moves


def test_b7_the_first_turn_of_classic_is_short():
    bout = Bout("Guild Dwarves", "Guild Dwarves", "idle", {"starting_magic": 9}, "classic")
    bout.play_until(1, BOTTOM, Phase.MOVE)
    assert bout.names(Pile.HAND, BOTTOM) == bout.names(Pile.HAND, TOP) == []
    bout.deal(0)
    phases, moves = first_round(bout)
    assert moves == [2, 3]
    assert min(phase for phase in phases[BOTTOM] if phase != Phase.BETWEEN_TURNS) == Phase.MOVE
    assert Phase.SUMMON in phases[TOP]
    assert [len(bout.names(Pile.HAND, side)) for side in (BOTTOM, TOP)] == [5, 5]


def test_b7_opening_moves_is_a_knob():
    bout = Bout("Guild Dwarves", "Guild Dwarves", "idle", {"opening_moves": 1}, "classic")
    assert first_round(bout)[1] == [1, 3]


@pytest.mark.parametrize(
    ("rules", "knobs"), [("streamlined", {}), ("classic", {"opening_handicap": 0})]
)
def test_b7_without_the_handicap_both_draw_five_and_take_full_turns(rules, knobs):
    bout = Bout("Guild Dwarves", "Guild Dwarves", "idle", knobs | {"starting_magic": 9}, rules)
    bout.play_until(0, TOP, Phase.BETWEEN_TURNS)
    assert [len(bout.names(Pile.HAND, side)) for side in (BOTTOM, TOP)] == [5, 5]
    phases, moves = first_round(bout)
    assert moves == [3, 3]
    assert Phase.SUMMON in phases[BOTTOM]


@pytest.mark.parametrize(("game", "differences"), [(SOLO, 5), (DUEL, 7)])
def test_each_difference_between_the_presets_is_a_knob(game, differences):
    knobs = game.presets["streamlined"]
    assert len(knobs) == differences
    whole = bytes(game.set_up(game.variant("streamlined"), "Cloaks").record)
    assert bytes(game.set_up(game.variant("classic", knobs), "Cloaks").record) == whole
    for left_out in knobs:
        others = {name: value for name, value in knobs.items() if name != left_out}
        assert bytes(game.set_up(game.variant("classic", others), "Cloaks").record) != whole


def test_the_duel_is_streamlined_by_default_and_has_no_horde():
    assert DUEL.variant().preset == "streamlined"
    with pytest.raises(InputError, match="--game duel"):
        DUEL.variant(knobs={"horde.wave": 3})


def test_b3_each_side_reshuffles_its_own_cards():
    piles = {"discard": (["Archer"], ["Smasher", "Fighter"]), "knobs": {"hand_size": 5}}
    position = Position(ELVES, ORCS, rules="streamlined", **piles).play(turns=2)
    assert position.names(Pile.HAND, BOTTOM) == ["Archer"]
    assert sorted(position.names(Pile.HAND, TOP)) == ["Fighter", "Smasher"]
    assert Position(ELVES, ORCS, **piles).play(turns=2).names(Pile.HAND, TOP) == []


def test_b3_a_spent_enemy_is_never_drawn():
    common = {"rules": "streamlined", "knobs": {"hand_size": 2}, "attack": HITS}
    position = Position(f"{ELVES}, a1 Wall", f"{ORCS}, c3 Fighter", hand=(["Archer"], []), **common)
    position.play("attack c1 c3", "summon Archer a2", turns=5)
    assert (position.names(Pile.DISCARD, BOTTOM), position.names(Pile.HAND, BOTTOM)) == (
        ["Fighter"],
        [],
    )


def test_b10_a_unit_is_summoned_beside_a_wall_of_its_own_side():
    board = (f"{ELVES}, c4 Wall", f"{ORCS}, e6 Wall")
    piles = {"hand": (["Archer"], ["Fighter"]), "magic": (["Guardian"], ["Shaman"])}
    position = Position(*board, **piles).play("summon Archer c5", "summon Fighter e5", turns=2)
    assert (position.names(Pile.DISCARD, BOTTOM), position.names(Pile.DISCARD, TOP)) == (
        ["Guardian"],
        ["Shaman"],
    )
    for action in ("summon Archer e5", "summon Archer a1", "summon Fighter c5"):
        with refused(1, WRONG_TARGET):
            Position(*board, **piles).play(action, turns=2)


def test_b18_a_destroyed_wall_is_magic_and_allows_no_more_summons():
    board = (f"{ELVES}, c4 Wall 5", "c5 Grognack")
    common = {"hand": (["Archer"], []), "magic": (["Guardian"], []), "starts": TOP}
    position = Position(*board, attack=[6, 6, 6, 1], **common).play("attack c5 c4")
    assert position.board(BOTTOM) == f"{ELVES}, c4 Wall 8"
    position.play("summon Archer b4")
    position = Position(*board, attack=HITS, **common).play("attack c5 c4")
    assert position.names(Pile.MAGIC, TOP) == ["Wall"]
    with refused(1, NOT_OFFERED):
        position.play("summon Archer b4")


@pytest.mark.parametrize("rules", PRESETS)
def test_b19_the_limit_comes_after_the_second_players_turn(rules):
    bout = Bout(policy="idle", knobs={"turn_limit": 3}, rules=rules)
    turns = set()
    while not bout.game.outcome:
        turns |= {(bout.game.turn, bout.game.active)} if bout.game.phase == Phase.MOVE else set()
        bout.step()
    assert turns == {(turn, side) for turn in (1, 2, 3) for side in (BOTTOM, TOP)}
    assert bout.game.outcome == Verdict.TURN_LIMIT
    assert bout.match.play(0, 0, 5).outcomes[:3] == (0, 0, 10)


def test_b20_a_reaction_in_the_other_hand_is_not_offered_for_ordering():
    board = ("c1 Selundar, c4 Ranger", "f8 Selundar, c6 Swordsman")
    position = Position(*board, hand=([], ["Shadows"]), attack=HITS)
    position.play("attack c4 c6", "use c4", "play Shadows")
    assert position.asked[1:] == [(BOTTOM, "use c4"), (TOP, "play Shadows")]
    assert position.names(Pile.MAGIC, TOP) == ["Swordsman"]
    with refused(3, NOT_OFFERED):
        Position(*board, hand=([], ["Shadows"]), attack=HITS).play(
            "attack c4 c6", "play Shadows", "use c4"
        )


def test_b21_the_waiting_player_may_use_what_works_at_any_time():
    piles = {"hand": ([], ["Freeze"]), "magic": (["Archer"] * 2, []), "starts": TOP}
    position = Position(ELVES, ORCS, **piles).play("play Freeze c1", "use Freeze c1")
    assert position.asked[-1] == (BOTTOM, "use Freeze c1")
    assert position.names(Pile.DISCARD, BOTTOM) == ["Freeze", "Archer", "Archer"]
