"""The rules of deck building, K1-K4."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from sim.games.summoner_wars.catalog import MERCENARIES, WALL, CardFacts, Faction

WALLS = 3
CHAMPIONS = 3
COMMONS = 18
_EVENTS = 9
_MOST_OF_A_COMMON = 10
_MOST_MERCENARIES = 6


def broken_rules(faction: Faction, cards: Sequence[CardFacts]) -> tuple[str, ...]:
    """`cards` is a whole deck, with its events and walls."""
    if faction.rules:
        return tuple(faction.rules.broken(faction, cards))
    checks = {
        "K1": (_slots, _champions, _events, _walls, _starting_units),
        "K2": (_commons, _allegiance),
        "K3": (_mutations,),
    }
    return tuple(
        f"{rule}: {breach}"
        for rule, group in checks.items()
        for check in group
        for breach in check(faction, cards)
    )


def lent_parts(faction: Faction, cards: Sequence[CardFacts]) -> str:
    """A note for a deck whose summoner has no events, or no set-up, of their own."""
    has_events = Counter(c for c in cards if c.rank == "event") == Counter(faction.events())
    words = {"events": "events" * has_events, "setup": "starting set-up"}
    if not (parts := list(filter(None, map(words.get, faction.lent)))):
        return ""
    return (
        f"{faction.summoner().name} is lent the {' and '.join(parts)} of {faction.lender}, the "
        f"summoner of the [deck] of the {faction.name}."
    )


def _count(faction: Faction, cards: Iterable[CardFacts], rank: str) -> Counter[str]:
    return Counter(card.name_in(faction.name) for card in cards if card.rank == rank)


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items())


def mend_of(have: int, want: int) -> str:
    return f"Add {want - have}." if have < want else f"Remove {have - want}."


def _slots(faction: Faction, cards: Sequence[CardFacts]) -> Iterator[str]:
    ranks: Counter[str] = Counter(card.rank for card in cards)
    for rank, want in (("summoner", 1), ("champion", CHAMPIONS), ("common", COMMONS)):
        have = ranks[rank]
        if have > want or (have < want and (rank == "summoner" or not ranks["mutation"])):
            noun = rank if have == 1 else f"{rank}s"
            yield f"{have} {noun}, where a deck has {want}. {mend_of(have, want)}"


def _champions(faction: Faction, cards: Sequence[CardFacts]) -> Iterator[str]:
    for name, count in _count(faction, cards, "champion").items():
        if count > 1:
            yield f"{count} copies of the champion {name}. Keep one."


def _events(faction: Faction, cards: Sequence[CardFacts]) -> Iterator[str]:
    have, want = (_count(faction, deck, "event") for deck in (cards, faction.retail_cards()))
    if have != want:
        lacking = [f"lacking {listed(want - have)}"] if want - have else []
        extra = [f"extra {listed(have - want)}"] if have - want else []
        differences = "; ".join(lacking + extra)
        if "events" in faction.lent:
            yield (
                f"the events are not those of {faction.lender} ({differences}). "
                f"{faction.summoner().name} plays with those, since the card file gives no others. "
                "List all or none, or give that summoner `own_deck = { events = ... }`."
            )
        else:
            yield (
                f"the events are not the summoner's ({differences}). "
                f"List all of {faction.summoner().name}'s, or none."
            )
    elif have.total() != _EVENTS:
        yield f"{have.total()} events, where a deck has {_EVENTS}. {mend_of(have.total(), _EVENTS)}"


def _walls(faction: Faction, cards: Sequence[CardFacts]) -> Iterator[str]:
    walls = _count(faction, cards, "wall")
    if walls != {WALL.name: WALLS}:
        yield f"the walls are {listed(walls)}, where a deck has {WALLS} Wall. List those or none."


def _starting_units(faction: Faction, cards: Sequence[CardFacts]) -> Iterator[str]:
    units, starter = faction.starting_commons(), "the summoner"
    if "setup" in faction.lent:
        starter = f"{faction.summoner().name}, in {faction.lender}'s set-up,"
    have = _count(faction, cards, "common")
    for name, want in _count(faction, units, "common").items():
        if have[name] < want:
            mend = mend_of(have[name], want)
            yield f"{have[name]} {name}, but {starter} starts with {want}. {mend}"


def _commons(faction: Faction, cards: Sequence[CardFacts]) -> Iterator[str]:
    for name, count in _count(faction, cards, "common").items():
        if count > _MOST_OF_A_COMMON:
            mend = mend_of(count, _MOST_OF_A_COMMON)
            yield f"{count} copies of {name}, where {_MOST_OF_A_COMMON} are allowed. {mend}"


def _allegiance(faction: Faction, cards: Sequence[CardFacts]) -> Iterator[str]:
    units = [card for card in cards if card.is_unit and card.rank != "summoner"]
    homes = [home.name for home in (faction, *faction.allies)]
    outsiders = [unit for unit in units if unit.faction not in homes]
    for name in dict.fromkeys(u.full_name for u in outsiders if u.faction != MERCENARIES):
        yield f"{name} is neither of the {' or the '.join(homes)} nor a mercenary. Remove it."
    hired = sum(unit.faction == MERCENARIES for unit in outsiders)
    if hired > _MOST_MERCENARIES:
        mend = mend_of(hired, _MOST_MERCENARIES)
        yield f"{hired} mercenaries, where {_MOST_MERCENARIES} are allowed. {mend}"


def _mutations(faction: Faction, cards: Sequence[CardFacts]) -> Iterator[str]:
    """Each fills a champion's slot or a common's."""
    mutations = _count(faction, cards, "mutation")
    for name, count in mutations.items():
        if count > 1:
            yield f"{count} copies of the mutation {name}. Keep one."
    have = sum(card.rank in ("champion", "common", "mutation") for card in cards)
    want = CHAMPIONS + COMMONS
    if mutations and have != want:
        mend = mend_of(have, want)
        yield f"{have} champions, commons and mutations, where a deck has {want}. {mend}"
