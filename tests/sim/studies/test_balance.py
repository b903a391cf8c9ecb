"""Balancing and levels, on coins whose odds follow from their knobs."""

import tomllib

import pytest
from coins import DECKS, KNOBS, PLAIN, Coins
from commands import talus

import sim
from sim.base.knobs import Integer, Knob
from sim.base.names import Names
from sim.batch.defaults import ASIDE
from sim.contract.registry import find_game
from sim.lab.knob_ranges import read_ranges
from sim.lab.lineup import line_up

STEP = {"Copper": 10, "Curse": 150, "Silver": 100, "Dud": 40}  # thousandths, for a copy's power
POWERS = {f"cards.{card.lower()}.power": card for card in STEP}
IDLE = {"policy": "idle", "threads": 1}


@pytest.fixture
def powers(monkeypatch):
    """Each card has a power of 5, and each point more adds its step. Every deck holds a Dud."""
    knobs = [*KNOBS, *(Knob(name, 5, Integer(0, 9), "", is_per_card=True) for name in POWERS)]

    def odds(variant, deck):
        cards = deck.cards if deck else ()
        return sum(STEP[c] * (variant[f"cards.{c.lower()}.power"] - 5) for c in cards)

    def set_up(game, variant, deck, opponent=None, plain=Coins.set_up):
        setup = plain(game, variant, deck, opponent)
        setup.record.odds += odds(variant, setup.deck) - odds(variant, opponent)
        return setup

    def numbers(game, setup):
        return {k: setup.variant[k] for k, card in POWERS.items() if card in setup.deck.cards}

    monkeypatch.setattr(Coins, "knobs", lambda *_: Names("knob", {k.name: k for k in knobs}))
    monkeypatch.setattr(Coins, "set_up", set_up)
    monkeypatch.setattr(Coins, "numbers_in_play", numbers)


@pytest.mark.usefixtures("powers", "no_charts")
def test_each_deck_gets_the_one_change_of_its_own_that_evens_it(tmp_path, played):
    """Red is at 20% and Blue at 34%; Plain, at 26%, has no card of its own."""
    out, given = tmp_path / "out", {"game": "coins", "knobs": {"chance": 260}, **IDLE}
    table = sim.balance(**given, out=out, target="52%").set_index("faction")
    assert table.settings.to_dict() == {
        "Plain": {},
        "Red": {"cards.curse.power": "7"},
        "Blue": {"cards.silver.power": "7"},
    }
    assert table.changes["Red"] == ["Curse: power 5 to 7"]
    assert table.verdict["Plain"] == "out of reach"
    assert table.win_rate.tolist() == pytest.approx([0.26, 0.5, 0.54], abs=0.035)
    assert "Red\n  Curse: power 5 to 7\n" in (out / "changes.txt").read_text()
    assert all(span.start >= ASIDE or span.stop <= 2000 for span in played)

    played.clear()
    assert sim.balance(**given, out=out, target="52%").win_rate.tolist() == list(table.win_rate)
    assert not played
    again = sim.run(game="coins", rules=out / "rules.toml", games=2000, **IDLE)
    assert again.set_index("faction").wins.to_dict() == table.wins.to_dict()


@pytest.mark.usefixtures("powers")
def test_a_change_that_later_ones_made_needless_is_taken_back(monkeypatch):
    """Red lacks 320 thousandths. The Curse's 150 come nearest first, but three times 100 do."""
    monkeypatch.setitem(STEP, "Copper", 50)
    vary = ["cards.curse.power=5..6", "cards.copper.power=5..9"]
    given = {"game": "coins", "faction": "Red", "knobs": {"chance": 240}, "games": 20_000}
    assert sim.balance(**given, vary=vary, **IDLE).settings[0] == {"cards.copper.power": "8"}


@pytest.mark.usefixtures("powers")
def test_two_players_are_evened_together_and_do_not_overshoot():
    """Blue leads Red by 140 thousandths, and with a power of 8 by 440."""
    sides = {"faction": ["Red", "Blue"], "opponent": ["Red", "Blue"]}
    table = sim.balance(game="coin-duel", knobs={"cards.silver.power": 8}, **sides, **IDLE)
    assert table.baseline.tolist() == pytest.approx([0.06, 0.94], abs=0.03)
    power = {k: int(v) for each in table.settings for k, v in each.items()}
    red = sum(
        n * STEP[c] * (power.get(f"cards.{c.lower()}.power", 5) - 5)
        for c, n in [("Copper", 2), ("Curse", 1)]
    )
    assert abs(140 + 100 * (power.get("cards.silver.power", 8) - 5) - red) <= 50


@pytest.mark.usefixtures("powers")
def test_a_large_field_is_raced_in_part_and_confirmed_whole(monkeypatch):
    """Only Red and Blue have cards of their own. The other four are worth 0."""
    for name in ("Grey", "Brown", "White"):
        monkeypatch.setitem(DECKS, name, DECKS["Plain"])
    knobs = {"cards.silver.power": 7, "cards.curse.power": 3}
    table = sim.balance(game="coin-duel", knobs=knobs, games=1000, **IDLE).set_index("faction")
    before = table.baseline[["Blue", "Red"]].tolist()
    assert before == pytest.approx([0.5 + 0.28 + 0.36 / 5, 0.5 - 0.36 - 0.28 / 5], abs=0.05)
    assert table.win_rate.tolist() == pytest.approx([0.5] * 6, abs=0.08)


def test_a_wildcard_takes_the_knobs_in_play_with_the_values_that_they_allow():
    lineup = line_up("solo", None, None, "cloaks", "idle")
    ranges = read_ranges(["Cards.Cloaks.*.life=0..2"], lineup[0].setup.variant, lineup)
    units = {card.name.lower() for card in lineup[0].setup.deck.cards if card.is_unit}
    assert ranges == {f"cards.cloaks.{unit}.life": [1, 2] for unit in units}
    for pattern, cause in (
        ("cards.nobody.*", "no knob matches"),
        ("cards.filth.*.life", "bears on"),
    ):
        assert cause in talus("balance", "--faction", "cloaks", "--vary", pattern, status=2).stderr


@pytest.mark.parametrize(
    ("game", "knob", "column"),
    [
        ("solo", "cards.cloaks.gunner.life", "life"),
        ("eternal", "cards.eager-owlet.strength", "strength"),
        ("allure", "cards.gath.cave-troll.health", "health"),
    ],
)
def test_the_changed_sheet_differs_in_just_that_cell(game, knob, column):
    game = find_game(game)
    before, after = (game.played_grid(game.variant(None, knobs)) for knobs in ({}, {knob: 7}))
    rows = zip(before, after, strict=True)
    cells = [
        (key, b)
        for old, new in rows
        for key, a, b in zip(before[0], old, new, strict=True)
        if a != b
    ]
    assert cells == [(column, 7)]


LEVELS = {"together": True, "target": ["easy", "normal", "hard"], "tolerance": "4%", **PLAIN}


@pytest.mark.usefixtures("no_charts")
@pytest.mark.parametrize("vary", [None, ["boost=-3..3", "nudge=-4..4"]])
def test_levels_are_ordered_in_every_knob_and_have_their_rules_files(vary, tmp_path):
    table = sim.calibrate(**LEVELS, knobs={"chance": 410}, vary=vary, out=tmp_path)
    assert table.level.tolist() == ["easy", "normal", "hard"]
    levels = [tomllib.loads((tmp_path / file).read_text())["knobs"] for file in table.rules_file]
    odds = [k["chance"] + 100 * k.get("boost", 0) + 20 * k.get("nudge", 0) for k in levels]
    assert odds == pytest.approx([750, 500, 250], abs=45)
    for knob in ("chance", "boost", "nudge"):
        values = [level.get(knob, 0) for level in levels]
        assert values == sorted(values, reverse=True)
    assert "Easy. Set boost to" in sim.write_report(tmp_path).read_text()


def test_a_level_takes_small_steps_where_a_large_one_would_overshoot_for_good():
    """From 50%, a boost of -3 gives 20% at once, and only nine nudges give 32%."""
    given = LEVELS | {"target": ["50%", "32%"], "tolerance": "3%", "games": 20_000}
    table = sim.calibrate(**given, vary=["boost=-3,0", "nudge=-9..0:3"])
    assert table.settings.tolist() == [{}, {"nudge": "-9"}]


@pytest.mark.parametrize("study", ["calibrate", "balance"])
def test_games_that_last_too_long_are_not_accepted(study):
    """A coin takes 5.5 turns on average, whatever its odds."""
    given = {"vary": "boost=-2..2", "knobs": {"chance": 300}, **PLAIN}
    short, long = (getattr(sim, study)(max_turns=turns, **given).verdict[0] for turns in (5, 6))
    assert (short, long) == ("too long", "on target")


def test_max_turns_takes_the_shorter_way_to_the_target():
    """Eremot can be made harder by its health, which takes longer, or by the player's."""
    vary = {"eremot_health": "25..65:10", "player_health": "4..25:3"}
    given = {"game": "eternal", "faction": "open", "policy": "heuristic", "games": 99, "threads": 1}
    row = sim.calibrate(**given, vary=vary, tolerance="12%", max_turns=9).iloc[0]
    assert row.mean_turns <= 9
    assert "player_health" in row.settings
