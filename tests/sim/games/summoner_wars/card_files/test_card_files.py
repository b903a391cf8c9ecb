import csv
import io
import json
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

import sim
from sim import InputError
from sim.ai.players import find_player
from sim.formats.grids import WRITERS
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.engine.state import HORDE

EXAMPLES = Path(__file__).parents[5] / "docs/examples"
HEADER = "faction,name,class,attack,life,cost,range,ability,mechanisms\n"
ELVES = 'faction = "Phoenix Elves"\n'


def unit(name="Ember", rank="common", **more):
    fields = {"name": name, "class": rank, "attack": 1, "life": 2, "cost": 1, "range": "melee"}
    given = {key: value for key, value in (fields | more).items() if value is not None}
    return "[[unit]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in given.items())


NEW_FACTION = (
    'format = 1\nfaction = "Moles"\n'
    + unit("Queen", "summoner", cost=None)
    + "".join(unit(name, "champion", ability="Precise") for name in ("Dig", "Dag", "Dug"))
    + unit("Digger")
    + unit("Slinger", range="Ranged")
    + '[[event]]\nname = "Rockfall"\nability = "Burn"\n'
    + '[deck]\nsummoner = "Queen"\nchampions = ["Dig", "Dag", "Dug"]\n'
    + "commons = { Digger = 9, Slinger = 9 }\nevents = { Rockfall = 9 }\n"
)


@pytest.fixture
def write(tmp_path):
    def write(content, name="cards.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def horde_of(variant):
    setup = SOLO.set_up(variant, "Shadow Elves")
    cards = setup.cards.items()
    return Counter(c.name for slot, c in cards if setup.record.printed[slot].owner == HORDE)


def test_a_new_faction_plays_and_its_file_is_recorded(write):
    path = write(NEW_FACTION)
    (row,) = sim.run(card_files=path, faction="moles", games=20).to_dict("records")
    assert (row["faction"], row["games"], row["deck_basis"]) == ("Moles", 20, "user")
    assert row["card_files"] == [path.name]
    assert "Moles" not in SOLO.factions()


def test_a_new_factions_deck_must_be_legal_too(write):
    with pytest.raises(InputError, match=r"deck of the Moles: not a legal deck.*\n  K1: 8 events"):
        sim.run(
            card_files=write(NEW_FACTION.replace("Rockfall = 9", "Rockfall = 8")), faction="Moles"
        )


def test_a_replaced_card_is_the_same_as_its_knobs(write):
    path = write(ELVES + unit("guardian", attack=3, life=4, cost=5, ability="precise"))
    knobs = {"attack": 3, "life": 4, "cost": 5}
    knobs = {f"cards.phoenix-elves.guardian.{key}": value for key, value in knobs.items()}
    by_file, by_knobs, printed = (
        bytes(SOLO.set_up(SOLO.variant(None, *how), "Phoenix Elves").record)
        for how in (({}, [path]), (knobs,), ())
    )
    assert by_file == by_knobs != printed


def test_a_named_ability_brings_its_mechanisms_and_knobs():
    knobs = {"cards.fallen-kingdom.bone-giant.wounds": 2}
    variant = SOLO.variant(None, knobs, [EXAMPLES / "bone-giants.toml"])
    giant = variant.cards.find_card("Bone Giant")
    assert giant.mechanisms == built_in().find_card("Dragos").mechanisms != ()
    assert giant.basis == "user"
    horde = horde_of(variant)
    assert (horde["Bone Giant"], horde["Zombie Warrior"], horde.total()) == (2, 4, 37 + 2 - 2)


def test_another_factions_card_joins_the_horde_and_its_knob_takes_it_out(write):
    path = write(ELVES + unit() + "[horde]\nEmber = 3\nReaver = 0")
    horde = horde_of(SOLO.variant(None, {}, [path]))
    assert (horde["Ember"], horde["Reaver"], horde.total()) == (3, 0, 37 + 3 - 5)
    assert not horde_of(SOLO.variant(None, {"horde.count.phoenix-elves.ember": 0}, [path]))["Ember"]


def test_a_rules_file_names_card_files_beside_it_and_later_files_win(write):
    write(ELVES + unit(life=7, attack=4))
    rules = write('card_files = ["cards.toml"]\nknobs.cards.phoenix-elves.ember.cost = 2', "r.toml")
    assert SOLO.variant(rules).cards.find_card("Ember").life == 7
    later = write(ELVES + unit(life=9), "later.toml")
    ember = SOLO.variant(rules, {}, [later]).cards.find_card("Ember")
    assert (ember.life, ember.attack) == (9, 1)


def test_weights_for_a_users_card_load_without_its_file(write):
    file = {"format": 1, "game": "solo", "policy": "heuristic", "policy_version": 1}
    path = write(json.dumps(file | {"weights": {"In Hand.Moles.Digger": 3}}), "w.json")
    setup = SOLO.set_up(SOLO.variant(), "Shadow Elves")
    assert find_player(path, setup).weights == {"in_hand.moles.digger": 3}
    write(json.dumps(file | {"weights": {"kep.shadow-elves.scout": 3}}), "w.json")
    with pytest.raises(InputError, match=r"Did you mean keep.shadow-elves.scout"):
        find_player(path, setup)


@pytest.mark.parametrize("suffix", WRITERS)
def test_an_unedited_export_changes_nothing(write, suffix):
    pool = SOLO.card_pool([write(WRITERS[suffix](SOLO.card_grid(built_in())), f"all{suffix}")])
    assert pool.all_cards() == built_in().all_cards()
    assert list(pool.horde_faction().horde.items()) == list(
        built_in().horde_faction().horde.items()
    )


def test_an_edited_export_changes_what_was_edited(write):
    header, *rows = map(list, SOLO.card_grid(built_in()))
    (dragos,) = (row for row in rows if row[1] == "Dragos")
    dragos[header.index("life")], dragos[header.index("horde")] = 9, 2
    at = header.index("mechanisms")
    dragos[at] = dragos[at].replace("wounds = 1", "wounds = 3").replace('"', "\u201d")
    for row in rows:
        row[header.index("effect")] = row[header.index("effect")].replace("'", "\u2019")
    rows.insert(0, ["Total", "", "", 500, *[""] * (len(header) - 4)])
    variant = SOLO.variant(None, {}, [write(WRITERS[".xlsx"]([header, *rows[::-1]]), "all.xlsx")])
    changed = [card.name for card in variant.cards.all_cards() if card.basis == "user"]
    assert changed == ["Dragos"]
    assert [variant[f"cards.fallen-kingdom.dragos.{key}"] for key in ("life", "wounds")] == [9, 3]
    assert horde_of(variant)["Dragos"] == 2


def test_an_ability_renamed_beside_its_old_mechanisms_is_refused(write):
    header, *rows = map(list, SOLO.card_grid(built_in()))
    (dragos,) = (row for row in rows if row[1] == "Dragos")
    dragos[header.index("ability")] = "Precise"
    with pytest.raises(InputError, match=r"row 2, Dragos: .* still those of Life Drain"):
        SOLO.card_pool([write(WRITERS[".csv"]([header, dragos]), "all.csv")])


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("text", ["=1+1", "'=1+1", "@x", "007", 'caf\u00e9; "a", b'])
def test_users_text_stays_text_and_comes_back(write, suffix, text):
    pool = SOLO.card_pool([write(ELVES + unit(text, ruling=text))])
    header, *rows = SOLO.card_grid(pool)
    data = WRITERS[suffix]([header, *(row for row in rows if row[1] == text)])
    if suffix == ".xlsx":
        assert openpyxl.load_workbook(io.BytesIO(data)).active["B2"].data_type == "s"
    else:
        assert list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1][1][0] not in "=@"
    assert SOLO.card_pool([write(data, f"again{suffix}")]).all_cards() == pool.all_cards()


HEAL = '[[unit.mechanism]]\nwhen = "destroys"\nsteps = [{ do = "heal", wounds = 1 }]\n'
KILLS = ELVES + unit() + HEAL + "if.other = "
REFUSED = {
    "Ember: mechanism, name: unknown card 'Reavr'": KILLS + '{ name = "Reavr" }',
    "Ember: mechanism, faction: unknown faction 'Elfs'": KILLS + '{ faction = "Elfs" }',
    "holds no cards": ELVES,
    "Upgrade Talus": "format = 2\n" + ELVES,
    "unit 1, Ember: life: '0' is not allowed. Give a whole number from 1": ELVES + unit(life=0),
    "Ember: attack: 'true' is not allowed": ELVES + unit(attack=True),
    "Ember: cost: missing": ELVES + unit(cost=None),
    "Ember: class: 'event' is not allowed": ELVES + unit(rank="event"),
    "unit 1: unknown key 'lief'. Did you mean life": ELVES + unit(lief=2),
    "without any of /": ELVES + unit("../x"),
    "Wall: this name is taken": ELVES + unit("Wall"),
    "unit 2, ember: the file has this card twice": ELVES + unit() + unit("ember"),
    "Ember: unknown ability 'Precize'. Did you mean Precise": ELVES + unit(ability="Precize"),
    "Ember: unknown ability 'Burn'": ELVES + unit(ability="Burn"),
    "event 1, Nap: this event does nothing": ELVES + '[[event]]\nname = "Nap"',
    "Ember: mechanism.*wounds.*999": ELVES + unit() + HEAL.replace("1", "999"),
    "Ember: mechanism, entry 1, steps, entry 1": ELVES + unit() + HEAL.replace("heal", "hael"),
    "Archer: the retail deck has it as one of its commons": ELVES + unit("Archer", "champion"),
    "horde, Reavr: unknown card 'Reavr'": ELVES + "[horde]\nReavr = 1",
    "horde, Reaver: '41' is not allowed": ELVES + "[horde]\nReaver = 41",
    "Burn is no unit": ELVES + "[horde]\nBurn = 1",
    "deck: commons: unknown Moles card 'Diger'": NEW_FACTION.replace("Digger = ", "Diger = "),
    "deck: summoner: Dig is of the class champion": NEW_FACTION.replace('r = "Queen"', 'r = "Dig"'),
    "deck, events, Rockfall: 1000000": NEW_FACTION.replace("Rockfall = 9", "Rockfall = 1000000"),
    "no row names the columns": "name,wits\nEmber,2",
    "row 2, Ember: life: 'two' is not": HEADER + "Moles,Ember,common,1,two,1,melee",
    "row 2, Ember: mechanisms: not valid TOML": HEADER
    + "Moles,Ember,common,1,2,1,melee,,{ trait = ",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_card_file_is_refused_with_the_place(write, message):
    with pytest.raises(InputError, match=f"cards.txt: .*{message}"):
        SOLO.card_pool([write(REFUSED[message], "cards.txt")])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ('faction = "Firebirds"\n' + unit(), "the new faction Firebirds has no [deck]"),
        (ELVES + unit(effect="It flies."), "its effect is only text"),
        (
            HEADER.replace("ability", "abilty") + "Filth,A,common,1,1,1,melee,Swift",
            "Did you mean ability",
        ),
    ],
)
def test_a_likely_slip_gets_a_warning(write, caplog, text, warning):
    SOLO.card_pool([write(text, "cards.txt")])
    assert warning in caplog.text


def test_a_description_may_spell_its_names_as_people_do(tmp_path):
    aura = (
        '{ name = ["guardian", "cloaks/GUNNER"], faction = "phoenix-elves", ability = "precise" }'
    )
    mechanism = f'[[unit.mechanism]]\ntrait = "shield"\naura = {aura}\n'
    (file := tmp_path / "cards.toml").write_text(ELVES + unit() + mechanism)
    meant = SOLO.card_pool([file]).find_card("Ember").mechanisms[0].aura
    assert meant.names == ("Phoenix Elves/Guardian", "Cloaks/Gunner")
    assert (meant.faction, meant.ability) == ("Phoenix Elves", "Precise")


def test_an_empty_toml_file_is_not_taken_for_a_sheet(tmp_path):
    (file := tmp_path / "cards.toml").touch()
    with pytest.raises(InputError, match="faction: missing"):
        SOLO.card_pool([file])
