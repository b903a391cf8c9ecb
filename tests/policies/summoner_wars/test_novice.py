import shutil
from pathlib import Path

import pytest
from duels import PRESETS, duel
from games import FACTIONS, match

import sim
from policies.summoner_wars import novice


@pytest.mark.parametrize("faction", FACTIONS)
def test_it_destroys_more_of_the_horde_than_random_and_less_than_the_heuristic(faction):
    low, middle, high = (
        match(faction, policy).play(0, 0, 20).progress
        for policy in ("random", "novice", "heuristic")
    )
    assert 2 * low < middle < high


@pytest.mark.parametrize("rules", PRESETS)
def test_it_beats_random_in_duels_and_ends_nearly_all_its_own(rules):
    def played(other):
        pairs = zip(FACTIONS, FACTIONS[1:] + FACTIONS[:1], strict=True)
        return [duel(*pair, "novice", rules=rules, other=other).play(0, 0, 5) for pair in pairs]

    assert min(tally.wins for tally in played("random")) >= 9
    assert sum(tally.outcomes[2] for tally in played("novice")) < 16


@pytest.mark.parametrize("game", [{}, {"game": "duel", "opponent": "Filth"}])
def test_a_copy_of_its_file_plays_the_same_games_with_or_without_njit(tmp_path, game):
    copy, plain = Path(shutil.copy(novice.__file__, tmp_path)), tmp_path / "plain.py"
    plain.write_text(copy.read_text().replace("@njit", ""))
    table = sim.run(**game, faction="Benders", policy=["novice", copy, plain], games=4, cards=True)
    first, *others = table[["mean_turns", "outcomes", "cards"]].to_dict("records")
    assert others == [first, first]
