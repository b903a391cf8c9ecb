"""Reads a position file and lays it out as a game in mid-play."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictInt

from sim.base.errors import InputError, located
from sim.base.limits import MOST_ACTIONS, MOST_CARDS
from sim.base.names import fold, shorten
from sim.base.variants import Variant
from sim.formats.files import Record, read_toml, validate_file
from sim.games.summoner_wars.abilities.effects import add_effect, refresh_abilities
from sim.games.summoner_wars.abilities.vocabulary import Rank, Verb
from sim.games.summoner_wars.board import SQUARES, Square
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, CardFacts, Catalog, Faction
from sim.games.summoner_wars.engine.actions import PASS, offer
from sim.games.summoner_wars.engine.deal import clear_table
from sim.games.summoner_wars.engine.places import put_on_board, put_on_pile
from sim.games.summoner_wars.engine.state import (
    HORDE,
    MOST_FORCED_DICE,
    NOBODY,
    PLAYER,
    Card,
    Die,
    Game,
    Phase,
    Pile,
    Side,
)
from sim.games.summoner_wars.scenario import solo_stock
from sim.games.summoner_wars.table import Slot, Table, lay_table
from sim.games.summoner_wars.text.notation import Phrase, parse

_Folded = BeforeValidator(lambda text: fold(text) if isinstance(text, str) else text)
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


class _Standing(Record):
    square: Annotated[str, _Folded]
    card: str
    side: Annotated[Literal["player", "horde"], _Folded]
    wounds: Annotated[StrictInt, Field(ge=0)] = 0
    under: list[str] = Field(default=[])
    attached: list[str] = Field(default=[])


class _Dice(Record):
    spawn: _Faces = Field(default=[])
    attack: _Faces = Field(default=[])
    ability: _Faces = Field(default=[])


class _PositionFile(Record):
    format: Literal[1] = 1
    faction: str
    turn: Annotated[StrictInt, Field(ge=1, le=1000)] = 1
    breaches: Annotated[StrictInt, Field(ge=0, le=100)] = 0
    board: list[_Standing] = Field(default=[])
    hand: list[str] = Field(default=[])
    draw_pile: list[str] = Field(default=[])
    magic: list[str] = Field(default=[])
    discard: list[str] = Field(default=[])
    horde_hand: list[str] = Field(default=[])
    horde_magic: list[str] = Field(default=[])
    horde_discard: list[str] = Field(default=[])
    horde_pile: list[str] = Field(default=[])
    horde_reserve: list[str] = Field(default=[])
    actions: list[str] = Field(default=[], max_length=MOST_ACTIONS)
    dice: _Dice = _Dice()


@dataclass(frozen=True)
class Position:
    table: Table
    actions: list[Phrase]


class _Layout:
    """Collects the file's cards as slots, with where each one goes."""

    def __init__(self, catalog: Catalog, faction: Faction) -> None:
        self._catalog = catalog
        self._factions = {PLAYER: faction, HORDE: catalog.horde_faction()}
        self.slots: list[Slot] = []
        self.hosts: dict[Card, Card] = {}

    def add(self, name: str, side: Side, pile: int) -> Card:
        if len(self.slots) == MOST_CARDS:
            raise InputError("far too many cards for a game. List fewer.")
        facts = self._catalog.find_card(name, self._factions[side], self._factions[1 - side])
        if pile in (Pile.DRAW + HORDE, Pile.RESERVE + HORDE) and not facts.is_unit:
            raise InputError(f"{facts.name} is no unit, so it cannot enter. Remove it.")
        self.slots.append(Slot(facts, self._owner(facts, side, pile), pile))
        return len(self.slots)

    def _owner(self, facts: CardFacts, side: Side, pile: int) -> Side:
        """A card of the other side's faction is that side's: possessed, say, or won as magic."""
        if facts is MAGIC_TOKEN:
            return NOBODY
        is_theirs = facts.faction == self._factions[1 - side].name != self._factions[side].name
        is_to_enter = pile in (Pile.DRAW + HORDE, Pile.RESERVE + HORDE)
        return 1 - side if is_theirs and not is_to_enter else side

    def add_standing(self, entry: _Standing) -> Card:
        side = PLAYER if entry.side == "player" else HORDE
        card = self.add(entry.card, side, Pile.BOARD)
        facts = self.slots[-1].card
        if not facts.is_unit and not facts.wall:
            raise InputError(f"{facts.name} cannot stand there. Name a unit or a wall.")
        if facts.rank == "summoner" and side != self.slots[-1].owner:
            raise InputError(f"the summoner {facts.name} cannot change sides. Correct its `side`.")
        for names, pile in ((entry.under, Pile.BENEATH), (entry.attached, Pile.ATTACHED)):
            is_its_body = facts.rank == "mutation" and pile == Pile.BENEATH
            for name in names:
                self.hosts[self.add(name, side if is_its_body else 1 - side, pile)] = card
        return card

    def add_stock(self, walls: list[CardFacts]) -> None:
        """Those that the position does not hold elsewhere."""
        left = Counter(walls) - Counter(slot.card for slot in self.slots)
        self.slots += [Slot(wall, PLAYER, Pile.RESERVE + PLAYER) for wall in left.elements()]


def read_position(path: Path, variant: Variant, seed: int) -> Position:
    file = validate_file(_PositionFile, read_toml(path), path, FORMAT)
    with located(path):
        with located("faction"):
            layout = _Layout(variant.cards, variant.cards.playable_factions().find(file.faction))
        standing: dict[Card, _Standing] = {}
        for number, entry in enumerate(file.board, start=1):
            with located(f"board, entry {number}"):
                _check_square(entry.square)
                standing[layout.add_standing(entry)] = entry
        for key, pile in PILES.items():
            for number, name in enumerate(getattr(file, key), start=1):
                with located(f"{key}, entry {number}"):
                    layout.add(name, pile & 1, pile)
        _check_one_summoner(layout.slots)
        layout.add_stock(solo_stock(variant, file.faction))
        table = lay_table(variant, layout.slots)
        _lay_out(table, file, layout, standing, seed)
        actions = []
        for number, text in enumerate(file.actions, start=1):
            with located(f"actions, entry {number}: {shorten(text)!r}"):
                actions.append(parse(text))
    return Position(table, actions)


def _check_square(square: str) -> None:
    if square not in SQUARES:
        raise InputError(f"there is no square {shorten(square)!r}. Give one from a1 to f8.")


def _check_one_summoner(slots: list[Slot]) -> None:
    owners = Counter(slot.owner for slot in slots if slot.card.rank == "summoner")
    if owners[PLAYER] > 1:
        raise InputError(f"the player has {owners[PLAYER]} summoners. Keep one.")


def _lay_out(
    table: Table, file: _PositionFile, layout: _Layout, standing: dict[Card, _Standing], seed: int
) -> None:
    game = table.game
    clear_table(game, seed, 0)
    for card in range(game.card_count, 0, -1):  # the file lists piles top first
        piece = game.pieces[card]
        piece.side = HORDE if game.printed[card].owner == HORDE else PLAYER
        piece.host = layout.hosts.get(card, 0)
        pile = game.printed[card].starts_in
        if pile != Pile.BOARD:
            put_on_pile(game, card, pile)
        if pile == Pile.BENEATH:
            game.pieces[piece.host].cards_beneath += 1
    for number, (card, entry) in enumerate(standing.items(), start=1):
        with located(f"board, entry {number}"):
            _stand(game, card, entry)
    for card, host in layout.hosts.items():
        if game.pieces[card].pile == Pile.ATTACHED:
            with located(f"board, {standing[host].square}"):
                add_effect(
                    game, _attaching_step(table, card), host, card, game.pieces[card].side, 1
                )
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


def _attaching_step(table: Table, card: Card) -> int:
    rules = table.game.rules
    for index, mechanism in enumerate(rules.mechanisms):
        step = rules.steps[mechanism.first_step]
        if table.game.printed[card].abilities >> index & 1 and step.verb == Verb.ATTACH:
            return mechanism.first_step
    raise InputError(f"{table.name_of(card)} is never attached to a card. Remove it.")


def _stand(game: Game, card: Card, entry: _Standing) -> None:
    printed = game.printed[card]
    if printed.rank == Rank.EVENT:
        raise InputError(f"{entry.card} is no wall while created_walls is false. Remove it.")
    if entry.wounds >= printed.life:
        raise InputError(
            f"{entry.wounds} wounds would have destroyed {entry.card}. "
            f"Give at most {printed.life - 1}."
        )
    if not _has_room(game, card, SQUARES[entry.square]):
        raise InputError(f"{entry.square} already holds a card. Give each card its own square.")
    put_on_board(game, card, SQUARES[entry.square], PLAYER if entry.side == "player" else HORDE)
    game.pieces[card].wounds = entry.wounds
    refresh_abilities(game, card)


def _has_room(game: Game, card: Card, square: Square) -> bool:
    """Only a unit and a Vine Wall can share a square."""
    there = game.board[square]
    pair = game.printed[card], game.printed[there]
    is_unit_on_vine = any(one.is_vine for one in pair) and any(
        one.rank != Rank.WALL for one in pair
    )
    return not there or (is_unit_on_vine and not game.pieces[there].ground)
