"""The rungs above the heuristic, and the value function that all three share."""

import json

import pytest
from duels import PRESETS
from games import FACTIONS, match

from policies.summoner_wars.policy import BUDGETS, WEIGHTS
from sim import InputError
from sim.ai.players import Rival, find_player, save_weights
from sim.batch.game_loop import Match
from sim.games.summoner_wars import DUEL, SOLO

SHORT = {"turn_limit": 4, "starting_magic": 5}


def duel(faction, policy, other_policy, knobs=None):
    setup = DUEL.set_up(DUEL.variant(None, knobs), faction, faction)
    rival = Rival(find_player(other_policy, setup), setup.other_side())
    return Match(setup, find_player(policy, setup), rival)


@pytest.mark.slow
def test_lookahead_beats_the_heuristic_in_solo():
    lower, upper = (
        match("Guild Dwarves", name).play(5, 0, 100) for name in ("heuristic", "lookahead")
    )
    assert upper.wins > lower.wins + 10


@pytest.mark.slow
def test_lookahead_beats_the_heuristic_in_mirrors():
    tally = duel("Phoenix Elves", "lookahead", "heuristic").play(5, 0, 50)
    assert tally.wins >= 0.65 * tally.games


@pytest.mark.parametrize("faction", FACTIONS)
def test_no_game_of_a_search_sways_the_next(faction):
    for played in (match(faction, "lookahead", SHORT), duel(faction, "lookahead", "idle", SHORT)):
        together = played.play(1, 0, 2)
        assert together == played.play(1, 0, 1) + played.play(1, 1, 1)


@pytest.mark.parametrize("name", BUDGETS)
def test_a_rung_is_its_budget(name):
    named, by_budget = (match(policy=p).player for p in (name, f"Lookahead:budget={BUDGETS[name]}"))
    assert (by_budget.name, by_budget.weights_id) == (name, named.weights_id)


def test_results_tell_budgets_apart():
    players = [match(policy=p).player for p in ("heuristic", "lookahead", "expert:budget=1k")]
    assert len({player.weights_id for player in players}) == 3
    assert players[-1].name == "lookahead:budget=1000"


def test_a_budget_makes_a_search_of_tuned_weights(tmp_path):
    shipped = match(policy="heuristic")
    save_weights(tmp_path / "w.json", shipped.player, shipped.setup, {})
    own = match(policy=f"{tmp_path}/w.json:budget={BUDGETS['lookahead']}")
    searched = match(policy="lookahead").play(0, 0, 3)
    assert own.play(0, 0, 3) == searched != shipped.play(0, 0, 3)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("lookahead:budget=0", "budget=0: .*1"),
        ("lookahead:budget=many", "budget=many: "),
        ("lookahead:budgte=5", "Did you mean budget"),
        ("random:budget=5", "random does not search"),
        ("lookahaed:budget=5", "Did you mean lookahead"),
    ],
)
def test_bad_budgets(policy, message):
    with pytest.raises(InputError, match=message):
        match(policy=policy)


def test_a_card_is_described_without_its_name():
    """A Scout with a Swordsman's numbers and ability is a Swordsman to the network."""
    scout = "cards.shadow-elves.scout"
    knobs = {f"{scout}.attack": 2, f"{scout}.cost": 1, f"{scout}.ability": "Swift"}

    def described(played):
        accumulator = played.player.policy.memory(played.setup, {}).state.accumulator
        return {
            card.name: bytes(accumulator.traits[slot]) for slot, card in played.setup.cards.items()
        }

    printed, changed = (described(match(policy="heuristic", knobs=k)) for k in ({}, knobs))
    assert printed["Scout"] != printed["Swordsman"] == changed["Scout"]


@pytest.mark.parametrize("game", [SOLO, DUEL])
@pytest.mark.parametrize("preset", PRESETS)
def test_every_faction_has_weights_for_each_preset(game, preset):
    for faction in FACTIONS:
        setup = game.set_up(game.variant(preset), faction)
        path = find_player("expert", setup).policy.shipped_weights(setup)
        tuned_for = json.loads(path.read_text())["tuned_for"]
        assert (tuned_for["faction"], tuned_for["preset"]) == (faction, preset)


def test_all_that_is_shipped_stays_under_five_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.rglob("*")) < 5_000_000
