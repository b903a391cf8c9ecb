"""Splits a line into cards' names, counts, notes and the marks between them."""

import itertools
import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from sim.cardkit.deck_lists.markup import STRUCK, UNSTRUCK
from sim.cardkit.deck_lists.words import NUMBERS
from sim.cardkit.spellings import Spellings


class Kind(Enum):
    STRUCK = auto()
    NOTE = auto()  # in brackets
    FIGURE = auto()  # a price, a code, or numbers such as 2/1/3
    ARROW = auto()
    HASH = auto()  # #7
    REMARK = auto()
    TIMES = auto()  # 7x, x7
    NUMBER = auto()
    WORD = auto()
    COLUMN = auto()
    COMMA = auto()  # or `and`
    DASH = auto()  # or a colon
    SYMBOL = auto()
    CARD = auto()
    FACTION = auto()


class Line(NamedTuple):
    place: str
    text: str
    spellings: Spellings[Any]

    def with_text(self, text: str) -> "Line":
        return self._replace(text=text)


class Token(NamedTuple):
    kind: Kind
    line: Line
    start: int
    end: int
    name: str = ""  # of a card, for `Spellings.matches`; or the digits of a number in words

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end]

    @property
    def inside(self) -> str:
        return self.text.strip(f"()[]{{}}#/ {STRUCK}{UNSTRUCK}")

    @property
    def copies(self) -> str:
        """As typed, if it is a count or a note that gives one."""
        if self.kind is Kind.NOTE and (found := _COUNT_NOTE.fullmatch(self.inside)):
            return found[2]
        return self.name or self.text.strip("xX\u00d7*# ") if self.kind in COUNTS else ""

    @property
    def is_times(self) -> bool:
        if self.kind is Kind.NOTE and (found := _COUNT_NOTE.fullmatch(self.inside)):
            return bool(found[1] or found[3])
        return self.kind is Kind.TIMES


Tokens = Sequence[Token]
_X = "[x\u00d7*]"
_DIGITS = r"(?:(?<![^\s,;|(:])[-+])?\d+(?:\.\d+)?(?:[-+\u2013]\d+)?"
_PIECES = {
    Kind.STRUCK: f"{STRUCK}[^{UNSTRUCK}]*{UNSTRUCK}*",
    Kind.NOTE: r"\((?:[^()]|\([^()]*\))*+\)?|\[[^\]]*\]?|\{[^}]*\}?",
    Kind.FIGURE: r"v\d+(?:\.\d+)*\b|(?-i:[A-Z]{2,3}-?\d{2,}|[A-WYZ]\d+)\b|\d+(?:/\d+)+"
    r"|[$\u20ac\u00a3] ?\d+(?:[.,]\d+)?|\d+(?:[.,]\d+)? ?[$\u20ac\u00a3%]",
    Kind.ARROW: r"[-=]{1,3}>|[\u2192\u21d2\u27a1\u2794]",
    Kind.HASH: r"#\d+(?= *(?:$|[-,;|\t.(\[#&/\u2013]|and |x ?\d))|# \d+$",
    Kind.REMARK: r"(?<!\S)(?:#|//).*",
    Kind.TIMES: rf"{_X} ?{_DIGITS}|{_DIGITS}(?:{_X}(?![^\W\d_])| {_X}(?![^\W_]| \d)|[\u00d7*])",
    Kind.NUMBER: _DIGITS,
    Kind.WORD: r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|['\u2019\u02bc](?=\w))*",
    Kind.COLUMN: r"[\t|;]",
    Kind.COMMA: r"[,&+/\u2022\u00b7\u3001]|\.(?= [^.])",
    Kind.DASH: r"<-+|[-\u2010-\u2015:=]+|\.{2,}|\u2026",
    Kind.SYMBOL: r"\S",
}
_PIECE = re.compile("|".join(f"(?P<{k.name}>{form})" for k, form in _PIECES.items()), re.I)
_GLUED_TIMES = re.compile(r"(?<=\d)( ?x)([^\W\d_]+)|\b([^\W\d_]+)x(?=\d)", re.IGNORECASE)
_JOINING = ("and", "plus", "with")
_IN_NAMES = (Kind.WORD, Kind.NUMBER, Kind.TIMES, Kind.FIGURE)
COUNTS = (Kind.TIMES, Kind.NUMBER, Kind.HASH)
SEPARATORS = (Kind.COLUMN, Kind.COMMA, Kind.DASH)
_COUNT_NOTE = re.compile(
    r"(?:qty:? ?|\w+, (?=x))?([x\u00d7*]?) ?(-?\d+(?:\.\d+)?) ?"
    r"([x\u00d7]|cop(?:y|ies)|cards?|total)?(?:[,;].*)?",
    re.IGNORECASE,
)
_MOST_PIECES, _MOST_PIECES_OF_A_FACTION = 30, 6  # in one name


def text_of(tokens: Tokens) -> str:
    return tokens[0].line.text[tokens[0].start : tokens[-1].end] if tokens else ""


def having(tokens: Tokens, *kinds: Kind) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


def cards_in(text: str, spellings: Spellings[Any]) -> list[str]:
    return [token.name for token in having(tokens_of(Line("", text, spellings)), Kind.CARD)]


def spaced(text: str, spellings: Spellings[Any]) -> str:
    """Parts `7xScout` and `Scoutx7`, but not `1 Xaserbane` or `Vlox1`."""

    def parted(found: re.Match[str]) -> str:
        if found[3]:
            return found[0] if spellings.has_word(found[0]) else f"{found[3]} x"
        return found[0] if spellings.has_word(f"x{found[2]}") else f"{found[1]} {found[2]}"

    return _GLUED_TIMES.sub(parted, text)


def tokens_of(line: Line) -> list[Token]:
    pieces = [Token(Kind[m.lastgroup or ""], line, *m.span()) for m in _PIECE.finditer(line.text)]
    tokens, end = [], 0
    for at, piece in enumerate(pieces):
        if piece.start >= end:
            may_name = piece.kind in _IN_NAMES or piece.text[0] in line.spellings.first_marks
            tokens.append((may_name and _named(pieces[at : at + _MOST_PIECES])) or _plain(piece))
            end = tokens[-1].end
    tokens = [token for token in tokens if token.kind is not Kind.SYMBOL]
    return [_unbracketed(tokens, n) for n in range(len(tokens))]


def _unbracketed(tokens: Tokens, n: int) -> Token:
    """In `7 [Scout]` the brackets hold no note, since nothing else is named."""
    token, before = tokens[n], tokens[max(n - 2, 0) : n]
    if token.kind is not Kind.NOTE or not token.line.spellings.matches(token.inside):
        return token
    has_count = having(before[-1:], *COUNTS)
    before = before[:-1] if has_count else before
    stands_first = tokens[1:] and (not before or before[-1].kind in SEPARATORS)
    is_counted = has_count or any(after.copies for after in tokens[n + 1 : n + 2])
    if stands_first and (is_counted or token.text[0] == "["):
        return token._replace(kind=Kind.CARD, name=token.inside)
    return token


def _plain(piece: Token) -> Token:
    word = piece.text.lower()
    if word in _JOINING:
        return piece._replace(kind=Kind.COMMA)
    if word in NUMBERS:
        return piece._replace(kind=Kind.NUMBER, name=NUMBERS[word])
    around = piece.line.text[max(piece.start - 1, 0) : piece.end + 1]
    if word == "-" and len(around) == 3 and around[::2].isalpha():
        return piece._replace(kind=Kind.WORD)
    return piece


def _named(pieces: Tokens) -> Token | None:
    """The longest name that these start with: a card's, a faction's, or both."""
    first, found = pieces[0], [_card(pieces)]
    spellings = first.line.spellings
    for n, last in enumerate(pieces[:_MOST_PIECES_OF_A_FACTION], start=1):
        if last.kind not in _IN_NAMES:
            if n > 1 and last.text in "-_&":
                continue
            break
        if not (factions := spellings.factions_called(words := text_of([first, last]))):
            continue
        if spellings.is_faction(words):
            found.append(first._replace(kind=Kind.FACTION, end=last.end))
        is_joined = text_of(pieces[n : n + 1]) in ("/", ":", "-", "\u2013")
        if card := _card(pieces[n + is_joined :]):
            # Of `Faction/Card` for another faction's card, the game says what is wrong.
            explicit = text_of([first, card]) * (first.line.text[last.end] == "/")
            if name := spellings.qualified(card.name, factions) or explicit:
                found.append(card._replace(start=first.start, name=name))
    return max(filter(None, found), key=lambda token: token.end, default=None)


def _card(pieces: Tokens) -> Token | None:
    """Names match without their punctuation, but `Archer (2)` is rather Archer than Archer 2."""
    best = rough = None
    for last in itertools.takewhile(lambda piece: piece.kind is not Kind.STRUCK, pieces):
        first, words = pieces[0], text_of([pieces[0], last])
        cards = first.line.spellings.matches(name := words.replace("/", " "))
        is_whole = first.kind in _IN_NAMES and last.kind in (*_IN_NAMES, Kind.NOTE)
        if cards and (is_whole or cards[0].name.casefold() == words.casefold()):
            rough = Token(Kind.CARD, first.line, first.start, last.end, name)
            if all(mark in cards[0].name for mark in re.findall(r"[,;|\t/(\[{:#&+=]| -", words)):
                best = rough
        if not first.line.spellings.starts_a_name(words):
            break
    if best and best.text == "her" and re.match(r" \w", best.line.text[best.end :]):
        return None  # not the champion
    return best or rough
