"""Finds this machine's fonts for the letters that the charts' own font lacks."""

import contextlib
import functools
import logging
from collections.abc import Iterator

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

log = logging.getLogger(__name__)
_OWN = "DejaVu Sans"  # comes with matplotlib
_MOST_SHOWN = 8
_told: set[str] = set()


def add_fonts(figure: Figure) -> None:
    texts = figure.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text() if not letter.isascii()}
    families, lacking = _families_for(frozenset(letters))
    if families:
        # It would tell of each font that has no bold, wherever the figure is drawn.
        logging.getLogger(font_manager.__name__).addFilter(_is_no_weight_note)
        for text in texts:
            text.set_fontfamily([_OWN, *families, "sans-serif"])
    if untold := sorted(lacking - _told):
        _told.update(untold)
        log.warning(
            f"No font on this machine has the letters {' '.join(untold[:_MOST_SHOWN])}, so PNG "
            "charts show boxes for them. Install one that does, such as a Noto font. "
            "SVG charts and the report use their reader's fonts."
        )


@functools.lru_cache(maxsize=64)
def _families_for(letters: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    """The fewest that it takes, and the letters that none has."""
    lacking = letters - _letters_in(font_manager.findfont(FontProperties(family=[_OWN])), letters)
    fonts = _installed() if lacking else {}
    has = {family: _letters_in(file, lacking) for family, file in fonts.items()}
    families = []
    while lacking and any(own & lacking for own in has.values()):
        families.append(max(has, key=lambda name: len(has[name] & lacking)))
        lacking -= has[families[-1]]
    return families, lacking


def _is_no_weight_note(record: logging.LogRecord) -> bool:
    return "font weight" not in str(record.msg)


def _letters_in(file: str, letters: frozenset[str]) -> frozenset[str]:
    font = font_manager.get_font(file)
    return frozenset(letter for letter in letters if font.get_char_index(ord(letter)))


@functools.cache
def _installed() -> dict[str, str]:
    """Each family's plainest file, with sans-serif families first."""
    files = set(_scalable(font_manager.findSystemFonts()))
    # matplotlib's own list misses the fonts that are newer than its cache.
    for file in sorted(files - {font.fname for font in fontManager.ttflist}):
        with contextlib.suppress(OSError, RuntimeError):
            fontManager.addfont(file)
    # A "last resort" font has every letter, as a box.
    fonts = [f for f in fontManager.ttflist if f.fname in files and "Resort" not in f.name]
    fonts.sort(key=lambda f: ("Sans" not in f.name, "Mono" in f.name, f.name, _oddness(f)))
    plainest: dict[str, str] = {}
    for font in fonts:
        plainest.setdefault(font.name, font.fname)
    return plainest


def _oddness(font: font_manager.FontEntry) -> tuple[bool, bool, str]:
    return font.style != "normal", font.weight not in (400, "normal"), font.fname


def _scalable(files: list[str]) -> Iterator[str]:
    """matplotlib cannot draw a font of pictures, as those of colour emoji are."""
    for file in files:
        with contextlib.suppress(OSError, RuntimeError):
            if FT2Font(file).scalable:
                yield file
