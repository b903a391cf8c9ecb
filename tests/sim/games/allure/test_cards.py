"""Every built-in card does what it says."""

import pytest
from battles import FACTIONS, Position

from sim.formats.grids import WRITERS
from sim.games.allure import ALLURE
from sim.games.allure.cards.facts import BODY
from sim.games.allure.cards.pool import built_in
from sim.games.allure.vocabulary import FIRST_KEYWORD, Stat, Type, Verb

CARDS = list(built_in().cards.values())
KINGDOMS = [ALLURE.retail_deck(faction, built_in()) for faction in FACTIONS]
# The ability's user on A3, an ally with 1 health on A2, and enemies on A4, A5 and A7.
USES = {
    "Priest": (["use Heal A3 A2", "done"], lambda p: p.life("A2") == 4),
    "Troll Doctor": (["use Heal A3 A2", "done"], lambda p: p.life("A2") == 4),
    "Wisp": (["use Heal A3 A2", "done"], lambda p: p.life("A2") == 3),
    "Apprentice Wizard": (["use Weaken A3 A5"], lambda p: p.next_round().stat("A5", "power") == 19),
    "Tactician": (["use Command A3 A2", "done"], lambda p: p.stat("A2", "power") == 6),
    "Grand Wizard": (["use Relocate A3 A2", "choose D3"], lambda p: p.is_ready("D3")),
    "Angel": (["use Blessing A3 A2", "done"], lambda p: p.stat("A2", "shield") == 2),
    "Goblin Bombardier": (["use Bomb A3 A4"], lambda p: p.life("A3", "A4", "A5") == (2, 18, 19)),
    "Dragon Hatchling": (["use Scorch A3 A5"], lambda p: p.next_round().life("A5") == 18),
    "Vesuvian Disruptor": (
        ["use Disrupt A3 A5", "done"],
        lambda p: p.stat("A5", "silence") and p.stat("A5", "break"),
    ),
    "Troll Berserker": (
        ["use Frenzy A3", "done"],
        lambda p: p.life("A3") == 5 and p.next_round().stat("A3", "power") == 4,
    ),
    "Anwyn": (["move A3 B3", "use Second Wind B3"], lambda p: p.is_ready("B3")),
    "Thorn Dryad": (
        ["use Venom A3 A5"],
        lambda p: not p.moves("A5") and p.next_round().life("A5") == 18,
    ),
    "Firbolg Shaman": (
        ["use Wild Call A3 A2", "move A3 B3"],
        lambda p: "attack A2 A4 from A3" in p.turn_to(0).options(),
    ),
    "Grove Keeper": (["use Sprout A3", "choose Sapling B3"], lambda p: p.life("B3") == 2),
    "Ursa Minor": (
        ["use Roar A3 A4", "choose B4", "choose A4"],
        lambda p: (p.name("A4"), p.name("B4"), p.gold[0]) == ("Ursa Minor", "Dummy", 13),
    ),
    "Ursa Major": (
        ["use Greater Roar A3 A4", "choose C5", "done"],
        lambda p: (p.name("A3"), p.name("C5")) == ("Ursa Major", "Dummy"),
    ),
    "Shield Bash": (
        ["use Shield Bash A3 A4"],
        lambda p: (p.life("A4"), p.is_ready("A4")) == (17, 0),
    ),
    "Arrest": (["use Arrest A3 A5", "done"], lambda p: p.stat("A5", "disarm")),
    "Lightning Bolt": (["use Lightning Bolt A3 A5"], lambda p: p.life("A5") == 17),
    "Chain Lightning 1": (
        ["use Chain Lightning 1 A3 A5", "choose A7"],
        lambda p: p.life("A4", "A5", "A7") == (20, 18, 19),
    ),
    "Chain Lightning 2": (
        ["use Chain Lightning 2 A3 A4", "choose A5", "choose A7"],
        lambda p: p.life("A4", "A5", "A7") == (17, 18, 19),
    ),
    "Battle Fury": (["use Battle Fury A3 A2", "done"], lambda p: p.stat("A2", "power") == 7),
    "Nature's Bosom": (["use Mend A3 A2", "done"], lambda p: p.life("A2") == 4),
    "Quicken": (["use Quicken A3 A2"], lambda p: p.first("skip A2").is_ready("A2")),
    "Flicker Amulet": (
        ["use Flicker A3", "choose A6", "done"],
        lambda p: p.name("A6") == "Tristan",
    ),
}
AT_START = {
    "War Banner": (["use War Banner A3 A2"], lambda p: p.stat("A2", "power") == 6),
    "War Paint": (["use War Paint A3 A2"], lambda p: p.next_round().stat("A2", "power") == 6),
    "Seed Pouch": (["use Seed Pouch A3", "choose Sapling B3"], lambda p: p.name("B3") == "Sapling"),
}


def holding(name, *more):
    card = built_in().find(name)
    user = (card.hero or "Tristan") if card.is_held else name
    position = Position(
        f"A3 {user}, A2 Cave Troll", "A4 Dummy, A5 Giant, A7 Dummy", spare=[name, *more]
    )
    position.wound("A2", 1)
    return position.give(0, name) if card.is_held and not card.is_one_off else position


def test_every_card_with_an_ability_is_in_the_tables():
    assert {card.name for card in CARDS if card.abilities} == {*USES, *AT_START}


@pytest.mark.parametrize("name", USES)
def test_an_active_ability(name):
    turn, holds = USES[name]
    position = holding(name).play(*turn)
    assert position.game.seat == 1
    assert holds(position)


@pytest.mark.parametrize("name", AT_START)
def test_a_start_of_battle_card(name):
    turn, holds = AT_START[name]
    assert holds(holding(name).stack(0, "market", name).play(f"buy {name}", *turn))


def test_the_second_abilities_of_the_angel_and_natures_bosom():
    position = holding("Angel", "Shieldbearer", "Knight", "Longsword")
    position.stack(0, "graveyard", "Shieldbearer", "Knight", "Longsword").play(
        "use Resurrection A3"
    )
    assert position.options() == ["choose Shieldbearer B3"]  # up to 7 gold, on the one free hex
    position.play("choose Shieldbearer B3")
    assert (position.is_ready("B3"), position.unit("A3").mana) == (False, 1)
    assert position.pile(0, "graveyard") == ["Knight", "Longsword"]
    assert holding("Nature's Bosom").play("use Bark A3 A2").stat("A2", "shield") == 1


def test_a_chain_strikes_nobody_twice_and_may_stop():
    position = holding("Chain Lightning 2").play("use Chain Lightning 2 A3 A4", "choose A5")
    assert "choose A4" not in position.options()
    assert position.play("done").life("A4", "A5", "A7") == (17, 18, 20)


def test_spellshock_harms_whoever_uses_mana():
    position = Position("A3 Kaar'thul", "A6 Witch, A7 Witch", spare=["Spellshock"])
    position.give(0, "Spellshock").second("use Zap A6 B2").second("use Doom A7 B2")
    assert position.life("A6", "A7") == (4, 5)


@pytest.mark.parametrize(
    "card", [c for c in CARDS if c.is_held and c.keywords], ids=lambda c: c.name
)
def test_a_bonus_reaches_the_hero(card):
    position = Position("A3 Anwyn", spare=[card.name])
    expected = list(position.unit("A3").now)
    for keyword in card.keywords:
        expected[keyword.stat] += keyword.amount
    assert list(position.give(0, card.name).unit("A3").now) == expected


def test_a_bow_gives_a_melee_hero_no_range():
    position = Position("A3 Tristan", spare=["Hunter's Bow"]).give(0, "Hunter's Bow")
    assert (position.stat("A3", "power"), position.stat("A3", "range")) == (4, 0)


@pytest.mark.parametrize("card", [c for c in CARDS if c.type <= Type.UNIT], ids=lambda c: c.name)
def test_a_unit_enters_as_printed(card):
    printed = {Stat[part.upper()]: getattr(card, part) for part in BODY}
    printed |= {keyword.stat: keyword.amount for keyword in card.keywords}
    now = Position(f"A3 {card.name}").unit("A3").now
    assert list(now) == [printed.get(stat, 0) for stat in Stat]


def test_the_kingdoms_cost_160_and_hold_every_card_and_keyword_between_them():
    held = {card for kingdom in KINGDOMS for card in kingdom.cards}
    assert held == {card for card in CARDS if card.type <= Type.ABILITY}
    for kingdom in KINGDOMS:
        assert (sum(card.gold for card in kingdom.cards), kingdom.broken_rules) == (160, ())
        assert {card.type for card in kingdom.cards} == {
            Type.HERO,
            Type.UNIT,
            Type.ITEM,
            Type.ABILITY,
        }
    effects = [e for c in held for e in (*c.keywords, *(e for a in c.abilities for e in a.effects))]
    assert {e.stat for e in effects if e.verb == Verb.GIVE} >= set(list(Stat)[FIRST_KEYWORD:])
    assert {effect.verb for effect in effects} == set(Verb)


def test_only_the_four_cards_that_are_known_in_full_are_not_stand_ins():
    known = {row["name"]: row for row in ALLURE.cards() if row["basis"] != "stand-in"}
    assert {name: (row["gold"], row["keywords"]) for name, row in known.items()} == {
        "Swordsman": (5, []),
        "Cave Troll": (9, []),
        "Essence Charm": (2, ["health +1", "mana +1"]),
        "Heart of Tarrasque": (5, ["health +3"]),
    }


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_name_like_a_formula_comes_back_from_a_sheet(tmp_path, suffix):
    numbers = "gold = 1\npower = 1\nmovement = 1\nhealth = 1"
    mine, again = tmp_path / "mine.toml", tmp_path / f"again{suffix}"
    mine.write_text(f'faction = "Gath"\n[[card]]\nname = "=1+1"\ntype = "unit"\n{numbers}')
    again.write_bytes(WRITERS[suffix](ALLURE.card_grid(ALLURE.card_pool([mine]))))
    assert "=1+1" in [card.name for card in ALLURE.card_pool([again]).cards.values()]
