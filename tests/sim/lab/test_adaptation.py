"""The learned player adapts by default to what it was not shipped for."""

import math
import shutil
from collections import Counter

import pytest
from commands import talus, talus_json

import sim
from sim.contract.registry import find_game, policies_for
from sim.stats.intervals import wilson

ETERNAL = {"game": "eternal", "faction": "Open", "games": 40}
HARDER = {"losing_level": 4}
SCOUT = {"cards.shadow-elves.scout.attack": 4}


def test_a_shipped_set_up_is_played_by_the_shipped_network(adapting):
    (row,) = sim.run(**ETERNAL, rules="scion").to_dict("records")
    assert (row["policy"], row["weights_source"], adapting) == ("learned", "shipped", [])


def test_a_budget_of_0_turns_it_off(adapting):
    table = sim.run(**ETERNAL, knobs=HARDER, retune_games=0)
    assert (list(table.weights_source), adapting) == (["shipped"], [])


def test_a_budget_turns_it_on_for_a_shipped_set_up_too(adapting):
    assert list(sim.run(**ETERNAL, retune_games=128).weights_source) == ["adapted"]
    ((course, plan),) = adapting
    assert ([setup.faction for setup in course], plan.games) == (["Open"], 128)


def test_other_policies_are_left_alone(adapting):
    table = sim.run(**ETERNAL, knobs=HARDER, policy=["heuristic", "random"])
    assert ("adapted" in list(table.weights_source), adapting) == (False, [])


def test_a_search_builds_on_the_adapted_network(adapting):
    table = sim.run(**ETERNAL | {"games": 2}, knobs=HARDER, policy=["learned", "lookahead"])
    assert (list(table.weights_source), len(adapting)) == (["adapted"] * 2, 1)


def test_one_training_serves_all_factions_and_a_row_does_not_depend_on_the_others(
    adapting, tmp_path
):
    every = sim.run(game="eternal", knobs=HARDER, games=40).set_index("faction")
    assert len(adapting) == every.weights.nunique() == 1
    shutil.rmtree(tmp_path / "cache")
    alone = sim.run(**ETERNAL, knobs=HARDER, threads=3).set_index("faction")
    assert len(adapting) == 2
    assert alone.loc["Open"].equals(every.loc["Open"])


def test_it_is_kept_for_any_seed_and_a_damaged_file_is_made_again(adapting, tmp_path):
    first, _ = (sim.run(**ETERNAL, knobs=HARDER, seed=seed) for seed in (0, 1))
    assert len(adapting) == 1
    (path,) = (tmp_path / "cache").rglob("*.npz")
    path.write_bytes(path.read_bytes()[:1000])
    assert sim.run(**ETERNAL, knobs=HARDER).equals(first)
    assert len(adapting) == 2


def test_both_sides_of_a_comparison_get_one_network_and_the_same_share_of_it(adapting):
    (row,) = sim.compare(**ETERNAL, tweak=HARDER).to_dict("records")
    ((course, plan),) = adapting
    shares = Counter((setup.faction, bool(setup.variant.changes)) for setup in course)
    assert shares == {
        (name, side): 1 for name in find_game("eternal").factions() for side in (0, 1)
    }
    assert (plan.games, row["weights"]) == (2 * 64, row["tweaked_weights"])


def test_a_sweep_trains_once_for_all_its_points(adapting):
    sim.sweep(**ETERNAL, vary={"losing_level": [4, 5, 6]})
    ((course, _),) = adapting
    assert {setup.variant["losing_level"] for setup in course} == {4, 5, 6}


def test_a_changed_card_concerns_only_its_deck(adapting):
    table = sim.run(faction=["Shadow Elves", "Cloaks"], knobs=SCOUT, games=2).set_index("faction")
    assert dict(table.weights_source) == {"Shadow Elves": "adapted", "Cloaks": "shipped"}
    assert [[setup.faction for setup in course] for course, _ in adapting] == [["Shadow Elves"]]


def test_in_a_duel_both_seats_adapt_to_one_sides_new_card(adapting):
    pairing = {"game": "duel", "faction": "Cloaks", "opponent": "Shadow Elves", "games": 2}
    (row,) = sim.run(**pairing, knobs=SCOUT).to_dict("records")
    assert row["weights_source"] == row["opponent_weights_source"] == "adapted"
    ((course, _),) = adapting
    assert all("Shadow Elves" in (setup.faction, setup.opponent.faction) for setup in course)


def test_a_replay_has_the_player_of_its_run(adapting):
    options = ["--game", "eternal", "--faction", "open", "--set", "losing_level=4"]
    options += ["--retune-games", "2k"]
    (row,) = talus_json("run", *options, "--games", 1, "--metric", "turns")
    adapted, shipped = (
        talus("replay", *options, *more).stdout for more in ([], ["--retune-games", 0])
    )
    assert len(adapting) == 1
    assert adapted != shipped
    assert f"turn {row['mean_turns']:.0f}" in adapted.splitlines()[-1].lower()


def test_the_interval_counts_the_luck_of_training_as_so_many_games(adapting, monkeypatch):
    learner = policies_for(find_game("eternal")).find("learned")
    monkeypatch.setattr(learner, "adaptation", learner.adaptation._replace(luck=400))
    (row,) = sim.run(**ETERNAL | {"games": 1200}, knobs=HARDER).to_dict("records")
    low, high = wilson(row["wins"], 1200)
    # The variance is 1/1200 + 1/400 of one game's, and so 4 times that of the games alone.
    assert row["ci_high"] - row["ci_low"] == pytest.approx(math.sqrt(4) * (high - low))


def test_a_precision_that_the_luck_forbids_stops_and_says_why(adapting, monkeypatch, caplog):
    learner = policies_for(find_game("eternal")).find("learned")
    monkeypatch.setattr(learner, "adaptation", learner.adaptation._replace(luck=50))
    table = sim.compare(game="eternal", faction="Open", tweak=HARDER, precision="0.1%")
    assert list(table.games) == [501]
    assert "The luck of adapting the player" in caplog.text


def test_progress_counts_the_training(adapting):
    seen = []
    sim.run(**ETERNAL, knobs=HARDER, on_progress=lambda *both: seen.append(both))
    assert (seen[0][0] <= 64, seen[-1]) == (True, (64 + 40, 64 + 40))
