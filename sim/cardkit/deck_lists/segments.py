"""Tells what stands between two commas or dashes: cards, a count, a class or other words."""

import itertools
import re
from typing import NamedTuple

from sim.cardkit.deck_lists import words
from sim.cardkit.deck_lists.tokens import COUNTS, SEPARATORS, Kind, Token, Tokens, having, text_of

ASIDES = (Kind.NOTE, Kind.REMARK, Kind.FIGURE)
NAMING = (Kind.WORD, Kind.CARD, Kind.FACTION)
_BESIDE_A_CARD = re.compile(r"the|an?|of|cop(y|ies)|pcs|cards?|units?|qty|quantity|-", re.I)
_LONGEST_NAME = 4  # words, of a card that Talus does not know


class Segment(NamedTuple):
    joint: Token | None  # the mark before it
    tokens: list[Token]

    def having(self, *kinds: Kind) -> list[Token]:
        return having(self.tokens, *kinds)

    def follows(self, *marks: Kind | str) -> bool:
        return bool(self.joint and {self.joint.kind, self.joint.text.lower()} & set(marks))

    @property
    def text(self) -> str:
        return text_of(self.tokens)

    @property
    def name(self) -> str:
        """Of a card that Talus may not know."""
        return text_of(self.having(*NAMING))

    def is_count(self) -> bool:
        others = self.having(Kind.CARD, Kind.STRUCK, Kind.FACTION)
        is_bare = all(_BESIDE_A_CARD.fullmatch(t.text) for t in self.having(Kind.WORD))
        is_a_tally = self.tokens[-1].text.lower().startswith(("card", "unit"))
        is_a_tally = is_a_tally and not self.follows(Kind.DASH)
        return len(self.having(*COUNTS)) == 1 and is_bare and not others and not is_a_tally

    def is_filler(self) -> bool:
        """`his 9 events`, `Common`, or `walls`, which without a count is no card."""
        cards = self.having(Kind.CARD)
        is_a_group = all(t.text[-1] in "sS" and words.group_of(t.text) for t in cards)
        is_counted = cards and any(token.copies for token in self.tokens)
        if self.having(Kind.STRUCK) or not is_a_group or is_counted:
            return False
        return words.is_filler(" ".join(token.text for token in self.having(Kind.WORD)))

    def is_cards(self) -> bool:
        """And no other words than their class. A Fire Archer is no Archer."""
        spellings = self.tokens[0].line.spellings
        cards = (card for token in self.having(Kind.CARD) for card in spellings.matches(token.name))
        groups = {group for card in cards for group in spellings.groups(card)}
        for token, after in itertools.pairwise(self.tokens):
            runs_on = after.kind is Kind.CARD and token.kind in (Kind.FACTION, Kind.CARD)
            if runs_on and not spellings.any_single(token.name):
                return False
        return bool(self.having(Kind.CARD, Kind.STRUCK)) and all(
            _BESIDE_A_CARD.fullmatch(word.text) or words.group_of(word.text) in groups
            for word in self.having(Kind.WORD)
        )

    def is_counted(self) -> bool:
        tokens = [token for token in self.tokens if token.kind not in ASIDES or token.copies]
        return any(token.copies for token in tokens[:1] + tokens[-1:])

    def is_short(self) -> bool:
        """Enough to be a name, which `2x` shows of any length."""
        has_times = Kind.TIMES in (self.tokens[0].kind, self.tokens[-1].kind)
        return has_times or len(self.name.split()) <= _LONGEST_NAME

    def is_misspelt(self) -> bool:
        """Such as `Hydrak`, and not a known name in a phrase, such as `No Hydrake`."""
        is_plain = all(words.is_plain_word(token.text) for token in self.having(Kind.WORD))
        if not self.name or (self.having(Kind.CARD) and is_plain):
            return False
        return self.tokens[0].line.spellings.is_misspelt(self.name)


def segments_of(tokens: Tokens) -> list[Segment]:
    segments = [Segment(None, [])]
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.text == "/" and before and before.kind is Kind.WORD and before.end == token.start:
            segments[-1].tokens.append(token._replace(kind=Kind.WORD))  # in a name
        elif token.kind in (*SEPARATORS, Kind.ARROW):
            segments.append(Segment(token, []))
        else:
            segments[-1].tokens.append(token)
    return [_with_verdict(segment) for segment in segments if segment.tokens]


def _with_verdict(segment: Segment) -> Segment:
    """`Melek CUT` is a card and a note, and so is `5 Scouts for magic`."""
    tokens = segment.tokens
    end = max((n + 1 for n, token in enumerate(tokens) if token.kind is not Kind.WORD), default=0)
    if segment.having(Kind.CARD) and (text := text_of(tokens[end:])):
        is_a_purpose = tokens[0].copies and words.is_purpose(text) and not words.is_sentence(text)
        if is_a_purpose or words.verdict(text) in words.OUT:
            tokens[end:] = [tokens[end]._replace(kind=Kind.NOTE, end=tokens[-1].end)]
    return segment


def is_prose(segments: list[Segment]) -> bool:
    """A list starts with a card, or has short cells. A sentence has cards among its words."""
    segments = [each for each in segments if not each.is_filler() and not each.is_count()]
    for n, segment in enumerate(segments):
        if segment.is_cards():
            if segment.is_counted() or segment.having(Kind.STRUCK):
                return False
        elif segment.follows(Kind.DASH) and n:
            return not segments[n - 1].is_cards()
        elif segment.having(Kind.CARD) and words.is_sentence(segment.text):
            return True
        elif segment.is_short() and segment.tokens[0].copies:
            return False
        elif segment.having(Kind.CARD) and not segment.is_counted():
            return not segment.is_misspelt()
        elif not segment.is_short() and not segments[0].is_cards():
            return True
        elif segments[n + 1 :] and segments[n + 1].follows(Kind.DASH):  # after a label
            return not segment.is_misspelt()
    return False


def with_counts(segments: list[Segment]) -> list[Segment]:
    """Joins `Scout: 5` and `5 - Scout`, and `Scout - Common - 5`."""
    joined: list[Segment] = []
    waiting: list[Token] = []
    owner: list[Token] = []  # the tokens of the card that a later count is for
    counts_lead = segments[0].is_count()
    for segment in segments:
        if segment.is_count():
            (waiting if counts_lead else owner).extend(segment.tokens)
            continue
        joined.append(Segment(segment.joint, [*waiting, *segment.tokens]))
        waiting = []
        is_a_tail = segment.follows(Kind.DASH) and not segment.is_cards()
        if not owner or (segment.having(Kind.CARD) and not is_a_tail):
            owner = joined[-1].tokens
    owner.extend(waiting)
    return joined


def end_of_tail(segments: list[Segment], at: int, is_counted: bool) -> int:
    """Words after a dash may name other cards. Only a list's next entry ends them."""
    has_cards = False
    for end, segment in enumerate(segments[at:], start=at):
        has_cards = has_cards or bool(segments[end - 1].having(Kind.CARD))
        has_tail = any(other.follows(Kind.DASH) for other in segments[end + 1 : end + 2])
        is_alike = has_tail or (is_counted and segment.is_counted())
        is_next = segment.follows(",") and is_alike and not has_cards
        if (is_next or segment.follows(Kind.COLUMN)) and segment.is_cards():
            return end
    return len(segments)
