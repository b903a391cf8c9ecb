"""`talus play`."""

import secrets
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sim.base.errors import InputError
from sim.batch.defaults import DEFAULT_GAME, game_index, seed_number
from sim.cli import options
from sim.cli.output import print_lines, print_table

if TYPE_CHECKING:
    from sim.tools.hand_play import HandGame

_RANDOM_INDICES = 100_000


def play(
    game: Annotated[str, Option(metavar="NAME", help="solo or eternal.")] = DEFAULT_GAME,
    rules: options.Rules = None,
    faction: options.OneFaction = None,
    deck: options.OneDeck = None,
    allow_illegal: options.AllowIllegal = False,
    card_files: options.CardFiles = None,
    settings: options.Settings = None,
    policy: Annotated[str, Option(metavar="NAME|FILE", help="Gives the hints.")] = "lookahead",
    seed: options.Seed = "0",
    index: Annotated[
        str | None, Option(metavar="N", help="Which game of the seed. Default: one at random.")
    ] = None,
) -> None:
    """Play a solo game yourself, then see how each policy does on the same deal."""
    from sim.cli.prompter import HELP, Prompter
    from sim.contract.registry import find_game
    from sim.lab.lineup import line_up
    from sim.lab.replays import heading, only_entry
    from sim.tools.hand_play import HandGame

    numbers = (
        seed_number(seed),
        secrets.randbelow(_RANDOM_INDICES) if index is None else game_index(index),
    )
    if find_game(game).seats > 1:
        raise InputError(f"--game {game} has two players. Play solo or eternal, or see a replay.")
    lineup = line_up(
        game,
        rules,
        options.knobs_from(settings),
        faction,
        policy,
        deck=deck,
        card_files=card_files,
        allow_illegal=allow_illegal,
    )
    entry = only_entry(lineup)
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


def _compare(game: "HandGame") -> None:
    from sim.report.tables import plain_table

    def words(outcome: str) -> str:
        is_loss = outcome != "win"
        return f"lost: {outcome.replace('_', ' ')}" if is_loss else "won"

    made = len(game.choices)
    lines = [["you", words(game.outcome) if game.outcome else "left", game.turns, ""]]
    print_lines(["", "The policies play the same deal.", ""])
    for row in sorted(game.rivals(), key=lambda row: -row["same"]):
        alike = f"{row['same']} of {made}" if made else ""
        lines.append([row["policy"], words(row["outcome"]), row["turns"], alike])
    headers = ["player", "result", "turn", "of your choices,\nit would make"]
    print_table(plain_table(headers, lines, headers[:2]))
