"""Words for what went wrong in a game's rules, with the author's own line."""

import re
import traceback
from typing import Any, Protocol

from sim.ai.scripted import failures
from sim.base.errors import InputError
from sim.kernel.states.parts import MistakeError

_OURS = re.compile(
    r"this is not a whole number[^\n]*|a card equals only a card|an array or a pile cannot be[\w ]*"
)
_PLAINER = {
    r"Unknown attribute '(\w+)' of type (?:Module\(<module ')?(\w+)": r"\2 has no '\1'",
    r"Untyped global name '(\w+)'": r"compiled rules cannot use \1",
    r"Cannot resolve setattr: \((\w+)\)\.(\w+)": r"\1 has no '\2'",
    r"_share|(too many|not enough|missing a required) arguments?": "a call has the wrong arguments",
    r"Cannot cast|No conversion": "a field cannot hold this kind of thing",
    r"Cannot unify .* for '([A-Za-z_]\w*)": r"\1 holds two kinds of thing, and must keep to one",
    r"Can't unify return type": "this function returns two kinds of thing, and must keep to one",
    r"No implementation of function Function\(<\w[\w -]* '?(\w+)": r"\1 cannot take these values",
    r"Unsupported|unsupported|not supported": "the compiler does not know this part of Python",
}
_MEND = "Keep to numbers, tuples, lists, loops and the functions of this file."


class Replays(Protocol):
    def failure_at(self, address: int, order: int) -> str: ...


MACHINES: dict[int, Replays] = {}  # by the token in their machine code


class RulesError(InputError):
    """A game's rules failed while it was played. The notes say in which game."""

    def __str__(self) -> str:
        notes = (f"\nThat was in: {note}." for note in getattr(self, "__notes__", []))
        return super().__str__() + "".join(notes)


class CompiledRulesError(RulesError):
    """Machine code cannot tell a line, so the step is played again in Python.

    numba makes the error while the record at that address is still an argument of the call.
    """

    def __init__(self, token: int, address: int, order: int) -> None:
        super().__init__(MACHINES[token].failure_at(address, order))

    def __reduce__(self) -> tuple[Any, ...]:
        return RulesError, self.args, vars(self)


def raised_in(file: str, error: BaseException, line: int = 1) -> str:
    if not isinstance(error, (MistakeError, AttributeError)):
        return failures.raised_in(file, error, line)
    for frame, number in traceback.walk_tb(error.__traceback__):
        line = number if frame.f_code.co_filename == file else line
    return failures.at_line(file, line, failures.sentence(str(error)))


def not_compiled(file: str, error: Exception, line: int) -> InputError:
    """numba names the places from the innermost outwards."""
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    name = re.escape(file.replace("\\", "/").rpartition("/")[2])
    places = re.findall(rf'{name}(?:", line | \()(\d+)', text)
    found = ((re.search(pattern, text), words) for pattern, words in _PLAINER.items())
    plain = next((match.expand(words) for match, words in found if match), "")
    cause = f"{ours[0]}." if (ours := _OURS.search(text)) else f"{plain}. {_MEND}".lstrip(". ")
    line = int(places[0]) if places else line
    return InputError(failures.at_line(file, line, f"this cannot be compiled: {cause}"))
