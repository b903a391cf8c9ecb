"""The duel's heuristic wins, ends its games, and finds the plays that any player would."""

from dataclasses import replace

import pytest
from duels import PILES, PRESETS, Position, duel
from games import FACTIONS

import sim
from policies.summoner_wars.duel.heuristic import HEURISTIC
from sim.ai.players import Player, Rival
from sim.batch.game_loop import Match
from sim.contract.game import Setup
from sim.games.summoner_wars import DUEL
from sim.games.summoner_wars.board import SQUARE_NAMES, SQUARES, TURNED, distance
from sim.games.summoner_wars.engine.state import BOTTOM, TOP, Phase, Pile, Verdict
from sim.games.summoner_wars.text.narration import Narrator
from sim.stats.totals import Tally

seats = pytest.mark.parametrize("side", [BOTTOM, TOP])


def seen_from(side, square):
    return SQUARE_NAMES[SQUARES[square] ^ TURNED] if side == TOP else square


def turn(side, own, foes, **fields):
    """One turn with untuned weights. The position is written as that side sees it."""
    sides = [", ".join(seen_from(side, e[:2]) + e[2:] for e in s.split(", ")) for s in (own, foes)]
    piles = {k: (v, [])[:: 1 - 2 * side] for k, v in fields.items() if k in PILES}
    position = Position(*sides[:: 1 - 2 * side], starts=side, **fields | piles)
    game, table = position.game, position.table
    deck = DUEL.retail_deck("Cloaks", position.variant.cards)
    setup = Setup(DUEL, position.variant, deck, game, table.cards, opponent=deck)
    player = Player("untuned", HEURISTIC, {})
    choose = Match(setup, player, Rival(player, setup.other_side())).chooser()
    narrator = Narrator(table)
    narrator.play(0)
    while not game.outcome and game.phase != Phase.BETWEEN_TURNS:
        narrator.play(choose(game))
    position.text = "\n".join(narrator.take_lines())
    return position


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("faction", FACTIONS)
def test_it_beats_random_with_every_faction(faction, rules):
    field = (duel(faction, other, "heuristic", None, rules, "random") for other in FACTIONS[::3])
    tally = sum((match.play(9, 0, 15) for match in field), Tally())
    assert tally.wins >= 0.95 * tally.games


@pytest.mark.slow
@pytest.mark.thorough
def test_under_classic_few_games_reach_the_turn_limit():
    table = sim.run(game="duel", rules="classic", policy="heuristic", games=16, seed=9)
    (summary,) = table.attrs["summary"]
    assert summary["undecided_rate"] < 0.05


@pytest.mark.parametrize("rules", PRESETS)
def test_shipped_weights_beat_untuned_ones(rules):
    total = Tally()
    for faction in FACTIONS:
        match = duel(faction, faction, "heuristic", rules=rules)
        untuned = match.rival._replace(player=replace(match.player, weights={}))
        total += Match(match.setup, match.player, untuned).play(9, 0, 15)
    assert total.wins > 0.6 * total.games


@pytest.mark.parametrize("faction", FACTIONS)
def test_no_game_sways_a_later_one(faction):
    for rules, shift in zip(PRESETS, (3, 8), strict=True):
        match = duel(faction, FACTIONS[FACTIONS.index(faction) - shift], "heuristic", rules=rules)
        assert match.play(0, 0, 20) == sum((match.play(0, n, 1) for n in range(20)), Tally())


@seats
def test_it_goes_for_the_kill(side):
    own = "a1 Prince Elien, c5 Guardian, f5 Archer"
    position = turn(side, own, "c8 Oldin 5, f6 Spearman")
    assert position.game.outcome == (Verdict.SECOND_WINS if side else Verdict.FIRST_WINS)


@seats
def test_it_takes_its_wounded_summoner_out_of_reach(side):
    game = turn(side, "c3 Oldin 5", "f8 Grognack, c6 Krung").game
    summoner = game.pieces[game.rules.summoners[side]].square
    assert distance(summoner, SQUARES[seen_from(side, "c6")]) > 3


@seats
def test_it_advances_round_a_wall(side):
    position = turn(side, "a1 Oldin, c3 Baldar, c4 Wall", "c8 Grognack")
    (square,) = (e[:2] for e in position.board(side).split(", ") if "Baldar" in e)
    assert seen_from(side, square) in ("b4", "d4")


@seats
def test_it_builds_magic_for_a_champion_and_then_summons_him(side):
    board = "c1 Oldin, c3 Wall", "c8 Grognack"
    hand = ["Gror", "Engineer", "Engineer", "Magic Drain"]
    position = turn(side, *board, hand=hand, draw=["Defender"] * 15)
    assert "Gror" in position.names(Pile.HAND, side)
    assert len(position.names(Pile.MAGIC, side)) >= 2
    assert "Gror" in turn(side, *board, hand=["Gror"], magic=["Engineer"] * 7).board(side)


@seats
def test_it_counts_the_units_that_a_piercing_shot_passes(side):
    rooted = {"knobs": {"moves_per_turn": 0, "hit_on": 1}}
    assert (
        "Violet attacks"
        not in turn(side, "c2 Violet, c3 Vlox 4", "f8 Oldin, c5 Engineer", **rooted).text
    )
    both = turn(side, "a1 Vlox, c2 Violet", "f8 Oldin, c3 Engineer, c4 Engineer", **rooted)
    assert both.names(Pile.MAGIC, side) == ["Engineer", "Engineer"]


def test_a_row_of_several_opponents_has_the_latest_of_their_versions():
    table = sim.compare(
        game="duel", faction="Benders", policy="heuristic", tweak={"turn_limit": 2}, games=32
    )
    assert list(table.policy_version) == [4]


@seats
def test_a_spare_attack_goes_on_a_wall(side):
    rooted = {"knobs": {"moves_per_turn": 0}}
    assert (
        "attacks Wall" in turn(side, "a1 Oldin, c5 Engineer", "f8 Grognack, c6 Wall", **rooted).text
    )


@seats
def test_it_takes_a_doomed_common_as_its_own_magic(side):
    own, foes = "c1 Prince Elien, c3 Archer", "f8 Grognack, c4 Krung"
    position = turn(side, own, foes, knobs={"moves_per_turn": 0, "hit_on": 1})
    assert position.names(Pile.MAGIC, side) == ["Archer"]
