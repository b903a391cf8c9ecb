"""Reads mechanisms out as sentences. "You" is whoever controls the card that has them."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from sim.cardkit.prose import counted, sentence, series, spaced
from sim.games.summoner_wars.abilities.schema import Ability, Mechanism, Step
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.second.cards import SecondCard
from sim.games.summoner_wars.wording import moments
from sim.games.summoner_wars.wording.deeds import deed, is_repeated, price_of, voice_after
from sim.games.summoner_wars.wording.descriptions import condition, noun_of
from sim.games.summoner_wars.wording.second_words import in_second_words
from sim.games.summoner_wars.wording.traits import OF_A_CARD, trait
from sim.games.summoner_wars.wording.voice import Voice

User = Literal["player", "horde", "eager horde"] | None
_USERS = {
    None: "",
    "player": "for a player only,",
    "horde": "for the horde only,",
    "both": "for the horde too,",
}
_SPECIAL = ("special that it shows", "specials that it shows")
_DIE = ("point that the die shows", "points that the die shows")


def reading_of(card: CardFacts, user: User = None) -> str:
    """A card's rule, made from its mechanisms alone; nothing if it has none.

    With a `user` it holds just what works for that side (S19), and without one all that is written.
    """
    voice = voice_of(card)
    if isinstance(card, SecondCard):
        return spaced(_timing(card), sentences(card.mechanisms, voice))
    if not card.is_rule:
        return sentences(card.mechanisms, voice, user)
    side: User = "horde" if voice.sides[0] == "horde" else "player"
    return re.sub(r"\byour\b", f"the {side}'s", sentences(card.mechanisms, voice, side))


def _timing(card: SecondCard) -> str:
    """N39, N40."""
    if card.is_unit or card.is_rule or card.wall:
        return "It is also a structure." * (card.is_unit and card.structure)
    when = "any phase of your turn" if card.phase == "any" else f"your {card.phase} phase"
    active = " It stays active until the start of your next turn." * card.active
    return f"Play it in {when}{f' for {card.cost} magic' * bool(card.cost)}.{active}"


def voice_of(card: CardFacts) -> Voice:
    if card.is_rule and not card.is_second:
        sides = ("player's", "horde")
        is_hordes = card.mechanisms[0].used_by == "horde"
        return Voice(moments.RULE, sides=(sides[1], sides[0]) if is_hordes else sides)
    me = "this unit" if card.is_unit else "this wall" if card.wall else moments.EVENT
    return Voice(me, card.faction, is_second=card.is_second)


def sentences(ability: Ability, voice: Voice, user: User = None) -> str:
    """For mechanisms apart from their card, such as those that a step has given."""
    if user:
        ability = tuple(_as_used(each, user) for each in ability if _works_for(each, user))
    clauses, named = [], ""
    for _, group in groupby(enumerate(ability), key=_sentence_key):
        mechanisms = [mechanism for _, mechanism in group]
        name, words = mechanisms[0].ability, _clause(mechanisms, voice)
        words = sentence(spaced(_USERS[mechanisms[0].used_by], words))
        clauses.append(f"{name}: {words}" if name and name != named else words)
        named = name
    return in_second_words(" ".join(clauses)) if voice.is_second else " ".join(clauses)


def _sentence_key(numbered: tuple[int, Mechanism]) -> int | None:
    """Plain traits in a row share a sentence."""
    place, mechanism = numbered
    is_plain = mechanism.given_keys == {"trait"} and mechanism.hook in OF_A_CARD
    return None if is_plain else place


def _works_for(mechanism: Mechanism, user: User) -> bool:
    if user == "eager horde":
        return mechanism.suits_an_eager_horde
    return mechanism.works_for_horde if user == "horde" else mechanism.works_for_player


def _as_used(mechanism: Mechanism, user: User) -> Mechanism:
    """The horde's abilities always trigger."""
    optional = mechanism.optional and user == "player"
    return mechanism.model_copy(update={"used_by": None, "optional": optional})


def _clause(mechanisms: Sequence[Mechanism], voice: Voice) -> str:
    if not mechanisms[0].trait:
        return _trigger(mechanisms[0], voice)
    subjects, predicates = zip(*(trait(each, voice) for each in mechanisms), strict=True)
    return spaced(subjects[0], series(predicates))


def _trigger(mechanism: Mechanism, voice: Voice) -> str:
    voice = moments.voice_at(mechanism, voice)
    steps, outlay = _steps(mechanism.steps, voice), moments.outlay(mechanism, voice)
    is_played = voice.is_second and mechanism.hook == Hook.PLAYED
    if moments.is_optional(mechanism) and not outlay and not is_played:
        first, *rest = mechanism.steps
        is_plain = not (rest or first.optional or first.condition or first.otherwise)
        steps = (
            f"you may {steps}" if is_plain and first.by == "user" else f"you may do this: {steps}"
        )
    elif outlay:
        steps = f"{'you may ' * moments.is_optional(mechanism)}{outlay}: {steps}"
    return f"{moments.opening(mechanism, voice)}, {steps}"


def step_text(step: Step, voice: Voice) -> str:
    """One step by itself, without what follows from it."""
    return _steps([step.model_copy(update={"then": (), "otherwise": ()})], voice)


def _steps(steps: Sequence[Step], voice: Voice) -> str:
    """A step that fails ends its list, so an "if" or an "on 4 or more" holds for all that follows.

    What holds for one step alone is put in brackets, unless nothing follows.
    """
    step, *rest = steps
    inner = after = voice
    branches: list[tuple[str, str]] = []
    if step.verb == Verb.ROLL:
        words = "read the same die again" if step.same_die else "roll a die"
        words = words if step.dice is None else f"roll {counted(step.dice, 'die')}"
        inner = after = voice._replace(number=_SPECIAL if voice.is_second else _DIE)
    elif step.verb == Verb.CHOOSE:
        words = _choice(step, voice)
    else:
        words = deed(step, voice, _gift(step, voice))
        inner, after = voice_after(step, voice)
    following = _steps(rest, after) if rest else ""
    if step.verb == Verb.ROLL and _needed(step) and not step.otherwise:
        success = _enclosed(_steps(step.then, inner), bool(rest)) if step.then else ""
        outcome = ", then ".join(filter(None, [success, following])) or "it succeeds"
        return _framed(step, f"{words}; on {_needed(step)} or more, {outcome}", voice)
    if step.then:
        branches.append((_success(step), _steps(step.then, inner)))
    if step.otherwise:
        failing = inner if step.verb == Verb.ROLL else voice
        branches.append((_failure(step), _steps(step.otherwise, failing)))
    tail = "; ".join(
        f"{case}, {_enclosed(what, place < len(branches))}"
        for place, (case, what) in enumerate(branches, start=1)
    )
    words = _framed(step, words, voice)
    if rest:
        return f"{spaced(words, tail and f'({tail})')}, then {following}"
    return "; ".join(filter(None, [words, tail]))


def _needed(roll: Step) -> str:
    return str(roll.roll or "") if roll.specials is None else counted(roll.specials, "special")


def _enclosed(words: str, is_followed: bool) -> str:
    has_parts = any(mark in words for mark in (";", ", then ", "if "))
    return f"[{words}]" if is_followed and has_parts else words


def _framed(step: Step, words: str, voice: Voice) -> str:
    if step.by == "enemy":
        words = f"the enemy {'may' if step.optional else 'must'} {words}"
    elif step.optional:
        words = f"you may {words}"
    return ", ".join(filter(None, [condition(step.condition, voice), words]))


def _success(step: Step) -> str:
    if step.verb == Verb.ROLL:
        return f"on {_needed(step)} or more" if _needed(step) else "whatever it shows"
    return "each time" if is_repeated(step) else "if that is done"


def _failure(step: Step) -> str:
    if step.verb == Verb.ROLL and _needed(step):
        return f"on less than {_needed(step)}" + " or without a roll" * bool(step.condition)
    return "if that is not done" if step.optional or step.condition else "if that cannot be done"


def _choice(step: Step, voice: Voice) -> str:
    options = series((f"[{_steps(option, voice)}]" for option in step.one_of), "or")
    return spaced("choose", options, price_of(step))


def _gift(step: Step, voice: Voice) -> str:
    parts = [f"the marker {step.marker}"] * bool(step.marker and step.verb == Verb.GRANT)
    if step.abilities_of:
        whose = voice.name_for(step.abilities_of)
        parts.append(f"the {'printed ' * step.printed}abilities of {whose}")
    return series([*parts, *([_given(step, voice)] if step.gives else [])])


def _given(step: Step, voice: Voice) -> str:
    cards = step.pick or step.all or step.every
    holders = {
        "self": voice.me,
        "summoner": "this unit",
        "picked": f"this {voice.picked or 'card'}",
    }
    me = f"this {noun_of(cards)}" if cards else holders.get(step.card, "this card")
    me = "this card" if me in (moments.EVENT, moments.RULE) else me
    title = f"the ability {step.ability}" if step.ability else "the effect"
    title = f"in place of its own ability, {title}" if step.replaces else title
    rule = sentences(
        step.gives, Voice(me, voice.faction, sides=voice.sides, is_second=voice.is_second)
    )
    rule = re.sub(r"\byour\b", "its side's", rule) if cards and cards.side == "enemy" else rule
    return spaced(title, f'"{rule.removesuffix(".")}"')
