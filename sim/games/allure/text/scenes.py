"""One whole game as scenes: one for each action, and for the start of each round."""

from collections.abc import Callable, Iterator

from sim.contract.game import Setup
from sim.contract.scenes import Arrow, Scene
from sim.games.allure.engine.actions import (
    Action,
    Kind,
    destination_of,
    detail_of,
    kind_of,
    source_of,
    target_of,
)
from sim.games.allure.engine.deal import deal
from sim.games.allure.engine.machine import step
from sim.games.allure.engine.state import Game, occupied
from sim.games.allure.hexes import NAMES, NOWHERE, Hex
from sim.games.allure.text.board_text import SIDES
from sim.games.allure.text.narration import changes_between, ending, opening
from sim.games.allure.text.notation import WITH_A_CARD, Notation
from sim.games.allure.text.tabletop import Painter, card_key
from sim.kernel.jit import compiled
from sim.kernel.structs import clone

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


def scenes(setup: Setup, seed: int, index: int, choose: Callable[[Game], int]) -> Iterator[Scene]:
    game, painter = clone(setup.record), Painter(setup)
    notations = [Notation(setup, side) for side in range(2)]
    cards = [notation.cards for notation in notations]
    compiled(deal)(game, seed, index)
    table = painter.tabletop(game)
    while not game.outcome:
        still = Scene((), table, _round(game), f"{SIDES[game.seat]} player", game.seat)
        yield still
        action, before = choose(game), clone(game)
        compiled(step)(game, action)
        table = painter.tabletop(game)
        told = _sentence(before, notations, action)
        changes = [line.replace("->", "→") for line in changes_between(before, game, cards, action)]
        scene = still._replace(arrows=_arrows(action), touched=_touched(before, game, action))
        if game.turn == before.turn:
            yield scene._replace(lines=(told, *changes), table=table)
        else:
            yield scene._replace(lines=(told,), table=still.table if before.turn else table)
            yield Scene((opening(game), *changes), table, _round(game), "Upkeep and income")
    yield Scene((ending(game),), table, _round(game), "Game over")


def _round(game: Game) -> str:
    return f"Round {game.turn}" if game.turn else "Set-up"


def _sentence(game: Game, notations: list[Notation], action: Action) -> str:
    kind, notation = kind_of(action), notations[game.seat]
    player = f"The {SIDES[game.seat].lower()} player"
    if kind not in _SENTENCES:
        verb, _, rest = notation(action).partition(" ")
        return f"{player} {verb}s {rest}"

    def unit_on(at: Hex) -> str:
        unit = game.units[at]
        return (
            "" if at == NOWHERE else f"{notations[unit.side].cards[unit.card].name} on {NAMES[at]}"
        )

    source, to, target = source_of(action), destination_of(action), target_of(action)
    has_card = kind in (*WITH_A_CARD, Kind.SUMMON, Kind.PLACE)
    sentence = _SENTENCES[kind].removesuffix(" from {to}" * (to == source))
    return sentence.format(
        player=player,
        actor=unit_on(source),
        target=unit_on(target),
        on_target=f" on {unit_on(target)}" * (target not in (source, NOWHERE)),
        to="" if to == NOWHERE else NAMES[to],
        on_hex="" if to == NOWHERE else f" on {NAMES[to]}",
        ability=notation.abilities[detail_of(action)].name if kind == Kind.USE else "",
        card=notation.cards[detail_of(action)].name if has_card else "",
    )


def _arrows(action: Action) -> tuple[Arrow, ...]:
    source, to, target = source_of(action), destination_of(action), target_of(action)
    if source == NOWHERE:
        return ()
    stand = source if to == NOWHERE else to
    arrows = [Arrow("move", (NAMES[source], NAMES[stand]))] * (stand != source)
    if target not in (NOWHERE, stand):
        arrows.append(Arrow("attack", (NAMES[stand], NAMES[target])))
    return tuple(arrows)


def _touched(before: Game, after: Game, action: Action) -> tuple[int, ...]:
    places = (
        (before, source_of(action)),
        (before, target_of(action)),
        (after, destination_of(action)),
    )
    keys = [game.units[at].serial for game, at in places if occupied(game) >> at & 1]
    is_held = kind_of(action) == Kind.BUY and destination_of(action) == NOWHERE
    return (*dict.fromkeys(keys), *[card_key(before.seat, detail_of(action))] * is_held)
