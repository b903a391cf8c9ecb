"""All tests, and the processes that they start, run with bounds checking and their own cache."""

import os
from pathlib import Path

import pytest
from browsing import browser, visit  # noqa: F401
from hypothesis import settings

os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("TALUS_CACHE_DIR", str(Path(__file__).parents[1] / "build" / "test-cache"))
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
