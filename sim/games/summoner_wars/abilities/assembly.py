"""Writes abilities into the tables that the kernels read."""

from collections.abc import Sequence

from sim.base.errors import InputError
from sim.base.names import fold
from sim.games.summoner_wars.abilities import grammar, schema
from sim.games.summoner_wars.abilities.numbers import parts_of
from sim.games.summoner_wars.abilities.tables import (
    COUNTER_KINDS,
    MOST_FILTERS,
    MOST_MECHANISMS,
    MOST_STEPS,
    UNLIMITED,
    Amount,
    Condition,
    Filter,
    Mechanisms,
    Span,
    Step,
)
from sim.games.summoner_wars.abilities.vocabulary import (
    Beside,
    Destination,
    Half,
    Heading,
    Hook,
    Line,
    Measure,
    Obstacle,
    Rank,
    Subject,
    Until,
    Verb,
    Wanted,
    Zone,
)
from sim.games.summoner_wars.board import COLUMN_NAMES, LONGEST_WALK, ROWS, SQUARES
from sim.games.summoner_wars.engine.state import (
    HORDE,
    MOST_NAMES,
    PLAYER,
    Rules,
    phases_called,
)

_UNIT_RANKS = ("summoner", "champion", "common")
_WANTED = {None: Wanted.EITHER, True: Wanted.YES, False: Wanted.NO}
_BOARD_VERBS = {
    *(verb for verb in Verb if Verb.WOUND <= verb <= Verb.REDIRECT),
    *(verb for verb in Verb if Verb.CONTROL <= verb <= Verb.ATTACH),
    *(Verb.SACRIFICE, Verb.SWAP, Verb.FORCE, Verb.MOVE, Verb.ATTACK),
}
_SLOW_HOOKS = {
    "aim": (
        [h for h in Hook if Hook.RANGED <= h <= Hook.SPARES_SOURCE],
        [Hook.HIDDEN, Hook.PROTECTS, Hook.UNTARGETABLE, Hook.LETS_SHOTS_PASS],
    ),
    "blows": ([h for h in Hook if h <= Hook.WOUND_CAP], []),
    "paths": (
        [*(h for h in Hook if Hook.STRAIGHT_STEPS <= h <= Hook.HELD_BY_ENEMIES), Hook.IMMOBILE],
        [Hook.GATEWAY],
    ),
    "steps": ([h for h in Hook if Hook.EXTRA_STEPS <= h <= Hook.STEP_LIMIT], []),
}
_ALL_BY_DEFAULT = (Verb.HEAL, Verb.PREVENT, Verb.TRANSFER, Verb.SPEND_COUNTERS)
_CHANGED_BY_MOVES = grammar.PLACES | grammar.MOVES
_ENDLESS = 30_000
_NO_NAME = 1  # the bit of code 0, which no card has
_TOO_VARIED = "this game has too many different {}: at most {}. Use fewer kinds of card."


class Assembler:
    """Fills the ability tables of one game. Equal abilities share a bit, so they never stack."""

    def __init__(self, rules: Rules, horde_pays_off: bool = False) -> None:
        self.labels: list[str] = []  # for each mechanism, the first ability that had it
        self.counters: dict[str, str] = {}  # the kinds in the order of their codes, as first spelt
        self._rules = rules
        self._horde_pays_off = horde_pays_off
        self._indices: dict[tuple[schema.Mechanism, bool], int] = {}
        self._filters: dict[schema.Cards, int] = {}
        self._step_count = 1  # 0 means no step
        self._names: dict[str, int] = {}
        self._words: dict[str, int] = {}
        if rules.is_second:
            self.counter_code("")  # so that boosts are the first kind

    def name_code(self, full_name: str) -> int:
        code = self._names.setdefault(full_name, len(self._names) + 1)
        if code > MOST_NAMES:
            raise InputError(_TOO_VARIED.format("cards", MOST_NAMES))
        return code

    def word_code(self, word: str | None) -> int:
        """For the name of a faction or of an ability."""
        return self._words.setdefault(word, len(self._words) + 1) if word else 0

    def counter_code(self, kind: str) -> int:
        self.counters.setdefault(fold(kind), kind)
        if len(self.counters) > COUNTER_KINDS:
            raise InputError(_TOO_VARIED.format("kinds of counter", COUNTER_KINDS))
        self._rules.counter_kinds = len(self.counters)
        return list(self.counters).index(fold(kind))

    def add(self, ability: schema.Ability, label: str, is_effect: bool = False) -> Mechanisms:
        """An effect is what a step gives without naming an ability: it stacks, and stays."""
        for mechanism in ability:
            if (mechanism, is_effect) not in self._indices:
                self._write_mechanism(mechanism, label, is_effect)
        return sum({1 << self._indices[mechanism, is_effect] for mechanism in ability})

    def finish(self) -> None:
        """Note what takes units off the engine's quick paths."""
        rules = self._rules
        for name, (own, bearing_on_others) in _SLOW_HOOKS.items():
            setattr(rules, f"own_{name}", self._having(own))
            has_aura = any(rules.auras[hook] for hook in own)
            setattr(rules, f"any_{name}", has_aura or self._having(bearing_on_others) != 0)
        rules.second.auras = sum(rules.auras)
        for source, index in self._filters.items():
            if source.named:
                fitting = sum(1 << n for name, n in self._names.items() if _has_word(name, source))
                rules.filters[index].names = (
                    fitting & (rules.filters[index].names or -1) or _NO_NAME
                )
        rules.minds_life = self._having([Hook.EXTRA_LIFE, Hook.LESS_LIFE]) != 0
        rules.minds_costs = self._having(list(grammar.PRICES)) != 0
        rules.minds_rolls = self._having([Hook.ROLLED, Hook.CARD_ROLLED]) != 0

    def _having(self, hooks: Sequence[Hook]) -> Mechanisms:
        return sum(1 << n for (source, _), n in self._indices.items() if source.hook in hooks)

    def _write_mechanism(self, source: schema.Mechanism, label: str, is_effect: bool) -> None:
        rules = self._rules
        index = self._indices[source, is_effect] = len(self._indices)
        if index == MOST_MECHANISMS:
            raise InputError(_TOO_VARIED.format("abilities", MOST_MECHANISMS))
        self.labels.append(label := source.ability or label)
        hook = source.hook
        rules.effects |= is_effect << index
        rules.auras[hook] |= bool(source.aura) << index
        rules.timed_events |= (hook == Hook.PLAYED and bool(source.phases)) << index
        rules.minds_ends |= source.to is not None
        is_eager = rules.horde_optional_abilities
        for_horde = source.suits_an_eager_horde if is_eager else source.works_for_horde
        for side in (PLAYER, HORDE):
            works = for_horde if side == rules.automaton else source.works_for_player
            rules.usable[side] |= works << index
            rules.with_hook[side][hook] |= (works and not source.aura) << index
        is_pay_off = self._horde_pays_off and source.is_pay_off
        rules.pay_offs |= is_pay_off << index
        rules.tracks_all_uses |= is_pay_off or (
            source.once_a_turn and hook in grammar.OFF_THE_BOARD
        )
        if source.condition and source.condition.itself:
            rules.minds_vines |= bool(source.condition.itself.crossed_vine) << index
        mechanism = rules.mechanisms[index]
        mechanism.hook = hook
        self._write_amount(mechanism.amount, source, 1)
        self._write_condition(mechanism.condition, source.condition)
        mechanism.which, mechanism.to = self._filter(source.which), self._filter(source.to)
        mechanism.aura = self._filter(source.aura)
        mechanism.roll = source.roll or 0
        mechanism.magic = source.magic or 0
        for flag in ("optional", "once_a_turn", "shared", "at_once"):
            setattr(mechanism, flag, getattr(source, flag))
        mechanism.optional |= hook == Hook.ANY_TIME  # an offer, also in the other side's turn
        mechanism.first_step = self._steps(source.steps, label)
        if rules.is_second and hook == Hook.PLAYED and source.steps[0].all:  # N43
            rules.steps[mechanism.first_step].is_always_possible = not source.steps[0].condition

    def _reserve_steps(self, count: int) -> int:
        first = self._step_count
        self._step_count += count
        if self._step_count > MOST_STEPS:
            raise InputError(_TOO_VARIED.format("steps in its abilities", MOST_STEPS))
        return first

    def _steps(self, steps: Sequence[schema.Step], label: str) -> int:
        if not steps:
            return 0
        first = self._reserve_steps(len(steps) + 1)  # the blank step after them is END
        for index, source in enumerate(steps, start=first):
            self._write_step(index, source, label)
            self._rules.steps[index - 1].may_stay |= index > first and source.card == "each"
        return first

    def _write_step(self, place: int, source: schema.Step, label: str) -> None:
        step = self._rules.steps[place]
        verb = step.verb = source.verb
        step.subject = Subject[source.subject.upper()]
        step.cards = self._filter(source.pick or source.all or source.every)
        is_named_square = isinstance(source.to, str)
        step.destination = Destination[str(source.to).upper()] if is_named_square else 0
        region = None if isinstance(source.to, str) else source.to
        step.targets = self._filter(source.at or source.onto or region)
        step.source = Zone[(source.source or "none").upper()]
        step.zone = Zone[(source.pile or "none").upper()]
        goes_with_its_event = verb == Verb.ATTACH or source.until == "active"
        step.until = Until.DETACHED if goes_with_its_event else Until[source.lasts.upper()]
        self._rules.untils |= (verb in (Verb.GRANT, Verb.ATTACH)) << step.until
        for flag in ("asks", "optional", "up_to", "free", "through", "straight", "same_die"):
            setattr(step, flag, getattr(source, flag))
        step.replaces, step.onto = source.replaces, source.onto is not None
        step.by_enemy = source.by == "enemy"
        step.pays_cost = source.magic == "cost"
        step.magic = source.magic if isinstance(source.magic, int) else 0
        is_one_blow = verb == Verb.WOUND and step.subject == Subject.ALL
        step.needs_board = verb in _BOARD_VERBS and step.subject < Subject.EVERY and not is_one_blow
        one_by_one = step.subject in (Subject.ALL, Subject.EACH) and not is_one_blow
        is_about_squares = bool(source.all and source.all.given_keys & grammar.PLACES)
        step.is_fixed = is_one_blow or is_about_squares
        times = source.times or ("all" if one_by_one else 1)
        step.times = UNLIMITED if times == "all" else times
        unnumbered = UNLIMITED if verb in _ALL_BY_DEFAULT else int(verb == Verb.GRANT)
        self._write_amount(step.amount, source, unnumbered)
        self._write_condition(step.condition, source.condition)
        self._write_particulars(step, source)
        gifts = tuple(mechanism.as_gift() for mechanism in source.gives)
        step.gives = self.add(gifts, source.ability or label, not source.ability)
        hooks = {mechanism.hook for mechanism in source.gives}
        step.minds_source = goes_with_its_event or bool(
            hooks & {Hook.EFFECT_ENDS, Hook.SPARES_SOURCE}
        )
        step.may_stay = bool(source.then)
        needs_nothing = source.optional or verb == Verb.ROLL or step.subject >= Subject.EVERY
        step.is_always_possible = bool(source.otherwise) or (needs_nothing and not source.condition)
        step.then = self._steps(source.then, label)
        step.otherwise = self._steps(source.otherwise, label)
        if source.one_of:
            step.amount.base = len(source.one_of)
            step.options = self._reserve_steps(len(source.one_of))
            for index, option in enumerate(source.one_of, start=step.options):
                self._rules.steps[index].then = self._steps(option, label)

    def _write_particulars(self, step: Step, source: schema.Step) -> None:
        """The keys that only a verb or two have."""
        step.turns, step.face, step.all_dice = source.turns or 1, source.face or 0, source.all_dice
        step.marker = self.word_code(fold(source.marker or source.ability))
        step.kills_for_enemy = source.kill_for == "enemy"
        step.amount.base *= -1 if source.penalty else 1
        if step.verb in (Verb.ADD_COUNTERS, Verb.SPEND_COUNTERS):
            step.counter = self.counter_code(source.counter)
        if step.verb == Verb.FORCE:
            step.heading, step.around = (
                Heading[source.direction.upper()],
                Subject[source.of.upper()],
            )
            step.obstacle, step.crash = Obstacle[source.obstacle.upper()], source.wounds or 0
        self._rules.minds_ends |= step.verb == Verb.MOVE and source.to is not None
        if self._rules.is_second:
            _write_second(step, source)

    def _write_amount(self, amount: Amount, source: schema.Amounts, unnumbered: int) -> None:
        default = 1 if source.per else unnumbered
        amount.base = default if source.amount is None else source.amount
        amount.divisor = source.divided_by or 1
        amount.most = UNLIMITED if source.most is None else source.most
        if isinstance(source.per, str):
            amount.per = Measure[source.per.upper()]
            amount.per += self.counter_code(source.counter) if source.per == "counters" else 0
        elif source.per:
            amount.per, amount.cards = Measure.CARDS, self._filter(source.per)

    def _write_condition(self, condition: Condition, source: schema.Condition | None) -> None:
        if source:
            condition.is_set = True
            condition.clauses = sum(1 << clause for clause in source.clauses)
            condition.phases = phases_called(source.phase, self._rules.is_second)
            condition.at_least = source.at_least or 1
            condition.attacked_enemy = bool(source.attacked_enemy)
            _write_span(condition.specials, source.min_specials, source.max_specials)
            condition.own_turn = bool(source.own_turn)
            condition.every_turns = source.every_turns or 1
            condition.zone = Zone[(source.pile or "none").upper()]
            _write_span(condition.turn, source.min_turn, source.max_turn)
            _write_span(condition.magic, source.min_magic, source.max_magic)
            _write_span(condition.cards, source.min_cards, source.max_cards)
            parts = (part for part in parts_of(source) if isinstance(part, schema.Cards))
            condition.minds_moves = any(part.given_keys & _CHANGED_BY_MOVES for part in parts)
            for key in ("itself", "other", "any", "none", "target", "room"):
                setattr(condition, key, self._filter(getattr(source, key)))

    def _filter(self, source: schema.Cards | None) -> int:
        if source is None:
            return 0
        if source not in self._filters:
            index = self._filters[source] = len(self._filters) + 1
            if index == MOST_FILTERS:
                raise InputError(_TOO_VARIED.format("descriptions of cards", MOST_FILTERS - 1))
            self._write_sort(self._rules.filters[index], source)
            self._write_region(self._rules.filters[index], source)
        return self._filters[source]

    def _write_sort(self, wanted: Filter, source: schema.Cards) -> None:
        wanted.friend = _WANTED[source.side and source.side == "friend"]
        wanted.itself, wanted.namesake = _WANTED[source.itself], _WANTED[source.namesake]
        ranks = {r for rank in source.ranks for r in (_UNIT_RANKS if rank == "unit" else [rank])}
        wanted.ranks = sum(1 << Rank[rank.upper()] for rank in ranks)
        wanted.faction, wanted.ability = map(self.word_code, (source.faction, source.ability))
        wanted.marker = self.word_code(fold(source.marker))
        wanted.names = sum({1 << self.name_code(name) for name in source.names})
        piles = (*source.piles, "none", "none")
        wanted.zone, wanted.next_zone = Zone[piles[0].upper()], Zone[piles[1].upper()]
        self._rules.minds_runs |= source.min_run is not None
        for key, value in source:
            is_flag = key in grammar.FLAG_TESTS
            if value is not None and (is_flag or key.startswith(("min_", "max_"))):
                test = wanted.tests[wanted.test_count]
                wanted.test_count += 1
                test.measure = Measure[(key if is_flag else key[4:]).upper()]
                test.measure += self.counter_code(source.counter) if key[4:] == "counters" else 0
                if key == "min_life" and source.piles:  # its old wounds are gone
                    test.measure = Measure.PRINTED_LIFE
                test.low = 0 if key.startswith("max_") else int(value)
                test.high = UNLIMITED if key.startswith("min_") else int(value)

    def _write_region(self, wanted: Filter, source: schema.Cards) -> None:
        unlimited = LONGEST_WALK if source.line else 0
        wanted.within = 1 if source.adjacent else source.within or unlimited
        if source.row or source.column:
            rows, columns = source.row or range(1, ROWS + 1), source.column or COLUMN_NAMES
            wanted.squares = sum({1 << SQUARES[f"{c}{r}"] for r in rows for c in columns})
        wanted.line = Line[(source.line or "none").upper()]
        wanted.beside = Beside[(source.beside or "none").upper()]
        wanted.half = Half[(source.half or "either").upper()]
        for flag in ("behind", "ahead", "beyond", "on_enemy_back_row", "on_vine", "sturdiest"):
            setattr(wanted, flag, getattr(source, flag))
        wanted.inclusive, wanted.was_adjacent = source.inclusive, source.was_adjacent
        wanted.is_positional = bool(source.given_keys & grammar.PLACES - {"sturdiest"})
        wanted.anchor, wanted.next_anchor = (*map(self._filter, source.anchors), 0, 0)[:2]
        if isinstance(source.of, str):
            wanted.around = Subject[source.of.upper()]
        for around in (source.of, *(anchor.of for anchor in source.anchors)):
            if around in ("other", "picked", "it"):
                wanted.partner = Subject[str(around).upper()]


def _has_word(full_name: str, wanted: schema.Cards) -> bool:
    """N50."""
    name = f"-{fold(full_name.rpartition('/')[2])}-"
    return any(f"-{fold(word)}-" in name for word in wanted.named)


def _write_second(step: Step, source: schema.Step) -> None:
    for flag in ("printed", "binds", "different", "shown", "together"):
        setattr(step, flag, getattr(source, flag))
    step.spend = UNLIMITED if source.spend == "all" else source.spend or 0
    step.lender = Subject[(source.abilities_of or "self").upper()]
    if step.verb == Verb.ROLL:
        step.amount.base, step.face = (
            1 if source.dice is None else source.dice,
            source.specials or 0,
        )
    if step.verb == Verb.FORCE and step.obstacle == Obstacle.STOP and not step.crash:
        step.obstacle = Obstacle.FAIL  # N53


def _write_span(span: Span, low: int | None, high: int | None) -> None:
    span.low, span.high = low or 0, _ENDLESS if high is None else high
