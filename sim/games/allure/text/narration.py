"""One whole game as text. What an action did is read from the record before and after it."""

from collections.abc import Callable, Iterator

from sim.contract.game import Setup
from sim.games.allure.cards.phrases import word_for
from sim.games.allure.engine.actions import Action, Kind, kind_of, source_of, target_of
from sim.games.allure.engine.deal import deal
from sim.games.allure.engine.machine import step
from sim.games.allure.engine.state import Game, Outcome, Unit, occupied
from sim.games.allure.hexes import NAMES, NOWHERE, Hex
from sim.games.allure.setups import cards_of
from sim.games.allure.text.board_text import LEGEND, SIDES, Cards, describe_side, draw_map
from sim.games.allure.text.notation import Notation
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


def replay(setup: Setup, seed: int, index: int, choose: Callable[[Game], int]) -> Iterator[str]:
    game, cards = clone(setup.record), [cards_of(setup, side) for side in range(2)]
    notations = [Notation(setup, side) for side in range(2)]
    compiled(deal)(game, seed, index)
    if setup.stand_in_share:
        yield f"{setup.stand_in_share:.0%} of the cards are stand-ins, not the printed ones."
    yield from (*LEGEND, "", "Set-up")
    while not game.outcome:
        action, before = choose(game), clone(game)
        compiled(step)(game, action)
        told = (
            f"{SIDES[before.seat]}: {notations[before.seat](action)}{_who(before, cards, action)}"
        )
        changes = [f"    {line}" for line in changes_between(before, game, cards, action)]
        if game.turn == before.turn:
            yield from (f"  {told}", *changes)
        else:
            yield from (f"  {told}", "", opening(game), *changes, *_scene(game, cards))
    yield from ("", *_scene(game, cards), "", ending(game))


def opening(game: Game) -> str:
    return f"Round {game.turn}, begun by the {SIDES[game.first].lower()} player"


def ending(game: Game) -> str:
    return _ENDINGS[Outcome(game.outcome)].format(game.turn)


def _scene(game: Game, cards: Cards) -> Iterator[str]:
    yield from describe_side(game, cards, 1)
    yield from draw_map(game, cards)
    yield from describe_side(game, cards, 0)


def _name(cards: Cards, unit: Unit) -> str:
    return cards[unit.side][unit.card].name


def _who(game: Game, cards: Cards, action: Action) -> str:
    hexes = dict.fromkeys(at for at in (source_of(action), target_of(action)) if at != NOWHERE)
    names = " on ".join(_name(cards, game.units[at]) for at in hexes)
    return f" ({names})" if names and kind_of(action) != Kind.REST else ""


def _units(game: Game) -> dict[int, tuple[Hex, Unit]]:
    return {game.units[at].serial: (at, game.units[at]) for at in each_bit(occupied(game))}


def changes_between(before: Game, after: Game, cards: Cards, action: Action) -> Iterator[str]:
    later = _units(after)
    for serial, (at, old) in _units(before).items():
        if serial not in later:
            yield f"{_name(cards, old)} on {NAMES[at]} dies"
            continue
        to, new = later[serial]
        notes = [f"goes to {NAMES[to]}"] * (to != at and kind_of(action) != Kind.MOVE)
        numbers = [("health left", old.life, new.life), ("mana left", old.mana, new.mana)]
        numbers += [(word_for(stat), old.now[stat], new.now[stat]) for stat in Stat]
        notes += [f"{what} {was} -> {now}" for what, was, now in numbers if was != now]
        was_ready, is_ready = before.ready >> at & 1, after.ready >> to & 1
        is_an_effect = before.turn == after.turn and kind_of(action) in (Kind.USE, Kind.CHOOSE)
        if is_an_effect and was_ready != is_ready and (is_ready or at != source_of(action)):
            notes.append("is readied" if is_ready else "is exhausted")
        if notes:
            yield f"{_name(cards, old)} on {NAMES[at]}: {', '.join(notes)}"
    for side, name in enumerate(SIDES):
        if gain := after.players[side].earned - before.players[side].earned:
            yield f"{name} earns {gain} gold, and has {after.players[side].gold}"
