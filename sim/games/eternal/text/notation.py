"""Words for the listed actions: what position files give, and users' policies print."""

from collections import Counter

from sim.games.eternal.engine.abilities import ability_at
from sim.games.eternal.engine.actions import Action, Kind, ability_of, card_of, kind_of, number_of
from sim.games.eternal.engine.state import Zone
from sim.games.eternal.table import Table
from sim.games.eternal.vocabulary import Aim, Influence, word_of

_PLACES = {
    Zone.PLAY: "your {}",
    Zone.EREMOT_PLAY: "Eremot's {}",
    Zone.HAND: "{} in hand",
    Zone.DISCARD: "{} in discard",
    Zone.ROW: "{} in row",
}
PLAYERS = ("you", "Eremot")


def phrases(table: Table) -> list[str]:
    """One for each listed action. Of those that read alike, the later get #2, #3 and so on."""
    seen: Counter[str] = Counter()
    numbered = []
    for place in range(table.game.action_count):
        phrase = _phrase(table, table.game.actions[place])
        seen[phrase] += 1
        numbered.append(phrase + f" #{seen[phrase]}" * (seen[phrase] > 1))
    return numbered


def _phrase(table: Table, action: Action) -> str:
    kind, card = Kind(kind_of(action)), card_of(action)
    if kind == Kind.PASS:
        return "pass"
    if kind == Kind.TARGET:
        return _target(table, action)
    if kind == Kind.BLOCK:
        return f"block {table.name_of(table.game.attacker)} with {table.name_of(card)}"
    return f"{word_of(kind)} {table.name_of(card)}"


def _target(table: Table, action: Action) -> str:
    game, card, index = table.game, card_of(action), ability_of(action)
    aim = ability_at(game, game.aiming, index).aim
    verb = "target" if index == game.aimed_ability else "else target"
    if aim == Aim.NOTHING:
        return verb.replace("target", "accept")
    if aim == Aim.PLAYER:
        return f"{verb} {PLAYERS[number_of(action)]}"
    if aim == Aim.INFLUENCE:
        return f"{verb} {Influence(number_of(action)).name.title()}"
    return f"{verb} {_PLACES[Zone(game.pieces[card].zone)].format(table.name_of(card))}"
