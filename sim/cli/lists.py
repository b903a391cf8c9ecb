"""`talus list`."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from typer import Argument

from sim.base.knobs import show
from sim.base.names import Names, fold
from sim.base.variants import Variant
from sim.cli.options import Json, with_options
from sim.cli.output import paragraph_width, print_json, print_lines, print_table
from sim.contract.capabilities import ChecksCards, HasDecks
from sim.contract.game import GameType
from sim.contract.registry import policies_for
from sim.findings.blocks import Table
from sim.formats.rules_files import read_rules
from sim.lab.options import Ruled
from sim.report.cards import card_lines

Rows = list[dict[str, Any]]


class _Topic(NamedTuple):
    rows: Callable[[GameType, Variant], Rows]
    columns: Callable[[GameType], tuple[str, ...]]  # none for cards, which are paragraphs
    searched: tuple[str, ...] = ("name",)


def _policies(game: GameType, variant: Variant) -> Rows:

    policies = policies_for(game).values()
    return [{"name": p.name, "version": p.version, "summary": p.summary} for p in policies]


def _knobs(game: GameType, variant: Variant) -> Rows:

    default_preset = read_rules(game.presets, None).preset_values
    return [
        {
            "name": knob.name,
            "default": default_preset.get(knob.name, knob.default),
            "range": knob.domain.description,
            "meaning": knob.meaning,
            "per_card": knob.is_per_card,
        }
        for knob in variant.knobs.values()
    ]


def _cards(game: GameType, variant: Variant) -> Rows:
    if isinstance(game, ChecksCards):
        return game.cards_as_played(variant)
    return HasDecks.of(game).cards(variant.cards)


_TOPICS = {
    "factions": _Topic(
        lambda game, variant: list(game.factions(variant.cards).values()),
        lambda game: game.faction_columns,
    ),
    "cards": _Topic(
        _cards,
        lambda game: (),
        ("name", "faction", "ability"),
    ),
    "policies": _Topic(_policies, lambda game: ("name", "summary")),
    "metrics": _Topic(
        lambda game, variant: [
            {"name": n, "meaning": m.meaning} for n, m in game.all_metrics().items()
        ],
        lambda game: ("name", "meaning"),
    ),
    "knobs": _Topic(_knobs, lambda game: ("name", "default", "range", "meaning")),
}


@with_options
def list_things(
    cards: Ruled,
    topic: Annotated[str, Argument(metavar="factions|cards|policies|metrics|knobs")] = "factions",
    word: Annotated[str, Argument(help="Show only what has this in its name, in full.")] = "",
    as_json: Json = False,
) -> None:
    """Show what exists."""

    chosen = Names("list", _TOPICS).find(topic)
    game_type = cards.game_type
    rows = [
        row
        for row in chosen.rows(game_type, cards.variant())
        if any(fold(word) in fold(row.get(key, "")) for key in chosen.searched)
    ]
    if as_json:
        print_json(rows)
    elif not rows:
        print_lines([f"None of the {topic} has {word!r} in its name."])
    elif not (columns := chosen.columns(game_type)):
        print_lines(card_lines(rows, paragraph_width()))
    else:
        _print_rows(columns, rows, show_all=bool(word))


def _print_rows(columns: tuple[str, ...], rows: Rows, show_all: bool) -> None:
    shown = [row for row in rows if show_all or not row.get("per_card")]
    cells = ([_cell(row.get(column, "")) for column in columns] for row in shown)
    headers = [column.replace("_", " ") for column in columns]
    print_table(Table(headers, list(cells), headers))
    if hidden := [row["name"] for row in rows if not show_all and row.get("per_card")]:
        print_lines(
            [
                "",
                f"{len(hidden)} more knobs change one card each, such as {hidden[0]}.",
                "Add part of a name to see them: talus list knobs WORD",
            ]
        )


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{amount} {name}" for name, amount in value.items())
    return show(value).replace(",", ", ") if isinstance(value, tuple) else show(value)
