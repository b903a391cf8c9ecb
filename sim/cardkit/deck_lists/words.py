"""The words around the cards of a list: headings, totals, and notes that take a card out."""

import functools
import re
from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import NamedTuple


class Section(Enum):
    DECK = auto()  # Main deck
    GROUP = auto()  # Champions
    SET_UP = auto()  # Starting units, which the deck's counts may include
    NOTES = auto()
    CHANGES = auto()
    HISTORY = auto()  # changes that the list shows already
    SPARE = auto()  # Sideboard, Maybe
    CUT = auto()
    MINUS = auto()  # Out
    PLUS = auto()  # In
    OTHER = auto()


class Fate(Enum):
    """Of a card in a list."""

    IN = auto()
    ERASED = auto()  # struck or commented out
    SPARE = auto()
    CUT = auto()
    MINUS = auto()
    PLUS = auto()
    UNCLEAR = auto()  # only as a note's verdict


class Heading(NamedTuple):
    section: Section
    groups: frozenset[str] = frozenset()  # the classes of card that it names
    is_sure: bool = True  # and not just a phrase with such a word in it


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def bare(text: str) -> str:
    """Only the words, in lower case."""
    return " ".join(re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)?", text.lower().replace("\u2019", "'")))


def _says(pattern: str) -> Callable[[str], bool]:
    """A test of whether a text's words, whatever stands between them, are just these."""
    compiled = _pattern(pattern)
    return lambda text: bool(compiled.fullmatch(bare(text)))


OUT = (Fate.CUT, Fate.SPARE)
ASIDE = {Section.SPARE: Fate.SPARE, Section.CUT: Fate.CUT, Section.MINUS: Fate.MINUS}
OF_CHANGES = (Section.CHANGES, Section.HISTORY)
NUMBERS = {
    word: str(number)
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
    )
}
_GROUPS = {
    "summoner": "summoners?",
    "champion": "champions?|champs?",
    "common": "commons?",
    "mutation": "mutations?|mutants?",
    "event": "events?",
    "wall": "walls?",
    "mercenary": "mercenary|mercenaries|mercs?",
    "hero": "hero|heroes",
    "item": "items?|equipment|gear",
    "ability": "ability|abilities",
    "spell": "spells?",
    "relic": "relics?",
    "attachment": "attachments?",
    "basic": "basics?",
    "unit": "units?|creatures?|troops|melee|ranged",
    "role": "core|flex|tanks?|support|shooters|(?:front|back) ?line|front|back|line",
    "card": "cards?",
}
_GROUP = _pattern("|".join(f"(?P<{group}>{forms})" for group, forms in _GROUPS.items()))
_SMALL = (
    "the|a|an|my|our|his|her|its|their|of|and|i|i'm|am|was|were|is|are|that|these|those|some|all"
    "|other|others|for|from|now|so|far|currently|also|still|x|copy|copies|pcs|each|total|only"
    "|standard|usual|default|regular|retail|base|unique|different|faction|list|pile|section|here"
)
_DECK = r"main(?: ?deck| ?board)?|deck(?: ?list)?|kingdom|army|roster|build|final|current|contents"
_GONE = (
    "cut|removed|dropped|deleted|excluded|omitted|rejected|retired|benched|scrapped|axed|ditched"
    "|replaced|traded(?: away)?"
    "|(?:taken|took|left|swapped|subbed|sided|crossed|struck|rotated)"
    "(?: him| her| it| the[ms]e?)? out"
)
_UNUSED = (
    "unused|inactive|banned|gone|(?:not|no longer) (?:used|using|included|playing|played|running"
    "|needed|chosen|in use|in(?= (?:the |this |my )?(?:deck|list|version|build)))|not in"
    "|not any ?more|(?:didn'?t|did not|don'?t|do not) (?:make(?: it)?|use|play|include)"
)
_TO_CUT = "cuts|remove|removals?|drops?|rejects|exclude|exclusions|(?:take|leave|swap) out"
_CUT = f"{_GONE}|{_UNUSED}|{_TO_CUT}"
_SIDE = (
    "side ?(?:board|deck)(?:ed|s)?|sb|maybe ?(?:board|later|not)?|maybes|considering|considered"
    "|(?:under )?considerations?|bench|reserves?|wish ?list|to (?:try|test|buy|get|consider)"
)
_SPARE = (
    f"{_SIDE}|spares?|alternates?|alternatives?|alts?|substitutes?|substitutions|subs|optional"
    "|options|wanted|candidates?|backups?"
    "|leftovers?|possible|possibly|possibilities|potential|ideas"
    "|honou?rable mentions?|runners? up|thinking (?:about|of)|on the fence|watch ?list|upgrades"
    "|replacements|previously|formerly|(?:old|older|previous|earlier) (?:version|list|deck|build)"
)
_OUTSIDE = (
    "side|extras?|old|tokens?|market|collection|binder|opponents?|opponent's|enemy|tried|was|tech"
)
_EXACT = {
    Section.MINUS: "out|outs|minus",
    Section.PLUS: "in|ins|add|adds|added|additions?|plus|(?:swapped|swap|put|subbed) in",
    Section.CUT: _CUT,
    Section.SPARE: f"{_SPARE}|{_OUTSIDE}",
    Section.HISTORY: r"change ?log|history|(?:changes|differences) (?:from|since|vs|compared).*",
    Section.CHANGES: "(?:latest |recent )?(?:changes?|swaps?|edits?|updates?|tweaks)",
    Section.SET_UP: "(?:starting|start|initial)(?: set ?up| board| layout)?|set ?up",
    Section.NOTES: "notes?|strategy|tips|tactics|comments?|how to play|game ?plan|match ?ups?"
    "|combos?|description|overview|mulligans?|(?:opening|starting) hand|key|mvps?|thoughts",
    Section.DECK: f"(?:(?:new|updated) )?(?:{_DECK})(?: version)?|(?:new|updated)(?: version)?"
    "|keep|kept|included",
}
_FILLER = "|".join([_SMALL, *_GROUPS.values()])
_HEADINGS = {
    section: _pattern(
        rf"(?:(?:{_FILLER}) )*?(?:{words})(?: (?:{_FILLER}|{words}|in|(?:the )?(?:{_DECK})))*+"
    )
    for section, words in _EXACT.items()
}
_ONLY_ASIDES = _pattern(f"(?:{_CUT}|{_SPARE})(?: (?:{_CUT}|{_SPARE}|or|and))++")
_HINTS_AT_CUTS = _pattern(
    rf"\b(?:{_CUT}|{_SPARE}|opponent'?s?|tried|(?:might|may|could|would|to) (?:add|try|use|include)"
    r"|swap|instead|missed|extra cards|other cards)\b"
)
_ABOUT_THE_DECK = _pattern(r"\b(?:after|without|with no)\b")
_HEDGE = _pattern(
    r"\b(?:never|not|no|don't|won't|can't|cannot|might|may|could|would|should|if|first|almost"
    r"|nearly|often|can|gets?|when|once|until|before|after|instead|back|to)\b"
)
_LEAD = (
    "(?:(?:i|i've|we|now|was|were|is|are|got|has|have|been|since|just|currently|recently|status"
    "|both|all|to be) )*+"
)
_WHY = (
    r"(?:for|by|with|after|because|as|since|due|last|this|too|now|to make|in (?:favou?r|v\w*)"
    r"|from (?:the|my|this|deck|list|v\w*))\b.*"
)
_REASON = (
    rf"(?: (?:him|her|it|them|these|cards?|the cut|(?:the |my )?(?:deck|list)))?"
    rf"(?: (?:{_WHY}|v?[\d ]{{3,}}))?"
)
_VERDICTS = {
    Fate.CUT: _pattern(
        rf"{_LEAD}(?:(?:{_GONE}|{_UNUSED}){_REASON}|{_TO_CUT}|out(?: for .*)?|swapped for .*)"
    ),
    Fate.SPARE: _pattern(
        rf"{_LEAD}(?:(?:moved to|in|on|to) (?:the )?)?(?:{_SIDE}|side)"
        r"(?: (?:only|cards?|for now|no ?deck|(?:vs|against) .*))?"
    ),
    Fate.UNCLEAR: _pattern(f"{_SPARE}|old|no|nope|x"),
}
_LEAVES = _pattern(rf"\b(?:{_GONE}|cutting|removing|dropping|side ?board(?:ed)?|maybe ?board)\b")
_IS_CUT = _pattern(rf"\b(?:{_GONE}) (?:him|her|it|them|these|this|for|by)\b")
_WAS_MORE = _pattern(r"\b(?:down|from \d|through|off)\b")
_ENDS_IN_CUT = _pattern(rf"(?:^| )(?:{_GONE}|remove|take out|swap out|swapped)(?: the)?$")
_ENDS_THERE = rf"(?:$|{_WHY}|and\b)"
_STARTS_WITH_CUT = _pattern(rf"{_LEAD}(?:{_GONE}|out|gone) ?{_ENDS_THERE}")

# One that a sentence may put beside a card's name.
is_plain_word = _pattern(
    f"{_SMALL}|{_DECK}|{_CUT}|out|in|no|not|or|vs|to|on|try|add|use|why|maybe"
).fullmatch
is_sentence = _pattern(
    r"\b(?:is|are|was|were|be|would|could|might|should|will|can|start|seems?)\b"
).search
is_of_several = _pattern(r"\b(?:both|all|are|were|these)\b").search  # as in `both cut`
is_purpose = _pattern(r"(?:for|as|to|because)(?: \w+){1,4}").fullmatch  # `5 Scouts for magic`
is_filler = _says(rf"(?:(?:{_FILLER})(?: |$))*+")  # such as `his events` or `Common Unit`
# `Options` or `Old deck` may as well be a title.
is_plainly_aside = _says(rf"(?:cards )?(?:{_GONE}|{_UNUSED}|{_SIDE}|cuts|out)\b.*")
# `Sideboard vs Grognack` is a heading, though it names a card.
has_a_purpose = _says(
    rf"(?:{_GONE}|{_SIDE}|cuts) (?:vs|versus|against|for|from|since|in v|due|because"
    r"|plan|guide)\b.*"
)
is_total = _says(
    r"(?:(?:grand|sub|deck|kingdom|cards?|units?|number of|no of|in) ?)*+"
    r"(?:totals?|count|size|sum)(?: (?:cards?|count|number|of|deck|size|in|the|units?))*+"
    r"|(?:(?:number|no) of )?cards(?: in (?:the )?deck)?"
)
# What else a post or a shop's page counts.
counts_no_card = _says(
    r"(?:\w+ )?(?:totals?|sum)(?: \w+){0,3}"
    r"|(?:(?:total|average|avg|mean|max|wound|damage|custom|player|paper|battle|quick|summon(?:ing)?"
    r"|days?|hours?|weeks?|months?|years?|mo|yr|hr|min) )*+"
    r"(?:reference|dice|die|rule ?books?|tokens?|markers?"
    r"|mats?|gold|magic|cost|points?|pts|players?|minutes|ago|repl(?:y|ies)|comments?|votes?|likes?"
    r"|views|wins?|loss(?:es)?|games?|thumbs?|upvotes?|record|score|rating|attack|life|health"
    r"|strength|range)(?: cards?| each)?"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
)


def group_of(word: str) -> str:
    found = _GROUP.fullmatch(word)
    return found.lastgroup or "" if found else ""


@functools.lru_cache(maxsize=2**10)
def heading(text: str) -> Heading:
    words = bare(text)
    groups = frozenset(filter(None, map(group_of, words.split())))
    if words.count(" ") > 20:
        words = " ".join(words.split()[-20:])
    for section, pattern in _HEADINGS.items():
        if pattern.fullmatch(words):
            return Heading(section, groups)
    if has_a_purpose(words) or _ONLY_ASIDES.fullmatch(words):
        return Heading(Section.SPARE)
    if groups and is_filler(words):
        return Heading(Section.GROUP, groups)
    if _HINTS_AT_CUTS.search(words) and not _ABOUT_THE_DECK.search(words):
        return Heading(Section.SPARE, groups, is_sure=False)
    return Heading(Section.OTHER, is_sure=False)


def sure_section(text: str, among: Collection[Section] = tuple(Section)) -> Section | None:
    found = heading(text)
    return found.section if found.is_sure and found.section in among else None


def verdict(note: str, names_a_card: bool = False) -> Fate:
    """`(cut for Melek)` takes its card out. `(never cut)` and `(replaced Melek)` do not."""
    found = Fate.IN
    for clause in re.split(r"[,;:.!()\[\]{}]| [-\u2013\u2014] ", note):
        words = " ".join(re.findall(r"[\w']+", clause.lower().replace("\u2019", "'")))
        for said, pattern in _VERDICTS.items():
            if pattern.fullmatch(words):
                if said is not Fate.UNCLEAR and not ("?" in clause and said is Fate.CUT):
                    return said
                found = Fate.UNCLEAR
        is_about_more = (names_a_card and not _IS_CUT.search(words)) or _WAS_MORE.search(words)
        if (leaves := _LEAVES.search(words)) and not is_about_more:
            found = found if _HEDGE.search(words[: leaves.start()]) else Fate.UNCLEAR
    return found


def says_cut(before: str, after: str) -> bool:
    """Whether a sentence takes the card between these words out of the deck, and not a game."""
    before, after = bare(before), bare(after)
    is_object = _ENDS_IN_CUT.search(before) and re.match(_ENDS_THERE, after)
    is_by_others = re.search(r"\b(?:he|she|they|opponent)\b", before)
    return bool(is_object or _STARTS_WITH_CUT.match(after)) and not (
        _HEDGE.search(before) or is_by_others
    )
