"""Rulings on mechanisms that no built-in card has, each from a position."""

import functools

import pytest
from inventions import ENEMY, event, unit, write_rules
from positions import STILL

from sim import InputError
from sim.games.summoner_wars import DUEL, SOLO

PICK = {"do": "pick", "pick": ENEMY}
BESIDE_IT = ENEMY | {"adjacent": True, "of": "picked"}
ROW = "b8 Dragos, c8 Dragos, d8 Dragos, e8 Dragos"
HURT_OTHER = [{"do": "wound", "card": "other", "wounds": 1}]
TWO_DICE = [{"trait": "extra_dice", "dice": 2}]


def wall(*mechanisms):
    return {"event": [{"name": "Fence", "wall": True, "life": 5, "mechanism": list(mechanisms)}]}


def grant(until, gives=TWO_DICE, **keys):
    return {"do": "grant", "until": until, "gives": gives, **keys}


@pytest.fixture
def rules(tmp_path):
    """A rules file that names a card file of these tables."""

    return functools.partial(write_rules, tmp_path)


@pytest.fixture
def trick(play, rules):
    def resolve(steps, horde, *actions, mine="a1 Selundar", **fields):
        fields = {"rules": rules(event(*steps)), "hand": ["Trick"], "knobs": STILL, **fields}
        return play(mine, horde, *actions, **fields)

    return resolve


# What a word refers to


def test_a_wound_on_all_counts_from_the_picked_card(trick):
    steps = [PICK, {"do": "wound", "all": BESIDE_IT, "wounds": 1}]
    result = trick(steps, ROW, "play Trick d8")
    assert result.horde == "b8 Dragos, c8 Dragos 1, d8 Dragos, e8 Dragos 1"


@pytest.mark.parametrize(
    ("cards", "choices"),
    [({"all": BESIDE_IT}, []), ({"pick": BESIDE_IT, "times": 2}, ["choose c8", "choose e8"])],
)
def test_the_centre_stays_for_the_whole_step(trick, cards, choices):
    result = trick([PICK, {"do": "destroy", **cards}], ROW, "play Trick d8", *choices)
    assert result.horde == "b8 Dragos, d8 Dragos"


def test_the_pick_outlasts_a_step_on_all(trick):
    steps = [PICK, {"do": "destroy", "all": BESIDE_IT}]
    steps.append({"do": "wound", "card": "picked", "per": "number"})
    assert trick(steps, ROW, "play Trick d8").horde == "b8 Dragos, d8 Dragos 2"


def test_each_and_number_follow_a_wound_on_all(trick):
    steps = [PICK, {"do": "wound", "all": BESIDE_IT, "wounds": 1}]
    steps.append({"do": "wound", "card": "each", "per": "number"})
    result = trick(steps, ROW, "play Trick d8")
    assert result.horde == "b8 Dragos, c8 Dragos 3, d8 Dragos, e8 Dragos 3"


def test_all_takes_the_cards_that_fit_as_it_begins(trick):
    in_sight = ENEMY | {"within": 4, "line": "clear", "of": "summoner"}
    result = trick([{"do": "destroy", "all": in_sight}], "a3 Dragos, a4 Anica", "play Trick")
    assert result.horde == "a4 Anica"
    steps = [{"do": "destroy", "all": ENEMY | {"sturdiest": True}}]
    assert trick(steps, "c8 Dragos 1, d8 Dragos", "play Trick").horde == "c8 Dragos 1"


def test_if_and_per_count_from_the_picked_card(trick):
    steps = [PICK, {"do": "wound", "card": "picked", "per": BESIDE_IT, "if": {"any": BESIDE_IT}}]
    assert trick(steps, ROW, "play Trick d8").at("d8")["wounds"] == 2
    assert trick(steps, ROW, "play Trick e8").at("e8")["wounds"] == 1


def test_a_price_of_cost_is_the_picked_cards(trick):
    steps = [
        PICK,
        {"do": "pay", "magic": "cost"},
        {"do": "send", "card": "picked", "pile": "discard"},
    ]
    result = trick(steps, "d8 Reaper", "play Trick d8", magic=["Magic"] * 5)
    assert len(result.magic) == 5 - SOLO.variant()["cards.fallen-kingdom.reaper.cost"] < 5


def test_the_same_die_is_read_after_other_numbers(trick):
    steps = [{"do": "roll"}, {"do": "wound", "pick": ENEMY, "times": 2, "wounds": 1}]
    steps += [{"do": "roll", "same_die": True, "roll": 5}, {"do": "destroy", "card": "picked"}]
    result = trick(
        steps, "c8 Dragos, d8 Dragos", "play Trick", "choose c8", "choose d8", ability=[5]
    )
    assert result.horde == "c8 Dragos 1"


def test_a_pushed_card_vacates_its_square(play, rules):
    steps = [{"do": "move", "card": "other", "spaces": 1}, {"do": "place", "to": "vacated"}]
    cards = rules(unit({"when": "after_attacking", "steps": steps}))
    actions = ("attack d5 d6", "move d6 e6")
    result = play("d5 Novice", "d6 Dragos", *actions, rules=cards, knobs=STILL)
    assert (result.mine, result.horde) == ("d6 Novice", "e6 Dragos")


def test_beneath_means_beneath_this_card(play, rules):
    cards = rules(unit({"trait": "extra_dice", "per": {"in": ["beneath"]}, "dice": 1}))
    under = {"d5": {"under": ["Reaver"]}, "a8": {"under": ["Scout", "Scout"]}}
    fields = {"rules": cards, "extras": under, "attack": [6] * 4, "knobs": STILL}
    result = play("d5 Novice", "d6 Elut-Bal, a8 Reaper", "attack d5 d6", **fields)
    assert result.at("d6")["wounds"] == 2


# How long a gift lasts


@pytest.mark.parametrize(
    ("when", "until"),
    [
        ("attack_phase_starts", "phase"),
        ("attack_phase_starts", "attack"),
        ("turn_starts", "attack"),
    ],
)
def test_a_gift_lasts_into_the_attack_phase(play, rules, when, until):
    cards = rules(unit({"when": when, "steps": [grant(until)]}))
    result = play("d5 Novice", "d6 Elut-Bal", "attack d5 d6", rules=cards, attack=[6] * 3)
    assert result.at("d6")["wounds"] == 3


def test_a_gift_at_the_start_of_the_move_phase_ends_with_it(play, rules):
    gifts = [{"trait": "extra_steps", "spaces": 1}, {"trait": "silenced"}]
    cards = rules(unit({"when": "move_phase_starts", "steps": [grant("phase", gifts)]}, *TWO_DICE))
    actions = ("move d2 d3 d4 d5", "attack d5 d6")
    result = play("d2 Novice", "d6 Elut-Bal", *actions, rules=cards, attack=[6] * 3)
    assert result.at("d6")["wounds"] == 3


def test_a_gift_until_its_attack_waits_for_the_hordes(trick):
    steps = [grant("attack", [{"trait": "attack_becomes", "dice": 1}], pick=ENEMY)]
    fields = {"mine": "d5 Hydrake", "attack": [6] * 9}
    assert trick(steps, "d6 Dragos", "play Trick d6", **fields).mine == "d5 Hydrake 1"


def test_hits_on_may_name_a_lower_face(play, rules):
    cards = rules(unit({"trait": "hits_on", "roll": 2}, attack=2))
    result = play("d5 Novice", "d6 Dragos", "attack d5 d6", rules=cards, attack=[1, 2])
    assert result.at("d6")["wounds"] == 1


def test_a_run_counts_for_any_trait(play, rules):
    charge = {"trait": "ranged", "if": {"self": {"min_run": 2}}}
    actions = ("move d2 d3 d4", "attack d4 d6")
    result = play("d2 Novice", "d6 Dragos", *actions, rules=rules(unit(charge)), attack=[6])
    assert result.at("d5")["wounds"] == 1


def test_a_card_in_a_pile_has_its_whole_life(trick):
    steps = [{"do": "wound", "pick": ENEMY, "wounds": 9}]
    steps.append({"do": "send", "all": {"in": ["magic"], "min_life": 2}, "pile": "discard"})
    assert trick(steps, "d8 Dragos", "play Trick d8").discard == ["Trick", "Dragos"]


def test_any_time_is_an_offer_in_the_hordes_turn_too(play, rules):
    cards = rules(unit({"when": "any_time", "steps": [{"do": "wound", "wounds": 1}]}))
    assert play("a1 Novice", "", rules=cards).mine == "a1 Novice"


# Walls


def test_a_wall_answers_a_step_beside_it(play, rules):
    cards = rules(wall({"when": "enemy_steps_beside", "steps": HURT_OTHER}))
    assert play("c4 Fence", "d6 Dragos", rules=cards).horde == "d4 Dragos 1"


def test_a_vine_wall_works_beneath_a_unit(play, rules):
    thorns = {"when": "turn_ends", "steps": [{"do": "wound", "all": ENEMY, "wounds": 1}]}
    cards = rules(wall({"trait": "snares", "roll": 4, "wounds": 1}, thorns))
    assert play("c4 Fence, c4 Scout", "d8 Dragos", rules=cards).horde == "d6 Dragos 1"


def test_without_created_walls_a_wall_answers_nothing_from_the_hand(play, rules):
    cards = rules(wall({"when": "card_moved", "steps": HURT_OTHER}))
    result = play("", "d8 Dragos", rules=cards, hand=["Fence"], knobs={"created_walls": False})
    assert (result.horde, result.hand) == ("d6 Dragos", ["Fence"])


# The horde


@pytest.mark.parametrize(
    ("lobber", "near", "far"),
    [("b6", "c6", "d6"), ("e6", "d6", "c6"), ("e6", "e5", "e4"), ("e4", "e5", "e6")],
)
def test_s15_takes_the_nearer_of_two_in_line(play, rules, lobber, near, far):
    cards = rules(unit({"trait": "shoots_over_units"}, range="ranged"), "Fallen Kingdom")
    mine = f"{near} Hydrake, {far} Xaserbane"
    result = play(mine, f"{lobber} Novice", rules=cards, knobs=STILL, attack=[6])
    assert (result.at(near)["wounds"], result.at(far)["wounds"]) == (1, 0)


@pytest.mark.parametrize(("thrower", "target"), [("c6", "b4"), ("d6", "e4")])
def test_s23_is_the_same_on_both_halves(play, rules, thrower, target):
    cards = rules(unit({"trait": "also_targets", "which": ENEMY}), "Fallen Kingdom")
    other = {"b4": "d4", "e4": "c4"}[target]
    mine = f"{target} Hydrake, {other} Xaserbane"
    result = play(mine, f"{thrower} Novice", rules=cards, knobs=STILL, attack=[6])
    assert result.at(target)["wounds"] == 1


def test_a_horde_unit_is_summoned_as_it_enters(play, rules):
    arrival = {"when": "summoned", "steps": [{"do": "wound", "all": ENEMY, "wounds": 1}]}
    cards = rules(unit(arrival), "Fallen Kingdom")
    result = play("a1 Selundar", "", rules=cards, horde_pile=["Novice"], spawn=[3])
    assert (result.mine, result.horde) == ("a1 Selundar 1", "c7 Novice")


def test_a_given_restraint_holds_the_horde(trick):
    gifts = [{"trait": "no_phase_move"}, {"trait": "no_phase_attack"}]
    steps = [grant("next_turn", gifts, every=ENEMY)]
    fields = {"mine": "d7 Hydrake", "knobs": {}, "attack": [6] * 9}
    result = trick(steps, "d8 Dragos, f8 Anica", "play Trick", **fields)
    assert (result.mine, result.horde) == ("d7 Hydrake", "d8 Dragos, f8 Anica")


# Refusals


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (event(PICK, *HURT_OTHER), "steps, entry 2: `card` .* played has no other party"),
        (event(PICK, {"do": "place", "card": "summoner", "to": "vacated"}), "`to` .* no other"),
        (event({"do": "destroy", "card": "picked"}), "`card` .* no step before it picks"),
        (event({"do": "destroy", "pick": {"within": 2}}), "pick: `within` .* with `of`"),
        (event({"do": "destroy", "pick": {"in": ["hand"]}}), "`in` .* on the board"),
        (event({"do": "wound", "wounds": 1}), "this card is an event"),
        (event({"do": "wound", "pick": ENEMY, "wounds": 1, "most": 3}), "`most` .* no `per`"),
        (event(grant("turn", [{"trait": "shield"}], card="summoner")), 'until = "next_turn"'),
        (event(grant("turn", card="own_side")), "extra_dice never applies to a side"),
        (unit({"when": "turn_starts", "steps": [grant("phase")]}), '`until` .* until = "turn"'),
        (unit({"trait": "diagonal_steps", "used_by": "both"}), "`used_by` .* steps only down"),
        (unit({"trait": "shoots_over_units"}), "Change its `range`"),
        (wall({"trait": "extra_dice", "dice": 1}), "`trait` .* to a wall.* `aura`"),
        (unit(ability="Death Curse", **{"class": "summoner", "cost": 0}), "ability Death Curse"),
    ],
)
def test_a_refusal_names_the_file_the_key_and_the_mend(rules, tables, message):
    with pytest.raises(InputError, match=f"cards.toml: .*{message}"):
        SOLO.variant(rules(tables))


def test_a_trigger_that_an_event_gives_has_its_own_other_party(trick):
    reaction = {"when": "after_attacked", "steps": HURT_OTHER}
    steps = [grant("next_turn", [reaction], card="summoner")]
    assert trick(steps, "a2 Dragos", "play Trick").horde == "a2 Dragos 1"


def test_the_ability_knob_lends_only_what_works():
    knob = "cards.shadow-elves.selundar.ability"
    with pytest.raises(InputError, match=f"{knob}: Selundar cannot use Death Curse.* summoner"):
        SOLO.set_up(SOLO.variant(None, {knob: "Death Curse"}), "Shadow Elves")


def test_only_a_duel_lets_a_card_change_how_its_enemies_move(rules):
    step = grant("next_turn", [{"trait": "diagonal_steps"}], every=ENEMY)
    tables = {"event": [event(step)["event"][0] | {"name": "Shadows"}]}
    DUEL.set_up(DUEL.variant(rules(tables)), "Shadow Elves")
    with pytest.raises(InputError, match=r"cards.toml: Shadows gives its enemies diagonal_steps"):
        SOLO.set_up(SOLO.variant(rules(tables)), "Shadow Elves")


def test_a_part_of_an_ability_that_the_horde_loses_is_named():
    variant = SOLO.variant(None, {"horde.count.sand-goblins.sand-wyrm": 1})
    (warning,) = SOLO.set_up(variant, "Shadow Elves").warnings
    assert warning.startswith("The horde's Sand Wyrm never uses a part of")


# Versions


def test_only_set_ups_that_play_differently_are_at_version_2(rules):
    def version(game, faction="Shadow Elves", knobs=None, rules=None):
        return game.version_of(game.set_up(game.variant(rules, knobs), faction))

    factions = [row["name"] for row in SOLO.factions().values()]
    assert {version(DUEL, faction) for faction in factions} == {1}
    assert [f for f in factions if version(SOLO, f) == 2] == ["Cloaks", "Filth", "Jungle Elves"]
    assert version(SOLO, "Jungle Elves", {"horde.count.phantom": 0}) == 1
    assert version(SOLO, knobs={"horde.count.jungle-elves.archer": 1}) == 2
    assert version(SOLO, knobs={"horde.waves": "1,2"}) == 2
    assert version(SOLO, knobs={"horde.cards.reaver.roll": 3}) == 1
    assert version(DUEL, "Cave Goblins", {"cards.cave-goblins.slinger.roll": 2}) == 2
    assert version(DUEL, rules=rules(unit(*TWO_DICE, name="Scout"))) == 1
    focus = {"when": "attack_phase_starts", "steps": [grant("phase")]}
    assert version(DUEL, rules=rules(unit(focus, name="Scout"))) == 2
