"""Says why a written action was never taken: a typo, or the rules."""

from collections.abc import Iterable
from dataclasses import replace

from sim.base.errors import InputError
from sim.base.names import fold, shorten
from sim.games.summoner_wars.board import SQUARE_NAMES, Square
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.engine.actions import Action
from sim.games.summoner_wars.engine.state import Pile
from sim.games.summoner_wars.second.catalog import built_in as boxed
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.notation import Phrase, phrase_of, spellings
from sim.kernel.primitives import each_bit

_MOST_SHOWN = 6
_FROM_THE_HAND = ("summon", "play", "build", "discard")
_NEEDS = {
    "summon": "its cost in `magic`, and an empty square beside a wall",
    "play": "its condition to hold",
    "move": "a unit of the player's that is free to move and has not, and a move left",
    "attack": "a unit of the player's that has not attacked, a target in reach, and an attack left",
    "build": "the turn's limit to allow it",
}


_SECOND_NEEDS = {
    "summon": "its cost in `magic`, and an empty square beside a gate",
    "play": "its phase, its cost in `magic` and a target",
    "build": "its cost in `magic`, and an empty square in the back rows or beside the summoner",
    "discard": "the magic phase",
}


class Chances:
    """What the game held and offered at the decisions where a written action did not fit."""

    def __init__(self, table: Table, after: Phrase | None = None) -> None:
        """Made just before the action `after` is played."""
        self._table = table
        self._before = {*each_bit(table.game.occupied), *(after.squares if after else ())}
        self._occupied: set[Square] = set()
        self._in_hand: set[str] = set()
        self._instead: dict[str, None] = {}  # the same card's, or the same choice's
        self._may_be_empty = False  # some choice was of an empty square
        self.had_its_verb = False

    def note(self, written: Phrase, listed: Iterable[Action]) -> None:
        table, game = self._table, self._table.game
        self._occupied.update(each_bit(game.occupied))
        for card, facts in table.cards.items():
            if game.pieces[card].pile in (Pile.HAND, Pile.HAND + 1):
                self._in_hand |= {fold(facts.name), fold(facts.full_name)}
        for action in listed if written.verb not in ("move", "pass") else ():
            legal = phrase_of(table, action)
            if legal.verb == written.verb:
                self.had_its_verb = True
                if _actor(written) in map(_actor, spellings(table, action)):
                    self._instead[str(legal)] = None
                    self._may_be_empty |= any(not game.board[square] for square in legal.squares)

    def cause(self, written: Phrase) -> str:
        if typo := self._wrong_name(written) or self._wrong_square(written):
            return typo
        if self._instead:
            shown = list(self._instead)[:_MOST_SHOWN]
            more = ", ..." if len(self._instead) > len(shown) else "."
            return f"it is not legal. Legal there: {', '.join(shown)}{more}"
        needs = _NEEDS.get(written.verb, "an ability that offers it just then")
        order = "Actions go in the order summon, play, move, attack, build."
        if self._table.game.rules.is_second:
            needs = _SECOND_NEEDS.get(written.verb, needs)
            order = "The phases are summon, move, build, attack and magic."
        return f"it is not legal: it needs {needs}. {order}"

    def _wrong_name(self, written: Phrase) -> str:
        name, table = fold(written.name), self._table
        if not name or name[0].isdigit() or name == "yes" or written.verb == "attack":
            return ""
        cards = {fold(n) for card in table.cards.values() for n in (card.name, card.full_name)}
        if written.verb == "use":
            abilities = [*table.ledger.labels, *(c.ability or "" for c in table.cards.values())]
            if name in cards.union(map(fold, abilities)):
                return ""
            return f"no card or ability here is called {shorten(written.name)!r}. Check its name."
        if name not in cards:
            try:
                catalog = boxed() if table.game.rules.is_second else built_in()
                catalog.find_card(written.name, *catalog.factions.values())
            except InputError as error:
                return str(error)
        if written.verb in _FROM_THE_HAND and self._occupied and name not in self._in_hand:
            return f"{written.name} is not in the hand then. Add it to `hand`."
        return "" if name in cards else f"this position has no {written.name}. Add it to a pile."

    def _wrong_square(self, written: Phrase) -> str:
        of_cards = {"move": 1, "attack": 2, "use": int(not written.name)}.get(written.verb, 0)
        if written.verb == "choose" and self._instead and not self._may_be_empty:
            of_cards = 1
        # If no decision came after the last action, the board was never seen.
        occupied = self._occupied or self._before.union(each_bit(self._table.game.occupied))
        empty = [SQUARE_NAMES[s] for s in written.squares[:of_cards] if s not in occupied]
        return f"no card stands on {empty[0]} then. Check the square." if empty else ""


def _actor(phrase: Phrase) -> Phrase:
    """Without what it is aimed at."""
    if phrase.verb == "choose":
        return Phrase("choose")
    if phrase.verb == "attack" or not phrase.name:
        return Phrase(phrase.verb, "", phrase.squares[:1])
    return replace(phrase, name=fold(phrase.name), squares=())
