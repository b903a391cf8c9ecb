"""Every sentence that a card file can form is refused, or takes effect when it is played.

The words come from the enums and the schema, so a new one fails here until it has its expectation.
"""

import functools
import re
from collections import Counter
from itertools import product
from typing import NamedTuple
from unittest import mock

import pytest
from commands import talus
from eremot import Driver, Scene, card, unit, variant_with

from sim.base.errors import InputError
from sim.base.names import fold
from sim.formats.files import validate
from sim.games.eternal import ETERNAL
from sim.games.eternal.catalog import built_in
from sim.games.eternal.designs import design_of
from sim.games.eternal.engine import machine
from sim.games.eternal.engine.actions import Kind, ability_of, card_of, kind_of
from sim.games.eternal.engine.state import EREMOT, YOU, Zone
from sim.games.eternal.engine.zones import restore
from sim.games.eternal.schema import AbilityFacts, CardFacts
from sim.games.eternal.vocabulary import (
    CardType,
    Condition,
    Effect,
    Influence,
    Pool,
    Skill,
    Target,
    Trigger,
    word_of,
)
from sim.kernel.structs import clone

TYPES, TRIGGERS, SKILLS, INFLUENCES = (
    [*map(word_of, codes)] for codes in (CardType, Trigger, Skill, Influence)
)
TOKENS = tuple(fold(token.name) for token in built_in().in_pool("token"))
SIDES = pytest.mark.parametrize("side", [YOU, EREMOT], ids=["you", "eremot"])
AMOUNT, SMALL, BIG, OWN = 1, 2, 4, 9  # the last three are strengths, and the first two also costs
# What an effect changes, as `observe` names it, and by how much for each card or player touched.
CHANGES = {
    "power": ("power", 1),
    "health": ("health", 1),
    "lose_health": ("health", -1),
    "damage": ("enemy_health", -1),
    "draw": ("drawn", 1),
    "tokens": ("tokens", 1),
    "refresh": ("warp_tokens", 2),
    "voidbind": ("hand_and_discard", -1),
    "acquire": ("hand_and_discard", 1),
    "banish_row": ("banished", 1),
    "show_influence": ("influences", 1),
    "destroy_relic": ("relics", -1),
    "sacrifice": ("own_units", -1),
    "strengthen": ("strength", 1),
    "weaken": ("strength", -1),
    "defend": ("defense", 1),
    "grant": ("skills", 1),
    "strip": ("skills", -1),
    "destroy": ("units", -1),
}
OPTIONS = {
    "up_to": SMALL,
    "type": "relic",
    "per_attacker": True,
    "banishes_this": True,
    "or_else": True,
    "eremot_skips": True,
}


def checked(abilities, kind, **facts):
    """The card, or None if it is refused with a place, a cause and a mend."""
    body = {"strength": OWN} if kind == "unit" else {}
    keys = {"name": "Subject", "type": kind, "abilities": abilities, **body, **facts}
    try:
        return validate(CardFacts, keys, "cards.toml")
    except InputError as error:
        refusal = str(error)
    assert re.fullmatch(r"cards\.toml: .+\. [A-Z].+\.", refusal)
    return None


@functools.cache
def phrases():
    """Each effect with every set of the keys that it needs."""
    values = {
        "do": map(word_of, Effect),
        "amount": [None, AMOUNT],
        "target": [None, *map(word_of, Target)],
        "skill": [None, *SKILLS],
        "token": [None, "Yeti"],
    }
    assert {*values, *OPTIONS, "when", "condition", "at_least"} == set(AbilityFacts.model_fields)
    every = (dict(zip(values, each, strict=True)) for each in product(*values.values()))
    given = ({key: value for key, value in keys.items() if value} for keys in every)
    return [keys for keys in given if checked([keys], "unit")]


@functools.cache
def stage(side, is_rich=True):
    """Both sides play units and spells in turn, and one of them the Subject among those.

    If it is rich, every condition holds.
    """
    skilled = unit("Skilled", BIG, *SKILLS[: len(SKILLS) * is_rich])
    veteran, small = unit("Veteran", SMALL, *skilled.skills), unit("Small", SMALL)
    first = [card("Opener", {"do": "power", "amount": 7}, type="spell")] * is_rich
    middle = [small, skilled, veteran, veteran, card("Subject"), card("Late", type="spell"), small]
    others = [each for each in middle if each.name != "Subject"]
    yours, its = (middle, others) if side == YOU else (others, middle)
    draws = {"do": "draw", "amount": len(its)}
    vanguard = card("Caller", *[{"do": "power", "amount": 7}] * is_rich, draws, type="spell")
    vanguard = vanguard if is_rich else card("Caller", draws)
    relics = [card(f"Shrine {n}", type="relic", influence=[n] * is_rich) for n in INFLUENCES]
    dear = card("Dear", type="spell", cost=BIG)
    row = [dear, card("Cheap", type="relic", cost=SMALL), *[dear] * 4]
    scene = Scene(
        hand=[*first, *yours],
        deck=[small, skilled, veteran],
        discard=["Blank"],
        forge=[vanguard, *its],
        row=row,
        in_play=relics,
        eremot_in_play=[*relics, small, skilled, veteran],
        health=999,
        eremot_health=999,
        warp_tokens=0,
        seek_powers=int(not is_rich),
        knobs={"extra_card_levels": []},
    )
    game, design = scene.game, scene.table.design_named["Subject"]
    return game, next(n for n in range(game.rules.first_token) if game.pieces[n].design == design)


class Piece(NamedTuple):
    is_own: bool
    is_attacker: bool
    type: int
    strength: int
    defense: int
    skills: int


def observe(game, side, subject):
    """Some numbers, and the cards in play."""
    cards = {
        slot: Piece(
            zone == Zone.PLAY + side, p.is_attacker, p.type, p.strength, p.defense, p.skills
        )
        for zone in (Zone.PLAY, Zone.EREMOT_PLAY)
        for slot in game.zones[zone][: game.sizes[zone]]
        for p in [game.pieces[slot]]
    }
    numbers = {
        "power": game.players[side].power,
        "health": game.players[side].health,
        "enemy_health": game.players[1 - side].health,
        "drawn": game.sizes[Zone.HAND] if side == YOU else game.eremot_plays,
        "tokens": sum(slot >= game.rules.first_token for slot in cards),
        "warp_tokens": game.warp_tokens,
        "hand_and_discard": game.sizes[Zone.HAND] + game.sizes[Zone.DISCARD],
        "banished": game.sizes[Zone.BANISHED] - (game.pieces[subject].zone == Zone.BANISHED),
        "influences": game.pieces[subject].influence.bit_count(),
        "cheap_in_row": sum(
            game.designs[game.pieces[slot].design].cost == SMALL
            for slot in game.zones[Zone.ROW][:6]
        ),
    }
    return numbers, cards


class SeenError(Exception):
    """Ends a game early."""


def first_use(facts, side, is_rich=True):
    """What is observed before and after its last ability first acts, or None if it never does."""
    start, subject = stage(side, is_rich)
    game, seen, ability = clone(start), [], facts.abilities[-1]
    game.designs[game.pieces[subject].design] = design_of(facts, TOKENS)
    restore(game, game.pieces[subject])
    perform, index = machine.perform, len(facts.abilities) - 1

    def watched(game, use):
        is_it = (use.card, use.index) == (subject, index)
        if is_it and not seen:
            seen.append(observe(game, side, subject))
        perform(game, use)
        if is_it and not game.first_target:
            seen.append(observe(game, side, subject))
            raise SeenError

    def liking(action):
        """Plays all, uses all, aims where something changes, and never blocks or buys."""
        kind, piece = kind_of(action), game.pieces[card_of(action)]
        if kind == Kind.TARGET:
            is_fit = bool(piece.skills) == (ability.do == "strip") and card_of(action) != subject
            return 3 + 2 * (ability_of(action) == index) + is_fit
        return {Kind.PLAY: 2, Kind.USE: 1, Kind.PASS: 0}.get(kind, -1)

    with mock.patch.object(machine, "perform", watched):
        try:
            while game.turn < (3 if side == EREMOT and ability.when.endswith("hits") else 2):
                machine.step(game, max(game.actions[: game.action_count], key=liking))
        except SeenError:
            return seen
    return None


def eremot_declines(ability, is_optional):
    """E39, E40, E41."""
    helps = (ability.do in ("strengthen", "defend", "grant")) != (ability.skill == "cant_block")
    is_wrong_way = ability.target in (["enemy_attackers"] if helps else ["this", "own_units"])
    backfires = ability.do in ("lose_health", "sacrifice") or is_wrong_way
    is_barred = ability.eremot_skips or ability.do in ("voidbind", "acquire", "refresh")
    return is_barred or (is_optional and backfires)


def check_numbers(ability, before, after, cards):
    what, each = CHANGES[ability.do]
    times = 1
    if ability.per_attacker:
        times = sum(p.is_attacker and not p.is_own for p in cards.values())
    if ability.when == "unit_hits" and ability.amount:
        assert (after[what] - before[what]) * each >= 2 * times  # once for each of several units
    else:
        assert after[what] - before[what] == each * times != 0
    if ability.do == "damage":
        is_both = ability.target == "both_players"
        assert before["health"] - after["health"] == (before[what] - after[what]) * is_both
    if ability.type or ability.up_to:  # the row holds dear spells and one cheap relic
        assert (before["cheap_in_row"], after["cheap_in_row"]) == (1, 0)


def check_cards(ability, before, after, subject):
    what, sign = CHANGES[ability.do]
    touched = {slot: p for slot, p in before.items() if after.get(slot) != p}
    if ability.banishes_this:
        assert touched.pop(subject)
        assert subject not in after
    assert touched
    for slot, piece in touched.items():
        assert piece.type == (CardType.RELIC if what == "relics" else CardType.UNIT)
        assert piece.strength <= (ability.up_to or OWN)
        if what in Piece._fields and slot in after:
            assert (getattr(after[slot], what) - getattr(piece, what)) * sign > 0
        else:
            assert slot not in after
            assert sign < 0
        if ability.skill:
            assert after[slot].skills ^ piece.skills == 1 << Skill[ability.skill.upper()]
    pieces = touched.values()
    assert {
        None: len(touched) == 1 and (what == "relics" or all(p.is_own for p in pieces)),
        "this": list(touched) == [subject],
        "unit": len(touched) == 1,
        "two_units": len(touched) == 2,
        "own_units": all(p.is_own for p in pieces),
        "enemy_attackers": all(p.is_attacker and not p.is_own for p in pieces),
        "all_units": any(not p.is_own for p in pieces),
    }[ability.target]


def check(facts, side):
    ability, seen = facts.abilities[-1], first_use(facts, side)
    if side == EREMOT and eremot_declines(ability, ability.or_else or ability.banishes_this):
        assert seen is None
        return
    assert seen
    (numbers, cards), (new_numbers, new_cards) = seen
    if CHANGES[ability.do][0] in numbers:
        check_numbers(ability, numbers, new_numbers, cards)
    else:
        check_cards(ability, cards, new_cards, stage(side)[1])


def sentences(when):
    """Every phrase with each option, and on each type. Skills take turns under the options."""
    for number, phrase in enumerate(phrases()):
        yield from ((phrase | {"when": when}, kind) for kind in TYPES)
        if phrase.get("skill") in (None, SKILLS[number // len(SKILLS) % len(SKILLS)]):
            for place, option in enumerate(OPTIONS.items()):
                kind = TYPES[(number + place) % len(TYPES)] if when == "played" else "relic"
                keys = phrase | {"when": when} | dict([option])
                yield keys, "unit" if "this" in (phrase.get("target"), when[:4]) else kind


@SIDES
@pytest.mark.parametrize("when", TRIGGERS)
def test_every_effect_on_every_type_takes_effect_or_is_refused(when, side):
    played = 0
    for keys, kind in sentences(when):
        first = [{"do": "health", "amount": 1, "eremot_skips": True}] * ("or_else" in keys)
        held = {"skills": [keys["skill"]]} if keys["do"] == "strip" and kind == "unit" else {}
        if facts := checked([*first, keys], kind, **held):
            try:
                check(facts, side)
            except AssertionError as error:
                raise AssertionError(f"on a {kind}: {keys}") from error
            played += 1
    assert played > len(Effect)


def test_every_word_has_a_sentence_that_is_accepted():
    used = {value for phrase in phrases() for value in phrase.values()}
    assert used >= {*map(word_of, (*Effect, *Target, *Skill))} - {"none"}
    accepted = [keys for keys, kind in sentences("played") if checked([keys], kind)]
    assert {key for keys in accepted for key in keys} >= set(OPTIONS) - {"or_else"}


@SIDES
@pytest.mark.parametrize("when", TRIGGERS)
def test_every_condition_decides_whether_an_ability_acts(when, side):
    plain = [word_of(c) for c in Condition if c not in (Condition.INFLUENCE, Condition.SKILL)]
    for condition, kind in product([*plain, *INFLUENCES, *SKILLS], TYPES):
        if (condition, when) == ("spell", "spell_played"):
            continue  # the spell that sets it off meets the condition

        def acts(is_rich, kind=kind, condition=condition):
            keys = {"when": when, "if": condition, "do": "health", "amount": 1}
            if condition in ("units", "strength"):
                keys["at_least"] = 3 if is_rich else 20
            facts = checked([keys], kind)
            return facts and first_use(facts, side, is_rich) is not None

        is_on_hits = when.endswith("hits")
        bearers = {"this_hits": ["unit"], "unit_hits": ["unit", "relic"]}.get(when, TYPES)
        if kind not in bearers or (is_on_hits and condition in ("spell", "power")):
            assert acts(True) is None, (condition, kind)
        else:
            assert acts(True), (condition, kind)
            # Even the poor stage has a late spell.
            assert acts(False) == (condition in ("always", "spell")), (condition, kind)


def test_a_spell_needs_another_spell():
    echo = card("Echo", {"if": "spell", "do": "health", "amount": 3}, type="spell")
    assert Scene(plays=[echo]).healths == (25, 25)
    assert Scene(plays=[echo, card("Other", type="spell")]).healths == (28, 25)


@pytest.mark.parametrize("influence", INFLUENCES)
def test_eremot_shows_the_influence_that_it_lacks(influence):
    needy = unit("Needy", 1, abilities=[{"if": influence, "do": "health", "amount": 3}])
    prism = card("Prism", {"do": "show_influence"}, type="relic")
    assert Scene(eremot=[needy, prism]).round().healths[EREMOT] == 28


def test_tokens_that_a_hit_makes_can_be_strengthened_by_it():
    makes = {"when": "this_hits", "do": "tokens", "amount": 1, "token": "Yeti"}
    boosts = {"when": "this_hits", "do": "strengthen", "amount": 1, "target": "own_units"}
    assert checked([boosts, makes], "unit") is None
    assert Scene(plays=[checked([makes, boosts], "unit")]).round().mine == ["Yeti 3"]


@pytest.mark.parametrize("pool", list(map(word_of, Pool)))
def test_a_key_of_a_card_is_refused_where_its_pool_has_no_use_for_it(pool):
    values = {"cost": 3, "strength": 3, "defense": 3, "influence": ["fire"], "skills": ["flying"]}
    values |= {"warp": True, "copies": 2, "abilities": [{"do": "draw", "amount": 1}]}
    assert {*values, "name", "pool", "type", "basis"} == set(CardFacts.model_fields)
    for (key, value), kind in product(values.items(), TYPES):
        keys = {"abilities": [], "kind": kind, "pool": pool} | {key: value}
        is_accepted = (
            (kind == "unit" or key not in ("strength", "defense", "skills"))
            and (key != "warp" or pool == "forge")
            and (pool != "token" or (kind == "unit" and key in ("strength", "cost")))
        )
        assert bool(checked(**keys)) == is_accepted, (key, kind)


def test_a_starter_unit_is_picked_by_its_copies():
    driver = Driver(policy="idle", cards=[unit("Common", 1, pool="starter_unit", copies=10)])
    picked = Counter()
    for index in range(400):
        driver.deal(index)
        picked.update(driver.table.names_in(Zone.DECK))
    assert picked["Common"] == pytest.approx(200, abs=30)  # 10 of 20, within three deviations


@pytest.mark.parametrize(
    ("new", "version"),
    [
        (card("New", {"if": "spell", "do": "draw", "amount": 1}, type="relic"), 1),
        (card("New", {"if": "spell", "do": "draw", "amount": 1}, type="spell"), 2),
        (card("New", {"do": "show_influence"}, pool="starter"), 1),
        (card("New", {"do": "show_influence"}), 2),
        (unit("New", 1, pool="starter_unit"), 1),
        (unit("New", 1, pool="starter_unit", copies=2), 2),
    ],
)
def test_only_the_cards_that_version_2_plays_differently_have_it(new, version):
    assert ETERNAL.version_of(ETERNAL.set_up(variant_with([new]), "Open")) == version


def test_a_refusal_names_the_file_the_card_the_key_and_the_mend(tmp_path):
    ability = '{ when = "this_hits", do = "strengthen", amount = 2, target = "this" }'
    text = f'[[card]]\nname = "Brawler"\ntype = "unit"\nstrength = 2\nabilities = [{ability}]\n'
    (tmp_path / "cards.toml").write_text(text)
    options = "--game", "eternal", "--card-file", "cards.toml"
    error = " ".join(talus("list", "cards", *options, status=2, cwd=tmp_path).stderr.split())
    assert re.search(r"cards\.toml.*Brawler.*target: a unit is discarded.*Choose another", error)
