"""Plays actions on the compiled engine and puts its journal into words."""

from collections.abc import Iterator

from sim.contract.capabilities import Chooser
from sim.contract.game import Setup
from sim.games.summoner_wars.abilities.tables import COUNTER_KINDS
from sim.games.summoner_wars.abilities.uses import Stage
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import SQUARE_NAMES
from sim.games.summoner_wars.engine.actions import PASS, Action, Kind, card_of, kind_of
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.horde import Bar
from sim.games.summoner_wars.engine.journal import Note
from sim.games.summoner_wars.engine.machine import second_step, step
from sim.games.summoner_wars.engine.state import (
    Entry,
    Operation,
    Outcome,
    Phase,
    Pile,
    Verdict,
    enemy_of,
    is_duel,
)
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.board_text import SYMBOL_LETTERS, draw_board, draw_table, legend
from sim.games.summoner_wars.text.goals import breach_row, how_it_was_won, scenario_lines
from sim.games.summoner_wars.text.notation import Phrase, phrase_of
from sim.games.summoner_wars.wording.descriptions import counter_noun
from sim.games.summoner_wars.wording.second_words import in_second_words
from sim.kernel.jit import compiled

HORDE_PHASES: dict[int, str] = {
    Phase.HORDE_MOVE: "The horde moves",
    Phase.HORDE_ENTER: "The horde enters",
    Phase.HORDE_ATTACK: "The horde attacks",
}
_BARS: dict[int, str] = {
    Bar.BLOCKED: "is blocked",
    Bar.FLANKED: "is stopped by a unit beside it",
    Bar.HELD: "cannot move",
    Bar.ARRIVED: "stands beside its quarry",
}
_PILES: dict[int, str] = {
    Pile.DRAW: "draw pile",
    Pile.HAND: "hand",
    Pile.MAGIC: "magic pile",
    Pile.DISCARD: "discard pile",
    Pile.RESERVE: "reserve",
    Pile.STASH: "stash",
}
_ROLLED_FOR = (Note.ATTACKS, Note.USES, Note.DRAWS, Note.TUGS)
_ENDINGS: dict[int, str] = {
    Outcome.WIN: "{won}",
    Outcome.BREACH: "a horde unit reached row {row}",
    Outcome.SUMMONER_DESTROYED: "the summoner is destroyed",
    Outcome.TOP_ROW_FULL: "there was no room for a unit to enter",
    Outcome.TURN_LIMIT: "the game is called off",
}
_VERDICTS: dict[int, str] = {
    Verdict.FIRST_WINS: "the first player wins",
    Verdict.SECOND_WINS: "the second player wins",
    Verdict.TURN_LIMIT: "the game is called off at the turn limit",
}


def narrate(setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[str]:
    game = setup.dealt(seed, index)
    table = Table(game, setup.cards)
    narrator = Narrator(table)
    yield from (legend(table), *scenario_lines(table), "")
    if is_duel(game) and game.size[Pile.HAND]:
        yield from ("Set-up", *draw_board(table))
    while not game.outcome:
        if game.phase == Phase.BETWEEN_TURNS:
            yield from ("", _next_turn(table), *draw_table(table))
        narrator.play(choose(game))
        yield from narrator.take_lines()
    yield from narrator.last_lines()


def _next_turn(table: Table) -> str:
    game = table.game
    if not is_duel(game):
        return f"Turn {game.turn + 1}"
    side = enemy_of(game.active)
    return f"Turn {game.turn + (side == game.rules.first_side)}, {table.side_name(side)}"


def _count(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"


class Narrator:
    """A line that starts with `>` is an action, in the notation of position files."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._step = compiled(second_step if table.game.rules.is_second else step)
        self._lines: list[str] = []
        self._heading = ""
        self._previous: tuple[int, int] = (Note.PHASE, 0)
        self._drawer: int | None = None  # the side whose line of draws may go on
        table.game.keeps_journal = True

    def take_lines(self) -> list[str]:
        lines, self._lines = self._lines, []
        self._previous = (Note.PHASE, 0)  # what follows cannot be added to a line that is gone
        return lines

    def has_lines(self) -> bool:
        return bool(self._lines)

    def play(self, action: Action, phrase: Phrase | None = None) -> None:
        game = self._table.game
        is_idle = action == PASS and self._is_idle_moment()
        self.begin("" if is_idle else self._action_line(action, phrase))
        game.note_count = 0
        self._step(game, action)
        for index in range(game.note_count):
            self.tell(game.journal[index])

    def begin(self, line: str) -> None:
        """With the line for an action, unless it is empty."""
        self._previous = (Note.PHASE, 0)
        if line:
            self._say(line)

    def tell(self, entry: Entry) -> None:
        self._tell(entry)
        self._previous = (entry.what, entry.card)
        self._drawer = None if self._is_horde(entry.side) else entry.side

    def _is_idle_moment(self) -> bool:
        """The end of a phase, or a duel's many chances to act in the other's turn."""
        game = self._table.game
        frame = top_frame(game)
        if frame.operation == Operation.SCRIPT and is_duel(game):
            is_offer = frame.stage == Stage.OFFERED
            return is_offer and game.rules.mechanisms[frame.mechanism].hook == Hook.ANY_TIME
        return frame.operation == Operation.TURN and game.phase != Phase.MULLIGAN

    def last_lines(self) -> list[str]:
        return [*self.take_lines(), "", *draw_table(self._table), "", self.ending()]

    def ending(self) -> str:
        game = self._table.game
        if not game.outcome:
            return "The game goes on."
        if is_duel(game):
            return f"Outcome on turn {game.turn}: {_VERDICTS[game.outcome]}."
        name = Outcome(game.outcome).name.lower()
        how = _ENDINGS[game.outcome].format(
            won=how_it_was_won(self._table), row=breach_row(self._table)
        )
        return f"Outcome: {name} on turn {game.turn}: {how}."

    def _action_line(self, action: Action, phrase: Phrase | None) -> str:
        table, game = self._table, self._table.game
        phrase = phrase or phrase_of(table, action)
        remark = ""
        if game.phase == Phase.MULLIGAN:
            remark = "keeps the hand" * (action == PASS)
        elif action == PASS and (card := top_frame(game).card):
            remark = f"no more with {table.name_of(card)}"
        elif kind_of(action) in (Kind.START, Kind.MOVE, Kind.CHOOSE) and not phrase.name:
            remark = table.name_of(card_of(action))
        if is_duel(game) and (game.seat != game.active or game.phase <= Phase.MULLIGAN):
            remark = f"{table.side_name(game.seat)}{remark and ': '}{remark}"
        return f"  > {phrase!s:<24}  # {remark}" if remark else f"  > {phrase}"

    def _say(self, line: str) -> None:
        if self._heading:
            self._lines.append(f" {self._heading}")
            self._heading = ""
        self._lines.append(line)

    def _pile_name(self, pile: int) -> str:
        side = pile & 1
        if pile - side == Pile.RESERVE and not self._is_horde(side):
            return "its stock"
        return f"the {self._table.side_name(side)}'s {_PILES[pile - side]}"

    def _is_horde(self, side: int) -> bool:
        return side == self._table.game.rules.automaton

    def _face(self, roll: Entry) -> str:
        return SYMBOL_LETTERS[roll.number] if self._table.game.rules.is_second else str(roll.number)

    def _who(self, card: int, square: int) -> str:
        name = self._table.name_of(card)
        return f"{name} on {SQUARE_NAMES[square]}" if square else name

    def _tell(self, entry: Entry) -> None:
        what, card = self._previous
        follows_on = card == entry.card
        if entry.what == Note.PHASE:
            self._heading = HORDE_PHASES.get(entry.number, "")
        elif entry.what == Note.ROLLS and what == Note.ROLLS:
            self._lines[-1] += f" {self._face(entry)}"
        elif entry.what == Note.ROLLS and (
            what == Note.REROLLS or (follows_on and what in _ROLLED_FOR)
        ):
            self._lines[-1] += f", rolls {self._face(entry)}"
        elif entry.what == Note.FAILS and self._lines:
            self._lines[-1] += "" if entry.number else ": no effect"
        elif entry.what == Note.ENTERS:
            self._lines[-1] += f" and is put on {SQUARE_NAMES[entry.square]}"
        elif entry.what == Note.MARCHES and what == Note.MARCHES and follows_on:
            self._lines[-1] += f", then {SQUARE_NAMES[entry.square]}"
        elif entry.what == Note.BARRED and what in (Note.MARCHES, Note.ENTERS) and follows_on:
            self._lines[-1] += f", where it {_BARS[entry.number]}"
        elif entry.what == what == Note.DRAWS and self._drawer == entry.side:
            self._lines[-1] += f", {self._table.name_of(entry.card)}"
        elif sentence := self._sentence(entry):
            sentence = in_second_words(sentence) if self._table.game.rules.is_second else sentence
            self._say(f"      {sentence}")

    def _sentence(self, entry: Entry) -> str:
        if entry.what == Note.SHUFFLES:
            return f"{self._pile_name(entry.number).capitalize()} is shuffled"
        if entry.what == Note.GAINS:
            return f"The {self._table.side_name(entry.number & 1)} gains {entry.number >> 1} magic"
        who = self._who(entry.card, entry.square)
        name, square = self._table.name_of(entry.card), SQUARE_NAMES.get(entry.square)
        side = self._table.side_name(entry.side)
        match entry.what:
            case Note.DRAWS:
                return f"{who} enters" if self._is_horde(entry.side) else f"The {side} draws {who}"
            case Note.PLACED:
                wounds = f" with {_count(entry.number, 'wound')}" if entry.number else ""
                return f"{name} is put on {square}{wounds}"
            case Note.MARCHES:
                return f"{self._who(entry.card, entry.number)} steps to {square}"
            case Note.BARRED:
                return f"{who} {_BARS[entry.number]}"
            case Note.ATTACKS:
                return f"{who} attacks {self._who(entry.other, entry.other_square)}"
            case Note.NO_TARGET:
                return f"{who} has no target"
            case Note.WOUNDED:
                return f"{who} takes {_count(entry.number, 'wound')}"
            case Note.HEALED:
                return f"{who} heals {_count(entry.number, 'wound')}"
            case Note.DESTROYED:
                return f"{who} is destroyed and goes to {self._pile_name(entry.number)}"
            case Note.SENT:
                return f"{who} {self._destination(entry)}"
            case Note.CHANGES_SIDE:
                return f"{who} is now the {side}'s"
            case Note.SENT_UNDER:
                return f"{who} goes to the bottom of {self._pile_name(entry.number)}"
            case Note.ROLLS:
                return f"{who} rolls {self._face(entry)}"
            case Note.REROLLS:
                dice = f"a {self._face(entry)}" if entry.number else "all the dice"
                return f"{who}: {self._rerolled_by(entry.card)} takes back {dice}"
            case Note.TURNS_DIE:
                return "{} turns a {} into a {}".format(who, *divmod(entry.number, 10))
            case Note.FORCED if entry.number == entry.square:
                return f"{who} is forced against an obstacle"
            case Note.FORCED:
                return f"{self._who(entry.card, entry.number)} is forced to {square}"
            case Note.COUNTERS:
                gain, kind = divmod(entry.number, COUNTER_KINDS)
                noun = counter_noun(list(self._table.ledger.counters.values())[kind])
                return f"{who} {'gains' if gain >= 0 else 'spends'} {_count(abs(gain), noun)}"
            case Note.UNMARKED:
                return f"{who} loses {self._table.ledger.steps[entry.number].marker}"
            case Note.WEAKENS:
                return f"{who} is weakened by {entry.number}"
            case Note.FADES:
                return f"{who} has no life left"
            case Note.TUGS:
                return f"{who} tries to leave the {self._table.name_of(entry.other)}"
            case Note.FAILS:
                return "" if entry.number else f"{who}: no effect"
            case Note.BREACHES:
                return f"{who} has reached row {breach_row(self._table)}"
        return self._ability_sentence(entry, who)

    def _rerolled_by(self, card: int) -> str:
        facts = self._table.cards[card]
        return "it" if facts.is_second else facts.ability or facts.name

    def _destination(self, entry: Entry) -> str:
        if entry.number == Pile.GONE:
            return "leaves the game"
        if entry.number == Pile.REVEALED:
            return "is turned up"
        if entry.number in (Pile.BENEATH, Pile.ATTACHED):
            how = "goes beneath" if entry.number == Pile.BENEATH else "is attached to"
            return f"{how} {self._who(entry.other, entry.other_square)}"
        return f"goes to {self._pile_name(entry.number)}"

    def _ability_sentence(self, entry: Entry, who: str) -> str:
        game = self._table.game
        price, index = divmod(entry.number, 64)
        is_standing = game.rules.is_second and game.rules.mechanisms[index].hook != Hook.PLAYED
        if game.printed[entry.card].rank == Rank.EVENT and not is_standing:
            return ""  # the action's own line has said it
        if is_standing and not entry.square and not self._table.cards[entry.card].is_unit:
            return f"{who} takes effect"
        sentence = f"{who}: {self._table.ability_of(entry.card, index)}"
        if self._table.cards[entry.card].is_rule:
            sentence = f"The scenario's rule: {who}"
        if game.rules.mechanisms[index].hook == Hook.ENEMY_STEPS_BESIDE:
            sentence += f" against {self._who(entry.other, entry.other_square)}"
        return sentence + (f", for {price} magic" if price else "")
