"""Actions as words, the same in position files and in replays."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.core.errors import InputError
from sim.core.names import Names, fold
from sim.core.primitives import each_bit
from sim.games.summoner_wars.abilities.vocabulary import Rank, Verb
from sim.games.summoner_wars.board import SQUARE_NAMES, SQUARES, Square, adjacent, bit
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    argument_of,
    card_of,
    kind_of,
    square_of,
)
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.movement import leg_ends
from sim.games.summoner_wars.engine.places import empty_squares, is_on_board
from sim.games.summoner_wars.engine.state import Card, Game, Operation, Pile
from sim.games.summoner_wars.table import Table

_FORMS = {
    "start": "start SQUARE",
    "summon": "summon CARD SQUARE",
    "play": "play CARD",
    "move": "move SQUARE SQUARE ...",
    "attack": "attack SQUARE SQUARE",
    "use": "use SQUARE, or use CARD",
    "choose": "choose SQUARE, CARD or NUMBER",
    "build": "build CARD",
    "pass": "pass",
}


@dataclass(frozen=True)
class Phrase:
    """A verb, perhaps a name or a number, and squares."""

    verb: str
    name: str = ""
    squares: tuple[Square, ...] = ()

    def __str__(self) -> str:
        words = [self.verb, self.name, *(SQUARE_NAMES[square] for square in self.squares)]
        return " ".join(filter(None, words))


def parse(text: str) -> Phrase:
    verb, *words = text.split() or [""]
    verb = Names("action", {v: v for v in _FORMS}, f"Start with {', '.join(_FORMS)}.").find(verb)
    squares: list[Square] = []
    while words and words[-1].lower() in SQUARES:
        squares.insert(0, SQUARES[words.pop().lower()])
    phrase = Phrase(verb, " ".join(words), tuple(squares))
    if not _is_well_formed(phrase):
        raise InputError(f"write it as `{_FORMS[verb]}`, with squares from a1 to f8.")
    return phrase


def _is_well_formed(phrase: Phrase) -> bool:
    named, count = bool(phrase.name), len(phrase.squares)
    return {
        "start": not named and count == 1,
        "summon": named and count == 1,
        "play": named,
        "move": not named and count >= 1,
        "attack": not named and count == 2,
        "build": named and count == 0,
        "pass": not named and count == 0,
    }.get(phrase.verb, named or count > 0)


def phrase_of(table: Table, action: Action) -> Phrase:
    """The words for an action that the game now lists."""
    game = table.game
    card, square = card_of(action), square_of(action)
    name = table.name_of(card) if card else ""
    stands = (game.pieces[card].square,) if is_on_board(game, card) else ()
    match kind_of(action):
        case Kind.START:
            return Phrase("start", "", (square,))
        case Kind.SUMMON:
            return Phrase("summon", name, (square,))
        case Kind.BUILD_WALL:
            return Phrase("play", name, (square,))
        case Kind.MOVE:
            return Phrase("move", "", shortest_path(game, card, square))
        case Kind.ATTACK:
            return Phrase("attack", "", (*stands, square))
        case Kind.BUILD_MAGIC:
            return Phrase("build", name)
        case Kind.USE:
            return _use_phrase(game, card, name, stands)
        case Kind.CHOOSE if not card:
            return Phrase("choose", str(argument_of(action)))
        case Kind.CHOOSE:
            is_own_placing = _step_verb(game) == Verb.PLACE and card == top_frame(game).card
            unnamed = stands or is_own_placing
            return Phrase("choose", "" if unnamed else name, (square,) if square else ())
    return Phrase("pass")


def _step_verb(game: Game) -> int:
    frame = top_frame(game)
    return game.rules.steps[frame.cursor].verb if frame.operation == Operation.SCRIPT else Verb.END


def _use_phrase(game: Game, card: Card, name: str, stands: tuple[Square, ...]) -> Phrase:
    piece = game.pieces[card]
    if piece.pile == Pile.ATTACHED:
        return Phrase("use", name, (game.pieces[piece.host].square,))
    if game.printed[card].rank == Rank.EVENT:
        return Phrase("play", name)
    return Phrase("use", "" if stands else name, stands)


def spellings(table: Table, action: Action) -> Iterator[Phrase]:
    """The ways to write an action, with names folded."""
    phrase = phrase_of(table, action)
    card = table.cards.get(card_of(action))
    names = {fold(card.name), fold(card.full_name)} if card else set()
    if card and phrase.name:
        yield from (Phrase(phrase.verb, name, phrase.squares) for name in names)
    else:
        yield phrase
    if card and phrase.verb == "use":
        yield from (Phrase("use", name) for name in names | {fold(card.ability)} if name)


def shortest_path(game: Game, card: Card, end: Square) -> tuple[Square, ...]:
    """A way that the engine's move to a square can have gone."""
    start = game.pieces[card].square
    stops = leg_ends(game, card) & ~bit(start)
    paths: dict[Square, tuple[Square, ...]] = {start: (start,)}
    queue = [start]
    for square in queue:
        onward = 0 if stops & bit(square) else adjacent(bit(square)) & empty_squares(game)
        for following in each_bit(onward):
            if following not in paths:
                paths[following] = (*paths[square], following)
                queue.append(following)
    return paths[end]
