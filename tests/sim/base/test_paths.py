"""How files are named in results, and which decks a folder or a pattern stands for."""

from pathlib import Path

import pytest

from sim import InputError
from sim.base.paths import shown_path, shown_paths
from sim.formats.deck_paths import deck_files


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    folder = tmp_path / "ann/work"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder


def make(*names):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return list(map(Path, names))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("cards.csv", "cards.csv"),
        ("./mine/cards.csv", "./mine/cards.csv"),
        ("{here}/mine/cards.csv", "mine/cards.csv"),
        ("{here}", "."),
        ("{here}shop/cards.csv", "cards.csv"),
        ("{here}/../secret/cards.csv", "cards.csv"),
        ("../cards.csv", "../cards.csv"),
        ("../../ann/cards.csv", "cards.csv"),
        ("../../ann/work/mine/cards.csv", "mine/cards.csv"),
        ("mine/../../secret/cards.csv", "cards.csv"),
    ],
)
def test_a_path_is_shown_without_the_folders_above_the_working_one(here, typed, shown):
    assert shown_path(typed.format(here=here)) == shown


@pytest.mark.posix
def test_links_into_and_out_of_the_working_folder(here, tmp_path):
    (tmp_path / "link").symlink_to(here)
    (here / "out").symlink_to(tmp_path)
    assert shown_path(tmp_path / "link/mine/cards.csv") == "mine/cards.csv"
    assert shown_path(here / "out/cards.csv") == "out/cards.csv"


def test_the_root_as_working_folder_hides_nothing(here, monkeypatch):
    monkeypatch.chdir(here.anchor)
    assert shown_path(here / "cards.csv") == "cards.csv"


def test_files_of_one_name_are_told_apart(here, tmp_path):
    paths = [tmp_path / "b/bot.py", tmp_path / "a/bot.py", Path("bot.py"), here / "bot.py"]
    names = shown_paths(paths)
    assert [names[path] for path in paths] == ["bot.py #2", "bot.py #3", "bot.py", "bot.py"]


def test_a_folder_is_its_deck_files_in_name_order(caplog):
    decks = make("d/a.toml", "d/B.TXT", "d/c.xlsx", "d/d.csv")
    make("d/.hidden.txt", "d/~$c.xlsx", "d/a.toml~", "d/photo.png", "d/Thumbs.db")
    assert deck_files("d") == deck_files(["d/*"]) == deck_files([Path("d"), "d/B.TXT"]) == decks
    assert not caplog.text
    make("d/e.ods", "d/old/f.txt", "d/README.txt")
    assert deck_files("d") == decks
    assert "left out e.ods, old, README.txt." in caplog.text


def test_patterns_and_names_with_brackets():
    one, two, odd, deep = make("d [v2]/1.txt", "d [v2]/2.txt", "d [v2]/[1].txt", "d [v2]/x/3.md")
    assert deck_files("d [[]v2]/?.txt") == deck_files("d [v2]/[12].txt") == [one, two]
    assert deck_files("d [v2]/[1].txt") == [odd]
    assert deck_files("**/*.md") == [deep]
    assert deck_files("d [v2]/2*") == [two]


def test_too_few_and_too_many():
    make("empty/photo.png", *(f"d/{number}.txt" for number in range(100)), "more/1.txt")
    assert len(deck_files("d")) == 100
    with pytest.raises(InputError, match="more: that makes more than 100 decks"):
        deck_files(["d", "more"])
    with pytest.raises(InputError, match=r"empty: no deck file .* in this folder"):
        deck_files("empty")
    with pytest.raises(InputError, match=r"d.\*\.csv: no deck file has this name or matches it"):
        deck_files("d/*.csv")
