"""Abilities that act on an opponent's hand, piles, walls, turn or summoner, from the far seat."""

import pytest
from duels import Position
from refusals import NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

from sim.games.summoner_wars.engine.state import BOTTOM, TOP, Pile, Verdict

FOE = "c1 Oldin"
HITS = [6] * 9
CARDS = ["Defender", "Spearman", "Engineer", "Baldar", "Gror", "Thorkur"]


def top(own, foe=FOE, **fields):
    return Position(foe, own, starts=TOP, **fields)


def test_mimic_takes_an_event_that_can_then_be_played_but_no_wall():
    hands = (["Heroic Feat", "Wall", "Defender"], ["Mimic"])
    actions = ("play Mimic", "choose Heroic Feat", "play Heroic Feat c4", "attack c4 c1")
    position = top("c4 Tacullu", hand=hands, attack=HITS).play(*actions)
    assert position.board(BOTTOM) == "c1 Oldin 4"
    assert position.names(Pile.DISCARD, TOP) == ["Heroic Feat", "Mimic"]
    assert position.names(Pile.HAND, BOTTOM) == ["Wall", "Defender"]
    with refused(2, WRONG_TARGET):
        top("c4 Tacullu", hand=hands).play("play Mimic", "choose Wall")


@pytest.mark.parametrize(
    ("answer", "draw", "discard"),
    [((), ["Spearman"], ["Defender"]), (("choose yes",), ["Spearman", "Defender"], ["Gror"])],
)
def test_memory_break_lets_the_opponent_pay_to_save_the_card(answer, draw, discard):
    piles = {"draw": (CARDS[:2], []), "magic": (["Gror"], [])}
    position = top("d8 Tacullu, c4 Breaker", **piles)
    position.play("attack c4 c1", "use c4", "choose Defender", *answer)
    assert position.names(Pile.DRAW, BOTTOM) == draw
    assert (
        sorted(position.names(Pile.DISCARD, BOTTOM) + position.names(Pile.DISCARD, TOP)) == discard
    )
    assert not answer or position.asked[-1][0] == BOTTOM


def test_steal_takes_the_card_that_the_opponent_picks():
    position = top("d8 Vlox, a1 Thief", hand=(CARDS[:2], [])).play("choose Spearman")
    assert position.names(Pile.MAGIC, TOP) == ["Spearman", "Thief"]
    assert position.asked[-1] == (BOTTOM, "choose Spearman")
    assert top("d8 Vlox, a8 Thief", hand=(CARDS[:2], [])).play().names(Pile.MAGIC, TOP) == []


def test_spy_sorts_the_top_five_of_the_opponents_draw_pile():
    choices = (f"choose {name}" for name in ("Gror", "Baldar", "Defender", "Spearman"))
    position = top("d8 Vlox", hand=([], ["Spy"]), draw=(CARDS, [])).play("play Spy", *choices)
    assert position.names(Pile.DRAW, BOTTOM) == [
        "Spearman",
        "Defender",
        "Thorkur",
        "Gror",
        "Baldar",
    ]


def test_magic_drain_takes_from_the_other_magic_pile():
    piles = {"hand": ([], ["Magic Drain"]), "magic": (CARDS[:3], [])}
    position = top("d8 Vlox", f"{FOE}, a1 Defender", **piles).play("play Magic Drain", "choose 2")
    assert position.names(Pile.MAGIC, TOP) == ["Spearman", "Defender"]
    with refused(1, NOT_OFFERED):
        top("d8 Vlox", **piles).play("play Magic Drain")


def test_magic_stasis_stops_the_opponents_payments_for_one_turn():
    piles = {"hand": (["Defender"], ["Magic Stasis"]), "magic": (CARDS, [])}
    position = top("d8 Tundle", f"{FOE}, c3 Wall", **piles).play("play Magic Stasis")
    with refused(1, NOT_OFFERED):
        position.play("summon Defender c4")
    assert "c4 Defender" in position.play("summon Defender c4", turns=2).board(BOTTOM)


@pytest.mark.parametrize("action", ["move c1 c2 c3", "attack c1 e1"])
def test_summon_the_night_hampers_the_opponents_next_turn(action):
    def after_the_night(turns):
        position = top("e1 Selundar", hand=([], ["Summon the Night"]))
        return position.play("play Summon the Night", turns=turns)

    with refused(1, NOT_OFFERED, TOO_FAR):
        after_the_night(1).play(action)
    assert after_the_night(3).play(action).asked[-1] == (BOTTOM, action)


def test_into_darkness_discards_the_opponents_commons_to_the_players_pile():
    position = top("d8 Selundar", f"{FOE}, a1 Defender, b1 Spearman", hand=([], ["Into Darkness"]))
    position.play("play Into Darkness", "choose a1", "choose b1")
    assert position.board(BOTTOM) == FOE
    assert position.names(Pile.DISCARD, TOP) == ["Into Darkness", "Spearman", "Defender"]


def test_a_possessed_wall_allows_no_summons_until_its_owner_discards_two_cards():
    piles = {"hand": (CARDS[:3], ["Possessed Wall"]), "magic": (["Gror"], [])}
    position = top("d8 The Demagogue", f"{FOE}, c3 Wall", **piles).play("play Possessed Wall c3")
    with refused(1, NOT_OFFERED):
        position.play("summon Defender c4")
    paying = ("use Possessed Wall c3", "choose Spearman", "choose Engineer")
    position.play(*paying, "summon Defender c4", turns=2)
    assert position.names(Pile.DISCARD, BOTTOM) == [
        "Gror",
        "Possessed Wall",
        "Engineer",
        "Spearman",
    ]


def test_besiege_the_walls_wounds_only_the_opponents():
    position = top(
        "d8 Oldin, d6 Wall", "c1 Grognack, c3 Wall, e3 Wall 6", hand=([], ["Besiege the Walls"])
    )
    position.play("play Besiege the Walls")
    assert (position.board(BOTTOM), position.board(TOP)) == (
        "c1 Grognack, c3 Wall 3",
        "d6 Wall, d8 Oldin",
    )
    assert position.names(Pile.MAGIC, TOP) == ["Wall"]


def test_a_summoner_is_safe_from_burn_but_not_from_fire_blast():
    with refused(1, NOT_OFFERED):
        top("c3 Prince Elien", hand=([], ["Burn"])).play("play Burn c1")
    assert (
        top("c3 Prince Elien", "c1 Oldin 4").play("use c3 c1").game.outcome == Verdict.SECOND_WINS
    )


def test_a_frozen_summoner_stays_frozen_in_its_own_turn():
    position = top("c2 Grognack", hand=([], ["Freeze"])).play("play Freeze c1")
    with refused(1, NOT_OFFERED):
        position.play("attack c1 c2")


def test_the_far_side_uses_the_printed_abilities_of_the_fallen_kingdom():
    foe = f"{FOE}, c4 Spearman"
    piles = {"magic": ([], ["Zombie Warrior"]), "attack": HITS}
    with refused(2, NOT_OFFERED):
        top("d8 Ret-Talus, c5 Zombie Warrior", foe, **piles).play("attack c5 c4", "use c5")
    position = top(
        "d8 Ret-Talus, c5 Zombie Warrior", foe, discard=([], ["Zombie Warrior"]), attack=HITS
    )
    assert "c4 Zombie Warrior" in position.play("attack c5 c4", "use c5").board(TOP)


def test_a_reaver_comes_back_where_its_controller_wants():
    position = Position("c4 Oldin", "d8 Ret-Talus, c5 Reaver", attack=HITS, ability=[6])
    position.play("attack c4 c5", "choose b4")
    assert (position.board(TOP), position.asked[-1][0]) == ("b4 Reaver 1, d8 Ret-Talus", TOP)


def test_each_side_has_its_own_stock_of_vines():
    hands = (["Vine Growth"], ["Vine Growth"])
    position = Position("c1 Mugglug, c3 Wall", "c5 Mugglug, d6 Wall", hand=hands, attack=HITS)
    stock = len(position.names(Pile.RESERVE, TOP))
    position.play("play Vine Growth c4", "play Vine Growth d5", "attack c5 c4", turns=2)
    assert [len(position.names(Pile.RESERVE, side)) for side in (BOTTOM, TOP)] == [stock, stock - 1]
    assert position.names(Pile.MAGIC, TOP) == []


@pytest.mark.parametrize(("square", "target", "dice"), [("c4", "c3", 2), ("c5", "c4", 1)])
def test_the_opponents_half_is_the_near_one_from_the_far_seat(square, target, dice):
    position = top(f"f8 Sunderved, {square} Warrior", f"{FOE}, {target} Gror", attack=HITS)
    position.play(f"attack {square} {target}")
    assert f"{target} Gror 1" in position.board(BOTTOM)  # no common, so no bonus
    position = top(f"f8 Sunderved, {square} Warrior", f"{FOE}, {target} Smasher")
    assert f"{target} Smasher {dice}" in position.play(f"attack {square} {target}").board(BOTTOM)
