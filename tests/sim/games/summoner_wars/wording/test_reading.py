"""The reading of mechanisms: it has words for the whole vocabulary, and leaves nothing out."""

import copy
import random
import re
import typing

import pytest
from pydantic import ValidationError
from random_abilities import Inventor

from sim.base.errors import InputError
from sim.games.summoner_wars.abilities.editions import SECOND_ONLY
from sim.games.summoner_wars.abilities.numbers import NUMBERS
from sim.games.summoner_wars.abilities.schema import Cards, Condition, Mechanism, Step
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.catalog import CardFacts, built_in
from sim.games.summoner_wars.wording import deeds, moments, traits
from sim.games.summoner_wars.wording.ability_text import reading_of

UNIT = CardFacts.model_validate({"name": "Probe", "faction": "Cloaks", "class": "champion"})
WOUND = {"do": "wound", "wounds": 7}
ENEMY_NEAR = {"side": "enemy", "is": ["unit"], "within": 2}


def read(*mechanisms, user=None):
    ability = tuple(map(Mechanism.model_validate, mechanisms))
    return reading_of(UNIT.model_copy(update={"mechanisms": ability}), user)


def after_attacking(*steps, **keys):
    return {"when": "after_attacking", "steps": list(steps), **keys}


READINGS = {
    "After this unit attacks, you may pay 1 magic: choose an enemy unit within 2 spaces, then roll "
    "a die; on 3 or more, deal 1 wound to that unit.": after_attacking(
        {"do": "pick", "pick": ENEMY_NEAR},
        {"do": "roll", "roll": 3},
        {"do": "wound", "card": "picked", "wounds": 1},
        optional=True,
        magic=1,
    ),
    "Each adjacent friendly common attacks with 1 more die.": {
        "trait": "extra_dice",
        "dice": 1,
        "aura": {"side": "friend", "is": ["common"], "adjacent": True},
    },
    "This unit attacks with 2 more dice for every 3 wounds on it (at most 4 in all) if the target "
    "is a wall.": {
        "trait": "extra_dice",
        "dice": 2,
        "per": "wounds",
        "divided_by": 3,
        "most": 4,
        "if": {"other": {"is": ["wall"]}},
    },
    # After a step on `all`, the picked card is again the one picked before it.
    "After this unit attacks, choose a wall, then destroy each common adjacent to that wall, then "
    "deal 1 wound to that wall for each common so destroyed.": after_attacking(
        {"do": "pick", "pick": {"is": ["wall"]}},
        {"do": "destroy", "all": {"is": ["common"], "adjacent": True, "of": "picked"}},
        {"do": "wound", "card": "picked", "per": "number"},
    ),
    # What a roll's `else` leaves open goes on; what follows a plain roll does not.
    "After this unit attacks, roll a die (on less than 4, destroy this unit), then shuffle your "
    "draw pile.": after_attacking(
        {"do": "roll", "roll": 4, "else": [{"do": "destroy"}]}, {"do": "shuffle"}
    ),
    "After this unit attacks, roll a die; on 4 or more, destroy this unit, then shuffle your draw "
    "pile.": after_attacking({"do": "roll", "roll": 4}, {"do": "destroy"}, {"do": "shuffle"}),
    'After this unit attacks, give the target, until the start of your next turn, the effect "This '
    'card cannot move and cannot attack".': after_attacking(
        {
            "do": "grant",
            "card": "other",
            "until": "next_turn",
            "gives": [{"trait": "immobile"}, {"trait": "cannot_attack"}],
        }
    ),
}


@pytest.mark.parametrize("words", READINGS)
def test_a_mechanism_reads_as_a_designer_would_say_it(words):
    assert read(READINGS[words]) == words


def test_a_side_reads_only_what_works_for_it():
    priced = after_attacking(WOUND, optional=True, magic=1)
    hordes = {"trait": "precise", "used_by": "horde"}
    assert read(priced, hordes, user="player") == read(priced)
    assert read(priced, hordes, user="horde") == read({"trait": "precise"})
    assert "For the horde only, this unit attacks units without rolling" in read(priced, hordes)


def test_every_word_of_the_vocabulary_has_its_own_wording():
    words = {**traits.OF_A_CARD, **traits._OF_A_SIDE}
    assert set(words) == {hook for hook in Hook if hook < Hook.PLAYED}
    assert len(set(words.values())) == len(words)
    assert set(moments._MOMENTS) == {hook for hook in Hook if hook >= Hook.PLAYED}
    # The reading itself words a roll and a choice.
    assert set(deeds._DEEDS) == set(Verb) - {Verb.END, Verb.ROLL, Verb.CHOOSE}


def test_built_in_and_invented_cards_read_as_whole_sentences():
    inventor = Inventor(random.Random(0))
    invented = [read(inventor.mechanism()) for _ in range(200)]
    for words in [*(reading_of(c) for c in built_in().all_cards() if c.mechanisms), *invented]:
        assert re.fullmatch(r"[A-Z].+\.", words)
        assert not re.search(r"[{}_]|None|  | [,.;:]|,,|\.\.|\b1 (wounds|dice|spaces)", words)


# Each key is changed in turn, in every trait, trigger and step that the built-in cards hold.
PARTS = {
    "mechanism": Mechanism,
    "gives": Mechanism,
    "if": Condition,
    **dict.fromkeys(["steps", "then", "else", "one_of"], Step),
}
SAMPLES = {
    "if": [{"self": {"min_wounds": 9}}],
    "is": [["champion"], ["wall", "summoner"]],
    "faction": ["Filth", "Benders"],
    "name": ["Cave Goblins/Fighter", "Tundra Orcs/Fighter"],
    "ability": ["Swift", "Fury"],
    "marker": ["Poison", "Brand"],
    "counter": ["luck", "tide"],
    "row": [[2], [2, 3]],
    "column": [["a"], ["a", "b"]],
    "phase": [["move"], ["move", "attack"]],
    "gives": [[{"trait": "sluggish"}]],
    "one_of": [[[WOUND], [{"do": "shuffle"}]]],
    **{key: [[WOUND]] for key in ("steps", "then", "else")},
}
PLACES = {
    "within", "adjacent", "line", "behind", "of", "beside", "half", "on_enemy_back_row", "on_vine",
    "ahead", "beyond", "row", "column",
}  # fmt: skip
WITH_EVERY_SHAPE = [
    after_attacking({"do": "wound", "wounds": 1, "pick": {"is": ["unit"], "within": 2}}),
    after_attacking(WOUND, **{"if": {"self": {"half": "own"}, "other": ENEMY_NEAR}}),
    after_attacking({"do": "roll"}, {"do": "wound", "wounds": 2, "per": "number"}),
    after_attacking({"do": "force", "card": "other", "spaces": 2, "direction": "away"}),
    after_attacking({"do": "force", "card": "other", "spaces": 2, "obstacle": "pass"}),
    after_attacking({"do": "add_counters", "counters": 2}, {"do": "spend_counters"}),
    after_attacking({"do": "remove_marker", "marker": "Poison"}),
    after_attacking(WOUND, **{"if": {"pile": "hand", "min_cards": 1, "max_cards": 9}}),
    after_attacking(WOUND | {"all": {"min_counters": 4}}),
    {"when": "rolled", "steps": [{"do": "reroll"}, {"do": "change_die", "bonus": 2}]},
    {"when": "rolled", "steps": [{"do": "change_die", "penalty": 2}]},
    {"when": "rolled", "steps": [{"do": "change_die", "face": 2}]},
    {"trait": "extra_life", "life": 2},
    {"trait": "costs_less", "discount": 2},
    {"trait": "moves_only_to", "to": {"half": "own"}},
]


def literals(annotation):
    if typing.get_origin(annotation) is typing.Literal:
        return list(typing.get_args(annotation))
    return [word for part in typing.get_args(annotation) for word in literals(part)]


def values_for(key, field, old):
    if key in ("trait", "when", "do"):
        return [word.name.lower() for word in (Verb if key == "do" else Hook) if old]
    if key in SAMPLES:
        return SAMPLES[key]
    words, kinds = (
        literals(field.annotation),
        {field.annotation, *typing.get_args(field.annotation)},
    )
    words = [[word] for word in words] if key == "in" else words
    words += [True, False] * (bool in kinds)
    words += [{"is": ["champion"], "half": "enemy"}] * (Cards in kinds and key != "to")
    words += [{"half": "enemy"}] * (key == "to")
    return words + ([old + 1, old - 1] if type(old) is int else [2]) * (key in NUMBERS)


def tables_in(node, holder="mechanism", owner=""):
    """Each table, with the key that holds it and the trait, moment or step that it is part of."""
    if isinstance(node, list):
        for item in node:
            yield from tables_in(item, holder, owner)
    elif isinstance(node, dict):
        owner = node.get("do") or node.get("trait") or node.get("when") or owner
        yield node, holder, owner
        for key, value in list(node.items()):
            yield from tables_in(value, key, owner)


def is_idle(key, before, after, holder):
    """Whether the engine plays the two tables alike."""
    both = before | after
    return (
        (key == "optional" and both.get("when") and Hook[both["when"].upper()] in moments.OFFERED)
        or (key == "optional" and both.get("do") == "sacrifice")
        or (key == "once_a_turn" and both.get("shared"))
        or (key == "counter" and "counters" not in str([*both.items()]))  # which is refused
        or (key == "at" and both.get("do") == "force" and both.get("obstacle") != "pass")  # too
        or (key == "within" and both.get("adjacent"))
        or (key in ("divided_by", "most") and "per" not in both)
        or (key in ("times", "divided_by") and after.get(key) == 1)
        or (
            key in ("dice", "wounds", "cards", "spaces")
            and ("per" in both or both.get("trait") == "reach")
            and {before.get(key), after.get(key)} == {None, 1}
        )
        or (holder == "to" and key not in PLACES)
    )


def is_of_the_second(model, key):
    return key in SECOND_ONLY or (model, key) in ((Cards, "ranged"), (Mechanism, "ability"))


def changed_mechanisms():
    cards = built_in().all_cards()
    dumps = (
        each.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        for card in cards
        for each in card.mechanisms
    )
    tried = set()
    for whole in [*copy.deepcopy(WITH_EVERY_SHAPE), *dumps]:
        original = Mechanism.model_validate(whole)
        for table, holder, owner in tables_in(whole):
            model, before = PARTS.get(holder, Cards), dict(table)
            for name, field in model.model_fields.items():
                key = field.alias or name
                is_description = model in (Cards, Condition)
                place = holder if is_description else owner, key, key in before
                if place in tried or is_of_the_second(model, key):
                    continue
                others = [before | {key: new} for new in values_for(key, field, before.get(key))]
                versions = {original}
                for after in [*others, {k: v for k, v in before.items() if k != key}]:
                    table.clear()
                    table.update(after)
                    try:
                        changed = Mechanism.model_validate(whole)
                    except (ValidationError, InputError):
                        continue
                    if not is_idle(key, before, after, holder):
                        versions.add(changed)
                if len(versions) > 1:
                    yield model, key, versions
                tried.add(place)
                table.clear()
                table.update(before)


def test_changing_any_key_or_number_changes_the_reading():
    keys = set()
    for model, key, versions in changed_mechanisms():
        keys.add((model, key))
        readings = [reading_of(UNIT.model_copy(update={"mechanisms": (m,)})) for m in versions]
        assert [words for words in readings if readings.count(words) > 1] == [], key
    every = {
        (model, field.alias or name)
        for model in (Mechanism, Step, Condition, Cards)
        for name, field in model.model_fields.items()
        if not is_of_the_second(model, field.alias or name)
    }
    # The amounts are declared for traits and steps alike, though each takes only some.
    assert {key for _, key in every} == {key for _, key in keys}
    assert {pair for pair in every if pair[0] in (Cards, Condition)} <= keys
