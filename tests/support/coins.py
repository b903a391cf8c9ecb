"""Tiny games of known win rate. The folder beside this file registers them, as a plug-in would.

A game draws a number from 0 to 999, and is won if that is below the odds:

    chance + 100 * boost + 20 * nudge + the worth of the deck + reward (if the player is bold)

With two seats the odds are the first player's, and the second player's deck counts against them.
"""

import os
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from sim.base.knobs import Flag, Integer, Knob
from sim.base.names import Names
from sim.contract.capabilities import HasCardFiles, HasDecks, HasMetrics, HasScenes
from sim.contract.game import BLANK, RETAIL, Deck, GameType, Metric, Setup
from sim.contract.policy import Parameter, Policy
from sim.formats.files import read_bytes, read_text
from sim.kernel.chance import derive, game_key, uniform_below
from sim.kernel.kernels import kernel
from sim.kernel.primitives import copy_bytes
from sim.kernel.structs import Array, Struct, clone, size_of, struct
from sim.lab.options import StudyOptions

# For another process to find these games.
ENV = {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), str(Path(__file__).parents[2])])}
WORTH = {"Gold": 150, "Silver": 80, "Copper": 20, "Dud": 0, "Curse": -100}
MOST_COPIES = {"Gold": 1, "Silver": 2}
DECKS = {
    "Plain": ("Dud",) * 4,
    "Red": ("Copper", "Copper", "Curse", "Dud"),
    "Blue": ("Dud", "Dud", "Dud", "Silver"),
}
KNOBS = [
    Knob("chance", 500, Integer(0, 1000), "in thousandths"),
    Knob("boost", 0, Integer(-9, 9), "100 thousandths each"),
    Knob("nudge", 0, Integer(-9, 9), "20 thousandths each"),
    Knob("reward", 0, Integer(-1000, 1000), "for being bold"),
    Knob("upset", 0, Integer(0, 1000), "thousandths of the games that draw another number"),
    Knob("idle", False, Flag(), "changes nothing"),
]


@struct
class Toss(Struct):
    outcome: int
    seat: int
    turn: int
    decisions: int
    progress: float
    policy_key: int
    action_count: int
    actions: Annotated[Array[int], 2]
    odds: int
    reward: int
    upset: int
    number: int


TOSS_BYTES = size_of(Toss)


@kernel
def deal(toss: Toss, seed: int, index: int) -> None:
    key = game_key(seed, index)
    is_upset = uniform_below(derive(key, 0), 1000) < toss.upset
    toss.number = uniform_below(derive(key, 2 if is_upset else 1), 1000)
    toss.policy_key = derive(key, 3)
    toss.outcome = toss.decisions = 0
    toss.action_count = 2
    toss.actions[1] = 1


@kernel
def step(toss: Toss, action: int) -> None:
    has_won = toss.number < toss.odds + action * toss.reward
    toss.outcome = 1 if has_won else 2
    toss.turn = 1 + toss.number // 100
    toss.progress = 1.0 if has_won else max(0.0, 1.0 - (toss.number - toss.odds) / 3000)


@kernel
def determinize(copy: Toss, toss: Toss, key: int) -> None:
    copy_bytes(copy, toss, TOSS_BYTES)
    copy.number = uniform_below(derive(key, 1), 1000)


@kernel
def measure(toss: Toss, seat: int, metric: int) -> int:
    return 10 if toss.outcome != 1 + seat else 0


class Coin(GameType):
    """All that a game must give."""

    name = "coin"
    outcomes = ("win", "loss")
    deal, step, determinize = map(staticmethod, (deal, step, determinize))

    def knobs(self, pool=None):
        return Names("knob", {knob.name: knob for knob in KNOBS})

    def set_up(self, variant, deck, opponent=None):
        odds = variant["chance"] + 100 * variant["boost"] + 20 * variant["nudge"]
        toss = Toss(odds=odds, reward=variant["reward"], upset=variant["upset"])
        return Setup(self, variant, self.as_deck(deck, variant), toss, {}, opponent=opponent)


class Coins(Coin, HasDecks, HasCardFiles, HasMetrics, HasScenes):
    """A card file's line such as `Gold 200` changes a card's worth."""

    title = "Coins"
    presets = {"fair": {}, "kind": {"boost": 2}}  # noqa: RUF012
    metrics = {"fine": Metric("10 for a loss", is_cost=True)}  # noqa: RUF012
    measure = staticmethod(measure)

    def __init__(self, name, seats):
        self.name, self.seats = name, seats

    def narrate(self, setup, seed, index, choose):
        toss = clone(setup.record)
        deal(toss, seed, index)
        step(toss, choose(toss))
        yield f"A coin is tossed. It shows {toss.number}: a {self.outcomes[toss.outcome - 1]}."

    def card_pool(self, card_files):
        lines = "\n".join(read_bytes(path).decode() for path in card_files)
        changed = {name: int(n) for name, n in re.findall(r"(?m)^(\w+) (-?\d+)$", lines)}
        return tuple((WORTH | changed).items())

    def factions(self, pool=None):
        return Names("faction", {name: {"name": name} for name in DECKS})

    def cards(self, pool=None):
        return [{"name": name, "faction": "Mint", "basis": "card"} for name in WORTH]

    def card_grid(self, pool):
        return pool

    def retail_deck(self, faction, pool):
        name = self.factions().find(faction)["name"]
        return Deck(RETAIL, name, DECKS[name], {"cards": "card"})

    def read_deck(self, path, pool):
        faction, *names = read_text(path).split()
        return self.build_deck(faction, names, pool)

    def deck_bytes(self, deck, suffix):
        return " ".join([deck.faction, *deck.cards]).encode()

    def card_names(self, deck):
        return list(deck.cards)

    def build_deck(self, faction, names, pool, dealt_as=None):
        known = Names("card", {name: name for name in (*WORTH, BLANK)})
        cards = [known.find(name) for name in names]
        broken = tuple(
            f"too much {c}" for c, n in Counter(cards).items() if n > MOST_COPIES.get(c, 4)
        )
        cards = tuple(cards if dealt_as else sorted(cards))
        return Deck("own", faction, cards, {"cards": "user"}, broken, dealt_as)

    def deck_pool(self, deck, pool):
        return list(WORTH)

    def numbers_in_play(self, setup):
        return {name: setup.variant[name] for name in ("chance", "boost", "nudge", "reward")}

    def set_up(self, variant, deck, opponent=None):
        setup, worth = super().set_up(variant, deck, opponent), Counter(dict(variant.cards))
        for side, sign in ((setup.deck, 1), (opponent, -1)):
            setup.record.odds += sign * sum(worth[card] for card in (side.cards if side else ()))
        return setup


@struct
class Nerve(Struct):
    thousandths: int


@kernel
def gamble(toss: Toss, nerve: Nerve, step: Callable[[Toss, int], None]) -> int:
    return 1 if uniform_below(toss.policy_key, 1000) < nerve.thousandths else 0


class Gambler(Policy):
    name = "gambler"
    summary = "Is bold in the share of games that its one weight gives."
    version = 1
    memory_type = Nerve
    choose = staticmethod(gamble)

    def memory(self, setup, weights):
        return Nerve(int(1000 * weights.get("nerve", 0.5)))

    def parameters(self, setup):
        return {"nerve": Parameter(0.5, 1.0)}

    def weight_names(self):
        return ["nerve"]


COIN, COINS, COIN_DUEL, GAMBLER = Coin(), Coins("coins", 1), Coins("coin-duel", 2), Gambler()
PLAIN = {"game": "coins", "faction": "Plain", "policy": "idle", "threads": 1}


def options_of(keywords):
    return StudyOptions(**{key: keywords[key] for key in keywords if key != "threads"})
