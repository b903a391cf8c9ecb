"""Every word of the vocabulary, wherever it may stand, changes games or is refused.

The words come from the enums and the schema, so a new one fails here until it has a sample.
"""

import contextlib
import functools
import json
import re

import pytest
from arena import KINDS, SEATS, Arena, read, table_for, unchecked
from pydantic import ValidationError
from random_abilities import words_of

from policies.summoner_wars.learned.card_traits import mechanism_traits, word_traits
from sim import InputError
from sim.games.summoner_wars.abilities import grammar, schema
from sim.games.summoner_wars.abilities.assembly import Assembler
from sim.games.summoner_wars.abilities.editions import SECOND_ONLY
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.checks.abilities import check_ability, check_range
from sim.games.summoner_wars.engine.state import Rules

UNITS = {"is": ["unit"]}
FRIENDS, ENEMIES = (UNITS | {"side": side} for side in ("friend", "enemy"))
SMALL_FRY = {"side": "enemy", "is": ["common", "champion"]}
MARK = {"do": "wound", "all": ENEMIES, "wounds": 1}
PICK = {"do": "pick", "pick": SMALL_FRY}
HOOKS = [hook for hook in Hook if hook.name.lower() not in SECOND_ONLY]
TRAITS = [hook for hook in HOOKS if hook < Hook.PLAYED]
TRIGGERS = [hook for hook in HOOKS if hook >= Hook.PLAYED]
NUMBERS = {"roll": 5, "spaces": 4, "dice": 1, "within": 2, "which": UNITS, "tax": 2}
NUMBERS |= {"to": {"half": "own"}, "life": 2}


def keys_of(model):
    """Those of the first edition. The boxed cards try out the second's."""
    own = {schema.Cards: {"ranged"}, schema.Mechanism: {"ability"}}.get(model, set())
    return {field.alias or key for key, field in model.model_fields.items()} - SECOND_ONLY - own


def without(table, *keys):
    return {key: value for key, value in table.items() if key not in keys}


def trigger(hook, *steps, **keys):
    steps = [*steps, *[{"do": "attack", "optional": True}] * (hook == Hook.AS_IT_ATTACKS)]
    return {"when": hook.name.lower(), "once_a_turn": True, "steps": steps, **keys}


def sample(hook, **keys):
    if hook >= Hook.PLAYED:
        return trigger(hook, MARK, **keys)
    needs = [need.split("|")[0] for need in grammar.TRAITS.get(hook, grammar.Form()).needs.split()]
    numbers = {key: NUMBERS.get(key, 1) for key in needs}
    numbers |= {Hook.REACH: {"spaces": 5}, Hook.STEP_LIMIT: {"spaces": 0}}.get(hook, {})
    numbers |= {"which": {"is": ["common"]}} if hook in grammar.PRICES else {}
    numbers |= {"dice": 5} if hook == Hook.ATTACK_BECOMES else {}
    return {"trait": hook.name.lower(), **numbers, **keys}


def company(hook, kind):
    """What a mechanism needs beside it. The games without the mechanism keep this."""
    if hook == Hook.PIERCES:
        return [{"trait": "shoots_over_units"}]
    if hook == Hook.DESTROYS and "wall" in kind:
        return [trigger(Hook.CARD_MOVED, MARK)]
    if hook == Hook.STOPPED_ON:
        return [{"trait": "gateway"}]
    attach = {"do": "attach", "pick": UNITS, "gives": [{"trait": "sure_footed"}]}
    return [trigger(Hook.PLAYED, attach)] if (hook, kind) == (Hook.ANY_TIME, "event") else []


@functools.lru_cache(maxsize=64)
def _control(table, seat):
    return Arena(unchecked(json.loads(table)), seat)


class Trials:
    """Collects what is accepted and changes no game, and the words that do change one."""

    def __init__(self):
        self.idle, self.working = [], set()

    def arena(self, kind, mechanisms, seat="first", **changes):
        """None if it is refused."""
        try:
            return Arena(read(table_for(kind, mechanisms, **changes)), seat)
        except InputError as error:
            message = str(error)
        assert re.search(r"`\w+.*`.*\. [A-Z].*\.$|`used_by", message), "no key, or no mend"
        return None

    def control(self, kind, mechanisms, seat="first", **changes):
        kept = [m for m in mechanisms if m.get("steps") != []]
        return _control(json.dumps(table_for(kind, kept, **changes)), seat)

    def check(self, word, kind, mechanisms, *controls, seat="first", **changes):
        arena = self.arena(kind, mechanisms, seat, **changes)
        if arena is None or arena.is_warned_of:
            return
        if all(arena.differs_from(self.control(kind, c, seat, **changes)) for c in controls):
            self.working.add(word)
        else:
            self.idle.append(f"{seat} {kind}: {json.dumps(mechanisms)}")

    def conclude(self, words=()):
        assert not self.idle, "\n".join(self.idle)
        assert self.working >= set(words)


@pytest.fixture
def trials():
    return Trials()


def range_for(hook):
    return {"range": "melee"} if hook == Hook.RANGED else {}


def test_the_arena_tells_an_idle_mechanism_from_a_working_one(trials):
    for seat in SEATS:
        for wounds in (0, 1):
            step = {"do": "wound", "pick": ENEMIES, "wounds": wounds}
            trials.check(wounds, "common", [trigger(Hook.TURN_ENDS, step)], [], seat=seat)
    assert (trials.working, len(trials.idle)) == ({1}, len(SEATS))


def _keys_sampled():
    """Each word in a mechanism, beside the same mechanism without it."""
    plain = trigger(Hook.CARD_MOVED, {"do": "shuffle"})
    for key, values in DESCRIPTION_KEYS.items():
        needs = {"of": {"within": 2}, "counter": {"min_counters": 1}}.get(key, {})
        for value in (value for value in values if (key, value) != ("of", "self")):  # the default
            yield plain | {"which": needs}, plain | {"which": needs | {key: value}}
    for condition in [*({key: value} for key, value in CONDITIONS.items()), *OF_THE_GAME]:
        yield plain, plain | {"if": condition}
    for verb in STEPS:
        step, _ = step_of(verb)
        yield trigger(Hook.ROLLED, MARK | {"wounds": 3}), trigger(Hook.ROLLED, step)
        for key in STEP_KEYS.keys() & grammar.keys_of_step(verb):
            base = step | _room_for(key, step)
            for value in (value for value in STEP_KEYS[key] if value != base.get(key)):
                yield trigger(Hook.ROLLED, base), trigger(Hook.ROLLED, base | {key: value})
    yield from ((trigger(Hook.PLAYED, PICK), sample(hook)) for hook in HOOKS)


def test_the_learned_player_has_a_feature_for_every_word():
    def features(table):
        ability, rules = (schema.Mechanism.model_validate(table),), Rules()
        index = Assembler(rules).add(ability, "").bit_length() - 1
        return mechanism_traits(rules, index) | word_traits(ability)

    tried = 0
    for plain, worded in _keys_sampled():
        with contextlib.suppress(ValidationError):  # two of its keys rule each other out
            assert features(worded).items() - features(plain).items(), worded
            tried += 1
    assert tried > len(HOOKS) + len(STEPS) + len(DESCRIPTION_KEYS) + len(STEP_KEYS)


def test_every_built_in_card_is_accepted():
    for card in built_in().all_cards():
        check_ability(card)
        check_range(card)


# Traits and triggers


def test_printed_on_each_kind_of_card(trials):
    for kind in KINDS:
        for seat in ("player", "second", "first")[: 3 if kind in ("common", "event") else 2]:
            for hook in HOOKS:
                if (hook, kind) != (Hook.SNARES, "vine"):
                    base = company(hook, kind)
                    changes = range_for(hook) if "range" in KINDS[kind] else {}
                    trials.check(hook, kind, [*base, sample(hook)], base, seat=seat, **changes)
    trials.conclude(set(HOOKS) - {Hook.SILENCED, Hook.SPARES_SOURCE, Hook.EFFECT_ENDS})


@pytest.mark.parametrize("used_by", [None, *words_of(schema.Mechanism, "used_by")])
def test_in_the_hordes_hands(trials, used_by):
    for hook in HOOKS:
        base = [] if used_by == "player" else company(hook, "common")
        mechanism = sample(hook, **({"used_by": used_by} if used_by else {}))
        trials.check(hook, "common", [*base, mechanism], base, seat="horde", **range_for(hook))
    trials.conclude([] if used_by == "player" else [Hook.SUMMONED, Hook.BEFORE_MOVED])
    assert bool(trials.working) == (used_by != "player")


WAYS_TO_GIVE = {
    "units": {"all": FRIENDS},
    "every common": {"every": {"side": "friend", "is": ["common"]}},
    "walls": {"all": {"side": "friend", "is": ["wall"]}},
    "enemies": {"all": ENEMIES},
    "own side": {"card": "own_side"},
    "enemy side": {"card": "enemy_side"},
}


@pytest.mark.parametrize("seat", ["player", "second"])
def test_given_by_a_grant(trials, seat):
    for way in WAYS_TO_GIVE.values():
        for hook in HOOKS:

            def giving(*gifts, way=way):
                step = {"do": "grant", **way, "until": "next_turn", "gives": gifts}
                return [trigger(Hook.TURN_STARTS, step)] if gifts else []

            base = company(hook, "common")
            trials.check(hook, "summoner", giving(*base, sample(hook)), giving(*base), seat=seat)
    trials.conclude([Hook.SPARES_SOURCE, Hook.EFFECT_ENDS, Hook.SUMMONED, Hook.NO_PHASE_MOVE])


@pytest.mark.parametrize("seat", ["player", "second"])
def test_given_by_an_attached_event(trials, seat):
    for host in (FRIENDS, ENEMIES, {"side": "friend", "is": ["wall"]}):
        for hook in HOOKS:

            def giving(*gifts, host=host):
                nothing = {"trait": "extra_dice", "dice": 0, "aura": {}}
                step = {"do": "attach", "pick": host, "gives": [nothing, *gifts]}
                return [trigger(Hook.PLAYED, step)]

            base = company(hook, "common")
            trials.check(hook, "event", giving(*base, sample(hook)), giving(*base), seat=seat)
    trials.conclude([Hook.TURN_STARTS, Hook.WOUNDED_ON])


@pytest.mark.parametrize("seat", ["player", "horde", "second"])
def test_cast_as_an_aura(trials, seat):
    for kind in ("common",) if seat == "horde" else ("common", "vine", "event"):
        for receivers in (FRIENDS, ENEMIES, {"is": ["wall"]}):
            for hook in TRAITS:
                base = [each | {"aura": receivers} for each in company(hook, kind)]
                trials.check(hook, kind, [*base, sample(hook, aura=receivers)], base, seat=seat)
    trials.conclude([Hook.EXTRA_DICE, Hook.NO_PHASE_ATTACK])


# Conditions and amounts

CONDITIONS = {
    "self": {"half": "own"},
    "other": {"is": ["common"], "faction": "Arena"},
    "any": {"side": "enemy", "is": ["summoner"], "min_wounds": 1},
    "none": {"side": "enemy", "is": ["summoner"], "min_wounds": 1},
    "outnumbered": True,
    "by_attack": True,
    "other_survived": True,
}
# These read nothing of a card, so one moment will do for each.
OF_THE_GAME = [
    *({key: 3} for key in ("min_turn", "max_turn", "every_turns", "min_magic", "max_magic")),
    *({"own_turn": flag} for flag in (True, False)),
    *({"phase": phase} for phase in words_of(schema.Condition, "phase")),
    *({"pile": pile, "min_cards": 2} for pile in ("hand", "discard", "enemy_discard")),
    {"pile": "draw", "max_cards": 8},
]


def test_each_condition_on_the_game(trials):
    for condition in OF_THE_GAME:
        hooks = {"draw": Hook.ANY_TURN_STARTS}.get(condition.get("phase"), Hook.OWN_TURN)
        hook = Hook.ANY_TURN_STARTS if "own_turn" in condition else hooks
        controls = [[], [sample(hook)]][: 1 + (condition != {"phase": "draw"})]
        trials.check(str(condition), "common", [sample(hook, **{"if": condition})], *controls)
    trials.conclude(map(str, OF_THE_GAME))


def test_each_condition_on_each_mechanism(trials):
    assert set(CONDITIONS).union(*OF_THE_GAME) == keys_of(schema.Condition)
    for hook in HOOKS:
        kind = "event" if hook == Hook.PLAYED else "common"
        base = company(hook, kind)
        for key, value in CONDITIONS.items():
            # The first five can go either way at any moment; the others need only be able to hold.
            controls = [base, [*base, sample(hook)]] if key in ("any", "none") else [base]
            mechanisms = [*base, sample(hook, **{"if": {key: value}})]
            changes = range_for(hook) if kind == "common" else {}
            trials.check(key, kind, mechanisms, *controls, **changes)
    trials.conclude(CONDITIONS)


def test_each_amount(trials):
    hoard = trigger(
        Hook.TURN_STARTS, {"do": "transfer", "from": "magic", "pile": "beneath", "cards": 1}
    )
    words = words_of(schema.Step, "per")
    for per in [*words, ENEMIES]:
        for hook in (h for h in TRAITS if "per" in grammar.TRAITS.get(h, grammar.Form()).takes):
            trials.check(
                str(per), "common", [hoard, sample(hook, per=per)], [hoard], [hoard, sample(hook)]
            )
        for kind, hook in (
            ("common", Hook.AFTER_ATTACKING),
            ("event", Hook.PLAYED),
            ("wall event", Hook.AFTER_ATTACKED),
        ):
            base = [hoard] * (kind != "event")
            for before in ([], [{"do": "roll", "roll": 2}]):
                scaled = trigger(hook, *before, MARK | {"per": per})
                trials.check(
                    str(per), kind, [*base, scaled], base, [*base, trigger(hook, *before, MARK)]
                )
    trials.conclude(words)


def test_each_duration_at_each_moment(trials):
    words = words_of(schema.Step, "until")
    for hook in TRIGGERS:
        kind = "event" if hook == Hook.PLAYED else "common"
        base = company(hook, kind)
        for until in words:
            for gift in (Hook.EXTRA_DICE, Hook.EXTRA_STEPS, Hook.WOUNDED_ON):
                step = {"do": "grant", "all": FRIENDS, "until": until}
                given, idle = (
                    [*base, trigger(hook, step | {"gives": [sample(gift, **keys)]})]
                    for keys in ({}, {"if": {"self": {"min_life": 50}}})
                )
                trials.check(until, kind, given, idle)
    trials.conclude(words)


# Steps: what goes before each, the step, and what follows it.

REVEAL = {"do": "reveal", "from": "draw", "cards": 2}
KEEP_REVEALED = {"do": "send", "all": {"in": ["revealed"]}, "pile": "beneath"}
GIFT = [{"trait": "wounded_on", "roll": 6}]
STEPS = {
    Verb.ROLL: ({"roll": 4}, MARK),
    Verb.CHOOSE: ({"one_of": [[MARK], [{"do": "shuffle"}]]},),
    Verb.PICK: ({"pick": SMALL_FRY}, {"do": "destroy", "card": "picked"}),
    Verb.PAY: ({"magic": 1},),
    Verb.CANCEL: ({"card": "other"},),
    Verb.REROLL: ({},),
    Verb.CHANGE_DIE: ({"bonus": 3},),
    Verb.WOUND: ({"pick": ENEMIES, "wounds": 2},),
    Verb.DESTROY: ({"pick": SMALL_FRY},),
    Verb.HEAL: ({"pick": UNITS | {"min_wounds": 1}, "wounds": 2},),
    Verb.PREVENT: ({"card": "other"},),
    Verb.REDIRECT: ({"card": "other"},),
    Verb.SEND: ({"pick": SMALL_FRY, "pile": "discard"},),
    Verb.SACRIFICE: (
        {"pick": {"side": "friend", "is": ["common"]}, "discount": 2},
        {"do": "summon"},
    ),
    Verb.TRANSFER: ({"from": "draw", "pile": "magic", "cards": 2},),
    Verb.REVEAL: (without(REVEAL, "do"), KEEP_REVEALED),
    Verb.SHUFFLE: ({},),
    Verb.PLACE: ({"pick": ENEMIES, "to": {"half": "own"}},),
    Verb.SWAP: ({"pick": ENEMIES},),
    Verb.GROW: ({"to": {"half": "own"}},),
    Verb.SUMMON: ({"pick": {"is": ["common"], "in": ["draw", "hand"]}},),
    Verb.FORCE: ({"pick": ENEMIES, "spaces": 2},),
    Verb.MOVE: ({"pick": UNITS, "spaces": 2},),
    Verb.ATTACK: ({"pick": FRIENDS},),
    Verb.CONTROL: ({"pick": SMALL_FRY},),
    Verb.BORROW: ({"pick": SMALL_FRY},),
    Verb.COPY: ({"pick": {"name": ["Strangers/Bowman", "Arena/Hero"]}},),
    Verb.BOOST: ({"pick": UNITS, "dice": 3},),
    Verb.ADD_COUNTERS: ({"pick": UNITS, "counters": 2},),
    Verb.SPEND_COUNTERS: ({"pick": UNITS, "counters": 2},),
    Verb.REMOVE_MARKER: ({"pick": UNITS, "marker": "Brand"}, MARK | {"all": {"marker": "Brand"}}),
    Verb.GRANT: ({"pick": UNITS, "gives": GIFT, "until": "next_turn"},),
    Verb.ATTACH: ({"pick": UNITS, "gives": GIFT},),
    Verb.EXTRA_MOVES: ({"moves": 2},),
    Verb.LIMIT_ATTACKS: ({"attacks": 0},),
}
HOME = {
    Verb.CANCEL: Hook.EVENT_PLAYED,
    Verb.REROLL: Hook.CARD_ROLLED,
    Verb.CHANGE_DIE: Hook.CARD_ROLLED,
    Verb.PREVENT: Hook.CARD_THREATENED,
    Verb.REDIRECT: Hook.CARD_THREATENED,
    Verb.SACRIFICE: Hook.INSTEAD_OF_SUMMONING,
    Verb.ATTACH: Hook.PLAYED,
}


def step_of(verb):
    return {"do": verb.name.lower(), **STEPS[verb][0]}, list(STEPS[verb][1:])


def check_step(trials, word, kind, hook, before, step, after, *others, seat="first"):
    """It must differ from the games without it, and from those with each of `others` instead."""
    base = company(hook, kind)
    lists = [[*before, step, *after], *([*before, other, *after] for other in others)]
    tried, *controls = ([*base, trigger(hook, *steps)] for steps in lists)
    absent = [*base, trigger(hook, *before, *after)]
    trials.check(word, kind, tried, absent, *controls, seat=seat)


@pytest.mark.parametrize("kind", ["common", "event", "wall event"])
def test_each_step_at_each_moment(trials, kind):
    assert set(STEPS) == {verb for verb in Verb if Verb.END < verb < Verb.GAIN_MAGIC}
    for hook in TRIGGERS:
        for verb in STEPS:
            check_step(trials, verb, kind, hook, [], *step_of(verb))
    trials.conclude(set(STEPS) - {Verb.ATTACH} if kind == "common" else [Verb.WOUND])


def test_each_step_in_the_hordes_hands(trials):
    for verb in STEPS:
        step, after = step_of(verb)
        hook = HOME.get(verb, Hook.MOVE_PHASE_STARTS)
        for keys in ({}, {"optional": True}, {"magic": 1}):
            told = [trigger(hook, step | keys, *after, used_by="horde")]
            trials.check(verb, "common", told, [trigger(hook, *after)], seat="horde")
    trials.conclude([Verb.WOUND, Verb.PLACE, Verb.CONTROL])


SUBJECTS = [
    *({"card": word} for word in words_of(schema.Step, "card")),
    *({key: cards} for key in ("pick", "all", "every") for cards in (SMALL_FRY, {"is": ["wall"]})),
    *(
        {key: {"in": ["discard"], "is": [rank]}}
        for key in ("pick", "all")
        for rank in ("common", "event")
    ),
]


@pytest.mark.parametrize(
    ("kind", "hook"),
    [("common", Hook.AFTER_MOVED), ("common", Hook.CARD_MOVED), ("common", Hook.DESTROYS),
     ("common", Hook.DESTROYED), ("event", Hook.PLAYED), ("wall event", Hook.ENEMY_STEPS_BESIDE)],
)  # fmt: skip
def test_each_step_on_each_subject(trials, kind, hook):
    for verb in STEPS.keys() - HOME.keys() - {Verb.COPY}:
        step, after = step_of(verb)
        for subject in SUBJECTS if "pick" in step else ():
            needs_picks = subject.get("card") in ("picked", "earlier", "each")
            for before in ([], [PICK, PICK])[: 1 + needs_picks]:
                tried = without(step, "pick") | subject
                base = [trigger(hook, *before, tried, *after)]
                absent = [trigger(hook, *before)]
                trials.check(str(subject), kind, base, absent)
    trials.conclude(str({"card": word}) for word in ("picked", "earlier", "each", "summoner"))


STEP_KEYS = {
    "if": [{"any": CONDITIONS["any"]}, {"none": UNITS | {"adjacent": True, "of": "picked"}}],
    "then": [[MARK]],
    "else": [[MARK]],
    "optional": [True],
    "magic": [1, "cost"],
    "by": ["enemy"],
    "times": [2, "all"],
    "up_to": [True],
    "per": [UNITS | {"within": 2, "of": "picked"}],
    "divided_by": [2],
    "most": [1],
    "through": [True],
    "straight": [True],
    "same_die": [True],
    "free": [True],
    "discount": [2],
    "wounds": [1],
    "at": [ENEMIES | {"half": "own"}],
    "onto": [{"side": "friend", "is": ["common"]}],
    "to": [*words_of(schema.Step, "to"), {"adjacent": True, "of": "picked"}],
    "from": words_of(schema.Step, "from"),
    "pile": words_of(schema.Step, "pile"),
    "ability": ["Gift"],
    "replaces": [True],
    "turns": [3],
    "counter": ["luck"],
    "kill_for": ["enemy"],
    "all_dice": [True],
    "penalty": [3],
    "face": [1],
    "direction": words_of(schema.Step, "direction")[1:],
    "of": words_of(schema.Step, "of")[1:],
    "obstacle": words_of(schema.Step, "obstacle")[1:],
}


def test_each_key_of_each_step(trials):
    sampled = {key for verb in STEPS for key in step_of(verb)[0]}
    subjects = {key for subject in SUBJECTS for key in subject}
    of_traits = {"hits", "life", "tax", "within"}
    assert sampled | subjects | of_traits | set(STEP_KEYS) == keys_of(schema.Step)
    before = [PICK | {"pick": {"side": "enemy", "is": ["common"]}}, {"do": "roll", "roll": 2}]
    for verb in STEPS:
        step, after = step_of(verb)
        hook = HOME.get(verb, Hook.CARD_MOVED)
        kind = "event" if hook == Hook.PLAYED else "common"
        for key, values in STEP_KEYS.items():
            for value in values:
                plain = step | _room_for(key, step)
                if key not in grammar.keys_of_step(verb):
                    continue
                # Two words may name one pile, and a sacrifice is optional without being told.
                is_same = key in ("from", "pile") or (verb, key) == (Verb.SACRIFICE, "optional")
                if plain.get(key) != value:
                    tried, others = plain | {key: value}, [] if is_same else [plain]
                    check_step(trials, key, kind, hook, before, tried, after, *others)
    trials.conclude(STEP_KEYS)


def _in_its_place(key):
    return {"bonus": None, "penalty": 1} if key == "penalty" else {"until": "turn", "turns": 1}


def _room_for(key, step):
    """What a step needs for this key to have something to change."""
    if key in ("divided_by", "most"):
        return {"per": "number"} | ({"gives": [sample(Hook.DODGE)]} if "gives" in step else {})
    if key == "else" and step["do"] != "roll":
        return {"if": {"any": CONDITIONS["any"]}}
    if key in ("penalty", "face", "turns"):
        return {"bonus": None, "face": 6} if key == "face" else _in_its_place(key)
    if step["do"] == "force" and key in ("of", "straight", "at"):
        return {"obstacle": "pass"} if key == "at" else {"direction": "away"}
    if key == "by":
        return {"magic": 1}
    if key == "ability":
        return {
            "gives": [{"trait": "extra_dice", "dice": 1}],
            "times": 3,
            "pick": None,
            "all": None,
        }
    return {"pick": {"name": "Arena/Hero"}} if key == "replaces" else {}


def test_each_key_of_a_trigger(trials):
    keys = {"optional": True, "magic": 1, "shared": True, "once_a_turn": False, "which": ENEMIES}
    elsewhere = {
        "trait",
        "when",
        "steps",
        "aura",
        "used_by",
        "at_once",
        "to",
        *keys_of(schema.Amounts),
    }
    assert set(keys) | elsewhere == keys_of(schema.Mechanism)
    for key, value in keys.items():
        plain = sample(Hook.CARD_MOVED)
        trials.check(key, "common", [plain | {key: value}], [], [plain])
    first = trigger(Hook.TURN_ENDS, {"do": "heal", "all": ENEMIES})
    plain = sample(Hook.TURN_ENDS)
    trials.check("at_once", "common", [first, plain | {"at_once": True}], [first, plain])
    for hook in TRIGGERS:
        kind = "event" if hook == Hook.PLAYED else "common"
        base = company(hook, kind)
        trials.check(hook, kind, [*base, sample(hook, magic=1)], base, [*base, sample(hook)])
    trials.conclude([*keys, "at_once"])


# Descriptions

YES_AND_NO = [True, False]
DESCRIPTION_KEYS = {
    **{key: words_of(schema.Cards, key) for key in ("side", "line", "beside", "half")},
    **{key: [[word] for word in words_of(schema.Cards, key)] for key in ("is", "in")},
    **dict.fromkeys(
        (*keys_of(schema.Cards) & set(grammar.FLAG_TESTS), "itself", "namesake"), YES_AND_NO
    ),
    **{
        key: [True]
        for key in (
            "adjacent",
            "behind",
            "ahead",
            "beyond",
            "on_enemy_back_row",
            "on_vine",
            "sturdiest",
        )
    },
    **{key: [1] for key in ("min_beneath", "min_dealt", "min_phase_steps", "min_wounds")},
    "faction": ["Arena", "Strangers"],
    "name": ["Arena/Grunt", "Arena/Subject", "Arena/Sting"],
    "ability": ["Hoard", "Trial"],
    "marker": ["Brand"],
    "counter": ["luck"],
    "min_counters": [2],
    "max_counters": [1],
    "row": [[3, 4]],
    "column": [["a", "c", "d"]],
    "max_cost": [0, 1],
    "max_steps": [0],
    "min_die": [5],
    "min_hand": [3],
    "min_life": [3],
    "min_run": [2],
    "within": [2],
    "of": [*words_of(schema.Cards, "of"), {"is": ["wall"]}],
}


def _in_step(step):
    return lambda hook: trigger(hook, PICK, step)


# Where a description can stand: each makes a mechanism from the description and a moment.
ROLES = {
    "pick": lambda d: _in_step({"do": "send", "pick": d, "pile": "enemy_magic"}),
    "pile": lambda d: _in_step(
        {"do": "send", "pick": {"in": ["discard", "hand"]} | d, "pile": "magic"}
    ),
    "all": lambda d: _in_step({"do": "wound", "all": d, "wounds": 1}),
    "every": lambda d: _in_step({"do": "grant", "every": d, "gives": GIFT, "until": "next_turn"}),
    "at": lambda d: _in_step({"do": "swap", "pick": FRIENDS, "at": d}),
    "onto": lambda d: _in_step({**step_of(Verb.SUMMON)[0], "onto": d}),
    "to": lambda d: _in_step({"do": "place", "card": "picked", "to": d}),
    "of": lambda d: _in_step(MARK | {"all": {"adjacent": True, "of": d}}),
    "per": lambda d: _in_step({"do": "transfer", "from": "draw", "pile": "magic", "per": d}),
    "any": lambda d: _in_step({"do": "wound", "card": "picked", "wounds": 1, "if": {"any": d}}),
    "self": lambda d: _in_step(MARK | {"if": {"self": d}}),
    "other": lambda d: _in_step(MARK | {"if": {"other": d}}),
    "which": lambda d: lambda hook: trigger(hook, MARK, which=d),
    "aura": lambda d: lambda hook: sample(Hook.EXTRA_DICE, aura=d),
    "leaps": lambda d: lambda hook: sample(Hook.STRAIGHT_STEPS, which=d),
}


@pytest.mark.parametrize("kind", ["common", "event"])
@pytest.mark.parametrize("role", ROLES)
def test_each_key_of_a_description(trials, role, kind):
    """Some value of the key must fit a card, and some value must rule one out."""
    assert set(DESCRIPTION_KEYS) == keys_of(schema.Cards)
    hook = Hook.CARD_THREATENED
    hoard = trigger(
        Hook.TURN_STARTS, {"do": "transfer", "from": "magic", "pile": "beneath", "cards": 1}
    )
    base = [hoard] * (kind == "common")
    absent = trials.control(kind, [*base, trigger(hook, PICK)] if kind == "event" else base)
    for key, values in DESCRIPTION_KEYS.items():
        plain = {"within": 2} if key in ("line", "of") else {}
        plain |= {"beyond": {"within": 6, "of": "other"}, "counter": {"min_counters": 1}}.get(
            key, {}
        )
        plain |= {"is": ["common"]} if key == "sturdiest" else {}
        if role in ("any", "per") and key != "in":  # or so many always fit that one more is nothing
            plain |= {"side": "enemy", "half": "own"}
        tried = [[*base, ROLES[role](plain | {key: value})(hook)] for value in values]
        arenas = [trials.arena(kind, mechanisms) for mechanisms in tried]
        if accepted := list(filter(None, arenas)):
            everything = trials.control(kind, [*base, ROLES[role](plain)(hook)])
            fits = any(arena.differs_from(absent) for arena in accepted)
            rules_out = None in arenas or any(a.differs_from(everything) for a in accepted)
            if not (fits and rules_out):
                trials.idle.append(f"{key}: fits {fits}, rules out {rules_out}")
    trials.conclude()
