"""TOML and JSON as people save them, within the limits that keep every later step quick."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sim.base.errors import InputError, located
from sim.base.limits import (
    MOST_CHARACTERS,
    MOST_DEPTH,
    MOST_DIGITS,
    MOST_ENTRIES,
    MOST_LINE_CHARACTERS,
    MOST_PARTS,
)
from sim.base.names import shorten

_TOO_DEEP = f"nested too deeply, past {MOST_DEPTH} levels. Is it the right file?"
_TOO_MANY_DIGITS = f"a number has more than {MOST_DIGITS} digits. Give a smaller one."
_FENCE = re.compile(r"\A\s*```\w*$|^```\s*\Z", re.MULTILINE)
_TEXT_OR_REMARK = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MOST_DEPTH}}}")
_LONG_NUMBER = re.compile(rf"\b\d\w{{{MOST_LINE_CHARACTERS}}}")
_MENDS = {  # by what the faulty line holds
    "[\u201c\u201d\u201e\u2018]": 'Use straight quotes (").',
    r'\\(?!")': "Write a path with / and not with \\.",
    r"=\s*(True|False|TRUE|FALSE)\b": "Write true and false in lower case.",
    r"=\s*\d+,\d+%?\s*$": "Write a number with a decimal point and no comma, or a list in [ ].",
}


def unfenced(text: str) -> str:
    """Text pasted from a web page may bring its code fence and its no-break spaces."""
    return _FENCE.sub("", text).replace("\u00a0", " ")


def parse_toml(place: Path | str, text: str) -> Any:
    with located(place):
        text = unfenced(text)
        # Beforehand, since tomllib spends a great deal of memory on either.
        bare = _TEXT_OR_REMARK.sub("a", text)
        if _DEEP_KEY.search(bare):
            raise InputError(_TOO_DEEP)
        if _LONG_NUMBER.search(bare):
            raise InputError(_TOO_MANY_DIGITS)
        return _parse(text, "TOML", lambda: tomllib.loads(text, parse_float=_number))


def parse_cell(place: str, text: str) -> Any:
    """A list in TOML, perhaps without its brackets. Spreadsheets curl quotes as they are typed."""
    text = re.sub("[\u201c\u201d\u201e]", '"', text)
    return parse_toml(place, f"a = {text}" if text.startswith("[") else f"a = [{text}]")["a"]


def parse_json(place: Path | str, text: str) -> Any:
    with located(place):
        return _parse(text, "JSON", lambda: json.loads(text, object_pairs_hook=_table))


def _number(text: str) -> float:
    """3.0 will do wherever 3 does."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).most_common(1):
        if count > 1:
            raise InputError(f"the key {shorten(key)!r} is given twice. Keep one.")
    return dict(pairs)


def _parse(text: str, language: str, load: Callable[[], Any]) -> Any:
    try:
        data = load()
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except (tomllib.TOMLDecodeError, json.JSONDecodeError) as error:
        raise InputError(f"not valid {language}: {_fault(text, str(error))}") from None
    except InputError:
        raise
    except ValueError:  # Python's own limit on digits
        raise InputError(_TOO_MANY_DIGITS) from None
    _check_sizes(data)
    return data


def _fault(text: str, message: str) -> str:
    numbers = re.findall(r"line (\d+),? column", message)
    line = text.split("\n")[int(numbers[-1]) - 1] if numbers else text[-MOST_CHARACTERS:]
    mends = (mend for sign, mend in _MENDS.items() if re.search(sign, line))
    cause, at, where = message.rpartition(" (at ")
    return f"{shorten(cause)}{at}{where}. {next(mends, 'Mend it there.')}"


def _check_sizes(data: object) -> None:
    for count, (keys, value) in enumerate(_parts(data, ())):
        if count > MOST_PARTS:
            raise InputError(f"more than {MOST_PARTS:,} values. Is it the right file?")
        if len(keys) > MOST_DEPTH:
            raise InputError(_TOO_DEEP)
        if excess := _key_excess(keys) or _excess(value):
            raise InputError(f"{shorten(', '.join(keys))}: {excess}" if keys else excess)


def _parts(value: object, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], object]]:
    yield keys, value
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _parts(item, (*keys, key))
    elif isinstance(value, list):
        for number, item in enumerate(value, start=1):
            yield from _parts(item, (*keys, f"entry {number}"))


def _key_excess(keys: tuple[str, ...]) -> str:
    if sum(map(len, keys)) > MOST_LINE_CHARACTERS:
        return f"a key of more than {MOST_LINE_CHARACTERS:,} characters. Shorten it."
    return _excess(keys[-1]) if keys else ""


def _excess(value: object) -> str:
    if isinstance(value, (dict, list)) and len(value) > MOST_ENTRIES:
        return f"more than {MOST_ENTRIES:,} entries. Give fewer."
    if isinstance(value, str) and len(value) > MOST_CHARACTERS:
        return f"a text of more than {MOST_CHARACTERS:,} characters. Shorten it."
    if isinstance(value, str) and re.search("[\0\ud800-\udfff]", value):
        return f"{shorten(value)!r} holds a code that is no character. Remove it."
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        return _TOO_MANY_DIGITS
    return ""
