"""`talus play`."""

import secrets
from typing import Annotated

from sim.base.errors import InputError
from sim.batch.defaults import DEFAULT_GAME, game_index, seed_number
from sim.cli.options import with_options
from sim.cli.output import print_lines, print_table
from sim.cli.prompter import HELP, Prompter
from sim.findings.blocks import Table
from sim.lab.option_types import Many, One, Option
from sim.lab.options import OneDeck, OneFaction, OneSide
from sim.lab.replays import heading, only_entry
from sim.tools.hand_play import HandGame

_RANDOM_INDICES = 100_000


class _Played(OneSide):
    game: Annotated[str, Option("solo, eternal or your own .py file.", "NAME|FILE")] = DEFAULT_GAME
    faction: OneFaction = None
    deck: OneDeck = None
    policy: Annotated[Many, Option("Gives the hints. Default: lookahead.", "NAME|FILE")] = None
    index: Annotated[One, Option("Which game of the seed. Default: one at random.", "N")] = None


@with_options
def play(played: _Played) -> None:
    """Play a solo game yourself, then see how each policy does on the same deal."""

    index = secrets.randbelow(_RANDOM_INDICES) if played.index is None else game_index(played.index)
    numbers = seed_number(played.seed), index
    if played.game_type.seats > 1:
        raise InputError(
            f"--game {played.game} has two players. Play solo or eternal, or see a replay."
        )
    entry = only_entry(
        played.model_copy(update={"policy": played.policy or ["lookahead"]}).line_up()
    )
    hand_game, prompter = HandGame(entry, *numbers), Prompter(entry.player.name)
    print_lines([*heading(entry, *numbers, "you"), HELP, ""])
    hand_game.play(prompter.ask, prompter.tell)
    _compare(hand_game)
    print_lines(
        [
            "",
            f"Hints: {prompter.hints}. Undos: {prompter.undos}. For this deal again, or in "
            f"`talus replay`, add --seed {numbers[0]} --index {numbers[1]}.",
        ]
    )


def _compare(game: HandGame) -> None:

    def words(outcome: str) -> str:
        plain = {"win": "won", "loss": "lost", "draw": "drawn"}
        return plain.get(outcome) or f"lost: {outcome.replace('_', ' ')}"

    made = len(game.choices)
    lines = [["you", words(game.outcome) if game.outcome else "left", game.turns, ""]]
    print_lines(["", "The policies play the same deal.", ""])
    for row in sorted(game.rivals(), key=lambda row: -row["same"]):
        alike = f"{row['same']} of {made}" if made else ""
        lines.append([row["policy"], words(row["outcome"]), row["turns"], alike])
    headers = ["player", "result", "turn", "of your choices,\nit would make"]
    print_table(Table(headers, lines, headers[:2]))
