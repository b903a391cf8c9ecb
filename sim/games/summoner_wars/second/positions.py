"""A position of the second edition: read from a file, to be played out or played on."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictInt

from sim.base.errors import InputError, located
from sim.base.limits import MOST_ACTIONS
from sim.base.names import fold, shorten
from sim.base.variants import Variant
from sim.contract.capabilities import Resolution
from sim.contract.game import GameType, Row
from sim.contract.positions import Position as Start
from sim.formats.files import Record, read_toml, validate_file
from sim.games.summoner_wars.board import SQUARE_NAMES, SQUARES, contains
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.engine.actions import PASS, offer
from sim.games.summoner_wars.engine.deal import clear_table, lay_out
from sim.games.summoner_wars.engine.places import life_left, put_on_pile
from sim.games.summoner_wars.engine.state import (
    BOTTOM,
    MOST_FORCED_DICE,
    NOBODY,
    TOP,
    Die,
    Game,
    Phase,
    Pile,
    Side,
    Verdict,
)
from sim.games.summoner_wars.scenario_parts import SquareName
from sim.games.summoner_wars.second.rule_fields import beyond_the_board
from sim.games.summoner_wars.second.setups import rule_slots
from sim.games.summoner_wars.table import Slot, Table, lay_table
from sim.games.summoner_wars.text.board_text import (
    SYMBOL_LETTERS,
    active_events,
    cards_in,
    cards_on_board,
    cards_with,
    draw_board,
    legend,
)
from sim.games.summoner_wars.text.narration import Narrator
from sim.games.summoner_wars.text.notation import parse
from sim.games.summoner_wars.text.position import Position
from sim.games.summoner_wars.text.position_setups import plan_of
from sim.games.summoner_wars.text.written_actions import Follower
from sim.kernel.structs import clone

FORMAT = 1
SIDES = ("first", "second")
_PILES = {"hand": Pile.HAND, "draw_pile": Pile.DRAW, "discard": Pile.DISCARD}
_Folded = BeforeValidator(lambda text: fold(text) if isinstance(text, str) else text)
_SideName = Annotated[Literal["first", "second"], _Folded]
_Faces = Annotated[
    list[Annotated[Literal["m", "mr", "rs", "ms"], _Folded]], Field(max_length=MOST_FORCED_DICE)
]
_Count = Annotated[StrictInt, Field(ge=0, le=99)]


class _Standing(Record):
    square: SquareName
    card: str
    side: _SideName
    damage: _Count = 0
    boosts: _Count = 0


class _Player(Record):
    magic: _Count = 0
    hand: list[str] = Field(default=[])
    draw_pile: list[str] = Field(default=[])
    discard: list[str] = Field(default=[])


class _Dice(Record):
    attack: _Faces = Field(default=[])
    ability: _Faces = Field(default=[])


class _File(Record):
    format: Literal[1] = 1
    starts: _SideName = "first"
    turns: Annotated[StrictInt, Field(ge=1, le=20)] = 1
    board: list[_Standing]
    first: _Player = _Player()
    second: _Player = _Player()
    actions: list[str] = Field(default=[], max_length=MOST_ACTIONS)
    dice: _Dice = _Dice()


def resolve(path: Path, variant: Variant, seed: int) -> Resolution:
    position, file = _read(path, variant, seed)
    with located(path):
        return _play_out(position, file.turns)


def position_setup(second: GameType, path: Path, variant: Variant, seed: int) -> Start:
    """For the player whose turn begins."""
    position, file = _read(path, variant, seed)
    table, game, seat = position.table, position.table.game, SIDES.index(file.starts)
    start = clone(game)
    start.seat = seat  # who knows which cards
    with located(path):
        if file.turns > 1:
            raise InputError("turns: games start within the first turn. Leave it out.")
        plan = plan_of(table, position.actions, lambda: game.phase == Phase.BETWEEN_TURNS)
    leaders = (table.cards[game.rules.summoners[side]] for side in (seat, 1 - seat))
    own, other = (second.as_deck(card.faction, variant) for card in leaders)
    return Start(
        second,
        variant,
        own,
        start,
        table.cards,
        opponent=other,
        seat=seat,
        plan=plan,
        turn=1,
    )


def _read(path: Path, variant: Variant, seed: int) -> tuple[Position, _File]:
    file = validate_file(_File, read_toml(path), path, FORMAT)
    with located(path):
        table, actions = _lay(file, variant, seed), []
        for number, text in enumerate(file.actions, start=1):
            with located(f"actions, entry {number}: {shorten(text)!r}"):
                actions.append(parse(text))
    return Position(table, actions), file


def _lay(file: _File, variant: Variant, seed: int) -> Table:
    slots: list[Slot] = []
    for number, entry in enumerate(file.board, start=1):
        with located(f"board, entry {number}"):
            slots.append(_standing(entry, variant, slots))
    for side, name in enumerate(SIDES):
        summoners = sum(slot.card.rank == "summoner" and slot.owner == side for slot in slots)
        if summoners != 1:
            raise InputError(f"board: the {name} player has {summoners} summoners. Give them one.")
        for key, pile in _PILES.items():
            for number, card in enumerate(getattr(getattr(file, name), key), start=1):
                with located(f"{name}, {key}, entry {number}"):
                    slots.append(Slot(_card(variant, card, slots, side), side, pile + side))
    table = lay_table(variant, slots + rule_slots(variant), NOBODY)
    game = table.game
    clear_table(game, seed, 0)
    for card_slot in range(game.card_count, 0, -1):  # so that a pile's first card is on top
        game.pieces[card_slot].side = game.printed[card_slot].owner
        put_on_pile(game, card_slot, game.printed[card_slot].starts_in)
    lay_out(game)
    for place, entry in enumerate(file.board, start=1):
        if life_left(game, place) <= 0:
            raise InputError(f"board, entry {place}: that damage destroys {entry.card}. Give less.")
    _set_the_moment(game, file)
    return table


def _card(variant: Variant, name: str, slots: list[Slot], side: Side) -> CardFacts:
    own = {slot.card.faction for slot in slots if slot.owner == side} - {""}
    card: CardFacts = variant.cards.find_card(name, *map(variant.cards.factions.find, sorted(own)))
    return card


def _standing(entry: _Standing, variant: Variant, slots: list[Slot]) -> Slot:
    side, square = SIDES.index(entry.side), SQUARES[entry.square]
    card = _card(variant, entry.card, slots, side)
    if not card.is_unit and not card.wall:
        raise InputError(f"{card.name} cannot stand there. Name a unit or a structure.")
    if contains(beyond_the_board(variant), square) or any(s.square == square for s in slots):
        raise InputError(
            f"{entry.square} is taken, or off the board. Give each card its own square."
        )
    boosts = {"": entry.boosts} if entry.boosts else {}
    return Slot(card, side, Pile.NOWHERE, square, wounds=entry.damage, counters=boosts)


def _set_the_moment(game: Game, file: _File) -> None:
    for die, faces in ((Die.ATTACK, file.dice.attack), (Die.ABILITY, file.dice.ability)):
        game.forced[die].count = len(faces)
        for index, face in enumerate(faces):
            game.forced[die].faces[index] = SYMBOL_LETTERS.index(face.upper())
    for side, player in ((BOTTOM, file.first), (TOP, file.second)):
        game.second.magic[side] = min(player.magic, game.rules.second.magic_cap)
    game.turn = SIDES.index(file.starts)
    game.active, game.phase = 1 - game.turn, Phase.BETWEEN_TURNS
    offer(game, PASS)


def _play_out(position: Position, turns: int) -> Resolution:
    table, game = position.table, position.table.game
    lines = [legend(table), "", *draw_board(table), ""]
    narrator, follower = Narrator(table), Follower(table, position.actions)
    while turns and not game.outcome:
        narrator.play(*follower.next_action())
        turns -= game.phase == Phase.BETWEEN_TURNS
    follower.finish()
    return Resolution(_summary(table), [*lines, *narrator.last_lines()])


def _summary(table: Table) -> Row:
    game = table.game

    def player(side: Side) -> Row:
        piles = {key: cards_in(game, pile + side) for key, pile in _PILES.items()}
        piles["active"] = active_events(game, side)
        names: Row = {key: [table.cards[c].name for c in cards] for key, cards in piles.items()}
        return {"magic": game.second.magic[side], **names}

    board: list[dict[str, Any]] = [
        {
            "square": SQUARE_NAMES[game.pieces[card].square],
            "card": table.cards[card].name,
            "side": SIDES[game.pieces[card].side],
            "damage": game.pieces[card].wounds,
            "boosts": game.counters[card][0],
            "under": [table.cards[each].name for each in cards_with(game, card, Pile.ATTACHED)],
        }
        for card in cards_on_board(game)
    ]
    outcome = Verdict(game.outcome).name.lower() if game.outcome else None
    return {"outcome": outcome, "board": board, "first": player(BOTTOM), "second": player(TOP)}
