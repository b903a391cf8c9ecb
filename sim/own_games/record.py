"""The one record of all users' games, and the kernels that need none of their rules."""

from typing import Annotated

from sim.kernel.chance import derive, game_key, uniform_below
from sim.kernel.kernels import kernel
from sim.kernel.primitives import clear_bytes, copy_bytes
from sim.kernel.states.cells import (
    CELLS,
    CHANGING,
    FIXED,
    GAUGES,
    HIDDEN,
    HIDDEN_COUNT,
    LOSS,
    LUCK,
    MOST_CARDS,
    MOST_OFFERS,
    MOST_PARTS,
    OFFER_COUNT,
    OFFERS,
    PART_BITS,
    PART_COUNTS,
    PART_MASK,
    PROGRESS,
    ROLLS,
    SEAT,
    SEATS,
    SHUFFLES,
    TURN,
    TURN_LIMIT,
    UNFINISHED,
    VERDICT,
    WIN,
)
from sim.kernel.structs import Array, Struct, struct

# What `step` takes besides an action, so that a player can reach the rules through it.
DEAL, LIST_FEATURES, REDEAL, FIRST_METRIC = -1, -2, -3, -4
POOLS, NO_POOL = 6, -1  # of cards and of numbers, each for neither seat, for me and for them
CELL_BYTES = 8


@struct
class Table(Struct):
    outcome: int
    seat: int
    turn: int
    decisions: int
    progress: float
    policy_key: int
    action_count: int
    actions: Annotated[Array[int], MOST_OFFERS]
    keeps_counts: bool
    counts: Annotated[Array[int], 2 * MOST_CARDS]  # by seat and card: the actions that named it
    cells: Annotated[Array[int], CELLS]
    before: Annotated[Array[int], FIXED]  # the changing cells, as the rules last got them


@kernel
def part_of(action: int, place: int) -> int:
    """Its kind is at place 0."""
    return action >> place * PART_BITS & PART_MASK


@kernel
def count_card(table: Table, action: int) -> None:
    """The first that the action names, which is the one that is played."""
    cards = table.cells[PART_COUNTS + part_of(action, 0)] // 8
    for place in range(MOST_PARTS):
        if cards >> place & 1:
            table.counts[table.seat * MOST_CARDS + part_of(action, 1 + place)] += 1
            return


@kernel
def gauge(table: Table, seat: int, place: int) -> int:
    return table.cells[table.cells[GAUGES + 2 * place + seat]]


@kernel
def reset(table: Table, seed: int, index: int) -> None:
    clear_bytes(table.cells, table.cells[CHANGING] * CELL_BYTES)
    key = game_key(seed, index)
    table.cells[TURN], table.cells[LUCK], table.policy_key = 1, derive(key, 0), derive(key, 1)
    table.outcome = table.decisions = 0
    table.progress = 0.0


@kernel
def remember(table: Table) -> None:
    copy_bytes(table.before, table.cells, table.cells[CHANGING] * CELL_BYTES)


@kernel
def copy_game(copy: Table, table: Table) -> None:
    """Between records of one set-up."""
    copy_bytes(copy.cells, table.cells, table.cells[CHANGING] * CELL_BYTES)
    copy.outcome, copy.decisions, copy.policy_key = table.outcome, table.decisions, table.policy_key


@kernel
def show_decision(table: Table) -> None:
    """A game that the deal has ended has one action, so that it too is stepped."""
    table.seat, table.turn = table.cells[SEAT], table.cells[TURN]
    table.action_count, table.actions[0] = max(table.cells[OFFER_COUNT], 1), 0
    for place in range(table.cells[OFFER_COUNT]):
        table.actions[place] = table.cells[OFFERS + place]


@kernel
def show_outcome(table: Table) -> None:
    table.outcome = table.cells[VERDICT]
    if not table.outcome and table.turn > table.cells[TURN_LIMIT]:
        table.outcome, table.turn = UNFINISHED, table.turn - 1
    if table.outcome:
        nearness = min(max(table.cells[PROGRESS], 0), 100) / 100
        if table.cells[SEATS] > 1:
            nearness = 0.0 if table.outcome == LOSS else 0.5
        table.progress = 1.0 if table.outcome == WIN else nearness


@kernel
def forget_unseen(table: Table, key: int) -> None:
    """Deals hidden cards anew, zeroes hidden numbers, and rekeys all luck."""
    cells, seat = table.cells, table.cells[SEAT]
    cells[LUCK], table.policy_key = derive(key, 0), derive(key, 1)
    cells[ROLLS] = cells[SHUFFLES] = 0
    end = HIDDEN + 3 * cells[HIDDEN_COUNT]
    for entry in range(HIDDEN, end, 3):
        if cells[entry + 2] == NO_POOL:
            cells[cells[entry + seat]] = 0
    for pool in range(POOLS):
        count = _gather(table, pool)
        for entry in range(HIDDEN, end, 3):
            pile = cells[entry + seat]
            for place in range(cells[pile] if cells[entry + 2] == pool else 0):
                drawn = uniform_below(derive(derive(key, 2 + pool), count), count)
                count -= 1
                cells[pile + 1 + place] = table.before[drawn]
                table.before[drawn] = table.before[count]


@kernel
def _gather(table: Table, pool: int) -> int:
    """Into `before`, and sorted, so that nothing is left of where each card was."""
    cells, count = table.cells, 0
    for entry in range(HIDDEN, HIDDEN + 3 * cells[HIDDEN_COUNT], 3):
        pile = cells[entry + cells[SEAT]]
        for place in range(cells[pile] if cells[entry + 2] == pool else 0):
            card, slot = cells[pile + 1 + place], count
            while slot and table.before[slot - 1] > card:
                table.before[slot] = table.before[slot - 1]
                slot -= 1
            table.before[slot] = card
            count += 1
    return count
