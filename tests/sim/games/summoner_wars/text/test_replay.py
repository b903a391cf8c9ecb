"""Replays tell the games that batches play, in the notation that positions take."""

import re
from pathlib import Path

import pytest
from duels import PRESETS, duel
from games import FACTIONS, Table, match
from recordings import check_recording, lines_of

from sim.base.names import fold
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.engine.actions import PASS
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.state import Operation
from sim.games.summoner_wars.scenario import starting_table
from sim.games.summoner_wars.text.notation import parse, phrase_of
from sim.games.summoner_wars.text.written_actions import Follower

RECORDED = Path(__file__).parent / "recorded"
LONG_GAMES = {"breaches_allowed": 100, "starting_magic": 20}


@pytest.mark.parametrize("policy", ["random", "heuristic"])
@pytest.mark.parametrize("faction", FACTIONS)
def test_a_replay_ends_as_the_batch_game_did(faction, policy):
    played = match(faction, policy)
    for index in range(5, 15):
        tally = played.play(3, index, 1)
        outcome = SOLO.outcomes[tally.outcomes.index(1)]
        assert f"Outcome: {outcome} on turn {tally.turns}:" in lines_of(played, 3, index)[-1]


@pytest.mark.parametrize("faction", FACTIONS)
def test_every_printed_action_reads_back_as_itself(faction):
    driver = Table(faction, knobs=LONG_GAMES)
    table = starting_table(driver.match.setup.variant, faction)
    driver.game = table.game
    verbs = set()
    for index in range(40):
        driver.deal(index)
        while not table.game.outcome:
            action = driver.choose(table.game)
            if action != PASS or top_frame(table.game).operation != Operation.TURN:
                text = str(phrase_of(table, action))
                read_back, _ = Follower(table, [parse(text)]).next_action()
                assert str(phrase_of(table, read_back)) == text
                verbs.add(text.split()[0])
            driver.step(action)
    assert verbs >= {"start", "summon", "play", "move", "attack", "use", "choose", "build", "pass"}


def test_a_replay_shows_the_board_and_the_dice():
    text = "\n".join(lines_of(match("Guild Dwarves", "heuristic"), 0, 0))
    assert re.search(r"\n [1-4] .*Oldin 6", text)
    assert re.search(r"enters, rolls [1-6]", text)
    assert re.search(r"attacks .*, rolls [1-6]", text)


@pytest.mark.parametrize("policy", ["random", "heuristic"])
@pytest.mark.parametrize("faction", FACTIONS)
def test_a_duels_replays_end_as_the_seed_did(faction, policy):
    for rules in PRESETS:
        played = duel(
            faction, FACTIONS[FACTIONS.index(faction) - 5], policy, {"turn_limit": 30}, rules
        )
        first, second = (lines_of(played, 3, index)[-1] for index in (8, 9))
        wins = ("first player wins" in first) + ("second player wins" in second)
        tally = played.play(3, 4, 1)
        turns = sum(int(re.search(r"turn (\d+)", last)[1]) for last in (first, second))
        assert (wins, turns) == (tally.wins, tally.turns)


@pytest.mark.parametrize("faction", FACTIONS)
def test_recorded_games(faction):
    check_recording(RECORDED, fold(faction), match(faction, knobs={"starting_magic": 8}))


@pytest.mark.parametrize(
    ("rules", "pairing"),
    [("classic", ("Benders", "Tundra Orcs")), ("streamlined", ("Swamp Orcs", "Filth"))],
)
def test_recorded_duels(rules, pairing):
    knobs = {"starting_magic": 8, "turn_limit": 5}
    check_recording(RECORDED, f"{DUEL.name}-{rules}", duel(*pairing, knobs=knobs, rules=rules))
