"""Words for what went wrong in a user's policy, with the user's own file and line."""

import inspect
import linecache
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from sim.base.errors import InputError
from sim.base.names import shorten

Function = Callable[..., Any]
MOST_DECISIONS_A_TURN = 1000  # on average; a real turn has about twenty
PACKAGE = "talus_policy_"  # with a number, it holds one policy's modules
_LONGEST_CAUSE = 300
_RETURN_ONE = "Return one of the actions that it was given."
_NUMBA_NOISE = re.compile(r"\x1b\[[\d;]*m|Failed in \w+ mode pipeline \(.*\)|Internal error at .*")


class PolicyError(InputError):
    """A user's policy failed in a game. The batch adds which game that was."""

    deal = 0
    replay = ""

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.args[0], self.replay]))


class IllegalChoiceError(Exception):
    """Its argument is what the policy returned."""


class EndlessTurnError(Exception):
    """The game has had far more decisions than its turns could need."""


def home_of(function: Function) -> tuple[str, int]:
    plain = inspect.unwrap(getattr(function, "func", function))
    code = getattr(plain, "__code__", None) or getattr(type(plain).__call__, "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else (repr(function), 1)


def at_line(file: str, line: int, cause: str) -> str:
    while linecache.getline(file, line).lstrip().startswith("@"):
        line += 1  # a function's first line is that of its decorator
    source = shorten(linecache.getline(file, line).strip())
    return f"{file}, line {line}: {cause}" + (f"\n    {source}" if source else "")


def sentence(text: str) -> str:
    text = re.sub(rf"{PACKAGE}\d+\.", "", text)
    text = text if len(text) <= _LONGEST_CAUSE else f"{text[:_LONGEST_CAUSE]}..."
    return text if text.endswith((".", "?")) else f"{text}."


def raised_in(file: str, error: BaseException, line: int = 1) -> str:
    """At the innermost line that is in the user's file."""
    for frame, number in traceback.walk_tb(error.__traceback__):
        line = number if frame.f_code.co_filename == file else line
    cause = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    return at_line(file, line, sentence(cause))


def raised(function: Function, error: BaseException) -> PolicyError:
    file, line = home_of(function)
    return PolicyError(raised_in(file, error, line))


def illegal(function: Function, returned: str, ask_again: Callable[[], object]) -> PolicyError:
    """Only a second call, watched, can show which `return` it was."""
    file, line = home_of(function)

    def watch(frame: FrameType, event: str, _value: object) -> None:
        nonlocal line
        if event == "return" and frame.f_code.co_filename == file:
            line = frame.f_lineno

    profiler = sys.getprofile()
    sys.setprofile(watch)
    try:
        ask_again()
    except Exception:  # a policy with a state need not do the same twice
        line = home_of(function)[1]
    finally:
        sys.setprofile(profiler)
    cause = f"the policy returned {returned}, which is no legal action. {_RETURN_ONE}"
    return PolicyError(at_line(file, line, cause))


def endless(function: Function) -> PolicyError:
    cause = (
        "the policy never ends its turn. It repeats an action that costs nothing; "
        "make it pass sooner or later."
    )
    return PolicyError(at_line(*home_of(function), cause))


def wrong_type(function: Function, returned: str) -> InputError:
    kind = "an integer" if re.match(r"u?int\d|Literal\[int", returned) else shorten(returned)
    return InputError(at_line(*home_of(function), f"the policy returns {kind}. {_RETURN_ONE}"))


def no_choose(file: str) -> InputError:
    return InputError(f"{file}: there is no function `choose`. Add `def choose(view, actions):`.")


def wrong_arguments(file: str, line: int) -> InputError:
    cause = "the policy must take two arguments. Write `def choose(view, actions):`."
    return InputError(at_line(file, line, cause))


def not_compiled(function: Function, error: Exception) -> InputError:
    """numba's message has the cause first, and then the places from the innermost outwards."""
    file, line = home_of(function)
    text = _NUMBA_NOISE.sub("", str(error)).strip()
    name = re.escape(Path(file).name)
    places = re.findall(rf'{name}", line (\d+)', text) or re.findall(rf"{name} \((\d+)\)", text)
    cause = " ".join(re.split(r"\n\s*(?:File \"|During:|There are \d)", text)[0].split())
    mend = "Mend it there, or remove @njit to run it as plain Python."
    if "Untyped global name" in cause and "'function'" in cause:
        mend = "Put @njit above that function too."
    cause = f"numba cannot compile this: {sentence(cause)} {mend}"
    return InputError(at_line(file, int(places[0]) if places else line, cause))
