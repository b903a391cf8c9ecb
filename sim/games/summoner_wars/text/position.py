"""Reads a position file and lays it out as a game in mid-play."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from sim.base.errors import InputError, located
from sim.base.limits import MOST_ACTIONS
from sim.base.names import shorten
from sim.base.variants import Variant
from sim.formats.files import Record, read_toml, validate_file
from sim.games.summoner_wars.decks.deck import retail_deck
from sim.games.summoner_wars.engine.actions import PASS, offer
from sim.games.summoner_wars.engine.deal import clear_table
from sim.games.summoner_wars.engine.state import (
    HORDE,
    MOST_FORCED_DICE,
    PLAYER,
    Die,
    Game,
    Phase,
    Pile,
)
from sim.games.summoner_wars.hordes import boss_slots, scripted_slots
from sim.games.summoner_wars.scenario import check_goal, solo_stock
from sim.games.summoner_wars.scenario_parts import Standing
from sim.games.summoner_wars.standing import Layout, rule_slots
from sim.games.summoner_wars.table import Slot, Table, lay_table
from sim.games.summoner_wars.text.notation import Phrase, parse

_Faces = Annotated[
    list[Annotated[StrictInt, Field(ge=1, le=6)]], Field(max_length=MOST_FORCED_DICE)
]
FORMAT = 1
PILES = {
    "hand": Pile.HAND + PLAYER,
    "draw_pile": Pile.DRAW + PLAYER,
    "magic": Pile.MAGIC + PLAYER,
    "discard": Pile.DISCARD + PLAYER,
    "horde_hand": Pile.HAND + HORDE,
    "horde_magic": Pile.MAGIC + HORDE,
    "horde_discard": Pile.DISCARD + HORDE,
    "horde_pile": Pile.DRAW + HORDE,
    "horde_reserve": Pile.RESERVE + HORDE,
}
RARE_PILES = {"stash": Pile.STASH + PLAYER, "horde_stash": Pile.STASH + HORDE}


class _Dice(Record):
    spawn: _Faces = Field(default=[])
    attack: _Faces = Field(default=[])
    ability: _Faces = Field(default=[])


class _PositionFile(Record):
    format: Literal[1] = 1
    faction: str
    turn: Annotated[StrictInt, Field(ge=1, le=1000)] = 1
    breaches: Annotated[StrictInt, Field(ge=0, le=100)] = 0
    board: list[Standing] = Field(default=[])
    hand: list[str] = Field(default=[])
    draw_pile: list[str] = Field(default=[])
    magic: list[str] = Field(default=[])
    discard: list[str] = Field(default=[])
    horde_hand: list[str] = Field(default=[])
    horde_magic: list[str] = Field(default=[])
    horde_discard: list[str] = Field(default=[])
    horde_pile: list[str] = Field(default=[])
    horde_reserve: list[str] = Field(default=[])
    stash: list[str] = Field(default=[])
    horde_stash: list[str] = Field(default=[])
    actions: list[str] = Field(default=[], max_length=MOST_ACTIONS)
    dice: _Dice = _Dice()


@dataclass(frozen=True)
class Position:
    table: Table
    actions: list[Phrase]
    faction: str = ""


def read_position(path: Path, variant: Variant, seed: int) -> Position:
    file = validate_file(_PositionFile, read_toml(path), path, FORMAT)
    check_goal(variant)
    with located(path):
        with located("faction"):
            deck = retail_deck(file.faction, variant.cards)
        layout = Layout(variant, variant.cards.home_of(deck.faction, deck.cards))
        layout.add_board("board, ", file.board)
        for key, pile in (PILES | RARE_PILES).items():
            for number, name in enumerate(getattr(file, key), start=1):
                with located(f"{key}, entry {number}"):
                    layout.add(name, pile & 1, pile)
        _check_one_summoner(layout.slots)
        _add_the_rest(layout.slots, variant, deck.faction, file.turn)
        table = lay_table(variant, layout.slots)
        clear_table(table.game, seed, 0)
        layout.lay_out(table, table.game)
        _set_the_moment(table.game, file)
        actions = []
        for number, text in enumerate(file.actions, start=1):
            with located(f"actions, entry {number}: {shorten(text)!r}"):
                actions.append(parse(text))
    return Position(table, actions, file.faction)


def _check_one_summoner(slots: list[Slot]) -> None:
    owners = Counter(slot.owner for slot in slots if slot.card.rank == "summoner")
    if owners[PLAYER] > 1:
        raise InputError(f"the player has {owners[PLAYER]} summoners. Keep one.")


def _add_the_rest(slots: list[Slot], variant: Variant, faction: str, turn: int) -> None:
    """The side pile's cards that it holds nowhere, and what the scenario has still to bring."""
    home = variant.cards.home_of(faction, (s.card for s in slots if s.owner == PLAYER))
    left = Counter(solo_stock(variant, home)) - Counter(slot.card for slot in slots)
    slots += [Slot(card, PLAYER, Pile.RESERVE + PLAYER) for card in left.elements()]
    for boss in boss_slots(variant):
        there = (n for n, slot in enumerate(slots) if slot.card is boss.card and slot.side == HORDE)
        place = next(there, None)
        if place is not None and (turn > boss.turn or boss.card.rank != "common"):
            slots[place] = slots[place]._replace(is_boss=True, turn=boss.turn)
        elif turn <= boss.turn:
            slots.append(boss)
        elif variant["victory"] == "boss":
            raise InputError(
                f"the boss has entered by turn {turn}, but the board has no {boss.card.name} of "
                "the horde's. Add it, or change `turn`."
            )
    slots += [slot for slot in scripted_slots(variant) if slot.turn >= turn]
    slots += rule_slots(variant)


def _set_the_moment(game: Game, file: _PositionFile) -> None:
    for die in Die:
        faces = getattr(file.dice, die.name.lower())
        game.forced[die].count = len(faces)
        for index, face in enumerate(faces):
            game.forced[die].faces[index] = face
    game.rules.turn_without_draw = file.turn
    game.turn = file.turn - 1
    game.breaches = file.breaches
    game.active, game.phase = HORDE, Phase.BETWEEN_TURNS
    offer(game, PASS)
