"""What the cards of a scene say."""

from eremot import Scene, card, unit

from sim.cardkit.prose import CHANGED
from sim.games.eternal.text.tabletop import Painter
from sim.games.eternal.vocabulary import Skill, word_of


def shown(scene, name):
    areas = Painter(scene.table).tabletop().areas
    piece = next(p for area in areas for z in area.zones for p in z.pieces if p.name == name)
    return piece.text, dict(piece.notes)


def test_every_keyword_on_a_card_has_its_meaning_under_the_rules_in_force():
    skills = [word_of(skill) for skill in Skill]
    all_in_one = unit("All", 2, *skills, defense=3, warp=True, influence=["fire"])
    knobs = {"berserk_multiplier": 4, "endurance_blocks": 3}
    notes = shown(Scene(row=[all_in_one], knobs=knobs), "All")[1]
    assert list(notes) == [
        *("Fire", "Flying", "Unblockable", "Endurance", "Berserk", "Lifesteal", "Can't block"),
        *("Defense +3", "Warp"),
    ]
    assert len(set(notes.values())) == len(notes)
    assert "strength times 4" in notes["Berserk"]
    assert "3 attackers" in notes["Endurance"]
    assert "3 more strength" in notes["Defense +3"]


def test_a_keyword_that_was_gained_or_lost_in_play_is_told_so():
    wings = card("Wings", {"do": "grant", "skill": "flying", "target": "own_units"})
    calm = card("Calm", {"do": "strip", "skill": "berserk", "target": "own_units"})
    scene = Scene(plays=[unit("Brute", 2, "berserk"), wings, calm])
    notes = shown(scene, "Brute")[1]
    assert list(notes) == ["Flying (gained)", "Berserk (lost)"]
    assert shown(scene, "Wings")[1] == {"Flying": notes["Flying (gained)"]}


def test_the_power_condition_gives_the_threshold_in_force():
    surge = card("Surge", {"if": "power", "do": "draw", "amount": 1})
    text, notes = shown(Scene(hand=[surge], knobs={"power_threshold": 4}), "Surge")
    assert text == "Basic. If 4 power: draw 1."
    assert "made 4 power" in notes["If 4 power"]


def test_a_changed_card_is_shown_as_played():
    assert shown(Scene(hand=["Diplomacy"]), "Diplomacy") == ("Basic. Generate 1 power.", {})
    changed = Scene(hand=["Diplomacy"], knobs={"cards.diplomacy.power": 3})
    assert shown(changed, "Diplomacy") == (
        "Basic. Generate 3 power.",
        {CHANGED: 'its printed text is "Generate 1 power".'},
    )


def test_eremots_card_says_what_eremot_skips():
    binder = card("Binder", {"do": "voidbind"}, type="relic")
    assert shown(Scene(eremot_in_play=[binder]), "Binder")[1]["For Eremot"] == (
        'It skips "Voidbind".'
    )
    assert "For Eremot" not in shown(Scene(hand=[binder]), "Binder")[1]
