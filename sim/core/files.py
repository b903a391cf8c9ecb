"""The one place that reads and writes users' files."""

import codecs
import contextlib
import errno
import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from sim.core.errors import InputError
from sim.core.names import Names, shorten

MOST_BYTES = 1_000_000
_DEEPEST_PLACE = 12
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Record(BaseModel):
    """A table in a file. Keys are matched like other names, and unknown ones are refused."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        return cls.match_keys(data)

    @classmethod
    def match_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if data.keys() <= set(keys):
            return data
        known = Names("key", {key: key for key in keys}, f"The keys are {', '.join(keys)}.")
        matched = {known.find(key): value for key, value in data.items()}
        if len(matched) < len(data):
            raise InputError("a key is given twice, in two spellings. Keep one.")
        return matched


AnyRecord = TypeVar("AnyRecord", bound=Record)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"{path}: larger than {MOST_BYTES:,} bytes. Is it the right file?")
    return data


def decode(path: Path, data: bytes) -> str:
    """Text as editors save it: with or without a byte-order mark, any line ending."""
    marked = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)]
    if not marked and data[:4].count(0) == 2 and 0 in data[:2]:
        marked = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in marked or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
            return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", text))
    raise InputError(f"{path}: not a text file. Save it as UTF-8 text.")


def read_text(path: Path) -> str:
    return decode(path, read_bytes(path))


def _parse(place: Path | str, text: str, language: str, loads: Callable[[str], Any]) -> Any:
    try:
        return loads(text)
    except RecursionError:
        raise InputError(f"{place}: nested too deeply. Is it the right file?") from None
    except ValueError as error:
        has_curly_quotes = any(quote in text for quote in "\u201c\u201d\u2018")
        mend = 'Use straight quotes (").' if has_curly_quotes else "Mend it there."
        raise InputError(f"{place}: not valid {language}: {shorten(error)}. {mend}") from None


def parse_toml(place: Path | str, text: str) -> Any:
    """Text pasted from a web page may bring its code fence and its no-break spaces."""
    text = re.sub(r"\A\s*```\w*$|^```\s*\Z", "", text, flags=re.MULTILINE).replace("\u00a0", " ")
    return _parse(place, text, "TOML", tomllib.loads)


def read_toml(path: Path) -> Any:
    return parse_toml(path, read_text(path))


def read_json(path: Path) -> Any:
    return _parse(path, read_text(path), "JSON", json.loads)


def inline_toml(value: object) -> str:
    """A value on one line. TOML's strings, numbers and flags include JSON's."""
    if isinstance(value, list):
        return f"[{', '.join(map(inline_toml, value))}]"
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    keys = (key if re.fullmatch(r"[\w-]+", key, re.ASCII) else inline_toml(key) for key in value)
    pairs = map("{} = {}".format, keys, map(inline_toml, value.values()))
    return f"{{ {', '.join(pairs)} }}" if value else "{}"


def validate(record: type[AnyRecord], data: object, place: Path | str) -> AnyRecord:
    try:
        return record.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(
            ": ".join([str(place), *_place(problem["loc"]), _cause(problem)])
        ) from None


def _place(keys: Sequence[int | str]) -> list[str]:
    words = [f"entry {key + 1}" if isinstance(key, int) else shorten(key) for key in keys]
    return [", ".join(words[:_DEEPEST_PLACE])] if words else []


def _cause(problem: Mapping[str, Any]) -> str:
    if problem["type"] == "missing":
        return "missing. Add it."
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    if problem["type"] == "recursion_loop":
        return "nested too deeply. Is it the right file?"
    wanted = {
        "model_type": "Input should be a table of keys and values",
        "dict_type": "Input should be a table of keys and values",
        "tuple_type": "Input should be a list",
    }
    message = wanted.get(problem["type"], problem["msg"]).replace("Input should", "It should")
    return f"{shorten(repr(problem['input']))} is not allowed. {message}."


def check_format(path: Path, data: object, newest: int) -> None:
    """Refuse a file from a later Talus before its unknown keys are blamed."""
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > newest:
        raise InputError(f"{path}: format {version} is newer than this Talus. Upgrade Talus.")


def check_folder(folder: Path) -> None:
    """Fail now, rather than after a long run, if results could not be written there."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"{nearest}: not a folder, so it cannot hold results. Name a folder.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest}: cannot write in this folder. Name another.")


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file whole, or leave what was there."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        mend = "Make room, and repeat the command." if is_full else "Name another."
        raise InputError(f"{path}: cannot write it ({error.strerror}). {mend}") from None
