"""What the studies ask of the game: metrics, cards replaced in their slots, and numbers."""

import pytest
from games import FACTIONS

import sim
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Pile
from sim.games.summoner_wars.text.board_text import cards_in
from sim.kernel.jit import compiled
from sim.kernel.structs import clone
from sim.lab.arms import swapped_automaton, swapped_deck


def dealt(setup, pile, index):
    game = clone(setup.record)
    compiled(setup.game.deal)(game, 3, index)
    return [setup.cards[card].name for card in cards_in(game, pile)]


def differences(before, after, piles):
    """For each of some deals: the places in the piles that hold another card."""
    return [
        [
            pair
            for pile in piles
            for pair in zip(dealt(before, pile, n), dealt(after, pile, n), strict=True)
            if pair[0] != pair[1]
        ]
        for n in range(20)
    ]


@pytest.mark.parametrize("game", [SOLO, DUEL])
@pytest.mark.parametrize(
    "swap", [("Malidala", "Kuldrid"), ("Scout", "Ranger"), ("Shadows", "Blank")]
)
def test_a_card_takes_the_place_of_the_one_that_it_replaces(game, swap):
    variant = game.variant()
    deck = game.retail_deck("Shadow Elves", variant.cards)
    changed = swapped_deck(game, variant.cards, deck, [swap])
    before, after = (game.set_up(variant, each, "Cloaks") for each in (deck, changed))
    assert differences(before, after, [Pile.DRAW + PLAYER, Pile.DRAW + HORDE]) == [[swap]] * 20


@pytest.mark.parametrize("swap", [("Dragos", "Blank"), ("Reaver", "Phantom"), ("Skhull", "Gror")])
def test_so_does_a_card_of_the_horde(swap):
    variant = SOLO.variant(knobs={"horde.reserve_cards": "Skhull"})
    before, after = (
        SOLO.set_up(v, "Cloaks") for v in (variant, swapped_automaton(SOLO, variant, [swap]))
    )
    piles = [Pile.DRAW + PLAYER, Pile.DRAW + HORDE, Pile.RESERVE + HORDE]
    assert differences(before, after, piles) == [[swap]] * 20


def test_a_card_swapped_for_itself_changes_no_game():
    swaps = ["Scout=Scout", "horde:Reaver=Reaver"]
    table = sim.compare(
        faction="Shadow Elves", policy="random", swap=swaps, metric="turns", games=100
    )
    assert table.identical[0]


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_deck_is_rebuilt_from_its_names(faction):
    pool = SOLO.card_pool([])
    deck = SOLO.retail_deck(faction, pool)
    assert SOLO.build_deck(faction, SOLO.card_names(deck)[::-1], pool).cards == deck.cards
    choices = SOLO.deck_pool(SOLO.retail_deck(faction, pool), pool)
    units = {card.name for card in deck.cards if card.is_unit and card.rank != "summoner"}
    assert units < set(choices)
    assert len(set(choices)) == len(choices)


def test_what_can_be_replaced():
    solo, duel = (
        game.replaceable(game.set_up(game.variant(), "Shadow Elves")) for game in (SOLO, DUEL)
    )
    assert {"Malidala", "Scout", "Shadows"} < set(solo)
    assert set(duel) - set(solo) == {"Wall"}
    assert "Selundar" not in duel


def test_the_numbers_in_play():
    variant = SOLO.variant(knobs={"cards.fallen-kingdom.reaver.life": 7, "horde.wave": 4})
    numbers = SOLO.numbers_in_play(SOLO.set_up(variant, "Shadow Elves"))
    assert (numbers["horde.cards.reaver.life"], numbers["horde.wave"]) == (7, 4)
    assert "cards.shadow-elves.scout.cost" in numbers
    never = ["horde.cards.reaver.cost", "cards.shadow-elves.selundar.cost", "reshuffle"]
    assert not {*never, "cards.shadow-elves.kuldrid.life", "events_per_turn"} & set(numbers)


def test_the_metrics_follow_from_the_ending(tmp_path, no_charts):
    shared = {"faction": "Shadow Elves", "games": 150, "per_game": True, "threads": 1}
    life = {"cards.shadow-elves.selundar.life": 3}
    sim.run(policy=["heuristic", "idle"], knobs=life, out=tmp_path / "solo", **shared)
    games = sim.load(tmp_path / "solo", per_game=True)
    has_won, has_fallen = games.outcome == "win", games.outcome == "summoner_destroyed"
    assert has_won.any()
    assert has_fallen.any()
    assert ((games.horde_left == 0) == has_won).all()
    assert games.horde_left.max() == 37  # S1
    assert (games.summoner_wounds[has_fallen] == 3).all()
    assert set(games.summoner_wounds[games.outcome == "breach"]) == {0, 1, 2}

    life["cards.cloaks.vlox.life"] = 2
    sim.run(
        game="duel", opponent="Cloaks", policy="random", knobs=life, out=tmp_path / "duel", **shared
    )
    games = sim.load(tmp_path / "duel", per_game=True)
    assert games.groupby(["plays_first", "wins"]).ngroups == 4
    assert (games.opponent_wounds[games.outcome == "win"] == 2).all()
    assert (games.summoner_wounds[games.outcome == "loss"] == 3).all()
    assert ((games.outcome == "win") == games.wins).all()
