"""What a later sitting of a stored run must match."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from sim.ai.learned.policy import learner_in
from sim.ai.players import Player, sides_of
from sim.ai.replay_command import DeckFromFile
from sim.ai.scripted.script import is_parsing_only
from sim.batch.fingerprints import digest
from sim.contract.game import Row, Setup
from sim.lab.lineup import identity
from sim.lab.study import Study

_PARTS = {"rules": "rules", "cards": "cards", "decks": "deck", "policies": "policy"}
_NAMED = ("decks", "policies")
_LISTS = ("setups", "tweaked_setups")


def identity_of(study: Study, manifest: Row, held: Row) -> dict[str, str]:
    """`held` is the manifest that its folder has, if any. What that cannot take differs from it."""
    terms, (baseline, tweaked) = study.terms, (manifest[key] for key in _LISTS)
    entries = [*study.lineup, *study.tweaked]
    could_adapt = any(learner_in(p.policy) for entry in entries for _, p in sides_of(entry))
    own = {
        "study": study.name,
        "seed": str(terms.seed),
        "metric": terms.metric,
        "retuning": str(terms.retune_games) if terms.adapts or not could_adapt else "off",
        **{word: _digest_of(baseline, part) for word, part in _PARTS.items()},
        **({"game file": files.fingerprint} if (files := study.game.files) else {}),
        "rows": _rows(study, identity),
        "question": digest([study.question, [_digest_of(tweaked, p) for p in _PARTS.values()]]),
    }
    with contextlib.suppress(KeyError, TypeError):  # no run is there, or an altered one
        theirs = held["identity"]
        # A run may have been stored with its files named as they were given.
        if theirs["rows"] in (_rows(study, _named_by(how)) for how in (Path, Path.absolute)):
            own["rows"] = theirs["rows"]
        for word in _NAMED:
            if _digest_of(held["setups"], _PARTS[word]) == own[word]:
                own[word] = theirs[word]  # a run that replaced an exchanged one has its own
        if is_parsing_only() and _policy_files(held) - _policy_files(manifest):
            # Only running a policy would find those files.
            return own | {word: theirs[word] for word in ("policies", "question")}
        if own == theirs:
            own |= {word: digest(theirs[word]) for word in _exchanged(manifest, held)}
    return own


def _digest_of(sides: list[Row], part: str) -> str:
    return digest(sorted({side["fingerprints"][part] for side in sides}))


def _rows(study: Study, names_of: Callable[[Setup, Player], tuple[str, ...]]) -> str:
    pairings = sorted([n for side in sides_of(e) for n in names_of(*side)] for e in study.lineup)
    # A file's folder depends on where the command was given.
    return digest([[Path(name).name for name in names] for names in pairings])


def _named_by(how: Callable[[Path], Path]) -> Callable[[Setup, Player], tuple[str, ...]]:
    def names_of(setup: Setup, player: Player) -> tuple[str, ...]:
        deck, policy = setup.deck.name, player.name
        if isinstance(setup.deck, DeckFromFile) and setup.deck.own_name:
            deck = f"{setup.deck.own_name} ({how(Path(setup.deck.file))})"
        if player.file:
            policy = f"{how(Path(player.file))}{player.option}"
        return setup.faction, deck, policy

    return names_of


def _policy_files(manifest: Row) -> set[str]:
    sides = (side for key in _LISTS for side in manifest[key])
    return {name for side in sides for name in side.get("policy_files", ())}


def _exchanged(manifest: Row, held: Row) -> Iterator[str]:
    """The same decks or policies are there, but one has taken another's name or side."""
    for word in _NAMED:
        now, before = (_by_name(each, _PARTS[word]) for each in (manifest, held))
        roles = [{(name[:2], mark) for name, mark in each.items()} for each in (now, before)]
        if roles[0] != roles[1] or any(now[name] != before[name] for name in now.keys() & before):
            yield word


def _by_name(manifest: Row, part: str) -> dict[tuple[str, ...], str]:
    return {
        (key, side["role"], side["faction"], side["deck"], side["policy"]): side["fingerprints"][
            part
        ]
        for key in _LISTS
        for side in manifest[key]
    }
