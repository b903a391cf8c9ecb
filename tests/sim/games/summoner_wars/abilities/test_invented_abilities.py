"""Users' own mechanisms: played, or refused with a reason, and never a broken game."""

import random
import re
from pathlib import Path

import pytest
from checked_games import games_finished
from games import FACTIONS
from random_abilities import Inventor, card_file, invented_files

import sim
from sim.ai.players import find_player
from sim.batch.game_loop import Match
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.abilities import schema
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb
from sim.stats.totals import Tally

DOCS = Path(__file__).parents[5] / "docs"
KNOBS = {"breaches_allowed": 100, "starting_magic": 12, "walls_kept": 2, "turn_limit": 12}


@pytest.mark.slow
@pytest.mark.parametrize("faction", FACTIONS)
def test_invented_abilities_keep_the_invariants(tmp_path, faction):
    rounds, accepted = 4, 0
    for seed in range(rounds):
        files = list(invented_files(tmp_path, faction, Inventor(random.Random(f"{faction}{seed}"))))
        try:
            setup = SOLO.set_up(SOLO.variant(None, KNOBS, files), faction)
            for policy, games in (("random", 60), ("learned", 1), ("heuristic", 2)):
                played = Match(setup, find_player(policy, setup))
                assert games_finished(played, games) == games
            assert played.play(0, 0, 4) == sum((played.play(0, n, 1) for n in range(4)), Tally())
        except sim.InputError:
            continue
        accepted += 1
    assert accepted >= rounds / 2


@pytest.mark.parametrize(
    ("mechanism", "message"),
    [
        ({"trait": "extra_dise", "dice": 1}, "Did you mean extra_dice"),
        ({"trait": "extra_dice"}, "needs `dice`"),
        ({"trait": "precise", "dice": 1}, "`dice` does nothing in the trait precise"),
        ({"trait": "extra_dice", "dice": 99}, "Give 0 to 20"),
        ({"when": "destroys"}, "needs `steps`"),
        ({"when": "played", "steps": [{"do": "shuffle"}]}, "never happens to a unit"),
        ({"when": "destroys", "steps": [{"do": "wond"}]}, "Did you mean wound"),
        ({"when": "destroys", "steps": [{"do": "place"}]}, "needs `to`"),
        ({"trait": "passes", "which": {"of": "summoner"}}, "`of` needs a distance"),
        ({"trait": "passes", "which": {"ability": "Scavange"}}, "Did you mean Scavenge"),
        ({"trait": "silenced"}, "only a step can give"),
    ],
)
def test_a_mechanism_that_would_do_nothing_is_refused(tmp_path, mechanism, message):
    path = card_file(tmp_path / "cards.toml", "Shadow Elves", {"Scout": [mechanism]})
    with pytest.raises(sim.InputError, match=f"cards.toml.*Scout.*{message}"):
        SOLO.variant(None, None, [path])


def test_abilities_that_never_end_are_bad_input(tmp_path):
    steps = [{"do": "prevent"}, {"do": "wound", "wounds": 1}]
    mechanisms = {"Selundar": [{"when": "about_to_be_wounded", "steps": steps}]}
    path = card_file(tmp_path / "cards.toml", "Shadow Elves", mechanisms)
    with pytest.raises(sim.InputError, match=r"Shadow Elves, seed 0, game \d+: .* Limit the"):
        sim.run(faction="Shadow Elves", policy="random", games=100, card_files=path)


def test_the_default_player_plays_the_manuals_champion():
    files = {
        "deck": DOCS / "examples/stormcaller-deck.toml",
        "card_files": DOCS / "examples/stormcaller.toml",
    }
    (cards,) = sim.run(**files, games=100, cards=True)["cards"]
    champion = next(card for card in cards if card["card"] == "Stormcaller")
    assert min(champion["played"], champion["used"], champion["kills"]) > 25


def test_the_manual_names_every_word():
    pages = "".join((DOCS / page).read_text() for page in ("cards.md", "second-edition.md"))
    prose = re.sub(r"```.*?```", "", pages, flags=re.S)
    written = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", prose))))
    models = (schema.Cards, schema.Condition, schema.Step, schema.Mechanism)
    words = {field.alias or key for model in models for key, field in model.model_fields.items()}
    words |= {code.name.lower() for code in (*Hook, *Verb)} - {"end"}
    assert words - written == set()
