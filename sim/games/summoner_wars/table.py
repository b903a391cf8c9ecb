"""Lays out the record of a game from a variant and a list of cards."""

import functools
import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sim.base.errors import InputError, located
from sim.base.variants import Variant
from sim.contract.game import Deck
from sim.games.summoner_wars.abilities.assembly import Assembler
from sim.games.summoner_wars.abilities.schema import Ability
from sim.games.summoner_wars.abilities.tables import Mechanisms
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import (
    BOARD,
    FIRST_ROWS,
    NO_SQUARE,
    ROWS,
    SQUARES,
    Direction,
    Square,
    Squares,
)
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.checks.abilities import check_ability
from sim.games.summoner_wars.checks.horde import unobeyed_orders
from sim.games.summoner_wars.engine.aim import AT_NOTHING, AT_SUMMONER
from sim.games.summoner_wars.engine.state import (
    CARD_SLOTS,
    HORDE,
    HORDE_DIRECTIONS,
    NOBODY,
    PLAYER,
    Card,
    Game,
    Rules,
    Side,
)
from sim.games.summoner_wars.engine.turn import link_phases
from sim.games.summoner_wars.knobs import ANY, horde_prefix
from sim.games.summoner_wars.tweaks import tweaked

# Knobs that are fields of the same name.
_BASE_KNOBS = (
    "hand_size moves_per_turn move_range attacks_per_turn fire_range hit_on turn_limit "
    "reshuffle diagonal_fire friendly_fire"
)
_SOLO_KNOBS = (
    "breaches_allowed horde.reserve horde.steps horde.entry_steps horde.wave horde.late_wave "
    "horde.flank_blocks horde.attacks_walls horde.possessed_count horde.possess_on_entry"
)
_DUEL_KNOBS = "opening_handicap opening_moves"


class Slot(NamedTuple):
    card: CardFacts
    owner: Side
    pile: int
    square: Square = NO_SQUARE  # where a duel's set-up puts it
    dealt_as: CardFacts | None = None  # the card that it replaces, whose shuffles and dice it gets


class Gift(NamedTuple):
    mechanisms: Ability
    ability: str  # its name; an effect has none


class Ledger(Assembler):
    """Says what the bits of a record stand for, by assembling the same cards in the same order."""

    def __init__(self, cards: Iterable[CardFacts]) -> None:
        super().__init__(Rules())
        self.gifts: dict[str, dict[Mechanisms, Gift]] = {}  # by the card that gives them
        for facts in cards:
            self._current = self.gifts.setdefault(facts.full_name, {})
            super().add(facts.mechanisms, facts.ability or facts.name)
        self.mechanisms = [mechanism for mechanism, _ in self._indices]

    def add(self, ability: Ability, label: str, is_effect: bool = False) -> Mechanisms:
        """The assembler calls this for what each step gives."""
        bits = super().add(ability, label, is_effect)
        self._current[bits] = Gift(ability, "" if is_effect else label)
        return bits


@dataclass(frozen=True)
class Table:
    """A game's record, with the facts that it holds only as numbers."""

    game: Game
    cards: Mapping[Card, CardFacts]

    @functools.cached_property
    def ledger(self) -> Ledger:
        return Ledger(facts for n, facts in self.cards.items() if self.game.printed[n].abilities)

    def name_of(self, card: Card) -> str:
        """`Faction/Name` where two cards of this game share the name."""
        facts = self.cards[card]
        is_shared = any(
            other.name == facts.name and other.faction != facts.faction
            for other in self.cards.values()
        )
        return facts.full_name if is_shared else facts.name

    def side_name(self, side: Side) -> str:
        if self.game.rules.automaton == HORDE:
            return "horde" if side == HORDE else "player"
        return "first player" if side == self.game.rules.first_side else "second player"

    def ability_of(self, card: Card, mechanism: int) -> str:
        is_printed = self.game.printed[card].abilities >> mechanism & 1
        return (is_printed and self.cards[card].ability) or self.ledger.labels[mechanism]


def summoner_in(deck: Deck) -> CardFacts:
    summoners: list[CardFacts] = [card for card in deck.cards if card.rank == "summoner"]
    if len(summoners) != 1:
        raise InputError(f"a deck with {len(summoners)} summoners cannot be played. Give it one.")
    return summoners[0]


def stock(variant: Variant, faction: str) -> list[CardFacts]:
    """A faction's Vine Walls."""
    kinds = dict.fromkeys(variant.cards.factions.find(faction).side_pile())
    return [wall for wall in kinds for _ in range(variant[f"cards.{wall.path}.count"])]


def lay_table(
    variant: Variant, slots: Sequence[Slot], automaton: Side = HORDE, first_side: Side = PLAYER
) -> Table:
    """With NOBODY as the automaton, the game is a duel."""
    if len(slots) >= CARD_SLOTS:
        raise InputError(f"{len(slots)} cards are too many for a game: at most {CARD_SLOTS - 1}.")
    game = Game()
    game.rules.automaton, game.rules.first_side = automaton, first_side
    _write_rules(game.rules, variant)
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
        if is_solo and slot.owner == PLAYER and variant.card_files:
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
        printed.is_mutation = facts.rank == "mutation"
        printed.is_vine = facts.wall and any(m.hook == Hook.SNARES for m in facts.mechanisms)
        game.rules.tracks_all_uses |= printed.is_vine and len(facts.mechanisms) > 1
        printed.owner = slot.owner
        printed.starts_in = slot.pile
        printed.starts_on = slot.square
        printed.always_in_reserve = dealt_as in reserved
        if printed.rank == Rank.SUMMONER and slot.owner != automaton:
            game.rules.summoners[slot.owner] = card
    game.card_count = len(slots)
    game.rules.horde_size = sum(slot.owner == HORDE for slot in slots)
    assembler.finish()
    link_phases(game.rules)
    return Table(game, cards)


def _check_borrowed(card: CardFacts, variant: Variant, for_horde: bool) -> None:
    """An ability that a knob lends must work on its new card."""
    prefixes = [horde_prefix(card)] * for_horde + [f"cards.{card.path}"]
    if knob := next((f"{p}.ability" for p in prefixes if f"{p}.ability" in variant.changes), None):
        with located(f"{knob}: {card.name} cannot use {card.ability}. Name another ability. In it"):
            check_ability(card)


def _check_orders(card: CardFacts, variant: Variant) -> None:
    """Only a solo game can refuse these, since an opponent in a duel obeys them."""
    for hook, cause in unobeyed_orders(card.mechanisms):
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


def _mask(names: Iterable[str]) -> Squares:
    return sum(1 << SQUARES[name] for name in names)


def _write_rules(rules: Rules, variant: Variant) -> None:
    is_solo = rules.automaton == HORDE
    for knob in f"{_BASE_KNOBS} {_SOLO_KNOBS if is_solo else _DUEL_KNOBS}".split():
        setattr(rules, knob.replace(".", "_"), variant[knob])
    for knob in ("events_per_turn", "magic_per_turn"):
        setattr(rules, knob, CARD_SLOTS if variant[knob] == ANY else variant[knob])
    home = rules.halves[PLAYER] = FIRST_ROWS[variant["home_rows"] if is_solo else ROWS // 2]
    rules.halves[HORDE] = BOARD & ~home
    if is_solo:
        _write_scenario(rules, variant)


def _write_scenario(rules: Rules, variant: Variant) -> None:
    home = rules.halves[PLAYER]
    start = variant["start_square"]
    rules.start_squares = home if start == ANY else home & _mask([start])
    if not rules.start_squares:
        raise InputError(
            f"start_square: {start} is outside the player's half. "
            f"Give a square of rows 1 to {variant['home_rows']}."
        )
    rules.summon_squares = _mask(variant["summon_squares"])
    rules.entry_squares = _mask(f"{column}{ROWS}" for column in variant["horde.entry_columns"])
    rules.horde_wave_count = len(variant["horde.waves"])
    for turn, size in enumerate(variant["horde.waves"]):
        rules.horde_waves[turn] = size
    for half, (middle, edge) in enumerate([("RIGHT", "LEFT"), ("LEFT", "RIGHT")]):
        for index, aim in enumerate(_aims(variant["horde.target_order"], middle, edge)):
            rules.horde_aims[half][index] = aim


def _aims(order: Sequence[str], middle: str, edge: str) -> list[int]:
    """S15, for one half of the columns."""
    straight: dict[str, int] = {
        "summoner": AT_SUMMONER,
        "below": Direction.DOWN,
        "middle": Direction[middle],
        "edge": Direction[edge],
        "above": Direction.UP,
    }
    diagonals = [Direction[f"{way}_{side}"] for way in ("DOWN", "UP") for side in (middle, edge)]
    aims = [*(straight[name] for name in order), *diagonals]
    return aims + [AT_NOTHING] * (HORDE_DIRECTIONS - len(aims))
