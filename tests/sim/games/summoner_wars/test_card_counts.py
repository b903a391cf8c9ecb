"""What `--cards` counts, and that every ability comes into play."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from games import FACTIONS, match

import sim
from sim.batch.game_loop import Match
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.abilities.schema import references_of
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.decks.random_decks import random_deck
from sim.lab.replays import replay
from sim.stats.totals import Tally

MANUAL = (Path(__file__).parents[4] / "docs" / "cards.md").read_text()


def listed_under(heading):
    table = MANUAL.partition(heading)[2].partition("\n#")[0]
    return {name for cell in re.findall(r"^\| (.+?) \|", table, re.M) for name in cell.split(", ")}


NEED_A_WALL = listed_under("### Abilities that need a wall") - {"card"}
NEED_AN_OPPONENT = listed_under("### Abilities that need an opponent") - {"card"}
RARE = {"Absorption Mutant"}  # the manual says why


def counted(played, tally):
    rows = SOLO.card_counts(played.setup, tally.card_counts)
    return {(row["side"], row["card"]): row for row in rows}


def counting(*args, **kwargs):
    plain = match(*args, **kwargs)
    return Match(plain.setup, plain.player, counts_cards=True)


def is_used(card, policy="random", games=10_000):
    """With a deck that holds it, and any champion that it names."""
    named = [built_in().find_card(n) for key, n in references_of(card.mechanisms) if key == "name"]
    wanted = dict.fromkeys([card, *(other for other in named if other.rank == "champion")])
    deck = card.faction
    if card.set != "retail":
        deck = random_deck(card.faction, random.Random(0), wanted)
    plain = match(deck, policy, {"walls_kept": 3} if card.name in NEED_A_WALL else None)
    eager = {f"use.{card.path}": 5, f"in_hand.{card.path}": -5, f"keep.{card.path}": 5}
    player = replace(plain.player, weights={**plain.player.weights, **eager})
    played = Match(plain.setup, player, counts_cards=True)
    for first in range(0, games, games // 50):
        row = counted(played, played.play(0, first, games // 50))["player", card.name]
        if row["used" if card.mechanisms else "played"]:
            return True
    return False


def cards_that_can_matter(faction):
    cards = built_in().factions.find(faction).cards.values()
    return [card for card in cards if card.name not in NEED_AN_OPPONENT]


@pytest.mark.parametrize("faction", FACTIONS)
def test_random_play_uses_every_ability_that_can_matter(faction):
    cards = cards_that_can_matter(faction)
    games = {card.name: 100_000 if card.name in RARE else 10_000 for card in cards}
    assert [card.name for card in cards if not is_used(card, games=games[card.name])] == []


@pytest.mark.parametrize("faction", FACTIONS)
def test_the_heuristic_uses_every_ability_that_its_weights_favour(faction):
    # With no hand to steal from, nothing draws a Thief to row 8.
    cards = [card for card in cards_that_can_matter(faction) if card.name != "Thief"]
    assert [card.name for card in cards if not is_used(card, "heuristic", 500)] == []


def test_the_manual_lists_real_cards():
    assert set() < NEED_A_WALL | NEED_AN_OPPONENT <= {card.name for card in built_in().all_cards()}


def test_an_ability_with_nothing_to_act_on_is_not_counted():
    played = counting("Guild Dwarves")
    engineer = counted(played, played.play(0, 0, 1000))["player", "Engineer"]
    assert engineer["kills"] > 0 == engineer["used"]


def test_the_counts_are_what_the_replays_tell():
    played = counting("Phoenix Elves", "heuristic")
    text = "\n".join(line for n in range(8) for line in replay(played.setup, played.player, 0, n))
    rows = counted(played, played.play(0, 0, 8))
    warrior, burn, reaver = (
        rows["player", "Warrior"],
        rows["player", "Burn"],
        rows["horde", "Reaver"],
    )
    draws = ", ".join(re.findall(r"The player draws (.*)", text)).split(", ")
    assert warrior["drawn"] == draws.count("Warrior") > 0
    assert warrior["played"] == text.count("> summon Warrior") > 0
    assert warrior["built"] == text.count("> build Warrior") > 0
    assert burn["played"] == text.count("> play Burn") > 0
    assert reaver["drawn"] == reaver["played"] == text.count("Reaver enters") > 0
    assert reaver["lost"] == len(re.findall(r"Reaver on \w\d is destroyed", text)) > 0
    assert sum(row["kills"] for row in rows.values()) == text.count("is destroyed and goes")
    elien = rows["player", "Prince Elien"]
    assert 0 < text.count("Fire Blast") == elien["used"] < elien["offered"]


def test_an_idle_player_only_draws_one_hand():
    (row,) = sim.run(faction="Cloaks", policy="idle", games=50, cards=True).to_dict("records")
    own = [card for card in row["cards"] if card["side"] == "player"]
    totals = {key: sum(card[key] for card in own) for key in ("copies", "drawn", "played", "built")}
    assert totals == {"copies": 31, "drawn": 5 * 50, "played": 50, "built": 0}


def test_counting_changes_no_game_and_adds_up_over_chunks():
    played = counting("Benders", "heuristic")
    whole = played.play(0, 0, 20)
    assert whole == Tally() + played.play(0, 0, 7) + played.play(0, 7, 13)
    plain = match("Benders", "heuristic").play(0, 0, 20)
    assert (plain.decisions, plain.outcomes) == (whole.decisions, whole.outcomes)
