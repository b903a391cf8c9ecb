"""One whole game as text or as scenes.

What an action did is read from the record before and after it.
"""

from collections.abc import Iterator

from sim.contract.capabilities import Chooser
from sim.contract.game import Setup
from sim.contract.scenes import Arrow, Scene
from sim.games.allure.cards.phrases import word_for
from sim.games.allure.engine.actions import Action, Kind
from sim.games.allure.engine.machine import step
from sim.games.allure.engine.state import Game, Outcome, occupied
from sim.games.allure.hexes import NAMES, NOWHERE, Hex
from sim.games.allure.text.board_text import LEGEND, draw_table
from sim.games.allure.text.notation import WITH_A_CARD, Notation, hex_name, parts_of
from sim.games.allure.text.tabletop import SIDES, Painter, card_key
from sim.games.allure.vocabulary import Stat
from sim.kernel.jit import compiled
from sim.kernel.primitives import each_bit
from sim.kernel.structs import clone

_ENDINGS = {
    Outcome.WIN: "The first player wins in round {}: the other Fountain is dead.",
    Outcome.LOSS: "The second player wins in round {}: the other Fountain is dead.",
    Outcome.TURN_LIMIT: "Nobody has won after round {}, the limit.",
    Outcome.DRAW: "Both Fountains die in round {}: a draw.",
}
_SENTENCES: dict[int, str] = {
    Kind.PASS: "{player} passes",
    Kind.REST: "{player} exhausts their Fountain",
    Kind.SKIP: "{actor} skips its action",
    Kind.MOVE: "{actor} moves to {to}",
    Kind.ATTACK: "{actor} attacks {target} from {to}",
    Kind.SHOOT: "{actor} shoots {target}",
    Kind.TRAMPLE: "{actor} tramples {target}",
    Kind.USE: "{actor} uses {ability}{on_target}",
    Kind.BUY: "{player} buys {card}{on_hex}",
    Kind.SUMMON: "{player} summons {card}{on_hex}",
    Kind.RETURN: "{player} buys {card} back from the graveyard",
    Kind.DONE: "{player} does no more",
    Kind.ADVANCE: "{actor} advances to {to}",
    Kind.DISCARD: "{player} discards {card}",
    Kind.PLACE: "{player} places {card}{on_hex}",
}


def narrate(setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[str]:
    game, painter = setup.dealt(seed, index), Painter(setup)
    notations = [Notation(setup, side) for side in range(2)]
    if setup.stand_in_share:
        yield f"{setup.stand_in_share:.0%} of the cards are stand-ins, not the printed ones."
    yield from (*LEGEND, "", "Set-up")
    while not game.outcome:
        move = _Move(game, choose(game), notations)
        yield f"  {move.in_notation()}"
        changes = [f"    {line}" for line in move.changes()]
        if game.turn == move.before.turn:
            yield from changes
        else:
            yield from ("", _opening(game), *changes, *draw_table(painter.tabletop(game)))
    yield from ("", *draw_table(painter.tabletop(game)), "", _ending(game))


def scenes(setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[Scene]:
    """One for each action, and for the start of each round."""
    game, painter = setup.dealt(seed, index), Painter(setup)
    notations = [Notation(setup, side) for side in range(2)]
    table = painter.tabletop(game)
    while not game.outcome:
        still = Scene((), table, _round(game), f"{SIDES[game.seat]} player", game.seat)
        yield still
        move = _Move(game, choose(game), notations)
        table, told = painter.tabletop(game), move.sentence()
        changes = [line.replace("->", "→") for line in move.changes()]
        scene = still._replace(arrows=move.arrows(), touched=move.touched())
        if game.turn == move.before.turn:
            yield scene._replace(lines=(told, *changes), table=table)
        else:
            yield scene._replace(lines=(told,), table=still.table if move.before.turn else table)
            yield Scene((_opening(game), *changes), table, _round(game), "Upkeep and income")
    yield Scene((_ending(game),), table, _round(game), "Game over")


def _round(game: Game) -> str:
    return f"Round {game.turn}" if game.turn else "Set-up"


def _opening(game: Game) -> str:
    return f"Round {game.turn}, begun by the {SIDES[game.first].lower()} player"


def _ending(game: Game) -> str:
    return _ENDINGS[Outcome(game.outcome)].format(game.turn)


class _Move:
    """Takes an action, and tells it."""

    def __init__(self, game: Game, action: Action, notations: list[Notation]) -> None:
        self.before, self.after, self.notations = clone(game), game, notations
        self.own, self.phrase = notations[game.seat], notations[game.seat](action)
        self.kind, self.source, self.to, self.target, self.detail = parts_of(action)
        compiled(step)(game, action)

    def _name(self, at: Hex) -> str:
        unit = self.before.units[at]
        return self.notations[unit.side].cards[unit.card].name

    def _unit_on(self, at: Hex) -> str:
        return "" if at == NOWHERE else f"{self._name(at)} on {NAMES[at]}"

    def in_notation(self) -> str:
        hexes = dict.fromkeys(at for at in (self.source, self.target) if at != NOWHERE)
        names = "" if self.kind == Kind.REST else " on ".join(map(self._name, hexes))
        return f"{SIDES[self.before.seat]}: {self.phrase}" + (names and f" ({names})")

    def sentence(self) -> str:
        player = f"The {SIDES[self.before.seat].lower()} player"
        if self.kind not in _SENTENCES:
            verb, _, rest = self.phrase.partition(" ")
            return f"{player} {verb}s {rest}"
        target, to = self._unit_on(self.target), hex_name(self.to)
        has_card = self.kind in (*WITH_A_CARD, Kind.SUMMON, Kind.PLACE)
        sentence = _SENTENCES[self.kind].removesuffix(" from {to}" * (self.to == self.source))
        return sentence.format(
            player=player,
            actor=self._unit_on(self.source),
            target=target,
            on_target=f" on {target}" * (self.target not in (self.source, NOWHERE)),
            to=to,
            on_hex=to and f" on {to}",
            ability=self.own.abilities[self.detail].name if self.kind == Kind.USE else "",
            card=self.own.cards[self.detail].name if has_card else "",
        )

    def changes(self) -> Iterator[str]:
        before, after = self.before, self.after
        later = {after.units[at].serial: at for at in each_bit(occupied(after))}
        is_an_effect = before.turn == after.turn and self.kind in (Kind.USE, Kind.CHOOSE)
        for at in each_bit(occupied(before)):
            if (to := later.get(before.units[at].serial)) is None:
                yield f"{self._unit_on(at)} dies"
                continue
            old, new = before.units[at], after.units[to]
            notes = [f"goes to {NAMES[to]}"] * (to != at and self.kind != Kind.MOVE)
            numbers = [("health left", old.life, new.life), ("mana left", old.mana, new.mana)]
            numbers += [(word_for(stat), old.now[stat], new.now[stat]) for stat in Stat]
            notes += [f"{what} {was} -> {now}" for what, was, now in numbers if was != now]
            was_ready, is_ready = before.ready >> at & 1, after.ready >> to & 1
            if is_an_effect and was_ready != is_ready and (is_ready or at != self.source):
                notes.append("is readied" if is_ready else "is exhausted")
            if notes:
                yield f"{self._unit_on(at)}: {', '.join(notes)}"
        for side, name in enumerate(SIDES):
            if gain := after.players[side].earned - before.players[side].earned:
                yield f"{name} earns {gain} gold, and has {after.players[side].gold}"

    def arrows(self) -> tuple[Arrow, ...]:
        if self.source == NOWHERE:
            return ()
        stand = self.source if self.to == NOWHERE else self.to
        arrows = [Arrow("move", (NAMES[self.source], NAMES[stand]))] * (stand != self.source)
        if self.target not in (NOWHERE, stand):
            arrows.append(Arrow("attack", (NAMES[stand], NAMES[self.target])))
        return tuple(arrows)

    def touched(self) -> tuple[int, ...]:
        places = (self.before, self.source), (self.before, self.target), (self.after, self.to)
        keys = [game.units[at].serial for game, at in places if occupied(game) >> at & 1]
        is_held = self.kind == Kind.BUY and self.to == NOWHERE
        return (*dict.fromkeys(keys), *[card_key(self.before.seat, self.detail)] * is_held)
