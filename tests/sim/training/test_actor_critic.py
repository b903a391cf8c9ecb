"""Training, on a coin toss whose odds follow from arithmetic."""

import pytest
from coin_encoder import CoinEncoder, opinion
from coins import COIN, GAMBLER

from sim.ai.learned.models import Model
from sim.ai.learned.network import Agent
from sim.ai.network import chance_from
from sim.ai.players import Player
from sim.batch.defaults import MOST_GAMES
from sim.kernel.structs import on_fresh_pages
from sim.training.actor_critic import Plan, Trainer
from sim.training.backpropagation import Gradient
from sim.training.episodes import Episode, _lift_rare

BOLD, TIMID = 1, 0
PAYS, COSTS = (
    COIN.set_up(COIN.variant(None, {"chance": 500, "reward": reward}), "Player")
    for reward in (300, -300)
)
PLAN = Plan(40_000, (4e-3, 4e-4), (1e-2, 1e-3), seed=0, minibatch_games=4)


def trained(plan=PLAN, threads=1, teacher=None):
    trainer = Trainer(Model(CoinEncoder()), [PAYS, COSTS], teacher)
    rounds = list(trainer.train(plan, threads))
    return trainer.averaged(), rounds


def test_it_learns_the_better_action_and_its_odds_from_a_cards_trait():
    model, rounds = trained()
    for setup, best, odds in ((PAYS, BOLD, 0.8), (COSTS, TIMID, 0.5)):
        agent, choice = opinion(model, setup)
        assert choice == best
        # A loss counts for 0.3 of a win times the square of its progress, which here is about 0.96.
        assert chance_from(agent.log_odds) == pytest.approx(
            odds + (1 - odds) * 0.3 * 0.96**2, abs=0.03
        )
    assert rounds[-1].games == PLAN.games
    assert rounds[-2].win_rate == pytest.approx(0.65, abs=0.04)


def test_it_imitates_a_teacher_even_where_the_teacher_is_wrong():
    model, _ = trained(PLAN._replace(games=10_000), 1, lambda _: Player("", GAMBLER, {"nerve": 1}))
    assert [opinion(model, setup)[1] for setup in (PAYS, COSTS)] == [BOLD, BOLD]


def test_a_lift_raises_each_rare_sort_of_action_at_the_cost_of_the_usual_ones():
    agent, episode, gradient = map(on_fresh_pages, (Agent, Episode, Gradient))
    encoding = episode.encodings[0]
    encoding.action_count = 5
    for index, (sort, score) in enumerate([(0, 0), (0, -12), (1, -12), (2, -12), (2, -12)]):
        encoding.actions[index].sort, agent.scores[index] = sort, score
    _lift_rare(agent, episode, gradient, 1.0, 0)
    assert gradient.scores[:5] == pytest.approx([2, 0, -1, -0.5, -0.5])


def test_the_seed_changes_the_model_and_the_threads_do_not():
    short = PLAN._replace(games=2000)
    one, three = (trained(short, threads)[0].digest for threads in (1, 3))
    assert one == three != trained(short._replace(seed=1))[0].digest


def test_it_plays_no_game_that_a_run_can_report(monkeypatch):
    firsts, play = [], Trainer._play

    def spy(trainer, shard, seated, minibatch, rival):
        firsts.append(minibatch.first)
        return play(trainer, shard, seated, minibatch, rival)

    monkeypatch.setattr(Trainer, "_play", spy)
    trained(PLAN._replace(games=256))
    assert firsts == list(range(MOST_GAMES, MOST_GAMES + 256, 4))
