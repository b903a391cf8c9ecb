"""What counts as unlike the set-ups that the players were shipped for."""

from pathlib import Path

import pytest
from renaming import copied

from sim.contract.registry import find_game
from sim.lab.arms import swapped_deck
from sim.lab.novelty import has_new_deck, has_new_rules


def novelty(name, faction, knobs=None, rules=None, card_files=()):
    game = find_game(name)
    setup = game.set_up(game.variant(rules, knobs, card_files), faction)
    return has_new_deck(setup), has_new_rules(setup)


@pytest.mark.parametrize("name", ["solo", "duel", "second-edition", "eternal", "allure"])
def test_no_shipped_set_up_is_new_even_with_a_knob_at_its_own_value(name):
    game = find_game(name)
    for preset in game.presets:
        same = {"turn_limit": game.variant(preset)["turn_limit"]}
        for faction in game.factions():
            assert novelty(name, faction, same, preset) == (False, False)


@pytest.mark.parametrize(
    ("game", "faction", "knobs", "deck", "rules"),
    [
        ("solo", "Shadow Elves", {"horde.steps": 3}, False, True),
        ("solo", "Shadow Elves", {"horde.count.phantom": 0}, False, True),
        ("solo", "Shadow Elves", {"cards.shadow-elves.scout.attack": 4}, True, False),
        ("solo", "Cloaks", {"cards.shadow-elves.scout.attack": 4}, False, False),
        ("solo", "Cloaks", {"cards.fallen-kingdom.zombie-warrior.life": 3}, False, True),
        ("duel", "Cloaks", {"cards.cloaks.gunner.life": 2}, True, False),
        ("duel", "Cloaks", {"hit_on": 4}, False, True),
        ("duel", "Cloaks", {"wall_life": 5}, False, True),
        ("solo", "Cloaks", {"walls_kept": 2}, False, True),
        ("eternal", "Open", {"cards.worn-shield.defend": 4}, False, True),
        ("eternal", "Open", {"losing_level": 4}, False, True),
        ("eternal", "Open", {"cards.acquisitive-crow.cost": 9}, False, True),
        ("allure", "Sylvan", {"light_tower.health": 3}, False, True),
    ],
)
def test_a_knob_changes_the_deck_or_the_rules(game, faction, knobs, deck, rules):
    assert novelty(game, faction, knobs) == (deck, rules)


@pytest.mark.parametrize("name", ["siege", "boss-hunt", "ruins"])
def test_a_scenario_is_new_rules_for_all_factions_and_no_new_deck(name):
    rules = Path(__file__).parents[3] / "docs" / "examples" / "scenarios" / f"{name}.toml"
    assert novelty("solo", "Benders", rules=rules) == (False, True)


@pytest.mark.parametrize("game", ["solo", "duel"])
@pytest.mark.parametrize("faction", ["Shadow Elves", "Filth", "Swamp Orcs"])
def test_a_name_is_no_change_but_a_number_beside_it_is(tmp_path, game, faction):
    files = copied(tmp_path, game, faction)
    assert novelty(game, "Dusk Folk", card_files=files) == (False, False)
    summoner = find_game(game).retail_deck(faction, find_game(game).variant().cards).cards[0]
    knob = f"cards.dusk-folk.{summoner.path.partition('.')[2]}.life"
    assert novelty(game, "Dusk Folk", {knob: summoner.life + 1}, card_files=files) == (True, False)


def test_a_swapped_card_makes_a_new_deck():
    game = find_game("solo")
    variant = game.variant()
    retail = game.retail_deck("Shadow Elves", variant.cards)
    deck = swapped_deck(game, variant.cards, retail, [("Malidala", "Kuldrid")])
    assert has_new_deck(game.set_up(variant, deck))
