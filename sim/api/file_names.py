"""The tables, charts and examples that a study will write, known before its first game."""

from collections.abc import Iterator

from sim.base.names import file_stems
from sim.batch.folders import EXAMPLES
from sim.contract.game import WINS
from sim.findings.measures import by_subject
from sim.lab.arms import subjects
from sim.lab.options import Shared, names_opponents
from sim.lab.rows import names_of
from sim.lab.study import Study
from sim.stats.agreement import FEWEST_DECKS
from sim.studies.optimize.study import Optimization

SUMMARIES = ["summary.csv", "summary.parquet"]


def foreseen_files(study: Study, shared: Shared) -> list[str]:
    names = [*SUMMARIES, *[EXAMPLES] * (not study.terms.retune_games)]
    for name in _run(study) if study.name == "run" else _other(study, shared):
        is_file = name.endswith((".csv", ".toml"))
        names += [name] if is_file else [f"{name}.png", f"{name}.svg"]
    return names


def _run(study: Study) -> Iterator[str]:
    """A chart's name has no ending."""
    fields = dict.fromkeys((e.player.name, e.rival and e.rival.player.name) for e in study.lineup)
    decks = {(entry.setup.faction, entry.setup.deck.name) for entry in study.lineup}
    has_several = len(fields) > 1
    yield from ("ladder" if has_several else "win_rates", "outcomes", "turns")
    yield from study.game.circumstances
    if study.terms.metric != WINS:
        yield "means"
    if study.question["cards"]:
        yield "cards.csv"
    if has_several and len(decks) >= FEWEST_DECKS:
        yield "agreement.csv"
    if study.game.seats == 1:
        return
    yield from ["overall.csv", *["standings.csv"] * has_several]
    for number, (policy, other) in enumerate(fields, start=1):
        end = f"-{number}" if number > 1 else ""
        yield f"matchups{end}.csv"
        if len(study.lineup) > len(fields):
            yield f"matchups{end}"
        if policy == other and len(decks) > 1:
            yield from (f"ratings{end}.csv", f"ratings{end}")


def _other(study: Study, shared: Shared) -> list[str]:
    if study.name == "impact":
        rows = list(map(names_of, subjects(study.lineup, names_opponents(shared))))
        stems = file_stems(by_subject(rows))
        return [f"impact-{of}-{stem}" for stem in stems for of in study.question["of"]]
    if isinstance(study, Optimization):
        return [study.name, *study.deck_files]
    return [study.name, *["outcomes"] * (study.name == "compare")]
