"""A user's game in studies, stored runs and experiments. Caves has a known best play.

Digging on is always right. The gold reaches 4 with the second find in 3 games of 10, and with the
third in 4 more. The trap is missed twice in half the games, and three times in a quarter.
"""

import pytest
from commands import talus
from own_games import CAVES, FORDS, edited

import sim
from sim.contract.registry import policies_for
from sim.own_games.loading import _read
from sim.training.self_taught import Gain

BEST = 0.3 / 2 + 0.4 / 4
ONE = {"game": CAVES, "threads": 1}


def test_the_player_teaches_itself_the_best_play_and_a_search_keeps_it():
    table = sim.run(**ONE, policy=["learned", "lookahead"], games="10k")
    assert list(table.win_rate) == pytest.approx([BEST] * 2, abs=0.015)
    assert "levelled off: the second half gained" in table.weights_source[0]


def test_training_shows_progress_is_kept_and_repeats_on_any_threads(tmp_path, monkeypatch):
    def taught(folder, threads):
        monkeypatch.setattr("sim.training.model_cache.cache_folder", lambda: tmp_path / folder)
        learner, counted = policies_for(_read(CAVES)).find("learned"), []
        return learner.schooling.finish(learner, threads, counted.append).digest, sum(counted)

    digest, games = taught("a", 1)
    assert games == 4096
    assert taught("a", 1) == (digest, 0)
    assert taught("b", 3) == (digest, 4096)


@pytest.mark.parametrize(
    ("mean", "verdict"),
    [(0.004, "levelled off"), (0.02, "nearly levelled off"), (0.04, "still rising")],
)
def test_a_gain_is_small_only_if_its_whole_interval_is(mean, verdict):
    assert str(Gain(mean, 0.01)).startswith(f"{verdict}: ")


def test_a_comparison_adapts_and_measures_the_authors_metric():
    """With no trap, four digs find under 4 gold in no game: the poorest four cards make 4."""
    row = sim.compare(**ONE, tweak={"is_safe": True}, games=400).iloc[0]
    assert row.tweaked == 1
    assert row.weights_source.startswith("adapted from self-taught")
    easy = {"is_safe": True, "goal": 9}
    table = sim.run(**ONE, knobs=easy, policy="idle", metric="gold", games=10)
    assert table.iloc[0]["mean"] == 0


def test_a_person_can_play_it_on_its_board():
    told = talus("play", "--game", CAVES, "--set", "is_safe=true", "--index", 0, typed="2\nquit\n")
    assert "dig at 3" in told.stdout
    assert "Gold " in told.stdout
    assert "trap" not in told.stdout


@pytest.mark.parametrize("changed", ["fords.py", "fords.csv"])
def test_a_stored_run_goes_on_when_moved_and_notices_a_change(tmp_path, changed, played, no_charts):
    (moved := tmp_path / "moved").mkdir()
    run = {"faction": "Wardens", "opponent": "Drovers", "policy": "random", "games": 10}
    run |= {"threads": 1, "out": tmp_path / "run"}
    sim.run(game=FORDS, **run)
    played.clear()
    path, _ = edited(moved, FORDS)
    sim.run(game=path, **run)
    assert played == []
    file = moved / changed
    file.write_text(file.read_text().replace("ROOM = 3", "ROOM = 2").replace("3,5,8", "3,5,7"))
    with pytest.raises(sim.InputError, match=r"What differs: .*game file"):
        sim.run(game=path, **run)


def test_a_constant_from_another_file_is_part_of_the_game(tmp_path):
    path, _ = edited(
        tmp_path, FORDS, "ROOM = 3", f"ROOM = int(open({str(tmp_path / 'n')!r}).read())"
    )
    fingerprints = set()
    for room in "23":
        (tmp_path / "n").write_text(room)
        fingerprints.add(_read(path).files.fingerprint)
    assert len(fingerprints) == 2


def test_an_experiment_finds_the_game_beside_its_file(tmp_path):
    edited(tmp_path, FORDS)
    (file := tmp_path / "plan.toml").write_text(
        '[defaults]\ngame = "fords.py"\npolicy = "idle"\ngames = 10\n[variants.short.knobs]\n'
        'rounds = 2\n[[study]]\nname = "a"\nkind = "run"\nrules = "short"\n'
    )
    table = sim.experiment(file, threads=1)
    assert set(table.mean_turns) == {4}
    assert all(outcomes["draw"] == 10 for outcomes in table.outcomes)


def test_cards_are_counted_for_the_seat_that_plays_them():
    """One round, in which the first player can afford every card, and the second only a rest."""
    knobs = {"rounds": 1, "income": 0, "head_start": 9, "hand_size": 1}
    sides = {"faction": "Wardens", "opponent": "Drovers", "policy": "random"}
    row = sim.run(game=FORDS, **sides, knobs=knobs, cards=True, games=400, threads=1).iloc[0]
    assert sum(card["copies"] for card in row.cards) == 14
    assert sum(card["played"] for card in row.cards) == row.wins  # a lone troop wins
    assert row.wins == pytest.approx(200 * 3 / 4, abs=20)
