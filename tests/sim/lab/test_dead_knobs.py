"""No knob is silently dead because of another: it is declared, and the studies say so."""

import functools
import random

import pytest
from commands import talus, talus_json
from extremes import ends
from playing import pairing

from sim.ai.players import find_player
from sim.base.errors import InputError
from sim.batch.game_loop import Match
from sim.games.allure import ALLURE
from sim.games.eternal import ETERNAL
from sim.games.summoner_wars import DUEL, SOLO

DECKS = {
    SOLO: ["Tundra Orcs"],
    DUEL: ["Swamp Orcs", "Cloaks"],
    ETERNAL: ["Open"],
    ALLURE: ["Arengard", "Gath"],
}
GAMES = {SOLO: 40, DUEL: 4, ETERNAL: 30, ALLURE: 1}
# Under these, few knobs are dead and random play meets them all.
LIVELY = {
    SOLO: {"walls_kept": 2, "breaches_allowed": 9, "starting_magic": 9},
    DUEL: {"opening_handicap": True, "turn_limit": 20},
    ETERNAL: {"power_surge": True, "player_health": 99, "eremot_health": 99},
    ALLURE: {"turn_limit": 6, "starting_gold": 99},
}
SMASHER = "cards.tundra-orcs.smasher"
PHANTOM, FIGHTER = "cards.fallen-kingdom.phantom", "cards.tundra-orcs.fighter"
# The knobs whose games are compared beside those of the rules, by the start of their names.
CARDS = {
    SOLO: (
        *(FIGHTER, PHANTOM, "horde.cards.phantom", "cards.tundra-orcs.ice-wall"),
        *("cards.tundra-orcs.freeze", "cards.cloaks.thief", "horde.cards.cloaks.thief"),
    ),
    DUEL: ("cards.cloaks.thief", "cards.swamp-orcs.vine-wall", FIGHTER),
    ETERNAL: (
        *("cards.jotun-punter", "cards.seek-power", "cards.veteran-mercenary"),
        *("cards.storm-lynx", "cards.diplomacy", "cards.yeti."),
    ),
    ALLURE: (
        *("cards.arengard.priest", "cards.neutral.longsword", "cards.sylvan.wisp"),
        "cards.neutral.war-banner",
    ),
}
EVERY_GAME = pytest.mark.parametrize("game", DECKS, ids=lambda game: game.name)


@functools.cache
def knobs_of(game):
    return [
        knob
        for knob in game.knobs().values()
        if knob.name.startswith(CARDS[game])
        or (not knob.is_per_card and not knob.name.startswith("horde.count."))
        or knob.name == "horde.count.phantom"
    ]


def values_of(knob):
    """The lowest first."""
    if knob.name.endswith(".ability"):
        return ["none", "Guild Dwarves/Guardsman"]
    values = ends(knob, random.Random(0))
    return [knob.parse(value) for value in dict.fromkeys(map(_hashable, values[:2] + values[-1:]))]


def _hashable(value):
    return tuple(value) if isinstance(value, list) else value


def _card_of(name):
    return name.rpartition(".")[0].rpartition(".")[2]


def set_up(game, knobs):
    try:
        return game.set_up(game.variant(None, LIVELY[game]).with_knobs(knobs), *DECKS[game])
    except InputError:  # knobs that clash
        return None


def games_of(setup):
    game = setup.game
    if game.seats == 1:
        match = Match(setup, find_player("random", setup))
    else:
        match = pairing(game, setup.variant, *DECKS[game], "random")
    return [log.tolist() for log in match.play_logged(0, 0, GAMES[game])[1]]


@functools.cache
def killings(game):
    """Each knob at each of its ends, with its set-up and the other knobs that are dead there."""
    names = [knob.name for knob in knobs_of(game)]
    settings = [{}] + [{knob.name: value} for knob in knobs_of(game) for value in values_of(knob)]
    found = []
    for setting in settings:
        if setup := set_up(game, setting):
            dead = game.dead_knobs(setup, names)
            known = found[0][2] if found else {}
            new = {k: d for k, d in dead.items() if k not in known or known[k].by != d.by}
            if new or not found:
                found.append((setting, setup, new))
    return found


@EVERY_GAME
def test_a_knob_that_is_declared_dead_changes_no_game(game):
    compared = 0
    for setting, setup, dead in killings(game):
        games = games_of(setup)
        for name, why in dead.items():
            now = setup.variant[name]
            values = [v for v in values_of(game.knobs().find(name)) if v != now]
            for value in [v for v in values if why.holds_for([now, v])][-1:]:
                if other := set_up(game, setting | {name: value}):
                    assert games_of(other) == games, (setting, name, value)
                    compared += 1
    assert compared > 10


@EVERY_GAME
def test_a_knob_that_the_engine_is_not_told_of_is_declared_dead(game):
    """Each knob reaches the record or is named, also under every killer from its own card."""
    names = [knob.name for knob in knobs_of(game)]
    for setting, setup, _ in killings(game):
        dead, record = game.dead_knobs(setup, names), bytes(setup.record)
        for knob in knobs_of(game):
            is_near = all(knob.is_per_card and _card_of(knob.name) in k.split(".") for k in setting)
            if knob.name not in (*dead, *setting) and is_near:
                others = (set_up(game, setting | {knob.name: v}) for v in values_of(knob))
                assert any(s is None or bytes(s.record) != record for s in others), (setting, knob)


@pytest.mark.parametrize(
    ("game", "killer", "victims"),
    [
        (SOLO, {"horde.waves": "3"}, "horde.wave horde.late_wave"),
        (SOLO, {"horde.reserve": 0}, "horde.late_wave"),
        (SOLO, {"horde.reserve": 37}, "horde.wave"),
        (SOLO, {"horde.wave": 0}, "horde.late_wave horde.steps horde.cards.phantom.life"),
        (SOLO, {"walls_kept": 0}, "wall_life"),
        (SOLO, {"events_per_turn": 0}, "wall_life created_walls cards.tundra-orcs.ice-wall.life"),
        (SOLO, {"created_walls": False}, "cards.tundra-orcs.ice-wall.life"),
        (SOLO, {"start_square": "c1", "walls_kept": 0, "created_walls": False}, "home_rows"),
        (SOLO, {"horde.count.phantom": 0}, f"horde.possess_on_entry {PHANTOM}.life"),
        (SOLO, {"horde.cards.phantom.life": 3}, f"{PHANTOM}.life"),
        (SOLO, {f"{FIGHTER}.ability": "none"}, f"{FIGHTER}.roll"),
        (SOLO, {"moves_per_turn": 0}, "move_range"),
        (DUEL, {"opening_handicap": False}, "opening_moves"),
        (DUEL, {"cards.swamp-orcs.vine-wall.count": 0}, "cards.swamp-orcs.vine-wall.life"),
        (ETERNAL, {"power_surge": False}, "surge_cards"),
        (ETERNAL, {"warp_tokens": 0}, "cards.jotun-punter.warp"),
        (ETERNAL, {"cards.jotun-punter.copies": 0}, "cards.jotun-punter.cost"),
        (ETERNAL, {"mercenary_count": 0}, "cards.veteran-mercenary.cost"),
        (ETERNAL, {"starter_unit": "eager-owlet"}, "cards.storm-lynx.strength"),
        (ETERNAL, {"forge_row_size": 1}, "forge_refill"),
        (ALLURE, {"gold_hexes": "none"}, "gold_die_start gold_die_max hex_income"),
        (ALLURE, {"item_slots": 0}, "cards.neutral.longsword.power"),
        (ALLURE, {"cards.arengard.priest.heal.cost": 0}, "cards.arengard.priest.mana"),
        (ALLURE, {"hero_summon_delay": 6}, "hero_summon_cost hero_summon_ready"),
    ],
)
def test_a_dead_knob_is_given_with_its_killer(game, killer, victims):
    names = victims.split()
    dead = game.dead_knobs(set_up(game, killer), names)
    assert {name: why.by for name, why in dead.items()} == dict.fromkeys(names, next(iter(killer)))
    alive = game.dead_knobs(set_up(game, {}), names).values()
    assert all(why.plays_as for why in alive)


ELVES = "--faction shadow-elves --policy random --games 20"


def said(command, status=0):
    return " ".join(talus(*command.split(), status=status).stderr.split())


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (
            f"compare {ELVES} --set horde.waves=3 --tweak horde.wave=6",
            "--tweak horde.wave would change nothing, since horde.waves=3 replaces horde.wave and "
            "horde.late_wave. Change horde.waves, or set horde.waves=none.",
        ),
        (f"compare {ELVES} --tweak horde.waves=3 --tweak horde.wave=6", "since horde.waves=3"),
        (f"replay {ELVES.removesuffix('--games 20')} --tweak wall_life=3", "since walls_kept=0"),
        (f"compare {ELVES} --tweak {SMASHER}.life=3", "since no game here has such a card"),
        (f"sweep {ELVES} --set horde.waves=3 --vary horde.wave=1..3", "--vary horde.wave would"),
        (f"sweep {ELVES} --vary horde.waves=1;2 --vary horde.wave=1..3", "replaces horde.wave"),
        (f"calibrate {ELVES} --vary hit_on=2..4 --vary wall_life=1..9", "Raise walls_kept."),
        (
            "compare --game duel --faction cloaks --opponent filth --tweak opening_moves=1",
            "opening_handicap=false",
        ),
        (
            "compare --game duel --faction cloaks --opponent filth --rules classic "
            "--set moves_per_turn=2 --tweak opening_moves=3",
            "since moves_per_turn=2 is its limit",
        ),
        ("compare --game eternal --tweak surge_cards=1", "Set power_surge=true."),
        ("compare --game allure --tweak kingdom_gold=200", "which kingdoms are legal"),
    ],
)
def test_a_study_of_a_dead_knob_is_refused_before_any_game(command, message, played):
    assert message in said(command, status=2)
    assert not played


@pytest.mark.parametrize(
    "command",
    [
        f"compare {ELVES} --set horde.wave=3 --tweak horde.waves=2",
        f"compare {ELVES} --set horde.waves=3 --tweak horde.waves=none --tweak horde.wave=1",
        f"compare {ELVES} --set wall_life=3 --tweak walls_kept=2",
        f"compare {ELVES} --set horde.cards.reaver.life=9 --tweak horde.count.reaver=0",
        f"compare {ELVES} --set cards.shadow-elves.kuldrid.life=9 --swap Malidala=Kuldrid",
        f"compare {ELVES} --faction tundra-orcs --tweak {SMASHER}.life=3",
        f"compare {ELVES} --faction tundra-orcs --set {FIGHTER}.roll=2 "
        f"--tweak {FIGHTER}.ability=none",
        f"sweep {ELVES} --vary walls_kept=0..1 --vary wall_life=1,9",
        f"sweep {ELVES} --set wall_life=3 --vary walls_kept=0..1",
        f"impact {ELVES} --set cards.shadow-elves.kuldrid.life=9 --replacement Kuldrid",
    ],
)
def test_a_knob_that_serves_some_of_a_studys_games_is_fine(command):
    assert "nothing, since" not in said(command)


@pytest.mark.parametrize(
    "study", ["compare --tweak hit_on=4", "sweep --vary hit_on=3,4", "impact --of horde"]
)
def test_a_dead_knob_that_is_only_set_gets_one_warning(study):
    knobs = f"--set horde.waves=3 --set horde.wave=6 --set {SMASHER}.life=3 --set {SMASHER}.cost=0"
    warnings = said(f"{study} {ELVES} {knobs}")
    assert warnings.count("horde.wave changes nothing, since horde.waves=3 replaces") == 1
    assert f"{SMASHER}.life, {SMASHER}.cost change nothing, since no game here has" in warnings


def test_a_dead_knob_in_the_tweaked_rules_gets_a_warning(tmp_path):
    (rules := tmp_path / "rules.toml").write_text("[knobs]\nhorde.waves = [3]\nhorde.wave = 6\n")
    assert "horde.wave changes nothing" in said(f"compare {ELVES} --tweak-rules {rules}")


def test_impact_leaves_out_dead_steps():
    options = "--game duel --faction cloaks --opponent cloaks --policy random --games 2"
    knobs = "--rules classic --set moves_per_turn=2 --set turn_limit=1"
    rows = talus_json("impact", "--of", "knobs", *options.split(), *knobs.split())
    assert [row["tweak"] for row in rows if row["name"] == "opening_moves"] == ["opening_moves=1"]


@pytest.mark.parametrize(
    "command",
    [
        f"run {ELVES}",
        f"optimize {ELVES} --budget 400",
        "replay --faction shadow-elves --policy random",
        "resolve {position}",
    ],
)
def test_other_commands_warn_of_a_dead_knob_too(command, tmp_path):
    board = 'board = [{ square = "a1", card = "Selundar", side = "player" }]'
    (position := tmp_path / "position.toml").write_text(f'faction = "Shadow Elves"\n{board}')
    warnings = said(f"{command.format(position=position)} --set horde.waves=3 --set horde.wave=6")
    assert warnings.count("horde.wave changes nothing, since horde.waves=3 replaces") == 1


def test_a_knob_of_a_card_that_no_game_has_gets_a_warning():
    kuldrid = "--set cards.shadow-elves.kuldrid.life=9"
    assert "kuldrid.life changes nothing, since no game here has" in said(f"run {ELVES} {kuldrid}")
    assert "nothing, since" not in said(f"optimize {ELVES} --budget 400 {kuldrid}")
    assert "nothing, since" not in said(f"run --policy random --games 2 --set {SMASHER}.life=3")
