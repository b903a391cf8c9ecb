"""Each knob does what it says, and none is a dead letter."""

import pytest
from games import FACTIONS, Table, card_names, match
from positions import STILL
from refusals import WRONG_TARGET, refused

from sim import InputError
from sim.base.knobs import Choice, Flag, Integer
from sim.games.summoner_wars import SOLO, catalog
from sim.games.summoner_wars.board import SQUARES
from sim.games.summoner_wars.engine.outcomes import horde_to_come
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Pile
from sim.games.summoner_wars.knobs import horde_prefix
from sim.games.summoner_wars.table import Slot, lay_table


def other_value(knob):
    domain = knob.domain
    if isinstance(domain, Integer):
        return domain.low + (knob.default == domain.low)
    if isinstance(domain, Choice):
        return next(word for word in domain.words if word != knob.default)
    if isinstance(domain, Flag):
        return not knob.default
    return {
        "summon_squares": "c1",
        "blocked_squares": "c5",
        "horde.boss": "Dragos",
        "horde.faction": "Cloaks",
        "scenario.board": [{"square": "c5", "card": "Reaper", "side": "horde"}],
        "scenario.waves": [{"turn": 2, "card": "Reaper"}],
        "scenario.rules": [{"trait": "precise", "aura": {"is": ["unit"]}}],
        "horde.reserve_cards": "Skhull",
        "horde.waves": "1",
        "horde.entry_columns": "a",
        "horde.target_order": "above",
    }.get(knob.name, "none")


ROOM = {
    "wall_life": {"walls_kept": 1},
    "survive_turns": {"victory": "survive"},
    "mulligans": {"opening_hand": 5},
    "horde.boss_turn": {"horde.boss": "Dragos"},
    "horde.optional_abilities": {"horde.faction": "Tundra Orcs"},
}


def is_about_one_card(knob):
    return knob.name.startswith(("cards.", "horde.cards.")) and not knob.name.endswith(".count")


@pytest.mark.slow
def test_every_rule_knob_changes_the_record_that_the_kernels_read():
    for knob in (knob for knob in SOLO.knobs().values() if not is_about_one_card(knob)):
        base = ROOM.get(knob.name, {})
        faction = "Tundra Orcs" if knob.name == "horde.pays_off" else "Swamp Orcs"
        before, after = (
            bytes(SOLO.set_up(SOLO.variant(None, knobs), faction).record)
            for knobs in (base, base | {knob.name: other_value(knob)})
        )
        assert before != after, knob.name


@pytest.mark.slow
def test_every_knob_of_a_card_changes_that_card():
    def record(card, owner, knobs):
        return bytes(lay_table(SOLO.variant(None, knobs), [Slot(card, owner, Pile.DRAW)]).game)

    untried = {knob.name: knob for knob in SOLO.knobs().values() if is_about_one_card(knob)}
    for card in catalog.built_in().all_cards():
        for prefix, owner in ((f"cards.{card.path}", PLAYER), (horde_prefix(card), HORDE)):
            printed = record(card, owner, {})
            for name in [name for name in untried if name.rpartition(".")[0] == prefix]:
                assert record(card, owner, {name: other_value(untried.pop(name))}) != printed, name
    assert untried == {}


def test_setting_every_knob_to_its_default_changes_nothing():
    variant = SOLO.variant(None, {knob.name: knob.default for knob in SOLO.knobs().values()})
    for faction in FACTIONS:
        assert bytes(SOLO.set_up(variant, faction).record) == bytes(match(faction).setup.record)


def test_summon_squares(play):
    knobs = {"summon_squares": "c2,D2"}
    assert play("", "", "summon Scout d2", hand=["Scout"], knobs=knobs).mine == "d2 Scout"
    with refused(1, WRONG_TARGET):
        play("", "", "summon Scout a1", hand=["Scout"], knobs=knobs)


def test_starting_magic_walls_kept_and_start_square():
    table = Table(knobs={"starting_magic": 4, "walls_kept": 2, "start_square": "d3"})
    table.step()
    assert table.names(Pile.MAGIC + PLAYER) == ["Magic"] * 4
    assert table.names(Pile.DRAW + PLAYER).count("Wall") == 2
    assert table.game.size[Pile.DRAW + PLAYER] == 32
    assert table.game.occupied == 1 << SQUARES["d3"]


def test_a_kept_wall_is_played_like_an_event(play):
    knobs = {"wall_life": 2, "created_walls": False}
    result = play("", "c5 Anica", "play Wall c4", hand=["Wall"], attack=[3, 3], knobs=knobs)
    assert result.horde_magic == ["Wall"]


def test_breaches_allowed(play):
    knobs = {"breaches_allowed": 1}
    result = play("", "a3 Reaper", knobs=knobs)
    assert (result.outcome, result.board, result.magic) == (None, [], [])
    assert play("", "a3 Reaper, b3 Anica", knobs=knobs).outcome == "breach"
    assert play("", "a3 Reaper", knobs=knobs, breaches=1).outcome == "breach"
    assert play("", "a3 Reaper", knobs=knobs, horde_pile=[]).outcome == "win"


def test_waves_with_the_last_repeating():
    table = Table(policy="idle", knobs={"horde.waves": "1,0,3,2", "horde.steps": 1})
    left = []
    for turn in range(1, 6):
        table.play_until(turn)
        left.append(horde_to_come(table.game))
    assert left == [36, 36, 33, 31, 29]


def test_entry_columns(play):
    knobs = {"horde.entry_columns": "c,d"}
    assert play(horde_pile=["Anica"], spawn=[1, 6, 4], knobs=knobs).horde == "d7 Anica"
    assert play("c8 Scout, d8 Scout", horde_pile=["Anica"], knobs=knobs).outcome == "top_row_full"


def test_flank_blocks_and_target_order(play):
    assert play("b6 Scout", "c6 Reaper", knobs={"horde.flank_blocks": False}).horde == "c4 Reaper"
    knobs = {"horde.target_order": "edge,summoner,below,middle,above"}
    assert (
        play("c3 Selundar, b4 Hydrake", "c4 Reaper", attack=[3], knobs=knobs).at("b4")["wounds"]
        == 1
    )


def test_reserve_size_and_cards():
    table = Table(knobs={"horde.reserve": 6, "horde.reserve_cards": "Skhull,reaver"})
    assert sorted(table.names(Pile.RESERVE + HORDE)) == ["Reaver"] * 5 + ["Skhull"]


def test_another_factions_unit_joins_the_horde_with_a_warning_if_its_ability_is_lost():
    knobs = {"horde.count.tundra-orcs.fighter": 2, "horde.count.tundra-orcs.krung": 1}
    table = Table(knobs=knobs | {"horde.reserve": 0, "horde.count.reaver": 0})
    pile = table.names(Pile.DRAW + HORDE)
    assert (len(pile), pile.count("Fighter"), pile.count("Reaver")) == (35, 2, 0)
    (warning,) = table.match.setup.warnings
    assert "Fighter never uses Fury" in warning
    assert match().setup.warnings == ()


def test_a_card_changes_for_both_sides_or_for_the_horde_alone():
    knobs = {
        "cards.shadow-elves.scout.life": 2,
        "cards.shadow-elves.scout.attack": 4,
        "horde.cards.shadow-elves.scout.life": 3,
        "horde.count.shadow-elves.scout": 1,
    }
    setup = match(knobs=knobs).setup
    scouts = [setup.record.printed[s] for s, name in card_names(setup).items() if "Scout" in name]
    assert {(card.owner, card.attack, card.life) for card in scouts} == {
        (PLAYER, 4, 2),
        (HORDE, 4, 3),
    }


def test_range_and_ability_knobs(play):
    ranged = STILL | {"horde.cards.reaper.range": "ranged"}
    assert play("c3 Hydrake", "c6 Reaper", attack=[3], knobs=ranged).mine == "c3 Hydrake 1"
    for ability, wounds in [("none", 2), ("Baldar", 0), ("shadow dancer", 1)]:
        knobs = {"cards.shadow-elves.hydrake.ability": ability}
        assert (
            play("c3 Hydrake", "c4 Skhull", attack=[3, 3, 1], knobs=knobs).at("c3")["wounds"]
            == wounds
        )


def test_the_numbers_inside_an_ability_are_knobs(play):
    knobs = STILL | {
        "cards.phoenix-elves.prince-elien.wounds": 5,
        "cards.phoenix-elves.prince-elien.within": 4,
    }
    assert play("c1 Prince Elien", "c5 Anica", "use c1 c5", knobs=knobs).horde == "c5 Anica 5"
    assert (
        play("c3 Scout", "c4 Phantom", ability=[2], knobs={"horde.cards.phantom.roll": 2}).mine
        == ""
    )


@pytest.mark.parametrize(
    ("knobs", "message"),
    [
        ({"horde.wave": 99}, "horde.wave: '99' is not allowed. Give a whole number from 0 to 12"),
        ({"horde.wav": 1}, "Did you mean horde.wave"),
        ({"start_square": "a5"}, "rows 1 to 4"),
        ({"summon_squares": "a1,g9"}, "a square from a1 to f8"),
        ({"horde.target_order": "below,below"}, "repeats"),
        ({"horde.entry_columns": "none"}, "Give 1 to"),
        ({"horde.count.reaver": 40, "horde.count.reaper": 40}, "107 cards"),
        ({"horde.reserve": 4, "horde.reserve_cards": "Reaver"}, "raise horde.reserve"),
        ({"horde.reserve_cards": "Hydrake"}, "has no Shadow Elves/Hydrake"),
        ({"horde.cards.reaver.ability": "Malidal"}, "Did you mean Malidala"),
    ],
)
def test_bad_knobs_are_refused_with_the_mend(knobs, message):
    with pytest.raises(InputError, match=message):
        match(knobs=knobs)
