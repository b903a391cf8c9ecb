import numpy as np
import pytest
from games import match

from sim.ai.network import Accumulator, add, chance_from, log_odds, read_network_in, sum_board
from sim.ai.network_files import rows_of
from sim.ai.samples import AMOUNT_UNIT, SampleLog
from sim.kernel.jit import compiled
from sim.kernel.structs import on_fresh_pages, pointer_to
from sim.training import network_fit
from sim.training.network_fit import Pace, fresh_network, learn
from sim.training.optimiser import Learner, ShortBuffer, optimise
from sim.training.self_play import SelfPlay


@pytest.mark.parametrize("offset", [0.0, 1.0])
def test_descent_fits_what_no_single_layer_can_less_what_the_policy_adds(offset):
    exclusive_or = {(3000, 3002): 0.1, (3000, 3003): 0.8, (3001, 3002): 0.8, (3001, 3003): 0.1}
    learner, buffer = on_fresh_pages(Learner), on_fresh_pages(ShortBuffer)
    buffer.count = len(exclusive_or)
    rows_of(learner.network)[:] = rows_of(fresh_network(0))
    for sample, (features, target) in zip(buffer.samples, exclusive_or.items(), strict=False):
        sample.target, sample.offset, sample.count = target, offset, 2
        sample.indices[:2], sample.amounts[:2] = features, [AMOUNT_UNIT] * 2
    compiled(optimise, Buffer=ShortBuffer)(learner, buffer, 600, 0.005, 20.0)
    for features, target in exclusive_or.items():
        accumulator = Accumulator(network=pointer_to(learner.average))
        read_network_in(accumulator, 0)
        for feature in features:
            add(accumulator.board, feature, 1.0)
        sum_board(accumulator)
        assert chance_from(log_odds(accumulator) + offset) == pytest.approx(target, abs=0.01)


def self_play(network, knobs):
    played = match("Guild Dwarves", "heuristic", knobs)
    policy = played.player.policy.with_values(network)
    return SelfPlay(played.setup, policy, [played.player.weights])


def test_with_a_full_trace_every_target_is_the_end_of_its_game():
    sample_log = SampleLog()
    easy = {"horde.steps": 1, "horde.wave": 1, "horde.late_wave": 1, "starting_magic": 20}
    for index in range(4):
        wins = self_play(fresh_network(0), easy).play([sample_log], 1.0, 0, range(index, index + 1))
        (target,) = {sample.target for sample in sample_log.samples[: sample_log.count]}
        assert (target == 1) == (wins == 1)


@pytest.mark.slow
@pytest.mark.thorough
def test_it_learns_that_a_game_is_hopeless_and_alike_on_any_threads(monkeypatch):
    monkeypatch.setattr(network_fit, "GAMES_A_ROUND", 512)
    monkeypatch.setattr(network_fit, "_REGIMEN", network_fit._REGIMEN._replace(readings=20.0))
    hopeless = {"horde.wave": 6, "attacks_per_turn": 0}
    networks = [fresh_network(0), fresh_network(0)]
    for threads, network in enumerate(networks, start=1):
        course, paces = [self_play(network, hopeless)], (Pace(0.02, 1.0),) * 2
        first, *_, last = learn(network, course, 4 * 512, paces, 0, threads)
    assert np.array_equal(*map(rows_of, networks))
    assert first.games < last.games
    assert last.error < 0.05  # a fresh network says 0.5 where the truth is 0
