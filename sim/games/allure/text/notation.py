"""An action in a few words, which need nothing but the set-up."""

from sim.cardkit.prose import spaced
from sim.contract.game import Setup
from sim.games.allure.engine.actions import (
    Action,
    Kind,
    destination_of,
    detail_of,
    kind_of,
    source_of,
    target_of,
)
from sim.games.allure.engine.state import NO_CARD, Side
from sim.games.allure.hexes import NAMES, NOWHERE, Hex
from sim.games.allure.setups import abilities_of, cards_of

WITH_A_CARD = (Kind.BUY, Kind.RETURN, Kind.DISCARD, Kind.PICK, Kind.CHOOSE)


def parts_of(action: Action) -> tuple[Kind, Hex, Hex, Hex, int]:
    """Its kind, source, destination, target and detail."""
    hexes = source_of(action), destination_of(action), target_of(action)
    return Kind(kind_of(action)), *hexes, detail_of(action)


def hex_name(at: Hex) -> str:
    return "" if at == NOWHERE else NAMES[at]


class Notation:
    def __init__(self, setup: Setup, side: Side) -> None:
        self.cards = cards_of(setup, side)
        self.abilities = abilities_of(self.cards)

    def __call__(self, action: Action) -> str:
        """Such as `move D3 E4`, `attack D3 E5 from E4`, `use Roar D3 E4` or `buy Wisp C2`."""
        kind, *hexes, detail = parts_of(action)
        source, to, target = map(hex_name, hexes)
        words = [source, to, target]
        if kind == Kind.REST:
            words = []
        elif kind == Kind.ATTACK:
            words = [source, target, f"from {to}" * (to != source)]
        elif kind == Kind.USE:
            words = [self.abilities[detail].name, source, target * (target != source)]
        elif kind in WITH_A_CARD and detail != NO_CARD:
            words = [self.cards[detail].name, to]
        elif kind in WITH_A_CARD:
            words = [to or "nothing"]
        return spaced(kind.name.lower(), *words)
