"""Levels of difficulty that are ordered: a harder one is never easier in any knob.

The level nearest to the rules as they are comes first. Each other starts from its neighbour on
that side, and may only move away from it.
"""

from collections.abc import Iterator, Mapping, Sequence

from sim.ai.players import Entry
from sim.base.errors import InputError
from sim.base.knobs import Value, show
from sim.batch.defaults import ASIDE
from sim.batch.jobs import Arm
from sim.contract.capabilities import HasDifficulty
from sim.contract.game import Setup
from sim.lab.aims import Aim
from sim.lab.arms import with_knobs
from sim.lab.card_numbers import dials_near
from sim.lab.dead_knobs import dead_in_all
from sim.lab.descent import Descent, Dial, changed, dial_of
from sim.lab.grid_search import Found
from sim.lab.lab import Lab
from sim.stats.estimates import WINS_PLACE, mean
from sim.training.evolution import fitness_of

_MOST_STEPS = 24  # for a level
_ADAPTATIONS = 2  # likewise
_SORTING = 8  # each end of a knob plays this fraction of the games, to tell which is easier


def usual_ranges(setup: Setup) -> dict[str, list[Value]]:
    """The knobs that the game names for its difficulty, or else the numbers of its rules."""
    game, variant = setup.game, setup.variant
    if isinstance(game, HasDifficulty):
        ranges = {name: list(handicap.values) for name, handicap in game.handicaps.items()}
        dead = dead_in_all([setup], ranges)
        return {name: values for name, values in ranges.items() if name not in dead}
    numbers = game.numbers_in_play(setup).items()
    rules = {
        k: n for k, n in numbers if not variant.knobs.find(k).is_per_card and k != "turn_limit"
    }
    return {name: list(dial.values) for name, dial in dials_near(setup, rules, {}).items()}


def rulebook_words(setup: Setup, settings: Mapping[str, Value]) -> str:
    game = setup.game
    handicaps = game.handicaps if isinstance(game, HasDifficulty) else {}

    def rule(name: str, value: Value) -> str:
        if name in handicaps:
            return handicaps[name].rule.format(value, s="s" * (value != 1))
        return f"Set {name} to {show(value)} ({setup.variant.knobs.find(name).meaning})."

    return " ".join(rule(*each) for each in sorted(settings.items())) or "Play by the usual rules."


class LevelSearch:
    def __init__(
        self, lab: Lab, arm: Arm, ranges: Mapping[str, Sequence[Value]], games: int, budget: int
    ) -> None:
        self._lab, self._plain, self._games, self._budget = lab, arm, games, budget
        (self._arm,) = lab.tuned(arm)
        setup = arm.entries[0].setup
        numbers = setup.game.numbers_in_play(setup)
        self._dials = {
            name: self._rising(name, dial_of(values, numbers.get(name, setup.variant[name])))
            for name, values in ranges.items()
        }
        self._descent = Descent(lab, self._dials, games, budget)

    def _rising(self, name: str, dial: Dial) -> Dial:
        """With its values in the order in which they raise what is measured."""
        game, values = self._arm.game, list(dial.values)
        has_numbers = any(type(value) is int for value in values)
        if isinstance(game, HasDifficulty) and name in game.handicaps and self._is_of_wins:
            hardest, *_, easiest = game.handicaps[name].values
            return Dial(values if hardest < easiest else values[::-1], dial.start, 1)
        arms = {}
        for value in values:
            try:
                arms[value] = with_knobs(self._arm, {name: value})
            except InputError:  # knobs that clash
                continue
        tried = [*arms][:: max(len(arms) - 1, 1)] if has_numbers else [*arms]
        indices = range(2 * ASIDE, 2 * ASIDE + self._arm.indices_for(self._games // _SORTING + 1))
        place = self._lab.terms.metric_place
        played = self._lab.search(map(arms.__getitem__, tried), indices)
        scores = (fitness_of(t.tally) if self._is_of_wins else mean(t, place) for t in played)
        ranked = [
            value for _, _, value in sorted(zip(scores, range(len(tried)), tried, strict=True))
        ]
        if has_numbers:
            ranked = values if ranked == tried else values[::-1]
        return Dial(ranked, dial.start, 1)

    @property
    def _is_of_wins(self) -> bool:
        return self._lab.terms.metric_place == WINS_PLACE

    def search(self, aims: Mapping[str, Aim]) -> Iterator[tuple[str, Found]]:
        names = sorted(aims, key=lambda name: aims[name].target)
        start = self._descent.standing(self._arm, {}).value
        first = min(range(len(names)), key=lambda n: abs(aims[names[n]].target - start))
        yield names[first], (anchor := self._reach(aims[names[first]], {}, 0))
        for side, others in ((1, names[first + 1 :]), (-1, names[:first][::-1])):
            found = anchor
            for name in others:
                yield name, (found := self._reach(aims[name], found.changes, side))

    def _reach(self, aim: Aim, settings: dict[str, Value], side: int) -> Found:
        """With a `side`, each knob keeps its value or goes that way along its line."""
        descent, arm = self._descent, self._arm
        descent.left, descent.is_one_way = self._budget, bool(side)
        for name, dial in self._dials.items():
            place = dial.values.index(settings.get(name, dial.start))
            allowed = {0: dial.values, 1: dial.values[place:], -1: dial.values[: place + 1]}
            descent.dials[name] = dial._replace(values=allowed[side])
        adapted_to: list[dict[str, Value]] = [{}]
        seen = [settings]
        now = descent.standing(arm, settings)
        for _ in range(_MOST_STEPS):
            move = {} if descent.has_arrived(now, aim) else descent.step(arm, settings, now, aim)
            if move and (after := changed(self._dials, {**settings, **move})) not in seen:
                seen.append(settings := after)
            elif settings not in adapted_to and len(adapted_to) <= _ADAPTATIONS:
                adapted_to.append(settings)
                tuned = self._lab.tuned(with_knobs(self._plain, settings))[0].entries
                if tuned[0].player is self._plain.entries[0].player:
                    break
                arm, seen = self._with_players(tuned), [settings]
            else:
                break
            now = descent.standing(arm, settings)
        steps = sum(
            abs(dial.values.index(settings.get(name, dial.start)) - dial.values.index(dial.start))
            for name, dial in self._dials.items()
        )
        return Found(settings, steps, *descent.outcome(now, aim))

    def _with_players(self, tuned: Sequence[Entry]) -> Arm:
        entries = (
            Entry(
                setup, new.player, rival and new.rival and rival._replace(player=new.rival.player)
            )
            for (setup, _, rival), new in zip(self._plain.entries, tuned, strict=True)
        )
        return Arm(tuple(entries))
