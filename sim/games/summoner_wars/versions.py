"""Which set-ups version 2 plays differently. The stored runs of all others go on."""

import functools
from collections.abc import Iterator

from sim.contract.game import Setup
from sim.games.summoner_wars.abilities import grammar
from sim.games.summoner_wars.abilities.numbers import parts_of, shape_of
from sim.games.summoner_wars.abilities.schema import (
    Ability,
    Cards,
    Condition,
    Mechanism,
    Step,
    steps_of,
)
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.catalog import CardFacts, built_in
from sim.games.summoner_wars.engine.combat import USUAL_HIT
from sim.games.summoner_wars.engine.state import HORDE

# What version 2 reads differently in a user's own mechanisms.
_KEYS = {"all", "gives", "same_die", "sturdiest", "min_run", "missed"}
_WORDS = {"number", "cost", "vacated", "own_vacated", "below_other", "each"}
_VERBS = {Verb.GROW, Verb.CHOOSE}
_HOOKS = {Hook.SUMMONED, Hook.BEFORE_MOVED, Hook.ENEMY_STEPS_BESIDE, *grammar.RESTRAINTS}


def version_of(setup: Setup) -> int:
    cards = {id(card): card for card in setup.cards.values()}.values()
    if any(_plays_anew(card.mechanisms, card.wall) for card in cards):
        return 2
    return 2 if setup.record.rules.automaton == HORDE and _horde_plays_anew(setup) else 1


def _horde_plays_anew(setup: Setup) -> bool:
    variant = setup.variant
    abilities = {card.mechanisms for card in _within_the_hordes_reach(setup)}
    longest_run = max(variant["horde.steps"], variant["horde.entry_steps"])
    runs = (part.min_run for part in parts_of(tuple(abilities)) if isinstance(part, Cards))
    return (
        bool(variant["horde.waves"])
        or any(map(_has_targets_in_line, abilities))
        or any(run is not None and run <= longest_run for run in runs)
    )


@functools.lru_cache(maxsize=1024)
def _plays_anew(ability: Ability, is_on_a_wall: bool) -> bool:
    if any(m.hook == Hook.HITS_ON and (m.roll or 0) < USUAL_HIT for m in ability):
        return True
    if is_built_in(ability):
        return False
    return is_on_a_wall or any(map(_is_read_anew, parts_of(ability)))


def is_built_in(ability: Ability) -> bool:
    """Whether some built-in card has it, perhaps with other numbers."""
    return ability in _built_in_abilities() or shape_of(ability) in _built_in_shapes()


@functools.cache
def _built_in_abilities() -> set[Ability]:
    return {card.mechanisms for card in built_in().all_cards()}


@functools.cache
def _built_in_shapes() -> set[Ability]:
    return set(map(shape_of, _built_in_abilities()))


def _is_read_anew(part: object) -> bool:
    if isinstance(part, Cards):
        is_about_piles = "beneath" in part.piles or (part.piles and part.min_life)
        return part.of == "picked" or bool(is_about_piles or part.given_keys & _KEYS)
    if isinstance(part, Condition):
        return part.by_attack
    if isinstance(part, Step):
        words = {value for _, value in part if isinstance(value, str)}
        only_names = part.verb == Verb.PICK and not part.pick
        return only_names or part.verb in _VERBS or bool(part.given_keys & _KEYS or words & _WORDS)
    if isinstance(part, Mechanism):
        is_cast_on_enemies = part.aura is not None and part.aura.side == "enemy"
        is_limited = part.once_a_turn and part.hook in grammar.OFF_THE_BOARD
        is_forced = part.hook == Hook.ANY_TIME and not part.optional
        return part.hook in _HOOKS or is_cast_on_enemies or is_limited or is_forced
    return False


def _within_the_hordes_reach(setup: Setup) -> Iterator[CardFacts]:
    """Its own cards and, if one of them takes over units, the player's."""
    printed = setup.record.printed
    own = [card for slot, card in setup.cards.items() if printed[slot].owner == HORDE]
    yield from own
    usable = (m for ability in {card.mechanisms for card in own} for m in ability)
    steps = steps_of(tuple(m for m in usable if m.works_for_horde))
    if any(step.verb in (Verb.CONTROL, Verb.BORROW, Verb.COPY) for step in steps):
        yield from setup.cards.values()


def _has_targets_in_line(ability: Ability) -> bool:
    """S15, S23: whether it may have to choose between two in one direction, or in none."""
    return any(
        m.hook == Hook.SHOOTS_OVER_UNITS
        or (m.hook == Hook.ALSO_TARGETS and m.which and m.which.line not in ("clear", "diagonal"))
        for m in ability
    )
