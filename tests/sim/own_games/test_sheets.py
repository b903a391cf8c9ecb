"""A game's cards and decks, from its sheet."""

import pytest
from commands import talus, talus_json
from own_games import FORDS, SHEET, edited, positions, setup_of

import sim
from sim.contract.registry import find_game
from sim.lab.arms import swapped_deck
from sim.own_games.notation import card_names

HEAD, *ROWS = SHEET.read_text().splitlines()


def with_sheet(folder, text):
    path, _ = edited(folder, FORDS)
    (folder / SHEET.name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return find_game(path)


@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(["My cards", "", HEAD.title(), *reversed(ROWS), ",Total,42"]).encode("utf-16"),
        "\n".join([HEAD.replace("faction", "Deck").replace("copies", "Qty"), *ROWS]),
        SHEET.read_text().replace(",none,", ",,").replace(",4,6,", ",4.0, 6 ,"),
    ],
)
def test_a_sheet_as_people_save_it_is_the_same_game(tmp_path, text):
    assert with_sheet(tmp_path, text).files.fingerprint == find_game(FORDS).files.fingerprint


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("3,4,6", "3,40,6", r"row 5 \('Ox Team'\): cost: '40' is not allowed. .* 0 to 9"),
        (",trade,", ",trad,", "row 3 .* Give one of none, ambush, rally, trade"),
        ("Ox Team", "Piper", "row 5 .* an earlier row has this card"),
        ("power", "might", "no column power"),
        ("Ox Team,3", "Ox Team,many", "'many' is no count"),
    ],
)
def test_a_faulty_sheet_names_its_row(tmp_path, old, new, error):
    with pytest.raises(sim.InputError, match=f"fords.csv: .*{error}"):
        with_sheet(tmp_path, SHEET.read_text().replace(old, new, 1))


def test_a_cards_numbers_are_knobs_that_reach_the_rules():
    setup = setup_of(FORDS, "Wardens", "Reedfolk", **{"cards.wardens.knight.power": 11})
    game = setup.game.machine.state(setup.record, card_names(setup))
    assert {card.power for card in game.decks[0] if str(card) == "Knight"} == {11}
    numbers = setup.game.numbers_in_play(setup)
    assert (numbers["cards.wardens.knight.power"], numbers["income"]) == (11, 2)
    assert not any("reedfolk" in name for name in numbers)


def test_a_swapped_card_is_dealt_where_its_forerunner_was():
    setup = setup_of(FORDS, "Wardens", "Drovers")
    game, variant = setup.game, setup.variant
    deck = swapped_deck(game, variant.cards, setup.deck, [("Knight", "Blank")] * 3)

    def dealt(setup):
        state = game.machine.state(next(positions(setup)), card_names(setup))
        return repr((state.deck, state.hand))

    assert dealt(game.set_up(variant, deck, "Drovers")) == dealt(setup).replace("Knight", "Blank")


def test_card_files_change_and_add_cards(tmp_path):
    game, file = find_game(FORDS), tmp_path / "more.csv"
    talus("cards", "export", "--game", FORDS, "--out", tmp_path / "all.xlsx")
    assert game.card_pool([tmp_path / "all.xlsx"]) == game.card_pool([])
    file.write_text(
        "name,faction,cost,power,trick\nKnight,,6,,\n=Imp<b>,Imps,1,1,\n".replace("=", "'=")
    )
    cards = {card["name"]: card for card in game.cards(game.card_pool([file]))}
    assert (cards["Knight"]["cost"], cards["Knight"]["power"]) == (6, 8)
    assert cards["=Imp<b>"]["faction"] == "Imps"
    assert "'=Imp<b>" in talus("cards", "export", "--game", FORDS, "--card-file", file).stdout


def test_a_deck_list_is_read_and_judged(tmp_path):
    file = tmp_path / "deck.txt"
    file.write_text("6x Pikemen\n3 Knight\n1 Lurker\n")
    (row,) = talus_json("deck", "check", "--game", FORDS, file, status=2)
    assert (row["faction"], row["cards"]) == ("Wardens", {"Lurker": 1, "Knight": 3, "Pikeman": 6})
    assert len(row["broken_rules"]) == 3  # its size, the Lurker and the sixth Pikeman
