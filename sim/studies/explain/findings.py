"""What an explanation says: sentences, the course of a game, and the table."""

from collections.abc import Iterator, Sequence

from sim.base.names import file_stems, shorten
from sim.contract.game import Row
from sim.findings import charts, measures
from sim.findings.blocks import Bar, Bars, Block, Bullets, Table
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.findings.words import pairing_label, percent, players_of

SHARE, POINTS = "share", "win rate"  # units: a part of some whole, and a change in one
CHANCE = "chance to win"
_MOST_TOLD, _MOST_TOLD_OF_MANY = 6, 3  # findings of a deck that open the answer
_MOST_TURNS = 8  # in the terminal's chart


def chart_names(rows: Sequence[Row]) -> list[str]:
    decks = measures.by_subject(rows)
    return [f"course-{stem}" for stem in file_stems(decks)]


def _figure(row: Row, key: str) -> str:
    value = row[key]
    if row["unit"] == SHARE:
        return percent(value)
    return f"{100 * value:+.1f}" if row["unit"] == POINTS else f"{round(value, 2):g}"


class ExplainFindings(Findings):
    title = "Why it wins or loses"
    opens_with_sentences = True
    shows_baselines = False

    def heading(self) -> str:
        tweak = self.rows[0].get("tweak")
        return f"What a tweak does to the games: {tweak}" if tweak else self.title

    def lead(self) -> list[str]:
        return [f"Tweak: {self.rows[0]['tweak']}."] if "tweak" in self.rows[0] else []

    def _told(self, rows: list[Row]) -> list[Row]:
        """The first finding of each kind, so that the opening covers the most ground."""
        most = _MOST_TOLD if len(rows) == len(self.rows) else _MOST_TOLD_OF_MANY
        firsts = {row["kind"]: row for row in reversed(rows) if row["clear"] or row is rows[0]}
        return [row for row in rows if firsts.get(row["kind"]) is row][:most]

    def sentences(self) -> Iterator[str]:
        for label, rows in measures.by_subject(self.rows).items():
            first, *others = (row["finding"] for row in self._told(rows))
            yield from (f"{label}: {first}", *others)

    def _curves(self, row: Row) -> dict[str, dict[str, list[Row]]]:
        name = pairing_label(row), players_of(row)
        courses = self.attrs["courses"]
        return dict(next(c["curves"] for c in courses if (pairing_label(c), players_of(c)) == name))

    def sketches(self) -> Iterator[Bars]:
        if len(measures.by_subject(self.rows)) > 1:
            return
        lines = self._curves(self.rows[0])[CHANCE]
        turns = sorted({point["turn"] for line in lines.values() for point in line})
        bars = [
            Bar(f"turn {turn}, {label}", point["mean"], percent(point["mean"]))
            for turn in turns[:: -(-len(turns) // _MOST_TURNS) or 1]
            for label, line in lines.items()
            for point in line
            if point["turn"] == turn
        ]
        if bars:
            yield Bars("The chance to win, in the games that are still going", bars)

    def blocks(self) -> Iterator[Block]:
        for label, rows in measures.by_subject(self.rows).items():
            cells = [
                [
                    row["kind"],
                    row["subject"],
                    _figure(row, "effect"),
                    f"{_figure(row, 'ci_low')} to {_figure(row, 'ci_high')}",
                    {SHARE: "", POINTS: "points"}.get(row["unit"], row["unit"]),
                    f"{row['index']}"
                    + f" against {row.get('index_against')}" * ("opponent" in row),
                ]
                for row in rows
            ]
            words = ["kind", label, "of", "watch game"]
            yield Table([*words[:2], "effect", "95% interval", *words[2:]], cells, words, label)
            told = self._told(rows)
            more = [r["finding"] for r in rows if r["clear"] and not any(r is t for t in told)]
            if more and len(rows) == len(self.rows):
                yield Bullets("The other clear findings, in words:", more)

    def notes(self) -> list[str]:
        notes = ["To watch a game, give `talus replay` the same options and its number as --index."]
        if any(row["kind"].endswith(" card") for row in self.rows):
            notes.append(
                "The cards were picked on other games, and the player did not adapt to their loss."
            )
        if "tweak" in self.rows[0]:
            return notes + measures.retuning_note(self.rows)
        return [
            *notes,
            "Only a replaced card shows a cause. The rest shows what goes with winning.",
        ]

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        decks = measures.by_subject(self.rows).items()
        for name, (label, rows) in zip(chart_names(self.rows), decks, strict=True):
            title = f"{shorten(label)}: the course of a game"
            yield name, charts.Lines(rows, self._curves(rows[0]), title, "turn", CHANCE, _NOTE)


_NOTE = "Means of the games that are still going, with 95% intervals."
