"""Cards that start on the board: those of a position, and of a rules file's `[[board]]`."""

from collections.abc import Iterable

from sim.base.errors import InputError, located
from sim.base.limits import MOST_CARDS
from sim.base.variants import Variant
from sim.games.summoner_wars.abilities.vocabulary import Rank
from sim.games.summoner_wars.board import SQUARE_NAMES, SQUARES, Square, contains
from sim.games.summoner_wars.card_files.references import respelled
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, CardFacts, Faction
from sim.games.summoner_wars.engine.deal import attaching_step, lay_out
from sim.games.summoner_wars.engine.places import life_left, put_on_pile
from sim.games.summoner_wars.engine.state import HORDE, NOBODY, PLAYER, Card, Game, Pile, Side
from sim.games.summoner_wars.hordes import natives_of
from sim.games.summoner_wars.scenario_parts import Rule, Standing, parts_in
from sim.games.summoner_wars.table import Slot, Table

SIDES = {"player": PLAYER, "horde": HORDE}


def rule_slots(variant: Variant) -> list[Slot]:
    rules, slots = list(parts_in(Rule, variant["scenario.rules"])), []
    cards = [rule.as_card(number) for number, rule in enumerate(rules, start=1)]
    for rule, card in zip(rules, cards, strict=True):
        with located(f"scenario.rules: {card.name}"):
            exact = respelled(card, variant.cards, cards)
        slots.append(Slot(exact, SIDES[rule.side], Pile.ACTIVE))
    return slots


class Layout:
    """Collects a file's cards as slots, after those that it is given."""

    def __init__(self, variant: Variant, faction: Faction, slots: Iterable[Slot] = ()) -> None:
        self._catalog = variant.cards
        self._factions = {PLAYER: faction, HORDE: natives_of(variant)}
        self.slots = list(slots)
        self.places: dict[Card, str] = {}  # in the file, of the cards on the board

    def add(self, name: str, side: Side, pile: int, host: Card = 0) -> Card:
        if len(self.slots) == MOST_CARDS:
            raise InputError("far too many cards for a game. List fewer.")
        facts = self._catalog.find_card(name, self._factions[side], self._factions[1 - side])
        if pile in (Pile.DRAW + HORDE, Pile.RESERVE + HORDE) and not facts.is_unit:
            raise InputError(f"{facts.name} is no unit, so it cannot enter. Remove it.")
        self.slots.append(Slot(facts, self._owner(facts, side, pile), pile, host=host))
        return len(self.slots)

    def _owner(self, facts: CardFacts, side: Side, pile: int) -> Side:
        """A card of the other side's faction is that side's: possessed, say, or won as magic."""
        if facts is MAGIC_TOKEN:
            return NOBODY
        is_theirs = facts.faction == self._factions[1 - side].name != self._factions[side].name
        is_to_enter = pile in (Pile.DRAW + HORDE, Pile.RESERVE + HORDE)
        return 1 - side if is_theirs and not is_to_enter else side

    def add_board(self, key: str, entries: Iterable[Standing]) -> None:
        for number, entry in enumerate(entries, start=1):
            with located(place := f"{key}entry {number}"):
                self.places[self._add_standing(entry)] = place

    def _add_standing(self, entry: Standing) -> Card:
        side = SIDES[entry.side]
        card = self.add(entry.card, side, Pile.NOWHERE)
        slot, facts = self.slots[-1], self.slots[-1].card
        if not facts.is_unit and not facts.wall:
            raise InputError(f"{facts.name} cannot stand there. Name a unit or a wall.")
        if facts.rank == "summoner" and side != slot.owner:
            raise InputError(f"the summoner {facts.name} cannot change sides. Correct its `side`.")
        counters = entry.counters if isinstance(entry.counters, dict) else {"": entry.counters}
        self.slots[-1] = slot._replace(
            square=SQUARES[entry.square],
            side=side,
            wounds=entry.wounds,
            counters={kind: count for kind, count in counters.items() if count},
        )
        for names, pile in ((entry.under, Pile.BENEATH), (entry.attached, Pile.ATTACHED)):
            is_its_body = facts.rank == "mutation" and pile == Pile.BENEATH
            for name in names:
                self.add(name, side if is_its_body else 1 - side, pile, card)
        return card

    def lay_out(self, table: Table, game: Game) -> None:
        """On a cleared record of that table. Each pile has its first slot on top."""
        taken: dict[Square, list[Card]] = {}
        for card, slot in enumerate(self.slots, start=1):
            with located(self.places.get(slot.host or card, "")):
                if slot.pile == Pile.NOWHERE:
                    _check_room(table, card, taken.setdefault(slot.square, []))
                if slot.pile == Pile.ATTACHED and not attaching_step(game, card):
                    raise InputError(
                        f"{table.name_of(card)} is never attached to a card. Remove it."
                    )
        for card in range(game.card_count, 0, -1):
            game.pieces[card].side = HORDE if game.printed[card].owner == HORDE else PLAYER
            put_on_pile(game, card, game.printed[card].starts_in)
        lay_out(game)
        for card, place in self.places.items():
            if (wounds := game.pieces[card].wounds) and life_left(game, card) <= 0:
                raise InputError(
                    f"{place}: {wounds} wounds would have destroyed {table.cards[card].name}. "
                    f"Give at most {wounds + life_left(game, card) - 1}."
                )


def _check_room(table: Table, card: Card, there: list[Card]) -> None:
    """Only a unit and a Vine Wall can share a square. The card joins those `there`."""
    printed = table.game.printed
    square = SQUARE_NAMES[printed[card].starts_on]
    if printed[card].rank == Rank.EVENT:
        name = table.cards[card].name
        raise InputError(f"{name} is no wall while created_walls is false. Remove it.")
    if contains(table.game.rules.blocked, printed[card].starts_on):
        raise InputError(f"{square} is one of the blocked_squares. Name another.")
    there.append(card)
    kinds = sorted((printed[each].is_vine, printed[each].rank == Rank.WALL) for each in there)
    if there[1:] and kinds != [(False, False), (True, True)]:
        raise InputError(f"{square} already holds a card. Give each card its own square.")
