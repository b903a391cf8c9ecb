import math

import pytest
from coins import PLAIN

import sim
from sim.stats.intervals import bonett_price

ELVES = {"faction": "Shadow Elves", "policy": "random", "threads": 1}


def one(table):
    (row,) = table.itertuples()
    return row


def test_bonett_and_price_by_their_own_formula():
    games, gained, lost = 200, 9, 2
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    reach = 1.959964 * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    ends = bonett_price(games, gained - lost, gained + lost, 1)
    assert ends == pytest.approx((up - down - reach, up - down + reach), abs=1e-8)


@pytest.mark.parametrize("more", [{}, {"metric": "fine"}, {"game": "coin-duel"}])
def test_a_tweak_that_changes_nothing(more):
    row = one(sim.compare(tweak={"idle": True}, games=600, **PLAIN | more))
    assert (row.delta, row.identical, row.verdict) == (0, True, "cannot tell")
    assert row.ci_low < 0 < row.ci_high


def test_both_sides_are_the_runs_of_their_set_ups():
    shared = PLAIN | {"games": 3000, "seed": 5}
    row = one(sim.compare(knobs={"nudge": 1, "boost": 1}, tweak={"BOOST": -1}, **shared))
    assert row.baseline == one(sim.run(knobs={"nudge": 1, "boost": 1}, **shared)).win_rate
    assert row.tweaked == one(sim.run(knobs={"nudge": 1, "boost": -1}, **shared)).win_rate
    assert row.ci_low < -0.2 < row.ci_high
    assert (row.verdict, row.tweak, row.games) == ("lower", "boost=-1", 3000)


def test_pairing_narrows_the_interval():
    """Only the 2% of games between the two odds differ."""
    row = one(sim.compare(tweak={"nudge": 1}, games=10_000, **PLAIN))
    assert row.ci_high - row.ci_low == pytest.approx(2 * 1.96 * math.sqrt(0.02 / 10_000), rel=0.15)


@pytest.mark.parametrize(
    ("tweak", "gain"),
    [
        ({"tweak_rules": "kind"}, 0.2),
        ({"swap": {"dud": "Gold"}}, 0.15),
        ({"swap": ["2x Dud=Silver", "Dud = Curse"]}, 0.06),
        ({"tweak_deck": "Blue"}, 0.08),
        ({"tweak_policy": "random", "knobs": {"reward": 200}}, 0.1),
        ({"tweak_rules": "kind", "tweak": {"nudge": -5}, "swap": "Dud=Copper"}, 0.12),
    ],
)
def test_every_kind_of_tweak(tweak, gain):
    row = one(sim.compare(games="40k", **PLAIN | tweak))
    assert row.delta == pytest.approx(gain, abs=0.008)


def test_a_swap_finds_the_factions_that_hold_the_card():
    table = sim.compare(swap="Curse=Dud", games=10, **PLAIN | {"faction": None})
    assert list(table.faction) == ["Red"]


def test_a_duel_has_a_row_for_each_named_opponent_or_one_for_the_field():
    duel = PLAIN | {"game": "coin-duel", "swap": "Dud=Gold", "games": "30k"}
    named = sim.compare(opponent=["Red", "Blue"], **duel)
    assert list(named.opponent) == ["Red", "Blue"]
    assert list(named.baseline) == pytest.approx([0.56, 0.42], abs=0.01)
    field = one(sim.compare(**duel))
    assert (field.opponent, field.delta) == ("the field", pytest.approx(0.15, abs=0.01))


def test_among_many_rows_a_narrow_lead_is_only_perhaps():
    """Seven wins gained and none lost are 7 / sqrt(9) = 2.33 deviations; three rows need 2.39."""
    for seed in range(50):
        shared = PLAIN | {"game": "coins", "tweak": {"chance": 508}, "games": 1000, "seed": seed}
        alone = one(sim.compare(**shared))
        if round(alone.delta * 1000) == 7:
            among = sim.compare(**shared | {"faction": None}).set_index("faction")
            assert (alone.verdict, among.verdict["Plain"]) == ("higher", "perhaps higher")
            return
    pytest.fail("no seed had such a lead")


def test_a_metric_tells_variants_apart_where_nobody_wins():
    shared = ELVES | {"tweak": {"horde.steps": 1}, "games": 200}
    wins, turns = one(sim.compare(**shared)), one(sim.compare(metric="Turns", **shared))
    assert (wins.baseline, wins.tweaked, wins.verdict) == (0, 0, "cannot tell")
    assert (turns.metric, turns.verdict) == ("turns", "higher")


def test_retuning_fits_each_side_to_its_own_rules(played):
    """Boldness costs 20 points in the baseline and gains 20 after the tweak."""
    shared = PLAIN | {"policy": "gambler", "knobs": {"reward": -200}, "games": "20k"}
    plain = one(sim.compare(tweak={"reward": 200}, **shared))
    tuned = one(sim.compare(tweak={"reward": 200}, retune_games="40k", **shared))
    assert (plain.baseline, plain.tweaked) == pytest.approx((0.4, 0.6), abs=0.015)
    assert (tuned.baseline, tuned.tweaked) == pytest.approx((0.5, 0.7), abs=0.025)
    assert (plain.weights_source, tuned.weights_source) == ("untuned", "retuned")
    assert sum(len(span) for span in played if span.start >= 10**12) == 2 * 38_400
    assert one(sim.compare(tweak={"idle": True}, retune_games=4000, **shared)).identical


def test_precision_stops_each_row_when_it_is_reached():
    table = sim.sweep(vary={"chance": [20, 500]}, precision="1%", **PLAIN)
    assert ((table.ci_high - table.ci_low) / 2 <= 0.01).all()
    needed = [1.96**2 * rate * (1 - rate) / 0.01**2 for rate in (0.02, 0.5)]
    assert list(table.games) == pytest.approx(needed, rel=0.5)


def test_games_limit_a_precision(caplog):
    assert one(sim.run(precision="0.1%", games=777, **PLAIN)).games == 777
    assert "ran out" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "nothing to compare"),
        ({"tweak": {"horde.wav": 1}}, "Did you mean horde.wave"),
        ({"swap": "Malidala"}, "OLD=NEW"),
        ({"swap": "Gror=Kuldrid"}, "has no 'Gror' to replace"),
        ({"swap": "7x Scout=Ranger"}, "has no 'Scout' to replace"),
        ({"swap": "Malidala=Kuldird"}, "Did you mean Kuldrid"),
        ({"swap": "Malidala=Hydrake"}, "2 copies of the champion Hydrake"),
        ({"swap": "horde:Dragos=Shadows"}, "Shadows is no unit"),
        ({"swap": "Scout=Ranger", "precision": 0.5}, "such as 0.5%"),
        ({"swap": "Scout=Ranger", "precision": "nan"}, "with its % sign"),
        ({"swap": "Scout=Ranger", "precision": "1%", "metric": "turns"}, "unit of turns"),
        ({"swap": "Scout=Ranger", "metric": "horde"}, "Did you mean horde_left"),
        ({"swap": "Scout=Ranger", "retune": True}, "random has no weights"),
        ({"swap": "Scout=Ranger", "per_game": True}, "Add --out"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, message, played):
    with pytest.raises(sim.InputError, match=message):
        sim.compare(**ELVES | arguments)
    assert not played


def test_a_misspelt_keyword():
    with pytest.raises(TypeError, match=r"compare\(\) got an unexpected keyword argument 'gmaes'"):
        sim.compare(tweak={"idle": True}, gmaes=5, **PLAIN)


def test_a_swap_takes_long_names_and_a_formulas(tmp_path):
    """Cards that differ in name alone play the same games."""
    old, new = "=1+1 " + "o" * 50, "$x$ " + "n" * 50
    card = '[[card]]\nname = "{}"\ntype = "unit"\npool = "starter"\nstrength = 1\ncopies = {}\n'
    (tmp_path / "cards.toml").write_text(card.format(old, 1) + card.format(new, 0))
    game = {"game": "eternal", "faction": "open", "card_files": tmp_path / "cards.toml"}
    table = sim.compare(swap=f"{old}={new}", policy="idle", games=20, allow_illegal=True, **game)
    assert one(table).delta == 0


def test_the_interval_of_a_count_stops_at_zero_and_that_of_a_lead_does_not():
    """Idle players kill no hero, and earn the same."""
    short = {"game": "allure", "faction": "Gath", "opponent": "Gath", "knobs": {"turn_limit": 1}}
    deaths, lead = (
        sim.run(**short, policy="idle", games=20, metric=metric).iloc[0]
        for metric in ("hero_deaths", "first_player_lead")
    )
    assert deaths["mean_low"] == deaths["mean"] == 0 < deaths["mean_high"]
    assert lead["mean_low"] < lead["mean"] == 0 < lead["mean_high"]
