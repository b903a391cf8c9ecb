"""The values that a sweep or a calibration may give a knob."""

import contextlib
import re
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import islice

from sim.ai.players import Entry
from sim.base.errors import InputError, located
from sim.base.knobs import Choice, Flag, Integer, Knob, ListOf, Value
from sim.base.limits import MOST_VALUES
from sim.base.names import fold, shorten
from sim.base.variants import Variant
from sim.lab.dead_knobs import dead_in_all, each_deck


def read_ranges(
    vary: Mapping[str, object] | list[str] | None, variant: Variant, lineup: Sequence[Entry] = ()
) -> dict[str, list[Value]]:
    """By the knobs' own names. `vary` maps knobs to values, or lists texts of KNOB=VALUES.

    A name with `*` stands for the knobs that match it and bear on the line-up.
    """
    if isinstance(vary, Mapping):
        given = list(vary.items())
    else:
        given = [(name, values) for name, _, values in (text.partition("=") for text in vary or ())]
    if not given:
        raise InputError("no knob may vary. Name one, as in --vary KNOB=1..4.")
    ranges: dict[str, list[Value]] = {}
    named: set[str] = set()
    for name, raw in given:
        if "*" in name:
            with located(f"--vary {shorten(name)}"):
                ranges = _matching(name, raw, variant, lineup) | ranges
            continue
        knob = variant.knobs.find(name)
        if knob.name in named:
            raise InputError(f"{knob.name} is varied twice. Give all its values at once.")
        named.add(knob.name)
        with located(knob.name):
            values = list(islice(_values(knob, raw), MOST_VALUES + 1))
            if not 0 < len(values) <= MOST_VALUES:
                raise InputError(f"give from 1 to {MOST_VALUES:,} values.")
        ranges[knob.name] = list(dict.fromkeys(map(knob.parse, values)))
    return ranges


def _matching(
    pattern: str, raw: object, variant: Variant, lineup: Sequence[Entry]
) -> dict[str, list[Value]]:
    """Each takes those of the values that it can."""
    knobs = [k for k in variant.knobs.values() if fnmatchcase(fold(k.name), fold(pattern))]
    if not knobs:
        raise InputError("no knob matches it. `talus list knobs` shows their names.")
    ranges: dict[str, list[Value]] = {}
    for knob in knobs:
        if raw or isinstance(knob.domain, Integer):
            for value in islice(_values(knob, raw), MOST_VALUES):
                with contextlib.suppress(InputError):
                    ranges[knob.name] = [*ranges.get(knob.name, ()), knob.parse(value)]
    dead = dead_in_all(each_deck(lineup), {k: [*v, variant[k]] for k, v in ranges.items()})
    if not ranges.keys() - dead:
        raise InputError(
            "no knob that matches it takes such values and bears on these games. "
            "Check the values, and the factions that play."
        )
    return {name: list(dict.fromkeys(each)) for name, each in ranges.items() if name not in dead}


def _values(knob: Knob, raw: object) -> Iterable[object]:
    if isinstance(raw, Iterable) and not isinstance(raw, str):
        return raw
    text = "" if raw is None else str(raw).strip()
    if not text:
        return _every_value(knob)
    parts = text.split(";" if isinstance(knob.domain, ListOf) else ",")
    return (value for part in parts for value in _expanded(part))


def _expanded(part: str) -> Iterable[object]:
    if ".." not in part:
        return [part]
    found = re.fullmatch(r"(-?\d{1,9})\.\.(-?\d{1,9})(?::([1-9]\d{0,8}))?", part.replace(" ", ""))
    if not found or int(found[1]) > int(found[2]):
        raise InputError(
            f"{shorten(part)!r} is no range. Write LOW..HIGH, or LOW..HIGH:STEP, such as 1..4."
        )
    return range(int(found[1]), int(found[2]) + 1, int(found[3] or 1))


def _every_value(knob: Knob) -> Iterable[object]:
    domain = knob.domain
    if isinstance(domain, Integer):
        return [*range(domain.low, domain.high + 1), *filter(None, [domain.word])]
    if isinstance(domain, Flag):
        return False, True
    if isinstance(domain, Choice):
        return domain.words
    between = "semicolons" if isinstance(domain, ListOf) else "commas"
    raise InputError(f"it has too many values to try them all. List some, with {between} between.")
