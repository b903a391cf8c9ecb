"""The Fallen Kingdom as the deck of the player."""

from functools import partial

import pytest
from positions import STILL
from refusals import NOT_OFFERED, WRONG_TARGET, refused

MAGIC = ["Magic"]


@pytest.fixture
def play(play):
    return partial(play, faction="Fallen Kingdom", knobs=STILL)


def test_raise_the_dead_places_a_common_for_two_magic_and_it_may_attack(play):
    actions = ("use c3", "choose Reaper c4", "attack c4 c5")
    common = {"magic": MAGIC * 3, "discard": ["Phantom", "Reaper"], "attack": [3]}
    result = play("c3 Ret-Talus", "c5 Wall", *actions, **common)
    assert (result.mine, result.horde) == ("c3 Ret-Talus, c4 Reaper", "c5 Wall 1")
    assert result.magic == MAGIC
    with refused(3, NOT_OFFERED):
        play("c3 Ret-Talus", "c5 Wall", "use c3", "choose Reaper b3", "attack c3 c5", **common)
    with refused(2, WRONG_TARGET):
        play("c3 Ret-Talus", "", "use c3", "choose Reaper d4", **common)


def test_raise_the_dead_may_pick_its_own_payment(play):
    result = play("c3 Ret-Talus", "", "use c3", "choose Reaper c4", magic=["Magic", "Reaper"])
    assert (result.mine, result.discard) == ("c3 Ret-Talus, c4 Reaper", MAGIC)


@pytest.mark.parametrize(
    "piles",
    [
        {"magic": [*MAGIC * 2, "Reaper"], "discard": ["Dragos", "Rogue"]},
        {"magic": MAGIC * 2, "horde_discard": ["Reaper"]},
    ],
)
def test_raise_the_dead_takes_only_a_discarded_common_of_his_kingdom(play, piles):
    for card in ("Reaper", "Dragos", "Rogue"):
        with refused(1, NOT_OFFERED):
            play("c3 Ret-Talus", "", "use c3", f"choose {card} c4", **piles)


def test_raise_the_dead_needs_two_magic(play):
    with refused(1, NOT_OFFERED):
        play("c3 Ret-Talus", "", "use c3", magic=MAGIC, discard=["Reaper"])


def test_spirit_drain_is_optional_and_needs_an_enemy(play):
    common = {"attack": [3], "horde_magic": ["Rogue", "Etch"]}
    position = ("c3 Anica", "c4 Phantom", "attack c3 c4")
    assert play(*position, "use c3", **common).magic == ["Rogue", "Phantom"]
    assert play(*position, **common).magic == ["Phantom"]
    with refused(2, NOT_OFFERED):
        play("c3 Anica, c4 Phantom", "", "attack c3 c4", "use c3", **common)


def test_life_drain_feeds_on_friends_and_on_locked_archers(play):
    actions = ("attack c3 c4", "use c3")
    assert play("c3 Dragos 2, c4 Phantom", "", *actions, attack=[3]).mine == "c3 Dragos 1"
    result = play("c3 Dragos 2", "c4 Skeletal Archer", *actions, attack=[3], ability=[3])
    assert (result.mine, result.magic) == ("c3 Dragos 1", [])
    assert play("c3 Dragos 2", "c4 Phantom", actions[0], attack=[3]).mine == "c3 Dragos 2"


def test_summoned_by_blood_can_make_him_free_and_destroys_nothing(play):
    mine = "b2 Skeletal Archer, c2 Cultist, d2 Reaver, e2 Dragos"
    actions = ("use Elut-Bal b2 c2 d2 e2", "summon Elut-Bal a1")
    result = play(mine, "", *actions, hand=["Elut-Bal"])
    assert (result.mine, result.magic, result.rolled) == ("a1 Elut-Bal", [], [])
    assert len(result.discard) == 4


@pytest.mark.parametrize(("face", "discard"), [(4, []), (5, ["Reaper"])])
def test_fear_discards_a_common_that_steps_beside_skhull(play, face, discard):
    result = play("c3 Skhull", "c6 Reaper", ability=[face], knobs={})
    assert (result.discard, result.magic) == (discard, [])
    assert result.horde == ("" if discard else "c4 Reaper")


def test_fear_spares_champions_friends_and_those_he_walks_up_to(play):
    fear = partial(play, ability=[6], knobs={})
    assert fear("c3 Skhull", "c6 Anica").horde == "c4 Anica"
    assert fear("c3 Skhull, c1 Reaper", "", "move c1 c2").rolled == []
    assert fear("c2 Skhull", "c4 Reaper", "move c2 c3").horde == "c4 Reaper"


def test_death_curse_kills_for_the_cultists_side(play):
    result = play("c3 Cultist", "c4 Anica 5", attack=[3], ability=[3])
    assert (result.magic, result.horde_magic) == (["Anica"], ["Cultist"])


def test_possess_takes_a_unit_on_a_six_and_it_may_act(play):
    position = ("c3 Phantom", "c4 Anica 2, c6 Wall", "move c3", "use c3")
    result = play(*position, "move c4 c5", "attack c5 c6", ability=[6], attack=[3, 3], turns=2)
    assert (result.mine, result.horde, result.discard) == ("c5 Anica 2", "c6 Wall 2", ["Phantom"])
    result = play(*position, "attack c3 c4", ability=[5], attack=[3])
    assert (result.mine, result.horde) == ("c3 Phantom", "c4 Anica 3, c6 Wall")


def test_possess_needs_its_own_move_and_a_common_or_champion(play):
    with refused(1, NOT_OFFERED):
        play("c3 Phantom", "c4 Anica", "use c3")
    with refused(2, NOT_OFFERED):
        play("c3 Phantom, c2 Ret-Talus", "c4 Wall, d4 Anica", "move c3", "use c3")
    position = ("c3 Phantom, c2 Urick", "c5 Anica", "attack c2 c3", "use c2", "move c3 c4")
    with refused(4, NOT_OFFERED):
        play(*position, "use c4", attack=[3], knobs={"cards.fallen_kingdom.phantom.life": 2})


def test_soul_harvest_takes_friends_too(play):
    actions = ("attack c3 c4", "attack c3 d3")
    result = play("c3 Reaper, c4 Phantom", "d3 Wall", *actions, attack=[3] * 4, turns=2)
    assert (result.at("c3")["under"], result.magic, result.horde) == (["Phantom"], [], "d3 Wall 2")


def test_undying_may_return_to_its_own_space_and_the_killer_still_feeds(play):
    result = play("c3 Reaver", "c4 Dragos 2", "choose c3", attack=[3, 3], ability=[5])
    assert (result.mine, result.horde) == ("c3 Reaver 1", "c4 Dragos 1")


def test_undying_fails_on_a_four_or_without_room(play):
    assert play("c3 Reaver", "c4 Anica", attack=[3, 3], ability=[4]).horde_magic == ["Reaver"]
    mine = "a3 Reaver 1, a1 Ret-Talus"
    result = play(mine, "", "attack a1 a3", "choose b1", attack=[3], ability=[5])
    assert result.mine == "a1 Ret-Talus, b1 Reaver 1"
    boxed = ("a2 Her, a1 Wall, a3 Wall, b2 Wall, e5 Reaver 1", "", "attack a2 e5")
    assert play(*boxed, attack=[3], ability=[5]).magic == ["Reaver"]


@pytest.mark.parametrize(("face", "pile"), [(2, "horde_magic"), (3, "discard")])
def test_magic_locked_sends_the_archer_to_its_controllers_discard(play, face, pile):
    result = play("c3 Skeletal Archer", "c4 Dragos", attack=[3], ability=[face])
    assert getattr(result, pile) == result.horde_magic + result.discard == ["Skeletal Archer"]


def test_infect_raises_a_zombie_that_may_attack_but_not_from_a_friend(play):
    zombie = "Zombie Warrior"
    actions = ("attack c3 c4", "use c3", "attack c4 c5")
    result = play(f"c3 {zombie}", "c4 Phantom, c5 Wall", *actions, attack=[3, 3], discard=[zombie])
    assert (result.horde, result.magic) == ("c5 Wall 1", ["Phantom"])
    with refused(2, NOT_OFFERED):
        play(f"c3 {zombie}, c4 Phantom", "", *actions, attack=[3], discard=[zombie])
    with refused(2, NOT_OFFERED):
        play(f"c3 {zombie}", "c4 Phantom", *actions, attack=[3], horde_discard=[zombie])


def test_dark_sacrifice_heals_one_champion_a_wound_for_each_unit_destroyed(play):
    mine = "a2 Reaper, b2 Skeletal Archer, c2 Dragos 3, d2 Skhull 3"
    sacrifice = partial(
        play, mine, "", "play Dark Sacrifice a2 b2", "pass", hand=["Dark Sacrifice"]
    )
    result = sacrifice("choose 2 c2", ability=[3])
    assert (result.mine, result.magic) == ("c2 Dragos 1, d2 Skhull 3", ["Reaper"])
    assert sorted(result.discard) == ["Dark Sacrifice", "Skeletal Archer"]
    with refused(3, WRONG_TARGET):
        sacrifice("choose 3 c2")
    with refused(4, NOT_OFFERED):
        sacrifice("choose 1 c2", "choose 1 d2")


def test_dark_sacrifice_needs_no_champion_and_spares_the_summoner_and_enemies(play):
    position = ("a2 Reaper, c2 Ret-Talus 2", "c6 Anica 2")
    result = play(*position, "play Dark Sacrifice a2", hand=["Dark Sacrifice"])
    assert (result.mine, result.magic) == ("c2 Ret-Talus 2", ["Reaper"])
    for square in ("c2", "c6"):
        with refused(1, WRONG_TARGET):
            play(*position, f"play Dark Sacrifice {square}", hand=["Dark Sacrifice"])


def test_dark_sacrifice_of_nothing_heals_nothing(play):
    with refused(3, NOT_OFFERED):
        play(
            "c2 Dragos 3", "", "play Dark Sacrifice", "pass", "choose 1 c2", hand=["Dark Sacrifice"]
        )


def test_legions_of_the_dead_raise_three_for_three_magic(play):
    actions = ("play Legions of the Dead", "use Greater Raise c3", "choose Reaper c4")
    actions += ("choose Reaver b3", "choose Phantom d3")
    piles = {"magic": ["Phantom", *MAGIC * 3], "discard": ["Reaper", "Reaver", "Cultist"]}
    legions = partial(play, "c3 Ret-Talus", "c5 Wall", hand=["Legions of the Dead"], **piles)
    result = legions(*actions, "attack c4 c5", attack=[3])
    assert result.mine == "b3 Reaver, c3 Ret-Talus, c4 Reaper, d3 Phantom"
    assert (result.horde, result.magic) == ("c5 Wall 1", MAGIC)
    for extra in ("choose Cultist c2", "attack c3 c4"):
        with refused(6, NOT_OFFERED):
            legions(*actions, extra)
    with refused(2, NOT_OFFERED):
        legions(*actions, magic=MAGIC * 2)
    with refused(3, NOT_OFFERED):
        legions(actions[0], "attack c3 c5", actions[1], turns=2)


@pytest.mark.parametrize(("champion", "price"), [("Dragos", 0), ("Elut-Bal", 2)])
def test_forced_summon_trades_two_wounds_for_five_off_a_champion(play, champion, price):
    actions = ("play Forced Summon", f"summon {champion} e4")
    hand = ["Forced Summon", champion]
    result = play("c3 Ret-Talus, e3 Wall", "", *actions, hand=hand, magic=MAGIC * 2)
    assert result.mine == f"c3 Ret-Talus 2, e3 Wall, e4 {champion}"
    assert result.magic == MAGIC * (2 - price)


def test_forced_summon_wounds_even_without_a_summon_and_even_to_death(play):
    forced = partial(play, hand=["Forced Summon", "Skhull"])
    assert forced("c3 Ret-Talus", "", "play Forced Summon").mine == "c3 Ret-Talus 2"
    assert forced("c3 Ret-Talus 3", "", "play Forced Summon").outcome == "summoner_destroyed"
    with refused(1, NOT_OFFERED):
        forced("c3 Ret-Talus", "", "play Forced Summon", hand=["Forced Summon", "Reaper"])


def test_forced_summon_combines_with_summoned_by_blood(play):
    actions = ("play Forced Summon", "use Elut-Bal b2", "summon Elut-Bal a1")
    result = play("c3 Ret-Talus, b2 Reaper", "", *actions, hand=["Forced Summon", "Elut-Bal"])
    assert result.mine == "a1 Elut-Bal, c3 Ret-Talus 2"


@pytest.mark.parametrize("faction", ["Fallen Kingdom", "Guild Dwarves"])
def test_magic_drain_takes_up_to_two_when_outnumbered(play, faction):
    drain = partial(
        play, faction=faction, hand=["Magic Drain"], horde_magic=["Etch", "Rath", "Her"]
    )
    position = ("c2 Rogue, d2 Wall", "c7 Reaper, d7 Reaper", "play Magic Drain")
    assert drain(*position, "choose 2").magic == ["Rath", "Etch"]
    assert drain(*position, "choose 1").magic == ["Etch"]
    assert drain(*position, "pass").magic == []
    assert drain(*position, horde_magic=[]).discard == ["Magic Drain"]
    with refused(1, NOT_OFFERED):
        drain("c2 Rogue", "c7 Reaper, d7 Wall", "play Magic Drain")
