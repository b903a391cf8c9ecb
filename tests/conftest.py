"""All tests, and the processes that they start, run with bounds checking and their own cache."""

import os
from collections import Counter
from pathlib import Path

import pytest
from browsing import browser, visit  # noqa: F401
from hypothesis import settings

os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("TALUS_CACHE_DIR", str(Path(__file__).parents[1] / "build" / "test-cache"))
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if os.name == "nt" and item.get_closest_marker("posix"):
        pytest.skip("needs Linux or macOS")


def pytest_terminal_summary(terminalreporter):
    """The games that the soak test played."""
    games = Counter()
    for report in terminalreporter.stats.get("passed", []):
        for game, count in report.user_properties:
            games[game] += count
    for game, count in games.most_common():
        terminalreporter.write_line(f"{count:,} checked games of {game}")


def _learners():
    from sim.contract.registry import find_game, policies_for

    games = ("solo", "duel", "second-edition", "eternal", "allure")
    return [policies_for(find_game(name)).find("learned") for name in games]


@pytest.fixture(autouse=True, scope="session")
def _no_default_adaptation():
    """It would add half a minute to each test that changes a rule. See `adapting`."""
    for learner in _learners():
        learner.adaptation = learner.adaptation._replace(games=0)


@pytest.fixture
def adapting(monkeypatch, tmp_path):
    """The default adaptation, in 64 games a side. Returns the course and plan of each training."""
    from sim.training import further
    from sim.training.actor_critic import Trainer

    for learner in _learners():
        monkeypatch.setattr(learner, "adaptation", learner.adaptation._replace(games=64))
    monkeypatch.setattr("sim.training.model_cache.cache_folder", lambda: tmp_path / "cache")
    trainings, make, train = [], Trainer.__init__, Trainer.train
    fit = further._fitted

    def made(trainer, model, course, *others, **more):
        trainer.course = course
        make(trainer, model, course, *others, **more)

    def trained(trainer, plan, *others):
        trainings.append((trainer.course, plan))
        return train(trainer, plan, *others)

    def fitted(encoder, course, plan, *others):
        trainings.append((course, plan))
        return fit(encoder, course, plan, *others)

    monkeypatch.setattr(further, "_fitted", fitted)
    monkeypatch.setattr(Trainer, "__init__", made)
    monkeypatch.setattr(Trainer, "train", trained)
    return trainings


@pytest.fixture
def played(monkeypatch):
    """The indices of every call that really plays games in this process."""
    from sim.batch.game_loop import Match

    spans, play = [], Match.play_logged

    def spy(match, seed, first, count):
        spans.append(range(first, first + count))
        return play(match, seed, first, count)

    monkeypatch.setattr(Match, "play_logged", spy)
    return spans


@pytest.fixture
def no_charts(monkeypatch):
    """Drawing, and recording example games, take far longer than a small study."""
    monkeypatch.setattr("sim.runs.execution.examples", lambda wishes, seed: [])
    monkeypatch.setattr("sim.report.charts.drawings.chart_files", lambda findings: {})


@pytest.fixture
def play(tmp_path):
    """Resolves a position; see `positions.play`."""
    from positions import play

    return lambda *args, **kwargs: play(tmp_path / "position.toml", *args, **kwargs)
