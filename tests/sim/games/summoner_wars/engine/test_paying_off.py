"""S29: the horde pays to be rid of a Freeze."""

import pytest

import sim

PAYS = {"horde.pays_off": True}
ORCS = {"faction": "Tundra Orcs"}
SPOILS = ["Smasher", "Shaman", "Fighter"]


def freeze(play, mine="a1 Grognack", horde="d6 Dragos", square="d6", **fields):
    fields = {"knobs": PAYS, "hand": ["Freeze"], **ORCS, **fields}
    return play(mine, horde, f"play Freeze {square}", *fields.pop("then", ()), **fields)


def test_by_default_the_horde_leaves_it_on(play):
    result = freeze(play, knobs={}, horde_magic=SPOILS)
    assert (result.at("d6")["attached"], result.horde_magic) == (["Freeze"], SPOILS)


def test_it_pays_two_from_the_top_of_its_magic(play):
    result = freeze(play, horde_magic=SPOILS)
    assert (result.horde, result.horde_magic) == ("d4 Dragos", ["Fighter"])
    assert result.horde_discard == ["Freeze", "Shaman", "Smasher"]


def test_it_pays_nothing_towards_a_price_that_it_cannot_afford(play):
    result = freeze(play, horde_magic=["Smasher"])
    assert (result.at("d6")["attached"], result.horde_magic) == (["Freeze"], ["Smasher"])


def test_it_pays_before_the_player_attacks(play):
    """Death Curse is back in time to answer the attack."""
    fields = {"horde_magic": SPOILS, "then": ["attack d5 d6"], "attack": [6], "ability": [6]}
    assert freeze(play, "d5 Grognack", "d6 Cultist", **fields).mine == "d5 Grognack 1"
    assert freeze(play, "d5 Grognack", "d6 Cultist", knobs={}, **fields).mine == "d5 Grognack"


@pytest.mark.parametrize(("magic", "horde"), [(2, "d6 Dragos"), (3, "d4 Dragos")])
def test_it_pays_braggs_tax(play, magic, horde):
    assert freeze(play, "a1 Grognack, a2 Bragg", horde_magic=SPOILS[:magic]).horde == horde


def test_a_kill_frees_a_unit_later_in_the_attack_sweep(play):
    fields = {"horde_magic": ["Smasher"], "attack": [6] * 9}
    result = freeze(play, "b3 Fighter, d5 Krung", "b4 Reaver, d6 Cultist", **fields)
    assert result.horde_magic == []
    assert result.at("d5")["wounds"] > 0


def test_it_takes_its_units_in_sweep_order(play):
    frozen = {square: {"attached": ["Freeze"]} for square in ("b7", "e6")}
    fields = {"knobs": PAYS, "extras": frozen, "horde_magic": SPOILS, **ORCS}
    assert play("a1 Grognack", "b7 Dragos, e6 Anica", **fields).horde == "b7 Dragos, e4 Anica"


def test_it_pays_for_one_of_two(play):
    result = freeze(play, horde_magic=SPOILS, extras={"d6": {"attached": ["Freeze"]}})
    assert (result.at("d6")["attached"], result.horde_magic) == (["Freeze"], ["Fighter"])


def test_it_leaves_the_players_unit_frozen(play):
    result = freeze(play, "a1 Grognack, a2 Krung", square="a2", horde_magic=SPOILS)
    assert (result.at("a2")["attached"], result.horde_magic) == (["Freeze"], SPOILS)


def test_magic_stasis_stops_it(play):
    fields = {"knobs": PAYS, "hand": ["Freeze", "Magic Stasis"], "horde_magic": SPOILS, **ORCS}
    result = play("a1 Grognack", "d6 Dragos", "play Magic Stasis", "play Freeze d6", **fields)
    assert result.horde == "d6 Dragos"


def test_the_heuristic_plays_under_it():
    options = {"faction": "Tundra Orcs", "games": 60, "cards": True, "threads": 1}
    left, paid = (sim.run(**options, knobs=knobs)["cards"][0] for knobs in ({}, PAYS))
    assert left != paid
