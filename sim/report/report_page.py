"""The report: one page for a stored run or experiment, which needs nothing beside it."""

import base64
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from sim.contract.game import STAND_IN, Row
from sim.findings.blocks import Block, Bullets, Code, Table
from sim.findings.card_use import card_table
from sim.findings.findings import Findings
from sim.findings.words import caveats, deck_label, describe_run, players_of, printable, warnings
from sim.report.charts.drawings import study_charts
from sim.report.charts.style import DESK, PHONE, Chart, picture
from sim.report.example_games import example_links, examples_note
from sim.report.pages import render

_LONGEST_FIGURE = 16  # a longer value of a knob is wrapped like words
_BASES = {
    STAND_IN: "Stand-ins of our own making",
    "assumed": "Cards whose facts are assumed",
    "recalled": "Cards whose facts are recalled without a source",
}


class Stored(NamedTuple):
    """One study, as its folder holds it."""

    manifest: Row
    findings: Findings
    examples: list[Row]


def report_page(manifest: Row, studies: Sequence[Stored], missing: list[str]) -> str:
    """`missing` names the studies of an experiment that have no result yet."""
    parts = list(map(_study, studies))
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


def _study(study: Stored) -> Row:
    manifest, findings, examples = study
    rows, attrs = findings.rows, findings.attrs
    sides = [*manifest["setups"], *manifest["tweaked_setups"]]
    illegal = _illegal_with_tweak(manifest)
    blocks = [findings.lead(), *findings.blocks(), findings.notes()]
    desk, phone = (study_charts(findings, paper) for paper in (DESK, PHONE))
    return {
        "title": manifest.get("name") or findings.heading(),
        "about": manifest.get("about", ""),
        "played": describe_run(rows, " "),
        "findings": [*findings.scenario(), *findings.sentences()],
        "warnings": [*illegal, *warnings(rows)],
        "charts": [_chart(a, b) for (_, a), (_, b) in zip(desk, phone, strict=True)],
        "blocks": [part for block in blocks for part in _parts(block)],
        "rules": _rules(manifest),
        "card_use": [_card_use(each, manifest, rows) for each in attrs.get("card_use", [])],
        "examples": example_links(examples, findings),
        "examples_note": examples_note(examples, rows, manifest),
        "players": {side["policy"]: side["policy_summary"] for side in sides},
        "assumptions": [*illegal, *caveats(rows), *_unsourced(sides)],
    }


def _chart(desk: Chart, phone: Chart) -> Row:
    """As images, so that no name in a chart can reach the page."""

    def address(chart: Chart) -> str:
        return (
            f"data:image/svg+xml;base64,{base64.b64encode(picture(chart.figure, 'svg')).decode()}"
        )

    pictures = {"desk": address(desk), "phone": address(phone)}
    return {"title": desk.title, "caption": " ".join(desk.caption), **pictures}


def _parts(block: Block) -> Iterator[Row]:
    match block:
        case Table():
            yield {"table": _table(block)}
        case Code(lines, caption):
            yield from [{"text": caption}] * bool(caption)
            yield {"code": "\n".join(lines)}
        case Bullets(opening, items):
            yield from ({"text": text} for text in (opening, *items))
        case _:
            yield from ({"text": text} for text in ([block] if isinstance(block, str) else block))


def _table(table: Table) -> Row:
    """`names` counts the first columns, which stay as the others scroll."""
    headers = list(table.headers)
    names = len(list(takewhile(table.words.__contains__, headers)))
    return {
        "headers": [" ".join(printable(header).split()) for header in headers],
        "is_number": [header not in table.words for header in headers],
        "is_matrix": table.layout == "matrix",
        "names": headers.index(table.last_name) + 1 if table.last_name in headers else names,
        "rows": [[printable("" if cell is None else cell) for cell in row] for row in table.rows],
        "footers": table.footers,
    }


def _rules(manifest: Row) -> Row:
    """The preset, and the knobs that differ from it anywhere in the study."""
    groups = [manifest[key] for key in ("setups", "tweaked_setups") if manifest[key]]
    base, *tweaked = ({k["name"]: k for side in group for k in side["knobs"]} for group in groups)
    varied = {knob["name"]: knob for knob in manifest["varied_knobs"]}
    every = varied | base | (tweaked[0] if tweaked else {})
    preset, last = groups[0][0]["preset"], groups[-1][0]["preset"]

    def values(name: str) -> Iterator[str]:
        """A side lists every knob that its preset or the user sets."""
        default = every[name]["default"]
        yield (varied | base).get(name, {}).get("in_preset", default)
        for side in (base, *tweaked):
            yield "varied" if name in varied else side.get(name, {}).get("value", default)

    sides = ["baseline", "tweaked"] if tweaked else ["here"]
    headers = ["knob", f"preset {preset}", *sides, "meaning"]
    cells = [[name, *values(name), knob["meaning"]] for name, knob in every.items()]
    cells = [line for line in cells if len(set(line[1:-1])) > 1]
    if last != preset:
        text = f"The baseline starts from the preset {preset}, and the tweak from {last}."
    elif cells:
        text = f"The rules are those of the preset {preset}, but for these knobs."
    else:
        text = f"No rule is changed: all are those of the preset {preset}."
    is_wordy = any(len(value) > _LONGEST_FIGURE for line in cells for value in line[1:-1])
    table = Table(headers, cells, headers if is_wordy else ["knob", "meaning"], "knob")
    return {"text": text, "table": _table(table) if cells else None}


def _card_use(use: Row, manifest: Row, rows: Sequence[Row]) -> Row:
    """Both sides of a comparison are stored under the baseline's names."""
    side = ", baseline" if "variant" in use else ""
    if use.get("variant") == "tweaked":
        side, own = f", tweaked: {rows[0]['tweak']}", manifest["tweaked_setups"][0]
        for option, keys in (("tweak_deck", ("faction", "deck")), ("tweak_policy", ("policy",))):
            use = use | {key: own[key] for key in keys if option in manifest["arguments"]}
    title = f"{deck_label(use)}, played by {players_of(use)}{side} ({use['games']:,} games)"
    table = _table(card_table(use))
    table["headers"] = [header.replace("_", " ") for header in table["headers"]]
    return {"title": title, "table": table}


def _illegal_with_tweak(manifest: Row) -> list[str]:
    """The rows speak of the baseline's decks alone."""
    before, after = (
        {deck_label(side) for side in manifest[key] if not side["legal"]}
        for key in ("setups", "tweaked_setups")
    )
    decks = ", ".join(sorted(after - before))
    return [f"Not legal with the tweak: {decks}."] if decks else []


def _unsourced(sides: Sequence[Row]) -> Iterator[str]:
    cards = {name: basis for side in sides for name, basis in side["unsourced_cards"].items()}
    for basis, what in _BASES.items():
        if names := sorted(name for name in cards if cards[name] == basis):
            yield f"{what}: {'; '.join(names)}."
    if files := dict.fromkeys(file for side in sides for file in side["card_files"]):
        yield f"Cards were added or changed by: {', '.join(files)}."
