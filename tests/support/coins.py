"""Two tiny games of known win rate. The folder beside this file registers them, as a plug-in would.

A game draws a number from 0 to 999, and is won if that is below the odds:

    chance + 100 * boost + 20 * nudge + the worth of the deck + reward (if the player is bold)

With two seats the odds are the first player's, and the second player's deck counts against them.
"""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from sim.base.knobs import Flag, Integer, Knob
from sim.base.names import Names
from sim.contract.game import BLANK, RETAIL, Deck, GameType, Metric, Setup
from sim.contract.policy import Parameter, Policy
from sim.formats.files import read_text
from sim.kernel.chance import derive, game_key, uniform_below
from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Struct, struct

ENV = {"PYTHONPATH": str(Path(__file__).parent)}  # for another process to find these games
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
    keeps_counts: bool
    counts: Annotated[Array[int], 1]
    odds: int
    reward: int
    upset: int
    number: int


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
def measure(toss: Toss, seat: int, metric: int) -> int:
    return 10 if toss.outcome != 1 + seat else 0


class Coins(GameType):
    title = "Coins"
    version = 1
    outcomes = ("win", "loss")
    presets = {"fair": {}, "kind": {"boost": 2}}  # noqa: RUF012
    metrics = {"fine": Metric("10 for a loss", is_cost=True)}  # noqa: RUF012
    deal, step, measure = map(staticmethod, (deal, step, measure))
    resolve = None

    def __init__(self, name, seats):
        self.name, self.seats = name, seats

    def narrate(self, setup, seed, index, choose):
        yield "A coin is tossed."

    def card_counts(self, setup, counts):
        return []

    def card_pool(self, card_files):
        return None

    def knobs(self, pool=None):
        return Names("knob", {knob.name: knob for knob in KNOBS})

    def factions(self, pool=None):
        return Names("faction", {name: {"name": name} for name in DECKS})

    def cards(self, pool=None):
        return [{"name": name, "faction": "Mint", "basis": "card"} for name in WORTH]

    def card_grid(self, pool):
        return list(WORTH.items())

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

    def deck_pool(self, faction, pool):
        return list(WORTH)

    def replaceable(self, setup):
        return list(dict.fromkeys(setup.deck.cards))

    def numbers_in_play(self, setup):
        return {name: setup.variant[name] for name in ("chance", "boost", "nudge", "reward")}

    def set_up(self, variant, deck, opponent=None):
        odds = variant["chance"] + 100 * variant["boost"] + 20 * variant["nudge"]
        odds += _worth(deck) - (_worth(opponent) if opponent else 0)
        toss = Toss(odds=odds, reward=variant["reward"], upset=variant["upset"])
        return Setup(self, variant, deck, toss, {}, opponent=opponent)


def _worth(deck):
    return sum(WORTH.get(card, 0) for card in deck.cards)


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


COINS, COIN_DUEL, GAMBLER = Coins("coins", 1), Coins("coin-duel", 2), Gambler()
PLAIN = {"game": "coins", "faction": "Plain", "policy": "idle", "threads": 1}
