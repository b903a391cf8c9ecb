"""Whatever is done to a file or a value, it gives a result or an input error."""

import json
import random
import re

import pytest
from user_files import SAMPLES, SETUPS, read

import sim
from sim import InputError
from sim.base.names import parse_count
from sim.games.allure.cards.phrases import read_abilities
from sim.games.summoner_wars.text.notation import parse
from sim.lab.knob_ranges import read_ranges

PIECES = [
    *"\"'[]{}=,;\t\n#./\\-+x:( 0",
    *("..", "-1", "9" * 20, "1e999", "nan", "true", "none", "[]", "{}", '""', "2020-01-01"),
    *("\u00b2", "\u0663", "\u0130", "\u2028", "\\u0000", "Wall", "Blank", "a1"),
]
VALUES = ["0", "-1", "999", "1.5", "true", '""', '"."', '"a/b"', "[]", "[[]]", "[{}]", "{}"]


def mutated(text, chance):
    """Half of the time a whole value changes, which leaves TOML and JSON well formed."""
    values = list(re.finditer(r'(?<=[=:] )("[^"\n]*"|[\w.]+|\[[^][]*\])', text))
    if values and chance.random() < 0.5:
        old = chance.choice(values)
        new = chance.choice([chance.choice(VALUES), chance.choice(values)[0]])
        return text[: old.start()] + new + text[old.end() :]
    words = re.findall(r"\w+|\W", text)
    for _ in range(chance.randint(1, 2)):
        start = chance.randrange(len(words))
        words[start : start + chance.randrange(3)] = [chance.choice(chance.choice([PIECES, words]))]
    return "".join(words)


def outcomes(reader, text, tries):
    chance, seen = random.Random(0), set()
    for _ in range(tries):
        try:
            reader(mutated(text, chance))
            seen.add("read")
        except InputError:
            seen.add("refused")
    return seen


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith(".py")])
def test_a_mutated_file(tmp_path, name):
    def reader(text):
        (tmp_path / name).write_text(text, "utf-8")
        read(tmp_path / name)

    assert "refused" in outcomes(reader, SAMPLES[name], 20)


VARIANT = SETUPS["solo"].variant
PHRASES = {
    "250k": lambda text: parse_count("games", text, 1, 10**12),
    "hand_size=1..4:2, 7": lambda text: read_ranges([text], VARIANT),
    "1, 1, 2": lambda text: VARIANT.with_knobs({"horde.waves": text}),
    "attack wall d5 d6": parse,
    "Roar: 1 mana, enemy within 1: push 1, self armor +1": lambda text: read_abilities(text, "A"),
}


@pytest.mark.parametrize("text", PHRASES)
def test_a_mutated_phrase(text):
    assert outcomes(PHRASES[text], text, 200) == {"read", "refused"}


@pytest.mark.parametrize("name", ["manifest.json", "results.json", "blocks.journal"])
def test_a_mutated_stored_run(tmp_path, no_charts, name):
    study = {"game": "coins", "policy": "random", "games": 10, "threads": 1, "out": tmp_path}
    wins = list(sim.run(**study)["wins"])

    def reader(text):
        (tmp_path / name).write_text(text, "utf-8")
        sim.load(tmp_path)
        assert list(sim.run(**study)["wins"]) == wins

    assert "read" in outcomes(reader, (tmp_path / name).read_text(), 10)


@pytest.mark.parametrize("change", [{"rows": 3}, {"rows": [3]}, {"attrs": 3}, {"rows": [{}]}])
def test_altered_results_are_refused(tmp_path, no_charts, change):
    sim.run(game="coins", policy="random", games=10, threads=1, out=tmp_path)
    path = tmp_path / "results.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=r"results.json (is damaged|was altered)"):
        sim.write_report(tmp_path)
