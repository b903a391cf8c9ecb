"""Describes a card to the value function by its numbers and mechanisms, never by its name."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from policies.summoner_wars.ability_effects import steps_of
from sim.ai.network import MOST_TRAITS, TRAITS, Traits
from sim.games.summoner_wars.abilities.tables import Mechanism
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Verb, Wanted
from sim.games.summoner_wars.engine.state import Printed, Rules
from sim.kernel.primitives import each_bit

_MOST_ATTACK = 4
_MOST_LIFE = 8
_MOST_COST = 8
# The words that the shipped value functions have rows for, in their order.
_WORDS = json.loads((Path(__file__).parent / "weights/words.json").read_bytes())
_NAMES = [
    *(("rank", rank) for rank in Rank),
    *(("ranged", rank) for rank in (Rank.SUMMONER, Rank.CHAMPION, Rank.COMMON)),
    *(("attack", dice) for dice in range(_MOST_ATTACK + 1)),
    *(("life", life) for life in range(1, _MOST_LIFE + 1)),
    *(("cost", cost) for cost in range(_MOST_COST + 1)),
    *((name, 0) for name in ("dice", "lives", "price", "mutation", "vine", "aura", "priced")),
    *((name, 0) for name in ("conditional", "several")),
    *(("acts on", whom) for whom in (Wanted.YES, Wanted.NO)),
    *(("hook", Hook[word.upper()]) for word in _WORDS["hook"]),
    *(("verb", Verb[word.upper()]) for word in _WORDS["verb"]),
]
_INDEX: dict[tuple[str, int], int] = {name: index for index, name in enumerate(_NAMES)}
assert len(_INDEX) <= TRAITS


def write_traits(traits: Traits, rules: Rules, card: Printed) -> None:
    amounts = dict.fromkeys(_kinds(rules, card), 1.0)
    amounts |= {("dice", 0): card.attack / 2, ("lives", 0): card.life / 4}
    amounts |= {("price", 0): card.cost / 4}
    listed = Counter(
        {name: amount for name, amount in amounts.items() if amount and name in _INDEX}
    )
    for place, (name, amount) in enumerate(listed.most_common(MOST_TRAITS)):
        traits.indices[place], traits.amounts[place] = _INDEX[name], amount
        traits.count = place + 1


def _kinds(rules: Rules, card: Printed) -> Iterator[tuple[str, int]]:
    yield "rank", card.rank
    if card.rank <= Rank.COMMON:
        yield "attack", min(card.attack, _MOST_ATTACK)
        yield "life", min(card.life, _MOST_LIFE)
        yield "cost", min(card.cost, _MOST_COST)
        yield from [("ranged", card.rank)] * card.ranged
    yield from [("mutation", 0)] * card.is_mutation + [("vine", 0)] * card.is_vine
    for index in each_bit(card.abilities):
        yield from _parts(rules, rules.mechanisms[index])


def _parts(rules: Rules, mechanism: Mechanism) -> Iterator[tuple[str, int]]:
    yield "hook", mechanism.hook
    marks = {"aura": mechanism.aura, "priced": mechanism.magic}
    marks["conditional"] = mechanism.condition.is_set
    yield from ((name, 0) for name, is_so in marks.items() if is_so)
    for step in steps_of(rules, mechanism) if mechanism.hook >= Hook.PLAYED else ():
        yield "verb", step.verb
        yield from [("several", 0)] * (step.times > 1)
        if rules.filters[step.cards].friend:
            yield "acts on", rules.filters[step.cards].friend
        yield from (("hook", rules.mechanisms[given].hook) for given in each_bit(step.gives))
