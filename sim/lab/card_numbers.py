"""Which numbers are a deck's own, which way makes it stronger, and their changes in words."""

from collections.abc import Iterable, Mapping, Sequence

from sim.base.knobs import Integer, Value, show
from sim.base.names import fold
from sim.contract.capabilities import HasDecks
from sim.contract.game import Setup
from sim.lab.dead_knobs import dead_in_all
from sim.lab.descent import Dial

# By the end of a card's knob. These are the numbers that a reader sees first on a card.
_SIGNS = dict.fromkeys(("life", "health", "defense", "attack", "power", "strength"), 1)
_SIGNS |= dict.fromkeys(("cost", "gold"), -1)
_STEPS = 3  # each way from the printed number, so that a card stays the card it was
_COARSE = 10  # from this size on, a step is a tenth of the number


def cards_of(setup: Setup) -> dict[str, str]:
    """The name of each card, by the start of its knobs."""
    game = setup.game
    rows = game.cards(setup.variant.cards) if isinstance(game, HasDecks) else []
    return {
        f"cards.{faction}{fold(row['name'])}": row["name"]
        for row in rows
        for faction in ("", f"{fold(row['faction'])}.")
    }


def split(name: str, cards: Mapping[str, str]) -> tuple[str, str]:
    """The start of its card's knobs, and the rest. A rule has no such start."""
    ends = (place for place in range(len(name) - 1, 0, -1) if name[place] == ".")
    return next(((name[:n], name[n + 1 :]) for n in ends if name[:n] in cards), ("", name))


def in_words(name: str, old: Value, new: Value, cards: Mapping[str, str]) -> str:
    card, part = split(name, cards)
    what = f"{cards[card]}: {part.replace('.', ' ').replace('_', ' ')}" if card else f"{name}:"
    return f"{what} {show(old)} to {show(new)}"


def sign_of(setup: Setup, name: str, cards: Mapping[str, str]) -> int:
    card, part = split(name, cards)
    serves_both = isinstance(setup.game, HasDecks) and setup.game.shares_automaton_cards
    return _SIGNS.get(part, 0) if card and not serves_both else 0


def is_the_automatons_too(setup: Setup, name: str, numbers: Iterable[str]) -> bool:
    """Its copy of the card has a knob of its own, which follows this one unless it is set."""
    side, end = setup.game.automaton, "." + ".".join(name.split(".")[-2:])
    twins = (other for other in numbers if other.startswith(f"{side}.") and other.endswith(end))
    return bool(side) and name.startswith("cards.") and any(twins)


def dials_near(
    setup: Setup, numbers: Mapping[str, int], cards: Mapping[str, str]
) -> dict[str, Dial]:
    """A few steps either way for each that matters. No card loses its attack, or gains one."""
    dials = {}
    for name, start in numbers.items():
        domain, (card, part) = setup.variant.knobs.find(name).domain, split(name, cards)
        if isinstance(domain, Integer) and (start or not card or _SIGNS.get(part) == -1):
            size = max(abs(start) // _COARSE, 1)
            least = max(domain.low, 1) if card and _SIGNS.get(part) != -1 else domain.low
            near = (start + n * size for n in range(-_STEPS, _STEPS + 1))
            values = [n for n in near if n == start or least <= n <= domain.high]
            is_spare = bool(card) and part not in _SIGNS
            dials[name] = Dial(values, start, sign_of(setup, name, cards), is_spare)
    ranges: dict[str, Sequence[Value]] = {name: dial.values for name, dial in dials.items()}
    dead = dead_in_all([setup], ranges)
    return {name: dial for name, dial in dials.items() if name not in dead and dial.values[1:]}
