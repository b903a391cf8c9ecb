"""The replay viewer: one page that draws any game's scenes and needs nothing beside it."""

from sim.core.contract import Row
from sim.report.pages import render


def replay_page(*recordings: Row) -> str:
    """Each is a `sim.studies.replays.recording`. Several become tabs, named by their labels."""
    return render("viewer/page.html", games=recordings)
