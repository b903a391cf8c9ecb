"""A card, a mechanism or a step as named traits: by its numbers and its words, never its name."""

import functools
from collections.abc import Iterator

from sim.ai.learned.encoding import word_for
from sim.ai.learned.models import Traits, at_least, identity_of
from sim.games.summoner_wars.abilities.numbers import parts_of
from sim.games.summoner_wars.abilities.schema import Ability
from sim.games.summoner_wars.abilities.tables import Amount, Mechanisms, Step
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank, Subject, Verb, Wanted, Zone
from sim.games.summoner_wars.engine.state import Printed, Rules
from sim.kernel.primitives import each_bit

_LARGEST = 8  # of an amount
_A_WORD = 0.25  # there are many to an ability, and training moves the row of each
_NAMES = ("faction", "name", "named", "ability", "counter", "marker")


@functools.lru_cache(maxsize=1024)
def word_traits(ability: Ability) -> Traits:
    """Every key and every word that it is written with, straight from the card file's form."""
    traits = {}
    for part in parts_of(ability):
        for key, value in part:
            if value == type(part).model_fields[key].default or key in ("do", "trait", "when"):
                continue
            for each in value if isinstance(value, tuple) and key not in _NAMES else [value]:
                is_word = isinstance(each, (str, bool)) or key == "row"
                name = f"word {key}={each}" if is_word and key not in _NAMES else f"word {key}"
                size = min(each, _LARGEST) / 4 if type(each) is int and not is_word else 0
                traits[name] = _A_WORD * (1 + size)
    return traits


def card_traits(rules: Rules, card: Printed, usable: Mechanisms) -> Traits:
    rank = word_for(Rank(card.rank))
    traits = {rank: 1.0, "mutation": card.is_mutation, "vine": card.is_vine}
    traits |= at_least("life", card.life, 9)
    if card.rank <= Rank.COMMON:
        traits |= at_least("attack", card.attack, 5) | at_least("cost", card.cost, 8)
        traits |= {"ranged": card.ranged, f"ranged {rank}": card.ranged}
        traits |= {"ranged dice": card.ranged * min(card.attack, _LARGEST) / 2}
    elif rules.is_second:
        traits |= at_least("cost", card.cost, 8) | {"active": card.is_active}
    traits |= {"structure": 1.0} if card.is_structure else {}
    does: dict[str, float] = {}
    for index in each_bit(card.abilities & usable):
        does |= mechanism_traits(rules, index)
    return traits | does | identity_of(does)


def mechanism_traits(rules: Rules, index: int) -> dict[str, float]:
    mechanism = rules.mechanisms[index]
    hook = word_for(Hook(mechanism.hook))
    traits = {hook: 1.0} | _amount(hook, mechanism.amount)
    flags = {"aura": mechanism.aura, "if": mechanism.condition.is_set, "may": mechanism.optional}
    traits |= {flag: 1.0 for flag, is_so in flags.items() if is_so}
    numbers = {"price": mechanism.magic / 2, f"{hook} roll": mechanism.roll / 4}
    traits |= {name: min(number, 3.0) for name, number in numbers.items() if number}
    for place in steps_under(rules, index):
        traits |= step_traits(rules, rules.steps[place])
    return traits


def step_traits(rules: Rules, step: Step) -> dict[str, float]:
    verb, cards = word_for(Verb(step.verb)), rules.filters[step.cards]
    whom = Wanted(cards.friend) if step.cards else Subject(step.subject)
    words: list[object] = [f"do {verb}", (verb, "on", whom)]
    words += [(verb, "to", Zone(step.zone))] * bool(step.zone)
    words += [("from", Zone(zone)) for zone in (step.source, cards.zone) if zone]
    words += [("gives", Hook(rules.mechanisms[given].hook)) for given in each_bit(step.gives)]
    flags = {"several": step.times > 1, "all": step.subject == Subject.ALL, "pays": step.magic}
    flags |= {"step if": step.condition.is_set, "near": cards.is_positional, "free": step.free}
    words += [flag for flag, is_so in flags.items() if is_so]
    return dict.fromkeys(map(word_for, words), 1.0) | _amount(f"do {verb}", step.amount)


def _amount(name: str, amount: Amount) -> dict[str, float]:
    traits = {f"{name} amount": min(amount.base, _LARGEST) / 3} if amount.base else {}
    return traits | ({"scaled": 1.0} if amount.per or amount.cards else {})


def steps_under(rules: Rules, index: int) -> Iterator[int]:
    """The places of a mechanism's steps, nested ones too."""
    mechanism = rules.mechanisms[index]
    lists = [mechanism.first_step] if mechanism.hook >= Hook.PLAYED else []
    for place in lists:
        while (step := rules.steps[place]).verb != Verb.END:
            yield place
            options = range(step.options, step.options + step.amount.base) if step.options else ()
            lists += filter(None, [step.then, step.otherwise])
            lists += [rules.steps[option].then for option in options]
            place += 1
