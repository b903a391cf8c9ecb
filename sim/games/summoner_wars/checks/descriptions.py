"""Checks the descriptions of cards and squares, and the conditions and amounts that hold them."""

from sim.base.errors import located
from sim.games.summoner_wars.abilities.grammar import DISTANCES, MOVES, PLACES
from sim.games.summoner_wars.abilities.schema import Amounts, Cards, Condition, Step
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.checks.scopes import (
    EVENTS,
    RULES,
    STANDING,
    UNITS,
    Party,
    Scope,
    a,
    kinds_of,
    party_of,
    refusal,
)

_OF_UNITS = MOVES | {"min_dealt", "min_die", "missed", "attacked"}
_BOOSTS = {"min_counters", "max_counters", "counter"}
_OF_ITS_USER = {"min_hand", "event_played", "side"}
_IN_PLAY = _OF_UNITS | {
    "min_wounds",
    "min_beneath",
    "killed",
    "min_counters",
    "max_counters",
    "marker",
}


def _refuse_keys(cards: Cards, keys: set[str], cause: str) -> None:
    if given := sorted(cards.given_keys & keys):
        raise refusal(given[0], cause)


def check_cards(key: str, cards: Cards | None, scope: Scope, in_piles: bool = False) -> None:
    """A search of the board or, where the key allows that, of piles."""
    if cards is None:
        return
    with located(key):
        if cards.piles and not in_piles:
            raise refusal("in", f"`{key}` looks only at the board")
        if cards.piles:
            _refuse_keys(cards, PLACES | _IN_PLAY, "a card in a pile is not on the board")
        _check_sort(cards, party_of(cards) if cards.piles else Party(STANDING))
        _check_piles(cards, scope)
        _check_distance(cards, scope, "self" if cards.itself else None)


def check_party(key: str, cards: Cards | None, scope: Scope, word: str) -> None:
    """A test of the one card that a word names."""
    if cards is None:
        return
    party = scope.named(key, word)
    if word == "self" and scope.edition.is_active and cards.given_keys <= _BOOSTS:
        return
    with located(key):
        if cards.piles and not party.may_be_piled:
            raise refusal("in", "that card is on the board")
        if cards.piles or not party.has_square:
            _refuse_keys(cards, PLACES, "that card is not on the board")
        if not party.has_square:
            _refuse_keys(cards, _IN_PLAY, "that card is not on the board")
        if word == "self" and party.kinds in (EVENTS, RULES):
            _refuse_keys(
                cards,
                cards.given_keys - _OF_ITS_USER,
                f"this {min(party.kinds)} is always the same",
            )
        if cards.itself == (word == "other"):
            raise refusal("itself", "it never holds")
        _check_sort(cards, party)
        _check_piles(cards, scope)
        _check_distance(cards, scope, word)


def check_squares(cards: Cards, scope: Scope) -> None:
    with located("to"):
        unfit = cards.given_keys - PLACES | {"sturdiest"}
        if given := sorted(cards.given_keys & unfit):
            mend = "To put it near such a card, describe that in `of`."
            raise refusal(given[0], "`to` describes empty squares", mend)
        _check_distance(cards, scope, None)


def _check_sort(cards: Cards, party: Party) -> None:
    kinds = party.kinds & (kinds_of(cards) | RULES)
    if not kinds:
        key = "is" if cards.mutated is None else "mutated"
        mend = "For a card in a pile add `in`; otherwise name another sort."
        raise refusal(key, f"no card there, {a(party.kinds) or 'a card'}, is of that sort", mend)
    if not kinds & UNITS:
        _refuse_keys(cards, _OF_UNITS, "only a unit moves and attacks")
    if cards.side and party.side and cards.side != party.side:
        raise refusal("side", f"that card's side is always {party.side}")


def _check_piles(cards: Cards, scope: Scope) -> None:
    if "revealed" in cards.piles and not scope.has_revealed:
        raise refusal("in", "no step before it reveals cards", "Add a `reveal` step.")
    if "beneath" in cards.piles and not scope.own.may_stand:
        raise refusal("in", "nothing lies beneath a card off the board", "Name another pile.")


def _check_distance(cards: Cards, scope: Scope, tested: str | None) -> None:
    if cards.adjacent and cards.within:
        raise refusal("within", "`adjacent` already gives the distance", "Keep one of them.")
    if cards.ahead and cards.behind:
        raise refusal("ahead", "no card is `behind` as well", "Keep one of them.")
    if cards.beyond and (cards.of == "self" or scope.own.kinds == RULES):
        mend = 'Name the card that it lies behind, such as of = "other", on a card\'s ability.'
        raise refusal("beyond", "it needs a line from this card through another", mend)
    if cards.beyond and tested == "self":
        raise refusal("beyond", "the line starts at this card, so it never lies beyond")
    if cards.beyond and cards.of == "summoner" and not scope.own.has_square:
        raise refusal("beyond", "an event looks from the summoner", "Name another card in `of`.")
    if cards.on_enemy_back_row and cards.half == "own":
        raise refusal("half", "the enemy's back row is not in it", "Keep one of them.")
    for anchor in cards.anchors:
        check_cards("of", anchor, scope)
    if len({anchor.of for anchor in cards.anchors} & {"other", "picked", "it"}) > 1:
        raise refusal("of", "its two descriptions count from different cards", "Count from one.")
    distances = sorted(cards.given_keys & DISTANCES, key=lambda key: (key == "line", key))
    if not distances or not isinstance(cards.of, str):
        return
    key = distances[0] if cards.of == "self" else "of"
    mend = 'Count from a card on the board with `of`, such as "summoner".'
    if not scope.named("of", cards.of).has_square:
        raise refusal(key, "the card that it counts from is not on the board", mend)
    if cards.of == tested:
        raise refusal(key, "it counts from the very card that it tests", mend)


def check_condition(condition: Condition | None, scope: Scope) -> None:
    if condition is None:
        return
    if not condition.given_keys:
        raise refusal("if", "it is empty")
    with located("if"):
        check_party("self", condition.itself, scope, "self")
        check_party("other", condition.other, scope, "other")
        check_cards("any", condition.any, scope, in_piles=True)
        check_cards("none", condition.none, scope, in_piles=True)
        check_cards("target", condition.target, scope)
        if condition.room:
            check_squares(condition.room, scope)
        for key, cards in (("any", condition.any), ("none", condition.none)):
            if cards and cards.sturdiest:
                raise refusal("sturdiest", f"`{key}` only asks whether some card fits")
        for low, high in (
            ("min_turn", "max_turn"),
            ("min_magic", "max_magic"),
            ("min_cards", "max_cards"),
            ("min_specials", "max_specials"),
        ):
            if {low, high} <= condition.given_keys and getattr(condition, low) > getattr(
                condition, high
            ):
                raise refusal(
                    low, f"it is above `{high}`, so it never holds", "Correct one of them."
                )
        if condition.by_attack and (not scope.own.has_square or scope.hook == Hook.SUMMONED):
            raise refusal("by_attack", "this card has not been attacked then")
        if condition.other_survived and not scope.named("other_survived", "other").may_stand:
            raise refusal("other_survived", "the other party is never on the board then")


def check_amount(source: Amounts, scope: Scope) -> None:
    per = source.per
    acts_on_counters = isinstance(source, Step) and source.verb.name.endswith("_COUNTERS")
    if source.counter and per != "counters" and not acts_on_counters:
        raise refusal("counter", "nothing counts counters", 'Add per = "counters", or remove it.')
    if per is None:
        for key in sorted(source.given_keys & {"divided_by", "most"}):
            raise refusal(key, "there is no `per` to scale", "Add `per`, or remove it.")
    elif isinstance(per, Cards):
        check_cards("per", per, scope, in_piles=True)
    elif per == "number":
        if not scope.has_number:
            mend = "Put a `roll`, an `up_to` or a step on several cards before it."
            raise refusal("per", "no step before it gives a number", mend)
    elif per == "other_life":
        if not scope.named("per", "other").kinds & STANDING:
            raise refusal("per", "an event has no life", "Count something else.")
    elif per not in ("magic", "specials") and not (per == "counters" and scope.edition.is_active):
        can_have = scope.own.kinds & (UNITS if per == "steps" else STANDING)
        if not can_have or not scope.own.has_square:
            raise refusal("per", f"this card has no {per} there", "Count something else.")
