"""Short names for all that decides a game, so that games are never mixed up across set-ups."""

import functools
import hashlib
import json
import uuid
import weakref
from pathlib import Path
from typing import Any

from sim.ai.players import Entry, Player, sides_of
from sim.contract.capabilities import HasCardFiles
from sim.contract.game import Deck, GameType, Setup
from sim.contract.policy import Policy
from sim.contract.positions import Position

_FIRST_VERSION = 1  # of every game
_FUNCTIONS: weakref.WeakKeyDictionary[Policy, str] = weakref.WeakKeyDictionary()


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:20]


def setup_fingerprints(setup: Setup) -> dict[str, str]:
    """Of one side. Names and paths that change no game are left out, and so is the version."""
    game, variant = setup.game, setup.variant
    which = game.files.fingerprint if game.files else game.name
    knobs = {**variant.preset_values, **variant.changes}
    if isinstance(setup, Position):
        knobs[""] = setup.mark, setup.plan
    return {
        "rules": digest([which, _FIRST_VERSION, knobs, variant.swaps]),
        "cards": _of_cards(game, variant.cards),
        "deck": digest(deck_slots(game, setup.deck)),
    }


def fingerprints(setup: Setup, player: Player) -> dict[str, str]:
    policy = digest([_name_of(player.policy), player.policy.version, player.weights_id])
    return setup_fingerprints(setup) | {"policy": policy}


def _name_of(policy: Policy) -> str:
    """A function may read any variable of its program, so it is never taken for an earlier one."""
    if not policy.is_in_a_file:
        return _FUNCTIONS.setdefault(policy, uuid.uuid4().hex)
    return Path(policy.name).name


def entry_fingerprint(entry: Entry) -> str:
    return _by_version(entry)[-1]


def outdated_fingerprints(entry: Entry) -> list[str]:
    """Those that it had before its game or policies were mended, when seeds gave other games."""
    return _by_version(entry)[:-1]


def _by_version(entry: Entry) -> list[str]:
    first = digest([fingerprints(*side) for side in sides_of(entry)])
    later = range(_FIRST_VERSION + 1, entry.setup.game.version_of(entry.setup) + 1)
    chain = [first, *(digest([first, version]) for version in later)]
    mends = [p.policy.version_for(entry.setup) - p.policy.version for _, p in sides_of(entry)]
    return [*chain, digest([chain[-1], mends])] if any(mends) else chain


def deck_slots(game: GameType, deck: Deck) -> tuple[str, list[str], list[str] | None]:
    """The faction, the cards, and those that they are dealt as."""
    dealt_as = game.card_names(deck.dealt_as) if deck.dealt_as else None
    return deck.faction, game.card_names(deck), dealt_as


@functools.lru_cache(maxsize=8)
def _of_cards(game: GameType, pool: Any) -> str:
    knobs = game.knobs(pool).values()
    defaults = [(knob.name, knob.default) for knob in knobs if not knob.is_added]
    grid = list(game.card_grid(pool)) if isinstance(game, HasCardFiles) else []
    return digest([grid, list(game.factions(pool).values()), defaults])
