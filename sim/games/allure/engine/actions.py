"""An action is one word: its kind, a source, a destination, a target and a detail."""

from enum import auto

from sim.base.errors import InputError
from sim.games.allure.engine.state import MOST_ACTIONS, Game
from sim.games.allure.hexes import NOWHERE, Hex, Hexes
from sim.kernel.kernels import Codes, kernel
from sim.kernel.primitives import each_bit

Action = int

TO, TARGET, DETAIL = 16, 24, 32  # where each part starts
_SOURCE = 8
_PART = 0xFF


class Kind(Codes):
    PASS = auto()
    REST = auto()  # exhaust the Fountain
    SKIP = auto()
    MOVE = auto()
    ATTACK = auto()  # in melee, from its destination
    SHOOT = auto()
    TRAMPLE = auto()  # the detail is the movement left
    USE = auto()  # the detail is the ability, and in the rest a card
    BUY = auto()
    SUMMON = auto()
    RETURN = auto()
    # Within a turn.
    DONE = auto()
    ADVANCE = auto()
    CHOOSE = auto()  # the hex that an effect asks for
    DISCARD = auto()
    # In the set-up.
    PICK = auto()
    PLACE = auto()


@kernel
def action_of(kind: int, source: Hex, detail: int) -> Action:
    """With no destination and no target."""
    return kind | source << _SOURCE | NOWHERE << TO | NOWHERE << TARGET | detail << DETAIL


@kernel
def with_hex(action: Action, part: int, at: Hex) -> Action:
    return action & ~(_PART << part) | at << part


@kernel
def kind_of(action: Action) -> int:
    return action & _PART


@kernel
def source_of(action: Action) -> Hex:
    return action >> _SOURCE & _PART


@kernel
def destination_of(action: Action) -> Hex:
    return action >> TO & _PART


@kernel
def target_of(action: Action) -> Hex:
    return action >> TARGET & _PART


@kernel
def detail_of(action: Action) -> int:
    return action >> DETAIL


@kernel
def offer(game: Game, action: Action) -> None:
    if game.action_count == MOST_ACTIONS:
        raise InputError("a turn has too many legal actions. Lower some movement or range.")
    game.actions[game.action_count] = action
    game.action_count += 1


@kernel
def offer_each(game: Game, action: Action, part: int, hexes: Hexes) -> None:
    """With each of the hexes as that part."""
    for at in each_bit(hexes):
        offer(game, with_hex(action, part, at))


@kernel
def offer_done(game: Game) -> None:
    offer(game, action_of(Kind.DONE, NOWHERE, 0))
