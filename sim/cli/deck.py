"""`talus deck`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.base.errors import located
from sim.cli.options import Force, Json, with_options
from sim.cli.output import BAD_INPUT, deliver, print_json, print_lines
from sim.contract.capabilities import HasDecks
from sim.formats.deck_paths import deck_files
from sim.lab.options import Cards


@with_options
def export(
    faction: Annotated[str, Argument(metavar="FACTION")],
    cards: Cards,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="A .toml, .txt, .csv or .xlsx file. Default: print TOML."),
    ] = None,
    force: Force = False,
) -> None:
    """Write a faction's retail deck, to start your own from."""

    game_type = HasDecks.of(cards.game_type)
    deck = game_type.retail_deck(faction, cards.pool())
    with located(out):
        data = game_type.deck_bytes(deck, out.suffix.lower() if out else ".toml")
    deliver(data, out, force)


@with_options
def check(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Deck files, folders of them or patterns.")
    ],
    cards: Cards,
    as_json: Json = False,
) -> None:
    """Show how a deck is read, and every rule that it breaks."""

    game_type, files = HasDecks.of(cards.game_type), deck_files(files)
    pool = cards.pool()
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
