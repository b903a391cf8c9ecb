"""Skill as a dial, and as what a log of games gives back."""

import numpy as np
import pytest
from commands import talus

import sim
from sim.formats.game_logs import add_game, read_log
from sim.stats.skills import SKILLS, Record, fit_skill, rising_curve, surprise

ETERNAL = {"game": "eternal", "threads": 1}


@pytest.fixture
def no_stand_ins(monkeypatch):
    """Their check would play more games than these runs."""
    monkeypatch.setattr("sim.lab.study.mark_stand_ins", lambda *_: None)


@pytest.mark.usefixtures("no_stand_ins")
def test_win_rates_rise_with_skill_and_100_is_the_full_player():
    skills = [f"learned:skill={skill}" for skill in (0, 50, 100)]
    table = sim.run(**ETERNAL, faction="open", policy=[*skills, "learned"], games=150)
    low, middle, top, full = (table.set_index("policy").loc[p] for p in [*skills, "learned"])
    assert low.wins < middle.wins < top.wins
    assert (top.outcomes, top.mean_turns) == (full.outcomes, full.mean_turns)


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ("learned:skill=101", "from 0 to 100"),
        ("heuristic:skill=5", "has no dial of skill"),
        ("learned:skill=5:budget=4", "either a skill or a budget"),
    ],
)
def test_a_skill_that_cannot_be_is_refused(policy, cause):
    assert cause in talus("run", "--game", "eternal", "--policy", policy, status=2).stderr


@pytest.mark.usefixtures("no_stand_ins")
def test_a_simulated_log_gives_its_skills_back_and_shows_a_planted_gap():
    """Half of Bo's games are logged as `scion`, but were played under the easier `standard`."""
    log = []
    for player, skill, rules in (
        ("Ann", 20, "standard"),
        ("Bo", 70, "standard"),
        ("Bo", 70, "scion"),
    ):
        policy = f"learned:skill={skill}"
        wins = sim.run(**ETERNAL, faction="open", policy=policy, games=120, seed=9).wins[0]
        results = ["win"] * wins + ["loss"] * (120 - wins)
        log += [{"player": player, "faction": "Open", "rules": rules, "result": r} for r in results]
    fair = sim.playtests(log[:240], **ETERNAL, games=200).set_index("player")
    assert fair.skill_low["Ann"] <= 20 <= fair.skill_high["Ann"] < 70
    assert 20 < fair.skill_low["Bo"] <= 70 <= fair.skill_high["Bo"]
    setups = sim.playtests(log, **ETERNAL, games=100).attrs["setups"]
    assert (setups[1]["rules"], setups[1]["verdict"]) == ("scion", "people win more")


@pytest.mark.parametrize(("skill", "games"), [(10, 20), (50, 20), (50, 300), (90, 100)])
def test_the_interval_holds_the_true_skill_though_the_curve_is_simulated(skill, games):
    chance, held, knots = np.random.default_rng(skill), 0, np.arange(0, 101, 20)
    true = 0.85 - 0.6 * (1 - SKILLS / 100) ** 1.5
    for _ in range(400):
        curve = rising_curve(knots, chance.binomial(300, true[knots]), [300] * 6)
        fit = fit_skill([Record(curve, 300, games, chance.binomial(games, true[skill]))])
        held += fit.low <= skill <= fit.high
    assert held >= 0.92 * 400


def test_the_games_wanted_and_the_surprise_follow_from_arithmetic():
    fit = fit_skill([Record(0.25 + SKILLS / 200, 1e9, 40, 20)])
    assert (fit.skill, fit.games_wanted) == (50, 385)  # 1.96^2 * 0.25 / 0.05^2
    assert surprise([0.5] * 4, 4) == pytest.approx(2 / 16)


PEOPLES = (
    "Spring games\r\n\r\nWho;Date;Faction;Won?;Turns\r\nZo\xeb;1.2.;the Cloaks;Yes;12,0\r\n"
    "Al;;Filth;L (breach);?\r\nAl;;Filth;;\r\nTotal;;;1;"
)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_log_is_read_and_added_to_as_people_keep_it(encoding, tmp_path):
    (path := tmp_path / "log.csv").write_bytes(before := PEOPLES.encode(encoding))
    add_game(path, {"player": "Zo\xeb", "faction": "Benders", "result": "loss", "turns": 3})
    assert path.read_bytes().startswith(before)
    games = [(g.cells["player"], g.cells["faction"], g.is_won, g.turns) for g in read_log(path)]
    assert games == [
        ("Zo\xeb", "the Cloaks", True, 12),
        ("Al", "Filth", False, None),
        ("Zo\xeb", "Benders", False, 3),
    ]
    with pytest.raises(sim.InputError, match="needs a column for rules"):
        add_game(path, {"faction": "Filth", "result": "win", "rules": "streamlined"})


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("faction,result\nCloaks,maybe", "log.csv: row 2: result: 'maybe' is neither"),
        ("faction,result\nCloaks,1-2", "log.csv: row 2: result: '1-2' is neither"),
        ("faction,result\nCloks,win", "log.csv: row 2: unknown faction 'Cloks'. Did you mean"),
        ("player,result\nAnn,win", "log.csv: row 2: faction: missing"),
        ("faction,result,rules\nCloaks,win,v2", "log.csv: row 2: unknown preset 'v2'"),
        ("faction,score\nCloaks,3", "log.csv: no row names the columns"),
    ],
)
def test_a_faulty_log_is_refused_with_its_place(text, error, tmp_path):
    (tmp_path / "log.csv").write_text(text)
    assert error in talus("playtests", "log.csv", cwd=tmp_path, status=2).stderr
