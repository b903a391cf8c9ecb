"""Lays out the record of a game from a variant and a list of cards."""

import functools
import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sim.base.errors import InputError, located
from sim.base.names import fold
from sim.base.variants import Variant
from sim.contract.game import Deck
from sim.games.summoner_wars.abilities.assembly import Assembler
from sim.games.summoner_wars.abilities.schema import Ability, Step
from sim.games.summoner_wars.abilities.tables import Mechanisms
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import NO_SQUARE, Square
from sim.games.summoner_wars.catalog import CardFacts, Faction
from sim.games.summoner_wars.checks.abilities import check_ability
from sim.games.summoner_wars.checks.horde import unobeyed_orders
from sim.games.summoner_wars.engine.state import (
    CARD_SLOTS,
    HORDE,
    NO_CARD,
    NOBODY,
    PLAYER,
    Card,
    Game,
    Printed,
    Rules,
    Side,
)
from sim.games.summoner_wars.engine.turn import link_phases
from sim.games.summoner_wars.knobs import horde_prefix
from sim.games.summoner_wars.rule_fields import write_rules
from sim.games.summoner_wars.second.cards import SecondCard
from sim.games.summoner_wars.second.rule_fields import write_second_rules
from sim.games.summoner_wars.tweaks import tweaked
from sim.kernel.structs import on_fresh_pages


class Slot(NamedTuple):
    card: CardFacts
    owner: Side
    pile: int  # NOWHERE, if it starts on its square
    square: Square = NO_SQUARE  # where it starts, or will enter
    dealt_as: CardFacts | None = None  # the card that it replaces, whose shuffles and dice it gets
    side: Side | None = None  # that controls it on its square, if not its owner
    wounds: int = 0
    counters: Mapping[str, int] = {}
    host: Card = NO_CARD  # that it is beneath or attached to
    turn: int = 0  # on which it enters
    is_boss: bool = False


class Gift(NamedTuple):
    mechanisms: Ability
    ability: str  # its name; an effect has none


class Ledger(Assembler):
    """Says what the bits of a record stand for, by assembling the same cards in the same order."""

    def __init__(self, cards: Iterable[CardFacts], is_second: bool) -> None:
        rules = Rules()
        rules.is_second = is_second
        super().__init__(rules)
        self.gifts: dict[str, dict[Mechanisms, Gift]] = {}  # by the card that gives them
        self.steps: dict[int, Step] = {}  # by their places
        for facts in cards:
            self._current = self.gifts.setdefault(facts.full_name, {})
            super().add(facts.mechanisms, facts.ability or facts.name)
        self.mechanisms = [mechanism for mechanism, _ in self._indices]

    def add(self, ability: Ability, label: str, is_effect: bool = False) -> Mechanisms:
        """The assembler calls this for what each step gives."""
        bits = super().add(ability, label, is_effect)
        self._current[bits] = Gift(ability, "" if is_effect else label)
        return bits

    def _write_step(self, place: int, source: Step, label: str) -> None:
        self.steps[place] = source
        super()._write_step(place, source, label)


@dataclass(frozen=True)
class Table:
    """A game's record, with the facts that it holds only as numbers."""

    game: Game
    cards: Mapping[Card, CardFacts]

    @functools.cached_property
    def ledger(self) -> Ledger:
        cards = (facts for n, facts in self.cards.items() if self.game.printed[n].abilities)
        return Ledger(cards, self.game.rules.is_second)

    @functools.cached_property
    def _factions_of_name(self) -> Counter[str]:
        return Counter(name for name, _ in {(c.name, c.faction) for c in self.cards.values()})

    def name_of(self, card: Card) -> str:
        """`Faction/Name` where two cards of this game share the name."""
        facts = self.cards[card]
        return facts.full_name if self._factions_of_name[facts.name] > 1 else facts.name

    def side_name(self, side: Side) -> str:
        if self.game.rules.automaton == HORDE:
            return "horde" if side == HORDE else "player"
        return "first player" if side == self.game.rules.first_side else "second player"

    def ability_of(self, card: Card, mechanism: int) -> str:
        is_printed = self.game.printed[card].abilities >> mechanism & 1
        if self.game.rules.is_second:
            return self.ledger.labels[mechanism]
        return (is_printed and self.cards[card].ability) or self.ledger.labels[mechanism]


def summoner_in(deck: Deck) -> CardFacts:
    summoners: list[CardFacts] = [card for card in deck.cards if card.rank == "summoner"]
    if len(summoners) != 1:
        raise InputError(f"a deck with {len(summoners)} summoners cannot be played. Give it one.")
    return summoners[0]


def stock(variant: Variant, faction: Faction) -> list[CardFacts]:
    """The cards of its side pile."""
    kinds = Counter(faction.side_pile())
    counts = {card: variant.changes.get(f"cards.{card.path}.count", n) for card, n in kinds.items()}
    return list(Counter(counts).elements())


def lay_table(
    variant: Variant, slots: Sequence[Slot], automaton: Side = HORDE, first_side: Side = PLAYER
) -> Table:
    """With NOBODY as the automaton, the game is a duel."""
    if len(slots) >= CARD_SLOTS:
        rules = sum(slot.card.is_rule for slot in slots)
        counted = f" Each rule without a card counts as one, and there are {rules}." * bool(rules)
        raise InputError(
            f"{len(slots)} cards are too many for a game: at most {CARD_SLOTS - 1}.{counted} "
            "Take some out."
        )
    game: Game = on_fresh_pages(Game)  # most of it is workspace, which a set-up never fills
    game.rules.automaton, game.rules.first_side = automaton, first_side
    (write_second_rules if "card_version" in variant.knobs else write_rules)(game.rules, variant)
    is_solo = automaton == HORDE
    assembler = Assembler(game.rules, is_solo and variant["horde.pays_off"])
    cards: dict[Card, CardFacts] = {}
    reserved = variant["horde.reserve_cards"] if is_solo else ()
    has_created_walls = variant["created_walls"] if is_solo else True
    copies: Counter[tuple[str, Side]] = Counter()
    for card, slot in enumerate(slots, start=1):
        facts = cards[card] = tweaked(slot.card, variant, slot.owner == automaton == HORDE)
        if facts is not slot.card:
            _check_borrowed(facts, variant, slot.owner == automaton == HORDE)
        if is_solo and slot.owner == PLAYER and (variant.card_files or facts.is_rule):
            _check_orders(facts, variant)
        dealt_as = (slot.dealt_as or facts).full_name
        copies[dealt_as, slot.owner] += 1
        printed = game.printed[card]
        seat = slot.owner if slot.owner == NOBODY else slot.owner ^ first_side
        printed.tag = _tag(dealt_as, seat, copies[dealt_as, slot.owner])
        if has_created_walls or not facts.wall:
            printed.abilities = assembler.add(facts.mechanisms, facts.ability or facts.name)
        printed.name = assembler.name_code(facts.full_name)
        printed.faction, printed.ability = map(assembler.word_code, (facts.faction, facts.ability))
        printed.attack, printed.life, printed.cost = facts.attack, facts.life, facts.cost
        printed.ranged = facts.range == "ranged"
        printed.rank = _rank(facts, has_created_walls)
        if isinstance(facts, SecondCard):
            printed.is_structure, printed.is_active = (
                facts.structure and facts.is_unit,
                facts.active,
            )
            printed.phases = facts.phases
        printed.is_mutation = facts.rank == "mutation"
        printed.is_vine = facts.wall and any(m.hook == Hook.SNARES for m in facts.mechanisms)
        game.rules.tracks_all_uses |= printed.is_vine and len(facts.mechanisms) > 1
        printed.owner = slot.owner
        printed.starts_in = slot.pile
        printed.starts_on = slot.square
        printed.starts_for = slot.owner if slot.side is None else slot.side
        printed.starts_wounded, printed.starts_with = slot.wounds, slot.host
        printed.enters_on_turn = slot.turn
        printed.always_in_reserve = dealt_as in reserved
        game.rules.boss = card if slot.is_boss else game.rules.boss
        if printed.rank == Rank.SUMMONER and slot.owner != automaton:
            game.rules.summoners[slot.owner] = card
    game.card_count = len(slots)
    game.rules.horde_size = sum(slot.owner == HORDE and slot.card.is_unit for slot in slots)
    for card, slot in enumerate(slots, start=1):
        _write_counters(game.printed[card], slot, list(assembler.counters))
    assembler.finish()
    link_phases(game.rules)
    return Table(game, cards)


def _write_counters(printed: Printed, slot: Slot, kinds: Sequence[str]) -> None:
    for kind, count in slot.counters.items():
        if fold(kind) not in kinds:
            raise InputError(
                f"{slot.card.name} has counters {f'called {kind}' if kind else 'without a name'}, "
                "which no card of this game uses. Name a kind that one does."
            )
        printed.starts_counters[kinds.index(fold(kind))] = count


def _check_borrowed(card: CardFacts, variant: Variant, for_horde: bool) -> None:
    """An ability that a knob lends must work on its new card."""
    prefixes = [horde_prefix(card)] * for_horde + [f"cards.{card.path}"]
    if knob := next((f"{p}.ability" for p in prefixes if f"{p}.ability" in variant.changes), None):
        with located(f"{knob}: {card.name} cannot use {card.ability}. Name another ability. In it"):
            check_ability(card)


def _check_orders(card: CardFacts, variant: Variant) -> None:
    """Only a solo game can refuse these, since an opponent in a duel obeys them."""
    for hook, cause in unobeyed_orders(card.mechanisms):
        if card.is_rule:
            raise InputError(
                f"scenario.rules: {card.name} gives the horde {hook.name.lower()}, but {cause} "
                "(S19). Remove it, or change a knob such as horde.steps."
            )
        files = ", ".join(path.name for path in variant.card_files)
        raise InputError(
            f"{files}: {card.name} gives its enemies {hook.name.lower()}, but {cause} (S19). "
            'Remove that mechanism, or keep it for duels with `used_by = "player"`.'
        )


def _rank(facts: CardFacts, has_created_walls: bool) -> Rank:
    """Without created walls an Ice Wall is an event that cannot be played (S5, S6)."""
    if facts.wall and has_created_walls:
        return Rank.WALL
    return Rank.COMMON if facts.rank == "mutation" else Rank[facts.rank.upper()]


def _tag(name: str, seat: int, copy: int) -> int:
    digest = hashlib.blake2b(f"{name}/{seat}/{copy}".encode(), digest_size=7).digest()
    return int.from_bytes(digest)
