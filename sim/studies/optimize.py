"""The best legal deck that a budget of games can find, confirmed on other games."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from sim.base.errors import InputError
from sim.base.names import file_stems
from sim.batch.defaults import OPTIMIZATION_BUDGET
from sim.batch.jobs import Arm
from sim.contract.capabilities import HasDecks
from sim.contract.game import Deck
from sim.findings import charts, differences, measures
from sim.findings.blocks import Block, Code
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.lab.amounts import budget_of
from sim.lab.arms import reseated, subjects
from sim.lab.collection import Limits, limits_for, read_collection, within
from sim.lab.dead_knobs import warn_of_dead_knobs, with_any_card
from sim.lab.deck_search import SMALLEST_BUDGET, DeckSearch
from sim.lab.lab import Lab, games_for
from sim.lab.lineup import deck_label
from sim.lab.option_types import ANY_FILE, Many, One, Option
from sim.lab.options import StudyOptions
from sim.lab.rows import difference_row
from sim.lab.study import Result, Study

_BUDGET = f"Games for each deck's search. Default: {OPTIMIZATION_BUDGET} times --games."


class OptimizeOptions(StudyOptions):
    budget: Annotated[One, Option(_BUDGET, "N")] = None
    collection: Annotated[
        One, Option("Use only these cards, written as a deck is.", "FILE", files=ANY_FILE)
    ] = None
    keep: Annotated[Many, Option("Leave this card in.", "CARD", repeats=True)] = None


class OptimizeFindings(Findings):
    title = "The best decks found"
    verdicts = differences.VERDICTS

    def sentences(self) -> Iterator[str]:
        for label, row in measures.labelled(self.rows):
            told = differences.told(label, row, "The best deck found")
            yield f"{told} Its changes: {row['tweak']}."

    def lead(self) -> list[str]:
        return [measures.FRESH_GAMES]

    def blocks(self) -> Iterator[Block]:
        name, labels = measures.measure_name(self.rows[0]), measures.subject_labels(self.rows)
        yield differences.table(self.rows, labels, "faction", [f"{name}\nbefore", f"{name}\nafter"])
        for label, row in measures.labelled(self.rows):
            search = f"{row['cards_tried']} cards tried in {row['search_games']:,} games"
            gain = differences.sentence(row, "The new deck")
            yield [f"{label}: {search}. Changes: {row['tweak']}.", gain]
            yield Code(row["deck_text"].splitlines())

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        title, labels = "What the best deck found gains", measures.subject_labels(self.rows)
        yield "optimize", charts.Differences(self.rows, labels, title, self.lead())


class Optimization(Study):
    """Search a faction's whole pool for its best legal deck."""

    name = "optimize"
    options, findings = OptimizeOptions, OptimizeFindings
    game: HasDecks
    varies_setups = True

    def __init__(self, options: OptimizeOptions) -> None:
        HasDecks.of(options.game_type)
        super().__init__(options)
        budget = options.budget
        self._starts = self._limited(options)
        self._subjects = list(self._starts)
        stems = file_stems(deck_label(arm.entries[0].setup) for arm in self._subjects)
        self.deck_files = [f"decks/{stem}.toml" for stem in stems]
        usual = (OPTIMIZATION_BUDGET * games_for(self.terms, arm) for arm in self._subjects)
        self._budgets = [budget_of(budget, max(games, SMALLEST_BUDGET)) for games in usual]
        if min(self._budgets) < SMALLEST_BUDGET:
            raise InputError(f"a budget of {budget} is too small. Give at least {SMALLEST_BUDGET}.")
        for setup, _, _ in self.lineup:
            if not self.game.deck_pool(setup.deck, setup.variant.cards):
                raise InputError(
                    f"the game {self.game.name} starts from a fixed deck, so there is none to "
                    "optimize. `talus impact` shows what each card is worth."
                )
            if setup.deck.broken_rules:
                raise InputError(
                    f"{deck_label(setup)}: the search goes from legal deck to legal deck. "
                    "Start it from a legal one."
                )
        warn_of_dead_knobs(self.lineup[0].setup.variant, with_any_card(self.lineup))

    def _limited(self, options: OptimizeOptions) -> dict[Arm, tuple[Limits, Deck]]:
        """Where each search starts. With no deck named, the factions that cannot are left out."""
        arms = subjects(self.lineup, False)
        if not (options.collection or options.keep):
            return {arm: (Limits(), arm.entries[0].setup.deck) for arm in arms}
        first = self.lineup[0].setup
        owned = read_collection(first, options.collection) if options.collection else None
        starts, refusals = {}, []
        for arm in arms:
            setup = arm.entries[0].setup
            try:
                limits = limits_for(setup, owned, map(str, options.keep or ()))
                starts[arm] = limits, within(setup, limits)
            except InputError as error:
                refusals.append(error)
        if refusals and (options.faction or options.deck):
            raise refusals[0]
        if not starts:
            raise InputError("no faction can build a legal deck so. Name one, to be told why.")
        self.lineup = [entry for arm in starts for entry in arm.entries]
        self.question = {"limits": [list(map(dict, limits)) for limits, _ in starts.values()]}
        return starts

    def files(self) -> list[str]:
        return [self.name, *self.deck_files]

    def play(self, lab: Lab, result: Result) -> None:
        lab.expect(sum(self._budgets) + sum(2 * games_for(self.terms, a) for a in self._subjects))
        for arm, budget, file in zip(self._subjects, self._budgets, self.deck_files, strict=True):
            limits, first = self._starts[arm]
            start = replace(arm, entries=tuple(map(lab.adapted, arm.entries)))
            if first is not arm.entries[0].setup.deck:
                start = replace(
                    start, entries=tuple(reseated(e, deck=first) for e in start.entries)
                )
            question = ["optimize", start.fingerprints, self.terms.metric, budget]
            question += filter(None, map(dict, limits))
            found: Any = lab.runner.remembered(question, DeckSearch(lab, start, budget, limits).run)
            setup = arm.entries[0].setup
            # As its file will be read, so that `talus run --deck` plays the confirming games.
            deck = self.game.build_deck(setup.faction, found["cards"], setup.variant.cards)
            deck = replace(deck, name=f"Optimized {deck_label(setup)}")
            text = self.game.deck_bytes(deck, ".toml")
            best = Arm(tuple(reseated(entry, deck=deck) for entry in arm.entries), "optimized")
            arms = lab.tuned(arm, best)
            (totals,) = lab.differences([arms])
            if totals[0].indices:
                result.files[file] = text
                about = {"tweak": self._changes(setup.deck, deck)}
                result.rows.append(
                    difference_row(arms, totals, self.terms, about)
                    | {"search_games": found["games"], "cards_tried": found["tried"]}
                    | {"deck_file": file, "deck_text": text.decode()}
                )

    def _changes(self, old: Deck, new: Deck) -> str:
        before, after = (Counter(self.game.card_names(deck)) for deck in (old, new))
        changes = [f"+{count} {name}" for name, count in (after - before).items()]
        changes += [f"-{count} {name}" for name, count in (before - after).items()]
        return ", ".join(changes) or "none"


STUDY = Optimization
