"""What one step does, as an order to its user."""

from typing import NamedTuple

from sim.cardkit.prose import counted, plural, series, spaced
from sim.games.summoner_wars.abilities.schema import Cards, Step
from sim.games.summoner_wars.abilities.vocabulary import Verb
from sim.games.summoner_wars.wording.descriptions import (
    PILES,
    bare,
    counter_noun,
    each,
    noun_of,
    one,
    scale,
    space,
    where,
)
from sim.games.summoner_wars.wording.voice import Voice

UNTIL = {
    "attack": "until the end of its next attack",
    "phase": "until the end of this phase",
    "turn": "until the end of this turn",
    "next_turn": "until the start of your next turn",
    "game": "for good",
    "active": "while this event is active",
}


class _Deed(NamedTuple):
    """`{n}` is its amount, in so many of `unit`; `{each}` shows where it has several cards."""

    words: str
    unit: str = ""
    done: str = "chosen"  # what a later `per = "number"` counts has been


_DEEDS = {
    Verb.PICK: _Deed("{choose} {who} {in_turn}"),
    Verb.PAY: _Deed("pay"),
    Verb.CANCEL: _Deed("cancel {who}"),
    Verb.REROLL: _Deed("roll {dice} again {times}"),
    Verb.CHANGE_DIE: _Deed("{change} {times}"),
    Verb.WOUND: _Deed("deal {n} {each} to {who} {through} {per} {kill}", "wound", "dealt"),
    Verb.DESTROY: _Deed("destroy {who} {kill}", done="destroyed"),
    Verb.HEAL: _Deed("remove {n} {each} from {who} {per}", "wound", "removed"),
    Verb.PREVENT: _Deed("prevent {n} that {who} is about to take", "wound"),
    Verb.REDIRECT: _Deed("have {me} take the wounds that {who} is about to take"),
    Verb.SEND: _Deed("put {who} {different} {pile}", done="put there"),
    Verb.SACRIFICE: _Deed(
        "discard {who} to take {n} {each} off the cost of summoning {me}", "magic", "discarded"
    ),
    Verb.TRANSFER: _Deed("put {n} {per} from the top of {source} {pile}", "card", "put there"),
    Verb.REVEAL: _Deed("reveal {n} from the top of {source}", "card"),
    Verb.SHUFFLE: _Deed("shuffle your draw pile"),
    Verb.PLACE: _Deed("place {who}{wounded} {each} {to}", done="placed"),
    Verb.SWAP: _Deed("swap {who} with {partner}", done="swapped"),
    Verb.GROW: _Deed("put a Vine Wall from your stock {to}"),
    Verb.SUMMON: _Deed("summon {who} {to} {onto} {discount}", done="summoned"),
    Verb.FORCE: _Deed("force {who} {n} {each} {heading} ({obstacle})", "space", "forced"),
    Verb.MOVE: _Deed("move {who} up to {n} {each} {straight} {ending}", "space", "moved"),
    Verb.ATTACK: _Deed("attack with {who} {against}"),
    Verb.CONTROL: _Deed("take control of {who} for good", done="taken"),
    Verb.BORROW: _Deed("take control of {who} for this turn", done="taken"),
    Verb.COPY: _Deed("give {me}, for this turn, the name and ability of {who} as well"),
    Verb.BOOST: _Deed("add {n} {each} to the attacks of {who} this turn {per}", "die"),
    Verb.ADD_COUNTERS: _Deed("put {n} {each} on {who} {per}", "counter", "added"),
    Verb.SPEND_COUNTERS: _Deed("spend {n} {each} from {who}", "counter", "spent"),
    Verb.REMOVE_MARKER: _Deed("remove the marker {marker} from {who}"),
    Verb.GRANT: _Deed("give {who}{comma} {until}, {gift} {stacked} {binds}"),
    Verb.ATTACH: _Deed("attach {me} to {who}, giving it {gift}"),
    Verb.EXTRA_MOVES: _Deed("let {n} move this turn", "more unit"),
    Verb.LIMIT_ATTACKS: _Deed("let at most {n} attack this turn", "more unit"),
    Verb.GAIN_MAGIC: _Deed("gain {n} {per}", "magic"),
    Verb.WEAKEN: _Deed("take {n} {per} off that attack, down to 1", "die"),
    Verb.KEEP: _Deed("keep {me} for another round"),
}
_ALL_BY_DEFAULT = (Verb.HEAL, Verb.PREVENT, Verb.TRANSFER, Verb.SPEND_COUNTERS)
_SPACES = {
    "vacated": "on the space that {other} left",
    "own_vacated": "on the space that {me} left",
    "under_other": "on the space where {other} stands",
    "below_other": "on the space directly below {other} or, failing that, where {me} stood",
}
_ENDS = {"top": "back on top of that pile", "bottom": "at the bottom of that pile"}


def is_repeated(step: Step) -> bool:
    """Whether it may happen several times over."""
    return step.times not in (None, 1) or bool(step.all) or step.card == "each"


def deed(step: Step, voice: Voice, gift: str) -> str:
    """`gift` is the wording of its `gives`."""
    words, unit, _ = _DEEDS[step.verb]
    unit = counter_noun(step.counter) if unit == "counter" else unit
    is_series = step.verb == Verb.ATTACK and bool(step.at) and step.times is not None
    who = _subject(step.model_copy(update={"times": None}) if is_series else step, voice)
    # The card is chosen together with its space or its target, which see it as `it`.
    aiming = voice._replace(it=noun_of(step.pick) if step.pick else "")
    per, is_sweep = scale(step, voice), bool(step.all) or step.card == "each"
    fields = {
        "me": voice.me,
        "who": who,
        "choose": "take" if is_sweep else "choose",
        "in_turn": "in turn" * is_sweep,
        "n": _amount(step, unit) if unit else "",
        "each": "each" * (bool(step.pick) and is_repeated(step)),
        "per": per,
        "through": "and to every card on the way" * step.through,
        "straight": "in a straight line" * step.straight,
        "source": PILES[step.source] if step.source else "",
        "pile": _pile(step.pile, voice) if step.pile else "",
        "to": _destination(step.to, aiming),
        "wounded": "" if step.wounds is None else f", with {counted(step.wounds, 'wound')},",
        "partner": one(step.at, aiming) if step.at else voice.me,
        "onto": f"in place of {one(step.onto, aiming)}, whose wounds it takes" if step.onto else "",
        "discount": _discount(step),
        "against": _targets(step, aiming) if step.verb == Verb.ATTACK else "",
        "comma": " (later arrivals too)," if step.every else ",",
        "until": lasting(step.lasts, step.turns).replace(
            "its", "anyone's" if step.every else "its"
        ),
        "kill": "(a kill counts for the other side)" * (step.kill_for == "enemy"),
        "dice": "all of those dice" if step.all_dice else "one of those dice",
        "times": _times(step),
        "change": _change(step),
        "heading": _heading(step, voice),
        "obstacle": _obstacle(step, aiming) if step.verb == Verb.FORCE else "",
        "ending": _ending(step.to, aiming),
        "marker": step.marker,
        "different": series(
            ["no two of one name"] * step.different + ["shown to the enemy"] * step.shown
        ).join("()")
        * (step.different or step.shown),
        "binds": "(this event is discarded if that card leaves the board)" * step.binds,
        "gift": gift,
        "stacked": per and f"counted once {per}",
    }
    parts = (word.format_map(fields) for word in words.split())
    return spaced(*parts, price_of(step), "(what this sets off waits for the last)" * step.together)


def lasting(until: str, turns: int | None) -> str:
    return f"until {turns} more of your turns have started" if (turns or 1) > 1 else UNTIL[until]


def _times(step: Step) -> str:
    if step.times is None:
        return ""
    return "(over and over)" if step.times == "all" else f"({counted(step.times, 'time')})"


def _change(step: Step) -> str:
    if step.face:
        return f"turn one of those dice to {step.face}"
    return f"{'lower' if step.penalty else 'raise'} one of those dice by {step.amount}"


def _heading(step: Step, voice: Voice) -> str:
    centre = voice._replace(it=noun_of(step.pick) if step.pick else "").name_for(step.of)
    return {
        "any": "in any direction",
        "away": f"{'straight ' * step.straight}away from {centre}",
        "toward": f"{'straight ' * step.straight}toward {centre}",
        "forward": "toward the enemy's back row",
        "back": "toward your back row",
        "sideways": "to the left or the right",
    }[step.direction]


def _obstacle(step: Step, voice: Voice) -> str:
    wounds = counted(step.wounds or 0, "wound")
    if step.obstacle == "fail":
        return "only if the whole way is free"
    if step.obstacle == "pass":
        passed = bare(step.at, voice, True) if step.at else "cards"
        return f"it passes over {passed}" + f", which take {wounds} each" * bool(step.wounds)
    return "it stops at an obstacle" + f", and it and a card that it hits take {wounds}" * bool(
        step.wounds
    )


def _ending(to: str | Cards | None, voice: Voice) -> str:
    if not to:
        return ""
    return (
        f"so that it ends {where(to, voice) if isinstance(to, Cards) else _destination(to, voice)}"
    )


def voice_after(step: Step, voice: Voice) -> tuple[Voice, Voice]:
    """For the steps of its `then`, and for those that follow it."""
    _, unit, done = _DEEDS[step.verb]
    cards = step.pick or step.all
    noun = noun_of(cards) if cards else voice.acted if step.card == "each" else "card"
    is_one_blow = step.verb == Verb.WOUND and bool(step.all)
    is_choice = bool(step.pick) or step.verb == Verb.PICK
    is_sweep = bool(step.all or step.card == "each") and not is_one_blow
    inner = voice._replace(acted=noun)
    inner = inner.after_picking(noun) if is_choice or is_sweep else inner
    if step.up_to or (step.verb == Verb.SPEND_COUNTERS and step.counters is None):
        inner = inner._replace(number=(f"{unit} so {done}", f"{plural(unit)} so {done}"))
    after = inner
    if voice.picked and not is_choice:
        after = after._replace(picked=voice.picked, earlier=voice.earlier)
    is_first_number = cards and step.verb != Verb.PICK and not inner.number
    if (is_repeated(step) and not is_one_blow) or is_first_number:
        done = "chosen" if unit in ("wound", "die") else done
        after = after._replace(number=(f"{noun} so {done}", f"{plural(noun)} so {done}"))
    return inner, after


def _subject(step: Step, voice: Voice) -> str:
    if step.pick:
        return _so_many(step.pick, step, voice)
    cards = step.all or step.every
    who = each(cards, voice, "from") if cards else voice.name_for(step.card)
    if step.times is None:
        return who
    if cards or step.card == "each":
        return f"{who} ({'however many' if step.times == 'all' else f'at most {step.times}'})"
    return f"{who} ({'over and over' if step.times == 'all' else counted(step.times, 'time')})"


def _so_many(cards: Cards, step: Step, voice: Voice) -> str:
    if step.times in (None, 1):
        return one(cards, voice, "from")
    several = bare(cards, voice, True, "from")
    may_stop = step.optional or step.verb == Verb.SACRIFICE
    if step.times == "all":
        return f"any number of {several}" if may_stop else f"all {several}, one by one,"
    return spaced("up to" * may_stop, str(step.times), several)


def _targets(step: Step, voice: Voice) -> str:
    if not step.at:
        return ""
    targets = _so_many(step.at, step, voice).removesuffix(", one by one,")
    return f"against {targets}" + ", once each" * (step.times not in (None, 1))


def _amount(step: Step, unit: str) -> str:
    if step.amount is None and step.per is None and step.verb in _ALL_BY_DEFAULT:
        return f"{'any number of' if step.up_to else 'all'} {plural(unit)}"
    return spaced("up to" * step.up_to, counted(1 if step.amount is None else step.amount, unit))


def _pile(pile: str, voice: Voice) -> str:
    if pile == "beneath":
        return f"beneath {voice.me}"
    return _ENDS.get(pile) or f"into {PILES[pile]}"


def _destination(to: str | Cards | None, voice: Voice) -> str:
    if isinstance(to, Cards):
        return f"on {space(to, voice)}"
    return _SPACES[to].format(me=voice.me, other=voice.other) if to else ""


def _discount(step: Step) -> str:
    if step.free:
        return "for free"
    return "" if step.discount is None else f"for {step.discount} magic less"


def price_of(step: Step) -> str:
    prices = []
    if step.magic is not None:
        prices.append("its cost in magic" if step.magic == "cost" else f"{step.magic} magic")
    if step.spend is not None:
        prices.append(
            "all this card's boosts"
            if step.spend == "all"
            else f"{step.spend} of this card's boosts"
        )
    if not (price := series(prices)):
        return ""
    if step.verb == Verb.PAY:
        return price
    is_one_blow = step.verb == Verb.WOUND and bool(step.all)
    return f"by paying {price}" + " each time" * (is_repeated(step) and not is_one_blow)
