"""One game of a batch: found by how it ends, and told in full."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from sim.ai.players import Entry, Player, Rival
from sim.base.errors import InputError
from sim.base.knobs import show
from sim.base.names import Names, fold
from sim.batch.defaults import MOST_GAMES
from sim.batch.game_loop import OUTCOME, Match, Seating
from sim.contract.capabilities import HasScenes
from sim.contract.game import RETAIL, GameType, Row, Setup
from sim.contract.scenes import pooled
from sim.lab.lineup import deck_label, identity, usual_games
from sim.lab.provenance import card_files_of

WIN, LOSS = "win", "loss"
CHANGED, BETTER, WORSE = "changed", "better", "worse"
DEFAULT_SEARCH = 10_000
_FEWEST_SEARCHED, _MOST_SEARCHED = 10, 500
BLOCK_SECONDS = 0.1  # compiled games are deaf to Ctrl-C
Outcomes = NDArray[np.int64]  # places in `GameType.outcomes`


def replay(
    setup: Setup, player: Player, seed: int, index: int, rival: Rival | None = None
) -> Iterator[str]:
    """With a rival, the player goes first in the games of even index."""
    entry = Entry(setup, player, rival)
    game = HasScenes.of(setup.game)
    seating, deal = seated(entry, index)
    yield from heading(entry, seed, index)
    yield from game.narrate(seating.setup, seed, deal, seating.chooser())


def recording(entry: Entry, seed: int, index: int, label: str = "") -> Row:
    """The game as plain data, for `sim.report.replay_page`. The label tells it from others."""
    game = HasScenes.of(entry.setup.game)
    seating, deal = seated(entry, index)
    played = game.scenes(seating.setup, seed, deal, seating.chooser())
    scenes = [scene for scene in played if scene.lines]
    title, *details = heading(entry, seed, index)
    if share := entry.setup.stand_in_share:
        details.append(f"{share:.0%} of the cards are stand-ins, not the printed ones.")
    return {
        "label": label,
        "title": title,
        "details": details,
        "ending": scenes[-1].lines[-1],
        "scenes": pooled(scenes),
    }


def recordings(entry: Entry, seed: int, index: int, tweaked: Entry | None = None) -> list[Row]:
    sides = {"Baseline": entry, "Tweaked": tweaked} if tweaked else {"": entry}
    return [recording(side, seed, index, label) for label, side in sides.items()]


def only_entry(lineup: list[Entry]) -> Entry:
    if len({identity(entry.setup, entry.player) for entry in lineup}) > 1:
        names = ", ".join(dict.fromkeys(deck_label(entry.setup) for entry in lineup))
        raise InputError(f"one game needs one deck. Give either --deck or --faction, of {names}.")
    if len(lineup) > 1:
        raise InputError(
            "a replay shows one game. Give one --opponent or --opponent-deck, "
            "and at most one --opponent-policy."
        )
    return lineup[0]


def heading(entry: Entry, seed: int, index: int, played_by: str = "") -> Iterator[str]:
    setup, player, rival = entry
    sides = [_side(setup, played_by or player.name)]
    if rival:
        sides.insert(1 - index % 2, _side(setup.other_side(), rival.player.name))
        yield from (setup.game.title, f"First player: {sides[0]}", f"Second player: {sides[1]}")
    else:
        yield f"{setup.game.title}: {sides[0]}"
    changes = "".join(f", {name}={show(value)}" for name, value in setup.variant.changes.items())
    if swaps := _swaps(setup.variant.swaps):
        changes += f", {swaps} in the {setup.game.automaton}"
    changes += "".join(f", cards from {path}" for path in card_files_of(setup))
    yield f"Rules: {setup.variant.name}{changes}. Seed {seed}, game {index}."


def _side(setup: Setup, player: str) -> str:
    deck, names = setup.deck, setup.game.card_names
    swaps = _swaps(zip(names(deck.dealt_as or deck), names(deck), strict=True))
    # After a swap it is no retail deck.
    parts = ["" if swaps and deck.name == RETAIL else f"{deck.name} deck", swaps]
    return f"{setup.faction} ({', '.join(filter(None, parts))}), played by {player}"


def _swaps(pairs: Iterable[tuple[str, str]]) -> str:
    """As `--swap` takes them."""
    copies = Counter(f"{old}={new}" for old, new in pairs if old != new)
    return ", ".join(f"swap {f'{n}x ' * (n > 1)}{swap}" for swap, n in copies.items())


def seated(entry: Entry, index: int) -> tuple[Seating, int]:
    seatings = Match(*entry).seatings
    deal, seat = divmod(index, len(seatings))
    return seatings[seat], deal


def default_search(*entries: Entry) -> int:
    """The games that `find_index` looks through: fewer for a slow policy."""
    return min([DEFAULT_SEARCH, *filter(None, map(usual_games, entries))])


def cheap_search(games: int) -> int:
    """So many of a study's games cost little beside it, however slow the policy is."""
    return min(games, max(games // 10, _FEWEST_SEARCHED), _MOST_SEARCHED)


def find_index(
    entry: Entry,
    seed: int,
    wanted: str,
    tweaked: Entry | None = None,
    *,
    first: int = 0,
    games: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> int | None:
    """The first game from `first` on that ends as wanted for the entry's player, if any does.

    Wanted is an outcome; with one seat, `loss` is any but a win. With `tweaked` it is an outcome
    that only the tweaked game has, or `better`, `worse` or `changed`: a win gained, lost or either.
    """
    entries = [entry, *([tweaked] if tweaked else [])]
    fits = _test(entry.setup.game, wanted, tweaked is not None)
    matches = [Match(*each) for each in entries]
    seats = entry.setup.game.seats
    end = min(first + (games or default_search(*entries)), MOST_GAMES)
    deal, count = first // seats, 1
    while deal * seats < end:
        count = min(count, -(-end // seats) - deal)
        began = time.perf_counter()
        found = fits(*(_outcomes(match, seed, deal, count) for match in matches))
        for index in (deal * seats + np.flatnonzero(found)).tolist():
            if first <= index < end:
                return int(index)
        deal += count
        count *= 2 if time.perf_counter() - began < BLOCK_SECONDS else 1
        if on_progress:
            on_progress(min(deal * seats, end) - first, end - first)
    return None


def _outcomes(match: Match, seed: int, deal: int, count: int) -> Outcomes:
    """By index, as the player has them: a log gives those of seat 0."""
    own, *second = (log[:, OUTCOME] - 1 for log in match.play_logged(seed, deal, count)[1])
    return np.column_stack([own, *(np.where(each < 2, 1 - each, each) for each in second)]).ravel()


def _test(game: GameType, wanted: str, is_tweaked: bool) -> Callable[..., NDArray[np.bool_]]:
    """A function of the outcomes of the baseline and, if there is one, of the tweak."""
    ends = {name: [place] for place, name in enumerate(game.outcomes)}
    ends.setdefault(LOSS, list(range(1, len(game.outcomes))))
    changes = {CHANGED: np.not_equal, BETTER: np.less, WORSE: np.greater}
    if fold(wanted) in changes and not is_tweaked:
        raise InputError(
            f"--find {fold(wanted)} compares two games. Add --tweak KNOB=VALUE or --swap OLD=NEW."
        )
    names = [*ends, *(changes if is_tweaked else ())]
    known = Names("outcome to find", {n: n for n in names}, f"Choose from {', '.join(names)}.")
    name = known.find(wanted)
    if name in changes:
        return lambda before, after: changes[name](before == 0, after == 0)
    if is_tweaked:
        return lambda before, after: np.isin(after, ends[name]) & ~np.isin(before, ends[name])
    return lambda outcomes: np.isin(outcomes, ends[name])
