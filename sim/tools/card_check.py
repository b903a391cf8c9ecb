"""`talus cards check`: every error of some files, or else each card read back and tried."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any

from sim.ai.players import Entry, find_player
from sim.base.cores import available_cores
from sim.base.errors import InputError, gathering
from sim.base.names import fold
from sim.base.variants import Variant
from sim.batch.defaults import DEFAULT_POLICY, games_count, seed_number
from sim.contract.capabilities import ChecksCards
from sim.contract.game import Row
from sim.formats.files import read_toml
from sim.formats.rules_files import RulesFile
from sim.lab.adaptation import adapted
from sim.lab.arms import reseated
from sim.lab.card_trials import TRIAL_GAMES, trial
from sim.lab.lineup import deck_label
from sim.lab.option_types import One, Option
from sim.lab.options import BothSides, Retuning

SCENARIO = "the scenario"
_MOST_ERRORS = 200


class CheckOptions(Retuning, BothSides):
    games: Annotated[One, Option(f"Trial games for each card. Default: {TRIAL_GAMES}.", "N")] = None


def check_cards(files: Sequence[Path], options: CheckOptions, threads: int = 0) -> list[Row]:
    """A row for each new or changed card, and one for a scenario's shape."""
    game = ChecksCards.of(options.game_type)
    games, seed = games_count(options.games or TRIAL_GAMES), seed_number(options.seed)
    options, variant = _read(files, options)
    lineup = _line_up(options, variant)
    cards = game.own_cards(variant)
    entries = [_holding(game, lineup, card) for card in cards]
    if budget := options.retuning_games():
        entries = [entry and adapted([entry], budget)[0] for entry in entries]

    def row(card: Any, entry: Entry | None) -> Row:
        names = {"name": card.name, "faction": getattr(card, "faction", "")}
        return (
            names | {"reads_as": game.reading_of(variant, card)} | _tried(entry, card, seed, games)
        )

    with ThreadPoolExecutor(threads or available_cores()) as pool:
        rows = list(pool.map(row, cards, entries))
    own = tuple(f"{card.name}: " for card in cards)
    if lines := [line for line in game.scenario_of(lineup[0].setup) if not line.startswith(own)]:
        blank = {"name": SCENARIO, "faction": "", "reads_as": " ".join(lines)}
        rows.insert(0, blank | _tried(None, None, seed, games) | {"notes": []})
    return rows


def _is_rules(path: Path) -> bool:
    """A file that is no TOML is left to the reader of cards, which knows sheets too."""
    with gathering():
        keys = set(map(fold, read_toml(path))) - {"format"}
        return bool(keys & set(map(fold, RulesFile.model_fields)))
    return False


def _read(files: Sequence[Path], options: CheckOptions) -> tuple[CheckOptions, Variant]:
    rules = [path for path in files if path.suffix.lower() == ".toml" and _is_rules(path)]
    if rules[1:] or (rules and options.rules):
        raise InputError(f"{rules[-1]}: one rules file is checked at a time. Leave one out.")
    cards = [*(options.card_files or ()), *(path for path in files if path not in rules)]
    options = options.model_copy(
        update={"card_files": cards, "rules": next(iter(rules), options.rules)}
    )
    with gathering() as errors:
        variant = options.variant()
    _refuse(errors)
    return options, variant


def _refuse(errors: Iterable[str]) -> None:
    if distinct := list(dict.fromkeys(errors)):
        more = [f"and {len(distinct) - _MOST_ERRORS:,} more."] * (len(distinct) > _MOST_ERRORS)
        heading = [f"{len(distinct):,} errors."] * (len(distinct) > 1)
        raise InputError("\n".join([*heading, *distinct[:_MOST_ERRORS], *more]))


def _line_up(options: CheckOptions, variant: Variant) -> list[Entry]:
    """The decks that the user named, or else the first, against the second."""
    first, *others = options.game_type.factions(variant.cards)
    update: dict[str, Any] = {
        "policy": (options.policy or [DEFAULT_POLICY])[:1],
        "allow_illegal": True,
    }
    if options.faction is None and options.deck is None:
        update["faction"] = [first]
    if options.game_type.seats > 1 and not options.names_opponents:
        update["opponent"] = others[:1] or [first]
    with gathering() as errors:
        lineup = options.model_copy(update=update).line_up(checks_knobs=False)
    _refuse(errors)
    return lineup


def _holding(game: ChecksCards, lineup: list[Entry], card: Any) -> Entry | None:
    if entry := next((each for each in lineup if game.is_in(each.setup, card)), None):
        return entry
    for deck in game.trial_decks(lineup[0].setup, card):
        entry = reseated(lineup[0], deck=deck)
        if game.is_in(entry.setup, card):
            player = entry.player
            is_shipped = not player.file and player.policy.is_in_a_file
            return entry._replace(
                player=find_player(player.choice, entry.setup) if is_shipped else player
            )
    return None


def _tried(entry: Entry | None, card: Any, seed: int, games: int) -> Row:
    if entry is None:
        notes = ["No game holds it, so it was not tried. Give a deck that does with --deck."]
        return {"deck": "", "games": 0, "played": None, "took_effect": None, "notes": notes}
    use, played = trial(entry, card, seed, games)
    return {
        "deck": deck_label(entry.setup),
        "games": played,
        "played": use.played,
        "took_effect": use.took_effect,
        "notes": [*use.idle, *use.unused],
    }
