"""What travels to a worker: a description of the arms, and the bytes of the user's files.

Records and memories never travel, since a memory may point into the process that made it.
"""

import functools
import hashlib
import json
import os
import re
import tempfile
import threading
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from sim.ai.learned.models import Encoder, Model, model_bytes, read_model
from sim.ai.learned.policy import learner_in, with_model
from sim.ai.players import Entry, Player, Rival, find_player, sides_of
from sim.ai.scripted.failures import PolicyError
from sim.ai.scripted.policy import ScriptedPolicy, script_of, scripted_policy
from sim.ai.scripted.script import Script
from sim.base.errors import InputError
from sim.base.limits import MOST_STORED_BYTES, MOST_UNPACKED_BYTES
from sim.base.variants import Variant
from sim.base.version import own_version
from sim.batch.fingerprints import deck_slots, digest, entry_fingerprint
from sim.batch.game_loop import Match
from sim.batch.jobs import Arm, Block, Job, play_block
from sim.contract.capabilities import HasDecks
from sim.contract.game import Deck, GameType, Setup
from sim.contract.registry import find_game, is_a_game_file
from sim.formats.files import read_bytes

_MATCHES_KEPT = 300
_unpacking = threading.Lock()


class JobDescription(NamedTuple):
    arms: list[list[str]]  # each entry as JSON
    files: dict[str, bytes]  # by the paths that the entries give


def refusal(worker: str, theirs: object, ours: str) -> InputError:
    has = f"Talus {theirs}" if isinstance(theirs, str) else "no Talus"
    return InputError(
        f"{worker} has {has}, and this machine has {ours}. "
        "Install the same version on every worker."
    )


class Packer:
    """Reads each file once, so that an edit in mid-run changes nothing."""

    def __init__(self) -> None:
        self._bytes = functools.cache(functools.partial(read_bytes, most_bytes=MOST_STORED_BYTES))
        self._model_bytes = functools.cache(model_bytes)
        self._files: dict[str, bytes] = {}

    def pack(self, job: Job) -> JobDescription:
        self._files = {}
        return JobDescription([self._arm(arm) for arm in job.arms], self._files)

    def _arm(self, arm: Arm) -> list[str]:
        described, game = [], self._game(arm.game)
        for entry, fingerprint in zip(arm.entries, arm.fingerprints, strict=True):
            variant, sides = entry.setup.variant, sides_of(entry)
            files = [self._file(path) for path in variant.card_files]
            description = {
                "variant": [game, variant.preset, variant.changes, variant.swaps, files],
                "decks": [deck_slots(arm.game, setup.deck) for setup, _ in sides],
                "players": [(*self._choice(p), self._model(p), dict(p.weights)) for _, p in sides],
                "counts_cards": arm.counts_cards,
                "proof": _proof(entry, fingerprint),
            }
            described.append(json.dumps(description))
        return described

    def _game(self, game: GameType) -> str:
        """A user's game travels as it was read, with its sheet where the file expects it."""
        if not game.files:
            return game.name
        paths = [Path(os.path.normpath(path.absolute())) for path in game.files.contents]
        top = os.path.commonpath([path.parent for path in paths])
        home = digest([game.files.fingerprint, list(map(str, paths))])
        names = [f"{home}/{path.relative_to(top).as_posix()}" for path in paths]
        self._files |= dict(zip(names, game.files.contents.values(), strict=True))
        return names[0]

    def _choice(self, player: Player) -> tuple[str, str, list[str]]:
        """Its file, if any, the rest of its name, and further folders of its modules."""
        if not player.policy.is_in_a_file:
            raise InputError(
                f"{player.name} cannot travel to a cluster. "
                "Save it as `choose` in a file, and give that."
            )
        if script := script_of(player.policy):
            return self._script(script)
        return "", player.policy.name, []  # its weights travel anyway

    def _model(self, player: Player) -> str:
        """The file of its network, unless that is the shipped one."""
        learner = learner_in(player.policy)
        if not learner or not (player.file or learner.model.is_adapted or not learner.file.name):
            return ""
        name = f"{learner.fingerprint[:20]}/network.npz"
        self._files[name] = self._model_bytes(learner.model)
        return name

    def _script(self, script: Script) -> tuple[str, str, list[str]]:
        sources = script.sources
        files = [sources.policy, *filter(_travels, script.files)]
        every = map(Path, dict.fromkeys([*sources.near, *sources.far, *sources.others]))
        folders = [each for each in every if any(file.is_relative_to(each) for file in files)]
        levels = zip(*(p.parts for p in [*folders, *(f.parent for f in files)]), strict=False)
        top = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
        home = digest([script.fingerprint, list(map(str, files))])

        def place(path: Path) -> str:
            """As they lie to each other here."""
            return "/".join([home, *path.parts[max(top, 1) :]])

        self._files |= {place(file): self._bytes(file) for file in files}
        return place(sources.policy), "", list(map(place, folders))

    def _file(self, path: Path) -> str:
        data = self._bytes(path)
        name = f"{hashlib.sha256(data).hexdigest()[:20]}/{path.name}"
        self._files[name] = data
        return name


def _travels(path: Path) -> bool:
    """Each block carries its files."""
    return not path.exists() or path.stat().st_size <= MOST_UNPACKED_BYTES


def _proof(entry: Entry, fingerprint: str) -> str:
    """Shows that a worker built the very same game."""
    return fingerprint + hashlib.sha256(bytes(entry.setup.record)).hexdigest()[:20]


def play_description(
    senders_version: str, description: JobDescription, seed: int, indices: range, keeps_logs: bool
) -> Block:
    """On a worker."""
    if senders_version != own_version():
        raise refusal("a worker", own_version(), senders_version)
    try:
        return play_block(_unpacked(description), seed, indices, keeps_logs)
    except InputError as error:
        if isinstance(error, PolicyError):
            error.replay = "Play it without --scheduler to be told how to replay that game."
        message = re.sub(rf"{re.escape(_folder().name)}/\w+/", "", str(error))
        raise InputError(f"on a worker: {message}") from None


def _unpacked(description: JobDescription) -> list[list[Match]]:
    with _unpacking:
        for name, data in description.files.items():
            if not (path := _local(name)).exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        return [[_match(entry) for entry in arm] for arm in description.arms]


@functools.cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="talus-")


def _local(name: str) -> Path:
    return Path(_folder().name) / name


@functools.lru_cache(maxsize=_MATCHES_KEPT)
def _match(text: str) -> Match:
    description = json.loads(text)
    variant, decks = json.dumps(description["variant"]), description["decks"]
    setups = [_setup(variant, json.dumps(order)) for order in (decks, decks[::-1])[: len(decks)]]
    players = [
        replace(_player(file, name, tuple(folders), model, setup), weights=weights)
        for setup, (file, name, folders, model, weights) in zip(
            setups, description["players"], strict=True
        )
    ]
    rival = Rival(players[1], setups[1].other_side()) if len(decks) > 1 else None
    entry = Entry(setups[0], players[0], rival)
    if _proof(entry, entry_fingerprint(entry)) != description["proof"]:
        raise InputError(
            "the same set-up gave another game. Install the same Talus on every worker, "
            "and change no file while a run starts."
        )
    return Match(*entry, counts_cards=description["counts_cards"])


@functools.lru_cache(maxsize=64)
def _player(file: str, name: str, folders: tuple[str, ...], model: str, setup: Setup) -> Player:
    player = find_player(_loaded(setup.game, file, folders) if file else name, setup)
    if learner := model and learner_in(player.policy):
        policy = with_model(player.policy, _model(model, learner.encoder))
        if model.startswith(learner.fingerprint[:20]):  # the one that it would teach itself
            learner.model, policy = _model(model, learner.encoder), player.policy
        return replace(player, policy=policy)
    return player


@functools.lru_cache(maxsize=64)
def _model(name: str, encoder: Encoder) -> Model:
    return read_model(_local(name), encoder)


@functools.lru_cache(maxsize=16)  # each load of a user's code compiles it
def _loaded(game: GameType, file: str, folders: tuple[str, ...]) -> ScriptedPolicy:
    return scripted_policy(_local(file), game, tuple(str(_local(each)) for each in folders))


@functools.lru_cache(maxsize=64)  # tuning plays many players at one set-up
def _setup(variant_text: str, decks_text: str) -> Setup:
    game, variant = _variant(variant_text)
    return game.set_up(variant, *(_deck(game, variant, *deck) for deck in json.loads(decks_text)))


@functools.lru_cache(maxsize=64)
def _variant(text: str) -> tuple[GameType, Variant]:
    name, preset, changes, swaps, files = json.loads(text)
    game, plain = _with_cards(name, preset, tuple(files))
    return game, replace(plain.with_knobs(changes), swaps=tuple(map(tuple, swaps)))


@functools.lru_cache(maxsize=4)
def _with_cards(name: str, preset: str, files: tuple[str, ...]) -> tuple[GameType, Variant]:
    game = find_game(_local(name) if is_a_game_file(name) else name)
    return game, game.variant(preset, None, map(_local, files))


def _deck(game: GameType, variant: Variant, faction: str, names: Any, dealt_as: Any) -> Deck:
    if not isinstance(game, HasDecks):
        return game.retail_deck(faction, variant.cards)
    original = dealt_as and game.build_deck(faction, dealt_as, variant.cards)
    return game.build_deck(faction, names, variant.cards, original)
