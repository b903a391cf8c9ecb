"""In solo, training further fits the value function, which then travels with the model."""

import io
from pathlib import Path

import numpy as np
import pytest
from commands import talus_json

import sim
from policies.summoner_wars import features as shared_features
from policies.summoner_wars import traits
from policies.summoner_wars.learned.solo import SOLO, VALUES
from policies.summoner_wars.solo import features
from sim.ai.learned.models import Model, model_bytes, model_from
from sim.ai.network_files import network_from, read_network, rows_of
from sim.ai.players import Player
from sim.base.errors import InputError
from sim.batch.fingerprints import digest
from sim.batch.game_loop import Match
from sim.contract.registry import find_game
from sim.training.further import plan_for, trained

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
SHIPPED = rows_of(read_network(VALUES))


@pytest.fixture
def elves():
    game = find_game("solo")
    return game.set_up(game.variant(None, None), "Shadow Elves")


def wins(model, setup):
    return Match(setup, Player("learned", SOLO.with_model(model), {})).play(0, 0, 30).wins


def test_it_fits_a_copy_alike_on_any_threads_and_counts_its_games(elves):
    counts = []
    one, three = (
        trained(SOLO.model, [elves], plan_for(SOLO, 576), n, counts.append) for n in (1, 3)
    )
    assert one.digest == three.digest != SOLO.model.digest
    assert sum(counts) == 2 * 576
    assert not np.array_equal(rows_of(one.fitted_values), SHIPPED)
    assert np.array_equal(rows_of(SOLO.encoder.values), SHIPPED)


def test_a_model_that_is_read_back_plays_by_its_own_value_function(elves):
    contrary = SHIPPED.copy()
    contrary[-2:] *= -1  # the last layer, so that it seeks the worst position
    model = Model(SOLO.encoder.with_values(network_from(contrary)), SOLO.model.named_rows())
    read = model_from(model_bytes(model.copy()), SOLO.encoder)
    assert read.digest == model.digest
    assert wins(read, elves) == 0 < wins(SOLO.model, elves)


@pytest.mark.parametrize("values", [SHIPPED[:1], SHIPPED * np.nan, np.array(["text"])])
def test_a_damaged_value_function_is_refused(values):
    np.savez(data := io.BytesIO(), names=["a"], rows=np.zeros((1, 64)), values=values)
    with pytest.raises(InputError, match="not a network that Talus wrote"):
        model_from(data.getvalue(), SOLO.encoder)


def test_the_rows_stand_where_tuned_files_have_them():
    """Users' files hold the rows by place. To move one, migrate those files."""
    named = vars(shared_features) | vars(features)
    places = {name: n for name, n in named.items() if name[0] == "_" and type(n) is int}
    assert digest([traits._WORDS, len(traits._NAMES), places]) == "bda9d3d53b3b763e5370"


def test_a_tuned_file_plays_as_the_tuning_measured(adapting, tmp_path):
    deck = ["--faction", "cloaks", "--set", "turn_limit=4", "--set", "victory=survive"]
    deck += ["--set", "survive_turns=3", "--set", "horde.wave=4"]
    tuned = talus_json("tune", *deck, "--games", 1000, "--out", "mine.json", cwd=tmp_path)
    before, after = (next(row for row in tuned if row["policy"] == p) for p in ("before", "after"))
    (row,) = talus_json("run", *deck, "--policy", "mine.json", "--games", 100, cwd=tmp_path)
    assert (row["wins"], row["weights"]) == (after["wins"], after["weights"])
    assert before["weights"] != after["weights"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "new",
    [
        {"faction": "Tidecallers", "card_files": EXAMPLES / "tidecallers.toml"},
        pytest.param(
            {"faction": "Shadow Elves", "rules": EXAMPLES / "scenarios/ruins.toml"},
            marks=pytest.mark.thorough,
        ),
    ],
)
def test_adapting_surely_helps_with_what_training_never_saw(adapting, new):
    old, adapted = (sim.run(**new, games=400, retune_games=n).iloc[0] for n in (0, 4000))
    assert adapted.ci_low > old.ci_high


@pytest.mark.slow
@pytest.mark.thorough
def test_adapting_costs_nothing_where_nothing_is_new(adapting):
    old, adapted = (sim.run(games=250, retune_games=n).win_rate.mean() for n in (0, 500))
    assert adapted > old - 0.03  # 2.7 standard errors of a difference between 4,000 games each
