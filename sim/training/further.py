"""Trains a finished network further: to adapt it for a study, or for `talus tune`."""

from collections.abc import Callable, Sequence

from sim.ai.learned.models import LookingEncoder, Model
from sim.ai.learned.policy import Learned
from sim.ai.network_files import network_from, rows_of
from sim.base import interrupts
from sim.base.version import own_version
from sim.batch.fingerprints import digest
from sim.contract.game import Setup
from sim.training.actor_critic import OnBatch, Plan, PlayerFor, Trainer
from sim.training.self_play import SelfPlay
from sim.training.twin_fit import refit

_ENTROPIES = 5e-3, 2e-3
_LAST_RATE = 0.25  # of the first


def plan_for(learner: Learned, games: int, seed: int = 0) -> Plan:
    rate, minibatch_games = learner.adaptation.rate, learner.adaptation.minibatch_games
    return Plan(games, (rate, rate * _LAST_RATE), _ENTROPIES, seed, minibatch_games)


def key_of(learner: Learned, plan: Plan, course: object) -> str:
    """The same for any training that gives the same model. `course` describes the set-ups."""
    return digest([own_version(), learner.version, learner.fingerprint, plan, course])


def trained(
    start: Model,
    course: Sequence[Setup],
    plan: Plan,
    threads: int,
    count: Callable[[int], object],
    opponent: PlayerFor | None = None,
) -> Model:
    """`count` is told of the games as they are played."""

    def on_batch(games: int) -> None:
        count(games)
        if interrupts.is_pressed():
            raise KeyboardInterrupt

    if isinstance(start.encoder, LookingEncoder):
        with interrupts.heeded():
            return Model(
                _fitted(start.encoder, course, plan, threads, on_batch), start.named_rows()
            )
    model = start.copy()
    for setup in course:
        model.meet_rules(setup)
    with interrupts.heeded():
        trainer = Trainer(model, course, opponent=opponent)
        for _ in trainer.train(plan, threads, on_batch):
            pass
    return trainer.averaged()


def _fitted(
    start: LookingEncoder, course: Sequence[Setup], plan: Plan, threads: int, on_batch: OnBatch
) -> LookingEncoder:
    """Games spent on the network that corrects such a look gain nothing."""
    encoder, plays = start.with_values(network_from(rows_of(start.values))), []
    for setup in course:
        policy, weights = encoder.student(setup)
        plays.append(SelfPlay(setup, policy, [weights]))
    for games in refit(encoder.values, plays, plan.games, plan.rates, plan.seed, threads):
        on_batch(games)
    return encoder
