"""Plays games to see whether the abilities of a user's cards take effect."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

from sim.ai.players import Entry
from sim.base import interrupts
from sim.batch.game_loop import Match
from sim.contract.capabilities import CardUse, ChecksCards
from sim.kernel.structs import clone
from sim.lab.lineup import usual_games

log = logging.getLogger(__name__)
TRIAL_GAMES = 200
_MOST_ENTRIES = 4  # in which a run looks for one card's effect


def trial(
    entry: Entry, card: Any, seed: int, games: int, may_stop: bool = False
) -> tuple[CardUse, int]:
    """The first games of a run, with the deck playing first. Returns how many were played.

    If it `may_stop`, it does once every ability has taken effect.
    """
    setup, game = entry.setup, ChecksCards.of(entry.setup.game)
    seating, record = Match(*entry).seatings[0], clone(setup.record)
    game.watch(setup, card, record)
    played = 0
    while played < games and not (played and interrupts.is_pressed()):
        count = min(max(played, 4), 100, games - played)
        seating.play(seed, played, count, True, record)
        played += count
        if may_stop and not game.card_use(setup, card, record).idle:
            break
    return game.card_use(setup, card, record), played


class Lookout:
    """Remembers where a study has played each of the user's cards, to warn of idle abilities."""

    def __init__(self) -> None:
        self._seen: dict[Any, list[tuple[Entry, int]]] = {}

    def note(self, entries: Iterable[Entry], indices: int) -> None:
        for entry in entries if indices else ():
            if isinstance(entry.setup.game, ChecksCards):
                cards = (card for card in entry.setup.cards.values() if card.basis == "user")
                for card in dict.fromkeys(cards):
                    if len(seen := self._seen.setdefault(card, [])) < _MOST_ENTRIES:
                        seen.append((entry, min(indices, usual_games(entry) or TRIAL_GAMES)))

    def warn(self, seed: int) -> None:
        for card, seen in self._seen.items():
            idle, games = _idle_in_all(card, seen, seed)
            for sentence in idle:
                log.warning(f"{card.name}, in {games:,} of these games: {sentence}")


def _idle_in_all(card: Any, seen: Sequence[tuple[Entry, int]], seed: int) -> tuple[list[str], int]:
    fewest: tuple[list[str], int] | None = None
    for entry, games in seen:
        use, played = trial(entry, card, seed, games, may_stop=True)
        if fewest is None or len(use.idle) < len(fewest[0]):
            fewest = list(use.idle), played
        if not use.idle:
            break
    return fewest or ([], 0)
