"""The board and the piles as a scene holds them. A duel's hands lie open."""

import functools

from sim.cardkit.prose import counted
from sim.contract.scenes import SHARED, Area, Board, Cell, Note, Number, Piece, Role, Tabletop, Zone
from sim.games.summoner_wars.abilities.vocabulary import Rank
from sim.games.summoner_wars.board import SQUARE_NAMES, column_of, contains, row_of
from sim.games.summoner_wars.engine.hidden_cards import known_on_top
from sim.games.summoner_wars.engine.state import (
    HORDE,
    PLAYER,
    Card,
    Mark,
    Outcome,
    Pile,
    Side,
    Victory,
    is_duel,
    magic_held,
)
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.board_text import (
    active_events,
    cards_in,
    cards_on_board,
    cards_with,
    counters_on,
)
from sim.games.summoner_wars.text.card_notes import CardNotes
from sim.games.summoner_wars.wording.descriptions import counter_noun
from sim.games.summoner_wars.wording.second_words import in_second_words

_ROLES: dict[int, Role] = {Rank.SUMMONER: "leader", Rank.WALL: "structure"}
_SOLO_LEGEND = "The horde enters on the orange squares and must not reach the blue row."
_DUEL_LEGEND = "Each player's half is tinted."


class Painter:
    def __init__(self, table: Table) -> None:
        self._table, self._game = table, table.game
        self._notes = CardNotes(table)
        self._printed = functools.cache(self._as_printed)
        self._lone: dict[tuple[Card, bytes], Piece] = {}
        self._cells = tuple(
            Cell(
                name,
                column_of(square),
                row_of(square),
                self._ground(square),
                "",
                contains(table.game.rules.blocked, square),
            )
            for square, name in SQUARE_NAMES.items()
        )

    def tabletop(self) -> Tabletop:
        game = self._game
        auras = self._notes.auras(cards_on_board(game))
        borne_on = self._notes.borne_on(auras)
        pieces = tuple(
            self._in_play(card, notes) if notes or card in borne_on else self._alone(card)
            for card, notes in auras.items()
        )
        legend = _DUEL_LEGEND if is_duel(game) else _SOLO_LEGEND
        legend += " Nothing enters or shoots through a dark square." * bool(game.rules.blocked)
        areas = self._area(HORDE), self._area(PLAYER)
        return Tabletop(areas, Board("square", self._cells, pieces, legend))

    def _ground(self, square: int) -> Side:
        rules = self._game.rules
        grounds = (
            rules.halves if is_duel(self._game) else (rules.back_rows[PLAYER], rules.entry_squares)
        )
        return next((side for side in (PLAYER, HORDE) if contains(grounds[side], square)), SHARED)

    def _as_printed(self, card: Card, side: Side | None = None) -> Piece:
        """As that side plays it, or else its owner."""
        facts, printed = self._table.cards[card], self._game.printed[card]
        numbers = []
        if facts.is_unit:
            numbers.append(Number(f"{facts.range} attack", printed.attack, facts.range))
        if (
            facts.is_unit or (facts.is_second and not facts.is_rule)
        ) and printed.rank != Rank.SUMMONER:
            numbers.append(Number("cost", printed.cost, "cost"))
        rule, notes = self._notes.face(card, printed.owner if side is None else side)
        piece = Piece(card, facts.name, printed.owner, tuple(numbers), printed.life, notes=notes)
        role = "leader" if card == self._game.rules.boss else _ROLES.get(printed.rank, "")
        kind = "A rule of the scenario" if facts.is_rule else f"{facts.faction} {facts.rank}"
        kind = kind.replace("wall", "structure") if facts.is_second else kind
        return piece._replace(role=role, text=f"{kind}. {rule}".strip())

    def _alone(self, card: Card) -> Piece:
        """A card that no other bears on looks the same for as long as it is the same."""
        key = card, bytes(self._game.pieces[card]) + bytes(self._game.counters[card])
        if key not in self._lone:
            self._lone[key] = self._in_play(card, [])
        return self._lone[key]

    def _in_play(self, card: Card, auras: list[Note]) -> Piece:
        game, name_of, piece = self._game, self._table.name_of, self._game.pieces[card]
        printed = self._printed(card, piece.side)
        tags = ["the boss"] * (card == game.rules.boss) + [f"{piece.boost:+} attack"] * bool(
            piece.boost
        )
        tags += [f"{piece.extra_life:+} life"] * bool(piece.extra_life)
        tags += self._counters(card)
        tags += [f"copies {name_of(piece.copies)}"] if piece.copies else []
        tags += [f"{name_of(each)} attached" for each in cards_with(game, card, Pile.ATTACHED)]
        tags += [f"{name_of(each)} beneath" for each in cards_with(game, card, Pile.BENEATH)]
        tags += [f"on a {name_of(piece.ground)}"] if piece.ground else []
        tags += ["borrowed"] * bool(piece.marks & Mark.BORROWED)
        tags += self._notes.gifts_on(card)
        return printed._replace(
            side=piece.side,
            numbers=(*printed.numbers[: self._table.cards[card].is_unit], *self._boosts(card)),
            life=printed.life + piece.extra_life,
            wounds=piece.wounds,
            cell=SQUARE_NAMES[piece.square],
            tags=tuple(tags),
            notes=(*printed.notes, *self._notes.in_play(card), *auras),
        )

    def _boosts(self, card: Card) -> list[Number]:
        boosts = self._game.counters[card][0] if self._game.rules.is_second else 0
        return [Number("boosts", boosts, "mana")] if boosts else []

    def _counters(self, card: Card) -> list[str]:
        tags = [counted(n, counter_noun(k)) for k, n in counters_on(self._table, card).items()]
        return list(map(in_second_words, tags)) if self._game.rules.is_second else tags

    def _area(self, side: Side) -> Area:
        game = self._game
        is_horde = side == game.rules.automaton
        zones = [] if is_horde else [self._spread("hand", Pile.HAND + side)]
        if not game.rules.is_second:
            zones += [self._pile("magic", Pile.MAGIC + side, Mark.FACE_DOWN * is_horde)]
        zones += [self._draw_pile("draw pile", Pile.DRAW + side, side)]
        if is_horde:
            zones.append(self._draw_pile("reserve", Pile.RESERVE + side, side))
        elif game.size[Pile.RESERVE + side]:
            zones.append(self._pile("stock", Pile.RESERVE + side))
        if not is_horde or game.size[Pile.DISCARD + side]:
            zones.append(self._pile("discard pile", Pile.DISCARD + side))
        if game.size[Pile.STASH + side]:
            zones.append(self._pile("stash", Pile.STASH + side))
        if is_horde and game.size[Pile.WAITING]:
            zones.append(self._waiting())
        rules = [card for card in cards_in(game, Pile.ACTIVE) if game.pieces[card].side == side]
        if game.rules.is_second:
            zones[1:1] = self._active(side)
        elif rules:
            zones.append(Zone("rules", tuple(map(self._printed, sorted(rules)))))
        if game.size[Pile.REVEALED] and game.revealed_from & 1 == side:
            zones.append(self._spread("turned up", Pile.REVEALED))
        allowed = game.rules.breaches_allowed if is_horde else 0
        counters = (Number(f"breaches ({allowed} allowed)", game.breaches),) * bool(allowed)
        counters += (Number("magic", magic_held(game, side)),) * game.rules.is_second
        if not is_horde and game.rules.victory == Victory.SURVIVE:
            left = game.rules.survive_turns - max(game.turn - 1, 0)
            counters += (Number("turns to survive", 0 if game.outcome == Outcome.WIN else left),)
        return Area(self._table.side_name(side).capitalize(), side, counters, tuple(zones))

    def _active(self, side: Side) -> list[Zone]:
        pieces = tuple(
            self._printed(card)._replace(
                numbers=tuple(self._boosts(card)), tags=tuple(self._counters(card))
            )
            for card in active_events(self._game, side)
        )
        return [Zone("active events", pieces)] if pieces else []

    def _waiting(self) -> Zone:
        turns = {
            card: self._game.printed[card].enters_on_turn
            for card in cards_in(self._game, Pile.WAITING)
        }
        pieces = (
            self._printed(card)._replace(tags=(f"turn {turns[card]}",))
            for card in sorted(turns, key=lambda card: (turns[card], card))
        )
        return Zone("to enter", tuple(pieces))

    def _spread(self, name: str, pile: int) -> Zone:
        return Zone(name, tuple(map(self._printed, cards_in(self._game, pile)[::-1])))

    def _pile(self, name: str, pile: int, secret: int = 0) -> Zone:
        game = self._game
        seen = [card for card in cards_in(game, pile) if not game.pieces[card].marks & secret]
        return Zone(name, tuple(map(self._printed, seen)), game.size[pile] - len(seen), True)

    def _draw_pile(self, name: str, pile: int, side: Side) -> Zone:
        """With the cards that its player has seen go on top."""
        game = self._game
        known = known_on_top(game, pile, side if is_duel(game) else PLAYER)
        seen = cards_in(game, pile)[:known] if known else ()
        return Zone(name, tuple(map(self._printed, seen)), game.size[pile] - known, True)
