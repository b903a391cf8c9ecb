"""`talus play`."""

import os
import secrets
import shlex
from pathlib import Path
from typing import Annotated

from sim.ai.players import Entry
from sim.ai.replay_command import DeckFromFile
from sim.base.errors import InputError
from sim.base.knobs import show
from sim.base.variants import looks_like_a_file
from sim.batch.defaults import DEFAULT_POLICY, game_index, seed_number
from sim.cli.options import with_options
from sim.cli.output import print_lines, print_table, warn
from sim.cli.prompter import HELP, Prompter
from sim.contract.game import Deck, Row
from sim.contract.registry import policies_for
from sim.findings.blocks import Table
from sim.formats.game_logs import add_game, with_game
from sim.lab.option_types import Many, One, Option
from sim.lab.options import BothSides, OneDeck, OneFaction
from sim.lab.replays import heading, only_entry
from sim.tools.hand_play import HandGame

_RANDOM_INDICES = 100_000
_ADVISER = "lookahead"


class _Played(BothSides):
    faction: OneFaction = None
    deck: OneDeck = None
    policy: Annotated[Many, Option("Gives the hints. Default: lookahead.", "NAME|FILE")] = None
    opponent: Annotated[Many, Option("Its faction. Default: one at random.", "NAME")] = None
    opponent_deck: Annotated[Many, Option("Or its deck.", "FILE", files="deck")] = None
    opponent_policy: Annotated[
        Many, Option("Such as learned:skill=40. Default: learned.", "NAME|FILE")
    ] = None
    index: Annotated[One, Option("Which game of the seed. Default: one at random.", "N")] = None
    log: Annotated[One, Option("Add the result to this CSV, for `talus playtests`.", "FILE")] = None
    player: Annotated[One, Option("Your name in that log.", "NAME")] = None

    def entry(self, index: int) -> Entry:
        game = self.game_type
        usual = [_ADVISER if _ADVISER in policies_for(game) else DEFAULT_POLICY]
        filled: Row = {"policy": self.policy or usual}
        if game.seats > 1:
            filled["opponent_policy"] = self.opponent_policy or [DEFAULT_POLICY]
            if not self.names_opponents:
                factions = list(game.factions(self.variant().cards))
                filled["opponent"] = [factions[index // 2 % len(factions)]]
        return only_entry(self.model_copy(update=filled).line_up())


@with_options
def play(played: _Played) -> None:
    """Play a game yourself, then see how each policy does on the same deal."""

    index = secrets.randbelow(_RANDOM_INDICES) if played.index is None else game_index(played.index)
    numbers = seed_number(played.seed), index
    if played.player and not played.log:
        raise InputError("--player is your name in a log. Add --log FILE, or leave it out.")
    entry = played.entry(index)
    if played.log:
        with_game(Path(played.log), _logged(played, entry) | {"result": "win"})  # before the game
    hand_game, prompter = HandGame(entry, *numbers), Prompter(entry.player.name)
    print_lines([*heading(entry, *numbers, "you"), HELP, ""])
    hand_game.play(prompter.ask, prompter.tell)
    counts = f"Hints: {prompter.hints}. Undos: {prompter.undos}."
    if played.log and hand_game.outcome:
        is_drawn = entry.rival and hand_game.outcome not in ("win", "loss")
        result = "win" if hand_game.outcome == "win" else "draw" if is_drawn else "loss"
        notes = f"{counts} Seed {numbers[0]}, game {index}."
        ending = {"result": result, "turns": hand_game.turns, "notes": notes}
        add_game(Path(played.log), _logged(played, entry) | ending)
        warn(f"Added this game to {played.log}")
    _compare(hand_game)
    again = f"For this deal again, or in `talus replay`, add --seed {numbers[0]} --index {index}."
    print_lines(["", f"{counts} {again}"])


def _logged(played: _Played, entry: Entry) -> Row:
    """The cells that say what was played. Files are named from the log's folder."""
    setup, _, rival = entry

    def from_log(file: str) -> str:
        return os.path.relpath(file, Path(played.log).absolute().parent)

    def side(deck: Deck) -> tuple[str, str]:
        return deck.called or deck.faction, from_log(deck.file) if isinstance(
            deck, DeckFromFile
        ) else ""

    rules = played.rules or ""
    cells: Row = {"player": played.player or "", "game": setup.game.name}
    cells |= zip(("faction", "deck"), side(setup.deck), strict=True)
    if rival and setup.opponent:
        cells |= zip(("opponent", "opponent_deck"), side(setup.opponent), strict=True)
        cells["opponent_policy"] = rival.player.name
    return cells | {
        "rules": from_log(rules) if looks_like_a_file(rules) else rules,
        "knobs": shlex.join(f"{k.strip()}={show(v)}" for k, v in (played.knobs or {}).items()),
        "card_files": "; ".join(map(from_log, played.card_files or ())),
    }


def _compare(game: HandGame) -> None:

    def words(outcome: str) -> str:
        plain = {"win": "won", "loss": "lost", "draw": "drawn"}
        rest = "drawn" if game.entry.rival else "lost"
        return plain.get(outcome) or f"{rest}: {outcome.replace('_', ' ')}"

    made = len(game.choices)
    lines = [["you", words(game.outcome) if game.outcome else "left", game.turns, ""]]
    print_lines(["", "The policies play the same deal.", ""])
    for row in sorted(game.rivals(), key=lambda row: -row["same"]):
        alike = f"{row['same']} of {made}" if made else ""
        lines.append([row["policy"], words(row["outcome"]), row["turns"], alike])
    headers = ["player", "result", "turn", "of your choices,\nit would make"]
    print_table(Table(headers, lines, headers[:2]))
