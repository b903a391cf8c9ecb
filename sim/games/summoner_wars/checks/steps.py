"""Checks one step against what has gone before it and what is still to come."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sim.games.summoner_wars.abilities.schema import Cards, Step
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.checks.descriptions import (
    check_amount,
    check_cards,
    check_condition,
    check_squares,
)
from sim.games.summoner_wars.checks.scopes import (
    CARDS,
    EVENTS,
    SIDES,
    STANDING,
    SUMMONED,
    UNITS,
    Party,
    Scope,
    a,
    party_of,
    refusal,
)

# What each verb acts on. The others act on no card.
_ON_THE_BOARD = {
    **{verb: STANDING for verb in Verb if Verb.WOUND <= verb <= Verb.REDIRECT},
    **dict.fromkeys((Verb.SACRIFICE, Verb.GRANT, Verb.ATTACH), STANDING),
    **dict.fromkeys((Verb.ADD_COUNTERS, Verb.SPEND_COUNTERS, Verb.REMOVE_MARKER), STANDING),
    Verb.FORCE: STANDING - {"Vine Wall"},
    **dict.fromkeys((Verb.SWAP, Verb.MOVE, Verb.ATTACK, Verb.COPY, Verb.BOOST), UNITS),
    **dict.fromkeys((Verb.CONTROL, Verb.BORROW), SUMMONED),
}
_ACTS_ON = _ON_THE_BOARD | {
    Verb.PICK: CARDS,
    Verb.CANCEL: EVENTS,
    Verb.SEND: CARDS,
    Verb.PLACE: STANDING,
    Verb.SUMMON: SUMMONED,
}
_REPEATABLE = {
    Verb.WOUND,
    Verb.HEAL,
    Verb.PLACE,
    Verb.MOVE,
    Verb.ATTACK,
    Verb.BOOST,
    Verb.GRANT,
    Verb.FORCE,
    Verb.REROLL,
    Verb.CHANGE_DIE,
    Verb.ADD_COUNTERS,
}
_SHIFTING = {
    *(Verb.WOUND, Verb.DESTROY, Verb.SEND, Verb.SACRIFICE),
    *(Verb.PLACE, Verb.SWAP, Verb.FORCE, Verb.MOVE, Verb.ATTACK),
}
# The card that is about to be wounded at each moment.
_THREATENED = {
    Hook.ABOUT_TO_BE_WOUNDED: "self",
    Hook.CARD_THREATENED: "other",
    Hook.ABOUT_TO_DESTROY: "other",
}
_MAY_HAVE_LEFT = {
    "vacated": {
        *(Hook.AFTER_ATTACKING, Hook.DESTROYS, Hook.CARD_MOVED, Hook.CARD_DESTROYED),
        Hook.EFFECT_ENDS,
    },
    "own_vacated": {Hook.AFTER_MOVING, Hook.AFTER_MOVED, Hook.WOUNDED_BY_ATTACK, Hook.DESTROYED},
}


def check_step(step: Step, scope: Scope, later: Sequence[Step]) -> Party:
    """Returns what it acts on. `later` are all the steps that may run after it."""
    check_condition(step.condition, scope)
    check_amount(step, scope)
    subject = _subject(step, scope)
    holds_boosts = scope.edition.is_active and step.subject == "self"  # N44
    if not (holds_boosts and step.verb in (Verb.ADD_COUNTERS, Verb.SPEND_COUNTERS)):
        _check_subject(step, subject)
    _check_second(step, scope)
    _check_own_part(step, scope)
    _check_moment(step, scope, later)
    _check_piles(step, subject)
    _check_targets(step, replace(scope, it=None if step.verb == Verb.GROW else subject))
    _check_options(step, scope, subject)
    if step.verb == Verb.FORCE:
        _check_force(step, scope)
    return subject


def _subject(step: Step, scope: Scope) -> Party:
    if cards := step.pick or step.all or step.every:
        check_cards(step.subject, cards, scope, in_piles=not step.every)
        return party_of(cards)
    if step.card.endswith("_side"):
        return Party(SIDES, "friend" if step.card == "own_side" else "enemy")
    return scope.named("card", step.card)


def _check_subject(step: Step, subject: Party) -> None:
    verb, name = step.verb, step.verb.name.lower()
    if verb not in _ACTS_ON or subject.kinds == SIDES:
        return
    is_described = bool(step.pick or step.all or step.every)
    key = step.subject if is_described else "do" if step.card == "self" else "card"
    whom = "this card" if key == "do" else "that"
    mend = "Name another card with `card`, `pick` or `all`."
    if not subject.kinds & _ACTS_ON[verb]:
        cause = f"{name} acts on {a(_ACTS_ON[verb])}, and {whom} is {a(subject.kinds)}"
        raise refusal(key, cause, mend)
    if (verb in _ON_THE_BOARD or step.card == "each") and not subject.may_stand:
        cause = f"{name} acts on a card on the board, and {whom} is not there"
        raise refusal("in" if is_described else key, cause, mend)
    if verb == Verb.SUMMON and not subject.may_be_piled:
        mend = 'Pick one with `in`, such as in = ["hand"].'
        raise refusal(key, "a card on the board cannot be summoned", mend)
    if verb in (Verb.CONTROL, Verb.BORROW) and subject.side == "friend":
        raise refusal(key, "that card is its user's already", "Name an enemy.")


def _check_second(step: Step, scope: Scope) -> None:
    """The words of the second edition."""
    needs = {"do": step.verb == Verb.KEEP, "until": step.until == "active", "binds": step.binds}
    for key, is_needed in needs.items():
        if is_needed and not scope.edition.is_active:
            raise refusal(key, "this is no active event", "Give the event active = true.")
    if step.verb == Verb.KEEP and scope.hook != Hook.TURN_STARTS:
        raise refusal("do", "it is not about to be discarded", 'Use when = "turn_starts".')
    if step.verb == Verb.WEAKEN and scope.hook not in (Hook.TARGETS, Hook.CARD_TARGETS):
        raise refusal("do", "no attack is about to be rolled", 'Use when = "card_targets".')
    if step.spend and not (scope.own.may_stand or scope.edition.is_active):
        raise refusal("spend", "this card holds no boosts then", "Use `magic`, or remove it.")
    if step.abilities_of:
        scope.named("abilities_of", step.abilities_of)


def _check_own_part(step: Step, scope: Scope) -> None:
    """Some steps involve this card as well as the one that they act on."""
    verb, own = step.verb, scope.own
    if verb == Verb.ATTACH and own.kinds != EVENTS and not scope.edition.is_second:
        raise refusal("do", "only an event can be attached", "Use a grant.")
    needs_a_unit = verb == Verb.COPY or (verb == Verb.SWAP and not step.at)
    if needs_a_unit and not (own.may_stand and own.kinds & UNITS):
        mend = "Name the other unit with `at`." if verb == Verb.SWAP else "Give it to a unit."
        raise refusal("do", f"{verb.name.lower()} needs this card to be a unit on the board", mend)
    uses = {"do": verb == Verb.REDIRECT, "through": step.through, "pile": step.pile == "beneath"}
    for key, is_used in uses.items():
        if is_used and not own.may_stand:
            raise refusal(key, "it needs this card to be on the board", "Give it to a unit.")
        if is_used and step.subject == "self" and verb != Verb.TRANSFER:
            raise refusal(key, "it needs a card other than this one", "Name one with `card`.")
    if step.through and step.all:
        raise refusal("through", "`all` has no single target", "Use `pick`, or remove it.")


def _check_moment(step: Step, scope: Scope, later: Sequence[Step]) -> None:
    verb, hook = step.verb, scope.hook
    if verb in (Verb.PREVENT, Verb.REDIRECT):
        victim = _THREATENED.get(hook)
        if not victim or (verb == Verb.REDIRECT and victim == "self"):
            moments = [
                h for h, word in _THREATENED.items() if verb == Verb.PREVENT or word != "self"
            ]
            mend = f"Use it with `when` {' or '.join(h.name.lower() for h in moments)}."
            raise refusal("do", "no such wounds are about to be placed then", mend)
        if step.card in ("self", "other") and step.card != victim:
            raise refusal("card", "no wounds threaten that card", f'Write card = "{victim}".')
    if verb == Verb.CANCEL and (hook, step.card) != (Hook.EVENT_PLAYED, "other"):
        mend = 'Use it with when = "event_played" and card = "other".'
        raise refusal("do", "that is no event being played", mend)
    if verb in (Verb.REROLL, Verb.CHANGE_DIE) and hook not in (Hook.ROLLED, Hook.CARD_ROLLED):
        mend = 'Use it with when = "rolled" or "card_rolled".'
        raise refusal("do", "no dice have just been rolled then", mend)
    if verb == Verb.SACRIFICE and not (
        hook == Hook.INSTEAD_OF_SUMMONING and any(s.verb == Verb.SUMMON for s in later)
    ):
        mend = 'Use it with when = "instead_of_summoning", before a summon step.'
        raise refusal("do", "a sacrifice only cheapens this card's summon", mend)
    if verb == Verb.REVEAL and not later:
        raise refusal("do", "no step follows to use the revealed cards", "Add one.")
    if step.same_die and not scope.has_die:
        raise refusal("same_die", "no step before it rolls a die")
    if verb == Verb.ROLL and step.roll is None and step.specials is None:
        if step.otherwise:
            raise refusal(
                "else", "a roll without `roll` never fails", "Add `roll`, the face needed."
            )
        if not any(s.per == "number" or s.same_die for s in later):
            mend = 'Add `roll`, the face needed, or read the die with per = "number".'
            raise refusal("do", "nothing reads this die", mend)


def _check_piles(step: Step, subject: Party) -> None:
    if step.pile in ("top", "bottom") and not subject.may_be_revealed:
        mend = 'Reveal cards, and pick one with in = ["revealed"].'
        raise refusal("pile", "only a revealed card goes to the top or the bottom", mend)
    if step.source and step.source == step.pile:
        raise refusal("pile", "the cards come from that pile", "Name another.")
    if step.verb == Verb.PLACE and step.wounds and not subject.may_be_piled:
        raise refusal("wounds", "a card on the board keeps its wounds", "Add a wound step.")


def _check_targets(step: Step, scope: Scope) -> None:
    for key, cards in (("at", step.at), ("onto", step.onto)):
        check_cards(key, cards, scope)
        wanted = (
            STANDING
            if step.verb in (Verb.ATTACK, Verb.FORCE)
            else UNITS
            if key == "at"
            else SUMMONED
        )
        if cards and not party_of(cards).kinds & wanted:
            raise refusal(key, f"it needs {a(wanted)}", "Name such cards.")
    if step.to and step.onto:
        raise refusal("to", "`onto` already says where", "Keep one of them.")
    if isinstance(step.to, Cards):
        check_squares(step.to, scope)
    elif step.to and step.verb == Verb.MOVE:
        mend = 'Describe them, such as to = { adjacent = true, of = "other" }, or use place.'
        raise refusal("to", "a move ends on squares that are described, not named", mend)
    elif step.to:
        _check_named_square(step, step.to, scope)


def _check_force(step: Step, scope: Scope) -> None:
    if step.direction in ("away", "toward"):
        if not scope.named("of", step.of).has_square:
            mend = 'Name a card on the board with `of`, such as "summoner".'
            raise refusal("direction", "the card that it counts from is not on the board", mend)
        if step.subject == step.of:
            mend = "Name another with `of`."
            raise refusal("direction", "it counts from the very card that is forced", mend)
    elif keys := step.given_keys & {"of", "straight"}:
        raise refusal(min(keys), "its direction counts from no card", 'Write "away" or "toward".')
    if step.at and step.obstacle != "pass":
        raise refusal("at", "it names the cards to pass", 'Add obstacle = "pass".')
    if step.wounds and step.obstacle == "fail":
        raise refusal(
            "wounds", "a force that fails runs into nothing", "Choose another `obstacle`."
        )


def _check_named_square(step: Step, square: str, scope: Scope) -> None:
    party = scope.named("to", "self" if square == "own_vacated" else "other")
    mend = 'Describe the squares, such as to = { adjacent = true, of = "summoner" }.'
    if not party.has_square or (square.endswith("_other") and not party.may_stand):
        raise refusal("to", "that card has no square then", mend)
    if square == "under_other" and step.verb != Verb.GROW:
        raise refusal("to", "only a Vine Wall grows under a unit", mend)
    stays = square in _MAY_HAVE_LEFT and scope.hook not in _MAY_HAVE_LEFT[square]
    if stays and not scope.has_shifted:
        raise refusal("to", "that card has not left its square", mend)


def _check_options(step: Step, scope: Scope, subject: Party) -> None:
    verb = step.verb
    if step.free and step.discount:
        raise refusal("discount", "the summon is `free`", "Keep one of them.")
    if step.by == "enemy" and not step.asks and not step.magic:
        raise refusal("by", "this step has nothing to choose or to pay")
    if step.times and not (step.pick or step.all or step.card == "each" or verb in _REPEATABLE):
        raise refusal("times", "this can happen to a card only once")
    is_for_many = step.every or step.card.endswith("_side") or (step.all and verb == Verb.WOUND)
    priced = subject if verb in _ACTS_ON else None
    priced = scope.picked or priced if step.subject == "self" else priced
    if step.magic == "cost" and (is_for_many or not priced or not priced.kinds & UNITS):
        raise refusal("magic", "no one unit is picked whose cost it could be", "Give a number.")
    never_fails = is_for_many or verb in (Verb.SHUFFLE, Verb.EXTRA_MOVES, Verb.LIMIT_ATTACKS)
    if step.otherwise and never_fails and not step.given_keys & {"if", "optional", "magic"}:
        raise refusal("else", "this step never fails", "Add an `if`, or remove it.")
    if step.replaces and step.card.endswith("_side"):
        raise refusal("replaces", "a side has no printed ability")


def after(step: Step, scope: Scope, subject: Party) -> Scope:
    """The scope in the step's `then`."""
    verb = step.verb
    spends_all = verb == Verb.SPEND_COUNTERS and step.counters is None
    is_many = step.subject in ("pick", "all", "each")
    subject = _as_left(verb, subject)
    if (is_many or verb == Verb.PICK) and not (step.all and verb == Verb.WOUND):
        is_series = step.times or step.subject != "pick"
        earlier = scope.picked or (subject if is_series and is_many else None)
        scope = replace(scope, picked=subject, earlier=subject if step.times else earlier)
    elif step.subject in ("self", "other", "picked", "earlier") and verb in _ACTS_ON:
        changed: dict[str, Any] = {"own" if step.card == "self" else step.card: subject}
        scope = replace(scope, **changed)
    return replace(
        scope,
        each=None,
        has_number=scope.has_number or verb == Verb.ROLL or step.up_to or spends_all,
        has_die=scope.has_die or verb == Verb.ROLL,
        has_revealed=scope.has_revealed or verb == Verb.REVEAL,
        has_shifted=scope.has_shifted or verb in _SHIFTING,
    )


def going_on(step: Step, before: Scope, subject: Party, ends: Sequence[Scope]) -> Scope:
    """The scope of the next step. `ends` are those in which the step's inner lists end."""
    scope = after(step, before, subject)
    if step.subject in ("all", "each") and step.verb != Verb.PICK and before.picked:
        scope = replace(scope, picked=before.picked, earlier=before.earlier)
    ways = [*ends, *([before] if step.optional else [])]
    is_counted = step.subject in ("pick", "all") and step.verb != Verb.PICK
    is_repeated = step.times not in (None, 1) or step.subject in ("all", "each")
    keeps_cards = step.verb in _ACTS_ON and step.subject not in ("each", "every")
    return replace(
        scope,
        own=_either(scope.own, [way.own for way in ways]),
        other=scope.other and _either(scope.other, [way.other for way in ways]),
        picked=scope.picked and _either(scope.picked, [way.picked for way in ways]),
        each=_as_left(step.verb, subject) if keeps_cards and subject.kinds != SIDES else None,
        has_number=scope.has_number or is_counted or is_repeated,
        has_revealed=any(way.has_revealed for way in (scope, *ways)),
        has_shifted=any(way.has_shifted for way in (scope, *ways)),
    )


def _as_left(verb: Verb, subject: Party) -> Party:
    if verb in (Verb.PLACE, Verb.SUMMON):
        return subject.on_the_board()
    if verb in (Verb.DESTROY, Verb.SEND, Verb.SACRIFICE):
        return subject.off_the_board()
    if verb in (Verb.CONTROL, Verb.BORROW):
        return replace(subject, side=None)
    return (
        replace(subject, may_be_piled=True)
        if verb in (Verb.WOUND, Verb.ATTACK, Verb.FORCE)
        else subject
    )


def _either(party: Party, others: Sequence[Party | None]) -> Party:
    """All that it may be after one of several ways."""
    every = [party, *filter(None, others)]
    return Party(
        frozenset().union(*(each.kinds for each in every)),
        party.side if all(each.side == party.side for each in every) else None,
        any(each.may_stand for each in every),
        any(each.may_be_piled for each in every),
        any(each.has_square for each in every),
        any(each.may_be_revealed for each in every),
    )
