"""Fills a page's template. Every value is escaped, so a user's text stays text."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def render(template: str, **values: object) -> str:
    path = Path(__file__).with_name("assets") / template
    pages = Environment(
        loader=FileSystemLoader(path.parent), autoescape=True, undefined=StrictUndefined
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = pages.get_template(path.name).render(values)
    return page.encode(errors="replace").decode()  # a file's name need not be valid Unicode
