"""Checks a card's whole ability, and all that its steps give."""

import functools
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

from sim.base.errors import InputError, located, tolerated
from sim.games.summoner_wars.abilities import grammar
from sim.games.summoner_wars.abilities.editions import foreign_words
from sim.games.summoner_wars.abilities.numbers import parts_of
from sim.games.summoner_wars.abilities.schema import Ability, Cards, Mechanism, Step, steps_of
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.checks.bearers import ONLY_GIVEN, ONLY_PRINTED, bearers_of
from sim.games.summoner_wars.checks.descriptions import (
    check_amount,
    check_cards,
    check_condition,
    check_party,
    check_squares,
)
from sim.games.summoner_wars.checks.horde import obstacle
from sim.games.summoner_wars.checks.scopes import (
    EVENTS,
    RULES,
    SIDES,
    STANDING,
    SUMMONED,
    UNITS,
    WALLS,
    Edition,
    Kinds,
    Party,
    Scope,
    a,
    opening_scope,
    party_of,
    piled,
    refusal,
)
from sim.games.summoner_wars.checks.spans import can_matter, when_it_happens
from sim.games.summoner_wars.checks.steps import after, check_step, going_on
from sim.games.summoner_wars.second.cards import SecondCard

_OFFERED = {hook for hook in Hook if Hook.PLAYED <= hook <= Hook.AS_IT_ATTACKS} - {Hook.ANY_TIME}
# Changes for the turn, each as a trait that matters when it does.
_FOR_THE_TURN = {
    Verb.BOOST: Hook.EXTRA_DICE,
    Verb.COPY: Hook.SILENCED,
    Verb.BORROW: Hook.SILENCED,
    Verb.EXTRA_MOVES: Hook.INSTEAD_OF_MOVING,
    Verb.LIMIT_ATTACKS: Hook.INSTEAD_OF_ATTACKING,
}


class _Gift(NamedTuple):
    step: Step
    giver: Party


def check_ability(card: CardFacts) -> None:
    is_vine = any(mechanism.hook == Hook.SNARES for mechanism in card.mechanisms)
    kind = ("Vine Wall" if is_vine else "wall") if card.wall else card.rank
    kinds, is_active = frozenset({kind}), isinstance(card, SecondCard) and card.active
    if isinstance(card, SecondCard) and card.is_unit and card.structure:
        kinds |= {"wall"}
    _check_mechanisms("mechanism", card.mechanisms, kinds, None, Edition(card.is_second, is_active))


def check_rule(ability: Ability) -> None:
    _check_mechanisms("", ability, RULES, None, Edition())


def check_range(card: CardFacts) -> None:
    """Traits about shooting, on a unit whose range leaves them nothing to do."""
    hooks = {part.hook for part in parts_of(card.mechanisms) if isinstance(part, Mechanism)}
    idle = {Hook.RANGED} if card.range == "ranged" else set()
    if card.range == "melee" and not hooks & {Hook.RANGED, Hook.REACH}:
        idle = {Hook.SHOOTS_OVER_UNITS}
        idle |= set() if Hook.ALSO_TARGETS in hooks else {Hook.ADJACENT_ONLY}
    for number, mechanism in enumerate(card.mechanisms, start=1):
        if mechanism.hook in idle and not mechanism.aura:
            cause = f"{mechanism.trait} changes nothing for a {card.range} unit"
            with located(f"mechanism, entry {number}"):
                raise refusal("trait", cause, "Change its `range`, or remove the trait.")


def _check_mechanisms(
    key: str, ability: Ability, kinds: Kinds, gift: _Gift | None, edition: Edition
) -> None:
    for number, mechanism in enumerate(ability, start=1):
        with (
            tolerated() if key == "mechanism" else nullcontext(),
            located(key and f"{key}, entry {number}"),
        ):
            _check_edition(mechanism, kinds, edition)
            # Once it is played, an active event works from beside the board, as a rule does.
            is_beside = edition.is_active and mechanism.hook != Hook.PLAYED
            is_beside &= bool(mechanism.which) or mechanism.hook not in grammar.PRICES
            holders = _holders(mechanism, RULES if is_beside else kinds, gift, edition)
            _check_company(mechanism, ability, holders)
            if not gift and not mechanism.aura:
                _check_printed_company(mechanism.hook, ability, holders)
            _check_keys(mechanism, gift)
            scope = opening_scope(mechanism.hook, holders, gift.giver if gift else None)
            scope = scope if gift else _timed(scope, ability)
            scope = replace(scope, names_phases=bool(mechanism.phases), edition=edition)
            if not edition.is_second:
                _check_phases(mechanism)
            elif mechanism.hook == Hook.CARD_MOVED:  # N19
                scope = replace(scope, other=Party(STANDING))
            _check_life(mechanism)
            if mechanism.to:
                check_squares(mechanism.to, scope)
            if mechanism.hook in grammar.PRICES:
                _check_price(mechanism, scope, gift)
            elif mechanism.hook == Hook.SUMMON_TO:
                check_party(
                    "which", mechanism.which, replace(scope, other=piled(SUMMONED)), "other"
                )
            elif mechanism.trait:
                check_cards("which", mechanism.which, replace(scope, other=None))
            elif scope.other and mechanism.which:
                check_party("which", mechanism.which, scope, "other")
                scope = replace(scope, other=scope.other.narrowed(mechanism.which))
            check_condition(mechanism.condition, scope)
            check_amount(mechanism, scope)
            _check_steps("steps", mechanism.steps, scope, ())
            _check_users(mechanism)


def _check_edition(mechanism: Mechanism, kinds: Kinds, edition: Edition) -> None:
    if words := foreign_words((mechanism,), edition.is_second):
        own, other = ("second", "first") if edition.is_second else ("first", "second")
        raise InputError(
            f"`{words[0]}` is a word of the {other} edition, and this card is of the {own}. "
            f"See docs/{'second-edition' if edition.is_second else 'cards'}.md for its words."
        )
    is_waiting = mechanism.hook in grammar.WATCHING and kinds == EVENTS and not edition.is_active
    if edition.is_second and is_waiting:
        raise refusal("when", "no event is played as a reaction (N39)", "Make it `active`.")


def _check_phases(mechanism: Mechanism) -> None:
    if not mechanism.condition:
        return
    with located("if"):
        turns, phases = when_it_happens(mechanism.hook)
        if never := [phase for phase in mechanism.phases if phase not in phases]:
            mend = f"Name {' or '.join(phases)}, or use another `when`." if phases else "Remove it."
            raise refusal("phase", f"this never happens in the {never[0]} phase", mend)
        if mechanism.condition.own_turn not in (None, *turns):
            raise refusal("own_turn", "this happens only in its own side's turn")


def _check_life(mechanism: Mechanism) -> None:
    """Life that hung on life could go up and down for ever."""
    parts = parts_of(mechanism) if mechanism.hook in (Hook.EXTRA_LIFE, Hook.LESS_LIFE) else ()
    for part in parts:
        if isinstance(part, Cards) and (keys := part.given_keys & {"min_life", "sturdiest"}):
            raise InputError(
                f"`{min(keys)}` reads the life that this trait changes. Use `min_wounds`."
            )


def _check_price(mechanism: Mechanism, scope: Scope, gift: _Gift | None) -> None:
    """Without `which` it is about the card's own price, which is read in the hand."""
    kinds = scope.own.kinds
    if mechanism.per == "steps":
        raise refusal("per", "nothing has moved when cards are paid for", "Count something else.")
    if not mechanism.which:
        if gift or not kinds & (SUMMONED | EVENTS):
            raise InputError(
                f"the trait {mechanism.trait} needs `which` here: whose price. Add it."
            )
        own = piled(kinds, "friend")
        check_condition(mechanism.condition, replace(scope, own=own))
        check_amount(mechanism, replace(scope, own=own))
        return
    if kinds == EVENTS and not gift:
        mend = 'Grant it to card = "own_side", or remove it for this event\'s own price.'
        raise refusal("which", "an event is not on the board to change other prices", mend)
    check_party("which", mechanism.which, replace(scope, other=piled(SUMMONED | EVENTS)), "other")
    if mechanism.which.piles:
        with located("which"):
            raise refusal("in", "a price holds wherever the card comes from")


def _key(mechanism: Mechanism) -> str:
    return "trait" if mechanism.trait else "when"


def _holders(mechanism: Mechanism, kinds: Kinds, gift: _Gift | None, edition: Edition) -> Kinds:
    """Of the cards that get it, those for which it counts."""
    hook, key = mechanism.hook, _key(mechanism)
    name = hook.name.lower()
    if hook in ONLY_GIVEN and not gift:
        raise InputError(f"`{key}`: only a step can give {name}. Put it in the `gives` of a grant.")
    if hook in ONLY_PRINTED and gift:
        raise refusal(key, f"{name} counts only where it is printed", "Put it on the card itself.")
    if mechanism.aura:
        if not kinds & (STANDING | RULES):
            mend = "Give the trait with a grant to `every` such card."
            raise refusal("aura", f"{a(kinds)} is not on the board to cast it", mend)
        caster = piled(RULES) if kinds == RULES else Party(kinds & STANDING)
        check_cards("aura", mechanism.aura, Scope(hook, caster))
        kinds = party_of(mechanism.aura).kinds
    if edition.is_second and hook == Hook.SUMMON_BESIDE and kinds & STANDING:  # N19
        return kinds & STANDING
    if holders := kinds & bearers_of(hook):
        return holders
    does = "applies" if mechanism.trait else "happens"
    mend = f"It is for {a(bearers_of(hook))}."
    if kinds <= EVENTS | SIDES and bearers_of(hook) & STANDING:
        mend += " Give it to one with a grant, or to `every` one."
    elif mechanism.trait and kinds <= WALLS | RULES:
        mend += " An `aura` hands it to units."
    whom = "a unit" if kinds <= UNITS and not bearers_of(hook) & UNITS else a(kinds)
    raise refusal("aura" if mechanism.aura else key, f"{name} never {does} to {whom}", mend)


def _check_company(mechanism: Mechanism, ability: Ability, holders: Kinds) -> None:
    """Some mechanisms only answer another."""
    hook, hooks = mechanism.hook, {each.hook for each in ability}
    if hook == Hook.STOPPED_ON and Hook.GATEWAY not in hooks:
        raise refusal("when", "no unit may stop on this card", "Add the trait gateway.")
    is_a_wall = holders & WALLS or hooks & {Hook.ACTS_AS_WALL, Hook.SUMMON_BESIDE}
    if hook == Hook.NO_SUMMONING and not is_a_wall:
        raise refusal("trait", "nobody is summoned beside this unit", "Give it to a wall.")
    attaches = any(step.verb == Verb.ATTACH for step in steps_of(ability))
    if hook == Hook.ANY_TIME and holders == EVENTS and not attaches:
        mend = 'Write "played", or a moment that an event answers from the hand.'
        raise refusal("when", "an event offers any_time only once it is attached", mend)
    attacks = any(step.verb == Verb.ATTACK for step in steps_of(mechanism.steps))
    if hook == Hook.AS_IT_ATTACKS and not attacks:
        mend = 'Add an attack step, or write "instead_of_attacking".'
        raise refusal("when", "its steps make no attack", mend)


def _check_printed_company(hook: Hook, ability: Ability, holders: Kinds) -> None:
    """A gift may find these on the card that receives it."""
    hooks = {part.hook for part in parts_of(ability) if isinstance(part, Mechanism)}
    if hook == Hook.PIERCES and not hooks & {Hook.SHOOTS_OVER_UNITS, Hook.ALSO_TARGETS}:
        mend = "Add the trait shoots_over_units."
        raise refusal("trait", "no unit is ever between this one and its target", mend)
    if hook == Hook.DESTROYS and holders == {"wall"} and not _harms(ability):
        raise refusal("when", "this wall harms nobody", "Give it a trigger that wounds.")


def _harms(ability: Ability) -> bool:
    """Whether it can destroy a card other than by attacking."""
    steps = steps_of(tuple(m for m in ability if m.hook != Hook.DESTROYS))
    has_trait = any(m.hook in (Hook.TRAMPLES, Hook.SNARES) for m in ability)
    return has_trait or any(step.verb in (Verb.WOUND, Verb.DESTROY) for step in steps)


def _timed(scope: Scope, ability: Ability) -> Scope:
    """For a printed ability, which shows all that its card does."""
    if scope.hook == Hook.ROLLED:
        steps = steps_of(tuple(m for m in ability if m.hook != Hook.ROLLED))
        return replace(scope, in_its_attack=all(step.verb != Verb.ROLL for step in steps))
    by_attack = scope.hook == Hook.DESTROYS and not _harms(ability)
    if not by_attack and scope.hook != Hook.AFTER_ATTACKING:
        return scope
    attacks_again = any(step.verb == Verb.ATTACK for step in steps_of(ability))
    return replace(scope, in_its_attack=True, has_attacked=not attacks_again)


def _check_keys(mechanism: Mechanism, gift: _Gift | None) -> None:
    hook = mechanism.hook
    if mechanism.at_once and hook in _OFFERED:
        raise refusal("at_once", "its user chooses when this happens")
    is_scaled = mechanism.per or (gift and gift.step.per)
    if hook == Hook.REACH and mechanism.amount is None and not is_scaled:
        raise InputError("the trait reach needs `spaces`. Add it.")
    if not gift:
        return
    if hook == Hook.SPARES_SOURCE and not gift.giver.kinds & STANDING:
        raise refusal("trait", "nobody can attack the event that gives it", "Use cannot_attack.")
    if hook == Hook.SUMMONED and not gift.step.every:
        raise refusal("when", "that card is on the board already", "Give it to `every` such card.")
    if hook == Hook.EFFECT_ENDS and (gift.step.lasts != "next_turn" or gift.step.every):
        mend = 'Grant it to single cards, with until = "next_turn".'
        raise refusal("when", "only a card's gift that lasts to the next turn sets it off", mend)


def _check_users(mechanism: Mechanism) -> None:
    if mechanism.used_by and mechanism.hook == Hook.SNARES:
        raise refusal("used_by", "a Vine Wall snares both sides")
    cause = obstacle(mechanism, every_step=mechanism.used_by == "horde")
    if cause and mechanism.used_by in ("horde", "both"):
        mend = 'Write used_by = "player", and give the horde a mechanism that it can follow.'
        raise refusal("used_by", f"{cause} (S19, S23)", mend)


def _check_steps(key: str, steps: Sequence[Step], scope: Scope, outer: Sequence[Step]) -> Scope:
    """`outer` are the steps that follow in the lists around this one."""
    for number, step in enumerate(steps, start=1):
        following = (*steps_of(tuple(steps[number:])), *outer)
        inner = tuple(steps_of((*step.then, *step.otherwise)))
        with located(f"{key}, entry {number}"):
            if step.verb in (Verb.ROLL, Verb.PICK) and number == len(steps) and not inner:
                mend = "Put the steps that depend on it after it, in the same list."
                raise refusal("do", f"no step follows this {step.verb.name.lower()}", mend)
            subject = check_step(step, scope, (*inner, *following))
            if step.gives:
                _check_mechanisms(
                    "gives",
                    step.gives,
                    subject.kinds,
                    _Gift(step, scope.own),
                    Edition(scope.edition.is_second),
                )
            if not scope.edition.is_second:  # its phases come in another order
                _check_span(step, scope, subject, (*inner, *following))
            done = after(step, scope, subject)
            failed = done if step.verb == Verb.ROLL else replace(scope, each=None)
            lists = [("then", step.then, done), ("else", step.otherwise, failed)]
            lists += [(f"one_of, entry {n}", each, done) for n, each in enumerate(step.one_of, 1)]
            ends = [_check_steps(*each, following) for each in lists if each[1]]
            scope = going_on(step, scope, subject, ends)
    return scope


def _check_span(step: Step, scope: Scope, subject: Party, later: Sequence[Step]) -> None:
    moment = Hook.AFTER_ATTACKING if scope.in_its_attack else scope.hook
    moment = Hook.OWN_TURN if scope.names_phases and moment == Hook.PLAYED else moment
    is_for_dice = step.verb == Verb.BOOST or (
        step.verb == Verb.GRANT and all(m.hook <= Hook.PIERCES and not m.aura for m in step.gives)
    )
    if scope.has_attacked and step.subject == "self" and is_for_dice:
        moment = Hook.AFTER_ATTACKS  # its attack for this turn is over
    if step.verb in _FOR_THE_TURN:
        side = subject.side if step.verb == Verb.BOOST else None
        helped = () if step.verb in (Verb.EXTRA_MOVES, Verb.LIMIT_ATTACKS) else later
        if not can_matter(moment, _FOR_THE_TURN[step.verb], "turn", side, helped):
            cause = f"{step.verb.name.lower()} lasts for this turn, in which it cannot matter"
            raise refusal("do", cause, 'Use another `when`, or a grant with until = "next_turn".')
    if step.verb != Verb.GRANT:
        return
    if step.until == "attack" and subject.kinds == SIDES:
        raise refusal("until", "a side makes no attack of its own", 'Write "phase" or "turn".')
    for gift in step.gives if step.until != "game" and (step.turns or 1) == 1 else ():
        side = None if gift.aura else subject.side
        lasts = functools.partial(can_matter, moment, gift.hook, side=side, later=later)
        if gift.hook != Hook.EFFECT_ENDS and not lasts(step.lasts):
            longer = filter(lasts, ("turn", "next_turn"))
            mend = next((f'Write until = "{until}".' for until in longer), "Use another `when`.")
            raise InputError(
                f'`until` is "{step.lasts}", so what is given at {scope.hook.name.lower()} ends '
                f"before {gift.hook.name.lower()} can matter. {mend}"
            )
