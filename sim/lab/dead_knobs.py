"""Says when a knob changes nothing: a warning if it is set, and a refusal if it is measured."""

import contextlib
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product

from sim.ai.players import Entry
from sim.base.errors import InputError
from sim.base.knobs import Dead, Value
from sim.base.variants import Variant
from sim.contract.capabilities import HasDecks
from sim.contract.game import GameType, Setup

log = logging.getLogger(__name__)
Ranges = Mapping[str, Sequence[Value]]
_MOST_NAMED = 4  # in one warning
_MOST_CORNERS = 32


def dead_in_all(setups: Iterable[Setup], ranges: Ranges) -> dict[str, Dead]:
    """The knobs whose values play alike in every set-up. It takes no more of those than it must."""
    found: dict[str, Dead] = {}
    names = list(ranges)
    for setup in setups if names else ():
        dead = setup.game.dead_knobs(setup, names)
        names = [name for name in names if name in dead and dead[name].holds_for(ranges[name])]
        # Another knob is a more telling reason than a card that one faction lacks.
        found = {n: found[n] if n in found and found[n].by else dead[n] for n in names}
        if not names:
            break
    return found


def warn_of_dead_knobs(variant: Variant, setups: Iterable[Setup], but: Iterable[str] = ()) -> None:
    """Of those that the user set, unless one of the set-ups has a use for them."""
    dead = dead_in_all(setups, _changes(variant, set(but)))
    _warn({name: why for name, why in dead.items() if not why.judges_decks})


def warn_for_positions(game: GameType, variant: Variant) -> None:
    """A position may hold any card, so only what the rules alone kill is dead there."""
    with contextlib.suppress(InputError):  # rules that suit a position, but no whole game
        setups = (game.set_up(variant, faction) for faction in game.factions(variant.cards))
        dead = dead_in_all(setups, _changes(variant, set()))
        _warn({name: why for name, why in dead.items() if why.is_by_rules_alone})


def _changes(variant: Variant, but: set[str]) -> Ranges:
    return {
        name: (value, variant.preset_values.get(name, variant.knobs.find(name).default))
        for name, value in variant.changes.items()
        if name not in but
    }


def _warn(dead: Mapping[str, Dead]) -> None:
    by_reason: dict[str, list[str]] = {}
    for name, why in dead.items():
        by_reason.setdefault(why.reason, []).append(name)
    for reason, names in by_reason.items():
        more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
        verb = "change" if names[1:] else "changes"
        log.warning(f"{', '.join(names[:_MOST_NAMED])}{more} {verb} nothing, since {reason}.")


def refuse_dead_knobs(option: str, setups: Iterable[Setup], ranges: Ranges) -> None:
    for name, dead in dead_in_all(setups, ranges).items():
        raise InputError(f"{option} {name} would change nothing, since {dead.reason}. {dead.mend}")


def check_varied(lineup: Sequence[Entry], ranges: Ranges) -> None:
    """A knob may be dead at some points, or for some decks, but not throughout."""
    refuse_dead_knobs("--vary", _at_corners(lineup, ranges), ranges)
    warn_of_dead_knobs(lineup[0].setup.variant, _at_corners(lineup, ranges), but=ranges)


def each_deck(lineup: Iterable[Entry]) -> Iterator[Setup]:
    """Enough of the set-ups to show every deck, since a duel has hundreds of pairings."""
    seen: set[tuple[int, str, str]] = set()
    for setup, _, _ in lineup:
        sides = enumerate(filter(None, (setup.deck, setup.opponent)))
        if new := {(side, deck.faction, deck.name) for side, deck in sides} - seen:
            seen |= new
            yield setup


def with_any_card(lineup: Iterable[Entry]) -> Iterator[Setup]:
    """Each deck, and then with each card that a search may add to it."""
    setups = list(each_deck(lineup))
    yield from setups
    for setup in {(each.faction, each.deck.name): each for each in setups}.values():
        game, pool = HasDecks.of(setup.game), setup.variant.cards
        held = game.card_names(setup.deck)
        for name in (name for name in game.deck_pool(setup.deck, pool) if name not in held):
            with contextlib.suppress(InputError):  # a deck that the record cannot hold
                deck = game.build_deck(setup.faction, [*held, name], pool)
                yield game.set_up(setup.variant, deck, setup.opponent)


def _at_corners(lineup: Sequence[Entry], ranges: Ranges) -> Iterator[Setup]:
    """A number that kills another does so at an end of its range."""
    ends = {name: _ends(values) for name, values in ranges.items()}
    first = {name: values[0] for name, values in ends.items()}
    points = [first | {name: value} for name, values in ends.items() for value in values[1:]]
    corners = (dict(zip(ends, each, strict=True)) for each in product(*ends.values()))
    points += [point for point in islice(corners, _MOST_CORNERS) if point not in points]
    for point, setup in product(points, each_deck(lineup)):
        with contextlib.suppress(InputError):  # knobs that clash
            yield setup.game.set_up(setup.variant.with_knobs(point), setup.deck, setup.opponent)


def _ends(values: Sequence[Value]) -> list[Value]:
    numbers = [value for value in values if type(value) is int]
    others = [value for value in values if type(value) is not int]
    return list(dict.fromkeys([max(numbers), min(numbers), *others] if numbers else others))
