"""Whole games of the second edition: what always holds, and how users meet it."""

import random
from collections.abc import Callable
from pathlib import Path

import playing
import pytest
from commands import talus, talus_json
from invariants import check_second
from inventions import write_toml
from recordings import check_recording
from second_edition import played

import sim
from sim import InputError
from sim.base.errors import RunawayError
from sim.base.names import fold
from sim.games.summoner_wars import DUEL
from sim.games.summoner_wars.engine.actions import Kind, kind_of, number_of
from sim.games.summoner_wars.engine.state import Game
from sim.games.summoner_wars.second.decks import random_deck
from sim.games.summoner_wars.second.game import SECOND
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.notation import phrase_of
from sim.games.summoner_wars.text.walks import whole_walk
from sim.kernel.chance import derive, uniform_below
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.switches import switched_on

FACTIONS = list(SECOND.factions())
GAME = {"game": "second-edition", "threads": 1}
EXAMPLES = Path(__file__).parents[5] / "docs/examples"


@kernel
def play_checked(
    game: Game,
    deal: Callable[[Game, int, int], None],
    step: Callable[[Game, int], None],
    check: Callable[[Game], None],
    games: int,
) -> int:
    for index in range(games):
        deal(game, 0, index)
        for decision in range(100_000):
            # Mostly no pass, so that the board fills and the games last.
            first = (
                game.action_count > 1 and uniform_below(derive(game.policy_key, ~decision), 8) > 0
            )
            choice = first + uniform_below(
                derive(game.policy_key, decision), game.action_count - first
            )
            step(game, game.actions[choice if game.second.magic[game.seat] < 12 or first else 0])
            check(game)
            if game.outcome:
                break
        if not game.outcome:
            raise RunawayError("the game does not end")
    return games


_play_checked = switched_on(play_checked)


def test_random_games_with_mixed_decks_abilities_and_knobs_keep_the_invariants():
    chance, pool = random.Random(0), SECOND.built_in()
    units = [card for card in pool.all_cards() if card.is_unit]
    numbers = [k for k in SECOND.knobs().values() if hasattr(k.domain, "low") and not k.is_per_card]
    kernels, tried = (compiled(SECOND.deal), compiled(SECOND.step), compiled(check_second)), 0
    for number in range(160):
        retail = [SECOND.retail_deck(FACTIONS[n % 8], pool) for n in (number, number // 8)]
        decks = [random_deck(deck, pool, chance) for deck in retail] if number >= 64 else retail
        knobs = {
            "card_version": chance.choice(["printed", "adjusted"]),
            "friendly_fire": number % 3 == 0,
        }
        knobs |= {
            "starting_magic_first": 9,
            "starting_magic_second": 9,
            "inaction_damage": number % 2,
        }
        if number >= 64:
            knobs |= {
                k.name: chance.choice([k.domain.low, k.domain.high])
                for k in chance.sample(numbers, 2)
            }
            takers = chance.sample(
                [card for deck in decks for card in deck.cards if card.is_unit], 4
            )
            knobs |= {
                f"cards.{card.path}.ability": chance.choice(units).full_name for card in takers
            }
        try:
            setup = SECOND.set_up(SECOND.variant(None, {"turn_limit": 30} | knobs), *decks)
        except InputError:
            continue
        assert compiled(_play_checked)(setup.record, *kernels, 12) == 12, knobs
        tried += 1
    assert tried > 120


@pytest.mark.parametrize(
    ("first", "second"), [("Savanna Elves", "Vanguards"), ("Cave Goblins", "Breakers")]
)
def test_every_listed_move_is_a_legal_path(first, second):
    setup, chance = (
        SECOND.set_up(SECOND.variant(None, {"starting_magic_first": 9}), first, second),
        random.Random(0),
    )
    game, moves = setup.dealt(0, 0), 0
    table = Table(game, setup.cards)
    while not game.outcome and moves < 600:
        listed = game.actions[: game.action_count]
        for action in (each for each in listed if kind_of(each) == Kind.MOVE):
            path = phrase_of(table, action).squares
            written, steps = whole_walk(game, game.board[path[0]], path)
            assert (written & 0xFFFFFF, steps) == (action & 0xFFFFFF, number_of(action))
            moves += 1
        compiled(SECOND.step)(game, chance.choice(listed))
    assert moves > 100


def test_neither_editions_step_plays_the_others_record():
    record = SECOND.set_up(SECOND.variant(), "Breakers").dealt(0, 0)
    with pytest.raises(ValueError, match="other edition"):
        compiled(DUEL.step)(record, 0)


def test_results_say_that_a_layout_is_assumed_until_a_card_file_gives_it(tmp_path):
    options = GAME | {
        "policy": "random",
        "games": 2,
        "opponent": "Polar Dwarves",
        "faction": "Breakers",
    }
    assert sim.run(**options).unsourced[0] == {"layout": "assumed"}
    printed = talus("run", *(f"--{key}={value}" for key, value in options.items())).stdout
    assert "The starting layout is assumed for: Breakers." in printed
    assert "Card counts" not in printed
    squares = {"Tacullu": "c1", "Starting Gate": "c3", "Mind Witch": "b2", "Deceiver": "d2"}
    own = {"setup": [{"card": name, "square": square} for name, square in squares.items()]}
    file = write_toml(
        tmp_path / "cards.toml",
        {"faction": "Breakers", "card": [{"name": "Tacullu", "own_deck": own}]},
    )
    assert sim.run(**options, card_files=file).unsourced[0] == {}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_exported_cards_read_back_unchanged(tmp_path, suffix):
    talus(
        "cards", "export", "--game", "second-edition", "--out", file := tmp_path / f"cards{suffix}"
    )
    assert SECOND.card_pool([file]).all_cards() == SECOND.built_in().all_cards()


@pytest.mark.parametrize("suffix", [".toml", ".txt", ".csv"])
def test_an_exported_deck_reads_back(tmp_path, suffix):
    for faction in FACTIONS:
        deck = SECOND.retail_deck(faction, SECOND.built_in())
        (file := tmp_path / f"deck{suffix}").write_bytes(SECOND.deck_bytes(deck, suffix))
        assert SECOND.read_deck(file, SECOND.built_in()).cards == deck.cards


def test_a_changed_number_wins_over_an_adjustment_and_leaves_the_others(tmp_path):
    file = write_toml(
        tmp_path / "cards.toml",
        {"faction": "Vanguards", "card": [{"name": "Jacob Eldwyn", "life": 9}]},
    )
    rows = SECOND.cards_as_played(SECOND.variant(None, {"card_version": "adjusted"}, [file]))
    (jacob,) = (row for row in rows if row["name"] == "Jacob Eldwyn")
    assert (jacob["life"], jacob["cost"], jacob["strength"]) == (9, 3, 2)


def test_a_users_unit_names_abilities_of_several_cards(tmp_path):
    unit = {
        "name": "Harrier",
        "class": "common",
        "strength": 1,
        "life": 3,
        "cost": 1,
        "range": "melee",
    }
    file = write_toml(
        tmp_path / "cards.toml",
        {"faction": "Breakers", "unit": [unit | {"ability": "Swift, Momentum"}]},
    )
    facts = played(
        tmp_path, "c1 Harrier", "c5 Shonk", "move c1 c2 c3 c4, attack c4 c5", card_files=[file]
    )
    assert facts["first"] == "c4 Harrier +1"


@pytest.mark.parametrize(
    ("game", "keys", "message"),
    [
        (
            "second-edition",
            {"strength": 1, "mechanism": [{"trait": "precise"}]},
            "`precise` is a word of the first",
        ),
        (
            "duel",
            {"attack": 1, "mechanism": [{"trait": "recoil"}]},
            "`recoil` is a word of the second",
        ),
        (
            "second-edition",
            {"strength": 1, "phase": "move"},
            "phase: it means nothing for this common",
        ),
        ("second-edition", {}, "strength: missing"),
    ],
)
def test_a_card_of_the_wrong_edition_is_refused(tmp_path, game, keys, message):
    unit = {"name": "Harrier", "class": "common", "life": 3, "cost": 1, "range": "melee"} | keys
    with pytest.raises(InputError, match=message):
        sim.check_cards(
            write_toml(tmp_path / "cards.toml", {"faction": "Vanguards", "unit": [unit]}), game=game
        )


def test_the_example_cards_take_effect():
    table = sim.check_cards(
        EXAMPLES / "second-edition-cards.toml", **GAME, games=30, policy="random"
    )
    assert list(table.took_effect > 0) == [True, True]


def test_the_example_position_resolves():
    (result,) = talus_json(
        "resolve", EXAMPLES / "second-edition-position.toml", "--game", "second-edition"
    )
    assert (result["first"]["magic"], result["second"]["discard"]) == (1, ["Wind Archer"])


def test_a_scene_shows_boosts_and_active_events():
    setup = SECOND.set_up(SECOND.variant(), "Savanna Elves", "Tundra Orcs")
    chance = random.Random(1)
    scenes = SECOND.scenes(
        setup, 0, 0, lambda game: chance.choice(game.actions[: game.action_count])
    )
    tables = [scene.table for scene in scenes if scene.table]
    assert any(
        zone.name == "active events"
        for table in tables
        for area in table.areas
        for zone in area.zones
    )
    assert any(
        n.name == "boosts"
        for table in tables
        for piece in table.board.pieces
        for n in piece.numbers
    )


@pytest.mark.parametrize("pairing", list(zip(FACTIONS[::2], FACTIONS[1::2], strict=True)), ids=str)
def test_recorded_games(pairing):
    variant = SECOND.variant(
        None, {"starting_magic_first": 8, "starting_magic_second": 8, "turn_limit": 6}
    )
    match = playing.pairing(SECOND, variant, *pairing, "random")
    check_recording(Path(__file__).parent / "recorded", fold(pairing[0]), match)
