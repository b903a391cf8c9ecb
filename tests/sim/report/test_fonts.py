"""Letters that the charts' own font lacks."""

import io
import logging
import warnings

import pytest
from coins import PLAIN
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

import sim
from sim.report.charts import fonts

NAME = "\u6697\u5f71"  # Chinese, which DejaVu lacks


def write_font(path):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 800))
    pen.lineTo((800, 0))
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "peak": pen.glyph()}
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(letter): "peak" for letter in NAME})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Peaks", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return str(path)


def forget_fonts():
    fonts._installed.cache_clear()
    fonts._families_for.cache_clear()


@pytest.fixture
def chart_with(monkeypatch):
    """The chart of a deck with that name, on a machine with just these fonts."""

    def chart(files):
        monkeypatch.setattr(fonts.font_manager, "findSystemFonts", lambda: files)
        monkeypatch.setattr(fonts, "_told", set())
        table = sim.run(games=10, **PLAIN).assign(deck=NAME)
        table.attrs["endings"][0]["deck"] = NAME
        return sim.charts(table)["win_rates"]

    forget_fonts()
    yield chart
    forget_fonts()


def test_a_font_that_has_the_letters_draws_them(chart_with, tmp_path, caplog):
    (tmp_path / "torn.ttf").write_text("no font")
    figure = chart_with([str(tmp_path / "torn.ttf"), write_font(tmp_path / "peaks.ttf")])
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")
        figure.savefig(io.BytesIO(), format="png")
    assert [r.message for r in caplog.records if r.levelno >= logging.WARNING] == []


def test_without_one_talus_says_so_once(chart_with, caplog):
    chart_with([])
    (told,) = (record.message for record in caplog.records if record.name.startswith("sim"))
    assert all(word in told for word in (*NAME, "No font", "PNG"))
