"""The report: one page for a stored run or experiment, which needs nothing beside it."""

import base64
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.table import Table

from sim.core.contract import STAND_IN, Row
from sim.report.charts.choice import study_charts
from sim.report.charts.style import DESK, PHONE, Chart, picture
from sim.report.endings import outcome_label
from sim.report.findings import findings
from sim.report.pages import render
from sim.report.replay_page import replay_page
from sim.report.sentences import sentences
from sim.report.side_by_side import describe_agreement
from sim.report.tables import card_table, plain_table
from sim.report.targets import Band
from sim.report.text import caveats, deck_label, describe_run, players_of

_TITLES = {
    "run": "Win rates",
    "compare": "The effect of a tweak",
    "sweep": "Win rates as the rules change",
    "calibrate": "Settings that reach a target",
    "impact": "What each card or number is worth",
    "optimize": "The best decks found",
}
_CHANGES = {"better": "won only with the tweak", "worse": "won only without the tweak"}
_BASES = {
    STAND_IN: "Stand-ins of our own making",
    "assumed": "Cards whose facts are assumed",
    "recalled": "Cards whose facts are recalled without a source",
}


class Stored(NamedTuple):
    """One study, as its folder holds it."""

    manifest: Row
    rows: list[Row]
    attrs: Row
    examples: list[Row]


def report_page(manifest: Row, studies: Sequence[Stored], missing: list[str], band: Band) -> str:
    """`missing` names the studies of an experiment that have no result yet."""
    parts = [_study(study, band) for study in studies]
    is_experiment = manifest["study"] == "experiment"
    return render(
        "report/page.html",
        title=manifest["name"] if is_experiment else parts[0]["title"],
        subtitle="" if is_experiment else studies[0].manifest["game_title"],
        about=manifest.get("about", "") if is_experiment else "",
        is_unfinished=not all(s.manifest["complete"] for s in studies) or bool(missing),
        missing=missing,
        is_experiment=is_experiment,
        studies=parts,
        command=manifest["command"],
        version=manifest["talus"],
    )


def _study(study: Stored, band: Band) -> Row:
    manifest, rows, attrs, examples = study
    sides = [*manifest["setups"], *manifest["tweaked_setups"]]
    desk, phone = (study_charts(rows, attrs, band, paper) for paper in (DESK, PHONE))
    return {
        "title": manifest.get("name") or _TITLES[manifest["study"]],
        "about": manifest.get("about", ""),
        "played": describe_run(rows).replace("\n", " "),
        "findings": sentences(rows, attrs, band),
        "warnings": [note for note in caveats(rows) if "stand-in" in note or "Not legal" in note],
        "charts": [_chart(a, b) for (_, a), (_, b) in zip(desk, phone, strict=True)],
        "blocks": list(_blocks(rows, attrs)),
        "knobs": _knobs(manifest),
        "card_use": [_card_use(each) for each in attrs.get("card_use", [])],
        "examples": [_example(each, attrs) for each in examples],
        "players": {side["policy"]: side["policy_summary"] for side in sides},
        "assumptions": [*caveats(rows), *_unsourced(sides)],
    }


def _chart(desk: Chart, phone: Chart) -> Row:
    """As images, so that no name in a chart can reach the page."""

    def address(chart: Chart) -> str:
        return (
            f"data:image/svg+xml;base64,{base64.b64encode(picture(chart.figure, 'svg')).decode()}"
        )

    pictures = {"desk": address(desk), "phone": address(phone)}
    return {"title": desk.title, "caption": " ".join(desk.caption), **pictures}


def _blocks(rows: list[Row], attrs: Row) -> Iterator[Row]:
    """What the command printed, without what the page says elsewhere."""
    plain = [{key: row[key] for key in row if key != "cards"} for row in rows]
    said = {"", describe_run(rows), *caveats(rows)}
    code: list[str] = []
    for part in [*findings(attrs["study"], plain, attrs | {"agreement": []}), ""]:
        if isinstance(part, str) and part.startswith("  "):
            code.append(part.strip())
            continue
        if code:
            yield {"code": "\n".join(code)}
            code = []
        if isinstance(part, Table):
            yield {"table": _table(part)}
        elif part not in said:
            yield {"text": part}
    if agreement := describe_agreement(attrs.get("agreement", [])):
        yield from ({"text": text} for text in " ".join(agreement).split(" - "))


def _table(table: Table) -> Row:
    columns = table.columns
    return {
        "headers": [" ".join(str(column.header).split()) for column in columns],
        "is_number": [column.justify == "right" for column in columns],
        "rows": list(zip(*(map(str, column.cells) for column in columns), strict=True)),
        "footers": [str(column.footer) for column in columns] if table.show_footer else [],
    }


def _knobs(manifest: Row) -> Row | None:
    """Those that differ from the game's defaults anywhere in the study."""
    base, *tweaked = (
        {knob["name"]: knob for side in manifest[key] for knob in side["knobs"]}
        for key in ("setups", "tweaked_setups")
        if manifest[key]
    )
    varied = {knob["name"]: knob for knob in manifest["varied_knobs"]}
    every = varied | base | (tweaked[0] if tweaked else {})

    def values(name: str) -> Iterator[str]:
        for side in (base, *tweaked):
            is_varied = name in varied
            yield "varied" if is_varied else side.get(name, {}).get("value", every[name]["default"])

    headers = ["knob", "default", *(["baseline", "tweaked"] if tweaked else ["here"]), "meaning"]
    cells = [[name, k["default"], *values(name), k["meaning"]] for name, k in every.items()]
    cells = [line for line in cells if len(set(line[1:-1])) > 1]
    return _table(plain_table(headers, cells, ["knob", "meaning"])) if cells else None


def _card_use(use: Row) -> Row:
    side = f", {use['variant']}" if "variant" in use else ""
    title = f"{deck_label(use)}, played by {players_of(use)}{side} ({use['games']:,} games)"
    return {"title": title, "table": _table(card_table(use))}


def _example(example: Row, attrs: Row) -> Row:
    how = _CHANGES.get(example["outcome"]) or outcome_label(example["outcome"], attrs)
    return {
        "title": f"{example['deck']}, played by {example['policy']}: {how} "
        f"(game {example['index']})",
        "page": replay_page(*example["games"]),
    }


def _unsourced(sides: Sequence[Row]) -> Iterator[str]:
    cards = {name: basis for side in sides for name, basis in side["unsourced_cards"].items()}
    for basis, what in _BASES.items():
        if names := sorted(name for name in cards if cards[name] == basis):
            yield f"{what}: {'; '.join(names)}."
    if files := dict.fromkeys(file for side in sides for file in side["card_files"]):
        yield f"Cards were added or changed by: {', '.join(files)}."
