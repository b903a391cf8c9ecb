"""The numbers that may change, and whose they are."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sim.ai.players import sides_of
from sim.base.knobs import Value
from sim.batch.jobs import Arm
from sim.contract.game import Setup
from sim.lab.card_numbers import cards_of, dials_near, is_the_automatons_too, sign_of, split
from sim.lab.descent import Dial, dial_of

_LIMIT = "turn_limit"  # it ends games without changing who is ahead


class Candidates(NamedTuple):
    own: list[dict[str, Dial]]  # for each deck: what changes no other deck's cards
    shared: dict[str, Dial]


def candidates(arms: Sequence[Arm], ranges: Mapping[str, Sequence[Value]] | None) -> Candidates:
    """Without `ranges`: each deck's own cards, or failing any, the cards or the rules of all."""
    setups = [arm.entries[0].setup for arm in arms]
    decks = {_name(s): s for arm in arms for entry in arm.entries for s, _ in sides_of(entry)}
    numbers = {name: setup.game.numbers_in_play(setup) for name, setup in decks.items()}
    cards = cards_of(setups[0])
    held = {name: {split(knob, cards)[0] or knob for knob in own} for name, own in numbers.items()}

    def is_own(knob: str, setup: Setup) -> bool:
        holders = [name for name in held if (split(knob, cards)[0] or knob) in held[name]]
        is_twin = is_the_automatons_too(setup, knob, numbers[_name(setup)])
        return holders == [_name(setup)] and not is_twin

    if ranges is not None:
        starts = {knob: n for own in numbers.values() for knob, n in own.items()}
        dials = {
            knob: dial_of(values, starts.get(knob, setups[0].variant[knob]))
            for knob, values in ranges.items()
        }
        own = [
            {k: d._replace(sign=sign_of(s, k, cards)) for k, d in dials.items() if is_own(k, s)}
            for s in setups
        ]
        return Candidates(own, {k: d for k, d in dials.items() if not any(k in o for o in own)})
    of_cards = [{k: n for k, n in numbers[_name(s)].items() if split(k, cards)[0]} for s in setups]
    own = [
        dials_near(setup, {k: n for k, n in each.items() if is_own(k, setup)}, cards)
        for setup, each in zip(setups, of_cards, strict=True)
    ]
    if any(own):
        return Candidates(own, {})
    rules = {k: n for k, n in numbers[_name(setups[0])].items() if k != _LIMIT}
    return Candidates(own, dials_near(setups[0], of_cards[0] or rules, cards))


def _name(setup: Setup) -> tuple[str, str]:
    return setup.faction, setup.deck.name
