"""One whole game as scenes: one for each action, and for each unit that the horde plays."""

from collections.abc import Iterator
from dataclasses import replace

from sim.contract.capabilities import Chooser
from sim.contract.game import Setup
from sim.contract.scenes import SHARED, Arrow, Roll, Scene
from sim.games.summoner_wars.abilities.uses import Stage
from sim.games.summoner_wars.abilities.vocabulary import Rank
from sim.games.summoner_wars.board import SQUARE_NAMES
from sim.games.summoner_wars.engine.actions import PASS, Action, Kind, card_of, kind_of, square_of
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.journal import Note
from sim.games.summoner_wars.engine.machine import step
from sim.games.summoner_wars.engine.state import (
    Entry,
    Mark,
    Operation,
    Phase,
    Pile,
    copy_state,
    is_duel,
)
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.board_text import SYMBOL_LETTERS
from sim.games.summoner_wars.text.goals import scenario_lines
from sim.games.summoner_wars.text.narration import HORDE_PHASES, Narrator
from sim.games.summoner_wars.text.notation import Phrase, phrase_of
from sim.games.summoner_wars.text.tabletop import Painter
from sim.kernel.structs import clone
from sim.kernel.watch import watched

_PHASES: dict[int, str] = {
    **HORDE_PHASES,
    Phase.DRAW: "Draw",
    **dict.fromkeys([Phase.SUMMON_STARTS, Phase.SUMMON, Phase.SUMMON_ENDS], "Summon"),
    Phase.MULLIGAN: "Keep the opening hand?",
    Phase.EVENTS: "Play events",
    **dict.fromkeys([Phase.MOVE_STARTS, Phase.MOVE, Phase.MOVE_ENDS], "Move"),
    **dict.fromkeys(range(Phase.ATTACK_STARTS, Phase.ATTACK_ENDS + 1), "Attack"),
    **dict.fromkeys([Phase.BUILD_STARTS, Phase.BUILD, Phase.BUILD_ENDS], "Build"),
    Phase.BUILD_MAGIC: "Build magic",
    Phase.START: "Start of the turn",
    Phase.END: "End of the turn",
    Phase.HAND_OVER: "End of the turn",
}
_SECOND_PHASES = _PHASES | {Phase.BUILD_MAGIC: "Magic", Phase.EVENTS: "Draw"}
_OPENERS = (Note.MARCHES, Note.BARRED, Note.ATTACKS, Note.NO_TARGET, Note.USES, Note.TUGS)
_PURPOSES: dict[int, str] = {Note.ATTACKS: "attack", Note.DRAWS: "column", Note.REROLLS: "again"}


def scenes(setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[Scene]:
    table = Table(setup.dealt(seed, index), setup.cards)
    director = _Director(table)
    yield director.still("The cards are dealt", *scenario_lines(table))
    while not table.game.outcome:
        yield director.question()
        yield from director.play(choose(table.game))
    yield director.still(director.narrator.ending())._replace(phase="Game over")


class _Director:
    """Cuts the journal into scenes.

    An entry may come just before or after its deed. Either way the deed is done, and no other
    begun, when the engine next writes an entry or moves to another frame: that is the picture.
    """

    def __init__(self, table: Table) -> None:
        self._table, self._game = table, table.game
        self._pictured = clone(table.game)  # a scene has many pictures, and paints only its last
        self.narrator, self._painter = Narrator(table), Painter(replace(table, game=self._pictured))
        self._watched = watched(table.game, ("note_count", "depth"), self._catch_up)
        self._done: list[Scene] = []
        self._scene = Scene(())  # the one in the making
        self._told = 0  # entries of the journal
        self._last: Entry | None = None  # of this scene
        self._moment = self._scene  # when the next entry to be told was written

    def still(self, *lines: str) -> Scene:
        copy_state(self._pictured, self._game)
        return self._blank()._replace(lines=lines, table=self._painter.tabletop(), side=SHARED)

    def question(self) -> Scene:
        game, frame, scene = self._game, top_frame(self._game), self.still()
        if frame.operation == Operation.TURN:
            left = {Phase.MOVE: game.moves_left, Phase.ATTACK: game.attacks_left}
            asked = next((f"{n} left" for phase, n in left.items() if phase == game.phase), "")
        elif frame.operation == Operation.TRIGGERS:
            asked = "what happens next?"
        else:
            asked = f"{self._table.name_of(frame.card)}, {self._choice()}"
            scene = scene._replace(touched=(frame.card,))
        return scene._replace(phase=": ".join(filter(None, [scene.phase, asked])), side=game.seat)

    def _choice(self) -> str:
        frame = top_frame(self._game)
        if frame.operation == Operation.MOVE:
            return "its move"
        if frame.operation == Operation.ATTACK:
            return "its target"
        if frame.operation == Operation.REROLL:
            return "a die to roll again"
        ability = self._table.ability_of(frame.card, frame.mechanism)
        return f"use {ability}?" if frame.stage == Stage.OFFERED else f"a choice for {ability}"

    def play(self, action: Action) -> list[Scene]:
        self._game.note_count = self._told = 0
        self._moment = self._blank()
        self._cut()
        self._announce(action)
        step(self._watched, action)
        self._catch_up()
        self._cut()
        done, self._done = self._done, []
        return done

    def _blank(self) -> Scene:
        game = self._game
        turn = f"Turn {game.turn}" if game.turn else "Set-up"
        if game.turn and is_duel(game):
            turn += f", {self._table.side_name(game.active)}"
        phases = _SECOND_PHASES if game.rules.is_second else _PHASES
        return Scene((), None, turn, phases.get(game.phase, ""), game.active)

    def _cut(self) -> None:
        if lines := self.narrator.take_lines():
            told = tuple(line.strip() for line in lines)
            self._done.append(self._scene._replace(lines=told, table=self._painter.tabletop()))
        self._scene, self._last = self._moment, None

    def _announce(self, action: Action) -> None:
        phrase = phrase_of(self._table, action)
        cells = tuple(SQUARE_NAMES[square] for square in phrase.squares)
        self.narrator.begin(self._sentence(action, phrase, cells))
        arrows = (Arrow("move", cells),) * (kind_of(action) == Kind.MOVE)
        touched = (card_of(action),) * (action != PASS)
        self._scene = self._scene._replace(side=self._game.seat, arrows=arrows, touched=touched)

    def _sentence(self, action: Action, phrase: Phrase, cells: tuple[str, ...]) -> str:
        """Nothing, where the journal will tell it."""
        game, card = self._game, card_of(action)
        who = f"The {self._table.side_name(game.seat)}"
        name = self._table.name_of(card) if card else ""
        match kind_of(action):
            case Kind.START:
                return f"{name} starts on {cells[0]}"
            case Kind.SUMMON:
                return f"{who} summons {name} on {SQUARE_NAMES[square_of(action)]}"
            case Kind.BUILD_WALL:
                return " on ".join([f"{who} {phrase.verb}s {name}", *cells])
            case Kind.MOVE if len(cells) == 1:
                return f"{name} stays on {cells[0]}"
            case Kind.MOVE:
                return f"{name} moves from {cells[0]} to {cells[-1]}"
            case Kind.BUILD_MAGIC:
                does = "discards" if game.rules.is_second else "builds magic from"
                return f"{who} {does} {name}"
            case Kind.MULLIGAN:
                return f"{who} gives up the opening hand"
            case Kind.USE if game.printed[card].rank == Rank.EVENT:
                return f"{who} {phrase.verb}s {name}"
            case Kind.CHOOSE:
                parts = filter(None, [phrase.name or name, " to ".join(cells)])
                return f"{who} chooses {': '.join(parts)}"
        return ""

    def _catch_up(self) -> None:
        game = self._game
        is_stale = self._last is None  # an action is no entry, and may take several frames
        while self._told < game.note_count:
            entry = game.journal[self._told]
            self._told += 1
            if entry.what == Note.PHASE:
                self._cut()
                continue
            if self._opens_a_scene(entry):
                self._cut()
            self._tell(entry)
            is_stale = True
        if is_stale and self.narrator.has_lines():
            copy_state(self._pictured, game)
        self._moment = self._blank()

    def _opens_a_scene(self, entry: Entry) -> bool:
        last = self._last
        if last is None:
            return not self.narrator.has_lines() or bool(self._scene.arrows)
        if entry.what == Note.DRAWS:
            return entry.side == self._game.rules.automaton
        if entry.what in (Note.MARCHES, Note.BARRED):
            return entry.card != last.card or last.what in (Note.BARRED, Note.WOUNDED)
        return entry.what in _OPENERS and not entry.what == last.what == Note.NO_TARGET

    def _tell(self, entry: Entry) -> None:
        scene, last, game = self._scene, self._last, self._game
        is_face_down = entry.what == Note.SENT and game.pieces[entry.card].marks & Mark.FACE_DOWN
        if is_face_down and entry.number - Pile.MAGIC == game.rules.automaton:
            self.narrator.begin("A card goes face down to the horde's magic pile")
        else:
            self.narrator.tell(entry)
        rolls, arrows = scene.rolls, scene.arrows
        is_symbol = entry.what == Note.ROLLS and game.rules.is_second
        face = SYMBOL_LETTERS[entry.number] if is_symbol else entry.number
        if entry.what == Note.ROLLS and last and last.what == Note.ROLLS:
            rolls = (*rolls[:-1], Roll(rolls[-1].purpose, (*rolls[-1].faces, face)))
        elif entry.what == Note.ROLLS:
            rolls += (Roll(_PURPOSES.get(last.what if last else 0, "ability"), (face,)),)
        elif entry.what == Note.MARCHES:
            left, reached = SQUARE_NAMES[entry.number], SQUARE_NAMES[entry.square]
            way = arrows[-1].cells if arrows and arrows[-1].cells[-1] == left else (left,)
            arrows = (Arrow("move", (*way, reached)),)
        elif entry.what == Note.FORCED and entry.number != entry.square:
            arrows += (Arrow("move", (SQUARE_NAMES[entry.number], SQUARE_NAMES[entry.square])),)
        elif entry.what == Note.ATTACKS and entry.square and entry.other_square:
            cells = SQUARE_NAMES[entry.square], SQUARE_NAMES[entry.other_square]
            arrows += (Arrow("attack", cells),)
        touched = tuple(filter(None, dict.fromkeys([*scene.touched, entry.card])))
        self._scene = scene._replace(rolls=rolls, arrows=arrows, touched=touched)
        self._last = entry
