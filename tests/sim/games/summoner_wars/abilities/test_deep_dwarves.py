from functools import partial

import pytest
from positions import STILL
from refusals import NOT_OFFERED, TOO_FAR, WRONG_TARGET, refused

HITS = [3] * 8


@pytest.fixture
def play(play):
    """The horde stands still unless a test passes its own `knobs`."""
    return partial(play, faction="Deep Dwarves", knobs=STILL)


def magic(count):
    return {"magic": ["Miner"] * count}


def test_meditate_turns_the_top_discard_into_magic_and_leaves_one_attack(play):
    position, discard = ("b4 Miner, c2 Tundle", "c4 Anica"), ["Lun", "Sprog"]
    result = play(*position, "use c2", "attack c2 c4", discard=discard, attack=[3, 3])
    assert (result.magic, result.discard, result.horde) == (["Lun"], ["Sprog"], "c4 Anica 2")
    attacks = ("attack c2 c4", "attack b4 c4")
    with refused(3, NOT_OFFERED):
        play(*position, "use c2", *attacks, discard=discard)
    with refused(2, NOT_OFFERED):
        play(*position, attacks[0], "use c2", discard=discard)
    assert play(*position, *attacks, discard=discard, attack=[3] * 3).horde == "c4 Anica 3"


def test_mage_push_moves_another_unit_within_two_once_a_turn_for_one(play):
    position = ("b2 Tundle, c2 Kynder", "c4 Anica, c5 Dragos")
    result = play(*position, "use c2", "move c4 d4 e4", **magic(2))
    assert (result.horde, result.magic) == ("c5 Dragos, e4 Anica", ["Miner"])
    result = play(*position, "attack b2 c2", "use c2", "move b2 b1", **magic(1))
    assert result.at("b1")["card"] == "Tundle"
    common = {"knobs": STILL | {"moves_per_turn": 0}, **magic(2)}
    for path in ("c4 d4 e4 f4", "c5 c6", "c2 c1"):
        with refused(2, NOT_OFFERED, TOO_FAR):
            play(*position, "use c2", f"move {path}", **common)
    with refused(3, NOT_OFFERED):
        play(*position, "use c2", "move c4 d4", "use c2", **common)
    with refused(1, NOT_OFFERED):
        play(*position, "use c2")


def test_a_unit_pushed_to_its_death_on_a_vine_wall_is_the_wall_owners_magic(play):
    position = ("c2 Kynder", "c4 Swamp Orcs/Vine Wall, c4 Phantom", "use c2", "move c4 c5")
    result = play(*position, ability=[3], **magic(1))
    assert (result.magic, result.horde_magic) == ([], ["Phantom"])


def test_gem_of_calling_places_a_common_within_four_beside_lun_for_one(play):
    position = ("a2 Miner, c2 Lun", "c6 Reaper, d6 Reaver, c5 Anica", "move c2", "use c2")
    result = play(*position, "choose c6 c3", **magic(1))
    assert (result.at("c3")["card"], result.magic) == ("Reaper", [])
    assert play(*position, "choose a2 c1", **magic(1)).mine == "c1 Miner, c2 Lun"
    for choice in ("d6 c3", "c5 c3", "c6 d3"):
        with refused(3, WRONG_TARGET):
            play(*position, f"choose {choice}", **magic(1))
    with refused(2, NOT_OFFERED):
        play(*position)
    with refused(1, NOT_OFFERED):
        play(*position[:2], "use c2", **magic(1))


def test_gem_of_calling_follows_a_mage_push_but_only_once_a_turn(play):
    actions = ("use a2", "move c2 c3", "use c3", "choose c6 c4")
    position = ("a2 Kynder, c2 Lun", "c6 Reaper")
    assert play(*position, *actions, **magic(2)).horde == "c4 Reaper"
    with refused(6, NOT_OFFERED):
        play(*position, *actions, "move c3 d3", "use d3", **magic(3))


def test_restructure_moves_an_adjacent_wall_within_two_for_one(play):
    own, theirs = ("c4 Sprog, d4 Wall 3", ""), ("c4 Sprog", "d4 Wall 3")
    result = play(*own, "use c4", "choose 1", "choose d4 c2", **magic(1))
    assert (result.mine, result.magic) == ("c2 Wall 3, c4 Sprog", [])
    assert play(*theirs, "use c4", "choose 2", "choose d4 c6", **magic(1)).horde == "c6 Wall 3"
    for square in ("c5", "c1"):
        with refused(3, WRONG_TARGET):
            play(*own, "use c4", "choose 1", f"choose d4 {square}", **magic(1))
    for mine, count in [(own[0], 0), ("c4 Sprog, d3 Wall", 1), ("a1 Sprog", 1)]:
        with refused(1, NOT_OFFERED):
            play(mine, "", f"use {mine[:2]}", **magic(count))


def test_rock_eater_adds_a_die_against_walls_and_heals_one(play):
    actions = ("attack c3 c4", "use c3")
    result = play("c3 Deep Troll 3", "c4 Wall", *actions, attack=HITS)
    assert (result.mine, result.horde) == ("c3 Deep Troll 2", "c4 Wall 3")
    assert play("c3 Deep Troll 3, c4 Wall 8", "", *actions, attack=HITS).mine == "c3 Deep Troll 2"
    assert play("c3 Deep Troll", "c4 Anica", actions[0], attack=HITS).horde == "c4 Anica 2"
    for horde, dice in [("c4 Wall", []), ("c4 Anica", [3, 3])]:
        with refused(2, NOT_OFFERED):
            play("c3 Deep Troll 3", horde, *actions, attack=dice)


@pytest.mark.parametrize(
    ("mine", "horde", "own", "theirs"),
    [
        ("b2 Gren, c3 Miner", "c4 Dragos", ["Miner"], []),
        ("a2 Gren, c3 Miner", "c4 Dragos", [], ["Miner"]),
        ("b2 Gren, c3 Wall 8", "c4 Dragos", [], ["Wall"]),
        ("c3 Gren 3", "c4 Dragos", [], ["Gren"]),
        ("b2 Gren, c3 Miner 1", "c4 Reaper", [], []),
    ],
)
def test_gren_keeps_friends_within_two_from_the_enemys_magic(play, mine, horde, own, theirs):
    result = play(mine, horde, attack=HITS)
    assert (result.magic, result.horde_magic) == (own, theirs)


def test_gren_serves_the_horde_too_and_his_friend_is_still_destroyed(play):
    result = play("c3 Lun", "c4 Cultist, c6 Gren", "attack c3 c4", attack=[3], ability=[3])
    assert (result.mine, result.magic, result.horde_magic) == ("c3 Lun 1", [], ["Cultist"])


@pytest.mark.parametrize("card", ["Phantom", "Wall 8"])
def test_channel_magic_adds_the_top_discard_to_piclos_kill(play, card):
    actions, common = ("attack c3 c4", "use c3"), {"discard": ["Lun", "Sprog"], "attack": [3]}
    for mine, horde in [("", f"c4 {card}"), (f"c4 {card}", "")]:
        result = play(f"c3 Piclo, {mine}", horde, *actions, **common)
        assert (result.magic, result.discard) == (["Lun", card.split()[0]], ["Sprog"])


@pytest.mark.parametrize("card", ["Anica", "Skeletal Archer", "Reaver 1"])
def test_channel_magic_needs_the_victim_in_the_magic_pile(play, card):
    common = {"discard": ["Lun"], "attack": [3], "ability": [6]}
    with refused(2, NOT_OFFERED):
        play("c3 Piclo", f"c4 {card}", "attack c3 c4", "use c3", **common)


def test_a_victim_that_gren_diverts_never_feeds_channel_magic(play):
    position = ("c3 Piclo", "c4 Phantom, c6 Gren", "attack c3 c4")
    with refused(2, NOT_OFFERED):
        play(*position, "use c3", discard=["Lun"], attack=[3])


def test_gren_leaves_a_victim_that_is_bound_elsewhere(play):
    result = play("c3 Reaper", "c4 Phantom, c6 Gren", "attack c3 c4", attack=[3])
    assert result.at("c3")["under"] == ["Phantom"]
    common = {"attack": [3], "ability": [6]}
    result = play("c3 Lun", "c4 Skeletal Archer, c6 Gren", "attack c3 c4", **common)
    assert result.horde_discard == ["Skeletal Archer"]
    assert play("c3 Lun", "c4 Reaver 1, c6 Gren", "attack c3 c4", **common).at("c2")["wounds"] == 1


def test_gem_magic_sells_one_mage_a_die_for_the_turn(play):
    position = ("a2 Gem Mage, c2 Gem Mage", "a4 Wall, c4 Wall", "use c2", "attack a2 a4")
    result = play(*position, "attack c2 c4", attack=HITS, **magic(2))
    assert (result.horde, result.magic) == ("a4 Wall 2, c4 Wall 3", ["Miner"])
    result = play(*position, "attack c2 c4", "attack c2 c4", attack=HITS, turns=2, **magic(1))
    assert result.at("c4")["wounds"] == 3 + 2
    with refused(1, NOT_OFFERED):
        play(*position)


def test_gem_magic_sells_a_return_to_a_wall_after_the_attacks(play):
    position = ("c6 Gem Mage, e3 Wall", "c7 Wall", "attack c6 c7", "use c6")
    result = play(*position, "choose e2", **magic(1))
    assert (result.mine, result.magic) == ("e2 Gem Mage, e3 Wall", [])
    assert play(*position[:2], "pass", "use c6 a1", **magic(1)).at("a1")["card"] == "Gem Mage"
    with refused(3, WRONG_TARGET):
        play(*position, "choose c8", **magic(1))


def test_one_payment_lets_each_miner_tunnel_to_another_as_its_move(play):
    position = ("a1 Miner, b1 Miner, c1 Lun, e7 Miner", "", "use a1", "use Tunnel a1 e6")
    result = play(*position, "use Tunnel b1 e5", **magic(2))
    assert (result.mine, result.magic) == ("c1 Lun, e5 Miner, e6 Miner, e7 Miner", ["Miner"])
    for action in ("move e6 e5", "use Tunnel e6 d7", "use Tunnel b1 b2", "use Tunnel c1 d7"):
        with refused(3, NOT_OFFERED, WRONG_TARGET):
            play(*position, action, **magic(1))
    with refused(3, NOT_OFFERED):
        play(*position, "move c1 c2", knobs={"moves_per_turn": 1}, **magic(1))
    with refused(1, NOT_OFFERED):
        play(*position)


@pytest.mark.parametrize("horde", ["c4 Defender", "c4 Deceiver", "c3 Swamp Orcs/Vine Wall"])
def test_a_tunnel_escapes_engage_stun_and_vines(play, horde):
    result = play("c3 Miner, e7 Miner", horde, "use c3", "use Tunnel c3 e6", **magic(1))
    assert (result.mine, result.rolled) == ("e6 Miner, e7 Miner", [])


@pytest.mark.parametrize(
    ("mine", "wounds"),
    [
        ("c2 Tundle, b4 Scholar", 3),
        ("c2 Tundle, b4 Scholar, d4 Scholar", 3),
        ("c2 Tundle, b3 Scholar", 2),
        ("c3 Scholar", 1),
    ],
)
def test_insight_adds_one_die_against_a_card_beside_a_friendly_scholar(play, mine, wounds):
    actions = ("use Scholar", f"attack {mine[:2]} c4")
    result = play(mine, "c4 Wall, c5 Scholar", *actions, attack=HITS, **magic(2))
    assert (result.at("c4")["wounds"], result.magic) == (wounds, ["Miner"])


def test_insight_is_bought_once_and_lasts_for_the_turn(play):
    position = ("b4 Scholar, c2 Tundle, d4 Scholar", "c4 Wall", "use b4")
    with refused(2, NOT_OFFERED):
        play(*position, "use d4", **magic(2))
    with refused(1, NOT_OFFERED):
        play(*position)
    result = play(*position, "attack c2 c4", "attack c2 c4", attack=HITS, turns=2, **magic(1))
    assert result.horde == "c4 Wall 5"


def test_magic_blast_makes_the_battle_mage_ranged_for_one(play):
    position = ("c2 Battle Mage", "c5 Anica", "use c2", "attack c2 c5")
    result = play(*position, attack=HITS, **magic(1))
    assert (result.horde, result.magic) == ("c5 Anica 2", [])
    with refused(1, NOT_OFFERED):
        play(*position)
    with refused(1, NOT_OFFERED):
        play(*position[:2], "attack c2 c5", **magic(1))
    with refused(3, NOT_OFFERED):
        play(*position, "attack c2 c5", turns=2, **magic(1))
    with refused(2, WRONG_TARGET):
        play("c2 Battle Mage", "c6 Anica, c3 Wall", "use c2", "attack c2 c6", **magic(1))


@pytest.mark.parametrize(
    ("events", "wounds"),
    [([], 1), (["Magic Stasis"], 2), (["Wall f3"], 2), (["Magic Stasis", "Wall f3"], 2)],
)
def test_rally_adds_one_die_after_any_event(play, events, wounds):
    actions = (*(f"play {event}" for event in events), "attack c2 c4", "attack c2 c4")
    common = {"hand": ["Magic Stasis", "Wall"], "attack": HITS, "turns": 2}
    assert play("c2 Crossbowman", "c4 Wall", *actions, **common).at("c4")["wounds"] == wounds + 1


def test_rally_ignores_the_other_sides_events(play):
    position = ("c2 Tundle", "c4 Crossbowman", "play Magic Stasis")
    assert play(*position, hand=["Magic Stasis"], attack=HITS).mine == "c2 Tundle 1"


ILLUSION = {"hand": ["Illusionary Warrior"], "magic": ["Anica", "Reaper", "Miner"]}


@pytest.mark.parametrize("card", ["Gem Mage", "Lun"])
def test_illusionary_warrior_places_a_common_from_the_magic_pile(play, card):
    position = (f"c2 {card}", "", "play Illusionary Warrior")
    result = play(*position, "choose Reaper c3", turns=2, **ILLUSION)
    assert (result.mine, result.magic) == (f"c2 {card}, c3 Reaper", ["Anica", "Miner"])
    for choice in ("Anica c3", "Reaper d3"):
        with refused(2, WRONG_TARGET):
            play(*position, f"choose {choice}", **ILLUSION)


@pytest.mark.parametrize("card", ["Tundle", "Miner", "Hydrake"])
def test_illusionary_warrior_needs_a_gem_mage_or_a_deep_dwarf_champion(play, card):
    with refused(1, NOT_OFFERED):
        play(f"c2 {card}", "c6 Gem Mage", "play Illusionary Warrior", **ILLUSION)


def test_a_mutation_in_the_magic_pile_is_a_common_for_illusionary_warrior(play):
    actions = ("play Illusionary Warrior", "choose Claw Mutant c3")
    result = play("c2 Lun", "", *actions, **ILLUSION | {"magic": ["Claw Mutant"]})
    assert result.mine == "c2 Lun, c3 Claw Mutant"


def test_summoning_surge_recovers_up_to_three_and_reopens_summoning(play):
    position = ("c1 Tundle", "a8 Anica, f8 Dragos", "play Summoning Surge")
    discard = ["Lun", "Sprog", "Kynder", "Gren"]
    common = {"hand": ["Summoning Surge", "Gem Mage", "Wall"], "discard": discard}
    result = play(*position, "choose 3", **common)
    assert (result.magic, result.discard) == (discard[2::-1], ["Summoning Surge", "Gren"])
    result = play(*position, "choose 2", "play Wall c3", "summon Gem Mage c4", **common)
    assert (result.at("c4")["card"], result.magic) == ("Gem Mage", [])
    assert play(*position, hand=["Summoning Surge"]).discard == ["Summoning Surge"]
    with refused(2, WRONG_TARGET):
        play(*position, "choose 4", **common)
    with refused(3, NOT_OFFERED):
        play(*position, "choose 1", "summon Gem Mage a1", **common)
    with refused(4, NOT_OFFERED):
        play(*position, "choose 2", "move c1", "summon Gem Mage a1", **common)
    with refused(1, NOT_OFFERED):
        play("c1 Tundle", "a8 Anica, f8 Wall", position[2], **common)


def test_magic_stasis_stops_the_opponents_payments_until_the_next_turn(play):
    common = {"hand": ["Magic Stasis"], "horde_magic": ["Lun"], "opponent": True}
    position, escape = ("c2 Tundle", "c4 Scam"), ("attack c4 c2", "use c4", "move c4 c5")
    assert play(*position, *escape, **common).horde == "c5 Scam"
    with refused(3, NOT_OFFERED):
        play(*position, "play Magic Stasis", *escape, **common)
    assert (
        play(*position, "play Magic Stasis", escape[0], *escape, turns=2, **common).horde
        == "c5 Scam"
    )
    result = play(
        "c3 Miner", "c4 Dragos", "play Magic Stasis", "attack c4 c3", attack=HITS, **common
    )
    assert result.horde_magic == ["Miner", "Lun"]


def test_wake_the_father_gem_takes_one_off_each_ability_for_the_turn(play):
    hand = ["Wake the Father Gem"]
    position = ("c2 Gem Mage", "c4 Wall", f"play {hand[0]}")
    result = play(*position, "use c2", "attack c2 c4", "use c2 a1", hand=hand, attack=HITS)
    assert (result.mine, result.horde) == ("a1 Gem Mage", "c4 Wall 3")
    with refused(4, NOT_OFFERED):
        play(*position, "attack c2 c4", "use c2 a1", "use a1", hand=hand, turns=2)
    with refused(3, NOT_OFFERED):
        play("c2 Scholar", "", position[2], "use c2", "use c2", hand=hand)


@pytest.mark.parametrize(("copies", "left"), [(1, 1), (2, 2)])
def test_wake_the_father_gem_stacks(play, copies, left):
    hand = [*["Wake the Father Gem"] * copies, "Fire Beast"]
    actions = (*(f"play {card}" for card in hand[:-1]), "use c2", "choose Fire Beast c3")
    assert len(play("c2 Holleas", "", *actions, hand=hand, **magic(2)).magic) == left


def test_wake_the_father_gem_discounts_a_borrowed_units_ability_but_no_event(play):
    hand = ["Wake the Father Gem", "Magic Torrent"]
    actions = (f"play {hand[0]}", "play Magic Torrent c4")
    assert play("c2 Tundle", "c4 Anica", *actions, hand=hand, **magic(1)).magic == []
    actions = ("use c3 c4", actions[0], "attack c4 c5", "use c4", "move c4 d4")
    assert play("c3 Kaeseeall", "c4 Scam, c5 Wall", *actions, hand=hand).at("d4")["card"] == "Scam"


def test_magic_torrent_wounds_different_enemies_within_four_for_one_each(play):
    horde = "a4 Anica, b2 Ret-Talus, c4 Wall, c6 Reaper, d6 Reaver, e2 Cultist"
    position, hand = ("c2 Tundle, c3 Miner", horde), ["Magic Torrent"]
    result = play(*position, "play Magic Torrent a4 c6 e2", hand=hand, ability=[6], **magic(4))
    assert result.horde == "a4 Anica 1, b2 Ret-Talus, c4 Wall, c6 Reaper 1, d6 Reaver"
    assert (result.mine, sorted(result.magic)) == (position[0], ["Cultist", "Miner"])
    for squares in ("a4 a4", "b2", "c4", "d6", "c3"):
        with refused(1, WRONG_TARGET):
            play(*position, f"play Magic Torrent {squares}", hand=hand, **magic(4))
    with refused(1, NOT_OFFERED):
        play(*position, "play Magic Torrent a4 c6", hand=hand, **magic(1))


def test_an_admiral_who_covers_against_magic_torrent_has_had_his_wound(play):
    position = ("c2 Tundle", "c4 Anica, d4 The Admiral", "play Magic Torrent c4", "use d4")
    common = {"hand": ["Magic Torrent"], "opponent": True, **magic(2)}
    assert play(*position, "choose c4", **common).horde == "c4 Anica 1, d4 The Admiral 1"
    with refused(3, WRONG_TARGET):
        play(*position, "choose d4", **common)


def test_mage_push_comes_between_the_steps_of_his_own_move(play):
    actions = ("move c2 c3", "use c3", "move c4 d4", "move c3 c4")
    result = play("c2 Kynder", "c4 Anica", *actions, magic=["Miner"], knobs=STILL)
    assert (result.mine, result.horde, result.magic) == ("c4 Kynder", "d4 Anica", [])
    with refused(5, NOT_OFFERED):
        play("c2 Kynder", "c4 Anica", *actions, "move c4 c5", magic=["Miner"], knobs=STILL)
