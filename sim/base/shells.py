"""Commands that a user can paste."""

import os
import re
import shlex
from collections.abc import Iterable

_BARE = re.compile(r"[\w+=:./-]+", re.ASCII)
_ALIVE_IN_DOUBLE_QUOTES = re.compile(r'[$`"\\!%\n“”„]')  # to one shell or another


def command_line(words: Iterable[str], for_windows: bool = os.name == "nt") -> str:
    """Alike for sh, cmd and PowerShell wherever one spelling suits them all."""
    return " ".join(_quoted(word, for_windows) for word in words)


def _quoted(word: str, for_windows: bool) -> str:
    # PowerShell splits a word that starts with a dash at its first dot or colon.
    if _BARE.fullmatch(word) and not re.match(r"-.*[.:]", word):
        return word
    if not _ALIVE_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    if not for_windows:
        return shlex.quote(word)
    # For PowerShell. cmd keeps the backticks, but stays inside the quotes and so runs nothing.
    escaped = re.sub(r"[$`“”„]", r"`\g<0>", word).replace('"', '""').replace("\n", "`n")
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", escaped) + '"'
