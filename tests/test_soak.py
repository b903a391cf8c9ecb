"""Twenty million random games, with bounds checks and the invariants on: `make soak`."""

import contextlib
import random

import pytest
from checked_games import games_finished
from eremot import PLANS, match
from extremes import PLENTY, Trial, deck_for, ends, random_trial, trial_of
from random_abilities import Inventor, invented_files
from random_eternal_cards import invented_card

from sim import InputError
from sim.ai.players import Rival, find_player
from sim.batch.game_loop import Match
from sim.games.allure import ALLURE
from sim.games.eternal import ETERNAL
from sim.games.eternal.engine.abilities import EndlessError
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.second.game import SECOND

PARTS = 8  # of each test, so that the cores share them
# Under the usual rules, the decks of a part and the games of each. Then those of an unusual set-up.
DECKS = {
    SOLO: (100, 22_000),
    DUEL: (60, 400),
    SECOND: (60, 600),
    ETERNAL: (18, 12_000),
    ALLURE: (30, 100),
}
UNUSUAL_GAMES = {SOLO: 60, DUEL: 8, SECOND: 20, ETERNAL: 100, ALLURE: 3}
pytestmark = [pytest.mark.soak, pytest.mark.parametrize("part", range(PARTS))]
every_game = pytest.mark.parametrize("game", DECKS, ids=lambda game: game.name)


@pytest.fixture
def play(record_property):
    """Plays a match's games, and notes their number for the summary."""

    def play(match, games, seed, what):
        try:
            assert games_finished(match, games, seed) == games
        except Exception as error:
            error.add_note(f"{match.player.name}, seed {seed}: {what}")
            raise
        record_property(match.setup.game.name, games)

    return play


@every_game
def test_random_legal_decks(play, game, part):
    chance, (decks, games) = random.Random(part), DECKS[game]
    for seed in range(part * decks, (part + 1) * decks):
        rules = chance.choice(list(game.presets))
        trial = Trial(game, rules, {}, [deck_for(game, chance) for _ in range(game.seats)])
        at_random, with_care = trial.matches(["random", "learned"])
        play(at_random, games, seed, trial)
        play(with_care, 4, seed, trial)  # only a good player gets to a game's later parts


@every_game
def test_every_knob_at_both_ends(play, game, part):
    for seed, knob in list(enumerate(game.knobs().values()))[part::PARTS]:
        chance = random.Random(f"{knob.name} {seed}")
        for value in ends(knob, chance, game):
            trial = trial_of(game, knob, value, chance)
            try:
                (at_random,) = trial.matches(["random"])
            except InputError:
                # Not every card can have every ability, nor the boxed decks every end.
                assert knob.name.endswith(".ability") or game is SECOND, trial
                continue
            play(at_random, UNUSUAL_GAMES[game], seed, trial)


@every_game
def test_mixtures_of_knobs(play, request, game, part):
    for seed in range(1000 + part, 1400, PARTS):
        trial = random_trial(game, random.Random(seed))
        try:
            (at_random,) = trial.matches(["random"])
        except InputError:
            continue
        play(at_random, UNUSUAL_GAMES[game], seed, trial)
    assert request.node.user_properties, "all were refused"


@pytest.mark.parametrize("game", [SOLO, DUEL], ids=lambda game: game.name)
def test_invented_abilities(play, request, tmp_path, game, part):
    for seed in range(1000 + part, 1400, PARTS):
        chance = random.Random(seed)
        faction = chance.choice(list(game.factions()))
        files = list(invented_files(tmp_path, faction, Inventor(chance)))
        knobs = PLENTY[game] | {"turn_limit": 12}
        # Abilities that set each other off for ever are refused as they do so.
        with contextlib.suppress(InputError):
            variant, sides = game.variant(None, knobs, files), [faction, "Fallen Kingdom"]
            setup = game.set_up(variant, *sides[: game.seats])
            player = find_player("random", setup)
            rival = Rival(player, setup) if game is DUEL else None
            texts = [file.read_text() for file in files]
            play(Match(setup, player, rival), 5 * UNUSUAL_GAMES[game], seed, texts)
    assert len(request.node.user_properties) >= 25, "most were refused"


def test_invented_cards_of_eternal(play, request, part):
    for seed in range(1000 + part, 1400, PARTS):
        chance = random.Random(seed)
        cards = [invented_card(f"Card {number}", chance) for number in range(10)]
        played = match(chance.choice(PLANS), "random", cards=cards)
        with contextlib.suppress(EndlessError):
            play(played, 5 * UNUSUAL_GAMES[ETERNAL], seed, cards)
    assert len(request.node.user_properties) >= 25, "most were refused"
