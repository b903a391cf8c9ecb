"""The Filth's summoner, champions, commons and events, and the rules of mutating."""

from functools import partial

import pytest
from positions import STILL
from refusals import NOT_OFFERED, WRONG_TARGET, refused

MAGIC = ["Magic"]
ZEALOT = {"c3": {"under": ["Zealot"]}}


@pytest.fixture
def play(play):
    return partial(play, faction="Filth", knobs=STILL)


def test_a_mutation_goes_on_a_common_anywhere_and_keeps_its_wounds(play):
    hand = ["Claw Mutant"]
    result = play("d6 Anointed 1", "", "summon Claw Mutant d6", hand=hand, magic=MAGIC * 5)
    assert (result.mine, result.at("d6")["under"]) == ("d6 Claw Mutant 1", ["Anointed"])
    assert result.magic == MAGIC
    with refused(1, NOT_OFFERED):
        play("d6 Anointed", "", "summon Claw Mutant d6", hand=hand, magic=MAGIC * 3)


@pytest.mark.parametrize("square", ["a1", "b2", "c2", "d2", "e5"])
def test_a_mutation_needs_a_filth_common_of_ones_own(play, square):
    position = ("b2 The Demagogue, c2 Vomitus, d2 Rogue", "e5 Filth/Zealot")
    with refused(1, NOT_OFFERED):
        play(*position, f"summon Void Mutant {square}", hand=["Void Mutant"], magic=MAGIC)


def test_a_mutation_replaces_attack_range_and_ability(play):
    actions = ("summon Winged Mutant c3", "attack c3 c4")
    common = {"hand": ["Winged Mutant"], "magic": MAGIC * 3, "attack": [3] * 4}
    assert play("c3 Cultist", "c4 Wall", *actions, **common).horde == "c4 Wall 3"
    with refused(2, NOT_OFFERED):
        play("c3 Cultist", "c5 Anica", actions[0], "attack c3 c5", **common)


@pytest.mark.parametrize(("new", "price"), [("Claw Mutant", 2), ("Tentacle Mutant", 0)])
def test_mutating_again_costs_the_difference_and_returns_the_old_card(play, new, price):
    common = {"hand": [new], "magic": MAGIC * 2, "extras": ZEALOT}
    result = play("c3 Bestial Mutant 1", "", f"summon {new} c3", **common)
    assert (result.mine, result.at("c3")["under"]) == (f"c3 {new} 1", ["Zealot"])
    assert (result.hand, result.magic) == (["Bestial Mutant"], MAGIC * (2 - price))


def test_a_returned_mutation_is_summoned_again(play):
    actions = ("summon Void Mutant c3", "summon Bestial Mutant e3")
    common = {"hand": ["Void Mutant"], "magic": MAGIC * 2, "extras": ZEALOT}
    result = play("c3 Bestial Mutant, e3 Cultist", "", *actions, **common)
    assert (result.mine, result.magic) == ("c3 Void Mutant, e3 Bestial Mutant", [])


def test_wounds_that_reach_the_new_life_destroy_the_mutant(play):
    result = play("c3 Anointed 1", "", "summon Void Mutant c3", hand=["Void Mutant"], magic=MAGIC)
    assert (result.mine, result.magic) == ("", ["Anointed", "Void Mutant"])


def test_a_destroyed_mutant_is_two_magic_the_mutation_first(play):
    result = play("c3 Void Mutant", "c4 Dragos", attack=[3], extras=ZEALOT)
    assert result.horde_magic == ["Zealot", "Void Mutant"]


def test_a_mutant_is_a_common(play):
    result = play("c3 Claw Mutant", "c5 Skhull", "move c3 c4", ability=[5], extras=ZEALOT)
    assert (result.mine, sorted(result.horde_discard)) == ("", ["Claw Mutant", "Zealot"])


def test_mutating_ends_a_grapple_but_not_a_freeze(play):
    common = {"hand": ["Void Mutant"], "magic": MAGIC}
    actions = ("summon Void Mutant c3", "move c3 c2")
    position = ("c3 Zealot", "c4 Kogar")
    later = ("move c3", "attack c3 c4")  # spends the first turn
    with refused(3, NOT_OFFERED):
        play(*position, *later, actions[1], turns=2, **common)
    assert play(*position, *later, *actions, turns=2, **common).mine == "c2 Void Mutant"
    frozen = {"extras": {"c3": {"attached": ["Freeze"]}}, **common}
    assert play("c3 Zealot", "", actions[0], **frozen).at("c3")["attached"] == ["Freeze"]
    with refused(2, NOT_OFFERED):
        play("c3 Zealot", "", *actions, **frozen)


@pytest.mark.parametrize("pile", ["draw_pile", "discard"])
def test_mutagist_fetches_a_mutation_in_place_of_the_attack(play, pile):
    cards = {pile: ["Zealot", "Claw Mutant", "Void Mutant"]}
    actions = ("use c3", "choose Void Mutant")
    result = play("c3 The Demagogue", "c5 Anica", *actions, **cards)
    assert result.hand == ["Void Mutant"]
    assert sorted(getattr(result, pile)) == ["Claw Mutant", "Zealot"]
    assert ("shuffle" in result.text) == (pile == "draw_pile")
    with refused(3, NOT_OFFERED):
        play("c3 The Demagogue", "c5 Anica", *actions, "attack c3 c5", **cards)


def test_mutagist_takes_no_other_card_and_from_no_other_pile(play):
    piles = {"magic": ["Claw Mutant"], "horde_discard": ["Void Mutant"], "discard": ["Zealot"]}
    with refused(1, NOT_OFFERED):
        play("c3 The Demagogue", "", "use c3", **piles)


@pytest.mark.parametrize("face", [1, 6])
def test_writhing_spawn_rolls_its_attack(play, face):
    result = play("c3 The Abomination", "c4 Wall", "attack c3 c4", ability=[face], attack=[3] * 7)
    assert result.horde == f"c4 Wall {face}"


def test_writhing_spawn_lasts_a_turn_and_works_for_the_horde(play):
    actions = ("attack c3 c4", "attack c3 c4")
    dice = {"ability": [4, 2], "attack": [3] * 12}
    assert play("c3 The Abomination", "c4 Wall", *actions, turns=2, **dice).horde == "c4 Wall 6"
    assert play("c3 Wall", "c4 The Abomination", **dice).mine == "c3 Wall 4"


@pytest.mark.parametrize("target", ["Anica", "Reaper"])
def test_her_eyes_reach_any_common_or_champion(play, target):
    result = play("a2 Her, a3 Wall", f"f7 {target}", "attack a2 f7", attack=[3, 3])
    assert result.horde == f"f7 {target} 1"


@pytest.mark.parametrize("actions", [["move c3"], ["move c3 c2 c3"]])
def test_her_eyes_close_when_she_has_moved(play, actions):
    with refused(2, NOT_OFFERED):
        play("c3 Her", "f7 Anica", *actions, "attack c3 f7")
    assert play("c3 Her", "c4 Anica", *actions, "attack c3 c4", attack=[3]).horde == "c4 Anica 1"


@pytest.mark.parametrize("square", ["c5", "c1"])
def test_her_eyes_miss_walls_and_summoners(play, square):
    with refused(1, NOT_OFFERED):
        play("c3 Her, c1 The Demagogue", "c5 Wall", f"attack c3 {square}")


def test_horrific_vomit_rolls_the_reach_of_a_clear_line(play):
    result = play("c2 Vomitus", "c7 Anica", "attack c2 c7", ability=[5], attack=[3] * 3)
    assert result.horde == "c7 Anica 2"
    for horde, face in (("c7 Anica", 4), ("c4 Wall, c7 Anica", 6)):
        with refused(1, NOT_OFFERED, WRONG_TARGET):
            play("c2 Vomitus", horde, "attack c2 c7", ability=[face])
    with refused(2, NOT_OFFERED):
        play("c2 Vomitus", "c4 Anica", "attack c2 c4", "attack c2 c4", ability=[6, 1], turns=2)


@pytest.mark.parametrize("target", ["Anica", "Wall"])
def test_hex_thrower_shoots_two_or_three_spaces(play, target):
    for square in ("c5", "c6"):
        result = play("c3 Cultist", f"{square} {target}", f"attack c3 {square}", attack=[3])
        assert result.horde == f"{square} {target} 1"
    for square in ("c4", "c7"):
        with refused(1, NOT_OFFERED):
            play("c3 Cultist", f"{square} {target}", f"attack c3 {square}")
    with refused(1, NOT_OFFERED):
        play("c3 Cultist", f"c4 {target}, c5 Dragos", "attack c3 c5")


def test_bloodlust_attacks_no_wall(play):
    position = ("c3 Zealot, b3 Wall", "c4 Wall, d3 Anica")
    assert play(*position, "attack c3 d3", attack=[3]).at("d3")["wounds"] == 1
    for square in ("b3", "c4"):
        with refused(1, WRONG_TARGET):
            play(*position, f"attack c3 {square}")
    assert play("c3 Wall", "c4 Filth/Zealot", attack=[3]).mine == "c3 Wall"


def test_destined_heals_as_its_own_movement_phase_starts(play):
    assert play("c3 Anointed 1").mine == "c3 Anointed"
    assert play("c3 Anointed 1", "c4 Reaper", attack=[3]).mine == "c3 Anointed 1"
    assert play("c3 Zealot", "c4 Anointed", "attack c3 c4", attack=[3]).horde == "c4 Anointed"


def test_possessed_wall_stays_on_an_enemy_wall(play):
    hand = ["Possessed Wall"]
    result = play("c3 Wall", "c6 Wall", "play Possessed Wall c6", hand=hand)
    assert (result.at("c6")["attached"], result.discard) == (hand, [])
    with refused(1, NOT_OFFERED):
        play("c3 Wall", "c6 Anica", "play Possessed Wall", hand=hand)


def test_possessed_wall_is_discarded_with_its_wall(play):
    actions = ("play Possessed Wall c4", "attack c3 c4")
    result = play("c3 Vomitus", "c4 Wall 8", *actions, hand=["Possessed Wall"], attack=[3])
    assert (result.magic, result.discard) == (["Wall"], ["Possessed Wall"])


def test_possessed_wall_bars_summoning_until_two_cards_are_discarded(play):
    cursed = partial(play, "c3 Wall", "", extras={"c3": {"attached": ["Possessed Wall"]}})
    with refused(1, WRONG_TARGET):
        cursed("summon Zealot c4", hand=["Zealot"])
    with refused(1, NOT_OFFERED):
        cursed("use Possessed Wall c3", hand=["Zealot"])
    actions = ("use Possessed Wall c3", "choose Her", "choose Vomitus", "summon Zealot c4")
    result = cursed(*actions, hand=["Zealot", "Her", "Vomitus"])
    assert result.mine == "c3 Wall, c4 Zealot"
    assert result.discard == ["Possessed Wall", "Vomitus", "Her"]


def test_the_horde_leaves_a_possessed_wall_on(play):
    position = ("", "c6 Wall", "play Possessed Wall c6")
    hands = {"hand": ["Possessed Wall"], "horde_hand": ["Reaper", "Reaver"]}
    assert play(*position, **hands).at("c6")["attached"] == ["Possessed Wall"]


def test_channel_corruption_mutates_for_nothing(play):
    hand = ["Channel Corruption", "Claw Mutant"]
    actions = ("play Channel Corruption", "summon Claw Mutant c3")
    result = play("c3 Zealot, e3 Zealot", "", *actions, hand=hand, magic=MAGIC)
    assert (result.mine, result.magic) == ("c3 Claw Mutant, e3 Zealot", MAGIC)
    result = play("c3 Void Mutant", "", actions[0], hand=hand, extras=ZEALOT)
    assert (result.mine, result.hand) == ("c3 Claw Mutant", ["Void Mutant"])


@pytest.mark.parametrize(("mine", "card"), [("c3 Her", "Claw Mutant"), ("c3 Zealot", "Anointed")])
def test_channel_corruption_needs_a_mutation_and_a_host(play, mine, card):
    with refused(1, NOT_OFFERED):
        play(mine, "c5 Reaper", "play Channel Corruption", hand=["Channel Corruption", card])


def test_shield_of_the_hopeful_cancels_one_batch_of_wounds(play):
    hand = ["Shield of the Hopeful"]
    action = "play Shield of the Hopeful"
    result = play("c3 Anointed", "b3 Anica, c4 Reaper", action, hand=hand, attack=[3] * 3)
    assert (result.mine, result.discard) == ("c3 Anointed 1", hand)
    assert play("c3 Zealot", "c4 Anica", hand=hand, attack=[3]).mine == ""
    cursed = ("c3 Zealot", "c4 Fallen Kingdom/Cultist", "attack c3 c4")
    result = play(*cursed, action, hand=hand, attack=[3], ability=[6])
    assert result.mine == "c3 Zealot"


@pytest.mark.parametrize(
    ("unit", "face"), [("Claw Mutant", 3), ("Her", 3), ("Stone Golem", 3), ("Zealot", 2)]
)
def test_shield_of_the_hopeful_is_for_a_wounded_unmutated_filth_common(play, unit, face):
    hand = ["Shield of the Hopeful"]
    with refused(1, NOT_OFFERED):
        play(f"c3 {unit}", "c4 Reaper", "play Shield of the Hopeful", hand=hand, attack=[face])


def test_heretics_rebuke_takes_a_common_for_good_at_the_mutations_cost(play):
    common = {"hand": ["Heretic's Rebuke", "Winged Mutant"], "magic": MAGIC * 4}
    actions = ("play Heretic's Rebuke", "move d4 d5")
    result = play("c3 The Demagogue", "d4 Reaper 1", *actions, turns=2, **common)
    assert (result.mine, result.horde) == ("c3 The Demagogue, d5 Winged Mutant 1", "")
    assert (result.at("d5")["under"], result.magic) == (["Reaper"], MAGIC)


@pytest.mark.parametrize(("horde", "magic"), [("c6 Reaper", 3), ("c4 Anica", 3), ("c4 Reaper", 2)])
def test_heretics_rebuke_needs_a_near_enemy_common_and_the_price(play, horde, magic):
    common = {"hand": ["Heretic's Rebuke", "Winged Mutant"], "magic": MAGIC * magic}
    with refused(1, NOT_OFFERED):
        play("c3 The Demagogue, c2 Zealot", horde, "play Heretic's Rebuke", **common)


def test_heretics_rebuke_deducts_and_takes_an_old_mutation(play):
    common = {"hand": ["Heretic's Rebuke", "Winged Mutant"], "magic": MAGIC, "extras": ZEALOT}
    result = play("c2 The Demagogue", "c3 Bestial Mutant", "play Heretic's Rebuke", **common)
    assert result.mine == "c2 The Demagogue, c3 Winged Mutant"
    assert (result.hand, result.magic) == (["Bestial Mutant"], [])
