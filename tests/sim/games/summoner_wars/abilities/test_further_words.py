"""Forcing, lines, counters, markers, life, prices, rolls and piles, each from a position."""

import pytest
from inventions import ENEMY, FRIEND, event, unit, write_rules
from positions import STILL

from sim import InputError

HURT = {"do": "wound", "all": ENEMY, "wounds": 1}
QUIET = STILL | {"horde.target_order": "above"}


@pytest.fixture
def given(play, tmp_path):
    def resolve(tables, mine, horde, *actions, knobs=None, **fields):
        rules = write_rules(tmp_path, tables)
        return play(mine, horde, *actions, rules=rules, knobs=QUIET | (knobs or {}), **fields)

    return resolve


@pytest.fixture
def trick(given):
    def resolve(steps, horde, *actions, mine="c2 Selundar", **fields):
        return given(event(*steps), mine, horde, "play Trick", *actions, hand=["Trick"], **fields)

    return resolve


def force(**keys):
    return [{"do": "force", "pick": ENEMY, "spaces": 2, **keys}]


AWAY = {"direction": "away", "of": "summoner", "straight": True}


@pytest.mark.parametrize(
    ("keys", "horde", "choice", "after"),
    [
        (AWAY, "c4 Dragos", "c4 c6", "c6 Dragos"),
        (AWAY | {"straight": False}, "c4 Dragos", "c4 e4", "e4 Dragos"),
        ({"direction": "toward", "of": "summoner"}, "c6 Dragos", "c6 c4", "c4 Dragos"),
        ({"direction": "toward", "of": "summoner"}, "d6 Dragos", "d6 c6", "c6 Dragos"),
        ({"direction": "forward"}, "e4 Dragos", "e4 e6", "e6 Dragos"),
        ({"direction": "back"}, "e5 Dragos", "e5 e3", "e3 Dragos"),
        ({"direction": "sideways", "up_to": True}, "e5 Dragos", "e5 d5", "d5 Dragos"),
        (AWAY, "c4 Dragos, c6 Skhull", "c4 c5", "c5 Dragos, c6 Skhull"),
        (AWAY | {"wounds": 2}, "c4 Dragos, c6 Skhull", "c4 c6", "c5 Dragos 2, c6 Skhull 2"),
        (AWAY | {"wounds": 2}, "c7 Dragos", "c7 c8", "c8 Dragos 2"),
        (AWAY | {"wounds": 2}, "c4 Dragos", "c4 c6", "c6 Dragos"),
        (
            AWAY | {"obstacle": "pass", "wounds": 1},
            "c4 Dragos, c5 Skhull",
            "c4 c6",
            "c5 Skhull 1, c6 Dragos",
        ),
    ],
)
def test_b28_a_forced_card_slides_as_its_step_says(trick, keys, horde, choice, after):
    assert trick(force(**keys), horde, f"choose {choice}").horde == after


@pytest.mark.parametrize(
    ("keys", "horde", "choice"),
    [
        (AWAY, "c4 Dragos", "c4 e4"),
        (AWAY | {"obstacle": "fail"}, "c4 Dragos, c6 Skhull", "c4 c5"),
        (AWAY | {"obstacle": "pass", "at": {"is": ["common"]}}, "c4 Dragos, c5 Skhull", "c4 c6"),
    ],
)
def test_b28_and_no_other_way(trick, keys, horde, choice):
    with pytest.raises(InputError, match="not legal"):
        trick(force(**keys), horde, f"choose {choice}")


def test_b28_a_horde_unit_forced_onto_row_1_breaches(trick):
    assert trick(force(direction="back"), "e3 Dragos", "choose e3 e1").outcome == "breach"


def test_b28_a_steadfast_card_stays(given):
    tables = unit({"trait": "steadfast"}) | event(
        force(direction="forward")[0] | {"pick": None, "all": FRIEND}
    )
    del tables["event"][0]["mechanism"][0]["steps"][0]["pick"]
    result = given(tables, "c2 Selundar, e2 Novice", "", "play Trick", hand=["Trick"])
    assert result.mine == "c4 Selundar, e2 Novice"


CROSS = "a4 Dragos, c3 Dragos, c5 Dragos, c8 Dragos, f4 Dragos"


@pytest.mark.parametrize(
    ("keys", "struck"),
    [
        ({"line": "column"}, "c3 c5 c8"),
        ({"line": "row"}, "a4 f4"),
        ({"line": "row", "within": 2}, "a4"),
        ({"line": "column", "ahead": True}, "c5 c8"),
        ({"line": "clear"}, "a4 c3 c5 f4"),
        ({"row": [3, 8]}, "c3 c8"),
        ({"row": 4, "column": "f"}, "f4"),
    ],
)
def test_rows_columns_and_directions(trick, keys, struck):
    of = {} if "row" in keys else {"of": "summoner"}
    result = trick([HURT | {"all": ENEMY | keys | of}], CROSS, mine="c4 Selundar")
    assert sorted(e["square"] for e in result.board if e["wounds"]) == struck.split()


def test_the_unit_behind_the_target(given):
    behind = ENEMY | {"adjacent": True, "beyond": True, "of": "other"}
    lancer = unit({"when": "after_attacking", "steps": [HURT | {"all": behind}]})
    horde = "c4 Dragos, d4 Dragos, c5 Dragos, e4 Dragos"
    result = given(lancer, "a1 Selundar, b4 Novice", horde, "attack b4 c4")
    assert result.horde == "c4 Dragos, c5 Dragos, d4 Dragos 1, e4 Dragos"


CHARGE = {
    "when": "turn_starts",
    "steps": [{"do": "add_counters", "counter": "charge", "counters": 2}],
}


def test_counters_add_up_and_are_counted(given):
    dice = {"trait": "extra_dice", "dice": 1, "per": "counters", "counter": "charge"}
    extras = {"c3": {"counters": {"charge": 1}}}
    result = given(
        unit(CHARGE, dice),
        "a1 Selundar, c3 Novice",
        "c4 Dragos",
        "attack c3 c4",
        extras=extras,
        attack=[6] * 4,
    )
    assert (result.at("c3")["counters"], result.horde) == ({"charge": 3}, "c4 Dragos 4")


@pytest.mark.parametrize(("spent", "left", "wounds"), [(3, 1, 1), (5, 4, 0), (None, 0, 4)])
def test_counters_are_spent_in_full_or_not_at_all(given, spent, left, wounds):
    spend = {"do": "spend_counters", "counter": "charge"} | ({"counters": spent} if spent else {})
    burst = {
        "when": "turn_ends",
        "if": {"min_turn": 2},
        "steps": [spend, HURT | ({} if spent else {"per": "number"})],
    }
    result = given(unit(CHARGE, burst), "a1 Selundar, c3 Novice", "c7 Dragos", turns=2)
    assert result.at("c3").get("counters", {}).get("charge", 0) == left
    assert result.at("c7")["wounds"] == wounds


def test_counters_are_tested_by_their_kind(trick):
    add = {"do": "add_counters", "counters": 2}
    steps = [
        add | {"counter": "rot", "all": ENEMY | {"column": "a"}},
        add | {"counter": "frost", "all": ENEMY | {"column": "b"}},
        HURT | {"all": ENEMY | {"counter": "Rot", "min_counters": 2}},
    ]
    assert trick(steps, "a7 Dragos, b7 Dragos").horde == "a7 Dragos 1, b7 Dragos"


def poison(**lasting):
    bite = {"when": "turn_starts", "steps": [{"do": "wound", "wounds": 1, "kill_for": "enemy"}]}
    return {"do": "grant", "all": ENEMY, "ability": "Poison", "gives": [bite], **lasting}


@pytest.mark.parametrize(
    ("lasting", "wounds"), [({"turns": 1}, 1), ({"turns": 3}, 3), ({"until": "game"}, 5)]
)
def test_a_marker_lasts_so_many_turns(trick, lasting, wounds):
    assert trick([poison(**lasting)], "c7 Skhull", turns=5).horde == f"c7 Skhull {wounds}"


def test_what_poison_kills_is_the_poisoners_magic(trick):
    assert trick([poison(turns=2)], "c7 Skeletal Archer").magic == ["Skeletal Archer"]


def test_a_marker_is_tested_and_removed(trick):
    cure = {"do": "remove_marker", "marker": "Poison", "all": ENEMY | {"column": "a"}}
    steps = [poison(turns=1), cure, HURT | {"all": {"marker": "poison"}, "wounds": 2}]
    assert trick(steps, "a7 Skhull, c7 Skhull").horde == "a7 Skhull, c7 Skhull 3"


STURDY = {"trait": "extra_life", "life": 2, "aura": FRIEND | {"adjacent": True}}


def test_b29_life_from_an_aura_holds_while_it_does(given):
    mine, hurt = "a1 Selundar, c3 Novice, c4 Swordsman 2", "f8 Dragos"
    assert given(unit(STURDY), mine, hurt).at("c4")["life"] == 3
    left = given(unit(STURDY), mine, hurt, "move c3 c2")
    assert (left.mine, left.horde_magic) == ("a1 Selundar, c2 Novice", ["Swordsman"])


def test_b29_less_life_can_destroy(trick):
    wither = {"do": "grant", "all": ENEMY, "gives": [{"trait": "less_life", "life": 1}]}
    result = trick([wither], "a7 Skeletal Archer, c7 Dragos")
    assert (result.horde, result.magic) == ("c7 Dragos", ["Skeletal Archer"])


def test_b29_it_takes_more_wounds_to_destroy(given):
    tough = unit({"trait": "extra_life", "life": 1}, life=1)
    result = given(tough, "a1 Selundar, c5 Novice", "c4 Zombie Warrior", attack=[6])
    assert result.mine == "a1 Selundar, c5 Novice 1"


@pytest.mark.parametrize(
    ("trait", "card", "left"),
    [
        ({"trait": "costs_less", "discount": 2}, "Novice", 4),
        ({"trait": "costs_less", "discount": 9}, "Novice", 5),
        ({"trait": "costs_more", "tax": 1, "which": {"is": ["common"]}}, "Novice", 1),
        ({"trait": "costs_less", "discount": 1, "which": {"is": ["champion"]}}, "Novice", 2),
        ({"trait": "costs_less", "discount": 1, "which": {"is": ["event"]}}, "Trick", 4),
    ],
)
def test_a_price_changes(given, trait, card, left):
    tables = unit(trait, cost=3) | event(HURT, magic=2)
    action = "play Trick" if card == "Trick" else "summon Novice a1"
    result = given(
        tables, "c2 Selundar, d2 Novice", "c8 Dragos", action, hand=[card], magic=["Magic"] * 5
    )
    assert len(result.magic) == left


@pytest.mark.parametrize(
    ("condition", "times"),
    [
        ({"min_turn": 5}, 2),
        ({"max_turn": 1}, 1),
        ({"every_turns": 3}, 2),
        ({"min_magic": 2, "max_magic": 2}, 6),
        ({"min_magic": 3}, 0),
        ({"pile": "enemy_draw", "max_cards": 0}, 0),
        ({"pile": "hand", "min_cards": 1}, 5),
    ],
)
def test_conditions_on_the_game(given, condition, times):
    tables = unit({"when": "turn_ends", "if": condition, "steps": [HURT]})
    piles = {"magic": ["Magic"] * 2, "draw_pile": ["Scout"], "turns": 6}
    knobs = {"horde.cards.dragos.life": 9}
    result = given(tables, "a1 Selundar, c3 Novice", "c8 Dragos", knobs=knobs, **piles)
    assert result.at("c8")["wounds"] == times


def test_an_ability_between_two_attacks(given):
    rally = {"do": "boost", "pick": FRIEND | {"attacked": False}, "dice": 2}
    tables = unit(
        {"when": "own_turn", "if": {"phase": "attack"}, "once_a_turn": True, "steps": [rally]}
    )
    mine, actions = (
        "c5 Selundar, b4 Novice",
        ["attack c5 c4", "use b4", "choose b4", "attack b4 c4"],
    )
    assert len(given(tables, mine, "c4 Dragos", *actions).rolled) >= 3 + 3
    with pytest.raises(InputError, match="entry 3"):
        given(tables, mine, "c4 Dragos", "use b4", "choose b4", "move b4 b3")


@pytest.mark.parametrize(("phase", "before"), [("move", "move c2 c3"), ("build", "build Scout")])
def test_an_event_for_a_named_phase(given, phase, before):
    tables, hand = event(HURT, **{"if": {"phase": phase}}), ["Trick", "Scout"]
    assert (
        given(tables, "c2 Selundar", "f8 Dragos", before, "play Trick", hand=hand).horde
        == "f8 Dragos 1"
    )
    with pytest.raises(InputError, match="entry 2"):
        given(
            tables,
            "c2 Selundar",
            "f8 Dragos",
            "play Trick",
            "summon Scout a1",
            hand=hand,
            magic=["Magic"] * 3,
        )


@pytest.mark.parametrize(
    ("step", "choice", "wounds"),
    [
        ({"do": "reroll"}, ["choose 1"], 2),
        ({"do": "reroll", "all_dice": True}, [], 3),
        ({"do": "change_die", "bonus": 1}, ["choose 2"], 2),
        ({"do": "change_die", "bonus": 1}, ["choose 1"], 1),
        ({"do": "change_die", "penalty": 2}, ["choose 4"], 0),
        ({"do": "change_die", "face": 6, "times": 2}, ["choose 1", "choose 2"], 3),
    ],
)
def test_b30_a_roll_changes_after_it_is_seen(given, step, choice, wounds):
    tables = unit({"when": "rolled", "steps": [step]}, attack=3)
    result = given(
        tables,
        "a1 Selundar, c3 Novice",
        "c4 Dragos",
        "attack c3 c4",
        *choice,
        attack=[1, 2, 4, 5, 5, 5],
    )
    assert result.at("c4")["wounds"] == wounds


def test_b30_an_event_answers_the_hordes_roll(given):
    jinx = {"when": "card_rolled", "which": ENEMY, "steps": [{"do": "change_die", "face": 1}]}
    tables = {"event": [{"name": "Trick", "mechanism": [jinx]}]}
    result = given(tables, "c5 Selundar", "c4 Zombie Warrior", hand=["Trick"], attack=[6])
    assert (result.mine, result.discard) == ("c5 Selundar", ["Trick"])


def test_a_unit_and_a_wall_come_from_the_side_pile(given):
    def place(name):
        return {
            "do": "place",
            "pick": {"name": f"Shadow Elves/{name}", "in": ["side_pile"]},
            "to": {"row": 3},
        }

    queen = {"name": "Selundar", "own_deck": {"side_pile": {"Novice": 1, "Fence": 2}}}
    tables = {"unit": [queen, *unit()["unit"]], "wall": [{"name": "Fence", "life": 2}]}
    tables |= event(place("Fence"), place("Novice"), place("Novice"), HURT)
    actions = ["play Trick", "choose Fence a3", "choose Novice b3"]
    result = given(tables, "c2 Selundar", "f8 Dragos", *actions, hand=["Trick"])
    assert (result.mine, result.horde) == ("a3 Fence, b3 Novice, c2 Selundar", "f8 Dragos")


def test_the_stash_is_filled_and_drawn_from(trick):
    back = {"do": "send", "pick": {"in": ["stash"], "is": ["common"]}, "pile": "hand"}
    steps = [{"do": "transfer", "from": "draw", "pile": "stash", "cards": 2}, back]
    result = trick(steps, "f8 Dragos", "choose Scout", draw_pile=["Scout", "Hydrake", "Ranger"])
    assert (result.stash, result.hand) == (["Hydrake"], ["Scout"])


BESIDE_A_FOE = {"adjacent": True, "of": ENEMY}


@pytest.mark.parametrize(
    ("trait", "legal", "illegal"),
    [
        (
            {"trait": "extra_steps", "spaces": 2, "to": BESIDE_A_FOE},
            "c2 c3 c4 c5 c6",
            "c2 c3 c4 c5",
        ),
        ({"trait": "extra_steps", "spaces": 2, "to": BESIDE_A_FOE}, "c2 c3 c4", "c2 d2 e2 f2"),
        ({"trait": "moves_only_to", "to": {"row": 2}}, "c2 d2 e2", "c2 c3"),
    ],
)
def test_a_move_must_end_where_its_ability_says(given, trait, legal, illegal):
    mine = "a1 Selundar, c2 Novice"
    assert given(unit(trait), mine, "c7 Dragos", f"move {legal}").at(legal[-2:])["card"] == "Novice"
    with pytest.raises(InputError, match="does not let it end on"):
        given(unit(trait), mine, "c7 Dragos", f"move {illegal}")


def test_so_must_a_move_that_a_step_gives(trick):
    dash = [{"do": "move", "card": "summoner", "spaces": 4, "to": BESIDE_A_FOE}]
    assert trick(dash, "c7 Dragos", "move c2 c3 c4 c5 c6").at("c6")["card"] == "Selundar"
    with pytest.raises(InputError, match="does not let it end on c5"):
        trick(dash, "c7 Dragos", "move c2 c3 c4 c5")
