"""Writes abilities into the tables that the kernels read."""

from sim.core.errors import InputError
from sim.games.summoner_wars.abilities import schema
from sim.games.summoner_wars.abilities.vocabulary import (
    MOST_MECHANISMS,
    UNLIMITED,
    Allegiance,
    Destination,
    Filter,
    Line,
    Mechanisms,
    Rank,
    Step,
    Subject,
    Verb,
    Zone,
)
from sim.games.summoner_wars.engine.state import HORDE, MOST_NAMES, PLAYER, Rules

_UNIT_RANKS = ("summoner", "champion", "common")
_BOARD_VERBS = {Verb.WOUND, Verb.HEAL, Verb.PREVENT, Verb.CONTROL, Verb.BORROW, Verb.GRANT}
_TOO_VARIED = "this game has too many different {}: at most {}. Use fewer kinds of card."


class Assembler:
    """Fills the ability tables of one game. Equal mechanisms share a bit, so they never stack."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._indices: dict[schema.Mechanism, int] = {}
        self._step_count = 0
        self._names: dict[str, int] = {}
        self._factions: dict[str, int] = {}

    def name_code(self, full_name: str) -> int:
        code = self._names.setdefault(full_name, len(self._names) + 1)
        if code > MOST_NAMES:
            raise InputError(_TOO_VARIED.format("cards", MOST_NAMES))
        return code

    def faction_code(self, faction: str) -> int:
        return self._factions.setdefault(faction, len(self._factions) + 1)

    def add(self, ability: schema.Ability) -> Mechanisms:
        for mechanism in ability:
            if mechanism not in self._indices:
                self._write_mechanism(mechanism)
        return sum({1 << self._indices[mechanism] for mechanism in ability})

    def _write_mechanism(self, source: schema.Mechanism) -> None:
        index = self._indices[source] = len(self._indices)
        if index == MOST_MECHANISMS:
            raise InputError(_TOO_VARIED.format("abilities", MOST_MECHANISMS))
        for side, works in ((PLAYER, source.works_for_player), (HORDE, source.works_for_horde)):
            self._rules.with_hook[side][source.hook] |= works << index
        mechanism = self._rules.mechanisms[index]
        mechanism.hook = source.hook
        mechanism.amount = 1 if source.amount is None else source.amount
        mechanism.roll = source.roll or 0
        mechanism.magic = source.magic or 0
        mechanism.optional = source.optional
        mechanism.once_a_turn = source.once_a_turn
        mechanism.at_once = source.at_once
        if condition := source.condition:
            mechanism.is_conditional = True
            mechanism.if_outnumbered = condition.outnumbered
            mechanism.if_by_attack = condition.by_attack
            mechanism.if_other_survived = condition.other_survived
            self._write_filter(mechanism.if_self, condition.itself)
            self._write_filter(mechanism.if_other, condition.other)
            self._write_filter(mechanism.if_none, condition.none)
        mechanism.first_step = self._step_count
        self._step_count += len(source.steps) + 1  # the blank step after them is END
        for offset, step in enumerate(source.steps):
            self._write_step(self._rules.steps[mechanism.first_step + offset], step)

    def _write_step(self, step: Step, source: schema.Step) -> None:
        step.verb = source.verb
        subject = "pick" if source.pick else "all" if source.all else source.card
        step.subject = Subject[subject.upper()]
        step.destination = Destination[source.to.upper()] if source.to else 0
        step.zone = Zone[(source.pile or "none").upper()]
        step.asks = source.asks
        step.needs_board = source.verb in _BOARD_VERBS and not source.all
        step.optional = source.optional
        step.through = source.through
        step.free = source.free
        step.amount = source.amount or 0
        step.times = UNLIMITED if source.times == "all" else source.times or 1
        step.magic = source.magic or 0
        step.gives = self.add(source.gives)
        self._write_filter(step.cards, source.pick or source.all)

    def _write_filter(self, wanted: Filter, source: schema.Cards | None) -> None:
        if source is None:
            return
        wanted.is_set = True
        wanted.allegiance = Allegiance[(source.side or "either").upper()]
        ranks = {r for rank in source.ranks for r in (_UNIT_RANKS if rank == "unit" else [rank])}
        wanted.ranks = sum(1 << Rank[rank.upper()] for rank in ranks)
        wanted.faction = self.faction_code(source.faction) if source.faction else 0
        wanted.name = self.name_code(source.name) if source.name else 0
        wanted.cost_below = 0 if source.max_cost is None else source.max_cost + 1
        wanted.within = 1 if source.adjacent else source.within or 0
        wanted.line = Line[(source.line or "none").upper()]
        wanted.beside_wall = source.beside == "wall"
        wanted.beside_own_wall = source.beside == "own_wall"
        wanted.in_enemy_half = source.in_enemy_half
        wanted.is_positional = bool(wanted.within or source.beside or source.in_enemy_half)
        wanted.sturdiest = source.sturdiest
        piles = (*source.piles, "none", "none")
        wanted.zone, wanted.next_zone = Zone[piles[0].upper()], Zone[piles[1].upper()]
