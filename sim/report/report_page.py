"""The report: one page for a stored run or experiment, which needs nothing beside it."""

import base64
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.table import Table

from sim.contract.game import STAND_IN, Row
from sim.findings.targets import Band
from sim.findings.words import caveats, deck_label, describe_run, players_of
from sim.report.charts.choice import study_charts
from sim.report.charts.style import DESK, PHONE, Chart, picture
from sim.report.example_games import example_links, examples_note
from sim.report.findings import findings
from sim.report.page_tables import page_table
from sim.report.pages import render
from sim.report.sentences import sentences
from sim.report.side_by_side import describe_agreement
from sim.report.tables import card_table, plain_table

_TITLES = {
    "run": "Win rates",
    "compare": "The effect of a tweak",
    "sweep": "Win rates as the rules change",
    "calibrate": "Settings that reach a target",
    "impact": "What each card or number is worth",
    "optimize": "The best decks found",
}
_LONGEST_FIGURE = 16  # a longer value of a knob is wrapped like words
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
    notes = [*_illegal_with_tweak(manifest), *caveats(rows)]
    tweak = f": {rows[0]['tweak']}" if manifest["study"] == "compare" else ""
    desk, phone = (study_charts(rows, attrs, band, paper) for paper in (DESK, PHONE))
    return {
        "title": manifest.get("name") or _TITLES[manifest["study"]] + tweak,
        "about": manifest.get("about", ""),
        "played": describe_run(rows).replace("\n", " "),
        "findings": sentences(rows, attrs, band),
        "warnings": [note for note in notes if "stand-in" in note or "Not legal" in note],
        "charts": [_chart(a, b) for (_, a), (_, b) in zip(desk, phone, strict=True)],
        "blocks": list(_blocks(rows, attrs)),
        "rules": _rules(manifest),
        "card_use": [_card_use(each, manifest, rows) for each in attrs.get("card_use", [])],
        "examples": example_links(examples, rows, attrs),
        "examples_note": examples_note(examples, rows, manifest),
        "players": {side["policy"]: side["policy_summary"] for side in sides},
        "assumptions": [*notes, *_unsourced(sides)],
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
            yield {"table": page_table(part, attrs.get("vary", ()))}
        elif part not in said:
            yield {"text": part}
    if agreement := describe_agreement(attrs.get("agreement", [])):
        yield from ({"text": text} for text in " ".join(agreement).split(" - "))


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
    table = plain_table(headers, cells, headers if is_wordy else ["knob", "meaning"])
    return {"text": text, "table": page_table(table, last_name="knob") if cells else None}


def _card_use(use: Row, manifest: Row, rows: list[Row]) -> Row:
    """Both sides of a comparison are stored under the baseline's names."""
    side = ", baseline" if "variant" in use else ""
    if use.get("variant") == "tweaked":
        side, own = f", tweaked: {rows[0]['tweak']}", manifest["tweaked_setups"][0]
        for option, keys in (("tweak_deck", ("faction", "deck")), ("tweak_policy", ("policy",))):
            use = use | {key: own[key] for key in keys if option in manifest["arguments"]}
    title = f"{deck_label(use)}, played by {players_of(use)}{side} ({use['games']:,} games)"
    table = page_table(card_table(use), last_name="card")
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
