"""What the cards of a scene say."""

import random

import pytest
from positions import write_position

from sim.cardkit.prose import CHANGED
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.narration import Narrator
from sim.games.summoner_wars.text.position import read_position
from sim.games.summoner_wars.text.tabletop import Painter
from sim.games.summoner_wars.text.written_actions import Follower
from sim.games.summoner_wars.wording.faces import face_of, listed_words, rule_of
from sim.report.cards import card_lines
from sim.report.table_text import card_texts

SWORDSMAN = "cards.shadow-elves.swordsman"
OWN_CARDS = """
faction = "Shadow Elves"
[[unit]]
name = "Swordsman"
class = "common"
attack = 2
life = 1
cost = 1
range = "melee"
ability = "Swift"
effect = "{effect}"
mechanism = [{{ trait = "dodge", dice = 2 }}]
[[unit]]
name = "Nightblade"
class = "champion"
attack = 2
life = 4
cost = 4
range = "melee"
effect = "It flies."
mechanism = [{{ trait = "precise" }}]
"""


def printed(name):
    return built_in().find_card(name)


def reading(name):
    return rule_of(printed(name), "player")


@pytest.fixture
def table_after(tmp_path):
    """The table of a position, once its actions are taken."""

    def lay(*args, **keys):
        path = tmp_path / "position.toml"
        position = read_position(path, write_position(path, *args, **keys), 0)
        narrator, follower = Narrator(position.table), Follower(position.table, position.actions)
        while follower._pending:
            narrator.play(*follower.next_action())
        return Painter(position.table).tabletop()

    return lay


def at(table, cell):
    """The text and the notes of the topmost card."""
    piece = [piece for piece in table.board.pieces if piece.cell == cell][-1]
    return piece.text, dict(piece.notes)


def test_a_built_in_card_that_is_played_as_printed_has_no_notes():
    for card in built_in().all_cards():
        assert face_of(card).notes == (), card.name


def test_an_attached_event_and_the_cards_beneath_say_what_they_do(table_after):
    extras = {"c4": {"attached": ["Freeze"], "under": ["Swordsman", "Swordsman"]}}
    table = table_after("c1 Selundar", "c4 Reaper", extras=extras)
    notes = at(table, "c4")[1]
    assert reading("Freeze") in notes["Freeze (attached)"]
    assert reading("Swordsman") in notes["2x Swordsman (beneath)"]
    assert "Ability lost" in notes
    assert card_texts(table, "freeze") == [f"Freeze (attached): {notes['Freeze (attached)']}"]
    assert f"  {card_texts(table, 'freeze')[0]}" in card_texts(table, "c4")


def test_an_attached_event_is_told_as_it_is_played(table_after):
    knobs, extras = {"cards.tundra-orcs.freeze.magic": 4}, {"c4": {"attached": ["Freeze"]}}
    table = table_after("c1 Grognack, d1 Bragg", "c4 Reaper", extras=extras, knobs=knobs)
    words = at(table, "c4")[1]["Freeze (attached)"]
    assert "pay 4 magic" in words
    assert words.endswith("The horde leaves it on.")
    assert "pay 2 magic" not in words
    assert "1 magic more" in at(table, "d1")[0]


def test_a_freeze_says_whether_the_horde_pays_it_off(table_after):
    keys = {"extras": {"c4": {"attached": ["Freeze"]}}, "knobs": {"horde.pays_off": True}}
    notes = at(table_after("c1 Grognack", "c4 Reaper", **keys), "c4")[1]
    assert notes["Freeze (attached)"].endswith("The horde pays it off as soon as it can.")


def test_a_gift_and_an_aura_are_told_on_the_card_that_gets_them(table_after):
    mine = "c1 Sunderved, c2 Brute, f4 Brute, a1 Fire Drake"
    event = "Spirit of the Phoenix"
    table = table_after(mine, "", f"play {event} a1", hand=[event])
    assert at(table, "c2")[1] == {"Command (from Sunderved)": "This card attacks with 1 more die."}
    assert at(table, "f4")[1] == {}
    assert at(table, "a1")[1] == {
        f"Precise (from {event}, until the end of this turn)": "This card attacks units without "
        "rolling, for 1 wound a die."
    }


def test_a_copied_ability_and_a_mutation_are_told(table_after):
    table = table_after("a1 Vlox, f1 Thief, c2 Claw Mutant", "", "use a1 f1")
    assert reading("Thief") in at(table, "a1")[1]["Thief (copied for this turn)"]
    assert "Mutation" in at(table, "c2")[1]


@pytest.mark.parametrize(
    ("knobs", "rule", "change"),
    [
        ({"ability": "none"}, "It has no ability.", "it has lost Swift."),
        ({"spaces": 4}, "may move 4 more spaces", "spaces 4, not 1."),
        ({"attack": 5}, "may move 1 more space in", "attack 5, not 2."),
        ({"ability": "Saella"}, reading("Saella"), "it has Precise in place of Swift."),
    ],
)
def test_a_changed_card_is_shown_as_played(table_after, knobs, rule, change):
    knobs = {f"{SWORDSMAN}.{part}": value for part, value in knobs.items()}
    text, notes = at(table_after("c1 Selundar, c2 Swordsman", knobs=knobs), "c2")
    assert rule in text
    assert (reading("Swordsman") in text) == (f"{SWORDSMAN}.attack" in knobs)
    assert notes[CHANGED] == change


def test_the_hordes_copy_differs_from_the_players(table_after):
    knobs = {"horde.cards.reaver.roll": 2}
    sides = "c1 Ret-Talus, c2 Reaver", "c7 Reaver, d7 Elut-Bal"
    table = table_after(*sides, knobs=knobs, faction="Fallen Kingdom")
    assert at(table, "c2") == (f"Fallen Kingdom common. Undying: {reading('Reaver')}", {})
    text, notes = at(table, "c7")
    assert "on 2 or more" in text
    assert notes[CHANGED] == "roll 2, not 5."
    assert "directly below" in notes["In the horde"]
    assert "never uses" in at(table, "d7")[1]["In the horde"]


def test_a_users_card_is_read_from_its_mechanisms_whatever_its_effect_says(tmp_path):
    (tmp_path / "cards.toml").write_text(OWN_CARDS.format(effect=printed("Swordsman").effect))
    pool = SOLO.card_pool([tmp_path / "cards.toml"])
    swordsman, nightblade = map(pool.find_card, ("Swordsman", "Nightblade"))
    dodge = "This unit cancels 2 dice of the first attack on it each turn."
    precise = "This unit attacks units without rolling, for 1 wound a die."
    assert face_of(swordsman) == (dodge, ((CHANGED, "Swift works in another way."),))
    assert face_of(nightblade) == (precise, ())

    def listed(card):
        row = {"faction": "F", "name": card.name, "class": card.rank, "basis": card.basis}
        return list(card_lines([row | listed_words(card)], 100))[4:-2]

    assert listed(swordsman) == [f"  as played: {dodge}", "  changed: Swift works in another way"]
    assert listed(nightblade) == ["  effect: It flies.", f"  as played: {precise}"]


@pytest.mark.parametrize("faction", list(built_in().playable_factions()))
def test_the_notes_number_the_mechanisms_as_the_game_does(faction):
    for game, opponent in ((SOLO, None), (DUEL, "Tundra Orcs")):
        setup = game.set_up(game.variant(), faction, opponent)
        hooks = [each.hook for each in Table(setup.record, setup.cards).ledger.mechanisms]
        written = [each.hook for each in setup.record.rules.mechanisms]
        assert written == hooks + [0] * (len(written) - len(hooks))


@pytest.mark.parametrize("faction", ["Tundra Orcs", "Swamp Orcs", "Filth", "Deep Dwarves"])
def test_a_table_late_in_a_game_is_painted_as_by_a_painter_who_saw_nothing_before(faction):
    setup = DUEL.set_up(DUEL.variant(), faction, "Benders")
    game, dice = setup.dealt(0, 0), random.Random(faction)
    table = Table(game, setup.cards)
    painter, noted = Painter(table), 0
    for _ in range(400):
        if game.outcome:
            break
        painted = painter.tabletop()
        assert painted == Painter(table).tabletop()
        noted += any(piece.notes for piece in painted.board.pieces)
        DUEL.step(game, dice.choice(game.actions[: game.action_count]))
    assert noted
