"""The options of `talus explain`, and its games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from sim.ai.learned.policy import learner_in
from sim.ai.players import Entry, find_player
from sim.base.errors import InputError
from sim.batch.defaults import ASIDE
from sim.batch.jobs import Arm
from sim.contract.game import WINS, Row
from sim.lab.arms import reseated, subjects, varied
from sim.lab.examples import Wish
from sim.lab.lab import Lab
from sim.lab.lineup import deck_label, usual_games
from sim.lab.options import StudyOptions
from sim.lab.rows import names_of, sources_of
from sim.lab.study import Result, Study
from sim.lab.tweaks import Tweak, TweakOptions
from sim.studies.explain import course, swaps
from sim.studies.explain.cards import card_use
from sim.studies.explain.findings import POINTS, ExplainFindings, chart_names
from sim.studies.explain.sample import Finding, Sample
from sim.studies.explain.tweak import differences

_USUAL_GAMES, _FEWEST_GAMES, _GAMES_IN_ALL = 1500, 200, 3000
_MOST_SAMPLED = 20_000  # each is kept turn by turn
# Causes come before what merely goes along with winning.
_ORDER = [
    *("result", "ending", swaps.ENEMY, swaps.OWN, "factions", "course", "length", "decided"),
    *("comeback", "deal", "killing", "dying", "unused", "use"),
]


class ExplainOptions(TweakOptions, StudyOptions):
    pass


class Explanation(Study):
    """Say why a deck wins or loses, or with a tweak, what that does to its games."""

    name = "explain"
    options, findings = ExplainOptions, ExplainFindings

    def __init__(self, options: ExplainOptions) -> None:
        self._tweak = Tweak(options, options) if options.has_tweak else None
        super().__init__(options, self._tweak.lineup if self._tweak else None)
        if self.terms.metric != WINS or self.terms.precision:
            raise InputError(
                "explain is about wins, in a set number of games. "
                "Leave out --metric and --precision, and give --games for narrower intervals."
            )
        self.tweaked = self._tweak.tweaked if self._tweak else []
        self.check_tunable(self.tweaked)
        self._subjects = subjects(self.lineup, options.names_opponents)
        self._shown: list[Wish] = []

    def files(self) -> list[str]:
        return chart_names([names_of(arm) for arm in self._subjects])

    def _games(self, arm: Arm) -> int:
        shared = min(max(_GAMES_IN_ALL // len(self._subjects), _FEWEST_GAMES), _USUAL_GAMES)
        return self.terms.games or min(shared, usual_games(arm.entries[0]) or shared)

    def _expected(self, arm: Arm) -> int:
        games = self._games(arm)
        return 2 * games + (
            0 if self._tweak else games + swaps.games_of_swaps(arm.entries[0], games)
        )

    def play(self, lab: Lab, result: Result) -> None:
        lab.expect(sum(map(self._expected, self._subjects)))
        result.attrs["courses"] = []
        for plain in self._subjects:
            tweaked = [varied(plain, self._tweak.apply)] if self._tweak else []
            arms, games = lab.tuned(plain, *tweaked), self._games(plain)
            question = [self.name, [arm.fingerprints for arm in arms], games]
            work = partial(self._of_tweak if tweaked else self._of_deck, lab, games, *arms)
            told: Any = lab.runner.remembered(question, work)
            self._add(result, arms, told)
            if not tweaked:
                for kind in (swaps.ENEMY, swaps.OWN):
                    told["findings"] += self._of_cards(lab, games, arms[0], kind, told["hardest"])
                    self._add(result, arms, told, is_repeat=True)

    def _of_deck(self, lab: Lab, games: int, arm: Arm) -> Row:
        count = arm.indices_for(min(games, _MOST_SAMPLED))
        sample = Sample(arm, range(count), lab.runner)
        found = [*course.results(sample), *course.wins_beside_losses(sample)]
        found += [*course.decisions(sample), *card_use(sample)]
        if course.has_both_results(sample):
            found += course.deal_share(sample, Sample(arm, range(count), lab.runner, True))
        if others := tuple(_other_factions(arm)):
            peers = Arm(others)
            indices = range(ASIDE, ASIDE + peers.indices_for(len(sample.wins)))
            found += course.beside_others(sample, Sample(peers, indices, lab.runner))
        curves = course.curves(sample, {"games won": sample.wins, "the others": ~sample.wins})
        hardest = int(np.bincount(sample.entries, sample.wins).argmin())
        return {"findings": found, "curves": curves, "games": len(sample.wins), "hardest": hardest}

    def _of_tweak(self, lab: Lab, games: int, *arms: Arm) -> Row:
        indices = range(arms[0].indices_for(min(games, _MOST_SAMPLED)))
        before, after = (Sample(arm, indices, lab.runner) for arm in arms)
        old, new = (
            course.curves(sample, {label: sample.every})
            for label, sample in (("baseline", before), ("tweaked", after))
        )
        curves = {name: old[name] | new[name] for name in old}
        found = list(differences(before, after))
        return {"findings": found, "curves": curves, "games": len(before.wins)}

    def _of_cards(self, lab: Lab, games: int, arm: Arm, kind: str, hardest: int) -> list[Finding]:
        """Of several opponents, only the hardest one's cards are tried."""
        if kind == swaps.OWN:
            return list(swaps.costliest(lab, arm, kind, games))
        one = replace(arm, entries=(arm.entries[hardest],))
        return list(swaps.costliest(lab, one, kind, games, hardest, len(arm.entries) > 1))

    def _add(
        self, result: Result, arms: tuple[Arm, ...], told: Row, is_repeat: bool = False
    ) -> None:
        """A repeat replaces the deck's rows, so that Ctrl-C keeps what was found so far."""
        arm, names = arms[0], names_of(arms[0])
        if not is_repeat:
            self._first_row = len(result.rows)
            result.attrs["courses"].append(names | {"curves": told["curves"]})
        found = sorted((Finding(*each) for each in told["findings"]), key=_importance)
        about = {"tweak": self._tweak.label} if self._tweak else {}
        sources, rows = sources_of(arm, self.terms), []
        for kind, subject, text, (effect, low, high), unit, (place, index), is_clear in found:
            entry = arm.entries[place]
            against = deck_label(entry.setup.other_side()) if entry.rival else None
            finding = {"finding": text, "kind": kind, "subject": subject, "effect": effect}
            finding |= {"ci_low": low, "ci_high": high, "unit": unit, "clear": is_clear}
            watch = {"index": index, **({"index_against": against} if against else {})}
            rows.append(names | about | finding | watch | {"games": told["games"]} | sources)
        result.rows[self._first_row :] = rows
        if not self._first_row:
            games = dict.fromkeys(tuple(each.watch) for each in found)
            self._shown = [
                Wish(arm.entries[place], "", 0, number=index, tweaked=_at(arms[1:], place))
                for place, index in games
            ]

    def wishes(self, rows: list[Row]) -> list[Wish]:
        return self._shown


def _at(arms: tuple[Arm, ...], place: int) -> Entry | None:
    return arms[0].entries[place] if arms else None


def _importance(finding: Finding) -> tuple[bool, int, float]:
    value, low, high = finding.estimate
    size = abs(value) / (1 if finding.unit == POINTS else max(high - low, 1e-9))
    return not finding.is_clear and finding.kind != "result", _ORDER.index(finding.kind), -size


def _other_factions(arm: Arm) -> Iterator[Entry]:
    """Their retail decks in its place, with its policy. They take its opponents in turn."""
    first = arm.entries[0].setup
    game, variant = first.game, first.variant
    others = [name for name in game.factions(variant.cards) if name != first.faction]
    for number, name in enumerate(others):
        for entry in arm.entries[number % len(arm.entries) :: len(others)]:
            try:
                setup, player, rival = reseated(entry, deck=game.as_deck(name, variant))
            except InputError:  # a scenario may not suit every faction
                continue
            if not (player.file or learner_in(player.policy)) and player.policy.shipped_weights(
                setup
            ):
                player = find_player(player.name, setup)
            yield Entry(setup, player, rival)
