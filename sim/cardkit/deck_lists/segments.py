"""Tells what stands between two commas or dashes: cards, a count, a class or other words."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from sim.cardkit.deck_lists import words
from sim.cardkit.deck_lists.entries import FATES
from sim.cardkit.deck_lists.tokens import COUNTS, Kind, Token, count_of, text_of
from sim.cardkit.spellings import Spellings

_JOINTS = (Kind.COLUMN, Kind.COMMA, Kind.DASH, Kind.ARROW)
ASIDES = (Kind.NOTE, Kind.REMARK, Kind.FIGURE)
_BESIDE_A_CARD = re.compile(r"the|an?|of|cop(y|ies)|pcs|cards?|units?|qty|quantity|-", re.I)
_LONGEST_NAME = 4  # words, of a card that Talus does not know


class Chunk(NamedTuple):
    joint: Token | None  # the mark before it
    tokens: list[Token]

    def having(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def follows(self, kind: Kind) -> bool:
        return self.joint is not None and self.joint.kind is kind


class ChunkReader:
    """Of one line."""

    def __init__(self, text: str, spellings: Spellings[Any]) -> None:
        self._text, self._spellings = text, spellings

    def split(self, tokens: Sequence[Token]) -> list[Chunk]:
        chunks = [Chunk(None, [])]
        for n, token in enumerate(tokens):
            is_in_a_name = token.text == "/" and n and tokens[n - 1].kind is Kind.WORD
            if token.kind in _JOINTS and not (is_in_a_name and tokens[n - 1].end == token.start):
                chunks.append(Chunk(token, []))
            else:
                chunks[-1].tokens.append(token._replace(kind=Kind.WORD) if is_in_a_name else token)
        return [self._with_verdict(chunk) for chunk in chunks if chunk.tokens]

    def _with_verdict(self, chunk: Chunk) -> Chunk:
        """`Melek CUT` is a card and a note, and so is `5 Scouts for magic`."""
        last = max((n for n, t in enumerate(chunk.tokens) if t.kind is not Kind.WORD), default=-1)
        text = text_of(self._text, after := chunk.tokens[last + 1 :])
        is_counted = bool(count_of(chunk.tokens[0]))
        is_a_note = words.verdict(text) in FATES or (is_counted and words.is_purpose(text))
        if after and chunk.having(Kind.CARD) and is_a_note:
            chunk.tokens[last + 1 :] = [Token(Kind.NOTE, after[0].start, after[-1].end, text)]
        return chunk

    def is_count(self, chunk: Chunk) -> bool:
        others = chunk.having(Kind.CARD, Kind.STRUCK, Kind.FACTION)
        is_bare = all(_BESIDE_A_CARD.fullmatch(t.text) for t in chunk.having(Kind.WORD))
        is_a_tally = chunk.tokens[-1].text.lower().startswith(("card", "unit"))
        is_a_tally = is_a_tally and not chunk.follows(Kind.DASH)
        return len(chunk.having(*COUNTS)) == 1 and is_bare and not others and not is_a_tally

    def is_filler(self, chunk: Chunk) -> bool:
        """`his 9 events`, `Common`, or `walls`, which without a count is no card."""
        cards = chunk.having(Kind.CARD)
        is_a_group = all(t.text[-1] in "sS" and words.group_of(t.text) for t in cards)
        if chunk.having(Kind.STRUCK) or not is_a_group:
            return False
        if cards and any(map(count_of, chunk.tokens)):
            return False
        return words.is_filler(" ".join(token.text for token in chunk.having(Kind.WORD)))

    def is_cards(self, chunk: Chunk) -> bool:
        """And no other words than their class. A Fire Archer is no Archer."""
        cards = chunk.having(Kind.CARD)
        if not cards and not chunk.having(Kind.STRUCK):
            return False
        meant = [self._spellings.matches(token.name) for token in cards]
        groups = {
            group for each in meant for card in each for group in self._spellings.groups(card)
        }
        for n, token in enumerate(chunk.tokens):
            after = chunk.tokens[n + 1].kind if chunk.tokens[n + 1 :] else None
            if token.kind is Kind.WORD:
                fits = _BESIDE_A_CARD.fullmatch(token.text) or words.group_of(token.text) in groups
            else:
                runs_on = after is Kind.CARD and token.kind in (Kind.FACTION, Kind.CARD)
                fits = not runs_on or self._spellings.any_single(token.name)
            if not fits:
                return False
        return True

    def name_in(self, chunk: Chunk) -> str:
        """Of a card that Talus may not know."""
        named = chunk.having(Kind.WORD, Kind.CARD, Kind.FACTION)
        return text_of(self._text, named)

    def is_counted(self, chunk: Chunk) -> bool:
        tokens = [token for token in chunk.tokens if token.kind not in ASIDES or count_of(token)]
        return any(map(count_of, tokens[:1] + tokens[-1:]))

    def is_short(self, chunk: Chunk) -> bool:
        """Enough to be a name, which `2x` shows of any length."""
        has_times = Kind.TIMES in (chunk.tokens[0].kind, chunk.tokens[-1].kind)
        return has_times or len(self.name_in(chunk).split()) <= _LONGEST_NAME

    def is_prose(self, chunks: Sequence[Chunk]) -> bool:
        """A list starts with a card, or has short cells. A sentence has cards among its words."""
        chunks = [c for c in chunks if not self.is_filler(c) and not self.is_count(c)]
        for n, chunk in enumerate(chunks):
            is_short = self.is_short(chunk)
            if self.is_cards(chunk):
                if self.is_counted(chunk) or chunk.having(Kind.STRUCK):
                    return False
            elif chunk.follows(Kind.DASH) and n:
                return not self.is_cards(chunks[n - 1])
            elif chunk.having(Kind.CARD) and words.is_sentence(text_of(self._text, chunk.tokens)):
                return True
            elif is_short and count_of(chunk.tokens[0]):
                return False
            elif chunk.having(Kind.CARD) and not self.is_counted(chunk):
                return not self.is_unknown_card(chunk)
            elif not is_short and not self.is_cards(chunks[0]):
                return True
            elif chunks[n + 1 :] and chunks[n + 1].follows(Kind.DASH):  # after a label
                return not self.is_unknown_card(chunk)
        return False

    def is_unknown_card(self, chunk: Chunk) -> bool:
        """A typo, such as `Hydrak`, and not a known name in a phrase, such as `No Hydrake`."""
        name = self.name_in(chunk)
        others = [token.text for token in chunk.having(Kind.WORD)]
        is_a_phrase = chunk.having(Kind.CARD) and all(map(words.is_plain_word, others))
        return bool(name) and not is_a_phrase and self._spellings.is_misspelt(name)

    def with_counts(self, chunks: list[Chunk]) -> list[Chunk]:
        """Joins `Scout: 5` and `5 - Scout`, and `Scout - Common - 5`."""
        joined: list[Chunk] = []
        waiting: list[Token] = []
        counts_lead = self.is_count(chunks[0])
        last = None
        for chunk in chunks:
            if not self.is_count(chunk):
                joined.append(Chunk(chunk.joint, [*waiting, *chunk.tokens]))
                waiting = []
                if last is None or self.is_cards(chunk) or not chunk.follows(Kind.DASH):
                    last = joined[-1] if last is None or chunk.having(Kind.CARD) else last
            elif counts_lead or last is None:
                waiting += chunk.tokens
            else:
                last.tokens.extend(chunk.tokens)
        if last:
            last.tokens.extend(waiting)
        return joined

    def end_of_tail(self, chunks: Sequence[Chunk], at: int, is_counted: bool) -> int:
        """Words after a dash may name other cards. Only a list's next entry ends them."""
        has_cards = bool(chunks[at - 1].having(Kind.CARD))
        for end in range(at, len(chunks)):
            chunk = chunks[end]
            if chunk.follows(Kind.COLUMN) and self.is_cards(chunk):
                return end
            if chunk.joint and chunk.joint.text == "," and self.is_cards(chunk) and not has_cards:
                has_tail = any(other.follows(Kind.DASH) for other in chunks[end + 1 : end + 2])
                if has_tail or (is_counted and self.is_counted(chunk)):
                    return end
            has_cards = has_cards or bool(chunk.having(Kind.CARD))
        return len(chunks)
