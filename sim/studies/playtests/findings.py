"""What a log of games says of its players, and of the simulation."""

from collections.abc import Iterator

from sim.contract.game import Row
from sim.findings import charts
from sim.findings.blocks import Bar, Bars, Block, Table
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.findings.words import percent
from sim.formats.grids import Grid, grid_of
from sim.stats.skills import WANTED_REACH

AGREES = "no clear gap"
_MOST_TOLD, _MOST_CURVES = 6, 6
_WON = "games won"


def _skill(row: Row) -> str:
    opening = f"{row['player']} won {row['wins']} of {row['games']} games"
    if row["beyond_the_dial"]:
        than = "more than the full player" if row["skill"] else "fewer than the weakest player"
        return f"{opening}, {than} would: {row['expected_wins']:.1f}."
    more = row["more_games"]
    if (row["skill_low"], row["skill_high"]) == (0, 100):
        told = f"{opening}, which any skill could do."
    else:
        span = f"{row['skill_low']} to {row['skill_high']}"
        told = f"{opening}: a skill of {row['skill']} (likely {span})."
    if more is None:
        return f"{told} Skill hardly changes the results of those set-ups."
    return told + f" About {more:,} more would give it to within {WANTED_REACH}." * bool(more)


class PlaytestFindings(Findings):
    title = "Playtests beside the simulation"
    opens_with_sentences = True
    shows_baselines = False

    def _label(self, setup: Row) -> str:
        has_several = len({each["rules"] for each in self.attrs["setups"]}) > 1
        return str(setup["setup"]) + f" ({setup['rules']})" * has_several

    def sentences(self) -> Iterator[str]:
        yield from map(_skill, sorted(self.rows, key=lambda row: -row["games"])[:_MOST_TOLD])
        setups = self.attrs["setups"]
        for each in setups:
            if each["verdict"] != AGREES:
                yield f"The results disagree with the simulation {self._gap(each)}."
            if each["length_differs"]:
                yield (
                    f"Games with {self._label(each)} took people {each['turns']:.1f} turns, and "
                    f"the simulation {each['expected_turns']:.1f}."
                )
        if len(setups) == 1 and setups[0]["verdict"] == AGREES:
            yield "One set-up fixes the skills, and it takes a second to test the simulation."
        elif all(each["verdict"] == AGREES for each in setups):
            yield "At those skills, no set-up's wins clearly disagree with the simulation."
        if doubtful := [each for each in setups if each["more_games"]]:
            nearest = min(doubtful, key=lambda each: each["more_games"])
            yield (
                f"It may be off {self._gap(nearest)}. If that gap is real, about "
                f"{nearest['more_games']:,} more games of it would show it."
            )

    def _gap(self, setup: Row) -> str:
        return (
            f"for {self._label(setup)}: people won {setup['wins']} of {setup['games']} games, "
            f"where it expects {setup['expected_wins']:.1f}"
        )

    def sketches(self) -> Iterator[Bars]:
        bars = [
            Bar(
                r["player"],
                r["skill"] / 100,
                f"{r['skill']} ({r['skill_low']} to {r['skill_high']})",
            )
            for r in self.rows
        ]
        yield Bars("Skill, from 0 to 100", bars)

    def blocks(self) -> Iterator[Block]:
        cells = [
            [
                *(row[key] for key in ("player", "games", "wins")),
                percent(row["win_rate"]),
                row["skill"],
                f"{row['skill_low']} to {row['skill_high']}",
                row["more_games"],
            ]
            for row in self.rows
        ]
        headers = ["player", "games", "wins", "win rate", "skill", "95% interval"]
        yield Table([*headers, f"more games\nfor +/-{WANTED_REACH}"], cells, ["player"])
        cells = [
            [
                self._label(each),
                *(each[key] for key in ("games", "wins")),
                f"{each['expected_wins']:.1f}",
                each["verdict"],
                each["more_games"],
            ]
            for each in self.attrs["setups"]
        ]
        headers = ["set-up", "games", "wins", "expected", "verdict", "more games\nto tell"]
        yield Table(headers, cells, ["set-up", "verdict"])

    def notes(self) -> list[str]:
        notes = ["To run any study at a player's skill, add --policy learned:skill=N."]
        opponent = "The opponent is taken to play as its policy does, and not as a person."
        return notes + [opponent] * ("opponent" in self.rows[0])

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        spans = [(r["player"], r["skill"], r["skill_low"], r["skill_high"]) for r in self.rows]
        yield "skills", charts.Spans(self.rows, spans, "Each player's skill", "Skill", 100)
        most = sorted(self.attrs["setups"], key=lambda each: -each["games"])[:_MOST_CURVES]
        lines = {self._label(each)[:40]: each["curve"] for each in most}
        title, note = "What each skill wins", "The simulated win rates, with 95% intervals."
        yield "curves", charts.Lines(self.rows, {_WON: lines}, title, "skill", _WON, note)

    def sheets(self) -> Iterator[tuple[str, Grid]]:
        flat = [{k: v for k, v in each.items() if k != "curve"} for each in self.attrs["setups"]]
        yield "setups.csv", grid_of(flat)
