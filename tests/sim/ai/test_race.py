import random

from sim.ai.race import Race, end_heat, leader, start_race
from sim.kernel.primitives import count_bits, each_bit


def run(priors, means, noise, seed=0, heats=200, indifference=0.0):
    """The winner, and the results that it took. Each heat's luck is the same for all."""
    chance = random.Random(seed)
    race = Race(trust=2, doubt=2, spread=0.1, indifference=indifference)
    race.priors[: len(priors)] = priors
    start_race(race, len(priors))
    results = 0
    while race.heats < heats and count_bits(race.runners) > 1:
        luck = chance.gauss(0, 10)
        for runner in each_bit(race.runners):
            race.results[runner] = means[runner] + luck + chance.gauss(0, noise)
            results += 1
        end_heat(race)
    return leader(race), results


def test_results_overrule_a_prior():
    winners = [run([0, -0.02, -0.04], [0.5, 0.5, 0.6], 0.07, seed)[0] for seed in range(100)]
    assert winners.count(2) >= 90


def test_a_hopeless_prior_costs_nothing():
    # Two standard errors are 2 * 0.1 / sqrt(2) = 0.141.
    assert run([0, -0.15], [0, 1], 0.0) == (0, 0)
    assert run([0, -0.13], [0, 1], 0.0)[0] == 1


def test_it_stops_when_the_runners_are_alike():
    assert run([0, 0], [0.5, 0.5], 0.0)[1] == 400
    assert run([0, 0], [0.5, 0.5], 0.0, indifference=0.02)[1] < 40
