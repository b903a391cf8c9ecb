"""How a card file describes an ability: a list of mechanisms, each a trait or a trigger."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from sim.base.names import Names
from sim.formats.files import Record
from sim.games.summoner_wars.abilities import grammar
from sim.games.summoner_wars.abilities.numbers import NUMBERS, parts_of
from sim.games.summoner_wars.abilities.vocabulary import Clause, Hook, Verb

Pile = Literal[
    "draw", "hand", "magic", "discard", "enemy_draw", "enemy_hand", "enemy_magic", "enemy_discard",
    "side_pile", "stash", "enemy_stash",
]  # fmt: skip
Target = Literal[
    "hand", "magic", "discard", "enemy_hand", "enemy_magic", "enemy_discard", "beneath",
    "top", "bottom", "their_hand", "their_magic", "their_discard", "side_pile", "stash",
    "enemy_stash",
]  # fmt: skip
Per = Literal[
    "wounds", "beneath", "steps", "magic", "taken", "other_life", "number", "counters", "specials",
]  # fmt: skip
PhaseName = Literal["draw", "summon", "events", "move", "attack", "build", "magic"]
Sort = Annotated[
    Literal["summoner", "champion", "common", "unit", "wall", "event"],
    BeforeValidator(lambda word: "wall" if word == "structure" else word),
]
_ONE_OR_MORE = BeforeValidator(lambda given: given if isinstance(given, (list, tuple)) else [given])
Word = Annotated[str, Field(max_length=40)]
Count = StrictInt | None
Steps = Annotated[tuple["Step", ...], Field(max_length=12)]


_VERBS = Names("step", {verb.name.lower(): verb for verb in Verb if verb}, grammar.SEE_MANUAL)
_HOOKS = {hook.name.lower(): hook for hook in Hook}
_TRAITS = Names("trait", {n: h for n, h in _HOOKS.items() if h < Hook.PLAYED}, grammar.SEE_MANUAL)
_MOMENTS = Names(
    "`when`", {n: h for n, h in _HOOKS.items() if h >= Hook.PLAYED}, grammar.SEE_MANUAL
)


class _Part(Record):
    @property
    def given_keys(self) -> set[str]:
        fields = type(self).model_fields
        return {fields[key].alias or key for key, value in self if value != fields[key].default}

    @model_validator(mode="after")
    def _numbers_are_in_range(self) -> Self:
        for key, value in self:
            if key in NUMBERS and isinstance(value, int):
                low, high, _ = NUMBERS[key]
                if not low <= value <= high:
                    raise ValueError(f"`{key}` cannot be {value}. Give {low} to {high}.")
        return self


class Cards(_Part):
    """Which cards are meant: on the board, unless `in` names piles. Also describes squares."""

    side: Literal["friend", "enemy"] | None = None
    ranks: tuple[Sort, ...] = Field((), alias="is")
    faction: str | None = None
    name: str | tuple[str, ...] = ()
    named: Annotated[tuple[Word, ...], _ONE_OR_MORE] = ()
    ability: str | None = None
    marker: Word = ""
    namesake: bool | None = None
    itself: bool | None = None
    piles: tuple[Pile | Literal["beneath", "revealed"], ...] = Field((), alias="in", max_length=2)

    max_cost: Count = None
    max_counters: Count = None
    max_steps: Count = None
    min_beneath: Count = None
    min_counters: Count = None
    min_dealt: Count = None
    min_die: Count = None
    min_hand: Count = None
    min_life: Count = None
    min_phase_steps: Count = None
    min_run: Count = None
    min_wounds: Count = None
    counter: Word = ""
    attacked: bool | None = None
    crossed_vine: bool | None = None
    event_played: bool | None = None
    killed: bool | None = None
    missed: bool | None = None
    moved: bool | None = None
    mutated: bool | None = None
    ranged: bool | None = None
    targeted: bool | None = None
    struck_enemy: bool | None = None
    was_adjacent: bool = False

    adjacent: bool = False
    within: Count = None
    line: Literal["clear", "any", "diagonal", "row", "column"] | None = None
    behind: bool = False
    ahead: bool = False
    beyond: bool = False
    inclusive: bool = False
    of: "Literal['self', 'other', 'picked', 'it', 'summoner'] | Cards | tuple[Cards, Cards]" = (
        "self"
    )
    beside: Literal["wall", "own_wall", "enemy_wall", "vine"] | None = None
    half: Literal["own", "enemy"] | None = None
    row: Annotated[tuple[Annotated[StrictInt, Field(ge=1, le=8)], ...], _ONE_OR_MORE] = ()
    column: Annotated[tuple[Literal["a", "b", "c", "d", "e", "f"], ...], _ONE_OR_MORE] = ()
    on_enemy_back_row: bool = False
    on_vine: bool = False
    sturdiest: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,) if isinstance(self.name, str) else self.name

    @property
    def anchors(self) -> tuple["Cards", ...]:
        if isinstance(self.of, str):
            return ()
        return self.of if isinstance(self.of, tuple) else (self.of,)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        grammar.check_description(self.given_keys, any(anchor.anchors for anchor in self.anchors))
        return self


class Condition(_Part):
    itself: Cards | None = Field(None, alias="self")
    other: Cards | None = None
    any: Cards | None = None
    none: Cards | None = None
    outnumbered: bool = False
    by_attack: bool = False
    other_survived: bool = False
    min_turn: Count = None
    max_turn: Count = None
    every_turns: Count = None
    own_turn: bool | None = None
    phase: Annotated[tuple[PhaseName, ...], _ONE_OR_MORE] = ()
    min_magic: Count = None
    max_magic: Count = None
    pile: Pile | None = None
    min_cards: Count = None
    max_cards: Count = None
    at_least: Count = None
    target: Cards | None = None
    room: Cards | None = None
    min_specials: Count = None
    max_specials: Count = None
    attacked_enemy: bool | None = None

    @property
    def clauses(self) -> dict[Clause, "Condition"]:
        """Each of its parts, as a condition by itself."""
        fields = Condition.model_fields
        parts = {
            clause: {key: getattr(self, key) for key in keys.split()}
            for clause, keys in grammar.CLAUSES.items()
        }
        return {
            clause: Condition.model_construct(**keys)
            for clause, keys in parts.items()
            if any(value != fields[key].default for key, value in keys.items())
        }

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        grammar.check_condition(self.given_keys)
        return self


class Amounts(_Part):
    """The names that a trait's or a step's main number can have, and what scales it."""

    attacks: Count = None
    bonus: Count = None
    cards: Count = None
    counters: Count = None
    dice: Count = None
    discount: Count = None
    gain: Count = None
    hits: Count = None
    life: Count = None
    moves: Count = None
    penalty: Count = None
    spaces: Count = None
    tax: Count = None
    within: Count = None
    wounds: Count = None
    roll: Count = None

    per: Per | Cards | None = None
    counter: Word = ""
    divided_by: Count = None
    most: Count = None
    condition: Condition | None = Field(None, alias="if")

    @property
    def amount(self) -> int | None:
        """Beside another number, `roll` is a chance and not the amount."""
        given = (getattr(self, key) for key in grammar.AMOUNTS)
        return next((number for number in given if number is not None), None)


class Step(Amounts):
    do: str
    card: Literal[
        "self", "other", "picked", "earlier", "summoner", "each", "own_side", "enemy_side"
    ] = "self"
    pick: Cards | None = None
    all: Cards | None = None
    every: Cards | None = None
    times: StrictInt | Literal["all"] | None = None
    optional: bool = False
    up_to: bool = False
    by: Literal["user", "enemy"] = "user"
    magic: StrictInt | Literal["cost"] | None = None
    free: bool = False
    through: bool = False
    straight: bool = False
    same_die: bool = False
    all_dice: bool = False
    face: Count = None
    direction: Literal["any", "away", "toward", "forward", "back", "sideways"] = "any"
    of: Literal["self", "other", "picked", "summoner"] = "self"
    obstacle: Literal["stop", "fail", "pass"] = "stop"
    kill_for: Literal["user", "enemy"] = "user"
    marker: Word = ""
    at: Cards | None = None
    onto: Cards | None = None
    to: Literal["vacated", "own_vacated", "under_other", "below_other"] | Cards | None = None
    source: Pile | None = Field(None, alias="from")
    pile: Target | None = None
    gives: Annotated[tuple["Mechanism", ...], Field(max_length=8)] = ()
    ability: str = ""
    replaces: bool = False
    until: Literal["attack", "phase", "turn", "next_turn", "game", "active"] = "turn"
    turns: Count = None
    spend: StrictInt | Literal["all"] | None = None
    specials: Count = None
    abilities_of: Literal["other", "picked", "earlier"] | None = None
    printed: bool = False
    binds: bool = False
    different: bool = False
    shown: bool = False
    together: bool = False
    one_of: Annotated[tuple[Annotated[Steps, Field(min_length=1)], ...], Field(max_length=6)] = ()
    then: Steps = ()
    otherwise: Steps = Field((), alias="else")

    @property
    def verb(self) -> Verb:
        return _VERBS.find(self.do)

    @property
    def subject(self) -> str:
        """The key or the word that names its cards."""
        return next((key for key in ("pick", "all", "every") if getattr(self, key)), self.card)

    @property
    def lasts(self) -> str:
        """A gift with `turns` ends as one of its user's next turns starts."""
        return "next_turn" if self.turns else self.until

    @property
    def asks(self) -> bool:
        """Whether its user has something to choose."""
        aims = self.verb in (Verb.MOVE, Verb.ATTACK, Verb.SUMMON, Verb.CHOOSE, Verb.FORCE)
        aims |= self.verb in (Verb.REROLL, Verb.CHANGE_DIE) and not self.all_dice
        picks = self.pick is not None or self.at is not None or isinstance(self.to, Cards)
        return self.optional or self.up_to or picks or aims

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        grammar.check_step(self.verb, self.given_keys, self.card, self.pile)
        grammar.check_every(self.every.given_keys if self.every else ())
        return self


class Mechanism(Amounts):
    trait: str | None = None
    when: str | None = None
    which: Cards | None = None
    to: Cards | None = None
    aura: Cards | None = None
    steps: Steps = ()
    optional: bool = False
    once_a_turn: bool = False
    shared: bool = False
    at_once: bool = False
    magic: Count = None
    used_by: Literal["player", "horde", "both"] | None = None
    ability: Word = ""  # its name, on a card that has several

    @property
    def hook(self) -> Hook:
        return _TRAITS.find(self.trait) if self.trait else _MOMENTS.find(self.when or "")

    @property
    def works_for_player(self) -> bool:
        return self.used_by != "horde"

    @property
    def works_for_horde(self) -> bool:
        """S19, S28: no movement ability, and nothing that is optional or has a price."""
        if self.used_by:
            return self.used_by != "player"
        if self.aura and self.aura.side == "enemy":  # it is the player who obeys
            return True
        needs_a_mind = self.optional or self.magic or any(s.optional or s.magic for s in self.steps)
        return not needs_a_mind and self.hook not in grammar.NOT_FOR_THE_HORDE

    @property
    def suits_an_eager_horde(self) -> bool:
        """S36: with `horde.optional_abilities` it also takes what is optional and free."""
        is_priced = self.magic or any(step.magic and not step.optional for step in self.steps)
        is_offered = self.hook not in grammar.NOT_FOR_THE_HORDE - grammar.FOR_AN_EAGER_HORDE
        return self.works_for_horde or (not self.used_by and not is_priced and is_offered)

    @property
    def phases(self) -> tuple[str, ...]:
        return self.condition.phase if self.condition else ()

    @property
    def is_pay_off(self) -> bool:
        """Whether it is an attached event's way off the board, open to either side."""
        leaves = any(s.verb == Verb.SEND and s.subject == "self" for s in steps_of(self.steps))
        return leaves and self.hook == Hook.ANY_TIME and not self.used_by

    def as_gift(self) -> Self:
        """S24: a restraint that another card lays on a unit holds the horde's too."""
        is_restraint = self.hook in grammar.RESTRAINTS and not self.used_by
        return self.model_copy(update={"used_by": "both"}) if is_restraint else self

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if bool(self.trait) == bool(self.when):
            raise ValueError("give either `trait`, or `when` with its `steps`.")
        grammar.check_mechanism(self.hook, self.given_keys)
        return self


Cards.model_rebuild()
Step.model_rebuild()
Ability = tuple[Mechanism, ...]


def steps_of(node: tuple[Amounts, ...]) -> Iterator[Step]:
    """Every step inside, at any depth."""
    return (part for part in parts_of(node) if isinstance(part, Step))


def references_of(ability: Ability) -> Iterator[tuple[str, str]]:
    """Each name that an ability mentions, after the key that does."""
    for part in parts_of(ability):
        if isinstance(part, (Cards, Step)) and part.marker:
            yield "marker", part.marker
        if isinstance(part, (Cards, Amounts)) and part.counter:
            yield "counter", part.counter
        if isinstance(part, Cards):
            yield from (("name", name) for name in part.names)
            yield from [("faction", part.faction)] if part.faction else []
            yield from [("ability", part.ability)] if part.ability else []
