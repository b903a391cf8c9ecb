import json
from pathlib import Path

import pytest
from commands import talus
from inventions import ENEMY, event, unit, write_toml

import sim

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
HURT = {"do": "wound", "pick": ENEMY, "wounds": 1}
QUICK = {"games": 20, "threads": 1}


@pytest.fixture
def file(tmp_path):
    return lambda tables: write_toml(tmp_path / "cards.toml", {"faction": "Shadow Elves", **tables})


def test_all_errors_of_a_file_are_listed_at_once(file):
    bad = [{"trait": "extra_dise", "dice": 1}, {"when": "turn_ends", "steps": [{"do": "prevent"}]}]
    cards = unit(*bad, life=0, range="far", colour="red")["unit"]
    cards += unit({"trait": "shield", "aura": {"name": "Nobody"}}, name="Other")["unit"]
    deck = {"summoner": "Selundar", "champions": ["Novice", "Hydra"], "commons": {}, "events": {}}
    result = talus("cards", "check", file({"unit": cards, "deck": deck}), status=2)
    heading, *errors = result.stderr.splitlines()
    causes = [
        "colour",
        "life",
        "range",
        "extra_dise",
        "no such wounds",
        "Nobody",
        "Novice is of",
        "Hydra",
    ]
    assert heading == f"error: {len(causes)} errors."
    assert all(
        cause in error and "cards.toml" in error
        for cause, error in zip(causes, errors, strict=True)
    )


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        ("eternal", "name,type,cost,strength\nAaa Imp,unit,many,1\nBbb Ogre,unit,2,-4\n"),
        (
            "allure",
            "name,faction,type,gold,power,movement,health\n"
            "Aaa Imp,Gath,unit,x,1,1,1\nBbb Ogre,Gath,unit,2,y,1,1\n",
        ),
    ],
)
def test_so_are_those_of_the_other_games_sheets(tmp_path, game, rows):
    (tmp_path / "cards.csv").write_text(rows)
    with pytest.raises(sim.InputError, match=r"2 errors.\n.*Aaa Imp.*\n.*Bbb Ogre"):
        sim.check_cards(tmp_path / "cards.csv", game=game)


def test_a_card_is_read_from_its_mechanisms_and_tried(file, tmp_path):
    tables = unit(
        {
            "when": "summoned",
            "steps": [{"do": "transfer", "from": "draw", "pile": "magic", "cards": 1}],
        },
        effect="It flies.",
    )
    tables["unit"] += unit(name="Plain")["unit"]
    result = talus("cards", "check", file(tables), "--json", "--games", 20, "--out", tmp_path)
    novice, plain = json.loads(result.stdout)
    assert novice["reads_as"].startswith("When this unit is summoned, put 1 card from the top")
    assert 0 < novice["took_effect"] <= novice["played"]
    assert (plain["name"], plain["took_effect"]) == ("Plain", None)
    assert "Novice" in (tmp_path / "checked-cards.csv").read_text()


NEVER = {"min_turn": 90}


@pytest.mark.parametrize(
    ("mechanism", "cause"),
    [
        (
            {"when": "turn_ends", "if": NEVER | {"min_magic": 0}, "steps": [HURT]},
            "never held: if it is turn 90 or later.",
        ),
        ({"trait": "extra_dice", "dice": 1, "if": NEVER}, "never held: if it is turn 90"),
        ({"when": "turn_ends", "magic": 30, "steps": [HURT]}, "price could never be paid"),
        (
            {"when": "card_destroyed", "which": {"is": ["wall"], "side": "enemy"}, "steps": [HURT]},
            "moment never came",
        ),
        (
            {"when": "turn_ends", "steps": [HURT | {"pick": {"side": "enemy", "is": ["wall"]}}]},
            "never possible",
        ),
        ({"when": "turn_ends", "steps": [{"do": "roll", "roll": 7}, HURT]}, "never showed 7"),
        (
            {
                "when": "turn_ends",
                "optional": True,
                "steps": [{"do": "destroy", "card": "summoner"}],
            },
            "declined",
        ),
        (
            {
                "when": "summoned",
                "steps": [{"do": "grant", "gives": [{"trait": "precise", "if": NEVER}]}],
            },
            "never mattered, since this condition never held",
        ),
    ],
)
def test_it_says_why_an_ability_never_took_effect(file, mechanism, cause):
    (row,) = sim.check_cards(file(unit(mechanism, cost=0)), **QUICK).to_dict("records")
    assert (row["played"] > 0, row["took_effect"]) == (True, 0)
    assert cause in row["notes"][0]


@pytest.mark.parametrize(("condition", "warns"), [(NEVER, True), ({"min_turn": 1}, False)])
def test_a_run_warns_of_an_idle_ability(file, caplog, condition, warns):
    tables = event(HURT, **{"if": condition})
    tables["event"][0]["name"] = "Shadows"
    sim.run(faction="Shadow Elves", card_files=file(tables), policy="random", games=30)
    assert ("Shadows, in 30 of these games: It never took effect" in caplog.text) == warns


def test_every_card_of_the_example_faction_takes_effect():
    table = sim.check_cards(EXAMPLES / "tidecallers.toml", **QUICK).set_index("name")
    assert len(table) == 12
    assert (table.took_effect.drop("Reef") > 0).all()


def test_a_rules_file_is_read_back():
    shape, rule = sim.check_cards(EXAMPLES / "scenarios/siege.toml", **QUICK).to_dict("records")
    assert "Turn 5 also brings Reaver on c8 and Reaver on d8." in shape["reads_as"]
    assert rule["reads_as"].startswith(
        "Each horde unit on row 1, 2, 3 or 4 attacks with 1 more die"
    )
    assert rule["took_effect"] > 0


def test_a_changed_card_of_eternal_and_of_allure_is_tried():
    knobs = {"cards.worn-shield.defend": 3, "seek_power_count": 20}
    (row,) = sim.check_cards([], game="eternal", knobs=knobs, **QUICK).to_dict("records")
    assert ("+3" in row["reads_as"], "Throne" in row["notes"][0]) == (True, True)
    knobs = {"cards.gath.grunt.power": 5}
    (row,) = sim.check_cards([], game="allure", knobs=knobs, games=4).to_dict("records")
    assert (row["name"], row["played"] > 0) == ("Grunt", True)


def test_a_list_shows_a_card_with_its_knobs():
    shown = talus("list", "cards", "burn", "--set", "cards.phoenix-elves.burn.wounds=4", "--json")
    (burn,) = (row for row in json.loads(shown.stdout) if row["name"] == "Burn")
    assert "deal 4 wounds" in burn["reads_as"]
