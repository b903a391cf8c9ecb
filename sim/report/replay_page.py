"""The replay viewer: one page that draws any game's scenes and needs nothing beside it."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sim.core.contract import Row

_ASSETS = Path(__file__).with_name("viewer")


def replay_page(*recordings: Row) -> str:
    """Each is a `sim.studies.replays.recording`. Several become tabs, named by their labels."""
    pages = Environment(
        loader=FileSystemLoader(_ASSETS), autoescape=True, undefined=StrictUndefined
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = pages.get_template("page.html").render(games=recordings)
    return page.encode(errors="replace").decode()  # a file's name need not be valid Unicode
