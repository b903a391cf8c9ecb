"""Every study's table can be saved as Parquet."""

import io
import pickle

import pandas as pd
import pytest
from coins import PLAIN

import sim

pytestmark = pytest.mark.usefixtures("no_charts")
FEW = PLAIN | {"games": 40}


def saved(table):
    back = pd.read_parquet(io.BytesIO(table.to_parquet()))
    assert (list(back), list(back.games), back.attrs) == (
        list(table),
        list(table.games),
        table.attrs,
    )
    return back


@pytest.mark.parametrize(
    ("study", "own"),
    [
        (sim.run, {"game": "coin-duel", "faction": None, "policy": ["idle", "random"]}),
        (sim.compare, {"tweak": {"nudge": 1}}),
        (sim.sweep, {"vary": "boost=0..1"}),
        (sim.calibrate, {"vary": "boost", "target": ["50%", "90%"]}),
        (sim.impact, {}),
        (sim.optimize, {"budget": "6k"}),
    ],
)
def test_each_study_also_as_loaded(tmp_path, study, own):
    saved(study(**FEW | own, out=tmp_path))
    saved(sim.load(tmp_path))


@pytest.mark.parametrize(
    "sides",
    [
        {"game": "solo", "faction": "Cloaks"},
        {"game": "duel", "faction": "Cloaks", "opponent": "Filth"},
        {"game": "eternal"},
        {"game": "allure", "faction": "Gath", "opponent": "Sylvan"},
    ],
)
def test_each_game(sides):
    saved(sim.run(**sides, policy="idle", games=2, threads=1, cards=True))


def test_dicts_stay_dicts_and_parts_of_a_table_can_be_saved_too():
    plain, changed = sim.run(**FEW), sim.run(**FEW, knobs={"boost": 1})
    assert saved(plain[["games", "knobs"]]).knobs[0] is None
    assert (plain.knobs[0], changed.knobs[0]["boost"]) == ({}, "1")
    both = saved(pd.concat([plain, changed], ignore_index=True))
    assert list(both.knobs) == [{"boost": None}, {"boost": "1"}]
    assert both.outcomes[0] == plain.outcomes[0]


def test_a_knob_of_numbers_and_words_in_an_experiment(tmp_path):
    (tmp_path / "a.toml").write_text("""
        defaults = { faction = "Cloaks", policy = "idle", games = 2 }
        [[study]]
        name = "a"
        kind = "sweep"
        vary = { events_per_turn = [1, "any"] }
        [[study]]
        name = "b"
        kind = "compare"
        tweak = { hit_on = 4 }
    """)
    table = sim.experiment(tmp_path / "a.toml", threads=1)
    assert list(saved(table).events_per_turn.fillna("")) == ["1", "any", ""]
    assert list(table.events_per_turn[:2]) == [1, "any"]


def test_a_table_passes_for_a_plain_one():
    table = sim.run(**FEW)
    plain = pd.DataFrame(table.to_dict("records"))
    for pair in ((plain, table), (table, plain), (pickle.loads(pickle.dumps(table)), plain)):
        pd.testing.assert_frame_equal(*pair)


def test_an_interrupted_table():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(sim.Interrupted) as stopped:
        sim.run(**FEW, on_progress=stop)
    saved(stopped.value.table)
