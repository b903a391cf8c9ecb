"""The one place that reads and writes users' files."""

import contextlib
import contextvars
import errno
import itertools
import json
import os
import re
import stat
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from sim.base import interrupts
from sim.base.errors import InputError, tolerated
from sim.base.limits import MOST_BYTES
from sim.base.names import Names, shorten
from sim.formats.syntax import parse_json, parse_toml, unfenced

_DEEPEST_PLACE = 12
_OTHER_FORMATS = {b"{\\rtf": "rich text", b"%PDF-": "a PDF"}
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_read: contextvars.ContextVar[set[Path]] = contextvars.ContextVar("read")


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
        return matched_keys(data, keys)


def matched_keys(table: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    known = Names("key", {key: key for key in keys}, f"The keys are {', '.join(keys)}.")
    matched = {known.find(key): value for key, value in table.items()}
    if len(matched) < len(table):
        raise InputError("a key is given twice, in two spellings. Keep one.")
    return matched


AnyRecord = TypeVar("AnyRecord", bound=Record)


def check_readable(path: Path, most_bytes: int) -> None:
    """Before it is opened: a pipe would wait for ever, and a device may never end."""
    facts = path.stat()
    if not stat.S_ISREG(facts.st_mode):
        what = "a folder" if stat.S_ISDIR(facts.st_mode) else "a pipe or a device"
        raise InputError(f"{path}: {what}, not a file. Name a saved file.")
    if facts.st_size > most_bytes:
        raise InputError(f"{path}: larger than {most_bytes:,} bytes. Is it the right file?")


@contextlib.contextmanager
def noting_inputs() -> Iterator[set[Path]]:
    """Collects the files that are read, also those that another file names."""
    token = _read.set(set())
    try:
        yield _read.get()
    finally:
        _read.reset(token)


def read_bytes(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    _read.get(set()).add(path)
    try:
        check_readable(path, most_bytes)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from None


def beside(file: Path, name: str) -> Path:
    """A path that a file gives, perhaps as Windows writes it."""
    return file.parent / name.replace("\\", "/")


def decode(path: Path, data: bytes) -> str:
    """Text as editors save it: with or without a byte-order mark, any line ending."""
    import chardet  # slow to import

    for mark, what in _OTHER_FORMATS.items():
        if data.startswith(mark):
            raise InputError(f"{path}: {what}, not plain text. Save it as UTF-8 text.")
    # Control codes, such as a chat's colours, would pass for binary data.
    sample = re.sub(rb"[\x0e-\x1f]", b" ", data)
    found = chardet.detect(sample, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)
    with contextlib.suppress(UnicodeDecodeError):
        if found["encoding"] and "\0" not in (text := data.decode(found["encoding"])):
            return tidied(text)
    raise InputError(f"{path}: not a text file. Save it as UTF-8 text.")


def tidied(text: str) -> str:
    """With one kind of line ending, accents composed, and no invisible marks."""
    text = re.sub("[\ufeff\u200b\u200e\u200f\u00ad]", "", re.sub("\r\n?", "\n", text))
    # In pieces, since composing takes time by the square of a run of accents.
    return re.sub(r".?[^\0-\x7f]{1,200}", lambda run: unicodedata.normalize("NFC", run[0]), text)


def read_text(path: Path) -> str:
    text = unfenced(decode(path, read_bytes(path)))
    if not text.strip():
        raise InputError(f"{path}: it is empty. Save it again.")
    return text


def read_toml(path: Path) -> Any:
    return parse_toml(path, read_text(path))


def read_shipped_toml(path: Path) -> Any:
    return tomllib.loads(path.read_text("utf-8"))


def read_json(path: Path) -> Any:
    return parse_json(path, read_text(path))


def inline_toml(value: object) -> str:
    """A value on one line. TOML's strings, numbers and flags include JSON's."""
    if isinstance(value, list):
        return f"[{', '.join(map(inline_toml, value))}]"
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    keys = (key if re.fullmatch(r"[\w-]+", key, re.ASCII) else inline_toml(key) for key in value)
    pairs = map("{} = {}".format, keys, map(inline_toml, value.values()))
    return f"{{ {', '.join(pairs)} }}" if value else "{}"


def validate(record: type[AnyRecord], data: object, place: Path | str = "") -> AnyRecord:
    try:
        return record.model_validate(data)
    except ValidationError as error:
        *others, last = (
            InputError(": ".join(filter(None, (str(place), *_place(_keys_of(each)), _cause(each)))))
            for each in _most_telling(error.errors())
        )
    for other in others:
        with tolerated():
            raise other
    raise last


def _is_alternative(key: int | str) -> bool:
    """Where a value may take several forms, pydantic puts each one's type among the keys."""
    return isinstance(key, str) and (key in ("str", "int") or bool(re.match(r"[a-z-]+\[", key)))


def _keys_of(problem: Mapping[str, Any]) -> list[int | str]:
    return [key for key in problem["loc"] if not _is_alternative(key)]


def _most_telling(problems: Sequence[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """For each faulty value: of the forms that it may take, the one that it came nearest to."""
    alike: dict[tuple[int | str, ...], list[Mapping[str, Any]]] = {}
    for problem in problems:
        start = tuple(itertools.takewhile(lambda key: not _is_alternative(key), problem["loc"]))
        alike.setdefault(start, []).append(problem)
    # A list whose only entry is faulty is also told that it is too short.
    causes = (
        each
        for start, each in alike.items()
        if each[0]["type"] != "too_short"
        or not any(other[: len(start)] == start != other for other in alike)
    )
    return [
        max(each, key=lambda one: (len(_keys_of(one)), one["type"] == "value_error"))
        for each in causes
    ]


def _place(keys: Sequence[int | str]) -> list[str]:
    words = [f"entry {key + 1}" if isinstance(key, int) else shorten(key) for key in keys]
    return [", ".join(words[:_DEEPEST_PLACE])] if words else []


def _cause(problem: Mapping[str, Any]) -> str:
    if problem["type"] == "missing":
        return "missing. Add it."
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    if problem["type"] == "too_long":
        return f"more than {problem['ctx']['max_length']:,} entries. Give fewer."
    if problem["type"] in ("int_type", "literal_error") and _is_quoted_number(problem["input"]):
        return f"{shorten(repr(problem['input']))} is text. Write a number without quotes."
    wanted = {
        "model_type": "Input should be a table of keys and values",
        "dict_type": "Input should be a table of keys and values",
        "tuple_type": "Input should be a list",
    }
    message = wanted.get(problem["type"], problem["msg"]).replace("Input should", "It should")
    return f"{shorten(repr(problem['input']))} is not allowed. {message}."


def _is_quoted_number(value: object) -> bool:
    return isinstance(value, str) and value.isdecimal()


def check_format(path: Path, data: object, newest: int) -> None:
    """Refuse a file from a later Talus before its unknown keys are blamed."""
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > newest:
        raise InputError(f"{path}: format {version} is newer than this Talus. Upgrade Talus.")


def validate_file(record: type[AnyRecord], data: object, path: Path, newest: int) -> AnyRecord:
    check_format(path, data, newest)
    return validate(record, data, path)


def check_folder(folder: Path) -> None:
    """Fail now, rather than after a long run, if results could not be written there."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"{nearest}: not a folder, so it cannot hold results. Name a folder.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest}: cannot write in this folder. Name another.")


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file whole, or leave what was there. `sim.formats.overwrites` asks whose it is."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    with interrupts.held(), writing(path):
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
        if os.name == "nt" and isinstance(error, PermissionError):  # as when Excel shows it
            mend = "Close the program that has it open and repeat the command, or name another."
        raise InputError(f"{path}: cannot write it ({error.strerror}). {mend}") from None
