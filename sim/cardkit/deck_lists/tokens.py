"""Splits a line into cards' names, counts, notes and the marks between them."""

import re
from collections.abc import Iterator, Sequence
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


class Token(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str
    name: str = ""  # of a card, for `Spellings.matches`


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
_COUNT_NOTE = re.compile(
    r"(?:qty:? ?|\w+, (?=x))?([x\u00d7*]?) ?(-?\d+(?:\.\d+)?) ?"
    r"([x\u00d7]|cop(?:y|ies)|cards?|total)?(?:[,;].*)?",
    re.IGNORECASE,
)
_MOST_PIECES, _MOST_PIECES_OF_A_FACTION = 30, 6  # in one name


def text_of(line: str, tokens: Sequence[Token]) -> str:
    return line[tokens[0].start : tokens[-1].end] if tokens else ""


def count_of(token: Token) -> str:
    if token.kind is Kind.NOTE:
        found = _COUNT_NOTE.fullmatch(inside(token))
        return found[2] if found else ""
    return token.name or token.text.strip("xX\u00d7*# ") if token.kind in COUNTS else ""


def inside(token: Token) -> str:
    return token.text.strip(f"()[]{{}}#/ {STRUCK}{UNSTRUCK}")


def is_times(token: Token) -> bool:
    if token.kind is Kind.NOTE and (found := _COUNT_NOTE.fullmatch(inside(token))):
        return bool(found[1] or found[3])
    return token.kind is Kind.TIMES


def spaced(text: str, spellings: Spellings[Any]) -> str:
    """Parts `7xScout` and `Scoutx7`, but not `1 Xaserbane` or `Vlox1`."""

    def parted(found: re.Match[str]) -> str:
        if found[3]:
            return found[0] if spellings.has_word(found[0]) else f"{found[3]} x"
        return found[0] if spellings.has_word(f"x{found[2]}") else f"{found[1]} {found[2]}"

    return _GLUED_TIMES.sub(parted, text)


def tokens_of(text: str, spellings: Spellings[Any]) -> list[Token]:
    pieces = [Token(Kind[m.lastgroup or ""], *m.span(), m[0]) for m in _PIECE.finditer(text)]
    tokens, at = [], 0
    while at < len(pieces):
        piece = pieces[at]
        may_name = piece.kind in _IN_NAMES or piece.text[0] in spellings.first_marks
        named = _named(text, pieces[at : at + _MOST_PIECES], spellings) if may_name else None
        token = named or _plain(text, piece)
        while at < len(pieces) and pieces[at].start < token.end:
            at += 1
        if token.kind is not Kind.SYMBOL:
            tokens.append(token)
    return [_unbracketed(tokens, n, spellings) for n in range(len(tokens))]


def _unbracketed(tokens: Sequence[Token], n: int, spellings: Spellings[Any]) -> Token:
    """In `7 [Scout]` the brackets hold no note, since nothing else is named."""
    token = tokens[n]
    if token.kind is not Kind.NOTE or not tokens[1:] or not spellings.matches(inside(token)):
        return token
    before = tokens[max(n - 2, 0) : n]
    is_counted = bool(before) and before[-1].kind in COUNTS
    before = before[:-1] if is_counted else before
    stands_first = not before or before[-1].kind in (Kind.COMMA, Kind.COLUMN, Kind.DASH)
    is_counted = is_counted or any(map(count_of, tokens[n + 1 : n + 2]))
    if stands_first and (is_counted or token.text[0] == "["):
        return token._replace(kind=Kind.CARD, name=inside(token))
    return token


def _plain(text: str, piece: Token) -> Token:
    word = piece.text.lower()
    if piece.kind is Kind.WORD and word in _JOINING:
        return piece._replace(kind=Kind.COMMA)
    if piece.kind is Kind.WORD and word in NUMBERS:
        return piece._replace(kind=Kind.NUMBER, name=NUMBERS[word])
    around = text[max(piece.start - 1, 0) : piece.end + 1]
    if word == "-" and len(around) == 3 and around[::2].isalpha():
        return piece._replace(kind=Kind.WORD)
    return piece


def _named(text: str, pieces: Sequence[Token], spellings: Spellings[Any]) -> Token | None:
    """The longest name that these start with: a card's, a faction's, or both."""
    found = [_card(text, pieces, spellings)]
    start = pieces[0].start
    for n, last in enumerate(pieces[:_MOST_PIECES_OF_A_FACTION], start=1):
        words = text[start : last.end]
        if last.kind not in _IN_NAMES:
            if n > 1 and last.text in "-_&":
                continue
            break
        if not (factions := spellings.factions_called(words)):
            continue
        if spellings.is_faction(words):
            found.append(Token(Kind.FACTION, start, last.end, words))
        rest = pieces[n:]
        rest = rest[1:] if rest and rest[0].text in ("/", ":", "-", "\u2013") else rest
        card = _card(text, rest, spellings) if rest else None
        if card and (name := spellings.qualified(card.name, factions)):
            found.append(Token(Kind.CARD, start, card.end, text[start : card.end], name))
        elif card and text[last.end] == "/":  # the game says what is wrong with it
            whole = text[start : card.end]
            found.append(Token(Kind.CARD, start, card.end, whole, whole))
    return max(filter(None, found), key=lambda token: token.end, default=None)


def _card(text: str, pieces: Sequence[Token], spellings: Spellings[Any]) -> Token | None:
    """Names match without their punctuation, but `Archer (2)` is rather Archer than Archer 2."""
    best, rough = None, None
    for token, cards in _spans(text, pieces, spellings):
        marks = set(re.findall(r"[,;|\t/(\[{:#&+=]| -", token.text))
        if any(mark not in cards[0].name for mark in marks):
            rough = token
        else:
            best = token
    if best and best.text == "her" and re.match(r" \w", text[best.end :]):  # not the champion
        return None
    return best or rough


def _spans(
    text: str, pieces: Sequence[Token], spellings: Spellings[Any]
) -> Iterator[tuple[Token, list[Any]]]:
    first = pieces[0]
    for last in pieces:
        words = text[first.start : last.end]
        if last.kind is Kind.STRUCK:
            return
        cards = spellings.matches(words.replace("/", " "))
        is_whole = first.kind in _IN_NAMES and last.kind in (*_IN_NAMES, Kind.NOTE)
        if cards and (is_whole or cards[0].name.casefold() == words.casefold()):
            yield Token(Kind.CARD, first.start, last.end, words, words.replace("/", " ")), cards
        if not spellings.starts_a_name(words):
            return
