"""The options of `talus playtests`, and the games that turn a skill into win rates."""

import math
from dataclasses import replace
from pathlib import Path
from statistics import NormalDist
from typing import Annotated

import numpy as np

from sim.ai.learned.policy import Learned
from sim.ai.players import Entry
from sim.base.errors import InputError
from sim.base.groups import grouped
from sim.base.knobs import knob_text
from sim.base.names import fold
from sim.batch.jobs import Arm
from sim.contract.game import WINS, Row
from sim.findings.words import pairing_label
from sim.formats.game_logs import LoggedGame, read_log
from sim.lab.arms import varied
from sim.lab.lab import Lab
from sim.lab.option_types import ANY_FILE, One, Option
from sim.lab.options import StudyOptions
from sim.lab.rows import names_of, sources_of
from sim.lab.study import Result, Study
from sim.stats.estimates import WINS_PLACE, Estimate, level
from sim.stats.intervals import student, wilson
from sim.stats.skills import Record, fit_skill, rising_curve, surprise
from sim.stats.totals import Totals
from sim.studies.playtests.findings import AGREES, PlaytestFindings
from sim.studies.playtests.setups import Played, by_setup

_SKILLS = (0, 20, 40, 60, 80, 100)  # at which games are played
_GAMES_IN_ALL, _FEWEST_GAMES, _MOST_GAMES = 12_000, 200, 2000
_NAMELESS = "everyone"
_LOG = "A table of games, with faction and result, and perhaps player, opponent, rules and deck."


class PlaytestOptions(StudyOptions):
    file: Annotated[One, Option(_LOG, "FILE", files=ANY_FILE, is_argument=True)] = None


class _Curve:
    """What the simulation expects of one set-up, at any skill."""

    def __init__(self, totals: list[Totals]) -> None:
        tallies = [each.tally for each in totals]
        self.rates = rising_curve(_SKILLS, [t.wins for t in tallies], [t.games for t in tallies])
        self.games = min(t.games / t.widening**2 for t in tallies)
        self._turns = [tally.turns / tally.games for tally in tallies]
        self.points = [
            {"skill": skill, **level(each, WINS_PLACE).named("mean")}
            for skill, each in zip(_SKILLS, totals, strict=True)
        ]

    def turns(self, skill: int) -> float:
        return float(np.interp(skill, _SKILLS, self._turns))


class Playtests(Study):
    """Fit each player's skill to a log of games, and check the simulation against them."""

    name = "playtests"
    options, findings = PlaytestOptions, PlaytestFindings

    def __init__(self, options: PlaytestOptions) -> None:
        if options.file is None:
            raise InputError("there is no log. Name one, as in `talus playtests games.csv`.")
        path = Path(options.file)
        self._setups = by_setup(path, read_log(path), options)
        super().__init__(options, [entry for arm, _ in self._setups for entry in arm.entries])
        players = {entry.player.name: entry.player.policy for entry in self.lineup}
        if len(players) > 1 or any(policy.name != Learned.name for policy in players.values()):
            raise InputError("skill is measured on the dial of `learned`. Leave out --policy.")
        if self.terms.metric != WINS:
            raise InputError("skill is fitted to wins. Leave out --metric.")
        if not (self.terms.games or self.terms.precision):
            share = _GAMES_IN_ALL // (len(self._setups) * len(_SKILLS))
            self.terms = replace(self.terms, games=min(max(share, _FEWEST_GAMES), _MOST_GAMES))

    def files(self) -> list[str]:
        return ["skills", "curves", "setups.csv"]

    def play_and_check(self, lab: Lab, result: Result) -> None:
        """People played with the printed cards or with their own, so no stand-in is checked."""
        self.play(lab, result)

    def play(self, lab: Lab, result: Result) -> None:
        lab.expect(len(self._setups) * len(_SKILLS) * (self.terms.games or 0))
        arms, curves = [], []
        for plain, _ in self._setups:
            arms.append(varied(plain, lab.adapted))
            totals = lab.levels([_at_skill(arms[-1], skill) for skill in _SKILLS])
            if lab.is_stopped:
                return
            curves.append(_Curve(totals))
        logged = [(game, n) for n, (_, games) in enumerate(self._setups) for game in games]
        skills: dict[str, int] = {}
        for name, own in grouped(logged, lambda each: _player(each[0])).items():
            result.rows.append(self._row(own, arms, curves))
            skills[name] = result.rows[-1]["skill"]
        result.attrs["setups"] = [
            _check(played, curve, skills, len(curves))
            for played, curve in zip(self._setups, curves, strict=True)
        ]

    def _row(self, own: list[tuple[LoggedGame, int]], arms: list[Arm], curves: list[_Curve]) -> Row:
        by_place = grouped(own, lambda each: each[1])
        records = [
            Record(curves[n].rates, curves[n].games, len(each), sum(g.is_won for g, _ in each))
            for n, each in by_place.items()
        ]
        fit, games, wins = fit_skill(records), len(own), sum(r.wins for r in records)
        chances = [curves[n].rates[fit.skill] for _, n in own]
        is_beyond = fit.skill in (0, 100) and surprise(chances, wins) < 0.05
        played = Arm(tuple(entry for n in by_place for entry in arms[n].entries))
        return (
            {"player": own[0][0].cells.get("player", _NAMELESS), "games": games, "wins": wins}
            | {"skill": fit.skill, "skill_low": fit.low, "skill_high": fit.high}
            | Estimate(wins / games, *wilson(wins, games)).named("win_rate")
            | {"expected_wins": float(sum(chances)), "beyond_the_dial": is_beyond}
            | {"more_games": fit.games_wanted and max(fit.games_wanted - games, 0)}
            | names_of(played)
            | sources_of(arms[own[0][1]], self.terms)
        )


def _player(game: LoggedGame) -> str:
    return fold(game.cells.get("player", _NAMELESS))


def _at_skill(arm: Arm, skill: int) -> Arm:
    def weakened(entry: Entry) -> Entry:
        assert isinstance(entry.player.policy, Learned)
        policy = entry.player.policy.with_skill(skill)
        return entry._replace(player=replace(entry.player, name=policy.name, policy=policy))

    return varied(arm, weakened)


def _check(played: Played, curve: _Curve, skills: dict[str, int], setups: int) -> Row:
    """Of one set-up: its logged games beside what players of those skills would do."""
    (arm, games), names = played, names_of(played.arm)
    chances = [float(curve.rates[skills[_player(game)]]) for game in games]
    wins, expected = sum(game.is_won for game in games), sum(chances)
    verdict, more = AGREES, None
    if surprise(chances, wins) < 0.05 / setups:
        verdict = "people win more" if wins > expected else "people win less"
    elif abs(gap := (wins - expected) / len(games)) >= 0.05:
        variance = sum(chance * (1 - chance) for chance in chances) / len(games)
        needed = NormalDist().inv_cdf(0.025 / setups) ** 2 * variance / gap**2
        more = max(math.ceil(needed) - len(games), 1)
    timed = [(game.turns, curve.turns(skills[_player(game)])) for game in games if game.turns]
    turns, simulated = np.mean(timed, axis=0).tolist() if timed else (None, None)
    differs = False
    if turns and simulated:
        counts = [count for count, _ in timed]
        low, high = student(len(counts), sum(counts), sum(n * n for n in counts), 1, setups)
        differs = not low <= simulated <= high and abs(turns - simulated) >= 1
    knobs = knob_text(arm.entries[0].setup.variant.changes)
    return {
        "setup": pairing_label(names),
        "rules": names["rules"] + f" with {knobs}" * (bool(knobs) and len(knobs) < 60),
        "games": len(games),
        "wins": wins,
        "expected_wins": expected,
        "verdict": verdict,
        "more_games": more,
        "turns": turns,
        "expected_turns": simulated,
        "length_differs": differs,
        "curve": curve.points,
    }
