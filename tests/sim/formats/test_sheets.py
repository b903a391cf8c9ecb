"""No cell of a table becomes a wrong value, and nothing with content is left out in silence."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from user_files import SHEET

from sim import InputError
from sim.formats.grids import Sheet
from sim.formats.tables import Layout
from sim.games.summoner_wars import SOLO

HEADINGS = {
    "card": ("card", "card name", "name"),
    "count": ("count", "qty", "#"),
    "note": ("note",),
}
HEAD = ["card", "count"]
NO_RECALCULATION = ("xl/workbook.xml", ' fullCalcOnLoad="1"', "")


def book(*rows, merged=(), struck=(), **pages):
    made = openpyxl.Workbook()
    made.active.title = "Deck"
    for title, lines in {"Deck": rows, **pages}.items():
        page = made[title] if title in made else made.create_sheet(title)
        for line in lines:
            page.append(line)
    for area in merged:
        made.active.merged_cells.add(area)
    for cell in struck:
        made.active[cell].font = Font(strike=True)
    return made


def saved_value(formula, value, kind=""):
    return SHEET, f"><f>{formula}</f><v /></c>", f"{kind}><f>{formula}</f><v>{value}</v></c>"


@pytest.fixture
def sheet(tmp_path):
    def sheet(content, *edits):
        """Each edit is a part of the workbook, a text in it and its replacement."""
        path = tmp_path / "table"
        if isinstance(content, str):
            path.write_text(content)
            return Sheet(path)
        content.save(data := io.BytesIO())
        with zipfile.ZipFile(data) as clean, zipfile.ZipFile(path, "w") as edited:
            for name in clean.namelist():
                text = clean.read(name).decode().replace("<v></v>", "<v />")
                for _, old, new in (edit for edit in edits if edit[0] == name):
                    assert old in text
                    text = text.replace(old, new)
                edited.writestr(name, text)
        return Sheet(path)

    return sheet


@pytest.fixture
def counts(sheet):
    def counts(content, *edits):
        entries = sheet(content, *edits).joined_tables(Layout(HEADINGS, HEAD), telling=())
        return [(entry.cells.get("card"), entry.cells.get("count")) for entry in entries]

    return counts


@pytest.mark.parametrize(
    "header", ["Card Name,Count (0-10)", "CardName,QTY.", "Name (card),**Count:**"]
)
def test_a_heading_as_people_write_it(counts, caplog, header):
    assert counts(f"{header}\nScout,6") == [("Scout", "6")]
    assert caplog.messages == []


def test_one_warning_names_every_unread_column_that_has_content(counts, caplog):
    head = ["#", *HEAD, "Running total", None, "Empty", "Count (old)", "Notes", *[None] * 92, "Far"]
    row = [1, "Scout", 6, "=C2", "x", None, 5, "y", *[None] * 92, 7]
    assert counts(book(head, row)) == [("Scout", "6")]
    (warning,) = caplog.messages
    assert warning.endswith(
        "not read: '#', 'Running total', E (no heading), 'Count (old)', 'Notes', "
        "'Far' (past column 100). Did you mean note for 'Notes'?"
    )


def test_two_columns_of_one_meaning_must_agree(counts):
    assert counts("card,count,qty\nScout,6,6") == [("Scout", "6")]
    for row in ("Scout,6,5", "Scout,,5"):
        with pytest.raises(
            InputError, match="'count' and 'qty' both mean count, and differ in row 2"
        ):
            counts(f"card,count,qty\n{row}")


def test_a_row_that_is_left_out_is_named_but_not_a_title(counts, caplog):
    assert counts("My deck\nRanger,2\ncard,count,why\nScout,6\n,,too slow") == [("Scout", "6")]
    assert "rows that are not read: row 2 ('Ranger'), row 5 ('too slow')." in caplog.text
    assert "My deck" not in caplog.text


@pytest.mark.parametrize("mark", ";\t|")
def test_the_commas_of_a_post_do_not_split_its_table(counts, mark):
    post = f"Raid, version 2\n\ncard{mark}count\nScout{mark}5\n\nQuick, cheap, fun\nYes, mostly\n"
    assert counts(post)[0] == ("Scout", "5")


def test_a_second_header_brings_its_own_columns(counts):
    assert counts("card,count\nScout,6\n\nqty,name\n5,Ranger") == [("Scout", "6"), ("Ranger", "5")]


def test_a_merged_cell_holds_for_each_of_its_rows(counts, caplog):
    rows = (["My deck"], HEAD, ["Scout", 6], ["Ranger", 99], ["Hunter"])  # the 99 is covered
    assert counts(book(*rows, merged=["A1:XFD1", "B3:B1048576"])) == [
        (name, "6") for name in ("Scout", "Ranger", "Hunter")
    ]
    assert caplog.messages == []


def test_a_tall_row_counts_once(counts):
    rows = ([*HEAD, "why"], ["Scout", 6, "cheap"], [None, None, "quick"])
    assert counts(book(*rows, merged=["A2:A3", "B2:B3"])) == [("Scout", "6")]


def test_a_tall_header_and_a_label_across_the_table(counts, caplog):
    rows = (["card", "In the deck"], [None, "count", "note"], ["Commons"], ["Scout", 6])
    found = counts(book(*rows, merged=["A1:A2", "B1:C1", "A3:C3"]))
    assert found == [("Commons", None), ("Scout", "6")]
    assert caplog.messages == []


def test_merged_cells_have_a_limit(counts):
    areas = '<mergeCell ref="A2:CV1000"/>' * 6
    edit = (SHEET, "</sheetData>", f"</sheetData><mergeCells>{areas}</mergeCells>")
    with pytest.raises(InputError, match="more than 500,000 merged cells"):
        counts(book(HEAD, *[["Scout", 1]] * 999), edit)


REFUSED = {
    "B2: the formula =1-1 has no saved value. .* spreadsheet program": book(
        HEAD, ["Scout", "=1-1"]
    ),
    "A2: the formula =C2 has no saved value": book(HEAD, ["=C2", 1]),
    "B2: it holds the error #REF!": book(HEAD, ["Scout", "#REF!"]),
    "A2: it holds the error #N/A": book(HEAD, ["#N/A", 1]),
    "B2: .* a date": book(HEAD, ["Scout", datetime.date(2024, 1, 2)]),
    "B2: it is struck out, but": book(HEAD, ["Scout", 6], struck=["B2"]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_cell_without_a_sure_value_is_refused_with_or_without_a_header(sheet, counts, message):
    with pytest.raises(InputError, match=f"table: sheet 'Deck', cell {message}"):
        counts(REFUSED[message])
    with pytest.raises(InputError, match=f"table: sheet 'Deck', cell {message}"):
        sheet(REFUSED[message]).lines()


def test_a_value_merged_across_two_columns_is_refused(counts):
    with pytest.raises(InputError, match="cell C2: it is merged with the column before it"):
        counts(book(["card", "note", "count"], ["Scout", 2], merged=["B2:C2"]))


@pytest.mark.parametrize(("cell", "cause"), [("=1+2", "is a formula"), ("#NAME?", "the error")])
def test_csv_may_hold_formulas_and_errors_too(sheet, counts, cell, cause):
    with pytest.raises(InputError, match=f"cell B2: .*{cause}"):
        counts(f"card,count\nScout,{cell}")
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        sheet(f"=Commons=\nScout,{cell}").lines()


def test_a_total_needs_no_saved_value_and_a_list_may_be_dated(sheet, counts):
    rows = (["Date", datetime.date(2024, 1, 2)], HEAD, ["Scout", 6], ["Total", "=SUM(B3)"])
    assert counts(book(*rows))[0] == ("Scout", "6")
    assert sheet(book(*rows)).lines()[2].cells == ["Scout", "6"]


def test_a_formula_gives_its_saved_value(counts, caplog):
    made = book(HEAD, ["Scout", "=0.1*30"], ["Ranger", "=1-1"], ["Hunter", "=T(1)"])
    edits = [saved_value("0.1*30", 0.1 * 30 + 4e-16), saved_value("1-1", 0)]
    edits.append(saved_value("T(1)", "", ' t="str"'))
    expected = [("Scout", "3"), ("Ranger", "0"), ("Hunter", None)]
    assert counts(made, *edits, NO_RECALCULATION) == expected
    assert caplog.messages == []
    assert counts(made, *edits) == expected
    assert "read as 0, though the workbook asks to be recalculated: B3." in caplog.text


def test_zeros_that_wait_for_a_recalculation_are_no_values(counts):
    made, zero = book(HEAD, ["Scout", "=2*3"]), saved_value("2*3", 0)
    with pytest.raises(InputError, match=r"cell B2: the formula =2\*3 has no saved value"):
        counts(made, zero)
    assert counts(made, zero, NO_RECALCULATION) == [("Scout", "0")]


def test_what_is_struck_out_is_not_read(sheet, counts, caplog):
    def crossed(text):
        return TextBlock(InlineFont(strike=True), text)

    rows = [["Scout", CellRichText(crossed("5"), " 6")], ["Ranger", 2], ["Hunter", "=1+1"]]
    rows.append([CellRichText(crossed("Melek")), 1])
    made = book(HEAD, *rows, struck=["A3", "A4", "B4"])
    named = "struck out, and so not read: row 3 ('Ranger'), row 4 ('Hunter'), row 5 ('Melek')."
    assert counts(made) == [("Scout", "6")]
    assert [line.cells for line in sheet(made).lines()] == [HEAD, ["Scout", "6"]]
    assert caplog.text.count(named) == 2


def test_a_column_whose_heading_is_struck_out_gives_way(counts, caplog):
    assert counts(book([*HEAD, "count"], ["Scout", 5, 6], struck=["B1"])) == [("Scout", "6")]
    assert "not read: 'count' (struck out)" in caplog.text


def test_what_is_hidden_is_read_and_named(counts, caplog):
    made = book(HEAD, ["Scout", 6], ["Ranger", 2])
    made.active.row_dimensions[3].hidden = made.active.column_dimensions["B"].hidden = True
    assert counts(made) == [("Scout", "6"), ("Ranger", "2")]
    assert "hidden, but read all the same: column 'count', row 3 ('Ranger')." in caplog.text


def test_the_other_sheets_of_a_deck_are_named(sheet, caplog):
    made = book(HEAD, ["Scout", 6], Side=[HEAD, ["Ranger", "=1+1"]], Empty=[], Old=[["x"]])
    made["Old"].sheet_state = "hidden"
    counts = SOLO.deck_counts(SOLO.read_deck(sheet(made).path, SOLO.card_pool([])))
    assert (counts["Scout"], counts.get("Ranger", 0)) == (6, 0)
    assert "sheets that are not read: 'Side', 'Old' (hidden)." in caplog.text


def test_cards_come_from_every_sheet_but_another_version(sheet, caplog):
    more, old = [HEAD[::-1], [2, "Ranger"]], [HEAD, ["Hunter", 1], ["scout", 5]]
    made = book(HEAD, ["Scout", 6], More=more, Old=old, Log=[["card", "note"], ["Melek", "won"]])
    entries = sheet(made).joined_tables(Layout(HEADINGS, ["card"]), telling=["count"])
    assert [(entry.place, entry.cells["card"]) for entry in entries] == [
        ("sheet 'Deck', row 2", "Scout"),
        ("sheet 'More', row 2", "Ranger"),
    ]
    assert "'Old' (it repeats a card of an earlier sheet), 'Log'." in caplog.text
