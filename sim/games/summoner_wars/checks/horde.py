"""What the horde cannot do with a mechanism, even when it is told to (S19, S23, S28)."""

from collections.abc import Iterator, Sequence

from sim.games.summoner_wars.abilities import grammar
from sim.games.summoner_wars.abilities.numbers import parts_of
from sim.games.summoner_wars.abilities.schema import Ability, Cards, Mechanism, Step, steps_of
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.checks.scopes import party_of

_MOVING = {hook for hook in Hook if Hook.EXTRA_STEPS <= hook <= Hook.GATEWAY} - grammar.RESTRAINTS
_CHOSEN = {Hook.REROLLS, *(hook for hook in Hook if Hook.PLAYED <= hook <= Hook.AS_IT_ATTACKS)}
_OF_A_HAND = {
    *(Hook.SUMMON_BESIDE, Hook.NO_SUMMONING, Hook.SUMMON_NEEDS, Hook.EXTRA_CARDS, Hook.MAY_SUMMON),
    *(Hook.CANNOT_PAY, Hook.ABILITY_DISCOUNT, Hook.EVENT_TAX, Hook.REMOVAL_TAX),
    *grammar.PRICES,
}
_UNOBEYED = {
    **dict.fromkeys([*_MOVING, Hook.STOPPED_ON], "the horde steps only down, by its own rule"),
    **dict.fromkeys(_CHOSEN, "the horde is offered no choices"),
    **dict.fromkeys(grammar.OF_SUMMONING, "the horde has no summon phase"),
    **dict.fromkeys(_OF_A_HAND, "the horde has no hand, and pays for no ability"),
}
_STEERING = (Verb.ROLL, Verb.PICK, Verb.CHOOSE, Verb.REVEAL)


def obstacle(mechanism: Mechanism, every_step: bool = False) -> str:
    """Why the horde gets nothing from it, or with `every_step` less than all. Empty if it does."""
    if mechanism.aura and mechanism.aura.side != "friend":
        return ""
    if mechanism.hook in grammar.PRICES and mechanism.which and mechanism.which.side != "friend":
        return ""
    if mechanism.magic:
        return "the horde pays for no ability"
    if every_step:
        own_steps = _without_gifts(mechanism.steps)
        if cause := next(filter(None, (_step_obstacle(s, mechanism) for s in own_steps)), ""):
            return cause
    return _UNOBEYED.get(mechanism.hook) or _steps_obstacle(mechanism.steps, mechanism)


def is_lost(mechanism: Mechanism, is_eager: bool = False) -> bool:
    if not is_eager:
        return not mechanism.works_for_horde or bool(obstacle(mechanism))
    when = "turn_starts" if mechanism.hook in grammar.FOR_AN_EAGER_HORDE else mechanism.when
    forced = mechanism.model_copy(update={"when": when, "steps": _forced(mechanism.steps)})
    return not mechanism.suits_an_eager_horde or bool(obstacle(forced))


def _forced(steps: Sequence[Step]) -> tuple[Step, ...]:
    """S36: as a horde plays them that declines nothing which is free."""
    return tuple(
        step.model_copy(
            update={
                "optional": step.optional and bool(step.magic),
                "then": _forced(step.then),
                "otherwise": _forced(step.otherwise),
                "one_of": tuple(map(_forced, step.one_of)),
            }
        )
        for step in steps
    )


def _without_gifts(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for branch in (step.then, step.otherwise, *step.one_of):
            yield from _without_gifts(branch)


def _steps_obstacle(steps: Sequence[Step], mechanism: Mechanism) -> str:
    causes = []
    for step in steps:
        cause = _step_obstacle(step, mechanism)
        if not cause and step.verb not in _STEERING:
            return ""
        branches = [step.otherwise, *([] if cause else [step.then, *step.one_of])]
        inner = [_steps_obstacle(branch, mechanism) for branch in branches if branch]
        if not all(inner):
            return ""
        causes += [cause, *inner]
        if cause and not (step.optional or step.otherwise or step.gives):
            break  # a step that must happen and cannot ends the list
    return next(filter(None, causes), "")


def _step_obstacle(step: Step, mechanism: Mechanism) -> str:
    if step.by == "user" and step.optional:
        return "the horde declines every optional step"
    if step.by == "user" and step.magic:
        return "the horde pays for no step"
    if step.verb == Verb.SUMMON and not (step.free and (step.to or step.onto)):
        return "the horde has no magic to spend, and no wall to summon beside"
    places = parts_of((step.pick, step.all, step.at, step.to, step.onto))
    needs_more = (
        "summoner" in (step.card, step.of)
        or step.source in ("hand", "side_pile")
        or step.verb == Verb.GROW
    )
    if needs_more or any(map(_needs_a_player, places)):
        return "the horde has no summoner, no hand and no walls"
    is_for_own_turn = mechanism.hook != Hook.ANY_TURN_STARTS and mechanism.hook not in _REACTIONS
    if step.verb in (Verb.EXTRA_MOVES, Verb.LIMIT_ATTACKS) and is_for_own_turn:
        return "every horde unit moves and attacks once"
    is_kept = _receiving_side(step) == "friend"
    if is_kept and step.gives and all(is_lost(gift.as_gift()) for gift in step.gives):
        return obstacle(step.gives[0]) or "the horde does not use what it gives"
    return ""


_REACTIONS = {
    *grammar.WATCHING,
    *(Hook.ENEMY_STEPS_BESIDE, Hook.AFTER_ATTACKED, Hook.ABOUT_TO_BE_WOUNDED),
    *(Hook.WOUNDED_BY_ATTACK, Hook.DESTROYED),
}


def _needs_a_player(part: object) -> bool:
    return isinstance(part, Cards) and (
        part.of == "summoner" or part.piles in (("hand",), ("side_pile",))
    )


def _receiving_side(step: Step) -> str | None:
    if described := step.pick or step.all or step.every:
        return party_of(described).side
    return {
        "self": "friend",
        "summoner": "friend",
        "own_side": "friend",
        "enemy_side": "enemy",
    }.get(step.card)


def _orders(ability: Ability) -> Iterator[Mechanism]:
    """What a card lays on its enemies alone, without a word on who is to use it."""
    gifts = (m for s in steps_of(ability) if _receiving_side(s) == "enemy" for m in s.gives)
    parts = (part for part in parts_of(ability) if isinstance(part, Mechanism))
    auras = (part for part in parts if part.aura and part.aura.side == "enemy")
    for order in (*(gift for gift in gifts if not gift.aura), *auras):
        if not order.used_by:
            yield order.model_copy(update={"aura": None}).as_gift()


def unobeyed_orders(ability: Ability) -> Iterator[tuple[Hook, str]]:
    """The ways to move and the choices that a player's card would force on the horde."""
    for order in _orders(ability):
        if order.hook in _UNOBEYED and order.hook not in _OF_A_HAND:
            yield order.hook, _UNOBEYED[order.hook]


def needs_an_opponent(ability: Ability) -> bool:
    """S22: whether a player's card gives the horde something that it has no use for."""
    return any(map(is_lost, _orders(ability)))
