"""The manual's links lead somewhere, and the files that it names exist."""

import csv
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "results/README.md"])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_every_relative_link_resolves(page):
    links = re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"]+)', prose(page))
    assert [link for link in links if not resolves(page, link)] == []


@each_page
def test_every_path_into_the_project_exists(page):
    folders = "sim|policies|scripts|tests|docs|experiments|notebooks"
    paths = re.findall(rf"(?<![\w/.-])(?:{folders})/[\w/.-]*\w", page.read_text())
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"\(docs/([\w-]+\.md)\)", (ROOT / "README.md").read_text())
    assert {page.name for page in ROOT.glob("docs/*.md")} - set(listed) == set()


def test_the_readmes_finding_is_the_studys():
    with (ROOT / "results/solo-remedies/summary.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["study"] == "An even set"]
    before, after = ([float(row[key]) for row in rows] for key in ("baseline", "win_rate"))
    changes = sum(row["changes"].count(" to ") for row in rows)
    readme = " ".join((ROOT / "README.md").read_text().split())
    assert f"from {min(before):.0%} to {max(before):.0%} of their games" in readme
    assert f"Changing {changes} numbers" in readme
    assert f"all {len(rows)} factions to between {min(after):.0%} and {max(after):.0%}" in readme
