"""A short way to write a position, resolve it and look at the result."""

import re

from sim.base.errors import located
from sim.formats.files import inline_toml
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.engine.state import HORDE, NOBODY, PLAYER
from sim.games.summoner_wars.engine.turn import link_phases
from sim.games.summoner_wars.text.position import read_position
from sim.games.summoner_wars.text.resolve import play_out

STILL = {"horde.steps": 0}
NO_WAVES = {"horde.wave": 0, "horde.late_wave": 0}


def _entries(units, side):
    """`"c1 Selundar, d4 Hydrake 2"`: a square, a card and its wounds."""
    for unit in filter(None, units.split(", ")):
        square, card, wounds = re.fullmatch(r"(\w\d) (.+?)(?: (\d+))?", unit).groups()
        yield {"square": square, "card": card, "side": side, "wounds": int(wounds or 0)}


class Result:
    def __init__(self, resolution):
        vars(self).update(resolution.summary)
        self.text = "\n".join(resolution.lines)
        rolls = re.findall(r"rolls ((?:\d ?)+)", self.text)
        self.rolled = [int(face) for faces in rolls for face in faces.split()]

    def _side(self, side):
        return ", ".join(
            f"{entry['square']} {entry['card']} {entry['wounds'] or ''}".strip()
            for entry in sorted(self.board, key=lambda entry: entry["square"])
            if entry["side"] == side
        )

    @property
    def mine(self):
        return self._side("player")

    @property
    def horde(self):
        return self._side("horde")

    def at(self, square):
        """The topmost card."""
        return [entry for entry in self.board if entry["square"] == square][-1]


def write_position(
    path, mine="", horde="", *actions, knobs=None, rules=None, extras=None, **fields
):
    """Unless a test says otherwise, nothing enters, and every unscripted die is a 1.

    Returns the variant to play it under.
    """
    board = [*_entries(mine, "player"), *_entries(horde, "horde")]
    dice = {
        "spawn": fields.pop("spawn", []),
        "attack": [*fields.pop("attack", []), *[1] * 40],
        "ability": [*fields.pop("ability", []), *[1] * 40],
    }
    has_piles = "horde_pile" in fields or "horde_reserve" in fields
    position = {
        "faction": "Shadow Elves",
        "board": [entry | (extras or {}).get(entry["square"], {}) for entry in board],
        "actions": list(actions),
        "dice": dice,
        **({} if has_piles else {"horde_reserve": ["Reaper"]}),
        **fields,
    }
    path.write_text("\n".join(f"{key} = {inline_toml(value)}" for key, value in position.items()))
    return SOLO.variant(rules, ({} if has_piles else NO_WAVES) | (knobs or {}))


def _make_it_a_duel(rules):
    """The horde's cards become a second player's."""
    rules.automaton = NOBODY
    rules.usable[HORDE] = rules.usable[PLAYER]
    for hook in Hook:
        rules.with_hook[HORDE][hook] = rules.with_hook[PLAYER][hook]
    link_phases(rules)


def play(path, *args, turns=1, opponent=False, **kwargs):
    """`turns`: play on through further turns. `opponent`: a duel, with both sides' actions."""
    position = read_position(path, write_position(path, *args, **kwargs), 0)
    if opponent:
        _make_it_a_duel(position.table.game.rules)
    with located(path):
        return Result(play_out(position, turns))
