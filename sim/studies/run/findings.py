"""What a run found: its tables, charts and sheets."""

from collections.abc import Iterator, Sequence

from sim.contract.game import OWN_NAMES, RIVAL_NAMES, Row
from sim.findings import charts
from sim.findings.blocks import Block
from sim.findings.card_use import card_table
from sim.findings.charts import Drawing
from sim.findings.endings import among, circumstance_counts
from sim.findings.findings import Findings
from sim.findings.matchups import (
    RATINGS,
    Matrix,
    describe_field,
    describe_margin,
    describe_matrix,
    matrix_of,
    numbered_fields,
    rows_of,
)
from sim.findings.words import describe_cards, describe_weights, players_of
from sim.formats.grids import Grid, grid_of
from sim.studies.run.field import FieldFindings
from sim.studies.run.position import PositionFindings
from sim.studies.run.sentences import sentences
from sim.studies.run.side_by_side import describe_agreement, describe_standings, standings_table
from sim.studies.run.tables import matrix_table, rating_table, win_rate_table

_MOST_LISTED = 40  # rows of a two-player run; more are shown as a matrix
_MOST_BARS = 100


class RunFindings(Findings):
    title = "Win rates"
    shows_baselines = False

    @classmethod
    def suited_to(cls, attrs: Row) -> type[Findings]:
        return (
            FieldFindings if "field" in attrs else PositionFindings if "position" in attrs else cls
        )

    def sentences(self) -> Iterator[str]:
        return sentences(self.rows, self.attrs, self.band)

    def notes(self) -> list[str]:
        return []

    def blocks(self) -> Iterator[Block]:
        rows, attrs = self.rows, self.attrs
        summary, standing = attrs.get("summary", []), attrs.get("standings", [])
        # One row for each policy is side by side already.
        is_side_by_side = bool(standing) and len(rows) > len(set(map(players_of, rows)))
        is_listed = len(rows) <= _MOST_LISTED if summary else not is_side_by_side
        if is_listed or "metric" in rows[0]:
            yield win_rate_table(rows)
        for field in summary:
            own = rows_of(field, rows)
            if len(rows) > _MOST_LISTED:
                matrix = matrix_table(matrix_of(field, own))
                yield from (describe_matrix(field), matrix, describe_margin(own))
            if field["ratings"]:
                yield from (RATINGS, rating_table(field["ratings"]))
            if len(own) > 1:
                yield describe_field(field, self.rows)
        if is_side_by_side:
            yield from (describe_standings(standing), standings_table(standing))
        if attrs.get("agreement"):
            yield describe_agreement(attrs["agreement"])

    def appendix(self) -> Iterator[Block]:
        for row in (row for row in self.rows if "cards" in row):
            yield from (describe_cards(row), card_table(row))

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        rows, attrs, band = self.rows, self.attrs, self.band
        fields = numbered_fields(rows, attrs)
        if len(set(map(players_of, rows))) > 1:
            kept = among(rows, attrs["standings"])
            standings = [row for row in attrs["standings"] if row in kept]
            yield "ladder", charts.Ladder(rows, standings, band)
            rows = sorted(
                rows, key=lambda row: list(map(players_of, standings)).index(players_of(row))
            )
        elif (ratings := fields[0].ratings if fields else []) or len(rows) <= _MOST_BARS:
            yield "win_rates", charts.WinRates(rows, ratings, band)
        if "metric" in rows[0] and len(rows) <= _MOST_BARS:
            yield "means", charts.Means(rows)
        for end, field, own, ratings in fields:
            if len(own) > 1:
                yield f"matchups{end}", charts.Matchups(field, own)
            if ratings:
                yield f"ratings{end}", charts.Ratings(field, own)
        ended = among(rows, attrs["endings"])
        if fields:
            ended.sort(key=lambda ending: -sum(ending["turns"]["win"]) / ending["games"])
        yield "outcomes", charts.Outcomes(rows, ended, attrs)
        yield "turns", charts.Turns(rows, ended, attrs)
        for name in ended[0]["circumstances"]:
            if any(circumstance_counts(ended, name).values()):
                yield name, charts.Circumstances(rows, ended, name, attrs)

    def sheets(self) -> Iterator[tuple[str, Grid]]:
        rows, attrs, fields = self.rows, self.attrs, numbered_fields(self.rows, self.attrs)
        if "cards" in rows[0]:
            keys = (*OWN_NAMES, *RIVAL_NAMES, "games", "preset", "weights")
            lines = [{k: r[k] for k in keys if k in r} | card for r in rows for card in r["cards"]]
            yield "cards.csv", grid_of(lines)
        if attrs.get("agreement"):
            yield "agreement.csv", grid_of(attrs["agreement"])
        if fields and attrs.get("standings"):
            yield "standings.csv", grid_of(attrs["standings"])
        if fields:
            overall = [
                {key: field[key] for key in field if key != "ratings"} | _basis(own)
                for _, field, own, _ in fields
            ]
            yield "overall.csv", grid_of(overall)
        for end, field, own, ratings in fields:
            yield f"matchups{end}.csv", _matrix_grid(matrix_of(field, own))
            if ratings:
                yield f"ratings{end}.csv", grid_of([each | _basis(own) for each in ratings])


def _matrix_grid(matrix: Matrix) -> Grid:
    rates = {pairing: row["win_rate"] for pairing, row in matrix.cells.items()}
    lines = [[d, *(rates.get((d, other), "") for other in matrix.opponents)] for d in matrix.decks]
    return [["faction", *matrix.opponents], *lines]


def _basis(rows: Sequence[Row]) -> Row:
    return {"preset": rows[0]["preset"], "weights_source": describe_weights(rows)}
