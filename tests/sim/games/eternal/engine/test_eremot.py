"""Eremot's turn, choices and blocks, E32-E54."""

import pytest
from eremot import Scene, card, power, unit

OGRE, WOLF, IMP = unit("Ogre", 3), unit("Wolf", 2), unit("Imp", 1)
RED, BLUE = unit("Red", 1, influence=["fire"]), unit("Blue", 1, influence=["primal"])
PURPLE = unit("Purple", 1, influence=["fire", "primal"])
GREEN = unit("Green", 1, influence=["justice"])


def spell(do, **keys):
    return card("Spell", {"do": do, **keys}, type="spell")


def test_e32_it_plays_then_resolves_then_blocks_then_is_hit():
    scene = Scene(in_play=[WOLF, IMP], forge=["Throne Warden"]).round()
    steps = ["Eremot plays", "Warden: +2 health", "Eremot blocks", "hits Eremot"]
    assert scene.told(r"Eremot plays|Warden: \+2 health|Eremot blocks|hits Eremot") == steps
    assert scene.round().health == 23


def test_e33_the_vanguard_is_the_top_of_the_forge_deck():
    scene = Scene(forge=[OGRE, WOLF], row=[IMP]).round()
    assert (scene.theirs, scene.forge, scene.row) == (["Ogre 3"], ["Wolf"], ["Imp"])


@pytest.mark.parametrize(
    ("level", "vanguard", "matches"),
    [
        (2, RED, ["Purple"]),
        (4, RED, ["Purple", "Red"]),
        (4, PURPLE, ["Blue", "Purple"]),
        (4, GREEN, ["Green"]),
        (4, OGRE, []),
    ],
)
def test_e34_it_plays_the_leftmost_matches(level, vanguard, matches):
    scene = Scene(level=level, forge=[vanguard], row=[IMP, BLUE, PURPLE, GREEN, RED, RED])
    assert scene.round().eremots_plays == [vanguard.name, *matches]


def test_e35_the_row_is_refilled_left_first_after_all_matches_are_taken():
    scene = Scene(level=4, forge=[RED, PURPLE, OGRE], row=[RED, IMP, RED]).round()
    assert scene.row == ["Purple", "Imp", "Ogre"]
    scene = Scene(level=4, forge=[RED, PURPLE], row=[RED]).round()
    assert scene.eremots_plays == ["Red", "Red"]  # the refill is no match


def test_e35_all_cards_enter_and_the_row_is_refilled_before_any_ability():
    scene = Scene(level=2, forge=["Eilyn, Queen of the Wilds"], row=[BLUE]).round()
    assert scene.theirs[1] == "Blue 1 flying"
    scene = Scene(level=2, forge=["Wisdom of the Elders", IMP, WOLF, OGRE], row=[BLUE]).round()
    assert (scene.row, scene.theirs) == (["Imp"], ["Blue 1", "Wolf 2", "Ogre 3"])


def test_e36_abilities_resolve_from_the_left_and_old_relics_first():
    scene = Scene(
        eremot_in_play=["Sundial of Ages"], level=2, forge=["Hipshot"], row=["Stoneshaker"]
    )
    assert scene.round().told(r"    (.+: .+)\.") == [
        "Sundial of Ages: +1 power",
        "Hipshot: +1 power",
        "Hipshot: 3 damage to you",
        "Stoneshaker: +2 power",
    ]


def test_e36_a_condition_that_comes_true_later_fires_once_in_the_next_sweep():
    scene = Scene(eremot=["Stoneshaker", power(5), "Hipshot"]).round()
    assert scene.theirs == ["Stoneshaker 3 berserk"]
    assert scene.told(r"    (.+: .+)\.")[-1].startswith("Stoneshaker: +2 strength")


def test_e37_a_trigger_fires_when_its_event_happens():
    """The Lens lies to the right of the relic, yet answers the spell before the relic's turn."""
    scene = Scene(eremot_in_play=["Sundial of Ages", "Stormglass Lens"], forge=["Bolster"]).round()
    assert scene.told(r"    (.+): ") == ["Stormglass Lens", "Sundial of Ages", "Bolster"]


def test_e38_what_eremot_would_discard_is_banished():
    scene = Scene(
        *("use Deathstrike", "target Eremot's Ogre"),
        plays=["Deathstrike", IMP],
        eremot_in_play=[OGRE, WOLF],
        eremot=["Postern Sentry", "Hipshot"],
    ).round()
    assert set(scene.banished) == {"Ogre", "Wolf", "Postern Sentry", "Hipshot", "Summons"}
    assert sorted(scene.discard) == ["Deathstrike", "Imp"]


def test_e38_its_spells_show_their_influence():
    assert Scene(eremot=["Pack Hunt", "Beckoning Lumen"]).round().eremot_health == 27


def test_e39_it_skips_voidbind_and_never_buys_acquires_or_refreshes():
    gift = card("Gift", {"do": "acquire"}, {"do": "refresh"}, {"do": "voidbind"}, type="relic")
    scene = Scene(eremot=[power(9), gift], row=["Oni Ronin"], discard=[IMP], warp_tokens=0).round()
    assert (scene.row, scene.discard, scene.warp_tokens) == (["Oni Ronin"], ["Imp"], 0)
    assert (scene.mercenaries, scene.seek_powers) == (7, 3)


def test_e39_a_draw_plays_a_card_that_resolves_last_and_is_no_vanguard():
    forge = ["Mystic Ascendant", IMP, "Hipshot"]
    scene = Scene(level=4, forge=forge, row=["Beckoning Lumen", RED]).round()
    assert scene.eremots_plays == ["Mystic Ascendant", "Beckoning Lumen", "Hipshot"]
    assert scene.told(r"    (.+): ")[1:] == [*["Beckoning Lumen"] * 2, *["Hipshot"] * 2]


@pytest.mark.parametrize(
    "name", ["Talir, Who Sees Beyond", "Barbarian Camp", "Oblivion Spike", "Acquisitive Crow"]
)
def test_e40_it_uses_no_ability_of_four_cards(name):
    shade = unit("Shade", 1, influence=["shadow"])
    scene = Scene(eremot=[shade, IMP, name], row=["Oni Ronin"], discard=[OGRE]).round()
    assert scene.theirs[-1].startswith(name)
    assert scene.round().told(f"    {name}: ") == []


def test_e40_such_a_card_keeps_its_strength_influence_and_skills():
    scene = Scene(eremot=["Acquisitive Crow", "Tundra Stalker"]).round()
    assert scene.theirs == ["Acquisitive Crow 2 flying", "Tundra Stalker 3"]


def test_e40_it_skips_only_part_of_the_rider_and_the_fanatic():
    scene = Scene(eremot=["Ripclaw Rider", "Pack Hunt"], row=["Hipshot"]).round()
    assert (scene.theirs, scene.row) == (["Ripclaw Rider 5"], ["Hipshot"])
    scene = Scene(eremot_in_play=["Gorgon Fanatic"], forge=[IMP, OGRE]).round()
    assert (scene.healths, scene.theirs) == ((23, 28), ["Imp 1"])


@pytest.mark.parametrize(
    ("effect", "theirs", "damage"),
    [
        (spell("strengthen", amount=2, target="unit"), "Imp 3", 3),
        (spell("defend", amount=1, target="unit"), "Imp 1+1", 3),
        (spell("grant", skill="flying", target="unit"), "Imp 1 flying", 3),
        (spell("weaken", amount=1, target="unit"), "Imp 1", 2),
        (spell("destroy", target="unit"), "Imp 1", 0),
    ],
)
def test_e41_good_effects_land_on_its_units_and_bad_ones_on_yours(effect, theirs, damage):
    scene = Scene(in_play=[OGRE], eremot=[IMP, effect]).round()
    assert (scene.theirs, scene.eremot_health) == ([theirs], 25 - damage)


def test_e41_damage_and_the_loss_of_a_skill_are_aimed_at_you():
    assert Scene(eremot=["Hipshot"]).round().healths == (22, 25)
    scene = Scene(in_play=[unit("Hawk", 1, "flying"), OGRE], eremot=["Clipped Wings"]).round()
    assert scene.told("no Flying for (.+)[.]") == ["your Hawk"]


def test_e41_an_effect_without_a_target_on_the_right_side_is_skipped():
    assert Scene(eremot=[OGRE, "Deathstrike"]).round().theirs == ["Ogre 3"]
    assert Scene(in_play=[OGRE], eremot=["Muster Banner"]).round().eremot_health == 22


def test_e41_an_effect_on_all_units_resolves_even_against_itself():
    assert Scene(eremot=[OGRE, IMP, "Creeping Frost"]).round().theirs == ["Ogre 2"]


def test_e41_it_destroys_its_own_unit_only_when_forced():
    offer = card("Offer", {"do": "sacrifice"}, {"do": "health", "amount": 2, "or_else": True})
    scene = Scene(eremot=[OGRE, offer]).round()
    assert (scene.theirs, scene.eremot_health) == (["Ogre 3"], 27)
    assert Scene(eremot=[OGRE, "Grim Bargain"]).round().theirs == []


@pytest.mark.parametrize(
    ("effect", "theirs"),
    [
        (spell("strengthen", amount=1, target="unit"), ["Wolf 2+5", "Ogre 4", "Imp 1"]),
        (spell("strengthen", amount=5, target="two_units"), ["Wolf 7+5", "Ogre 8", "Imp 1"]),
        (spell("defend", amount=1, target="unit"), ["Wolf 2+5", "Ogre 3", "Imp 1+1"]),
        (spell("sacrifice"), ["Wolf 2+5", "Ogre 3"]),
    ],
)
def test_e42_it_picks_the_strongest_but_the_weakest_to_defend_or_destroy(effect, theirs):
    assert Scene(eremot=[unit("Wolf", 2, defense=5), OGRE, IMP, effect]).round().theirs == theirs


def test_e42_strength_is_the_current_one():
    mine = [OGRE, {"card": "Yeti", "strength": 4}]
    assert Scene(in_play=mine, eremot=["Deathstrike"]).round().eremot_health == 22


def test_e43_a_skill_goes_to_a_unit_that_lacks_it():
    roc = unit("Roc", 5, "flying")
    assert Scene(eremot=[roc, IMP, WOLF, "Levitate"]).round().theirs[1:] == [
        "Imp 1",
        "Wolf 2 flying",
    ]
    assert Scene(in_play=[IMP], eremot=[roc, "Levitate"]).round().told("Flying for") == []


def test_e44_it_destroys_your_costliest_relic_and_banishes_the_leftmost_card():
    relics = ["Stormglass Lens", "Clockwork Kiln", "Magma Javelin"]
    scene = Scene(in_play=relics, eremot=[card("Idol", type="relic", cost=9), "Shatter the Seal"])
    assert (scene.round().discard, scene.theirs) == (["Clockwork Kiln"], ["Idol"])
    scene = Scene(eremot=["Brilliant Discovery"], row=[IMP, OGRE], seek_powers=0).round()
    assert (scene.row, scene.banished[0]) == (["Ogre"], "Imp")


def test_e45_it_takes_the_first_option_that_it_can():
    kaleb = "Kaleb, Uncrowned Prince"
    scene = Scene(in_play=["Magma Javelin"], eremot=[kaleb]).round()
    assert (scene.mine, scene.theirs) == ([], [f"{kaleb} 4"])
    scene = Scene(eremot_in_play=["Magma Javelin"], eremot=[kaleb]).round()
    assert scene.theirs == ["Magma Javelin", f"{kaleb} 4 berserk"]


def test_e45_it_takes_neither_option_if_both_fail():
    second = {"do": "strengthen", "amount": 1, "target": "unit", "or_else": True}
    scene = Scene(in_play=[OGRE], eremot=[card("Choice", {"do": "destroy_relic"}, second)]).round()
    assert (scene.told("Choice: "), scene.eremot_health) == ([], 22)


def test_e46_you_settle_a_tie_between_targets():
    position = {"in_play": [IMP, OGRE, unit("Troll", 3)], "eremot": ["Deathstrike"]}
    scene = Scene("pass", **position)
    assert scene.legal == ["target your Ogre", "target your Troll"]
    assert scene.do("target your Troll").told("destroys your (.+)[.]") == ["Troll"]
    scene = Scene("pass", **position, knobs={"tie_break": "leftmost"})
    assert scene.told("destroys your (.+)[.]") == ["Ogre"]


def test_e46_you_settle_ties_between_blockers_and_between_attackers():
    guards = [unit(name, 3, defense=1) for name in ("Left", "Right")]
    scene = Scene("pass", in_play=[OGRE, unit("Troll", 3)], eremot=guards)
    assert scene.legal == ["send Left", "send Right"]
    assert scene.do("send Right").legal == ["lose Ogre", "lose Troll"]
    assert scene.do("lose Troll").eremots_blocks == [("Right", "Troll", 2), ("Left", "Ogre", 2)]


def test_e47_the_weakest_goes_first_and_blocks_the_strongest_that_it_can():
    guards = [unit("Big", 4, defense=1), unit("Small", 1, defense=9), unit("Middle", 2, defense=1)]
    scene = Scene(in_play=[IMP, OGRE, unit("Giant", 5), unit("Fiend", 2, "berserk")], eremot=guards)
    blocks = [("Small", "Giant", 2), ("Middle", "Ogre", 2), ("Big", "Fiend", 2)]
    assert scene.round().eremots_blocks == blocks


def test_e47_the_steps_run_in_order():
    guards = [unit("Plain", 5), unit("Spare", 6), unit("Wall", 7, defense=1)]
    guards.append(unit("Stout", 8, "endurance"))
    mine = [unit("Leech", 1, "lifesteal"), WOLF, OGRE, unit("Giant", 5)]
    assert Scene(in_play=mine, eremot=guards, eremot_health=2).round().eremots_blocks == [
        *(("Stout", "Giant", 1), ("Wall", "Ogre", 2), ("Plain", "Leech", 3), ("Spare", "Wolf", 4))
    ]


def test_e47_a_unit_without_a_block_stays_for_later_steps():
    scene = Scene(in_play=[unit("Fiend", 3, "berserk"), IMP], eremot=[WOLF], eremot_health=7)
    assert scene.round().eremots_blocks == [("Wolf", "Imp", 4)]


def test_e47_e24_a_unit_that_may_block_again_waits_for_the_step_to_repeat():
    guards = [unit("Small", 4, "endurance"), unit("Big", 5, "endurance")]
    scene = Scene(in_play=[IMP, WOLF, OGRE], eremot=guards, knobs={"endurance_blocks": "any"})
    blocks = [("Small", "Ogre", 1), ("Big", "Wolf", 1), ("Small", "Imp", 1)]
    assert scene.round().eremots_blocks == blocks


def test_e48_a_unit_with_endurance_blocks_anything_and_stays():
    scene = Scene(in_play=[IMP, WOLF], eremot=[unit("Stout", 3, "endurance")]).round()
    assert (scene.eremots_blocks, scene.theirs) == ([("Stout", "Wolf", 1)], ["Stout 3 endurance"])


def test_e49_a_unit_with_defense_blocks_anything_even_if_the_defense_was_given():
    scene = Scene(in_play=[IMP], eremot=[OGRE, "Bolster"]).round()
    assert (scene.eremots_blocks, scene.theirs) == ([("Ogre", "Imp", 2)], [])


@pytest.mark.parametrize(
    "name",
    [
        *("Fearless Nomad", "Stonepowder Alchemist", "Gorgon Fanatic", "Crimson Firemaw"),
        *("Acquisitive Crow", "Recurring Nightmare"),
    ],
)
def test_e50_any_unit_blocks_an_attacker_that_would_reward_you(name):
    scene = Scene(in_play=[unit("Giant", 5), name], eremot=[unit("Roc", 5, "flying")]).round()
    assert scene.eremots_blocks == [("Roc", name, 3)]


@pytest.mark.parametrize(("health", "blocks"), [(7, 0), (6, 1), (4, 1), (3, 2), (1, 3)])
def test_e51_it_blocks_only_while_the_rest_would_win(health, blocks):
    guards = [unit("A", 3), unit("B", 4), unit("C", 5)]
    scene = Scene(in_play=[IMP, WOLF, OGRE], eremot=guards, eremot_health=health).round()
    assert scene.eremots_blocks == [("A", "Ogre", 4), ("B", "Wolf", 4), ("C", "Imp", 4)][:blocks]
    assert scene.outcome is None


def test_e52_the_javelin_counts_in_neither_step():
    scene = Scene(in_play=["Magma Javelin", WOLF], eremot=[OGRE], eremot_health=3).round()
    assert (scene.eremots_blocks, scene.outcome) == ([], "win")


@pytest.mark.parametrize(
    ("health", "blocks", "outcome"), [(8, 0, None), (7, 1, None), (6, 1, "win")]
)
def test_e52_step_four_counts_berserk_and_unblockable_and_blocks_in_vain(health, blocks, outcome):
    mine = [unit("Ghost", 3, "unblockable", "berserk"), IMP]
    scene = Scene(in_play=mine, eremot=[OGRE], eremot_health=health).round()
    assert (len(scene.eremots_blocks), scene.outcome) == (blocks, outcome)


def test_e53_it_takes_damage_to_keep_its_units():
    scene = Scene(in_play=[WOLF], eremot=[OGRE]).round()
    assert (scene.eremot_health, scene.theirs) == (23, ["Ogre 3"])
    assert scene.round().health == 22


TWICE = card("Twice", *[{"do": "power", "amount": 1}] * 2)


@pytest.mark.parametrize(
    ("others", "usual", "surging"),
    [
        ([power(7)], 6, 4),
        ([TWICE], 4, 4),
        ([power(1), power(0)], 4, 4),
        ([power(1), power(1)], 4, 6),
        ([power(1), "Sundial of Ages"], 4, 6),
    ],
)
def test_e54_power_surge_counts_eremots_cards_that_generate_power(others, usual, surging):
    mystic = card(
        "Mystic",
        {"if": "power", "do": "strengthen", "amount": 2, "target": "this"},
        type="unit",
        strength=4,
    )
    for surge, strength in ((False, usual), (True, surging)):
        scene = Scene(eremot=[mystic, *others], knobs={"power_surge": surge}).round()
        assert scene.theirs[0] == f"Mystic {strength}"


def test_e54_power_surge_is_not_for_you():
    scene = Scene(plays=["Stoneshaker", "Diplomacy"], hand=[power(4)], knobs={"power_surge": True})
    assert scene.mine == ["Stoneshaker 1 berserk"]
    assert scene.do("play Power 4").mine == ["Stoneshaker 3 berserk"]
