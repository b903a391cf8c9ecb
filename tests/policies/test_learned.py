"""What the learned player is told, in every game. Its training is told nothing else."""

import random

import numpy as np
import pytest
from commands import talus_json
from games import Table

import sim
from policies.summoner_wars.learned import forecast
from sim.ai.learned import trail as learned_trail
from sim.ai.learned.encoding import Encoding
from sim.ai.learned.trail import Trail
from sim.contract.registry import find_game, policies_for
from sim.games.summoner_wars.board import SQUARES
from sim.games.summoner_wars.engine.actions import Kind, kind_of
from sim.games.summoner_wars.engine.state import HORDE, Phase
from sim.kernel.jit import compiled
from sim.kernel.structs import clone

GAMES = {
    "solo": "Benders",
    "duel": "Cloaks",
    "eternal": "Open",
    "allure": "Sylvan",
    "second-edition": "Vanguards",
}


def learned(game):
    return policies_for(game).find("learned")


def told(encoder, setup, record):
    encoding = Encoding(wants_value=True)
    compiled(encoder.encode)(record, encoder.notes(setup), encoding, compiled(setup.game.step))
    listed = [action.index for action in encoding.actions[: encoding.action_count]]
    assert len(set(listed)) == len(listed) > 0
    assert set(listed) <= set(range(record.action_count))
    return bytes(encoding)


@pytest.mark.parametrize("name", GAMES)
def test_the_encoding_is_the_same_whatever_is_hidden(name):
    game, chance = find_game(name), random.Random(0)
    setup, encoder = game.set_up(game.variant(), GAMES[name]), learned(game).encoder
    record, seen = setup.dealt(0, 0), set()
    while not record.outcome and len(seen) < 80:
        copy = clone(record)
        compiled(game.determinize)(copy, record, chance.getrandbits(62))
        copy.action_count, copy.actions = record.action_count, record.actions
        copy.policy_key = record.policy_key
        seen.add(own := told(encoder, setup, record))
        assert told(encoder, setup, copy) == own
        compiled(game.step)(record, record.actions[chance.randrange(record.action_count)])
    assert len(seen) > 20


@pytest.mark.parametrize("name", GAMES)
def test_the_shipped_model_has_learnt_every_feature_that_a_shipped_game_uses(name):
    game, chance = find_game(name), random.Random(0)
    policy, setup = learned(game), game.set_up(game.variant(), GAMES[name])
    record, names, used = setup.dealt(0, 0), list(policy.encoder.features.spreads), set()
    while not record.outcome and len(used) < 200:
        if record.action_count > 1:
            encoding = Encoding.from_buffer_copy(told(policy.encoder, setup, record))
            used |= {t.row for t in encoding.terms[: encoding.term_count] if t.row < len(names)}
        compiled(game.step)(record, record.actions[chance.randrange(record.action_count)])
    with np.load(policy.file) as file:
        assert set() < {names[row] for row in used} <= set(file["names"])


@pytest.mark.parametrize("name", GAMES)
def test_it_beats_random(name):
    rival = {"opponent": GAMES[name], "opponent_policy": "random"}
    options = {"game": name, "faction": GAMES[name], "games": 100, "threads": 1}
    options |= rival if find_game(name).seats > 1 else {}
    rows = sim.run(**options, policy=["learned", "random"]).set_index("policy")
    assert rows.ci_low["learned"] > rows.ci_high["random"]


@pytest.mark.parametrize(
    ("dice", "face", "life", "chance"),
    [
        (1, 3, 1, 4 / 6),
        (2, 3, 2, 16 / 36),
        (3, 4, 2, 1 / 2),
        (2, 3, 3, 0),
        (2, 1, 2, 1),
        (5, 7, 1, 0),
    ],
)
def test_the_chance_to_kill(dice, face, life, chance):
    roll = forecast.roll_of(dice, face)
    assert forecast.chance_to_kill(roll, life) == pytest.approx(chance, abs=1e-4)
    assert forecast.mean_of(roll) == pytest.approx(dice * (7 - face) / 6)


@pytest.mark.parametrize("knobs", [{}, {"horde.steps": 3}, {"horde.flank_blocks": False}])
def test_the_march_that_it_foresees_is_the_one_that_happens(knobs):
    """Without Phantoms, which take a unit over on the way."""
    knobs = knobs | {"horde.count.phantom": 0, "horde.wave": 3, "breaches_allowed": 50}
    table, checked = Table("Vanguards", "random", knobs), 0
    for index in range(20):
        table.deal(index)
        game = table.game
        while not game.outcome:
            before, seen = clone(game), forecast.Forecast()
            table.step()
            has_marched = before.phase == Phase.BUILD_MAGIC and game.phase == Phase.BETWEEN_TURNS
            if has_marched and game.breaches == before.breaches:
                compiled(forecast.survey)(before, seen)
                for square in (s for s in SQUARES.values() if before.units[HORDE] >> s & 1):
                    if now := game.pieces[before.board[square]].square:
                        assert now == seen.march.ends[square]
                        checked += 1
    assert checked > 100


def test_a_plainly_stronger_common_is_summoned_more_often(tmp_path):
    """An invented one, with two attacks in turn, against a horde that makes it matter."""
    slayer = {"name": "Slayer", "class": "common", "attack": 4, "life": 1, "cost": 1}
    lines = [f"{key} = {value!r}" for key, value in (slayer | {"range": "melee"}).items()]
    (tmp_path / "cards.toml").write_text(
        "\n".join(['faction = "Phoenix Elves"', "[[unit]]", *lines])
    )
    (tmp_path / "deck.toml").write_text(
        'summoner = "Prince Elien"\nchampions = ["Fire Drake", "Kaeseeall", "Maelena"]\n'
        "commons = { Slayer = 6, Archer = 4, Guardian = 4, Warrior = 4 }"
    )
    files = ["--card-file", "cards.toml", "--deck", "deck.toml"]
    run = ["run", *files, "--games", 100, "--cards", "--retune-games", 0, "--set", "horde.wave=3"]

    def share(attack):
        (row,) = talus_json(
            *run, "--set", f"cards.phoenix-elves.slayer.attack={attack}", cwd=tmp_path
        )
        (card,) = (card for card in row["cards"] if card["card"] == "Slayer")
        return card["played"] / card["drawn"]

    assert share(4) > share(2) + 0.2


def test_it_leaves_a_circle_the_third_time_round():
    trail, times_round = Trail(), compiled(learned_trail.times_round)
    marks = [0.5, 0.7] * 4
    times = [times_round(trail, 1, n, mark) for n, mark in enumerate(marks)]
    assert times == [0, 0, 0, 0, 1, 1, 2, 2]
    assert times_round(trail, 1, 4, 0.5) == 1  # asked again
    assert times_round(trail, 2, 5, 0.5) == 0  # in another turn


@pytest.mark.parametrize(("faction", "rules"), [("Benders", "classic"), ("Filth", "streamlined")])
def test_it_ends_a_stand_off_and_an_endless_exchange_of_mutations(faction, rules):
    table = sim.run(game="duel", rules=rules, faction=faction, opponent=faction, games=40)
    assert table.outcomes[0]["turn_limit"] <= 2


def test_in_solo_the_look_keeps_to_the_best_plan_for_its_moves():
    table, encoder = Table("Guild Dwarves", "learned"), learned(find_game("solo")).encoder
    notes, followed = encoder.notes(table.setup), 0
    searcher = notes.searcher

    def favourite():
        compiled(encoder.encode)(table.game, notes, Encoding(), compiled(table.type.step))
        return table.game.actions[searcher.state.candidates.indices[0]]

    for index in range(3):
        table.deal(index)
        while not table.game.outcome:
            favourite()
            drafted, game = (
                (searcher.plan_game, searcher.plan_turn, searcher.plan_decision),
                table.game,
            )
            if drafted != (game.policy_key, game.turn, game.decisions):
                table.step()
                continue
            best = clone(searcher.whole_plans.plans[0])
            for action in best.actions[: best.length]:
                assert favourite() == action
                table.step(action)
                game.decisions += 1  # as the game loop does
                if kind_of(action) != Kind.MOVE:
                    break
            followed += best.length > 2
    assert followed > 5


@pytest.mark.thorough
def test_in_the_second_edition_the_default_adaptation_copes_with_an_overpriced_common():
    """For 5 magic the Vanguards could have a champion, so their old habits cost them dear."""
    run = ["run", "--game", "second-edition", "--faction", "Vanguards", "--games", 400]
    run += ["--opponent", "Polar Dwarves", "--set", "cards.vanguards.citadel-knight.cost=5"]
    (habits,) = talus_json(*run, "--retune-games", 0)
    (adapted,) = talus_json(*run, env={})  # a process of its own has the default budget
    assert adapted["win_rate"] > habits["win_rate"] + 0.1
