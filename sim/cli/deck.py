"""`talus deck`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.base.errors import located
from sim.batch.defaults import DEFAULT_GAME
from sim.cli import options
from sim.cli.output import BAD_INPUT, deliver, print_json, print_lines


def export(
    faction: Annotated[str, Argument(metavar="FACTION")],
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="A .toml, .txt, .csv or .xlsx file. Default: print TOML."),
    ] = None,
    game: options.Game = DEFAULT_GAME,
    card_files: options.CardFiles = None,
    force: options.Force = False,
) -> None:
    """Write a faction's retail deck, to start your own from."""
    from sim.contract.registry import find_game

    game_type = find_game(game)
    deck = game_type.retail_deck(faction, game_type.card_pool(card_files or []))
    with located(out):
        data = game_type.deck_bytes(deck, out.suffix.lower() if out else ".toml")
    deliver(data, out, force)


def check(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Deck files, folders of them or patterns.")
    ],
    game: options.Game = DEFAULT_GAME,
    card_files: options.CardFiles = None,
    as_json: options.Json = False,
) -> None:
    """Show how a deck is read, and every rule that it breaks."""
    from sim.contract.registry import find_game
    from sim.formats.deck_paths import deck_files

    game_type, files = find_game(game), deck_files(files)
    pool = game_type.card_pool(card_files or [])
    decks = [game_type.read_deck(path, pool) for path in files]
    rows = [
        {
            "name": deck.name,
            "faction": deck.faction,
            "legal": not deck.broken_rules,
            "broken_rules": deck.broken_rules,
            "cards": game_type.deck_counts(deck),
        }
        for deck in decks
    ]
    if as_json:
        print_json(rows)
    else:
        for path, deck in zip(files, decks, strict=True):
            counts = game_type.deck_counts(deck).items()
            verdict = "not legal" if deck.broken_rules else "legal"
            print_lines([f"{path}: {deck.name} ({deck.faction}) is {verdict}."])
            print_lines(f"  {rule}" for rule in deck.broken_rules)
            print_lines([f"  Read as: {', '.join(f'{count} {name}' for name, count in counts)}."])
    if any(deck.broken_rules for deck in decks):
        raise SystemExit(BAD_INPUT)
