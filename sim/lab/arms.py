"""Groups a line-up into the arms that studies report on, and makes variants of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sim.ai.players import Entry
from sim.base.errors import InputError
from sim.base.names import Names, shorten
from sim.base.variants import Variant
from sim.batch.jobs import Arm
from sim.contract.capabilities import HasDecks
from sim.contract.game import Deck, GameType
from sim.lab.lineup import identity, rival_identity

BASELINE = "baseline"
_SEATINGS_AT_ONCE = 100  # each holds a record and memories, a third of a megabyte


def subjects(lineup: Sequence[Entry], by_opponent: bool, together: bool = False) -> list[Arm]:
    """An arm for each deck and policy, or `together` for each policy, against all its opponents."""
    groups: dict[object, list[Entry]] = {}
    for entry in lineup:
        own, rival = identity(entry.setup, entry.player), rival_identity(entry)
        key = own[-1] if together else own, rival if by_opponent else rival[-1:]
        groups.setdefault(key, []).append(entry)
    return [Arm(tuple(entries), BASELINE) for entries in groups.values()]


def batches(arms: Iterable[Arm]) -> Iterator[list[Arm]]:
    """So that arms which are made as they are needed never fill the memory."""
    batch: list[Arm] = []
    for arm in arms:
        batch.append(arm)
        if sum(each.games_an_index for each in batch) >= _SEATINGS_AT_ONCE:
            yield batch
            batch = []
    if batch:
        yield batch


def varied(arm: Arm, change: Callable[[Entry], Entry], label: str | None = None) -> Arm:
    return Arm(tuple(map(change, arm.entries)), label)


def reseated(entry: Entry, variant: Variant | None = None, deck: Deck | None = None) -> Entry:
    """The same players, under other rules or with another deck."""
    setup, player, rival = entry
    game, variant, deck = setup.game, variant or setup.variant, deck or setup.deck
    if rival and setup.opponent:
        rival = rival._replace(exchanged=game.set_up(variant, setup.opponent, deck).other_side())
    return Entry(game.set_up(variant, deck, setup.opponent), player, rival)


def with_knobs(arm: Arm, knobs: Mapping[str, object], label: str | None = None) -> Arm:
    return varied(arm, lambda e: reseated(e, e.setup.variant.with_knobs(knobs)), label)


def swapped_deck(
    game: GameType, pool: object, deck: Deck, swaps: Iterable[tuple[str, str]]
) -> Deck:
    """Each new card takes the slot of the last copy of the old, so seeds deal the same games."""
    game, names = HasDecks.of(game), game.card_names(deck)
    for old, new in swaps:
        name = _held(names, old, f"the {deck.faction} deck")
        names[len(names) - 1 - names[::-1].index(name)] = new
    built = game.build_deck(deck.faction, names, pool, deck.dealt_as or deck)
    return replace(built, name=deck.name, bases=deck.bases)


def swapped_automaton(
    game: GameType, variant: Variant, swaps: Iterable[tuple[str, str]]
) -> Variant:
    for old, new in swaps:
        name = _held(HasDecks.of(game).automaton_cards(variant), old, f"the {game.automaton}")
        variant = replace(variant, swaps=(*variant.swaps, (name, new)))
    return variant


def spellings(names: Iterable[str]) -> dict[str, str]:
    """A card of another faction may go without that faction's name."""
    return {name.rpartition("/")[2]: name for name in names} | {name: name for name in names}


def _held(names: list[str], wanted: str, holder: str) -> str:
    known = Names("card", spellings(names))
    if wanted not in known:
        cards = ", ".join(dict.fromkeys(names))
        raise InputError(f"{holder} has no {shorten(wanted)!r} to replace. It holds: {cards}.")
    return known.find(wanted)
