"""The second edition has other names for the same things."""

import re

_NAMES = {
    r"\bwounds?\b": "damage",
    r"\bwounded\b": "damaged",
    r"\bwall(s?)\b": r"structure\1",
    r"\bcounter(s?)\b": r"boost\1",
    r"\bmovement phase\b": "move phase",
    r"\bsummon in your event phase\b": "summon in every phase of your turn",
    r" \(it stops at an obstacle\)": "",  # N53
    r"\bthe end of anyone's next attack\b": "one of them has attacked or the turn ends",
    r"\bat most 0 (boost|special)s\b": r"no \1",
    r"\bcards? in your magic pile\b": "magic that you have",
    r"\bno unit in this attack phase\b": "no unit this turn",
    r"\ba unit in this attack phase\b": "a unit this turn",
}


def in_second_words(text: str) -> str:
    for old, new in _NAMES.items():
        text = re.sub(old, new, text)
    return text
