"""What each trait says."""

from typing import NamedTuple

from sim.cardkit.prose import counted, spaced
from sim.games.summoner_wars.abilities import grammar
from sim.games.summoner_wars.abilities.schema import Mechanism
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.engine.combat import USUAL_HIT
from sim.games.summoner_wars.wording.descriptions import bare, condition, each, one, scale, where
from sim.games.summoner_wars.wording.voice import Voice


class _Trait(NamedTuple):
    """`{n}` is its amount, in so many of `unit`; `{one}` and `{many}` are the cards in `which`."""

    words: str
    unit: str = ""


OF_A_CARD = {
    Hook.EXTRA_DICE: _Trait("attacks with {n} {per}", "more die"),
    Hook.FEWER_DICE: _Trait("attacks with {n} fewer {per}", "die"),
    Hook.ATTACK_BECOMES: _Trait("attacks with {n} {per} in place of its own attack", "die"),
    Hook.HITS_ON: _Trait("{hits}"),
    Hook.DIE_BONUS: _Trait("adds {n} to each of its attack dice"),
    Hook.EXTRA_HITS: _Trait("scores {n} with each die that hits with {roll} or more", "more hit"),
    Hook.PRECISE: _Trait("attacks units without rolling, for 1 wound a die"),
    Hook.ALL_OR_NOTHING: _Trait("deals no wounds with an attack in which any die misses"),
    Hook.SPLASH: _Trait("{chance} strikes every card within {n} with its one attack roll", "space"),
    Hook.PIERCES: _Trait("also strikes each unit between it and its target with the same roll"),
    Hook.WOUNDED_ON: _Trait("takes no wound from {foes} attack dice below {n}"),
    Hook.SLUGGISH: _Trait("is attacked without a roll, for 1 wound a die"),
    Hook.SHIELD: _Trait("takes no wounds from an enemy's attack in which any die misses"),
    Hook.DODGE: _Trait("cancels {n} {per} of the first attack on it each turn", "die"),
    Hook.WOUND_CAP: _Trait("takes at most {n} from one attack", "wound"),
    Hook.HIDDEN: _Trait("can be attacked only by an adjacent unit"),
    Hook.PROTECTS: _Trait("makes an adjacent enemy that attacks pick a unit with this ability"),
    Hook.RANGED: _Trait("attacks as a ranged unit"),
    Hook.REACH: _Trait("can attack in a clear straight line up to {n} away {per}", "space"),
    Hook.SHOOTS_OVER_UNITS: _Trait("shoots over units, though not over walls"),
    Hook.ALSO_TARGETS: _Trait("can also attack {one}"),
    Hook.ADJACENT_ONLY: _Trait("can attack only adjacent cards"),
    Hook.CANNOT_ATTACK: _Trait("cannot attack"),
    Hook.SPARES_SOURCE: _Trait("cannot attack the card that gave it this"),
    Hook.NO_PHASE_ATTACK: _Trait("cannot take one of the attack phase's attacks"),
    Hook.EXTRA_STEPS: _Trait("may move {n} {per} in the movement phase{if_to}", "more space"),
    Hook.LONE_STEPS: _Trait(
        "may move {n} in a movement phase in which no other unit moves", "more space"
    ),
    Hook.LONGER_MOVES: _Trait("may move {n} {per} in every move", "more space"),
    Hook.STRAIGHT_STEPS: _Trait(
        "may, as its move of the movement phase, go up to {n} in one straight line{over}", "space"
    ),
    Hook.DIAGONAL_STEPS: _Trait("may also step diagonally"),
    Hook.PASSES: _Trait("may move through {many}"),
    Hook.TRAMPLES: _Trait("may move through {many} and deals {n} to each, once a move", "wound"),
    Hook.NO_PHASE_MOVE: _Trait("cannot take one of the movement phase's moves"),
    Hook.HELD_BY_ENEMIES: _Trait("cannot move while it is adjacent to an enemy unit"),
    Hook.MOVES_ONLY_TO: _Trait("can end a move only {to}"),
    Hook.GATEWAY: _Trait("lets a friendly unit move through it or stop on it"),
    Hook.STEP_LIMIT: _Trait("moves at most {n} in the movement phase", "space"),
    Hook.IMMOBILE: _Trait("cannot move"),
    Hook.HOLDS_ENEMIES: _Trait("keeps adjacent enemy units from moving"),
    Hook.SNARES: _Trait(
        "can be moved onto, and a unit rolls a die to move off it: on less than {roll} that "
        "unit takes {n} and stays for the turn",
        "wound",
    ),
    Hook.SURE_FOOTED: _Trait("leaves Vine Walls without a roll"),
    Hook.ACTS_AS_WALL: _Trait("also counts as a wall"),
    Hook.SUMMON_BESIDE: _Trait("lets you summon units adjacent to it"),
    Hook.NO_SUMMONING: _Trait("does not count as a wall for summoning"),
    Hook.SUMMON_NEEDS: _Trait("can be summoned only next to {one}"),
    Hook.SILENCED: _Trait("loses its abilities"),
    Hook.EXTRA_LIFE: _Trait("has {n} more life {per}"),
    Hook.LESS_LIFE: _Trait("has {n} less life {per}"),
    Hook.STEADFAST: _Trait("cannot be forced"),
    Hook.COSTS_LESS: _Trait("costs {n} less {per}", "magic"),
    Hook.COSTS_MORE: _Trait("costs {n} more {per}", "magic"),
    Hook.SPECIAL_HITS: _Trait("counts each special as {n} as well", "melee hit"),
    Hook.HITS_WITH_SPECIALS: _Trait("hits with specials, and with no other symbol"),
    Hook.LESS_DAMAGE: _Trait("deals {n} less {per} with an attack", "wound"),
    Hook.DEALS_NOTHING: _Trait("deals nothing with an attack"),
    Hook.SCORCHES: _Trait("deals {n} {per} to each unit between it and its target", "wound"),
    Hook.RECOIL: _Trait("takes as much as its attack deals its target"),
    Hook.HEALS: _Trait(
        "heals its target of 1 wound for each melee symbol and each special, and deals none"
    ),
    Hook.FREE_ATTACK: _Trait("attacks without counting towards the turn's attackers"),
    Hook.HIT_BY_SPECIALS: _Trait("is hit by specials, and by no other symbol"),
    Hook.TAKES_MORE: _Trait("takes {n} more {per} from an attack", "wound"),
    Hook.UNTARGETABLE: _Trait("cannot be attacked"),
    Hook.BLOCKS_SHOTS: _Trait("blocks even the attacks that pass units"),
    Hook.LETS_SHOTS_PASS: _Trait("does not block the attacks of its own side"),
    Hook.SHORTER_MOVES: _Trait("moves {n} less {per} in every move", "space"),
    Hook.MOBILE: _Trait("may move although it is a structure"),
    Hook.NO_MAGIC: _Trait("gains no magic for what it destroys"),
    Hook.RETURNS_TO_HAND: _Trait("goes to its side's hand instead of being destroyed"),
    Hook.SUMMON_TO: _Trait("may also be summoned {to}"),
    Hook.SUMMON_REPLACES: _Trait("is summoned only by destroying {one}, whose space it takes"),
}
_OF_A_SIDE = {
    Hook.EXTRA_CARDS: _Trait("you draw to a hand of {n} than usual", "more card"),
    Hook.MAY_SUMMON: _Trait("you may also summon in your event phase"),
    Hook.CANNOT_PAY: _Trait("you cannot spend magic"),
    Hook.ABILITY_DISCOUNT: _Trait("in your turn the abilities of units cost {n} less", "magic"),
    Hook.EVENT_TAX: _Trait("your events cost {n} more to play", "magic"),
    Hook.REMOVAL_TAX: _Trait("your attached events cost {n} more to pay off", "magic"),
    Hook.ABILITY_DAMAGE: _Trait("the abilities of your units deal enemy units {n} more", "wound"),
    Hook.REROLLS: _Trait("once in each of your turns you may roll one die again"),
}
# Below the usual face it is a gift. From there up it is a drawback, which never beats `hit_on`.
_HITS_ON = ("hits with each attack die of {} or more", "misses with each attack die below {}")


def trait(source: Mechanism, voice: Voice) -> tuple[str, str]:
    """Its subject, if it has one, and the rest.

    The numbers and conditions of an aura are read from the card that gets it.
    """
    hook = source.hook
    subject = each(source.aura, voice) if source.aura else voice.me
    voice = voice._replace(me="it", other=_other_party(hook))
    if hook in _OF_A_SIDE:
        subject, voice = "", voice._replace(me=subject)
    if hook in (*grammar.PRICES, Hook.SUMMON_TO) and source.which:
        voice = voice._replace(me=subject)
        subject = each(source.which, voice)
    words, unit = _OF_A_SIDE.get(hook) or OF_A_CARD[hook]
    amount, which = 1 if source.amount is None else source.amount, source.which
    once = "(once, however many cards give this)" * source.shared
    words = words.format(
        n=counted(amount, unit) if unit else amount,
        per=scale(source, voice),
        roll=source.roll,
        to=where(source.to, voice) if source.to else "",
        if_to=f", for a move that ends {where(source.to, voice)}" if source.to else "",
        hits=_HITS_ON[amount >= USUAL_HIT].format(amount),
        chance=f"rolls a die as it attacks, and on {source.roll} or more" * bool(source.roll),
        foes="an enemy's (for a wall, anyone's)" if "wall" in subject.lower() else "an enemy's",
        one=one(which, voice) if which else "",
        many=bare(which, voice, True) if which else "other cards",
        over=f", passing over {bare(which, voice, True)}" if which else "",
    )
    return subject, spaced(*words.split(), condition(source.condition, voice), once)


def _other_party(hook: Hook) -> str:
    if hook == Hook.GATEWAY:
        return "the mover"
    defends = Hook.WOUNDED_ON <= hook <= Hook.PROTECTS
    defends |= Hook.HIT_BY_SPECIALS <= hook <= Hook.BLOCKS_SHOTS
    return "the attacker" if defends else "the target"
