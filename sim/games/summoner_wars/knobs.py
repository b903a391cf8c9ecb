"""Every knob of the solo scenario and of the duel, and the presets."""

from collections.abc import Iterator

from sim.base.errors import InputError
from sim.base.knobs import Choice, Domain, Flag, Integer, Knob, ListOf, Value
from sim.base.names import Names, fold
from sim.base.variants import Presets
from sim.games.summoner_wars.abilities.numbers import NUMBERS, numbers_of
from sim.games.summoner_wars.board import COLUMN_NAMES, LONGEST_LINE, ROWS, SQUARES
from sim.games.summoner_wars.catalog import HORDE_FACTION, CardFacts, Catalog
from sim.games.summoner_wars.engine.state import MOST_WAVES, Movement, Victory
from sim.games.summoner_wars.scenario_parts import NONE, Rule, Standing, Tables, Wave

MOST_HORDE_CARDS = 100
ANY, STANDARD = "any", "standard"
AIMS = ("summoner", "below", "middle", "edge", "above")
_STREAMLINED: dict[str, Value] = {
    "events_per_turn": 1,
    "magic_per_turn": 2,
    "reshuffle": True,
    "diagonal_fire": True,
    "friendly_fire": False,
}
SOLO_PRESETS: Presets = {"classic": {}, "streamlined": _STREAMLINED}
DUEL_PRESETS: Presets = {
    "streamlined": _STREAMLINED | {"starting_walls": 3, "opening_handicap": False},
    "classic": {},
}


class _HordeUnit(Domain):
    description = "a horde unit"

    def __init__(self, catalog: Catalog, may_be_none: bool = False) -> None:
        self._catalog, self._may_be_none = catalog, may_be_none
        self.description = "none, or a unit of any faction" if may_be_none else self.description

    def parse(self, raw: object) -> Value:
        if self._may_be_none and fold(str(raw)) == NONE:
            return NONE
        card = self._catalog.find_card(str(raw), self._catalog.horde_faction())
        if not card.is_unit:
            mend = "Name a unit." if self._may_be_none else "Name a unit of the horde."
            raise InputError(f"{card.name} is no unit. {mend}")
        return card.full_name


class _HordeFaction(Domain):
    description = f"{STANDARD}, {NONE} or a faction"

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def parse(self, raw: object) -> Value:
        names = (STANDARD, NONE, *(f.name for f in self._catalog.factions.values() if f.deck))
        return Names("faction", {name: name for name in names}).find(str(raw))


class AbilitySource(Domain):
    description = "none, or a unit or its ability"

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def parse(self, raw: object) -> Value:
        units = [card for card in self._catalog.all_cards() if card.is_unit]
        choices = {"none": "none"} | {unit.ability: unit.full_name for unit in units}
        choices |= {name: unit.full_name for unit in units for name in (unit.name, unit.full_name)}
        choices |= {unit.path: unit.full_name for unit in units if unit.path == fold(str(raw))}
        return Names("unit or ability", choices).find(str(raw))


_SQUARE = Choice(tuple(SQUARES), "a square from a1 to f8")
COPIES = Integer(0, 40)
STATS: dict[str, Domain] = {
    "attack": Integer(0, 20),
    "life": Integer(1, 50),
    "cost": Integer(0, 30),
    "range": Choice(("melee", "ranged")),
}
_WAVE = Integer(0, 12)


def _base_knobs() -> list[Knob]:
    return [
        Knob("events_per_turn", ANY, Integer(0, 20, ANY), "B1: events and walls played in a turn"),
        Knob("magic_per_turn", ANY, Integer(0, 20, ANY), "B2: hand cards built as magic in a turn"),
        Knob(
            "reshuffle", False, Flag(), "B3: an empty draw pile is refilled from the discard pile"
        ),
        Knob("diagonal_fire", False, Flag(), "B4: ranged units also shoot along diagonals"),
        Knob("friendly_fire", True, Flag(), "B5: a player may attack or wound their own cards"),
        Knob("hand_size", 5, Integer(0, 20), "B9: the draw fills the hand to this size"),
        Knob("moves_per_turn", 3, Integer(0, 20), "B12: units that may move in a turn"),
        Knob("move_range", 2, Integer(0, 12), "B12: steps in a move"),
        Knob("attacks_per_turn", 3, Integer(0, 20), "B13: units that may attack in a turn"),
        Knob("fire_range", 3, Integer(1, LONGEST_LINE), "B14: how far a ranged unit shoots"),
        Knob("hit_on", 3, Integer(1, 6), "B15: the lowest face that hits"),
        Knob("wall_life", 9, Integer(1, 50), "B18: the life of a Wall"),
        Knob("turn_limit", 100, Integer(1, 1000), "B19: turns after which a game is called off"),
        Knob("starting_magic", 0, Integer(0, 20), "magic at the start, as tokens outside the deck"),
    ]


def _added(name: str, default: Value, domain: Domain, meaning: str) -> Knob:
    return Knob(name, default, domain, meaning, is_added=True)


def _table_knobs() -> list[Knob]:
    return [
        _added(
            "blocked_squares",
            (),
            ListOf(_SQUARE),
            "B31: squares that nothing enters or shoots through",
        ),
        _added("opening_hand", 0, Integer(0, 20), "B32: cards held before the first turn"),
        _added("mulligans", 0, Integer(0, 10), "B32: how often those cards may be drawn anew"),
    ]


def _shape_knobs(catalog: Catalog) -> list[Knob]:
    victories, ways = (tuple(each.name.lower() for each in codes) for codes in (Victory, Movement))
    turn = Integer(1, 1000)
    return [
        _added("victory", "clear", Choice(victories), "S7, S30, S31: how the player wins"),
        _added("survive_turns", 10, turn, "S30: the turn to be survived"),
        _added("horde.boss", NONE, _HordeUnit(catalog, True), "S31: a unit that enters by itself"),
        _added("horde.boss_turn", 8, turn, "S31: the turn on which the boss enters"),
        _added(
            "horde.faction",
            STANDARD,
            _HordeFaction(catalog),
            "S32: the faction whose retail commons and champions are the horde",
        ),
        _added(
            "horde.movement",
            "march",
            Choice(ways),
            "S11, S33: straight down, towards the summoner, or towards the nearest unit",
        ),
        _added(
            "starting_units",
            NONE,
            Choice((NONE, "setup")),
            "S34: the summoner starts alone, or in the faction's starting layout",
        ),
        _added(
            "horde.optional_abilities",
            False,
            Flag(),
            "S36: the horde also uses the optional abilities that are free",
        ),
        _added("scenario.board", NONE, Tables(Standing), "S37: a rules file's [[board]]"),
        _added("scenario.waves", NONE, Tables(Wave), "S38: a rules file's [[wave]]"),
        _added("scenario.rules", NONE, Tables(Rule), "S39: a rules file's [[rule]]"),
    ]


def _opening_knobs() -> list[Knob]:
    return [
        Knob(
            "starting_walls",
            1,
            Integer(1, 3),
            "B6: Walls on the board at the start; the players place all but the set-up's",
        ),
        Knob(
            "opening_handicap",
            True,
            Flag(),
            "B7: no opening hands, and the first turn has no draw, summons or events",
        ),
        Knob("opening_moves", 2, Integer(0, 20), "B7: units that may move in that first turn"),
    ]


def _scenario_knobs(catalog: Catalog) -> list[Knob]:
    return [
        Knob("home_rows", 4, Integer(1, ROWS - 1), "S3: the rows that make up the player's half"),
        Knob(
            "start_square",
            ANY,
            Choice((ANY, *SQUARES), "any, or a square in the player's half"),
            "S3: where the summoner starts; any lets the policy choose",
        ),
        Knob(
            "summon_squares",
            ("a1", "f1"),
            ListOf(_SQUARE),
            "S5: the squares that count as adjacent to a wall of the player's",
        ),
        Knob(
            "created_walls", True, Flag(), "S5: walls made by events, such as Ice Walls, are played"
        ),
        Knob("walls_kept", 0, Integer(0, 3), "Wall cards left in the deck"),
        Knob(
            "breaches_allowed",
            0,
            Integer(0, MOST_HORDE_CARDS),
            "units that may reach row 1, and leave the game, before it is lost",
        ),
        Knob(
            "horde.reserve", 15, Integer(0, MOST_HORDE_CARDS), "S2: cards set aside as the reserve"
        ),
        Knob(
            "horde.reserve_cards",
            (),
            ListOf(_HordeUnit(catalog)),
            "units whose every copy goes into the reserve",
        ),
        Knob(
            "horde.steps", 2, Integer(0, LONGEST_LINE), "S11: steps that each unit tries in a turn"
        ),
        Knob(
            "horde.entry_steps",
            1,
            Integer(0, LONGEST_LINE),
            "S13: steps that a unit tries on entry",
        ),
        Knob("horde.wave", 2, _WAVE, "S12: units entering each turn from the draw pile"),
        Knob("horde.late_wave", 3, _WAVE, "S12: units entering each turn from the reserve"),
        Knob(
            "horde.waves",
            (),
            ListOf(_WAVE, longest=MOST_WAVES, repeats=True),
            "the size of each wave, the last repeating; replaces horde.wave and horde.late_wave",
        ),
        Knob(
            "horde.entry_columns",
            tuple(COLUMN_NAMES),
            ListOf(Choice(tuple(COLUMN_NAMES)), shortest=1),
            "S13: the columns where units may enter",
        ),
        Knob("horde.flank_blocks", True, Flag(), "S10: a player's unit to the side bars a step"),
        Knob(
            "horde.target_order",
            AIMS,
            ListOf(Choice(AIMS), shortest=1),
            "S15: what a unit attacks, by preference; it never attacks in a direction left out",
        ),
        Knob("horde.attacks_walls", True, Flag(), "S15: without another target it attacks a wall"),
        Knob(
            "horde.possessed_count", True, Flag(), "S7, S8: a possessed unit counts as the horde's"
        ),
        Knob(
            "horde.possess_on_entry",
            False,
            Flag(),
            "S18: a Phantom also tries Possess as it enters",
        ),
        Knob(
            "horde.pays_off",
            False,
            Flag(),
            "S29: the horde spends its magic to discard an attached event, such as Freeze",
            is_added=True,
        ),
    ]


def horde_prefix(card: CardFacts) -> str:
    """The start of the knobs that change the horde's copy alone."""
    is_native = card.faction == HORDE_FACTION
    return f"horde.cards.{fold(card.name) if is_native else card.path}"


def _card_knobs(catalog: Catalog, card: CardFacts, prefix: str, whose: str) -> Iterator[Knob]:
    def knob(part: str, default: Value, domain: Domain, meaning: str) -> Knob:
        return Knob(f"{prefix}.{part}", default, domain, f"{whose}: {meaning}", is_per_card=True)

    if card.is_unit or card.wall:
        yield knob("life", card.life, STATS["life"], "life")
    if card.is_unit:
        yield knob("attack", card.attack, STATS["attack"], "attack dice")
        yield knob("cost", card.cost, STATS["cost"], "summon cost")
        yield knob("range", card.range, STATS["range"], "melee or ranged")
        yield knob(
            "ability", card.full_name, AbilitySource(catalog), f"{card.ability}, or another's"
        )
    faction = catalog.factions.find(card.faction)
    piles = (deck.side_pile or {} for deck in (faction.deck, *faction.own_decks.values()) if deck)
    stocked = (n for pile in piles for name, n in pile.items() if fold(name) == fold(card.name))
    if prefix != horde_prefix(card) and (copies := next(stocked, None)) is not None:
        yield knob("count", copies, COPIES, "copies in stock")
    for (key, value), part in numbers_of(card.mechanisms).items():
        low, high, meaning = NUMBERS[key]
        yield knob(part, value, Integer(low, high), f"{card.ability or 'effect'}, {meaning}")


def _horde_knobs(catalog: Catalog, card: CardFacts) -> Iterator[Knob]:
    yield from _card_knobs(catalog, card, horde_prefix(card), f"The horde's {card.name}")
    meaning = f"copies of {card.full_name} added to the horde"
    is_native = card.faction == HORDE_FACTION
    copies = 0 if is_native else catalog.factions.find(card.faction).horde.get(card.name, 0)
    yield Knob(f"horde.count.{card.path}", copies, COPIES, meaning, is_per_card=True)


def solo_knobs(catalog: Catalog) -> list[Knob]:
    knobs = _base_knobs() + _table_knobs() + _scenario_knobs(catalog) + _shape_knobs(catalog)
    for name, count in catalog.horde_faction().horde.items():
        knobs.append(Knob(f"horde.count.{fold(name)}", count, COPIES, f"S1: copies of {name}"))
    for card in catalog.all_cards():
        knobs += _card_knobs(catalog, card, f"cards.{card.path}", card.name)
        if card.is_unit:
            knobs += _horde_knobs(catalog, card)
    return knobs


def duel_knobs(catalog: Catalog) -> list[Knob]:
    knobs = _base_knobs() + _table_knobs() + _opening_knobs()
    for card in catalog.all_cards():
        knobs += _card_knobs(catalog, card, f"cards.{card.path}", card.name)
    return knobs
