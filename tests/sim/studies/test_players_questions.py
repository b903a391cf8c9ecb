"""A rate against a field, the odds from a position, and a deck from one's own cards."""

import tomllib

import pytest
from coins import PLAIN
from commands import talus

import sim

DUEL = PLAIN | {"game": "coin-duel"}
ELVES = 'faction = "Shadow Elves"\nboard = [{ square = "c1", card = "Selundar", side = "player" }, '
# The last of the horde stands one step from the bottom row, beside a Swordsman of attack 2.
LAST_BLOW = ELVES + (
    '{ square = "f3", card = "Swordsman", side = "player" }, '
    '{ square = "f2", card = "Skeletal Archer", side = "horde" }]\n'
)
NO_RETURN = {"horde.cards.skeletal-archer.ability": "none", "moves_per_turn": 0}
BLOW = {"knobs": NO_RETURN | {"cards.shadow-elves.swordsman.attack": 1}, "threads": 1}


@pytest.mark.parametrize(
    ("field", "rate"),
    [({"Red": 3, "blue": 1}, 0.75 * 0.56 + 0.25 * 0.42), ("even", (0.5 + 0.56 + 0.42) / 3)],
)
def test_a_field_weighs_the_opponents(field, rate):
    """Plain is worth 0, Red -60 thousandths and Blue 80."""
    (row,) = sim.run(**DUEL, field=field, games="40k").itertuples()
    assert row.opponent == "the field"
    assert row.ci_low < rate < row.ci_high < row.ci_low + 0.012


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("faction,share\nRed,lots", "f.csv: row 2: share: 'lots' is no share"),
        ("faction,share\nRed,50%\nBlue,50", "f.csv: some shares have a % sign"),
        ("faction,share\nGreen,1", "f.csv: row 2: unknown faction 'Green'"),
        ("faction,share\nRed,0", "f.csv: no deck has a share above 0"),
    ],
)
def test_a_faulty_field_is_refused(text, error, tmp_path):
    (tmp_path / "f.csv").write_text(text)
    words = "run", "--game", "coin-duel", "--policy", "idle", "--field", "f.csv"
    assert error in talus(*words, cwd=tmp_path, status=2).stderr


@pytest.mark.usefixtures("no_charts")
def test_the_odds_from_a_position_are_those_of_its_die(tmp_path):
    """One die hits on 3 or more (B15). Without a hit, the Archer breaks through."""
    (path := tmp_path / "p.toml").write_text(LAST_BLOW)
    row = sim.run(position=path, policy="idle", games=600, out=tmp_path / "out", **BLOW).iloc[0]
    best, *others = row.actions
    assert (row.wins, best["action"], others[0]["win_rate"]) == (0, "attack f3 f2", 0)
    assert best["ci_low"] < 4 / 6 < best["ci_high"]

    change = sim.compare(position=path, policy="heuristic", tweak={"hit_on": 6}, games=600, **BLOW)
    assert change.ci_low[0] < 1 / 6 - 4 / 6 < change.ci_high[0]

    path.write_text(LAST_BLOW + 'actions = ["attack f3 f2"]\n[dice]\nattack = [1]')
    assert sim.run(position=path, policy="heuristic", games=50, **BLOW).wins[0] == 0
    with pytest.raises(sim.InputError, match="question"):
        sim.run(position=path, policy="idle", games=600, out=tmp_path / "out", **BLOW)
    path.write_text(LAST_BLOW + 'actions = ["attack f3 f2"]')
    planned = sim.run(position=path, policy="idle", games=600, **BLOW)
    assert planned.wins[0] == round(600 * best["win_rate"])


@pytest.mark.parametrize(("own", "other"), [("first", "second"), ("second", "first")])
def test_a_position_of_two_players_is_that_of_the_one_who_starts(tmp_path, own, other):
    """One sword die, with 5 faces of 6, ends it. Else inaction kills the idle player first."""
    (path := tmp_path / "p.toml").write_text(f"""
        starts = "{own}"
        board = [
          {{ square = "a1", card = "Tacullu", side = "{own}", damage = 12 }},
          {{ square = "d4", card = "Royal Guardian", side = "{own}" }},
          {{ square = "d5", card = "Queen Maldaria", side = "{other}", damage = 8 }},
        ]""")
    given = {"game": "second-edition", "position": path, "policy": "idle", "games": 600}
    knobs = {"cards.phoenix-elves.royal-guardian.strength": 1}
    row = sim.run(**given, knobs=knobs).iloc[0]
    assert (row.faction, row.opponent, row.wins) == ("Breakers", "Phoenix Elves", 0)
    assert "first_player_rate" not in row
    path.write_text(path.read_text() + '\nactions = ["attack d4 d5"]')
    row = sim.run(**given, knobs=knobs | {"inaction_damage": 0, "turn_limit": 3}).iloc[0]
    assert row.ci_low < 5 / 6 < row.ci_high
    assert row.outcomes == {"win": row.wins, "loss": 0, "turn_limit": 600 - row.wins}


def test_a_position_of_eternal_follows_its_plan(tmp_path):
    """Eremot has 1 health and nothing that can block the Windflyer, which flies (E27)."""
    position = (
        'eremot_health = 1\nhealth = 1\nhand = ["Yeti Windflyer"]\nforge = ["Lumbering Gruan"]\n'
    )
    (path := tmp_path / "p.toml").write_text(position)
    given = {"game": "eternal", "position": path, "policy": "idle", "games": 20, "threads": 1}
    row = sim.run(**given).iloc[0]
    assert {a["action"]: a["win_rate"] for a in row.actions} == {
        "play Yeti Windflyer": 1,
        "pass": 0,
    }
    path.write_text(position + 'actions = ["play Yeti Windflyer"]')
    assert sim.run(**given).win_rate[0] == 1


def test_the_best_deck_keeps_to_the_collection_and_to_what_is_kept(tmp_path):
    """Gold is worth most and is not owned. The Curse is worth least, and is kept."""
    (path := tmp_path / "owned.txt").write_text("Red Silver Copper Curse Dud Dud Dud")
    given = PLAIN | {"faction": "Red", "games": 500}
    table = sim.optimize(**given, collection=path, keep="curse")
    assert sorted(table.deck_text[0].split()[1:]) == ["Copper", "Curse", "Dud", "Silver"]
    with pytest.raises(sim.InputError, match="--keep Gold: the collection has none"):
        sim.optimize(**given, collection=path, keep="gold")


def test_a_collection_may_be_larger_than_a_deck_and_picks_its_factions(tmp_path):
    lines = [
        "Selundar",
        "Vlox",
        "10x Swordsman",
        "10x Scout",
        "2x Ranger",
        "99x Gunner",
        "99x Thief",
    ]
    (path := tmp_path / "owned.txt").write_text(
        "\n".join([*lines, "Hydrake", "Malidala", "Xaserbane"])
    )
    table = sim.optimize(collection=path, policy="random", games=2, budget=300, threads=1)
    assert table.faction.tolist() == ["Shadow Elves"]
    commons = tomllib.loads(table.deck_text[0])["commons"]
    assert commons.keys() <= {"Swordsman", "Scout", "Ranger"}
    assert commons.get("Ranger", 0) <= 2
    assert sum(commons.values()) == 18
