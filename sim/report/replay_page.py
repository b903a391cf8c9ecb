"""The replay viewer: one page that draws any game's scenes and needs nothing beside it."""

from sim.contract.game import Row
from sim.report.pages import render


def replay_page(*recordings: Row) -> str:
    """Each is a `sim.lab.replays.recording`. Several become tabs, named by their labels."""
    return render("viewer/page.html", games=recordings)
