"""Card files and decks follow the same rules in every game."""

import pytest
from user_files import GAMES, SETUPS

from sim import InputError
from sim.formats.files import inline_toml

# A known card, a number of it, the column of its ability, and what else makes it whole.
CARDS = {
    "solo": ("Swordsman", "life", "ability", ("class", "attack", "cost", "range")),
    "eternal": ("Jotun Punter", "strength", "abilities", ("type", "cost")),
    "allure": ("Priest", "health", "abilities", ("type", "faction", "gold", "power", "movement")),
}
pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def rows(tmp_path, game):
    def rows(*entries):
        """The exported cards by name, after a TOML file with these entries."""
        lines = ['faction = "Shadow Elves"'] * (game == "solo")
        for entry in entries:
            lines += ["[[card]]", *(f"{key} = {inline_toml(v)}" for key, v in entry.items())]
        (tmp_path / "cards.toml").write_text("\n".join(lines))
        pool = GAMES[game].card_pool([tmp_path / "cards.toml"] if entries else [])
        header, *grid = GAMES[game].card_grid(pool)
        return {row["name"]: row for row in (dict(zip(header, c, strict=True)) for c in grid)}

    return rows


@pytest.fixture
def deck(tmp_path, game):
    def deck(data, suffix=".txt"):
        (path := tmp_path / f"deck{suffix}").write_bytes(data)
        return GAMES[game].read_deck(path, SETUPS[game].variant.cards)

    return deck


def test_an_entry_without_its_kind_changes_its_keys_and_one_with_it_is_whole(rows, game):
    name, number, ability, others = CARDS[game]
    before = rows()
    old = before[name]
    assert old[ability]
    changed = rows({"Name": name.upper(), number.title(): 9})
    source = {key: changed[name][key] for key in ("basis", "confirmed") if key in old}
    assert changed == before | {name: old | source | {number: 9}}

    whole = rows({"name": name, number: 9} | {key: old[key] for key in others})[name]
    assert (whole[number], whole[ability]) == (9, "")


@pytest.mark.parametrize("nothing", ["none", "", []])
def test_an_entry_can_take_away_just_the_ability(rows, game, nothing):
    name, number, ability, _ = CARDS[game]
    new = rows({"name": name, ability: nothing})[name]
    assert (new[ability], new[number]) == ("", rows()[name][number])


def test_a_bad_entry_is_refused_in_the_same_words(rows, game):
    name, number, *_ = CARDS[game]
    for entries, message in [
        (
            [{"name": name + "x", number: 2}],
            f"card 1: unknown card .* mean {name}.* new card needs",
        ),
        ([{"name": name, number: 2}] * 2, f"card 2, {name}: the file has this card twice"),
        ([{"name": name, number: 999}], f"card 1, {name}: {number}: '999' is not allowed"),
        ([{"name": name, "wits": 2}], "card 1: unknown key 'wits'"),
        ([{number: 2}], "card 1: name: missing"),
        ([{"name": name}] * 1001, "more than 1,000 cards"),
    ]:
        with pytest.raises(InputError, match=f"cards.toml: {message}"):
            rows(*entries)


def test_a_deck_exported_as_toml_reads_back_with_a_name(deck, game):
    retail = SETUPS[game].deck
    again = deck(GAMES[game].deck_bytes(retail, ".toml"), ".toml")
    assert (again.name, again.cards) == (f"My {retail.faction} deck", retail.cards)


def test_a_bad_deck_is_refused_in_the_same_words(deck, game):
    name = CARDS[game][0]
    for text, message in [
        (f"1x {name}\n2x Gandalf\n2x Frodo", "line 2: unknown card.*\n.*deck.txt: line 3: unknown"),
        (f"100x {name}\n" * 4, r"line \d: a deck holds at most \d+ cards"),
        (f"0x {name}", "it lists no cards"),
    ]:
        with pytest.raises(InputError, match=f"deck.txt: {message}"):
            deck(text.encode())
