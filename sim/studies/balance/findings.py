"""What balancing found: how even the decks are now, and the changes in words."""

from collections.abc import Iterator, Sequence

from sim.contract.game import Row
from sim.findings import charts, levels, measures
from sim.findings.blocks import Bar, Bars, Block, Code, Table
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.findings.targets import Band
from sim.findings.words import deck_label, listing, percent, printable
from sim.lab import aims


def change_lines(rows: Sequence[Row]) -> Iterator[str]:
    """Under each deck's name. What all of them share stands once."""
    first, *others = (row["changes"] for row in rows)
    shared = [change for change in first if others and all(change in each for each in others)]
    groups = {"All decks": shared} | {
        deck_label(row): [change for change in row["changes"] if change not in shared]
        for row in rows
    }
    for name, changes in groups.items():
        yield from map(printable, [name] * bool(changes) + [f"  {change}" for change in changes])
    if not any(groups.values()):
        yield "No change."


class BalanceFindings(Findings):
    title = "Changes that even out the decks"
    verdicts = aims.VERDICTS
    opens_with_sentences = True

    def sentences(self) -> Iterator[str]:
        rows, band = self.rows, Band(self.rows[0]["target"], self.rows[0]["tolerance"])
        count = len({name for row in rows for name in row["settings"]})
        change = f"With {count or 'no'} number{'s' * (count != 1)} changed"
        if len(rows) == 1:
            (row,) = rows
            words = f" ({'; '.join(row['changes'])})" * bool(count)
            yield (
                f"{change}{words}, {deck_label(row)} wins {levels.rate(row)}. "
                f"Before, it won {percent(row['baseline'])}. The target is {band}."
            )
        else:
            after, before = (sorted(row[key] for row in rows) for key in ("win_rate", "baseline"))
            inside = sum(band.low <= rate <= band.high for rate in after)
            yield (
                f"{change}, the {len(rows)} decks win from {percent(after[0])} to "
                f"{percent(after[-1])}. Before, they won from {percent(before[0])} to "
                f"{percent(before[-1])}."
            )
            sure = sum(row["verdict"] == aims.ON_TARGET for row in rows)
            yield f"{inside} of them came out within the target of {band}, and {sure} surely are."
        reasons = {
            aims.OUT_OF_REACH: "No step of the numbers tried brings these into the band",
            "not confirmed": "These were in the band in the search, but not on fresh games",
            "budget spent": "The search ran out of games for",
            aims.TOO_LONG: "No step of the numbers tried makes the games short enough for",
        }
        for verdict, reason in reasons.items():
            missed = (row for row in rows if row["verdict"] == verdict)
            if names := [f"{deck_label(row)} ({percent(row['win_rate'])})" for row in missed]:
                yield f"{reason}: {listing(names, 0)}."

    def lead(self) -> list[str]:
        return [measures.FRESH_GAMES]

    def sketches(self) -> Iterator[Bars]:
        bars = [
            Bar(
                deck_label(r),
                r["win_rate"],
                f"{percent(r['win_rate'])}, was {percent(r['baseline'])}",
            )
            for r in self.rows
        ]
        yield Bars("Games won with the changes", bars)

    def blocks(self) -> Iterator[Block]:
        cells = [
            [
                deck_label(row),
                len(row["settings"]),
                percent(row["baseline"]),
                *levels.cells(row),
                f"{row['mean_turns']:.1f}",
                row["verdict"],
            ]
            for row in self.rows
        ]
        figures = ["changes", "win rate\nbefore", "win rate\nafter", "95% interval", "mean\nturns"]
        yield Table(["faction", *figures, "verdict"], cells, ["faction", "verdict"])
        yield Code(
            list(change_lines(self.rows)), "The changes, which --out also keeps as rules.toml:"
        )

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        rows = sorted(self.rows, key=lambda row: -row["baseline"])
        yield "balance", charts.Targets(rows, "Each deck before and after the changes")
