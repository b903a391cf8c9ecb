"""A player is a policy with its weights. Weights are stored as JSON."""

import functools
import hashlib
import json
import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from sim.ai.learned.models import read_model
from sim.ai.learned.policy import FULL_SKILL, Learned, learner_in, with_model
from sim.ai.scripted.policy import PolicyChoice, is_scripted, scripted_policy
from sim.ai.search import Search
from sim.base.errors import InputError, located
from sim.base.names import Names, fold, parse_count, shorten
from sim.base.paths import shown_path
from sim.base.typos import meant_by
from sim.base.variants import looks_like_a_file
from sim.contract.capabilities import HasDecks
from sim.contract.game import Row, Setup
from sim.contract.policy import Policy, Weights
from sim.contract.registry import policies_for
from sim.formats.files import Record, beside, read_text, validate_file, write_bytes
from sim.formats.syntax import parse_json

log = logging.getLogger(__name__)
FORMAT = 1
HEURISTIC = "heuristic"  # every built-in game has one
MOST_BUDGET = 100_000
_LARGEST_WEIGHT = 1e6
_OPTION = re.compile(r"(?P<choice>.+):\s*(?P<name>\w+)\s*=(?P<value>[^./\\]*)")
_RANGES = {"budget": (1, MOST_BUDGET), "skill": (0, FULL_SKILL)}
_OPTIONS = Names(
    "option", {n: n for n in _RANGES}, "Write it as lookahead:budget=100 or learned:skill=50."
)


class _WeightsFile(Record):
    format: Literal[1]
    game: str
    policy: str
    policy_version: int
    tuned_for: dict[str, Any] = Field(default_factory=dict)
    weights: dict[str, Annotated[float, Field(ge=-_LARGEST_WEIGHT, le=_LARGEST_WEIGHT)]]
    network: str | None = None  # for `learned`: a file beside this one


@dataclass(frozen=True)
class Player:
    name: str  # in results
    policy: Policy
    weights: Weights
    file: str = ""  # a user's file of weights or of Python, as it was given
    option: str = ""  # what follows the file, such as `:budget=10`
    tuned_faction: str = ""  # these two are what a user's file says of its weights
    tuned_version: int | None = None

    @property
    def choice(self) -> str:
        """What `--policy` takes to find it again."""
        return self.file + self.option if self.file else self.name

    @property
    def weights_id(self) -> str:
        """Tells one set of weights from another in results."""
        if not self.weights and not self.policy.fingerprint:
            return ""
        text = json.dumps(dict(self.weights), sort_keys=True) + self.policy.fingerprint
        return hashlib.sha256(text.encode()).hexdigest()[:8]


class Rival(NamedTuple):
    player: Player
    exchanged: Setup  # the entry's own deck, playing second


class Entry(NamedTuple):
    """What one row of a result plays."""

    setup: Setup
    player: Player
    rival: Rival | None = None


def sides_of(entry: Entry) -> list[tuple[Setup, Player]]:
    setup, player, rival = entry
    return [(setup, player), *([(setup.other_side(), rival.player)] if rival else [])]


def find_player(choice: PolicyChoice, setup: Setup) -> Player:
    """A built-in policy with this faction's shipped weights, a file of weights, or a user's own.

    A name or a file may end in `:budget=N` or `:skill=N`.
    """
    if isinstance(choice, (str, PathLike)) and (option := _OPTION.fullmatch(str(choice))):
        with located(f"--policy {shorten(choice)}"):
            name = _OPTIONS.find(option["name"])
            number = parse_count(name, option["value"], *_RANGES[name])
        player = find_player(option["choice"], setup)
        policy = _searching(player, number) if name == "budget" else _skilled(player, number)
        return _with_option(player, policy, f":{name}={number}")
    if is_scripted(choice):
        own = scripted_policy(choice, setup.game)
        if own.script:
            return Player(shown_path(own.name), own, {}, own.name)
        return Player(own.name, own, {})
    assert isinstance(choice, (str, PathLike))
    if looks_like_a_file(choice):
        return _load(Path(choice), setup)
    policy = policies_for(setup.game).find(str(choice))
    shipped = policy.shipped_weights(setup)
    weights = _load(shipped, setup).weights if shipped else {}
    return Player(policy.name, policy, policy.for_new_cards(weights, setup))


def _skilled(player: Player, skill: int) -> Policy:
    if not isinstance(player.policy, Learned):
        raise InputError(
            f"the policy {player.name} has no dial of skill. "
            f"Leave the skill out, or write learned:skill={skill}."
        )
    return player.policy.with_skill(skill)


def _searching(player: Player, budget: int) -> Policy:
    if isinstance(player.policy, Learned) and player.policy.name != Learned.name:
        raise InputError("a search plays at full skill. Give either a skill or a budget.")
    policy = player.policy.with_budget(budget)
    if policy is None:
        raise InputError(
            f"the policy {player.name} does not search, so it has no budget. "
            "Leave the budget out, or choose lookahead."
        )
    return policy


def _with_option(player: Player, policy: Policy, option: str) -> Player:
    if not player.file:
        return Player(policy.name, policy, player.weights)
    return replace(player, name=player.name + option, policy=policy, option=player.option + option)


def split_option(choice: str) -> tuple[str, str]:
    """The name or file, and what follows it."""
    option = _OPTION.fullmatch(choice)
    return (option["choice"], choice[option.end("choice") :]) if option else (choice, "")


def _load(path: Path, setup: Setup) -> Player:
    text = read_text(path)
    if re.search(r"(?m)^def choose\b", text):
        raise InputError(f"{path}: a policy in Python is known by its ending. Rename it to .py.")
    file = validate_file(_WeightsFile, parse_json(path, text), path, FORMAT)
    with located(path):
        if fold(file.game) != fold(setup.game.name):
            raise InputError(
                f"these weights are for the game {shorten(file.game)!r}, and this is "
                f"{setup.game.name}. Choose that game, or make weights for this with `talus tune`."
            )
        policy = policies_for(setup.game).find(file.policy.partition(":")[0])
        if isinstance(policy, Search) and not file.network:  # these weights are the heuristic's
            policy = policies_for(setup.game).find(HEURISTIC).with_budget(policy.budget) or policy
        if file.network:
            policy = _with_network(policy, beside(path, file.network))
        weights = _by_own_names(file.weights, policy.weight_names(), setup)
    faction = str(file.tuned_for.get("faction") or "")
    return Player(shown_path(path), policy, weights, str(path), "", faction, file.policy_version)


def _with_network(policy: Policy, path: Path) -> Policy:
    learner = learner_in(policy)
    if learner is None:
        raise InputError(f"network: the policy {policy.name} takes none. Remove that key.")
    return with_model(policy, read_model(path, learner.encoder))


def warn_of_misfits(entries: Iterable[Entry], told: Iterable[Entry] = ()) -> None:
    """Of players made for another faction, version or scenario, unless it was `told` already."""
    known = _misfits(told)
    for warning in _misfits(entries):
        if warning not in known:
            log.warning(warning)


def _misfits(entries: Iterable[Entry]) -> list[str]:
    entries = list(entries)
    files: dict[str, dict[str, tuple[Setup, Player]]] = {}
    for entry in entries:
        for setup, player in sides_of(entry):
            if player.tuned_version is not None:
                files.setdefault(player.file, {})[setup.faction] = setup, player
    sides_in = (side for entry in entries for side in sides_of(entry))
    warnings = list(dict.fromkeys(filter(None, (p.policy.misgiving(s) for s, p in sides_in))))
    for file, sides in files.items():
        _, player = next(iter(sides.values()))
        own, version = player.tuned_faction, player.policy.version
        if own and (others := [each for each in sides if fold(each) != fold(own)]):
            warnings.append(
                f"{file}: these weights were tuned for the {shorten(own)}, and here play the "
                f"{', '.join(others)}, perhaps badly. Make each its own with `talus tune`."
            )
        if player.tuned_version != version and not any(_is_shipped(*s) for s in sides.values()):
            warnings.append(
                f"{file}: its policy_version is {player.tuned_version}, and the policy's is "
                f"{version}, so the weights may play worse than they did. "
                "Tune them again with `talus tune`."
            )
    return warnings


def _is_shipped(setup: Setup, player: Player) -> bool:
    """Those are known to serve the present version, whichever they were tuned on."""
    shipped = player.policy.shipped_weights(setup)
    return shipped is not None and _load(shipped, setup).weights == player.weights


def _by_own_names(weights: Weights, names: list[str], setup: Setup) -> Weights:
    """A weight `kind.faction.card` may be for any card, since card files add their own."""
    known = Names("weight", {name: name for name in names}, "Remove it.")
    per_card = {name.partition(".")[0] for name in names if name.count(".") > 1}
    kinds = Names("kind of weight", {kind: kind for kind in per_card})

    @functools.cache
    def in_play() -> set[str]:
        cards = HasDecks.of(setup.game).cards(setup.variant.cards)
        return {fold(f"{card['faction']}.{card['name']}") for card in cards}

    def is_typo(name: str) -> bool:
        kind, faction, card = name.split(".", 2)
        parts = [other.split(".", 2) for other in names if other.startswith(f"{kind}.")]
        factions = {part[1] for part in parts}
        cards = (part[-1] for part in parts if part[1] == faction)
        return bool(meant_by(faction, factions) or meant_by(card, cards))

    def own_name(name: str) -> str:
        kind, _, card = name.partition(".")
        if name not in known and kind in kinds and "." in card:
            own = f"{kinds.find(kind)}.{fold(card)}"
            if fold(card) in in_play() or not is_typo(own):
                return own
        return known.find(name)

    by_own_names = {own_name(name): value for name, value in weights.items()}
    if len(by_own_names) < len(weights):
        raise InputError("a weight is given twice, in two spellings. Keep one.")
    return by_own_names


def save_weights(
    path: Path, player: Player, setup: Setup, tuned_for: Row, network: str | None = None
) -> None:
    file = _WeightsFile(
        format=1,
        game=setup.game.name,
        policy=player.policy.name,
        policy_version=player.policy.version,
        tuned_for=tuned_for,
        weights=dict(player.weights),
        network=network,
    )
    write_bytes(
        path,
        f"{file.model_dump_json(indent=2, exclude=None if network else {'network'})}\n".encode(),
    )
