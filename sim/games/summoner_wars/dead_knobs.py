"""The knobs that another knob, or the choice of cards, leaves with no effect."""

import functools
from collections.abc import Iterable, Iterator

from sim.base.knobs import ABSENT, Dead, lacking
from sim.base.names import fold
from sim.base.variants import Variant
from sim.cardkit.card_knobs import dead_among
from sim.contract.game import Setup
from sim.games.summoner_wars.abilities.numbers import parts_of
from sim.games.summoner_wars.abilities.schema import Cards, Mechanism, Step
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Verb
from sim.games.summoner_wars.catalog import HORDE_FACTION, WALL, CardFacts, Catalog
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Pile
from sim.games.summoner_wars.knobs import ANY, STANDARD, STATS, horde_prefix
from sim.games.summoner_wars.scenario_parts import NONE

_PHANTOMS_ABILITY = f"cards.{fold(HORDE_FACTION)}.phantom.ability"
_OF_UNITS_IN_PLAY = (
    "steps entry_steps entry_columns flank_blocks target_order attacks_walls possessed_count "
    "possess_on_entry"
)


def dead_knobs(setup: Setup, names: Iterable[str]) -> dict[str, Dead]:
    cards = _Cards(setup)
    rules = dict(_of_both(cards)) | dict(_of_solo(cards) if cards.is_solo else _of_duel(cards))
    return dead_among(names, rules, functools.partial(_of_card, cards))


class _Cards:
    """What the cards of a set-up can do, whoever holds them."""

    def __init__(self, setup: Setup) -> None:
        printed = setup.record.printed
        self.variant, self.is_solo = setup.variant, setup.record.rules.automaton == HORDE
        self.horde_size: int = setup.record.rules.horde_size
        self.horde: dict[str, CardFacts] = {}  # by path, like the next
        self.players: dict[str, CardFacts] = {}
        for slot, card in setup.cards.items():
            is_hordes = self.is_solo and printed[slot].owner == HORDE
            (self.horde if is_hordes else self.players)[card.path] = card
        self.has_extras = any(
            printed[n].starts_in in (Pile.WAITING, Pile.NOWHERE) and printed[n].owner == HORDE
            for n in setup.cards
        )
        self.all = [*self.players.values(), *self.horde.values()]
        walls = [printed[slot] for slot in setup.cards if printed[slot].rank == Rank.WALL]
        self.has_walls = bool(walls)
        self.builds_walls = any(wall.starts_in != Pile.RESERVE + PLAYER for wall in walls)
        self.parts = [part for card in self.all for part in parts_of(card.mechanisms)]

    @functools.cached_property
    def no_horde(self) -> Dead | None:
        return _never_enters(self)

    def have(self, *hooks: Hook) -> bool:
        return any(isinstance(part, Mechanism) and part.hook in hooks for part in self.parts)

    def do(self, *verbs: Verb) -> bool:
        return any(isinstance(part, Step) and part.verb in verbs for part in self.parts)


def _steps_of(cards: Iterable[CardFacts]) -> Iterator[Step]:
    return (part for card in cards for part in parts_of(card.mechanisms) if isinstance(part, Step))


def _of_both(cards: _Cards) -> Iterator[tuple[str, Dead]]:
    variant = cards.variant
    if not any(c.range == "ranged" for c in cards.all) and not cards.have(Hook.RANGED, Hook.REACH):
        yield from ((name, lacking("a ranged unit")) for name in ("fire_range", "diagonal_fire"))
    if not variant["moves_per_turn"] and not cards.do(Verb.EXTRA_MOVES):
        yield "move_range", variant.killer("moves_per_turn", "lets no unit move")
    fills_hands = cards.have(Hook.EXTRA_CARDS) or any(
        "hand" in (step.pile or "") for step in _steps_of(c for c in cards.all if c.is_unit)
    )
    if not variant["hand_size"] and not fills_hands:
        empty = variant.killer("hand_size", "lets nobody draw")
        yield from ((name, empty) for name in ("events_per_turn", "magic_per_turn", "reshuffle"))


def _of_duel(cards: _Cards) -> Iterator[tuple[str, Dead]]:
    variant, most = cards.variant, cards.variant["moves_per_turn"]
    if variant["opening_handicap"]:
        dead = variant.killer("moves_per_turn", "is its limit", plays_as=lambda n: min(n, most))
    else:
        dead = variant.killer("opening_handicap", "leaves the first turn whole", "Set {}=true.")
    yield "opening_moves", dead
    if variant["opening_handicap"] and not variant["opening_hand"]:
        yield "mulligans", variant.killer("opening_hand", "leaves no hand to give up")


def _of_solo(cards: _Cards) -> Iterator[tuple[str, Dead]]:
    yield from _of_waves(cards)
    yield from _of_walls(cards)
    yield from _of_the_shape(cards)
    variant = cards.variant
    if not variant["horde.steps"] and not variant["horde.entry_steps"]:
        does = "and horde.entry_steps=0 let the horde take no step"
        yield "horde.flank_blocks", variant.killer("horde.steps", does).everywhere()
    attached = (c for c in cards.all if any(step.verb == Verb.ATTACH for step in _steps_of([c])))
    if not any(m.hook == Hook.ANY_TIME for card in attached for m in card.mechanisms):
        yield "horde.pays_off", lacking("an attached event that magic can pay off")
    used = tuple(m for card in cards.horde.values() for m in card.mechanisms if m.works_for_horde)
    if variant["horde.optional_abilities"]:
        used = tuple(m for card in cards.horde.values() for m in card.mechanisms)
    verbs = {part.verb for part in parts_of(used) if isinstance(part, Step)}
    if not verbs & {Verb.CONTROL, Verb.BORROW, Verb.SUMMON}:
        dead = _no_phantom(variant)
        yield "horde.possessed_count", dead
        if not any(mechanism.hook == Hook.AFTER_MOVING for mechanism in used):
            yield "horde.possess_on_entry", dead


def _of_the_shape(cards: _Cards) -> Iterator[tuple[str, Dead]]:
    variant = cards.variant
    if not variant["opening_hand"]:
        yield "mulligans", variant.killer("opening_hand", "leaves no hand to give up")
    if variant["victory"] != "survive":
        yield (
            "survive_turns",
            variant.killer("victory", "counts no turns", "Set {}=survive.").everywhere(),
        )
    if variant["horde.boss"] == NONE:
        yield (
            "horde.boss_turn",
            variant.killer("horde.boss", "names no boss", "Name a unit with {}.").everywhere(),
        )
    if variant["starting_units"] != NONE:
        yield (
            "start_square",
            variant.killer("starting_units", "places the summoner", "Set {}=none."),
        )
    if variant["horde.faction"] != STANDARD:
        dead = variant.killer(
            "horde.faction", "replaces that horde", "Use horde.count.FACTION.CARD."
        )
        yield from ((f"horde.count.{fold(n)}", dead) for n in variant.cards.horde_faction().horde)
    if not variant["horde.steps"] and not variant["horde.entry_steps"]:
        does = "and horde.entry_steps=0 let the horde take no step"
        yield "horde.movement", variant.killer("horde.steps", does).everywhere()


def _no_phantom(variant: Variant) -> Dead:
    for name in ("horde.count.phantom", "horde.cards.phantom.ability", _PHANTOMS_ABILITY):
        if name in variant.changes:
            return variant.killer(name, "leaves the horde without Possess", "Leave out {}.")
    return lacking("a horde unit that possesses")


def _of_waves(cards: _Cards) -> Iterator[tuple[str, Dead]]:
    variant, size = cards.variant, cards.horde_size
    whole = Dead("", f"the horde has only {size} cards", "Give a lower number, or a larger horde.")
    yield "horde.reserve", whole._replace(plays_as=lambda n: min(n, size))
    early = size - variant["horde.reserve"]
    if variant["horde.waves"]:
        does, mend = "replaces horde.wave and horde.late_wave", "Change {0}, or set {0}=none."
        dead = variant.killer("horde.waves", does, mend).everywhere()
        yield from ((name, dead) for name in ("horde.wave", "horde.late_wave"))
    elif not variant["horde.reserve"]:
        yield "horde.late_wave", variant.killer("horde.reserve", "leaves no reserve")
    elif early <= 0:
        does = "puts the whole horde in the reserve"
        yield "horde.wave", variant.killer("horde.reserve", does, "Lower {}.")
    elif variant["horde.wave"] * (variant["turn_limit"] - 1) < early and not _thin_the_horde(cards):
        does = f"does not reach the reserve within turn_limit={variant['turn_limit']}"
        yield "horde.late_wave", variant.killer("horde.wave", does, "Raise {} or turn_limit.")
    if cards.no_horde:
        yield from ((f"horde.{name}", cards.no_horde) for name in _OF_UNITS_IN_PLAY.split())
        yield "breaches_allowed", cards.no_horde


def _thin_the_horde(cards: _Cards) -> bool:
    """Whether an ability may take cards from its draw pile."""
    own = (part for card in cards.horde.values() for part in parts_of(card.mechanisms))
    return any("enemy_draw" in _piles_of(part) for part in cards.parts) or any(
        "draw" in _piles_of(part) for part in own
    )


def _piles_of(part: object) -> tuple[str | None, ...]:
    return part.piles if isinstance(part, Cards) else (getattr(part, "source", None),)


def _never_enters(cards: _Cards) -> Dead | None:
    variant = cards.variant
    knob = "horde.wave" if cards.horde_size > variant["horde.reserve"] else "horde.late_wave"
    knob, sizes = ("horde.waves", n) if (n := variant["horde.waves"]) else (knob, [variant[knob]])
    if any(sizes) or cards.has_extras or _thin_the_horde(cards):
        return None
    return variant.killer(knob, "lets no horde unit enter")


def _of_walls(cards: _Cards) -> Iterator[tuple[str, Dead]]:
    variant = cards.variant
    no_wall = variant.killer("walls_kept", "leaves the player no Wall")
    no_events = variant.killer("events_per_turn", "lets no wall be played")
    if WALL.path not in cards.players:
        yield "wall_life", no_wall
    elif not variant["events_per_turn"]:
        yield "wall_life", no_events
    if not cards.has_walls:
        yield "horde.attacks_walls", no_wall
    elif not variant["events_per_turn"] and not cards.do(Verb.GROW):
        yield "horde.attacks_walls", no_events
    summoner = next(card for card in cards.players.values() if card.rank == "summoner")
    home = variant.cards.led(summoner.faction, summoner)
    has_stock = any(card.wall for card in home.side_pile())
    if not has_stock and not any(card.wall and card.faction for card in cards.all):
        yield "created_walls", lacking("a card that makes a wall")
    elif not has_stock and not variant["events_per_turn"]:
        yield "created_walls", no_events
    builds = cards.builds_walls and variant["events_per_turn"]
    minds_halves = any(isinstance(part, Cards) and part.half for part in cards.parts)
    if variant["start_square"] != ANY and not builds and not minds_halves:
        does = "places the summoner, and no card minds the halves"
        yield "home_rows", variant.killer("start_square", does, "Set {}=any.")


@functools.lru_cache(maxsize=4)
def _by_prefix(catalog: Catalog) -> dict[str, CardFacts]:
    cards = catalog.all_cards()
    return {f"cards.{c.path}": c for c in cards} | {horde_prefix(c): c for c in cards}


def _of_card(cards: _Cards, name: str) -> Dead | None:
    prefix, _, part = name.rpartition(".")
    card = _by_prefix(cards.variant.cards).get(prefix)
    if card is None:
        return None
    if prefix == horde_prefix(card):
        if card.path not in cards.horde:
            return _out_of_horde(cards.variant, card)
        return _replaced(cards.variant, card, part, prefix) or cards.no_horde
    if card.wall and cards.is_solo and not cards.variant["created_walls"]:
        return cards.variant.killer("created_walls", f"keeps {card.name} out", "Set {}=true.")
    if part == "count":
        summoners = (each for each in cards.players.values() if each.rank == "summoner")
        return None if any(each.faction == card.faction for each in summoners) else ABSENT
    holders = []
    if card.path in cards.players:
        holders.append(_replaced(cards.variant, card, part, prefix) or _unplayed(cards, card))
    if card.path in cards.horde:
        holders.append(_overridden(cards.variant, card, part) or cards.no_horde)
    return (holders[0] if all(holders) else None) if holders else _left_out(cards.variant, card)


def _replaced(variant: Variant, card: CardFacts, part: str, prefix: str) -> Dead | None:
    """A number of an ability that the card under this prefix has lost."""
    knobs = (f"{each}.ability" for each in (prefix, f"cards.{card.path}"))
    knob = next((name for name in knobs if name in variant.changes), None)
    if part in (*STATS, "ability") or not knob or variant[knob] == card.full_name:
        return None
    return variant.killer(knob, f"replaces {card.name}'s ability", "Leave out {}.").everywhere()


def _overridden(variant: Variant, card: CardFacts, part: str) -> Dead | None:
    """The horde's copy has knobs of its own, which come first."""
    if (own := f"{horde_prefix(card)}.{part}") in variant.changes:
        return variant.killer(own, "overrides it for the horde", "Change {} instead.")
    return _replaced(variant, card, part, horde_prefix(card))


def _unplayed(cards: _Cards, card: CardFacts) -> Dead | None:
    is_event = card.rank in ("event", "wall") and all(
        m.hook == Hook.PLAYED for m in card.mechanisms
    )
    if is_event and not cards.variant["events_per_turn"]:
        return cards.variant.killer("events_per_turn", "lets no event be played")
    return None


def _out_of_horde(variant: Variant, card: CardFacts) -> Dead:
    knob = _horde_count(variant, card)
    if variant[knob] or variant["horde.faction"] != STANDARD:  # a swap or that knob took it out
        return ABSENT
    return variant.killer(knob, f"keeps {card.name} out of the horde")


def _horde_count(variant: Variant, card: CardFacts) -> str:
    short = f"horde.count.{fold(card.name)}"
    is_native = card.faction == HORDE_FACTION and short in variant.knobs
    return short if is_native else f"horde.count.{card.path}"


def _left_out(variant: Variant, card: CardFacts) -> Dead:
    for knob in (f"cards.{card.path}.count", _horde_count(variant, card)):
        if variant.changes.get(knob) == 0:
            return variant.killer(knob, f"keeps {card.name} out")
    return ABSENT
