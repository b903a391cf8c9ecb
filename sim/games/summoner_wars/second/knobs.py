"""Every knob of the second edition."""

from collections.abc import Iterable, Iterator

from sim.base.knobs import ABSENT, Choice, Dead, Domain, Flag, Integer, Knob, Value
from sim.cardkit.card_knobs import dead_among
from sim.contract.game import Setup
from sim.games.summoner_wars.abilities.numbers import NUMBERS, numbers_of
from sim.games.summoner_wars.abilities.schema import steps_of
from sim.games.summoner_wars.abilities.vocabulary import Verb
from sim.games.summoner_wars.board import COLUMNS, LONGEST_LINE, ROWS
from sim.games.summoner_wars.catalog import CardFacts, Catalog
from sim.games.summoner_wars.knobs import STATS, AbilitySource
from sim.games.summoner_wars.second.cards import SecondCard
from sim.games.summoner_wars.second.legality import Building
from sim.games.summoner_wars.second.rule_fields import FACES

_FEW, _LIFE, _MAGIC = Integer(0, 20), STATS["life"], Integer(0, 60)
_RULES: list[tuple[str, Value, Domain, str]] = [
    ("board_columns", COLUMNS, Integer(4, COLUMNS), "N1: the board's width"),
    ("board_rows", ROWS, Integer(6, ROWS), "N1: the board's length"),
    ("opening_hand", 5, _FEW, "N5: cards held before the first turn"),
    ("starting_magic_first", 2, _MAGIC, "N6: the first player's magic at the start"),
    ("starting_magic_second", 3, _MAGIC, "N6: the second player's magic at the start"),
    ("turn_limit", 100, Integer(1, 1000), "N8: turns after which a game is called off"),
    ("open_discards", False, Flag(), "N9: what a player discards from the hand is seen"),
    ("draw_is_phase", False, Flag(), "N10: what works in any phase also works after the draw"),
    ("moves_per_turn", 3, _FEW, "N14: units that may move in a turn"),
    ("move_range", 2, Integer(0, 12), "N14: steps in a move"),
    ("build_rows", 3, Integer(0, ROWS), "N16: the back rows on which structures are built"),
    ("starting_gate_life", 10, _LIFE, "N17: the life of the starting gate"),
    ("gate_life", 5, _LIFE, "N17: the life of the other gates"),
    ("gate_cost", 0, STATS["cost"], "N17: the cost of building a gate"),
    ("attacks_per_turn", 3, _FEW, "N20: units that may attack in a turn"),
    ("fire_range", 3, Integer(1, LONGEST_LINE), "N21: how far a ranged unit shoots"),
    ("friendly_fire", True, Flag(), "N21: a player may attack or damage their own cards"),
    *(
        (f"die.{face}", count, _FEW, f"N23: faces that show {face.replace('_', ' and ')}")
        for face, count in FACES.items()
    ),
    ("rerolls_per_roll", 1, _FEW, "N25: how often one roll may be rolled again"),
    ("inaction_damage", 1, _FEW, "N28: damage to a summoner whose side attacked no enemy"),
    ("magic_per_kill", 1, _FEW, "N30: magic for destroying an enemy card"),
    ("magic_cap", 15, _MAGIC, "N33: the most magic that a player holds"),
    ("magic_per_discard", 1, _FEW, "N35: magic for a card discarded in the magic phase"),
    ("hand_size", 5, _FEW, "N37: the draw fills the hand to this size"),
    ("reshuffle", False, Flag(), "N38: an empty draw pile is refilled from the discard pile"),
    ("duplicate_active_events", False, Flag(), "N42: two active events may share a name"),
    (
        "card_version",
        "printed",
        Choice(("printed", "adjusted")),
        "N72: 2021's cards, or later ones",
    ),
]


def second_knobs(catalog: Catalog) -> list[Knob]:
    knobs = [Knob(*rule) for rule in _RULES]
    for name, count in Building()._asdict().items():
        kind = name.removeprefix("copies_").replace("_", " ")
        meaning = f"N70: the most copies of a {kind} card" if "copies" in name else f"N69: {kind}"
        knobs.append(Knob(f"deck.{name}", count, Integer(0, 40), f"{meaning} in a deck"))
    return knobs + [knob for card in catalog.all_cards() for knob in _card_knobs(catalog, card)]


def numbers_on(card: CardFacts) -> dict[str, int]:
    """By the last part of their knobs' names."""
    numbers = {"life": card.life} if card.is_unit or card.wall else {}
    numbers |= {"strength": card.attack} if card.is_unit else {}
    numbers |= {} if card.rank == "summoner" else {"cost": card.cost}
    return numbers | {
        part: value
        for (_, value), part in numbers_of(card.mechanisms).items()
        if part not in numbers
    }


def _card_knobs(catalog: Catalog, card: CardFacts) -> Iterator[Knob]:
    """A number that only the adjusted card has is a knob too."""
    versions = [card, *filter(None, [card.adjusted if isinstance(card, SecondCard) else None])]
    parts: dict[str, tuple[Value, Domain, str]] = {}
    for version in reversed(versions):
        keys = {part: key for (key, _), part in numbers_of(version.mechanisms).items()}
        for part, value in numbers_on(version).items():
            if part in ("life", "strength", "cost"):
                parts[part] = value, STATS.get(part, STATS["attack"]), part
            else:
                low, high, meaning = NUMBERS[keys[part]]
                parts[part] = value, Integer(low, high), f"{version.ability or 'effect'}, {meaning}"
    if card.is_unit:
        parts["range"] = card.range, STATS["range"], "melee or ranged"
        parts["ability"] = card.full_name, AbilitySource(catalog), f"{card.ability}, or another's"
    for part, (value, domain, meaning) in parts.items():
        yield Knob(f"cards.{card.path}.{part}", value, domain, f"{card.name}: {meaning}", True)


def numbers_in_play(setup: Setup) -> dict[str, int]:
    """Those of the rules that change games, and of the deck's own cards as they are played."""
    variant = setup.variant
    rules = (k.name for k in variant.knobs.values() if not k.is_per_card)
    values = {name: variant[name] for name in rules if name not in _JUDGES_DECKS}
    for slot, card in setup.cards.items():
        if card.faction and setup.record.printed[slot].owner == setup.seat:
            values |= _numbers_as_played(setup, card)
    return {name: value for name, value in values.items() if type(value) is int}


def _numbers_as_played(setup: Setup, card: CardFacts) -> dict[str, Value]:
    variant, prefix = setup.variant, f"cards.{card.path}"
    version = variant.cards.find_card(card.full_name).under(variant)
    if f"{prefix}.ability" in variant.changes:
        version = version.model_copy(update={"mechanisms": ()})
    numbers = {f"{prefix}.{part}": value for part, value in numbers_on(version).items()}
    return {name: variant.changes.get(name, value) for name, value in numbers.items()}


_JUDGES_DECKS = {f"deck.{name}" for name in Building._fields} - {"deck.gates"}


def dead_knobs(setup: Setup, names: Iterable[str]) -> dict[str, Dead]:
    variant, cards = (
        setup.variant,
        {f"cards.{c.path}": c for c in setup.cards.values() if c.faction},
    )
    judges = Dead("", "it only says which decks are legal", "Change a deck.", judges_decks=True)
    rules = dict.fromkeys(_JUDGES_DECKS, judges)
    if not any(s.verb == Verb.REROLL for c in cards.values() for s in steps_of(c.mechanisms)):
        rules["rerolls_per_roll"] = Dead("", "no card in play rolls again", "Play one that does.")
    if not variant["deck.gates"]:
        no_gates = variant.killer("deck.gates", "leaves no gate to build")
        rules |= dict.fromkeys(("gate_life", "gate_cost"), no_gates)
    if not variant["moves_per_turn"]:
        rules["move_range"] = variant.killer("moves_per_turn", "lets no unit move")

    def of_card(name: str) -> Dead | None:
        prefix, _, part = name.rpartition(".")
        if not name.startswith("cards.") or prefix not in cards:
            return ABSENT if name.startswith("cards.") else None
        if part in ("range", "ability") or name in _numbers_as_played(setup, cards[prefix]):
            return None
        knob = f"{prefix}.ability" if f"{prefix}.ability" in variant.changes else "card_version"
        return variant.killer(knob, f"gives {cards[prefix].name} other abilities", "Change {}.")

    return dead_among(names, rules, of_card)
