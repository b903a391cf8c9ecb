"""Makes sense of what a game's file declares, and lays its state out in cells."""

import enum
import inspect
import string
from collections.abc import Iterator
from typing import Any, NamedTuple

from sim.base.errors import InputError
from sim.base.knobs import Flag, Integer, Knob
from sim.base.names import fold, nearest
from sim.kernel.states import cells as at
from sim.kernel.states import parts
from sim.kernel.states.shapes import CardShape, Field, Group, Number, PileShape, Row, Shape, Sight
from sim.own_games import declarations as kit
from sim.own_games.reach import Reach
from sim.own_games.source import Source

TURN_LIMIT = Knob("turn_limit", 1000, Integer(1, 10_000), "a game is unfinished after these turns")
NEEDED = {"deal": "game", "legal_actions": "game", "step": "game, action"}
OPTIONAL = {"features": "game", "determinize": "game", "draw_board": "game"}
_USUAL_ROOM, _MOST_COLUMNS, _MOST_METRICS, _LONGEST_SIDE = 64, 40, 32, 26
_USUAL_RANGE = kit.Range(0, 99)
_GIVEN = ("turn", "seat", "progress", "decks", "shared_cards", "me", "foe", "random")
_OF_EVERY_CARD = ("name", "faction", "copies", "text", "basis")
_KINDS = "Use int, bool, Seat, an IntEnum, your card, Array, PerSeat, Pile or a class of those."


class Kind(NamedTuple):
    """Of action."""

    name: str
    text: str
    parts: tuple[str, ...]


def is_card(part: str) -> bool:
    return part.endswith("card")


class Blueprint:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._class = self._only(kit.State)
        if self._class is None:
            raise InputError(
                f"{source.file}: it has no state. Add `class MyGame(State):`, with State from "
                "sim.game_kit."
            )
        self._check_settings(self._class, kit.State)
        self.seats: int = self._setting(self._class, "seats", 1, 2)
        self.training_games: int = self._setting(self._class, "training_games", 4000, 10**9)
        self.title = str(self._class.title or self._class.__name__)
        self.seats_alike = bool(self._class.seats_alike) and self.seats == 2
        self.card: CardShape | None = None
        self.ranges: dict[str, kit.Range] = {}  # of the cards' numbers
        self.sheet, self.most_copies = "", 0
        self._read_card()
        self.knobs: list[Knob] = []
        self.fields: list[Field] = []  # the author's own, without the knobs
        self.state = self._read_state()
        self.kinds = self._read_actions()
        self.metrics = self._read_metrics()
        self.step_parts = self._check_functions()
        self.board_size = self._read_board()
        compiled = [name for name in (*NEEDED, *OPTIONAL) if name != "draw_board"]
        self.reach = Reach(source, [*filter(self.has, compiled), *self.metrics])

    def has(self, function: str) -> bool:
        return function in self.source.functions

    def mistake(self, owner: type | str | None, name: str, cause: str) -> InputError:
        """At a line of a class, by default the state."""
        owner = owner or self._class
        line = self.source.line_of(owner if isinstance(owner, str) else owner.__name__, name)
        return self.source.mistake(line, cause)

    def _only(self, base: type) -> Any:
        found = self.source.own(lambda each: isinstance(each, type) and issubclass(each, base))
        if len(found) > 1:
            raise self.mistake(found[1], "", f"a game has one {base.__name__}. Join the two.")
        return found[0] if found else None

    def _setting(self, owner: type, name: str, low: int, high: int) -> int:
        value = getattr(owner, name)
        if type(value) is not int or not low <= value <= high:
            raise self.mistake(owner, name, f"{name} is {value!r}. Give {low:,} to {high:,}.")
        return value

    def _check_settings(self, owner: type, base: type) -> None:
        known = [name for name in vars(base) if not name.startswith("_")]
        for name, value in vars(owner).items():
            if name.startswith("_") or name in known or name in inspect.get_annotations(owner):
                continue
            mend = f"Give it a type, as in `{name}: int`."
            if callable(value):
                mend = "Make it a plain function of the game, outside the class."
            elif near := nearest(name, known, likeness=75):
                mend = f"Did you mean {near[0]}?"
            raise self.mistake(owner, name, f"{name} is neither a field nor a setting. {mend}")

    def _hints(self, owner: type, reserved: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
        for name, hint in inspect.get_annotations(owner).items():
            if any(name in vars(base) for base in (kit.State, kit.Card) if base in owner.__mro__):
                continue  # a setting
            if name in reserved or name.startswith("_"):
                raise self.mistake(owner, name, f"Talus uses the name {name}. Choose another.")
            try:
                meant = eval(hint, self.source.names) if isinstance(hint, str) else hint
            except Exception as error:
                raise self.mistake(owner, name, f"{error}. {_KINDS}") from None
            yield name, meant

    def _read_card(self) -> None:
        if (card := self._only(kit.Card)) is None:
            return
        self._check_settings(card, kit.Card)
        if not card.sheet:
            raise self.mistake(card, "", 'the cards have no sheet. Add `sheet = "cards.csv"`.')
        self.sheet = str(card.sheet)
        self.most_copies = self._setting(card, "most_copies", 0, at.MOST_IN_A_DECK)
        fields: list[Field] = []
        for name, hint in self._hints(card, _OF_EVERY_CARD):
            shape, limits = _number(hint), vars(card).get(name, _USUAL_RANGE)
            if shape is None or not isinstance(limits, kit.Range) or len(fields) == _MOST_COLUMNS:
                raise self.mistake(
                    card,
                    name,
                    f"a card has up to {_MOST_COLUMNS} columns, each an int, a bool or an IntEnum. "
                    "Write `cost: int`, or `cost: int = between(1, 9)`.",
                )
            fields.append(Field(name, 1 + len(fields), shape))
            self.ranges[name] = limits
        self.card = CardShape(card.__name__, tuple(fields))

    def _read_state(self) -> Group:
        owner, end = self._class, at.FIELDS
        given = [Field("turn", at.TURN, Number()), Field("seat", at.SEAT, Number())]
        given.append(Field("progress", at.PROGRESS, Number()))
        for name, hint in self._hints(owner, (*_GIVEN, *parts.methods_of(parts.State))):
            if isinstance(line := vars(owner).get(name), kit.KnobLine):
                given.append(self._knob(name, line))
                continue
            self.fields.append(self._field(owner, name, hint, end))
            end += self.fields[-1].shape.size
            if end > at.FIXED:
                raise self.mistake(
                    owner,
                    name,
                    f"the state holds more than {at.FIXED - at.FIELDS:,} numbers. "
                    "Make its arrays smaller, or its piles, as in Pile[int, 10].",
                )
        if all(knob.name != TURN_LIMIT.name for knob in self.knobs):
            given.append(Field(TURN_LIMIT.name, at.TURN_LIMIT, Number()))
        if self.card:
            deck = PileShape(self.card, at.MOST_IN_A_DECK)
            given.append(Field("decks", at.DECKS, Row(deck, self.seats, is_per_seat=True)))
            given.append(Field("shared_cards", at.DECKS + 2 * deck.size, deck))
        return Group(owner.__name__, (*self.fields, *given), end, is_state=True)

    def _knob(self, name: str, line: kit.KnobLine) -> Field:
        if len(self.knobs) == at.MOST_KNOBS or any(fold(k.name) == fold(name) for k in self.knobs):
            raise self.mistake(
                None, name, f"give at most {at.MOST_KNOBS} knobs, each its own name."
            )
        is_flag = isinstance(line.default, bool)
        domain = Flag() if is_flag else Integer(*line.range)
        self.knobs.append(Knob(name, line.default, domain, line.meaning))
        return Field(name, at.KNOBS + len(self.knobs) - 1, Number("flag" if is_flag else "number"))

    def _field(self, owner: type, name: str, hint: Any, start: int) -> Field:
        if name in vars(owner):
            cause = "a field starts at 0, or empty. Set it in `deal`, or make it a knob."
            raise self.mistake(owner, name, cause)
        try:
            shape, sight = self._shape(hint, (owner,))
        except parts.MistakeError as error:
            raise self.mistake(owner, name, str(error)) from None
        return Field(name, start, shape, sight)

    def _shape(self, hint: Any, around: tuple[type, ...]) -> tuple[Shape, Sight]:
        match hint:
            case kit.Hint(kit.Hidden, (inner,)):
                return self._shape(inner, around)[0], "nobody"
            case kit.Hint(kit.Private | kit.PerSeat as mark, (inner,)):
                shape, sight = self._shape(inner, around)
                is_marked = mark is kit.Private or sight == "owner"
                if not (is_marked and isinstance(shape, Row) and shape.is_per_seat):
                    shape = Row(shape, self.seats, is_per_seat=True)
                return shape, "owner" if is_marked and sight != "nobody" else sight
            case kit.Hint(kit.Array, (inner, int(length))) if length > 0:
                shape, sight = self._shape(inner, around)
                return Row(shape, length), sight
            case kit.Hint(kit.Pile, (inner,)):
                return self._shape(kit.Hint(kit.Pile, (inner, _USUAL_ROOM)), around)
            case kit.Hint(kit.Pile, (inner, int(room))) if room > 0:
                item, sight = self._shape(inner, around)
                if isinstance(item, (Number, CardShape)):
                    return PileShape(item, room), sight
            case type() if number := _number(hint):
                return number, "all"
            case type() if self.card and issubclass(hint, kit.Card):
                return self.card, "all"
            case type() if hint not in around and self.source.own(lambda each: each is hint):
                fields: list[Field] = []
                for name, inner in self._hints(hint):
                    fields.append(self._field(hint, name, inner, sum(f.shape.size for f in fields)))
                return Group(hint.__name__, tuple(fields), sum(f.shape.size for f in fields)), "all"
        if isinstance(hint, kit.Hint) or hint in (kit.Array, kit.Pile, kit.PerSeat):
            raise parts.MistakeError(
                "the brackets are not right. Write Array[int, 9], PerSeat[int], Pile[int], "
                "Pile[MyCard, 40] or Hidden[Pile[int]]."
            )
        raise parts.MistakeError(f"a state cannot hold this kind of thing. {_KINDS}")

    def _read_actions(self) -> list[Kind]:
        found: dict[int, Kind] = {}
        for name, value in self.source.names.items():
            if not isinstance(value, kit.Action):
                continue
            if value in found and found[value].text != value.text:
                raise self.mistake(name, "", "`actions` is called twice. List all in one call.")
            found.setdefault(value, Kind(name.lower(), value.text, self._parts(name, value.text)))
        if not found or sorted(found) != list(range(min(len(found), at.MOST_KINDS))):
            raise InputError(
                f"{self.source.file}: it needs 1 to {at.MOST_KINDS} kinds of action, each with a "
                'name. Write a line such as ROLL, HOLD = actions("roll", "hold").'
            )
        return [found[number] for number in sorted(found)]

    def _parts(self, action: str, text: str) -> tuple[str, ...]:
        try:
            braces = [(n, f or c) for _, n, f, c in string.Formatter().parse(text) if n is not None]
        except ValueError:
            braces = [("", None)]
        names = tuple(dict.fromkeys(name for name, _ in braces))
        are_plain = all(n.isidentifier() and n[0] != "_" and not more for n, more in braces)
        if len(names) > at.MOST_PARTS or not are_plain or "kind" in names:
            cause = f"{text!r} may have up to three names in braces, as in 'play {{card}}'."
            raise self.mistake(action, "", f"{cause} Mend it, and do not call one `kind`.")
        if not self.card and any(map(is_card, names)):
            cause = (
                "a part called card needs a Card class with a sheet. Add one, or rename the part."
            )
            raise self.mistake(action, "", cause)
        return names

    def _read_metrics(self) -> dict[str, str]:
        marked = self.source.own(lambda each: hasattr(each, "is_metric"))
        for count, function in enumerate(marked):
            if function.__name__ in ("wins", "turns") or count == _MOST_METRICS:
                cause = f"every game has wins and turns. Add up to {_MOST_METRICS} other metrics."
                raise self.mistake(function.__name__, "", cause)
        meanings = {f.__name__: " ".join((f.__doc__ or f.__name__).split()) for f in marked}
        return {name: text[:1].lower() + text[1:].rstrip(".") for name, text in meanings.items()}

    def _check_functions(self) -> list[str]:
        """Returns the parts of an action that `step` takes."""
        for name, wanted in (NEEDED | OPTIONAL | dict.fromkeys(self.metrics, "game, seat")).items():
            if not self.has(name):
                if name in OPTIONAL:
                    continue
                raise InputError(
                    f"{self.source.file}: there is no function {name}. Add `def {name}({wanted}):`."
                )
            count, given = wanted.count(",") + 1, len(self.source.functions[name].args.args)
            if given < count or (given > count and name != "step"):
                raise self.mistake(name, "", f"wrong arguments. Write `def {name}({wanted}):`.")
        taken = [each.arg for each in self.source.functions["step"].args.args[2:]]
        for name in taken:
            if all(name not in kind.parts for kind in self.kinds):
                cause = f"no action has a part {{{name}}}. Name it in an action's text, or drop it."
                raise self.mistake("step", "", cause)
        return taken

    def _read_board(self) -> tuple[int, int]:
        match self._class.board_size:
            case (0, 0) if not self.has("draw_board"):
                return 0, 0
            case (int(columns), int(rows)) if min(columns, rows) > 0:
                if max(columns, rows) <= _LONGEST_SIDE:
                    return columns, rows
        cause = f"a board has 1 to {_LONGEST_SIDE} columns and rows. Write `board_size = 8, 8`."
        raise self.mistake(None, "board_size", cause)


def _number(hint: Any) -> Number | None:
    if isinstance(hint, type) and issubclass(hint, enum.IntEnum):
        return Number(words=tuple((fold(each.name), int(each)) for each in hint))
    plain = {int: Number(), bool: Number("flag"), kit.Seat: Number("seat")}
    return plain.get(hint) if isinstance(hint, type) else None
