"""Actions as words, the same in position files and in replays."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sim.base.errors import InputError
from sim.base.names import Names, fold
from sim.games.summoner_wars.abilities.vocabulary import Rank, Subject, Verb
from sim.games.summoner_wars.board import SQUARE_NAMES, SQUARES, Square
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    argument_of,
    card_of,
    kind_of,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.places import is_on_board
from sim.games.summoner_wars.engine.state import Game, Operation, Pile
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.paths import path_of
from sim.games.summoner_wars.text.walks import walk_of

_WALL = "wall"  # aims an attack at the Vine Wall beneath a unit
_FORMS = {
    "start": "start SQUARE",
    "summon": "summon CARD SQUARE",
    "play": "play CARD",
    "move": "move SQUARE SQUARE ...",
    "attack": "attack SQUARE SQUARE",
    "use": "use SQUARE, or use CARD",
    "choose": "choose SQUARE, CARD or NUMBER",
    "build": "build CARD",
    "discard": "discard CARD",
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
        "attack": fold(phrase.name) in ("", _WALL) and count == 2,
        "build": named and count <= 1,
        "discard": named and count == 0,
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
            verb = "build" if game.rules.is_second and square else "play"
            return Phrase(verb, name, (square,) if square else ())
        case Kind.MOVE:
            return Phrase("move", "", (walk_of if game.rules.is_second else path_of)(game, action))
        case Kind.ATTACK:
            return Phrase("attack", _WALL if argument_of(action) else "", (*stands, square))
        case Kind.BUILD_MAGIC:
            return Phrase("discard" if game.rules.is_second else "build", name)
        case Kind.USE:
            return _use_phrase(table, action, name, stands)
        case Kind.CHOOSE:
            return _choice_phrase(game, action, name, stands)
    return Phrase("mulligan" if kind_of(action) == Kind.MULLIGAN else "pass")


def _use_phrase(table: Table, action: Action, name: str, stands: tuple[Square, ...]) -> Phrase:
    game, card = table.game, card_of(action)
    piece = game.pieces[card]
    if piece.pile == Pile.ATTACHED:
        return Phrase("use", name, (game.pieces[piece.host].square,))
    if game.printed[card].rank == Rank.EVENT and piece.pile != Pile.ACTIVE:
        return Phrase("play", name)
    if (game.rules.is_second and stands) or not game.printed[card].abilities >> number_of(
        action
    ) & 1:
        return Phrase("use", table.ledger.labels[number_of(action)], stands)
    return Phrase("use", "" if stands else name, stands)


def _choice_phrase(game: Game, action: Action, name: str, stands: tuple[Square, ...]) -> Phrase:
    square = square_of(action)
    squares = (square,) if square else ()
    frame = top_frame(game)
    if frame.operation == Operation.SCRIPT and game.rules.steps[frame.cursor].verb == Verb.FORCE:
        is_picked = game.rules.steps[frame.cursor].subject in (
            Subject.PICK,
            Subject.ALL,
            Subject.EACH,
        )
        return Phrase("choose", "", stands * is_picked + squares)
    if frame.operation != Operation.SCRIPT or argument_of(action):
        is_ground = square and game.board[square] != card_of(action)
        return Phrase("choose", f"{argument_of(action)}{f' {name}' if is_ground else ''}", squares)
    step = game.rules.steps[frame.cursor]
    if step.subject != Subject.PICK:
        aims = step.verb in (Verb.PLACE, Verb.GROW)
        return Phrase("choose", "", squares) if aims else Phrase("choose", "yes")
    name = "" if stands and game.board[stands[0]] == card_of(action) else name
    if step.verb == Verb.SWAP and not step.targets:
        return Phrase("choose", name, stands)
    return Phrase(
        "choose", name, stands + squares if step.verb in (Verb.PLACE, Verb.SWAP) else squares
    )


def spellings(table: Table, action: Action) -> Iterator[Phrase]:
    """The ways to write an action, with names folded."""
    phrase = phrase_of(table, action)
    yield replace(phrase, name=fold(phrase.name))
    card = table.cards.get(card_of(action))
    if not card:
        return
    names = {fold(card.name), fold(card.full_name)}
    if phrase.name == table.name_of(card_of(action)):
        yield from (replace(phrase, name=name) for name in names)
    if phrase.verb == "use":
        ability = fold(table.ability_of(card_of(action), number_of(action)))
        for name in filter(None, names | {ability}):
            yield from (Phrase("use", name), replace(phrase, name=name))
        yield from (
            [replace(phrase, name="")] if table.game.rules.is_second and phrase.squares else []
        )
    elif phrase.verb == "choose" and phrase.squares:
        if phrase.name.isdigit():
            yield replace(phrase, name="")  # the largest number is listed first
        elif table.game.rules.steps[top_frame(table.game).cursor].verb == Verb.SWAP:
            yield replace(phrase, squares=phrase.squares[::-1])
