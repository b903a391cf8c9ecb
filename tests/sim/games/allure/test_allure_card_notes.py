"""What the cards of a scene say."""

import pytest
from battles import Position

from sim.cardkit.prose import CHANGED
from sim.games.allure.cards.phrases import Ability, Effect, read_abilities
from sim.games.allure.engine.state import Rules
from sim.games.allure.text.tabletop import Painter
from sim.games.allure.text.words import ability_text, keyword_name, meaning_of
from sim.games.allure.vocabulary import FIRST_KEYWORD, Stat, Verb


def shown(position, name):
    table = Painter(position.setup).tabletop(position.game)
    pieces = [*table.board.pieces, *(p for a in table.areas for z in a.zones for p in z.pieces)]
    piece = next(piece for piece in pieces if piece.name == name)
    return piece, dict(piece.notes)


@pytest.mark.parametrize("stat", [stat for stat in Stat if stat >= FIRST_KEYWORD])
def test_every_keyword_has_a_meaning_that_gives_its_number(stat):
    meaning = meaning_of(stat, 17, Rules())
    assert meaning.endswith(".")
    assert ("17" in meaning) == ("17" in keyword_name(stat, 17))


def test_every_effect_has_its_own_wording():
    texts = {ability_text(Ability("A", (Effect(verb, 2, token="Sapling"),))) for verb in Verb}
    assert len(texts) == len(Verb)
    (ability,) = read_abilities("2 mana, enemy within 3: pure damage 4, splash lasting root", "A")
    assert ability_text(ability) == (
        "As an action, for 2 mana, target an enemy within 3 hexes: the target takes 4 pure damage; "
        "each enemy beside the target gets Root for good."
    )


def test_a_meaning_follows_the_rules_in_force():
    rules = Rules()
    assert "unless it is ranged" in meaning_of(Stat.COUNTERSTRIKE, 1, rules)
    rules.ranged_retaliates = True
    assert "ranged" not in meaning_of(Stat.COUNTERSTRIKE, 1, rules)


def test_a_hero_tells_what_it_holds_and_what_that_gives_it():
    held = "Arcane Stone", "Flicker Amulet"
    notes = shown(Position("E3 Tristan", spare=held).give(0, *held), "Tristan")[1]
    assert notes["Arcane Stone (held item)"] == "The hero has Spell Power +1 while it holds this."
    assert "within 3 hexes" in notes["Flicker Amulet (held item)"]
    assert notes["Spell Power 1"] == "The magic damage of its abilities is 1 more."


def test_keywords_that_an_ability_gives_and_takes_are_told():
    position = Position("E3 Vesuvian Disruptor", "E5 Ironhoof Minotaur")
    position.play("use Disrupt E3 E5")
    assert list(shown(position, "Ironhoof Minotaur")[1]) == [
        *("Trample 2 (lost)", "Charging (lost)", "Silence (this round)", "Break (this round)")
    ]


def test_a_changed_card_is_shown_as_played():
    prefix, name = "cards.gath.ironhoof-minotaur", "Ironhoof Minotaur"
    knobs = {f"{prefix}.charging": 0, f"{prefix}.trample": 5}
    piece, notes = shown(Position(knobs=knobs, spare=[name]).stack(0, "market", name), name)
    assert piece.tags == ("trample 5",)
    assert list(notes) == ["Trample 5", CHANGED]
    assert notes[CHANGED] == "keywords trample 5, not charging and trample 2."
