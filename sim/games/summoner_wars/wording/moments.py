"""The opening of a trigger: its moment, its limits and its price."""

from typing import NamedTuple

from sim.games.summoner_wars.abilities.schema import Mechanism
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.wording.descriptions import condition, noun_of, one, phases
from sim.games.summoner_wars.wording.voice import Voice

EVENT, RULE = "this event", "this rule"


class _Moment(NamedTuple):
    words: str
    other: str = "the other card"


_MOMENTS = {
    Hook.PLAYED: _Moment("in your event phase"),
    Hook.EVENT_PHASE: _Moment("during your event phase"),
    Hook.OWN_TURN: _Moment("at any time in your turn"),
    Hook.ANY_TIME: _Moment("at any time, whichever player you are", "the card that it is on"),
    Hook.INSTEAD_OF_SUMMONING: _Moment("instead of summoning {me} as usual"),
    Hook.INSTEAD_OF_MOVING: _Moment("instead of moving {me}"),
    Hook.INSTEAD_OF_ATTACKING: _Moment("instead of attacking with {me}"),
    Hook.AS_IT_ATTACKS: _Moment("as another way for {me} to make its attack"),
    Hook.EFFECT_ENDS: _Moment("as this effect ends", "the card that gave it"),
    Hook.ANY_TURN_STARTS: _Moment("at the start of either side's turn"),
    Hook.TURN_STARTS: _Moment("at the start of your turn"),
    Hook.SUMMON_PHASE_STARTS: _Moment("at the start of your summon phase"),
    Hook.SUMMON_PHASE_ENDS: _Moment("at the end of your summon phase"),
    Hook.MOVE_PHASE_STARTS: _Moment("at the start of your movement phase"),
    Hook.MOVE_PHASE_ENDS: _Moment("at the end of your movement phase"),
    Hook.BUILD_PHASE_STARTS: _Moment("at the start of your build phase"),
    Hook.BUILD_PHASE_ENDS: _Moment("at the end of your build phase"),
    Hook.ATTACK_PHASE_STARTS: _Moment("at the start of your attack phase"),
    Hook.AFTER_ATTACKS: _Moment("after the usual attacks of your attack phase"),
    Hook.ATTACK_PHASE_ENDS: _Moment("at the end of your attack phase"),
    Hook.TURN_ENDS: _Moment("at the end of your turn"),
    Hook.SUMMONED: _Moment("when {me} is summoned"),
    Hook.BEFORE_MOVED: _Moment("before {me} moves"),
    Hook.AFTER_MOVING: _Moment("after {me} makes its move of the movement phase"),
    Hook.AFTER_MOVED: _Moment("after you move {me} by any means"),
    Hook.ENEMY_STEPS_BESIDE: _Moment("when an enemy unit steps next to {me}", "the mover"),
    Hook.STOPPED_ON: _Moment("when a unit stops on {me}", "the mover"),
    Hook.ROLLED: _Moment("when {me} has rolled dice"),
    Hook.AFTER_ATTACKING: _Moment("after {me} attacks", "the target"),
    Hook.AFTER_ATTACKED: _Moment("after {me} survives an attack", "the attacker"),
    Hook.ABOUT_TO_BE_WOUNDED: _Moment("when {me} is about to be wounded", "the wounding card"),
    Hook.WOUNDED_BY_ATTACK: _Moment("when an attack wounds {me}", "the attacker"),
    Hook.ABOUT_TO_DESTROY: _Moment(
        "when an attack by {me} is about to destroy a card", "the victim"
    ),
    Hook.DESTROYED: _Moment("when {me} is destroyed", "its destroyer"),
    Hook.DESTROYS: _Moment("when {me} destroys a card", "the victim"),
    Hook.CARD_MOVED: _Moment("when {which} ends a move", "the mover"),
    Hook.CARD_ROLLED: _Moment("when {which} has rolled dice", "the {noun} that rolled"),
    Hook.CARD_THREATENED: _Moment("when {which} is about to be wounded", "the threatened {noun}"),
    Hook.CARD_DESTROYED: _Moment("when {which} is destroyed", "the destroyed {noun}"),
    Hook.EVENT_PLAYED: _Moment("when {which} is played as an event", "the event just played"),
    Hook.ENEMY_STEPS_AWAY: _Moment(
        "when an enemy unit moves or is forced a step away from beside {me}", "that unit"
    ),
    Hook.BEFORE_ATTACKING: _Moment("before {me} attacks"),
    Hook.TARGETS: _Moment("when {me} has named its target", "the target"),
    Hook.CARD_SUMMONED: _Moment("after {which} is summoned", "the newcomer"),
    Hook.CARD_FORCED: _Moment("after {which} is forced", "the forced {noun}"),
    Hook.CARD_TARGETS: _Moment("when {which} has named its target", "the attacker"),
    Hook.CARD_ATTACKS: _Moment("after {which} attacks", "the attacker"),
}
# These are actions of a phase, which nobody has to take.
OFFERED = {hook for hook in Hook if Hook.PLAYED <= hook <= Hook.AS_IT_ATTACKS} - {Hook.ANY_TIME}


def voice_at(source: Mechanism, voice: Voice) -> Voice:
    other = _MOMENTS[source.hook].other.format(
        noun=noun_of(source.which) if source.which else "card"
    )
    return Voice(voice.me, voice.faction, other, sides=voice.sides, is_second=voice.is_second)


def moment_of(source: Mechanism, voice: Voice) -> str:
    if voice.is_second and source.hook == Hook.PLAYED:
        return "as it is played"
    anyone = "a card" if voice.me == RULE else "another card"
    which = one(source.which, voice) if source.which else anyone
    return _MOMENTS[source.hook].words.format(me=voice.me, which=which)


def opening(source: Mechanism, voice: Voice) -> str:
    """Such as "after this unit attacks, once a turn"."""
    moment = moment_of(source, voice)
    if voice.me == EVENT and source.hook == Hook.ANY_TIME:
        moment = f"while {EVENT} is attached, {moment}"
    wanted = source.condition
    if wanted and wanted.phase and source.hook in (Hook.PLAYED, Hook.OWN_TURN):
        moment = f"{'in' if source.hook == Hook.PLAYED else 'during'} your {phases(wanted, voice)}"
        wanted = wanted.model_copy(update={"phase": ()})
    parts = [
        moment + " (before other abilities)" * source.at_once,
        condition(wanted, voice),
        "once a turn" * (source.once_a_turn and not source.shared),
        "once a turn for all cards with this ability together" * source.shared,
    ]
    return ", ".join(filter(None, parts))


def is_optional(source: Mechanism) -> bool:
    return source.optional or source.hook in OFFERED


def outlay(source: Mechanism, voice: Voice) -> str:
    """What its user does to set the steps going, if anything."""
    price = "" if source.magic is None else f"{source.magic} magic"
    if voice.me == EVENT and source.hook != Hook.ANY_TIME and not voice.is_second:
        return f"play {EVENT}" + (price and f" for {price}")
    return price and f"pay {price}"
