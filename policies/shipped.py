"""Finds the tuned weights that come with a policy, also for cards that go by other names."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any

from sim.base.groups import grouped
from sim.base.names import fold
from sim.contract.game import Deck, Setup
from sim.contract.policy import Weights


def weights_file(folder: Path, setup: Setup, otherwise: str = "") -> Path | None:
    """`folder/<preset>/<faction>.json`, or else that other faction's, or else `shared.json`."""
    stems = fold(setup.faction), fold(otherwise), "shared"
    paths = (folder / setup.variant.preset / f"{stem}.json" for stem in stems)
    return next((path for path in paths if path.exists()), None)


def _path(card: Any) -> str:
    return f"{fold(card.faction)}.{fold(card.name)}"


class Lookalikes:
    """Tells which built-in cards a user's card is like: the same kind, and the nearest numbers."""

    def __init__(
        self,
        built_in: Iterable[Any],
        kind: Callable[[Any], Hashable],
        numbers: Callable[[Any], Sequence[int]],
    ) -> None:
        self._kind, self._numbers = kind, numbers
        self._by_kind = grouped(built_in, kind)
        self._paths = {_path(card) for cards in self._by_kind.values() for card in cards}

    def _originals(self, card: Any) -> list[Any]:
        def distance(other: Any) -> int:
            pairs = zip(self._numbers(card), self._numbers(other), strict=True)
            return sum(abs(own - theirs) for own, theirs in pairs)

        by_distance = grouped(self._by_kind.get(self._kind(card), []), distance)
        return by_distance[min(by_distance)] if by_distance else []

    def faction_like(self, deck: Deck) -> str:
        """The one that most of its cards are like, if there is one."""
        votes: Counter[str] = Counter()
        for card, copies in Counter(deck.cards).items():
            votes.update(dict.fromkeys((like.faction for like in self._originals(card)), copies))
        return next((name for name, n in votes.most_common(1) if 2 * n > len(deck.cards)), "")

    def lent(self, weights: Weights, cards: Iterable[Any]) -> Weights:
        """With the weights of each new card's original under the new card's name too."""
        new = [card for card in cards if _path(card) not in self._paths]
        by_card = grouped(weights, lambda name: name.partition(".")[2]) if new else {}
        lent = {}
        for card in new:
            known = (by_card.get(_path(like)) for like in self._originals(card))
            for name in next(filter(None, known), []):
                lent[f"{name.partition('.')[0]}.{_path(card)}"] = weights[name]
        return {**lent, **weights} if lent else weights
