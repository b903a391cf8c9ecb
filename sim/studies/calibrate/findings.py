"""What a calibration found."""

from collections.abc import Iterator

from sim.base.knobs import knob_text
from sim.contract.game import Row
from sim.findings import charts, levels, measures
from sim.findings.blocks import Bar, Bars, Block, Code, Table
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.lab import aims


class CalibrateFindings(Findings):
    title = "Settings that reach a target"
    verdicts = aims.VERDICTS

    @classmethod
    def suited_to(cls, attrs: Row) -> type[Findings]:
        return LevelFindings if attrs.get("is_ordered") else cls

    def sentences(self) -> Iterator[str]:
        for label, row in measures.labelled(self.rows):
            change = knob_text(row["settings"], ", ")
            baseline = measures.amount(row, row["baseline"])
            before = f" Unchanged, it came to {baseline} on the same seeds." * bool(change)
            yield (
                f"{label}, aiming at {_target_label(row)}: with {change or 'no change'} the "
                f"{measures.mean_name(row)} is {levels.level(row)}.{before} "
                f"Verdict: {row['verdict']}."
            )

    def lead(self) -> list[str]:
        return [measures.FRESH_GAMES]

    def blocks(self) -> Iterator[Block]:
        name, games = measures.measure_name(self.rows[0]), measures.games_column(self.rows)
        labelled = measures.labelled(self.rows)
        cells = [
            [
                label,
                _target_label(row),
                *(f"{row[key]:,}" for key in games),
                measures.amount(row, row["baseline"]),
                *levels.cells(row),
                row["verdict"],
            ]
            for label, row in labelled
        ]
        headers = ["faction", "target", *games, f"{name}\nbefore", f"{name}\nafter", "95% interval"]
        yield Table([*headers, "verdict"], cells, ["faction", "target", "verdict"])
        lines = [f"{label}, {r['level']}: {r['options'] or 'no change'}" for label, r in labelled]
        yield Code(lines, "Settings, to add to the same options:")

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        yield "calibrate", charts.Targets(self.rows)


def _target_label(row: Row) -> str:
    scale, unit = measures.change_scale(row), "%" * measures.is_of_wins(row)
    target = f"{scale * row['target']:g}{unit}"
    name = "" if row["level"] == target else f"{row['level']}: "
    return f"{name}{target} +/-{scale * row['tolerance']:.3g}"


class LevelFindings(CalibrateFindings):
    title = "Levels of difficulty"
    opens_with_sentences = True

    def sentences(self) -> Iterator[str]:
        for label, rows in measures.by_subject(self.rows).items():
            if len(rows) < len(self.rows):
                yield f"For {label}:"
            for row in rows:
                yield f"{row['level'][:1].upper()}{row['level'][1:]}. {row['rulebook']}"
            figures = (
                f"{r['level']} {levels.level(r)}, in {r['mean_turns']:.0f} turns" for r in rows
            )
            yield f"The {measures.mean_name(rows[0])} at each level: {'; '.join(figures)}."
        yield "A harder level is never easier in any knob."
        for row in self.rows:
            if row["verdict"] not in (aims.ON_TARGET, "cannot tell"):
                yield f"The level {_target_label(row)} is missed: {self.verdicts[row['verdict']]}"

    def sketches(self) -> Iterator[Bars]:
        if measures.is_of_wins(self.rows[0]):
            bars = [Bar(r["level"], r["win_rate"], levels.cells(r)[0]) for r in self.rows]
            yield Bars("Games won", bars)

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        yield "calibrate", charts.Targets(self.rows, "Each level beside its target")
