"""A name is no rule: a copy of a faction under other names gets the original's player."""

import csv
import re

import pytest
from commands import talus
from renaming import copied

import sim
from sim.ai.players import find_player
from sim.base.names import fold
from sim.contract.registry import find_game, policies_for


@pytest.mark.parametrize("game", ["solo", "duel"])
@pytest.mark.parametrize("faction", ["Shadow Elves", "Filth", "Swamp Orcs", "Benders"])
def test_a_renamed_faction_has_the_same_weight_for_each_card(tmp_path, game, faction):
    game = find_game(game)
    variant = game.variant(card_files=copied(tmp_path, game.name, faction))
    old, new = (find_player("heuristic", game.set_up(variant, f)) for f in (faction, "Dusk Folk"))
    own = {name: value for name, value in old.weights.items() if ".dusk-folk." not in name}
    assert any(f".{fold(faction)}." in name for name in own)
    for name, value in own.items():
        assert new.weights[re.sub(rf"\.{fold(faction)}\.", ".dusk-folk.", name)] == value


def test_the_result_says_whose_weights_it_borrows(tmp_path):
    files = copied(tmp_path, "solo", "Shadow Elves")
    table = sim.run(
        card_files=files, faction=["Dusk Folk", "Shadow Elves"], policy="heuristic", games=1
    )
    assert dict(zip(table.faction, table.weights_source, strict=True)) == {
        "Dusk Folk": "shipped for classic, borrowed from Shadow Elves",
        "Shadow Elves": "shipped for classic",
    }


def test_a_renamed_card_of_allure_is_bought_like_its_original(tmp_path):
    allure = find_game("allure")
    weights = find_player("heuristic", allure.set_up(allure.variant(), "Sylvan")).weights
    old = next(card for card in allure.cards() if card["name"] == "Hunter's Bow")
    path = tmp_path / "bow.csv"
    header, *rows = csv.reader(talus("cards", "export", "--game", "allure").stdout.splitlines())
    (row,) = (row for row in rows if old["name"] in row)
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, [cell.replace(old["name"], "Sling") for cell in row]])
    lent = find_player("heuristic", allure.set_up(allure.variant(card_files=[path]), "Sylvan"))
    prefix = f"buy.{fold(old['faction'])}"
    assert lent.weights[f"{prefix}.sling"] == weights[f"{prefix}.hunter's-bow"]


def test_the_learned_player_is_told_the_same_of_a_renamed_faction(tmp_path):
    solo = find_game("solo")
    variant = solo.variant(card_files=copied(tmp_path, "solo", "Shadow Elves"))
    encoder = policies_for(solo).find("learned").encoder

    def traits(faction):
        bundles = encoder.bundles(solo.set_up(variant, faction))
        return sorted(sorted(named.items()) for _, named in bundles)

    assert traits("Dusk Folk") == traits("Shadow Elves") != traits("Cloaks")
