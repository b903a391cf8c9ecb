"""Whether something that a step gives lasts until a moment at which it can matter."""

from collections.abc import Iterable

from sim.games.summoner_wars.abilities import grammar
from sim.games.summoner_wars.abilities.schema import Step
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb

# A round, as the user of an ability counts it: their own turn, then the enemy's.
(
    _START, _DRAW, _SUMMON_STARTS, _SUMMON, _SUMMON_ENDS, _EVENTS, _MOVE_STARTS, _MOVE, _MOVE_ENDS,
    _ATTACK_STARTS, _ATTACK, _AFTER_ATTACKS, _ATTACK_ENDS, _BUILD, _END, _TURN,
) = range(16)  # fmt: skip
Moments = frozenset[int]


def _own(*moments: int) -> Moments:
    return frozenset(moments)


def _turned(moments: Moments) -> Moments:
    """As the other side counts them."""
    return frozenset((moment + _TURN) % (2 * _TURN) for moment in moments)


def _either(moments: Moments) -> Moments:
    return moments | _turned(moments)


_CHOICES = _own(_SUMMON, _EVENTS, _MOVE, _ATTACK, _BUILD)
_ATTACKS = _own(_ATTACK)
_WHENEVER = _either(_CHOICES | {_DRAW})
_FIXED = {
    Hook.EFFECT_ENDS: _own(_START),
    Hook.ANY_TURN_STARTS: _either(_own(_START)),
    Hook.TURN_STARTS: _own(_START),
    Hook.SUMMON_PHASE_STARTS: _own(_SUMMON_STARTS),
    Hook.SUMMON_PHASE_ENDS: _own(_SUMMON_ENDS),
    Hook.MOVE_PHASE_STARTS: _own(_MOVE_STARTS),
    Hook.MOVE_PHASE_ENDS: _own(_MOVE_ENDS),
    Hook.ATTACK_PHASE_STARTS: _own(_ATTACK_STARTS),
    Hook.AFTER_ATTACKS: _own(_AFTER_ATTACKS),
    Hook.ATTACK_PHASE_ENDS: _own(_ATTACK_ENDS),
    Hook.TURN_ENDS: _own(_END),
}
_MOMENTS = {
    **{hook: _ATTACKS for hook in Hook if hook <= Hook.NO_PHASE_ATTACK},
    **{hook: _either(_ATTACKS) for hook in Hook if Hook.WOUNDED_ON <= hook <= Hook.HIDDEN},
    **dict.fromkeys((Hook.WOUNDED_ON, Hook.SHIELD, Hook.PROTECTS), _turned(_ATTACKS)),
    **{hook: _own(_MOVE) for hook in Hook if Hook.EXTRA_STEPS <= hook <= Hook.SURE_FOOTED},
    **dict.fromkeys((Hook.HOLDS_ENEMIES, Hook.ENEMY_STEPS_BESIDE), _turned(_own(_MOVE))),
    **dict.fromkeys((Hook.INSTEAD_OF_MOVING, Hook.AFTER_MOVING), _own(_MOVE)),
    **dict.fromkeys((Hook.INSTEAD_OF_ATTACKING, Hook.AS_IT_ATTACKS), _own(_ATTACK)),
    **dict.fromkeys((Hook.AFTER_ATTACKING, Hook.ABOUT_TO_DESTROY), _ATTACKS),
    **dict.fromkeys((Hook.SUMMON_BESIDE, Hook.NO_SUMMONING), _own(_SUMMON, _EVENTS)),
    **dict.fromkeys((Hook.INSTEAD_OF_SUMMONING, Hook.SUMMONED), _own(_SUMMON, _EVENTS)),
    **dict.fromkeys((Hook.PLAYED, Hook.EVENT_PHASE, Hook.MAY_SUMMON), _own(_EVENTS)),
    **dict.fromkeys((Hook.BEFORE_MOVED, Hook.AFTER_MOVED, Hook.STOPPED_ON), _own(_MOVE)),
    **dict.fromkeys((Hook.AFTER_ATTACKED, Hook.WOUNDED_BY_ATTACK), _either(_ATTACKS)),
    Hook.CARD_MOVED: _either(_own(_MOVE)),
    Hook.EVENT_PLAYED: _either(_own(_EVENTS)),
    **dict.fromkeys(grammar.PRICES, _either(_own(_SUMMON, _EVENTS))),
    Hook.EXTRA_CARDS: _own(_DRAW),
    Hook.OWN_TURN: _CHOICES,
    **_FIXED,
}


_PHASES = {
    "draw": _own(_START, _DRAW),
    "summon": _own(_SUMMON_STARTS, _SUMMON, _SUMMON_ENDS),
    "events": _own(_EVENTS),
    "move": _own(_MOVE_STARTS, _MOVE, _MOVE_ENDS),
    "attack": _own(_ATTACK_STARTS, _ATTACK, _AFTER_ATTACKS, _ATTACK_ENDS),
    "build": _own(_BUILD),
}
_OFFERED_IN = {
    **{
        hook: _MOMENTS[hook]
        for hook in Hook
        if Hook.EVENT_PHASE <= hook <= Hook.INSTEAD_OF_ATTACKING and hook in _MOMENTS
    },
    **_FIXED,
    Hook.PLAYED: _CHOICES,
    Hook.AFTER_MOVING: _own(_MOVE),
}


def when_it_happens(hook: Hook) -> tuple[set[bool], list[str]]:
    """Whether in its own side's turn or not, and in which phases. Most moments can come in any."""
    moments = _OFFERED_IN.get(hook, _WHENEVER)
    phases = [name for name, parts in _PHASES.items() if moments & _either(parts)]
    return {moment < _TURN for moment in moments}, phases


def _last(now: int, until: str, side: str | None) -> int:
    """The last moment of a gift, which may lie in the next round."""
    turn, moment = now - now % _TURN, now % _TURN
    if until == "next_turn":
        return 2 * _TURN - 1
    if until == "turn":
        return turn + _END
    if until == "attack":
        is_its_turn = side == ("enemy" if turn else "friend")
        return max(now, turn + _ATTACK) if is_its_turn else turn + _TURN + _ATTACK
    if moment in _PHASES["summon"]:
        return turn + _SUMMON_ENDS
    if _MOVE_STARTS <= moment <= _ATTACK_ENDS:
        return turn + (_MOVE_ENDS if moment <= _MOVE_ENDS else _ATTACK_ENDS)
    return now


# A step that comes after a gift brings a moment of this kind with it.
_BROUGHT = {
    **dict.fromkeys((Verb.ROLL, Verb.WOUND, Verb.DESTROY, Verb.FORCE), _BUILD),
    Verb.SUMMON: _SUMMON,
    Verb.MOVE: _MOVE,
    Verb.ATTACK: _ATTACK,
}


def can_matter(
    given_at: Hook, gift: Hook, until: str, side: str | None, later: Iterable[Step]
) -> bool:
    """`side` is that of the card that holds the gift, where that is certain."""
    moments = _MOMENTS.get(gift, _WHENEVER)
    if side != "friend":
        moments = _turned(moments) if side else _either(moments)
    for step in later:
        brought = _own(_BROUGHT[step.verb]) if step.verb in _BROUGHT else _own()
        if moments & (brought if step.subject == "self" else _either(brought)):
            return True
    for now in _MOMENTS.get(given_at, _WHENEVER):
        first = now + (gift in _FIXED)  # this moment's triggers are queued already
        span = range(first, _last(now, until, side) + 1)
        if any(moment % (2 * _TURN) in moments for moment in span):
            return True
    return False
