"""The deck-builder and its combat, E1-E31."""

from collections import Counter

import pytest
from eremot import BLANK, Driver, Scene, card, power, unit
from scipy.stats import chisquare

from sim.base.errors import InputError
from sim.games.eternal.engine.state import EREMOT, YOU, Zone
from sim.games.eternal.vocabulary import Influence

OGRE, IMP = unit("Ogre", 3), unit("Imp", 1)
DRAW = card("Study", {"do": "draw", "amount": 1})
STARTERS = {"Diplomacy": 6, "Secret Pages": 1, "Refresh": 1, "Worn Shield": 1}


def starter_unit(table):
    (name,) = set(table.names_in(Zone.DECK) + table.names_in(Zone.HAND)) - set(STARTERS)
    return name


def test_e1_a_basic_card_is_no_spell():
    assert Scene(plays=["Storm Lynx", "Diplomacy"]).mine == ["Storm Lynx 1"]
    assert Scene(plays=["Storm Lynx", "Seek Power"]).mine == ["Storm Lynx 3 endurance"]


@pytest.mark.parametrize("influence", [each.name.lower() for each in Influence])
def test_e2_no_influence_restricts_buying_or_playing(influence):
    knight = unit("Knight", 2, cost=1, influence=[influence])
    scene = Scene("buy Knight", "play Knight", plays=["Diplomacy"], hand=[knight], row=[knight])
    assert (scene.discard, scene.mine) == (["Knight"], ["Knight 2"])


def test_e3_e7_e8_e9_the_zones_at_the_start():
    game = Driver().start().game
    sizes = {zone.name: game.sizes[zone] for zone in Zone if game.sizes[zone]}
    assert sizes == {
        "DECK": 5,
        "HAND": 5,
        "FORGE": 94,
        "ROW": 6,
        "SEEK_POWERS": 3,
        "MERCENARIES": 7,
    }
    assert (game.active, game.turn) == (YOU, 1)


def test_e4_a_token_vanishes_when_it_leaves_play():
    scene = Scene(plays=["Grenadin Drone"]).round()
    assert (scene.eremot_health, scene.mine) == (25 - 2 - 1, [])
    assert (scene.discard, scene.banished) == (["Grenadin Drone"], [])


def test_e4_a_token_shows_no_influence():
    scene = Scene(plays=["Tundra Stalker"], in_play=["Yeti", "Grenadin", "Cavalry"])
    assert scene.mine[-1] == "Tundra Stalker 2"


def test_e5_both_start_at_25_and_healing_has_no_ceiling():
    assert [Driver().start().game.players[side].health for side in (YOU, EREMOT)] == [25, 25]
    assert Scene(plays=["Xenan Cupbearer"]).health == 26
    assert Scene(knobs={"player_health": 9, "eremot_health": 40}).healths == (9, 40)


def test_e6_the_starting_deck_has_any_of_ten_units_equally_often():
    driver = Driver()
    units = Counter(starter_unit(driver.start(index).table) for index in range(1000))
    assert len(units) == 10
    assert chisquare(list(units.values())).pvalue > 0.001
    table = driver.table
    held = Counter(table.names_in(Zone.DECK) + table.names_in(Zone.HAND))
    assert held == STARTERS | {starter_unit(table): 1}
    assert driver.game.warp_tokens == 2


def test_e6_a_knob_fixes_the_starter_unit():
    driver = Driver(knobs={"starter_unit": "Storm Lynx"})
    assert {starter_unit(driver.start(index).table) for index in range(20)} == {"Storm Lynx"}


def test_e6_e7_both_decks_are_shuffled_fairly():
    """The Vanguard is drawn in an order of its own, which must not favour a card either."""
    driver, hands, rows, vanguards = Driver(policy="idle"), Counter(), Counter(), Counter()
    table = driver.table
    for index in range(2000):
        driver.start(index)
        hands[table.cards_in(Zone.HAND)[0]] += 1
        rows[table.cards_in(Zone.ROW)[0]] += 1
        forge = set(table.cards_in(Zone.FORGE))
        driver.step()
        played = forge - set(table.cards_in(Zone.FORGE))
        vanguards.update(played if len(played) == 1 else ())
    assert (len(hands), len(rows)) == (10, 100)
    usual = [count for count in vanguards.values() if count > 5]  # the rest draw more cards
    assert len(usual) > 90
    for counts in (hands.values(), rows.values(), usual):
        assert chisquare(list(counts)).pvalue > 0.001


def test_e7_e8_knobs_size_the_row_and_the_piles():
    knobs = {"forge_row_size": 4, "seek_power_count": 1, "mercenary_count": 2, "opening_hand": 7}
    sizes = Driver(knobs=knobs).start().game.sizes
    zones = Zone.ROW, Zone.SEEK_POWERS, Zone.MERCENARIES, Zone.HAND
    assert [sizes[zone] for zone in zones] == [4, 1, 2, 7]


def test_e9_turns_alternate():
    assert Scene().round().round().told(r"(?m)^(Turn \d|Eremot's turn)") == [
        *("Eremot's turn", "Turn 2", "Eremot's turn", "Turn 3")
    ]


@pytest.mark.parametrize(("rules", "level"), [("standard", 0), ("legendary", 1), ("scion", 2)])
def test_e10_the_difficulty_is_the_starting_level(rules, level):
    assert Driver(rules=rules).start().game.level == level


def test_e11_blocks_come_after_the_main_phase_and_before_the_clean_up():
    scene = Scene(plays=[OGRE], eremot_in_play=[IMP, unit("Giant", 5)])
    assert not any("block" in phrase for phrase in scene.legal)
    assert scene.do("pass").legal == ["pass", "block Imp with Ogre"]
    scene.round("block Imp with Ogre")
    assert scene.told("You block|hits you|You draw") == ["You block", "hits you", "You draw"]


def test_e12_plays_and_purchases_mix_and_cards_may_stay_unplayed():
    buy = "buy Veteran Mercenary"
    scene = Scene(buy, "play Seek Power", buy, plays=["Secret Pages"], hand=["Seek Power", OGRE])
    assert scene.discard == ["Veteran Mercenary"] * 2
    assert scene.round().eremot_health == 25


def test_e13_a_spell_lies_in_play_until_the_clean_up():
    scene = Scene(plays=["Wisdom of the Elders", "Tundra Stalker"])
    assert (scene.discard, scene.mine) == ([], ["Tundra Stalker 3"])
    assert "Wisdom of the Elders" in scene.round().discard


def test_e13_a_relic_works_once_in_each_turn_until_it_is_destroyed():
    scene = Scene(plays=["Sundial of Ages", "Refresh"], forge=[BLANK, "Shatter the Seal"])
    assert scene.power == 1
    assert scene.round().power == 1
    assert (scene.round().power, scene.mine) == (0, [])
    assert "Sundial of Ages" in scene.discard


def test_e14_buying_spends_power_which_does_not_last():
    row = [unit("Cheap", 1, cost=3), unit("Dear", 1, cost=5)]
    scene = Scene(plays=[power(4)], row=row)
    assert scene.legal == ["pass", "buy Cheap", "buy Seek Power", "buy Veteran Mercenary"]
    assert (scene.do("buy Cheap").power, scene.discard) == (1, ["Cheap"])
    assert scene.round().power == 0


def test_e14_an_empty_pile_sells_nothing():
    scene = Scene("buy Veteran Mercenary", plays=[power(9)], mercenaries=1, seek_powers=0)
    assert scene.legal == ["pass"]


def test_e14_acquiring_is_free():
    gift = card("Gift", {"do": "acquire"})
    scene = Scene("use Gift", "target Deathstrike in row", plays=[gift], row=["Deathstrike"])
    assert (scene.discard, scene.power) == (["Deathstrike"], 0)


def test_e15_a_warped_card_costs_a_token_and_is_played_at_once():
    row = ["Horned Vorlunk", "Dune Phantom", "Vampire Bat"]
    scene = Scene(plays=[power(4)], row=row, warp_tokens=1)
    assert "warp Vampire Bat" not in scene.legal
    scene.do("warp Horned Vorlunk")
    assert (scene.mine, scene.power, scene.warp_tokens) == (["Horned Vorlunk 4 cant_block"], 2, 0)
    assert "warp Dune Phantom" not in scene.legal
    assert "Horned Vorlunk" in scene.round().discard
    assert scene.warp_tokens == 0


@pytest.mark.parametrize(
    ("refill", "row"), [("in_place", "AGCDEF"), ("slide_left", "ACDEFG")], ids=str
)
def test_e16_a_gap_is_filled_at_once(refill, row):
    *first, last = map(card, "ABCDEFG")
    scene = Scene("buy B", row=first, forge=[last], knobs={"forge_refill": refill})
    assert scene.row == list(row)


def test_e16_a_gap_that_no_card_was_left_for_is_filled_once_one_is_banished():
    relic, breaker = card("Idol", type="relic"), card("Breaker", {"do": "destroy_relic"})
    row = list(map(card, "ABCDEF"))
    scene = Scene("buy B", row=row, hand=[breaker], eremot_in_play=[relic], bare=True)
    assert scene.row == list("ACDEF")
    scene.do("play Breaker", "use Breaker", "target Eremot's Idol")
    assert scene.row == ["A", "Idol", *"CDEF"]


def test_e16_an_empty_forge_is_rebuilt_from_the_banished_forge_cards():
    row = list(map(card, "ABCDEF"))
    scene = Scene("buy B", row=row, banished=["Diplomacy", "Hipshot", "Seek Power"], bare=True)
    assert scene.row == ["A", "Hipshot", *"CDEF"]
    assert (scene.banished, scene.level) == (["Diplomacy", "Seek Power"], 0)
    assert scene.do("buy A").row == ["Hipshot", *"CDEF"]
    assert scene.round().eremots_plays == []


def test_e17_a_condition_may_be_met_by_a_later_card_but_fires_once():
    scene = Scene(plays=["Beckoning Lumen"], hand=["Bolster", "Pack Hunt"])
    assert scene.health == 25  # its own symbol does not count
    assert scene.do("play Bolster").health == 27
    assert scene.do("play Pack Hunt").health == 27


@pytest.mark.parametrize(("counts", "health"), [(True, 27), (False, 25)])
def test_e17_an_older_relic_shows_its_influence(counts, health):
    knobs = {"relic_influence": counts}
    assert (
        Scene(plays=["Beckoning Lumen"], in_play=["Sundial of Ages"], knobs=knobs).health == health
    )
    assert Scene(plays=["Beckoning Lumen", "Sundial of Ages"], knobs=knobs).health == 27


def test_e17_the_enemys_cards_meet_no_condition_of_yours():
    scene = Scene(plays=["Snowrager", "Beckoning Lumen"], eremot_in_play=["Temple Scribe", OGRE])
    assert (scene.health, scene.mine[0]) == (25, "Snowrager 1 berserk")


def test_e17_spent_power_counts_towards_seven():
    scene = Scene("buy Seek Power", plays=["Stoneshaker", power(4)], hand=["Diplomacy"])
    assert scene.mine == ["Stoneshaker 1 berserk"]
    assert scene.do("play Diplomacy").mine == ["Stoneshaker 3 berserk"]


def test_e17_tokens_and_the_unit_itself_count_as_units():
    assert Scene(plays=["Snowrager", "Grenadin Drone"]).mine[0] == "Snowrager 2 berserk"


def test_e17_last_turns_spell_and_power_do_not_count():
    scene = Scene(plays=["Seek Power", power(7)], deck=["Storm Lynx", "Stoneshaker"]).round()
    scene.do("play Storm Lynx", "play Stoneshaker")
    assert scene.mine == ["Storm Lynx 1", "Stoneshaker 1 berserk"]


def test_e18_an_ability_waits_for_its_target_on_either_side():
    scene = Scene("use Jotun Punter", plays=["Jotun Punter", OGRE], eremot_in_play=[IMP])
    targets = ["target your Jotun Punter", "target your Ogre", "target Eremot's Imp"]
    assert scene.legal == ["pass", *targets]
    assert scene.do("pass").legal == ["pass"]
    assert scene.mine == ["Jotun Punter 4", "Ogre 3"]


def test_e18_an_unused_ability_lapses():
    scene = Scene(in_play=["Muster Banner"]).round()
    assert scene.legal == ["pass", "use Muster Banner"]  # this turn's use alone
    assert Scene(plays=["Hipshot"]).round().eremot_health == 25


def test_e18_two_units_are_one_or_two_different_ones():
    scene = Scene("use Oni Ronin", "target your Ogre", plays=["Oni Ronin", OGRE])
    assert scene.legal == ["pass", "target your Oni Ronin"]
    assert scene.do("pass").mine == ["Oni Ronin 1", "Ogre 4"]


def test_e18_losing_health_is_not_optional():
    assert Scene(plays=["Impending Doom"]).health == 24


def test_e19_the_last_seek_power_uncovers_the_throne_for_both_sides():
    scene = Scene(plays=["Noble Firemane", power(9)], seek_powers=2, eremot=["Steelbound Dragon"])
    assert scene.do("buy Seek Power").mine == ["Noble Firemane 2"]
    assert scene.do("buy Seek Power").mine == ["Noble Firemane 5"]
    assert scene.legal == ["pass", "buy Veteran Mercenary"]
    assert scene.round().theirs == ["Steelbound Dragon 6 flying"]


@pytest.mark.parametrize("size", [5, 3])
def test_e20_the_clean_up_discards_the_hand_and_draws_anew(size):
    deck, knobs = list(map(card, "ABCDEF")), {"hand_size": size}
    scene = Scene(plays=["Diplomacy"], hand=[OGRE], deck=deck, knobs=knobs).round()
    assert (scene.hand, scene.discard) == (list("ABCDE")[:size], ["Diplomacy", "Ogre"])


def test_e21_a_draw_from_an_empty_deck_shuffles_and_goes_on():
    scene = Scene(plays=["Wisdom of the Elders"], deck=[IMP], discard=[OGRE] * 3, bare=True)
    assert (scene.hand, scene.deck, scene.discard) == (["Imp", "Ogre"], ["Ogre"] * 2, [])


def test_e21_e28_no_shuffle_without_a_draw_or_without_discards():
    scene = Scene(plays=[DRAW], deck=[IMP], discard=[OGRE], bare=True)
    assert (scene.level, scene.discard) == (0, ["Ogre"])
    scene = Scene(plays=[DRAW], bare=True)
    assert (scene.level, scene.hand) == (0, [])


def test_e22_a_unit_attacks_in_the_other_sides_next_turn():
    scene = Scene(plays=[OGRE], eremot=[unit("Wolf", 2)]).round()
    assert scene.told(r"Eremot's turn|\w+ hits \w+") == ["Eremot's turn", "Ogre hits Eremot"]
    assert (scene.healths, scene.theirs) == ((25, 22), ["Wolf 2"])
    assert scene.round().healths == (23, 22)


@pytest.mark.parametrize(
    ("strength", "defense", "can"), [(2, 0, False), (3, 0, True), (4, 0, True), (2, 1, True)]
)
def test_e23_a_blocker_must_match_the_attackers_strength(strength, defense, can):
    guard = unit("Guard", strength, defense=defense)
    scene = Scene("pass", in_play=[guard], eremot_in_play=[OGRE])
    assert ("block Ogre with Guard" in scene.legal) == can


def test_e23_a_block_is_optional_and_discards_both():
    position = {"in_play": [unit("Guard", 4)], "eremot_in_play": [OGRE]}
    assert Scene(**position).round().healths == (22, 21)
    scene = Scene(**position).round("block Ogre with Guard")
    assert (scene.healths, scene.discard, scene.banished) == ((25, 25), ["Guard"], ["Ogre"])


def test_e24_two_units_cannot_block_together():
    assert Scene("pass", in_play=[unit("Guard", 2)] * 2, eremot_in_play=[OGRE]).health == 22


@pytest.mark.parametrize(("knob", "blocks"), [(1, 1), (2, 2), ("any", 3)])
def test_e24_a_unit_with_endurance_blocks_once(knob, blocks):
    guard, knobs = unit("Guard", 3, "endurance"), {"endurance_blocks": knob}
    scene = Scene("pass", in_play=[guard], eremot_in_play=[IMP] * 3, knobs=knobs)
    while "block Imp with Guard" in scene.legal:
        scene.do("block Imp with Guard")
    assert scene.health == 25 - 3 + blocks


def test_e25_attackers_hit_and_are_discarded():
    scene = Scene(in_play=[OGRE, IMP]).round()
    assert (scene.eremot_health, scene.mine, sorted(scene.discard)) == (21, [], ["Imp", "Ogre"])


def test_e25_triggers_follow_only_if_the_game_goes_on():
    """Its draw would be the losing shuffle."""
    position = {"in_play": ["Gorgon Fanatic"], "deck": [IMP] * 5, "level": 6, "bare": True}
    assert Scene(**position, eremot_health=2).round().outcome == "win"
    assert Scene(**position, eremot_health=3).round().outcome == "level_limit"


def test_e26_changes_end_when_the_unit_leaves_play():
    changed = {"card": "Dune Phantom", "strength": 9, "defense": 0, "skills": ["berserk"]}
    scene = Scene(in_play=[changed], bare=True).round()
    assert scene.eremot_health == 25 - 18
    assert scene.round().do("play Dune Phantom").mine == ["Dune Phantom 1+5"]


def test_e26_a_unit_without_strength_is_destroyed():
    scene = Scene("use Amethyst Acolyte", "target your Imp", plays=["Amethyst Acolyte", IMP])
    assert (scene.mine, scene.discard) == (["Amethyst Acolyte 2"], ["Imp"])


def test_e26_an_effect_on_all_units_misses_later_ones():
    scene = Scene(plays=[OGRE, "Rolant, the Iron Fist", IMP])
    assert scene.mine == ["Ogre 3 endurance", "Rolant, the Iron Fist 4 endurance", "Imp 1"]


@pytest.mark.parametrize(
    ("blocker", "attacker", "can"),
    [
        ((), ("flying",), False),
        (("flying",), ("flying",), True),
        (("flying",), (), True),
        (("flying",), ("unblockable",), False),
        (("cant_block",), (), False),
        ((), ("berserk",), True),
    ],
)
def test_e27_skills_decide_who_can_block(blocker, attacker, can):
    guard, foe = unit("Guard", 3, *blocker), unit("Foe", 3, *attacker)
    scene = Scene("pass", in_play=[guard], eremot_in_play=[foe])
    assert ("block Foe with Guard" in scene.legal) == can


def test_e27_defense_adds_up_and_counts_only_for_blocking():
    scene = Scene("use Bolster", "target your Dune Phantom", plays=["Dune Phantom", "Bolster"])
    assert scene.mine == ["Dune Phantom 1+8"]
    assert scene.round().eremot_health == 24
    assert Scene("pass", in_play=[IMP], eremot_in_play=["Dune Phantom"]).legal[1:] == [
        "block Dune Phantom with Imp"
    ]


def test_e27_a_unit_with_endurance_blocks_and_then_attacks():
    scene = Scene(in_play=[unit("Guard", 4, "endurance")], eremot_in_play=[OGRE])
    assert scene.round("block Ogre with Guard").healths == (25, 21)


def test_e27_berserk_doubles_once_and_lifesteal_gains_that_damage():
    rage = card("Rage", {"do": "grant", "skill": "berserk", "target": "own_units"})
    scene = Scene(plays=[unit("Fiend", 3, "berserk", "lifesteal"), rage])
    assert scene.round().healths == (31, 19)


def test_e27_voidbind_banishes_from_the_hand_or_the_discard_pile():
    scene = Scene("use Xenan Augury", plays=[IMP, "Xenan Augury"], hand=[OGRE], discard=["Refresh"])
    assert scene.legal == ["pass", "target Ogre in hand", "target Refresh in discard"]
    assert (scene.do("target Ogre in hand").banished, scene.hand) == (["Ogre"], [])


def test_e28_a_shuffle_raises_the_level_at_once():
    assert Scene(plays=[DRAW], discard=[OGRE], level=3, bare=True).level == 4


@pytest.mark.parametrize(("level", "cards"), [(0, 1), (1, 1), (2, 2), (3, 2), (4, 3), (6, 3)])
def test_e29_levels_two_and_four_each_grant_a_card(level, cards):
    spark = unit("Spark", 1, influence=["fire"])
    assert len(Scene(level=level, forge=[spark], row=[spark] * 6).round().theirs) == cards


def test_e29_on_scion_eremot_has_an_extra_card_from_its_first_turn():
    position = {"forge": ["Postern Sentry"], "row": ["Postern Sentry"] * 2}
    assert len(Scene(**position, rules="scion").round().theirs) == 2
    assert len(Scene(**position, knobs={"extra_card_levels": [0, 0]}).round().theirs) == 3


def test_e30_level_seven_loses_with_a_lethal_attack_waiting():
    position = {"in_play": [OGRE], "eremot_health": 1, "discard": [IMP] * 5, "bare": True}
    assert Scene(**position, level=6).round().outcome == "level_limit"
    assert Scene(**position, level=5).round().outcome == "win"
    assert Scene(**position, level=5, knobs={"losing_level": 6}).round().outcome == "level_limit"


def test_e30_a_game_cannot_start_lost():
    with pytest.raises(InputError, match="starting_level=2 has lost already"):
        Driver(rules="scion", knobs={"losing_level": 2})


@pytest.mark.parametrize(
    ("health", "eremots", "outcome"), [(2, 1, "win"), (1, 2, "health"), (1, 1, "health")]
)
def test_e31_a_side_without_health_loses_and_you_lose_a_tie(health, eremots, outcome):
    assert Scene(plays=["Thunder Roc"], health=health, eremot_health=eremots).outcome == outcome


def test_e31_the_game_is_called_off_at_the_turn_limit():
    scene = Scene(knobs={"turn_limit": 2})
    assert scene.round().outcome is None
    assert (scene.round().outcome, scene.game.turn) == ("turn_limit", 2)


def test_a_plan_passes_over_the_row_only_while_it_can_afford_its_own_influence():
    position = {"row": ["Hipshot", "Vampire Bat"], "seek_powers": 0, "faction": "Fire"}
    legal = Scene(plays=[power(3)], **position).legal
    assert legal == ["pass", "buy Hipshot", "buy Veteran Mercenary"]
    assert "buy Vampire Bat" in Scene(plays=[power(2)], **position).legal
