"""Each kind of file that users write: a clean sample, and what Talus makes of one."""

import io
import json
import zipfile
from pathlib import Path

from sim.ai.players import find_player
from sim.formats.grids import csv_bytes, xlsx_bytes
from sim.games.allure import ALLURE
from sim.games.eternal import ETERNAL
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.text.position import read_position
from sim.runs.experiment_files import read_experiment

ROOT = Path(__file__).parents[2]
GAMES = {"solo": SOLO, "eternal": ETERNAL, "allure": ALLURE}
FACTIONS = {"solo": "Shadow Elves", "eternal": "Open", "allure": "Gath"}
SETUPS = {name: game.set_up(game.variant(), FACTIONS[name]) for name, game in GAMES.items()}
WEIGHTS = {"format": 1, "game": "solo", "policy": "heuristic", "policy_version": 1}


def read(path):
    """The file is called GAME-KIND, with any ending."""
    name, kind = path.name.partition(".")[0].split("-")
    game, setup = GAMES[name], SETUPS[name]
    match kind:
        case "deck" | "kingdom":
            return dict(game.deck_counts(game.read_deck(path, setup.variant.cards)))
        case "cards":
            return game.cards(game.card_pool([path]))
        case "rules":
            return game.variant(path).changes
        case "position" if game is SOLO:
            position = read_position(path, setup.variant, 0)
            return bytes(position.table.game), position.actions
        case "position":
            return game.resolve(path, setup.variant, 0).summary
        case "experiment":
            return [(part.name, part.arguments) for part in read_experiment(path).parts]
        case "weights" | "policy":
            player = find_player(path, setup)
            return player.weights, player.policy.is_compiled
    raise AssertionError(kind)


def _text(path):
    return (ROOT / path).read_text()


def _deck(name, suffix):
    return GAMES[name].deck_bytes(SETUPS[name].deck, suffix).decode()


SAMPLES = {
    **{f"{n}-deck{end}": _deck(n, end) for n in GAMES for end in (".toml", ".txt", ".csv")},
    "solo-cards.toml": _text("docs/examples/stormcaller.toml"),
    "solo-cards.csv": _text("docs/examples/cards.csv"),
    "eternal-cards.toml": '[[card]]\nname = "Caf\u00e9 Guard"\ntype = "unit"\ncost = 3\n'
    'strength = 2\nskills = ["flying"]\nabilities = [{ do = "draw", amount = 1 }]\n',
    "eternal-cards.csv": "name,type,cost,influence,abilities\n"
    'Spark,spell,2,fire,"{ do = ""damage"", amount = 1, target = ""enemy"" }"\n',
    "allure-cards.toml": _text("tests/support/allure-cards.toml"),
    "allure-cards.csv": csv_bytes(ALLURE.card_grid(ALLURE.card_pool([]))[:4]).decode(),
    "solo-rules.toml": _text("docs/examples/gentle.toml"),
    "eternal-rules.toml": 'preset = "legendary"\n[knobs]\nmercenary_count = 6\n',
    "allure-rules.toml": 'format = 1\n[knobs]\ngold_hexes = ["a4", "e4"]\nround_income = 4\n',
    "solo-position.toml": _text("docs/examples/position.toml"),
    "eternal-position.toml": 'level = 2\nhand = ["Diplomacy"]\nactions = ["play Diplomacy"]\n'
    'eremot_in_play = [{ card = "Acquisitive Crow", strength = 3 }]\n',
    "solo-experiment.toml": _text("experiments/first-questions.toml"),
    "solo-weights.json": json.dumps(
        WEIGHTS | {"weights": {"breach": 70, "keep.shadow-elves.scout": -1.5}}, indent=1
    ),
    "solo-policy.py": _text("docs/examples/my_bot.py"),
}
SHEET = "xl/worksheets/sheet1.xml"


def workbook_with(edits, compression=zipfile.ZIP_DEFLATED):
    """A deck of six Scouts, with (old, new) replaced in the named parts."""
    clean = zipfile.ZipFile(io.BytesIO(xlsx_bytes([("card", "count"), ("Scout", 6)])))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name in clean.namelist():
            old, new = edits.get(name, ("", ""))
            text = clean.read(name).decode()
            assert old in text
            archive.writestr(name, text.replace(old, new, 1))
    return data.getvalue()
