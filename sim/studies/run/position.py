"""`talus run --position`: the chance to win from there, and the best actions."""

from collections.abc import Iterator
from dataclasses import replace

from sim.ai.players import Entry
from sim.batch.defaults import ASIDE
from sim.batch.jobs import Arm
from sim.contract.game import Row
from sim.contract.positions import Position
from sim.contract.views import HasViewer
from sim.findings import charts, levels, measures
from sim.findings.blocks import Bar, Bars, Block, Table
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.findings.words import interval, percent
from sim.lab.lab import Lab
from sim.stats.estimates import WINS_PLACE, difference, level
from sim.studies.run.tables import win_rate_table
from sim.training.evolution import fitness_of

_HEATS = ((40, 12), (12, 4))  # each action plays this fraction of the games, and so many go on


def best_actions(lab: Lab, entry: Entry, games: int) -> list[Row]:
    """The best few, picked on other games. After each, the policy plays on."""
    setup = entry.setup
    assert isinstance(setup, Position)
    record = setup.at_a_choice(lab.terms.seed)
    if record is None or not isinstance(setup.game, HasViewer):
        return []
    words, arms = setup.game.viewer().notation_of(setup)(record), {}
    for place, action in enumerate(record.actions[: record.action_count]):
        planned = replace(setup, plan=(*setup.plan, action))
        arms[words(place)] = Arm((entry._replace(setup=planned),))
    count = Arm((entry,)).indices_for(games)
    scores, first = dict.fromkeys(arms, 0.0), ASIDE
    for fraction, kept in _HEATS:
        if len(scores) > kept:
            indices = range(first, first := first + max(count // fraction, 1))
            played = lab.search(map(arms.__getitem__, scores), indices, is_paired=False)
            more = zip(scores, played, strict=True)
            scores = {action: scores[action] + fitness_of(t.tally) for action, t in more}
            scores = dict(sorted(scores.items(), key=lambda each: -each[1])[:kept])
    indices = range(count)  # the row's own, which the heats did not play
    usual, *others = lab.search([Arm((entry,)), *map(arms.__getitem__, scores)], indices)
    rows = [
        {"action": action, "games": totals.tally.games}
        | level(totals, WINS_PLACE).named("win_rate")
        | difference(usual, totals, WINS_PLACE, len(others)).named("gain", "gain")
        for action, totals in zip(scores, others, strict=True)
    ]
    return sorted(rows, key=lambda row: -row["win_rate"])


class PositionFindings(Findings):
    title = "The chance to win from a position"
    opens_with_sentences = True

    def sentences(self) -> Iterator[str]:
        for row in self.rows:
            yield f"From this position {row['policy']} wins {levels.rate(row)}."
            if actions := row.get("actions"):
                best, *others = actions
                close = [each["action"] for each in others if each["ci_high"] >= best["ci_low"]]
                yield f"The action that did best is `{best['action']}`, at {levels.rate(best)}."
                if close:
                    yield f"These games cannot tell it from: {'; '.join(close)}."

    def _spans(self) -> list[tuple[str, float, float, float]]:
        return [
            (label, each["win_rate"], each["ci_low"], each["ci_high"])
            for row in self.rows
            for label, each in [
                (f"as {row['policy']} plays", row),
                *((action["action"], action) for action in row.get("actions", ())),
            ]
        ]

    def sketches(self) -> Iterator[Bars]:
        yield Bars(
            "Games won", [Bar(name, rate, percent(rate)) for name, rate, *_ in self._spans()]
        )

    def blocks(self) -> Iterator[Block]:
        yield win_rate_table(self.rows)
        for row in (row for row in self.rows if row.get("actions")):
            cells = [
                [
                    each["action"],
                    percent(each["win_rate"]),
                    interval(each),
                    measures.change_span(each, "gain"),
                ]
                for each in row["actions"]
            ]
            gain = f"points beside\n{row['policy']}'s choice"
            yield Table(["first action", "win rate", "95% interval", gain], cells, ["first action"])

    def notes(self) -> list[str]:
        return ["Each game deals the unseen cards anew. The actions were picked on other games."]

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        yield "position", charts.Spans(self.rows, self._spans(), self.title, "Games won")
