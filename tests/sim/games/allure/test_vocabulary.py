"""Every keyword and effect on every kind of card is refused, or takes effect when it is played.

The words come from the enums, so a new one fails here until a position shows what it does.
"""

import functools
import re
from dataclasses import replace
from itertools import product, zip_longest

import pytest
from battles import Position

from sim.base.errors import InputError
from sim.games.allure import ALLURE
from sim.games.allure.cards.facts import STRUCTURES, Card
from sim.games.allure.cards.grammar import check_cards
from sim.games.allure.cards.phrases import read_abilities, read_keywords, word_for
from sim.games.allure.engine.actions import (
    Kind,
    action_of,
    destination_of,
    detail_of,
    kind_of,
    source_of,
    target_of,
)
from sim.games.allure.engine.machine import step
from sim.games.allure.engine.piles import put_on
from sim.games.allure.engine.state import HERO, STATE_BYTES, Kingdom, occupied
from sim.games.allure.engine.units import enter
from sim.games.allure.hexes import DISTANCE, FOUNTAINS, NOWHERE, hex_called, set_of
from sim.games.allure.setups import _print_cards
from sim.games.allure.vocabulary import (
    FIRST_COUNTER,
    FIRST_FLAG,
    FIRST_KEYWORD,
    Aim,
    Damage,
    Stat,
    Type,
    Verb,
    Whom,
)
from sim.kernel.jit import compiled
from sim.kernel.primitives import copy_bytes, each_bit
from sim.kernel.structs import clone

HOME, FRIEND, MATE = map(hex_called, ("C4", "C3", "B2"))
FOES = IMP, BRUTE, MAGE, FAR = [*map(hex_called, ("C5", "D4", "A4", "F4"))]
SUBJECT, HELD, HELPER, TOKEN = range(4, 8)  # the side's numbers for its cards
WOUNDS = 5
ZAP = "Zap: 1 mana, enemy within 1: damage 2"
STRUCTURE_NAMES = {"fountain": STRUCTURES[0], "tower": STRUCTURES[1]}
KINDS = [*(word_for(kind) for kind in Type if kind != Type.STRUCTURE), *STRUCTURE_NAMES]
HELD_KINDS = ("item", "ability")


def card(name, kind=Type.UNIT, keywords="", abilities="", **numbers):
    body = {"power": 2, "movement": 2 * (kind != Type.STRUCTURE), "health": 20, "mana": 2}
    body = {} if kind in (Type.ITEM, Type.ABILITY) else body | numbers
    parts = {"keywords": read_keywords(keywords), "abilities": read_abilities(abilities, name)}
    return Card(name, "Gath", kind, "user", hero="Hero" * (kind == Type.ABILITY), **parts, **body)


@functools.cache
def empty_field():
    """The Fountains, and four enemies who between them hit, kill, shoot, cast, push and disarm."""
    game = Position(knobs={"gold_hexes": "none", "ranged_retaliates": True}).game
    spells = "Bolt: 1 mana, enemy: damage 4; Gust: enemy: push 1; Hex: enemy: disarm"
    foes = [
        card("Imp", keywords="armor 1", power=4),
        card("Brute", keywords="armor 1", power=90),
        card("Mage", abilities=spells, power=4, range=2),
        card("Far", power=0),
    ]
    game.kingdoms[1] = Kingdom()
    _print_cards(game.kingdoms[1], [*own_cards().values()][:SUBJECT] + foes)
    game.ready, game.is_centre_claimed = set_of([FOUNTAINS[0], FOUNTAINS[1]]), True
    for side in range(2):
        game.players[side].units = 1 << FOUNTAINS[side]
    for number, at in enumerate(FOES, start=SUBJECT):
        enter(game, 1, number, at, True)
        game.units[at].life -= WOUNDS
    return game


@functools.cache
def own_cards():
    structures = [card(name, Type.STRUCTURE) for name in STRUCTURES]
    others = [card("Subject"), card("Held", Type.ITEM), card("Helper"), card("Sprout", Type.TOKEN)]
    return dict(enumerate([card("Hero", Type.HERO), *structures, *others]))


def cards_for(kind, reach, keywords="", abilities="", *, base="", spells="", helper=""):
    """The side's cards and the number of the one that stands on HOME, or None if it is refused.

    A card that is held leaves the `base` keywords and the `spells` to the hero.
    """
    try:
        if kind in HELD_KINDS:
            held = card("Held", Type[kind.upper()], keywords, abilities)
            number, new = (
                HERO,
                {HELD: held, HERO: card("Hero", Type.HERO, base, spells, range=reach)},
            )
        else:
            name = STRUCTURE_NAMES.get(kind, "Hero" if kind == "hero" else "Subject")
            number = [each.name for each in own_cards().values()].index(name)
            texts = f"{base}, {keywords}", f"{spells}; {abilities}"
            sort = Type.STRUCTURE if kind in STRUCTURE_NAMES else Type[kind.upper()]
            new = {number: card(name, sort, *texts, range=reach)}
        cards = own_cards() | new | {HELPER: card("Helper", abilities=helper)}
        check_cards([("cards.toml", each) for each in cards.values()])
    except InputError as error:
        refusal = str(error)
    else:
        return [*cards.values()], number
    assert re.fullmatch(r".+\. [A-Z].+\.", refusal)  # a cause and a mend
    return None


class Field:
    """The bearer on HOME with two allies, all wounded, and a dead unit in the graveyard."""

    def __init__(self, cards, number):
        self.game = game = clone(empty_field())
        game.kingdoms[0] = Kingdom()
        _print_cards(game.kingdoms[0], cards)
        for each, at in ((number, HOME), (HELPER, FRIEND), (HELPER, MATE)):
            enter(game, 0, each, at, True)
            game.units[at].life -= WOUNDS
        put_on(game.players[0].graveyard, HELPER)

    def turn_to(self, side):
        self.game.seat = 1 - side
        return self.take(action_of(Kind.PASS, NOWHERE, 0))

    def take(self, action):
        compiled(step)(self.game, action)
        return self.game.actions[: self.game.action_count]

    def buy(self, number):
        put_on(self.game.players[0].market, number)
        return self.take(next(each for each in self.turn_to(0) if kind_of(each) == Kind.BUY))

    def use(self, listed, user, target):
        """The last of its abilities. Then it takes every hex that it is offered, and no more."""
        uses = [a for a in listed if kind_of(a) == Kind.USE and user in (None, source_of(a))]
        listed = self.take(max((a for a in uses if target_of(a) == target), key=detail_of))
        while choices := [each for each in listed if kind_of(each) == Kind.CHOOSE]:
            listed = self.take(max(choices, key=destination_of))
        return listed

    def units(self):
        """By serial number."""
        units = ((at, self.game.units[at]) for at in each_bit(occupied(self.game)))
        ready = self.game.ready
        return {
            u.serial: (at, u.life, u.mana, u.spare_actions + (ready >> at & 1)) for at, u in units
        }

    def futures(self):
        """What each deed by or against the bearer leads to, and the next round."""
        game, start = self.game, clone(self.game)
        for side in range(2):
            copy_bytes(game, start, STATE_BYTES)
            yield (listed := self.turn_to(side)), self.units()
            here = clone(game)
            for action in listed:
                if kind_of(action) >= Kind.ATTACK and HOME in (
                    source_of(action),
                    target_of(action),
                ):
                    copy_bytes(game, here, STATE_BYTES)
                    yield self.take(action), self.units()
        copy_bytes(game, start, STATE_BYTES)
        self.turn_to(0)
        yield [self.take(game.actions[0]) for _ in range(2)], self.units()


def future_of(kind, *args, **parts):
    """After the card is bought and its gift is given. None if it is refused."""
    if not (found := cards_for(kind, *args, **parts)):
        return None
    field = Field(*found)
    if kind in HELD_KINDS:
        field.buy(HELD)
    if gift := parts.get("helper"):
        is_bought = "start of battle" in gift
        listed = field.buy(HELPER) if is_bought else field.turn_to(0)
        field.use(listed, None if is_bought else FRIEND, HOME)
    elif parts.get("abilities"):
        field.use(field.turn_to(0), HOME, HOME)
        field.game.ready |= 1 << HOME  # as after an ally's `action +1`
    return field.futures()


@functools.cache
def plain_future(*args, **parts):
    future = future_of(*args, **parts)
    return future and list(future)


def differs(future, plain):
    return any(one != other for one, other in zip_longest(future, plain))


def forms(stat):
    """Each way to write it, with the keywords that a unit needs for that to show."""
    word, other = word_for(stat), "evasion 1" if stat == Stat.ARMOR else "armor 1"
    if FIRST_FLAG <= stat < FIRST_COUNTER:
        return [(word, other)]
    lower = f"{word} 2" if stat >= FIRST_KEYWORD else other
    return [
        (f"{word} +3", other),
        (f"{word} {30 if stat == Stat.HEALTH else 3}", other),
        (f"{word} -1", lower),
    ]


def bearers(stat):
    """Melee and ranged, and where that could matter also without an ability."""
    is_of_spells = stat in (Stat.CAST_RANGE, Stat.SPELL_POWER, Stat.SILENCE)
    return [*product([0, 2], [ZAP, ""] if is_of_spells else [ZAP])]


def for_any_hero(kind, effects):
    """Whether each bearer shows an effect. A hero may gain abilities, and an item change hands."""
    shown = [effect for effect in effects if effect is not None]
    return any(shown) or not shown if kind == "item" else all(shown)


@pytest.mark.parametrize("stat", Stat, ids=word_for)
def test_a_keyword_on_any_card_takes_effect_or_is_refused(stat):
    shown = 0
    for kind, (text, base) in product(KINDS, forms(stat)):
        if stat < FIRST_KEYWORD and kind not in HELD_KINDS:
            continue  # a unit has these as numbers
        base, effects = base if kind in HELD_KINDS or not text.endswith("-1") else "", []
        for reach, spells in bearers(stat):
            if spells or kind not in ("hero", *HELD_KINDS):
                parts = {"base": base, "spells": spells}
                future = future_of(kind, reach, text, **parts)
                effects.append(future and differs(future, plain_future(kind, reach, **parts)))
        assert for_any_hero(kind, effects), (kind, text, effects)
        shown += any(effects)
    assert shown > 1


@pytest.mark.parametrize("stat", Stat, ids=word_for)
def test_a_gift_to_another_unit_takes_effect_or_is_refused(stat):
    shown = 0
    ways = [("ally", ""), ("ally", "lasting"), ("start of battle, ally", "")]
    for (terms, lasting), (text, base) in product(ways, forms(stat)):
        parts, gift = {"base": base, "spells": ZAP}, f"Gift: {terms}: {lasting} {text}"
        if cards_for("unit", 0, helper=gift, **parts):
            assert any(
                differs(
                    future_of("unit", reach, helper=gift, **parts),
                    plain_future("unit", reach, helper=f"Gift: {terms}: pure damage 0", **parts),
                )
                for reach in (0, 2)
            ), gift
            shown += 1
    assert shown > 1


@pytest.mark.parametrize("stat", Stat, ids=word_for)
def test_a_gift_of_any_card_to_its_user_takes_effect_or_is_refused(stat):
    (text, base), shown = forms(stat)[0], 0
    gift = "Gift: self: " + "lasting " * (stat < FIRST_COUNTER) + text
    for kind in KINDS:
        effects = []
        for reach, spells in bearers(stat):
            if spells or (kind not in ("hero", *HELD_KINDS) and stat != Stat.SILENCE):
                parts = {"base": base, "spells": spells}
                future = future_of(kind, reach, abilities=gift, **parts)
                plain = future and plain_future(
                    kind, reach, abilities="Gift: self: pure damage 0", **parts
                )
                effects.append(future and differs(future, plain))
        assert for_any_hero(kind, effects), (kind, effects)
        shown += any(effects)
    assert shown > 1


PHRASES = {
    Verb.GIVE: ["health +3"],
    Verb.DAMAGE: [f"{word_for(kind)} damage 3" for kind in Damage],
    Verb.HEAL: ["heal 3"],
    Verb.EXHAUST: ["exhaust"],
    Verb.PUSH: ["push 1"],
    Verb.PLACE: ["place 1"],
    Verb.FOLLOW: ["follow", "push 1, follow", "pure damage 50, follow", "self place 1, follow"],
    Verb.JUMP: ["jump 1", "jump 2, pure damage 3", "jump 2, self heal 1"],
    Verb.TOKEN: ["token Sprout"],
    Verb.REVIVE: ["revive 5"],
}
TARGETS = {Aim.SELF: [HOME], Aim.ALLY: [FRIEND], Aim.ENEMY: [IMP], Aim.UNIT: [FRIEND, IMP]}
TERMS = ["", "1 mana", "combinable", "start of battle"]


def check_effect(effect, ability, target, before, after, armor):
    """`before` and `after` have each unit's hex, life, mana and actions."""
    at = {unit[0]: serial for serial, unit in before.items()}
    splashed = [foe for foe in FOES if DISTANCE[target][foe] == 1]
    hexes = {Whom.TARGET: [target], Whom.SELF: [HOME], Whom.SPLASH: splashed}[effect.whom]
    lives = {s: after[s][1] - unit[1] for s, unit in before.items() if s in after}
    if effect.verb in (Verb.GIVE, Verb.DAMAGE, Verb.HEAL):
        is_physical = effect.verb == Verb.DAMAGE and effect.damage == Damage.PHYSICAL
        sign = -1 if effect.verb == Verb.DAMAGE else 1
        due = {at[each]: sign * (3 - is_physical * armor(each)) for each in hexes}
        assert {serial: change for serial, change in lives.items() if change} == due
    elif effect.verb == Verb.EXHAUST:
        assert all(before[at[each]][3] > after[at[each]][3] == 0 for each in hexes)
    elif effect.verb in (Verb.PUSH, Verb.PLACE):
        assert DISTANCE[hexes[0]][after[at[hexes[0]]][0]] == 1
    elif effect.verb == Verb.FOLLOW:
        assert after[at[HOME]][0] == (HOME if ability.effects[0].whom == Whom.SELF else target)
    elif effect.verb == Verb.JUMP:
        assert lives.pop(at[target]) == 0
        assert [n for n in lives.values() if n] == [-3]
    else:
        (new,) = after.keys() - before.keys()
        assert DISTANCE[HOME][after[new][0]] == 1


def play_ability(kind, text, target):
    """Whether it is accepted."""
    if not (
        found := cards_for(
            kind, 0, abilities=text, base="action +1" * ("exhaust" in text and kind != "fountain")
        )
    ):
        return False
    field, (ability,) = Field(*found), read_abilities(text, "")
    if ability.is_at_start and kind == "unit":  # it arrives in the zone, and is carried to HOME
        field.game.deed.bought, field.game.deed.is_extra = SUBJECT, True
        field.game.deed.actor, field.game.seat = HOME, 0
        listed = field.take(action_of(Kind.PASS, NOWHERE, 0))
    else:
        listed = field.buy(HELD) if kind in HELD_KINDS else None
        listed = listed if ability.is_at_start else field.turn_to(0)
    before, serial = field.units(), field.game.units[HOME].serial
    listed = field.use(listed, HOME, target)
    after = field.units()
    effect = next((e for e in ability.effects if e.verb == Verb.JUMP), ability.effects[-1])
    check_effect(effect, ability, target, before, after, lambda at: at in (IMP, BRUTE))
    assert before[serial][2] - after[serial][2] == ability.mana
    assert ability.is_combinable == (field.game.seat == 0 and kind_of(listed[-1]) == Kind.MOVE)
    return True


@pytest.mark.parametrize("verb", Verb, ids=word_for)
def test_an_effect_with_any_target_on_any_card_takes_effect_or_is_refused(verb):
    prefixes = ["", "lasting", *(word_for(whom) for whom in Whom if whom != Whom.TARGET)]
    played = set()
    cases = product(PHRASES[verb], prefixes, Aim, KINDS)
    for number, (phrase, prefix, aim, kind) in enumerate(cases):
        term = TERMS[(number + number // len(KINDS) // len(Aim)) % len(TERMS)]
        if term == TERMS[-1] and kind not in ("unit", *HELD_KINDS):
            term = ""  # only a card that is bought has one
        target = TARGETS[aim][number % len(TARGETS[aim])]
        if prefix and verb == Verb.FOLLOW and "," in phrase:
            continue  # the prefix would go to the effect before it
        if prefix == "splash" and target == FRIEND:
            target = HOME
        text = f"Deed: {word_for(aim)}, {term}: {prefix} {phrase}"
        try:
            played |= {term, aim, kind} if play_ability(kind, text, target) else set()
        except AssertionError as error:
            raise AssertionError(f"on a {kind}: {text}") from error
    assert played >= {*TERMS, Aim.ALLY, Aim.ENEMY, Aim.UNIT, "hero", "unit", "item", "token"}


@pytest.mark.parametrize(
    ("kind", "abilities", "cause"),
    [
        (
            "unit",
            "Bolt: 3 mana, enemy: damage 1",
            "costs 3 mana, and its user never has more than 2",
        ),
        ("unit", "Bolt: 1 mana, 2 mana, enemy: damage 1", "mana is given twice"),
        ("unit", "Bolt: enemy within 0: damage 1", "no enemy is within 0"),
        ("unit", "Bolt: enemy: self splash damage 1", "falls on self or on the splash"),
        ("unit", "Bolt: enemy: lasting burn 2", "cannot be lasting"),
        ("unit", "Balm: ally: regen 2", "Write `lasting regen`"),
    ],
)
def test_a_refusal_says_why(kind, abilities, cause):
    with pytest.raises(InputError, match=cause):
        check_cards([("cards.toml", card("Subject", Type[kind.upper()], abilities=abilities))])


def test_a_card_that_no_kingdom_lists_allows_nothing():
    with pytest.raises(InputError, match=r"cards\.toml: allows: no kingdom lists this card"):
        check_cards([("cards.toml", replace(card("Sprout", Type.TOKEN), allows="Sylvan"))])


def test_mana_that_an_ally_can_give_pays_for_an_ability():
    dear, battery = "Bolt: 3 mana, enemy: damage 1", "Charge: ally: mana +1"
    assert cards_for("unit", 0, abilities=dear, helper=battery)


def test_the_built_in_cards_pass():
    check_cards([(each.name, each) for each in ALLURE.card_pool([]).cards.values()])


@pytest.mark.parametrize(
    ("gift", "now", "next_round"),
    [("action +1", 2, 1), ("action -1", 0, 1), ("lasting action +1", 2, 2), ("action 1", 2, 1)],
)
def test_a_change_of_actions_counts_at_once(gift, now, next_round):
    field = Field(*cards_for("unit", 0, helper=f"Gift: ally: {gift}"))
    field.use(field.turn_to(0), FRIEND, HOME)
    serial = field.game.units[HOME].serial
    assert field.units()[serial][3] == now
    *_, (_, later) = field.futures()
    assert later[serial][3] == next_round


def kingdom_with(tmp_path, keys):
    path = tmp_path / "cards.toml"
    path.write_text(f'[[card]]\nname = "Relic"\ntype = "item"\ngold = 1\n{keys}\n')
    variant = ALLURE.variant(None, None, [path])
    deck = ALLURE.build_deck("Arengard", ["Tristan", "Relic"], variant.cards)
    return ALLURE.set_up(variant, deck, "Gath")


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ("range = 1", "Tristan: keywords: `range +1` would do nothing, since a melee unit"),
        (
            'abilities = "4 mana, enemy: damage 9"',
            "costs 4 mana, and its user never has more than 3",
        ),
        ("power = 1\nslots = 4", "Relic is never bought: it takes 4 of item_slots=3."),
    ],
)
def test_an_item_that_this_hero_cannot_use_gets_a_warning(tmp_path, keys, warning):
    (given,) = kingdom_with(tmp_path, keys).warnings
    assert warning in given


@pytest.mark.parametrize(
    ("effects", "version"),
    [
        ("action +1", 1),
        ("push 1, follow", 1),
        ("damage 1, follow", 2),
        *((gift, 2) for gift in ("action -1", "action 1", "lasting action +1")),
    ],
)
def test_only_the_cards_that_version_2_plays_differently_have_it(tmp_path, effects, version):
    setup = kingdom_with(tmp_path, f'abilities = "unit: {effects}"')
    assert (ALLURE.version_of(setup), setup.warnings) == (version, ())


def test_a_card_file_is_refused_with_its_place_the_key_and_the_mend(tmp_path):
    path = tmp_path / "cards.toml"
    keys = 'type = "unit"\ngold = 5\npower = 1\nrange = 2\nmovement = 2\nhealth = 3'
    path.write_text(f'faction = "Gath"\n[[card]]\nname = "Slinger"\n{keys}\nkeywords = "backstab"')
    with pytest.raises(InputError, match=r"cards\.toml: card 1, Slinger: keywords: .* Remove it"):
        ALLURE.card_pool([path])
