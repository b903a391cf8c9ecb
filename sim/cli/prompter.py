"""The dialogue of `talus play`."""

import contextlib
import sys

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from sim.base.names import fold, shorten
from sim.cli.output import print_lines
from sim.cli.streams import is_unread
from sim.contract.scenes import Scene
from sim.findings.words import printable
from sim.report.table_text import card_texts, pile_lines, tabletop_text
from sim.tools.hand_play import QUIT, UNDO, Question

HELP = (
    "Type an action's number, or enough of its words. Also: hint, undo, card NAME or SQUARE, "
    "piles, board, help and quit."
)
_SHORT = {"h": "hint", "u": "undo", "q": "quit", "b": "board", "?": "help", "exit": "quit"}


class Prompter:
    def __init__(self, adviser: str) -> None:
        self.hints = self.undos = 0
        self._adviser, self._console = adviser, Console(highlight=False)
        if sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  # gives `input` its editing keys

    def tell(self, scene: Scene) -> None:
        print_lines(scene.lines)

    def ask(self, question: Question) -> int:
        self._draw(question)
        while True:
            try:
                line = "quit" if is_unread() else input("> ").strip()
            except EOFError:
                line = "quit"
            except UnicodeDecodeError:
                line = "help"
            if not sys.stdin.isatty():
                print_lines([line])
            if (answer := self._answer(question, line)) is not None:
                return answer

    def _draw(self, question: Question) -> None:
        scene = question.scene
        self._console.print()
        for part in tabletop_text(scene.table) if scene.table else ():
            self._console.print(part)
        self._console.print(Text(printable(f"\n{scene.turn}. {scene.phase}"), style="bold"))
        self._list(dict(enumerate(question.actions)))

    def _list(self, actions: dict[int, str]) -> None:
        items = [Text(printable(f"{place + 1:>3} {words}")) for place, words in actions.items()]
        self._console.print(Columns(items, column_first=True, padding=(0, 2)))

    def _answer(self, question: Question, line: str) -> int | None:
        command, _, rest = line.lower().partition(" ")
        table = question.scene.table
        match _SHORT.get(command, command):
            case "quit":
                return QUIT
            case "undo" if question.can_undo:
                self.undos += 1
                return UNDO
            case "undo":
                print_lines(["There is nothing to undo."])
            case "hint":
                place, self.hints = question.hint(), self.hints + 1
                print_lines(
                    [f"{self._adviser} would choose {place + 1}: {question.actions[place]}"]
                )
            case "board":
                self._draw(question)
            case "piles" if table:
                print_lines(pile_lines(table))
            case "card" if table and rest:
                print_lines(card_texts(table, rest) or [f"No card in sight is {shorten(rest)!r}."])
            case "" | "help" | "card":
                print_lines([HELP])
            case _:
                return self._action(question.actions, line)
        return None

    def _action(self, actions: list[str], line: str) -> int | None:
        fitting = fitting_actions(actions, line)
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            print_lines(["Which of these?"])
            self._list({place: actions[place] for place in fitting})
        else:
            print_lines([f"{shorten(line)!r} is no action that is open now. {HELP}"])
        return None


def fitting_actions(actions: list[str], line: str) -> list[int]:
    """By number, by the whole text, or by the beginnings of some of its words in their order."""
    numbers = [str(place + 1) for place in range(len(actions))]
    if line.isdigit():
        return [numbers.index(line)] if line in numbers else []
    if exact := [place for place, action in enumerate(actions) if fold(action) == fold(line)]:
        return exact

    def fits(action: str) -> bool:
        words = iter(fold(action).split("-"))
        return all(any(word.startswith(typed) for word in words) for typed in fold(line).split("-"))

    return [place for place, action in enumerate(actions) if fits(action)]
