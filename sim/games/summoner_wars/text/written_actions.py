"""Turns a list of written actions into the engine's, one decision at a time."""

from collections import deque
from dataclasses import replace

from sim.base.errors import InputError
from sim.base.names import fold
from sim.games.summoner_wars.board import SQUARE_NAMES
from sim.games.summoner_wars.engine.actions import Action, Kind, card_of, kind_of
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.places import is_on_board
from sim.games.summoner_wars.engine.state import Card, Mark, Operation
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.notation import Phrase, spellings
from sim.games.summoner_wars.text.paths import first_leg
from sim.games.summoner_wars.text.refusals import Chances
from sim.games.summoner_wars.text.walks import whole_walk


class Follower:
    """Takes the next written action wherever it fits; elsewhere it takes the first option."""

    def __init__(self, table: Table, phrases: list[Phrase]) -> None:
        self._table = table
        self._written = phrases
        self._pending = deque(enumerate(phrases, start=1))
        self._mover: Card = 0  # whose move is written on beyond the leg just made
        self._chances = Chances(table)
        self._ended_a_phase = False

    @property
    def pending(self) -> list[tuple[int, Phrase]]:
        return list(self._pending)

    def next_action(self) -> tuple[Action, Phrase | None]:
        game = self._table.game
        self._check_unfinished_move()
        in_phase = top_frame(game).operation == Operation.TURN
        if self._pending and not (in_phase and self._pending[0][1].verb == "pass"):
            number, phrase = self._pending[0]
            found = self._match_move(phrase) if phrase.verb == "move" else self._match(phrase)
            if found is not None:
                action, taken, rest = found
                self._pending.popleft()
                self._pending.extendleft((number, more) for more in reversed(rest))
                self._chances, self._ended_a_phase = Chances(self._table, phrase), False
                return action, taken
        if self._pending:
            self._chances.note(self._pending[0][1], self._listed())
        self._ended_a_phase |= in_phase and game.turn == game.rules.turn_without_draw
        return game.actions[0], None

    def finish(self) -> None:
        """Actions may be left over only because one before them ended the game."""
        self._check_unfinished_move()
        had_its_turn = self._ended_a_phase or self._chances.had_its_verb
        if self._pending and (had_its_turn or not self._table.game.outcome):
            raise self._refusal(self._chances.cause(self._pending[0][1]))

    def _refusal(self, cause: str) -> InputError:
        number = self._pending[0][0]
        return InputError(f"actions, entry {number}: {str(self._written[number - 1])!r}: {cause}")

    def _listed(self) -> list[Action]:
        game = self._table.game
        return [game.actions[index] for index in range(game.action_count)]

    def _match(self, phrase: Phrase) -> tuple[Action, Phrase | None, list[Phrase]] | None:
        """`play Burn d5` is short for `play Burn`, `choose d5`."""
        shortest = 0 if phrase.verb in ("play", "use", "choose") else len(phrase.squares)
        for count in range(len(phrase.squares), shortest - 1, -1):
            wanted = Phrase(phrase.verb, fold(phrase.name), phrase.squares[:count])
            for action in self._listed():
                if wanted in spellings(self._table, action):
                    rest = phrase.squares[count:]
                    return action, None, [Phrase("choose", "", rest)] if rest else []
        return None

    def _match_move(self, phrase: Phrase) -> tuple[Action, Phrase | None, list[Phrase]] | None:
        """Take the written path, which need not be the shortest, as far as its first leg goes."""
        game = self._table.game
        path = phrase.squares
        card = game.board[path[0]]
        if not any(kind_of(a) == Kind.MOVE and card_of(a) == card for a in self._listed()):
            return None
        try:
            action, steps = (whole_walk if game.rules.is_second else first_leg)(game, card, path)
        except InputError as error:
            raise self._refusal(str(error)) from None
        rest = [replace(phrase, squares=path[steps:])] if path[steps + 1 :] else []
        self._mover = card if rest else 0
        taken = replace(phrase, squares=path[: steps + 1])
        return action, taken, rest

    def _check_unfinished_move(self) -> None:
        """The rest of a path lapses if Fear or a vine got the mover; if held, it is illegal."""
        game = self._table.game
        if not self._mover:
            return
        if not is_on_board(game, self._mover) or game.pieces[self._mover].marks & Mark.SNARED:
            self._pending.popleft()
            self._mover = 0
        elif not any(game.frames[n].operation == Operation.MOVE for n in range(game.depth)):
            square = SQUARE_NAMES[self._pending[0][1].squares[0]]
            raise self._refusal(f"the unit is held on {square}. End the move there.")
