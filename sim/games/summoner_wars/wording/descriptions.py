"""Descriptions of cards and squares, conditions, and what scales an amount."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.cardkit.prose import counted, plural, series, spaced
from sim.games.summoner_wars.abilities.schema import Amounts, Cards, Condition
from sim.games.summoner_wars.wording.voice import Unit, Voice

PILES = {
    "draw": "your draw pile",
    "hand": "your hand",
    "magic": "your magic pile",
    "discard": "your discard pile",
    "enemy_draw": "the enemy's draw pile",
    "enemy_hand": "the enemy's hand",
    "enemy_magic": "the enemy's magic pile",
    "enemy_discard": "the enemy's discard pile",
    "side_pile": "your side pile",
    "stash": "your stash",
    "enemy_stash": "the enemy's stash",
    "their_hand": "its own side's hand",
    "their_magic": "its own side's magic pile",
    "their_discard": "its own side's discard pile",
    "revealed": "the revealed cards",
}
_ANY_CARD = Cards.model_construct()
_UNITS = {"summoner", "champion", "common", "unit"}
_SORT_KEYS = ("side", "ranks", "faction", "name", "itself", "mutated")
_BY_A_CARD = {"beside", "behind", "ahead", "on_vine"}
_LINES = {
    None: "",
    "clear": "in a clear straight line",
    "any": "in a straight line",
    "diagonal": "along a clear diagonal",
    "row": "in the same row",
    "column": "in the same column",
}
_WALLS = {
    "wall": "a wall",
    "own_wall": "one of your walls",
    "enemy_wall": "an enemy wall",
    "vine": "a Vine Wall",
}
_PHASES = {"events": "event", "move": "movement", "build": "build magic"}
_HALVES = {"own": "in your half", "enemy": "in the enemy's half"}


class _Fact(NamedTuple):
    """Something about a card, worded to follow its noun and to follow it as the subject."""

    attribute: str
    predicate: str


def _has(what: str) -> _Fact:
    return _Fact(f"with {what}", f"has {what}")


def _did(what: str) -> _Fact:
    return _Fact(f"that {what}", what)


# For each number: what it counts, and the fact.
_NUMBERS = {
    "max_cost": ("", _Fact("costing {} or less", "costs {} or less")),
    "min_life": ("", _has("at least {} life left")),
    "min_wounds": ("wound", _has("at least {}")),
    "min_beneath": ("card", _has("at least {} beneath it")),
    "max_steps": ("space", _did("moved at most {} this turn")),
    "min_phase_steps": ("space", _did("moved at least {} in this movement phase")),
    "min_run": ("space", _did("moved at least {} in one clear line this turn")),
    "min_dealt": ("wound", _did("dealt at least {} in its latest attack")),
    "min_die": ("", _did("rolled {} or more on a die of its latest attack")),
}
# For each flag: when it is false, and when true.
_FLAGS = {
    "attacked": ("has not attacked in this attack phase", "has attacked in this attack phase"),
    "ranged": ("is melee", "is ranged"),
    "targeted": ("has not been attacked this turn", "has been attacked this turn"),
    "struck_enemy": (
        "has attacked no enemy card this turn",
        "has attacked an enemy card this turn",
    ),
    "moved": ("did not move this turn", "moved this turn"),
    "missed": ("missed with no die of its latest attack", "missed with a die of its latest attack"),
    "killed": ("destroyed no unit in this attack phase", "destroyed a unit in this attack phase"),
    "crossed_vine": (
        "did not move onto or off a Vine Wall this turn",
        "moved onto or off a Vine Wall this turn",
    ),
}
_MEASURES = {
    "wounds": ("wound", "on {me}"),
    "beneath": ("card", "beneath {me}"),
    "steps": ("space", "that {me} moved this turn"),
    "magic": ("card", "in your magic pile"),
    "specials": ("special", "rolled"),
    "taken": ("wound", "that {me} last took from an attack"),
    "other_life": ("point", "of {other}'s printed life"),
}


def counter_noun(kind: str) -> str:
    return spaced(kind, "counter")


def noun_of(cards: Cards) -> str:
    """One word by which to refer back to such a card."""
    ranks = set(cards.ranks)
    if len(ranks) == 1:
        return cards.ranks[0]
    return "unit" if ranks and ranks <= _UNITS else "card"


def one(cards: Cards, voice: Voice, preposition: str = "in") -> str:
    """Such as "an enemy unit within 2 spaces". `preposition` comes before its pile."""
    words = bare(cards, voice, False, preposition)
    if cards.sturdiest or cards.itself:
        return words if cards.itself else f"the {words}"
    return _with_article(words)


def _with_article(words: str) -> str:
    if words.startswith("other "):
        return f"an{words}"
    is_vowel = words[0].lower() in "aeiou" and not words.startswith("unit")
    return f"{'an' if is_vowel else 'a'} {words}"


def each(cards: Cards, voice: Voice, preposition: str = "in") -> str:
    if cards.sturdiest or cards.itself:
        return one(cards, voice, preposition)
    return f"each {bare(cards, voice, False, preposition)}"


def bare(cards: Cards, voice: Voice, is_plural: bool, preposition: str = "in") -> str:
    """Without an article. Distances that name no card count from the one with the ability."""
    is_beside_me = cards.adjacent and cards.of == "self" and not (cards.line or cards.inclusive)
    is_revealed = cards.piles == ("revealed",)
    head = _head(cards, voice, is_plural, "adjacent" * is_beside_me, "revealed" * is_revealed)
    facts = series(fact.attribute for fact in _facts(cards, voice))
    places = series(list(_places(cards, voice, is_brief=True))[is_beside_me:])
    pile = "" if is_revealed else _piles(cards, voice, preposition)
    users = series(_of_the_user(cards))
    # A fact that followed another card's name would seem to be about that card.
    is_endless = cards.line and cards.within is None
    names_a_card = cards.of != "self" or is_endless or cards.given_keys & _BY_A_CARD
    parts = (facts, pile, places) if names_a_card or pile else (places, facts)
    return spaced(head, *parts, users and f"(if {users})")


def _head(cards: Cards, voice: Voice, is_plural: bool, *adjectives: str) -> str:
    names = [name.removeprefix(f"{voice.faction}/").replace("/", " ") for name in cards.names]
    nouns: list[str] = list(cards.ranks)
    is_plural = is_plural and not cards.itself
    if names and (nouns or is_plural):
        called = f"called {series(names, 'or')}"
    else:
        called, nouns = "", nouns or names
    is_mutation = cards.mutated and not nouns
    nouns = nouns or ["mutation" if is_mutation else "card"]
    head = spaced(
        "other" * (cards.itself is False),
        *adjectives,
        voice.sides[cards.side == "enemy"] if cards.side else "",
        {None: "", True: "mutated" * (not is_mutation), False: "unmutated"}[cards.mutated],
        cards.faction,
        series(map(plural, nouns) if is_plural else nouns, "or"),
        called,
    )
    if cards.itself:
        return voice.me if head == "card" else f"{voice.me} (if it is {_with_article(head)})"
    return head


def _facts(cards: Cards, voice: Voice) -> Iterator[_Fact]:
    if cards.namesake is not None:
        yield _has(f"{'the same name as' if cards.namesake else 'another name than'} {voice.me}")
    if cards.named:
        yield _has(f"{series(cards.named, 'or')} in its name")
    if cards.was_adjacent:
        yield _did(f"stood adjacent to {voice.me} just before")
    if cards.ability:
        yield _has(f"the ability {cards.ability}")
    if cards.marker:
        yield _has(f"the marker {cards.marker}")
    for bound, number in (("least", cards.min_counters), ("most", cards.max_counters)):
        if number is not None:
            yield _has(f"at {bound} {counted(number, counter_noun(cards.counter))}")
    for key, (unit, fact) in _NUMBERS.items():
        if (number := getattr(cards, key)) is not None:
            yield _Fact(*(form.format(counted(number, unit) if unit else number) for form in fact))
    for key, forms in _FLAGS.items():
        if (flag := getattr(cards, key)) is not None:
            yield _did(forms[flag])
    if cards.sturdiest:
        yield _has("the most life left")


def _of_the_user(cards: Cards) -> Iterator[str]:
    if cards.min_hand is not None:
        yield f"you hold at least {counted(cards.min_hand, 'card')}"
    if cards.event_played is not None:
        yield f"you have played {'an' if cards.event_played else 'no'} event this turn"


def _piles(cards: Cards, voice: Voice, preposition: str) -> str:
    def place(pile: str) -> str:
        if pile == "beneath":
            return spaced("from" * (preposition == "from"), f"beneath {voice.me}")
        is_among = pile == "revealed" and preposition == "in"
        return f"{'among' if is_among else preposition} {PILES[pile]}"

    return series(map(place, cards.piles), "or")


def _places(cards: Cards, voice: Voice, is_brief: bool = False) -> Iterator[str]:
    def centre(preposition: str) -> str:
        named = [voice.name_for(cards.of)] if isinstance(cards.of, str) else []
        centres = named or [one(anchor, voice) for anchor in cards.anchors]
        return " or ".join(f"{preposition} {card}" for card in centres)

    if cards.inclusive:
        distance = (
            "adjacent to" if cards.adjacent else f"within {counted(cards.within or 0, 'space')} of"
        )
        yield spaced(f"on or {distance} the space", centre("of"), _LINES[cards.line])
    elif cards.adjacent:
        yield spaced("adjacent", centre("to"), _LINES[cards.line])
    elif cards.within is not None:
        of = "" if is_brief and cards.of == "self" else centre("of")
        yield spaced(f"within {counted(cards.within, 'space')}", of, _LINES[cards.line])
    elif cards.line:
        yield spaced(
            _LINES[cards.line], centre("as" if cards.line in ("row", "column") else "from")
        )
    if cards.beyond:
        viewer = "your summoner" if voice.me == "this event" else voice.me
        yield f"{centre('behind')} as seen from {viewer}"
    if cards.ahead:
        yield f"nearer the enemy's back row {centre('than')}"
    if cards.row:
        yield f"on row {series(map(str, cards.row), 'or')}"
    if cards.column:
        yield f"in column {series(cards.column, 'or')}"
    if cards.behind:
        yield f"nearer your back row {centre('than')}"
    if cards.beside:
        yield f"next to {_WALLS[cards.beside]}"
    if cards.half:
        yield _HALVES[cards.half]
    if cards.on_enemy_back_row:
        yield "on the enemy's back row"
    if cards.on_vine:
        yield "on a Vine Wall"


def space(region: Cards, voice: Voice) -> str:
    """For a `to`."""
    noun = "a free Vine Wall" if region.on_vine else "an empty space"
    return spaced(noun, series(_places(region.model_copy(update={"on_vine": False}), voice)))


def where(region: Cards, voice: Voice) -> str:
    """For the `to` of a move."""
    return series(_places(region, voice)) or "anywhere"


def _fits(subject: str, cards: Cards, voice: Voice, *also: str) -> str:
    head = _head(cards, voice, False)
    places = series([_piles(cards, voice, "in"), *_places(cards, voice)])
    if head != "card":
        sort = Cards.model_construct(**{key: getattr(cards, key) for key in _SORT_KEYS})
        places = spaced(one(sort, voice), places)
    predicates = [f"is {places}"] * bool(places) + [f.predicate for f in _facts(cards, voice)]
    predicates += also
    clauses = [f"{subject} {series(predicates)}"] * bool(predicates) + [*_of_the_user(cards)]
    return series(clauses) or f"{subject} is any card"


def condition(wanted: Condition | None, voice: Voice) -> str:
    """Such as "if the target is a wall", or nothing."""
    clauses = series(_clauses(wanted, voice)) if wanted else ""
    return clauses and f"if {clauses}"


def _clauses(wanted: Condition, voice: Voice) -> Iterator[str]:
    if wanted.itself:
        yield _fits(voice.me, wanted.itself, voice)
    if wanted.other or wanted.other_survived:
        survival = ["is still on the board"] * wanted.other_survived
        yield _fits(voice.other, wanted.other or _ANY_CARD, voice, *survival)
    if wanted.any and wanted.at_least:
        yield f"there are at least {wanted.at_least} {bare(wanted.any, voice, True)}"
    elif wanted.any:
        yield f"there is {one(wanted.any, voice)}"
    if wanted.room:
        yield f"there is {space(wanted.room, voice)}"
    if wanted.none:
        yield f"there is no {bare(wanted.none, voice, False)}"
    if wanted.outnumbered:
        yield "the enemy has more units than you"
    if wanted.by_attack:
        yield f"the latest wounds of {voice.me} came from an attack"
    yield from _of_the_game(wanted, voice)
    yield from _of_the_attack(wanted, voice)


def phases(wanted: Condition, voice: Voice) -> str:
    called = {} if voice.is_second else _PHASES
    return f"{series((called.get(name, name) for name in wanted.phase), 'or')} phase"


def _of_the_attack(wanted: Condition, voice: Voice) -> Iterator[str]:
    if wanted.target:
        yield _fits("the target", wanted.target, voice)
    for bound, specials in (("least", wanted.min_specials), ("most", wanted.max_specials)):
        if specials is not None:
            yield f"the roll shows at {bound} {counted(specials, 'special')}"
    if wanted.attacked_enemy is not None:
        yield f"you have attacked {'an' if wanted.attacked_enemy else 'no'} enemy card this turn"


def _of_the_game(wanted: Condition, voice: Voice) -> Iterator[str]:
    first, last = wanted.min_turn, wanted.max_turn
    if first and last:
        yield f"it is turn {first}" if first == last else f"it is one of turns {first} to {last}"
    elif first or last:
        yield f"it is turn {first or last} or {'later' if first else 'earlier'}"
    if every := wanted.every_turns:
        yield f"it is turn {every}, {2 * every}, {3 * every} and so on"
    if wanted.own_turn is not None:
        yield "it is your turn" if wanted.own_turn else "it is the enemy's turn"
    if wanted.phase:
        yield f"it is the {phases(wanted, voice)}"
    for bound, magic in (("least", wanted.min_magic), ("most", wanted.max_magic)):
        if magic is not None:
            yield f"you have at {bound} {magic} magic"
    for bound, cards in (("least", wanted.min_cards), ("most", wanted.max_cards)):
        if cards is not None and wanted.pile:
            yield f"{PILES[wanted.pile]} holds at {bound} {counted(cards, 'card')}"


def scale(source: Amounts, voice: Voice) -> str:
    """Such as "for each card beneath this unit (at most 4 in all)", or nothing."""
    if source.per is None:
        return ""
    if source.per == "counters":
        noun = counter_noun(source.counter)
        single, several = f"{noun} on {voice.me}", f"{noun}s on {voice.me}"
    else:
        single, several = _unit_of(source.per, voice)
    divisor = source.divided_by or 1
    per = f"for each {single}" if divisor == 1 else f"for every {divisor} {several}"
    return per if source.most is None else f"{per} (at most {source.most} in all)"


def _unit_of(per: str | Cards, voice: Voice) -> Unit:
    if isinstance(per, Cards):
        return bare(per, voice, False), bare(per, voice, True)
    if per == "number":
        return voice.number or ("point of the latest number", "points of the latest number")
    noun, rest = _MEASURES[per]
    rest = rest.format(me=voice.me, other=voice.other)
    return f"{noun} {rest}", f"{plural(noun)} {rest}"
