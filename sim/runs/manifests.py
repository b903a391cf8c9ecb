"""What a stored run says about itself: enough to report on it, repeat it and recognise it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from sim.ai.players import Entry, Player, sides_of, split_option
from sim.ai.scripted.policy import script_of
from sim.base.groups import grouped
from sim.base.knobs import show
from sim.base.paths import shown_path, shown_paths
from sim.base.shells import command_line
from sim.base.variants import Rules, Variant, looks_like_a_file
from sim.base.version import own_version
from sim.batch.fingerprints import fingerprints
from sim.batch.folders import FORMAT, MANIFEST, read_stored
from sim.contract.capabilities import HasDecks
from sim.contract.game import STAND_IN, Row, Setup, doubts_in
from sim.contract.registry import is_a_game_file
from sim.lab.lineup import identity
from sim.lab.option_types import Options
from sim.lab.provenance import card_files_of, weights_of
from sim.lab.study import Study
from sim.runs.identities import identity_of


def heading(kind: str, model: type[Options], arguments: Mapping[str, object], *words: str) -> Row:
    """`words` are the files that the command takes as positional arguments."""
    given = {k: _plain(v) for k, v in arguments.items() if v is not None and v is not False}
    declared = model.declared()
    if is_a_game_file(given.get("game", "")):
        given |= _shown({"game": given["game"]}, arguments)
    for files, keys in grouped(given, lambda key: declared[key].files).items():
        given |= _shown({key: given[key] for key in keys}, arguments) if files else {}
    options = [word for key, value in given.items() for word in _options(model.flag(key), value)]
    return {
        "format": FORMAT,
        "talus": own_version(),
        "study": kind,
        "complete": False,
        "command": command_line(["talus", kind, *map(shown_path, words), *options]),
        "arguments": given,
    }


def manifest_of(study: Study, arguments: Mapping[str, object], folder: Path) -> Row:
    terms, game = study.terms, study.game
    baseline, tweaked = _sides(study.lineup), _sides(study.tweaked)
    variant = study.lineup[0].setup.variant
    manifest = heading(study.name, study.options, arguments) | {
        "game": game.name,
        "game_title": game.title,
        "game_version": max(game.version_of(e.setup) for e in [*study.lineup, *study.tweaked]),
        "seed": terms.seed,
        "metric": terms.metric,
        "metric_meaning": game.all_metrics()[terms.metric].meaning,
        "retune_games": terms.retune_games,
        "question": study.question,
        "varied_knobs": [_knob(variant, name) for name in study.question.get("vary", ())],
        "setups": baseline,
        "tweaked_setups": tweaked,
    }
    held = read_stored(folder / MANIFEST)
    return manifest | {"identity": identity_of(study, manifest, held or {})}


def _sides(entries: Iterable[Entry]) -> list[Row]:
    """Each deck with each of its policies once, however many pairings it has."""
    distinct = {
        (role, *identity(*side)): side
        for entry in entries
        for role, side in zip(("player", "opponent"), sides_of(entry), strict=False)
    }
    return [{"role": role} | _side(*side) for (role, *_), side in distinct.items()]


def _side(setup: Setup, player: Player) -> Row:
    variant, deck, script = setup.variant, setup.deck, script_of(player.policy)
    changed = {**variant.preset_values, **variant.changes}
    return {
        "rules": variant.name,
        "preset": variant.preset,
        "knobs": [_knob(variant, name) for name in changed],
        "swaps": variant.swaps,
        "card_files": card_files_of(setup),
        "faction": deck.faction,
        "deck": deck.name,
        "cards": dict(setup.game.deck_counts(deck)),
        "bases": dict(deck.bases),
        "unsourced_cards": _unsourced_cards(setup),
        "legal": not deck.broken_rules,
        "policy": player.name,
        "policy_summary": player.policy.summary,
        "policy_version": player.policy.version,
        "policy_files": [path.name for path in script.files] if script else [],
        **weights_of(player, setup),
        "fingerprints": fingerprints(setup, player),
    }


def _knob(variant: Variant, name: str) -> Row:
    knob = variant.knobs.find(name)
    in_preset = variant.preset_values.get(knob.name, knob.default)
    return {
        "name": knob.name,
        "value": show(variant.changes.get(knob.name, in_preset)),
        "default": show(knob.default),
        "in_preset": show(in_preset),
        "meaning": knob.meaning,
    }


def _unsourced_cards(setup: Setup) -> dict[str, str]:
    """The basis of each card of the deck, or of the rules' own side, that no source gives."""
    game, variant = setup.game, setup.variant
    if not isinstance(game, HasDecks):
        return {}
    in_play = {*game.card_names(setup.deck), *game.automaton_cards(variant)}
    bases = {
        card["name"]: card["basis"]
        for card in game.cards(variant.cards)
        if in_play & {card["name"], f"{card['faction']}/{card['name']}"}
    }
    return {name: basis for name, basis in bases.items() if basis == STAND_IN} | doubts_in(bases)


def _plain(value: Any) -> Any:
    if isinstance(value, Rules):
        return value.name
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, (str, PathLike)):
        return [_plain(item) for item in value]
    if value is None or isinstance(value, (bool, int, float)):
        return value
    if isinstance(value, PathLike):
        return os.fspath(value)
    return getattr(value, "__name__", type(value).__name__ if callable(value) else str(value))


def _shown(given: Row, arguments: Mapping[str, object]) -> Row:
    """Arguments of one kind, with their files named as in results."""
    texts = {key: value if isinstance(value, list) else [value] for key, value in given.items()}
    texts = {key: each for key, each in texts.items() if not isinstance(arguments[key], Rules)}
    names = shown_paths(split_option(str(text))[0] for each in texts.values() for text in each)

    def shown(text: str) -> str:
        file, option = split_option(text)
        name = names[Path(file)]
        if Path(name) == Path(file):
            return text
        return (name if looks_like_a_file(name) else f"./{name}") + option

    lists = {key: [shown(str(text)) for text in each] for key, each in texts.items()}
    return {key: each if isinstance(given[key], list) else each[0] for key, each in lists.items()}


def _options(flag: str, value: Any) -> Iterator[str]:
    if value is True:
        yield flag
        return
    if isinstance(value, dict):
        value = [f"{name}={_values(item)}" for name, item in value.items()]
    for item in value if isinstance(value, list) else [value]:
        yield from (flag, str(item))


def _values(value: Any) -> str:
    """Semicolons part the values of a varied knob where each is a list."""
    if value and isinstance(value, list):
        texts = list(map(show, value))
        has_lists = any(isinstance(item, list) or "," in str(item) for item in value)
        return (";" if has_lists else ",").join(texts)
    return "" if value is None else show(value)
