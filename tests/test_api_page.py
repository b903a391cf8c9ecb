"""docs/api.md lists the whole public API, and every stored format with its version."""

import importlib
import inspect
import json
import re
from pathlib import Path

import pytest

import sim
from sim.contract.registry import find_game
from sim.lab.options import Running, StudyOptions

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/api.md").read_text()


def table(heading):
    """The second cell of each row, by its first."""
    rows = re.search(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE)[1]
    return {key.strip("`"): cell for key, cell in re.findall(r"(?m)^\| (.+?) \| (.+?) \|", rows)}


def names_in(cell):
    return set(re.findall(r"`(\w+)`", cell))


def as_listed(name):
    thing = getattr(sim, name)
    if inspect.isclass(thing):
        return name
    signature = inspect.signature(thing)
    bare = [p.replace(annotation=p.empty, default=p.empty) for p in signature.parameters.values()]
    return f"{name}{inspect.Signature(bare)}"


def test_it_lists_every_name_of_sim_with_its_parameters():
    assert set(table("name")) == set(map(as_listed, sim.__all__))


def test_it_lists_every_keyword():
    running, shared = (names_in(table("group")[group]) for group in ("running", "shared"))
    assert (running, shared) == (set(Running.model_fields), set(StudyOptions.model_fields))


def test_it_lists_every_public_module_with_its_names():
    modules = [f"sim.{path.stem}" for path in ROOT.glob("sim/[!_]*.py")]
    exported = {name: set(importlib.import_module(name).__all__) for name in modules}
    assert {name: names_in(cell) for name, cell in table("module").items()} == exported


def option(keyword, game="solo"):
    return lambda path: sim.run(game=game, games=1, **{keyword: path})


def position(game):
    return lambda path: find_game(game).resolve(path, find_game(game).variant(), 0)


READERS = {
    "stored run": ("manifest.json", lambda path: sim.load(path.parent)),
    "experiment": ("a.toml", sim.experiment),
    "rules file": ("a.toml", option("rules")),
    "weights": ("a.json", option("policy")),
    "Summoner Wars deck": ("a.toml", option("deck")),
    "Summoner Wars card file": ("a.toml", option("card_files")),
    "Summoner Wars position": ("a.toml", position("solo")),
    "second-edition position": ("a.toml", position("second-edition")),
    "Eternal deck": ("a.toml", option("deck", "eternal")),
    "Eternal card file": ("a.toml", option("card_files", "eternal")),
    "Eternal position": ("a.toml", position("eternal")),
    "Allure kingdom": ("a.toml", option("deck", "allure")),
    "Allure card file": ("a.toml", option("card_files", "allure")),
}
VERSIONS = {name: int(cell) for name, cell in table("format").items()}


def test_it_lists_every_format():
    sources = "".join(path.read_text() for path in (ROOT / "sim").rglob("*.py"))
    assert VERSIONS.keys() == READERS.keys()
    # The games share one format of decks, and one of card files.
    kinds = {
        (re.sub(r".* (deck|kingdom)$", "deck", re.sub(".* card", "card", name)), version)
        for name, version in VERSIONS.items()
    }
    declared = map(int, re.findall(r"(?m)^FORMAT = (\d+)", sources))
    assert sorted(declared) == sorted(version for _, version in kinds)


@pytest.mark.parametrize("name", READERS)
def test_the_listed_version_is_the_last_that_is_read(name, tmp_path):
    path, read = tmp_path / READERS[name][0], READERS[name][1]

    def complaint(version):
        """Only a stored run has the key `talus`, and then its results are missing."""
        as_json = json.dumps({"format": version, "talus": "9"})
        path.write_text(as_json if path.suffix == ".json" else f'format = {version}\ntalus = "9"')
        with pytest.raises(sim.InputError) as refusal:
            read(path)
        return str(refusal.value)

    assert re.search("unknown key 'talus'|unfinished", complaint(VERSIONS[name]))
    assert "is newer than this Talus. Upgrade" in complaint(VERSIONS[name] + 1)
