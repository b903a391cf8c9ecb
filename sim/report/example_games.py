"""The games that a report shows, and what it says where it has none to show."""

from collections.abc import Sequence

from sim.contract.game import Row
from sim.findings.endings import CITED, outcome_label
from sim.findings.findings import Findings
from sim.report.replay_page import replay_page

_RESULTS = {
    "better": "won only with the tweak",
    "worse": "won only without the tweak",
    "other ending": "won on neither side, but the tweak changed how it ended",
}
_SAME = "same"
_TO_RECORD = "Repeat the command below, with the same --out, to record some."


def example_links(examples: list[Row], findings: Findings) -> list[Row]:
    return [_link(example, findings) for example in examples]


def _link(example: Row, findings: Findings) -> Row:
    row = findings.rows[0]
    outcome, (game, *tweaked) = example["outcome"], example["games"]
    if outcome == CITED:
        cited = (r["subject"] for r in findings.rows if r["index"] == example["index"])
        how = f'it shows the finding "{next(cited, "")}"'
    elif not tweaked:
        how = outcome_label(outcome, findings.attrs)
        how += ", in the baseline" * findings.shows_baselines
    elif outcome == _SAME:
        how = "it ends alike with the tweak and without"
    else:
        how = _RESULTS.get(outcome) or f"the tweak changed its {outcome.replace('_', ' ')}"
    tweaked = [each | {"label": f"{each['label']}: {row['tweak']}"} for each in tweaked]
    return {
        "title": f"{example['deck']}, played by {example['policy']}: {how} "
        f"(game {example['index']})" + (f". The tweak: {row['tweak']}" if tweaked else ""),
        "page": replay_page(game, *tweaked),
    }


def examples_note(examples: list[Row], rows: Sequence[Row], manifest: Row) -> str:
    """Why there are no games, or none whose result the tweak changed."""
    outcomes = {example["outcome"] for example in examples}
    if outcomes & {*_RESULTS, CITED}:
        return ""
    if "position" in manifest.get("question", {}):
        return "No games were recorded, since they start from a position."
    if manifest["retune_games"]:
        return "No games were recorded, since the weights that --retune made are not kept."
    if not manifest["complete"] and (not examples or manifest["tweaked_setups"]):
        what = "No game whose result the tweak changed was" if examples else "No games were"
        return f"{what} recorded, since the run was stopped early. {_TO_RECORD}"
    if not examples:
        return f"No games were recorded. {_TO_RECORD}"
    if not manifest["tweaked_setups"]:
        return ""
    if "among" not in examples[0]:
        return f"No game that the tweak changed was recorded. {_TO_RECORD}"
    among, games = examples[0]["among"], sum(row["games"] for row in rows)
    if among < games:
        return (
            "The totals show no game whose result the tweak changed, and there is none among the "
            f"{among:,} of the {games:,} games that were compared one by one."
        )
    none = f"The tweak changed the result of no game, of the {games:,} played"
    if _SAME in outcomes:
        return f"{none}: each ended in the same way and on the same turn, with it and without."
    return f"{none}, but it did change how some of them went."
