"""The bundled fonts, and what they cannot print."""

import unicodedata
from functools import cache
from pathlib import Path
from threading import RLock

from campaigns.files.paper.document import TICK, Printout, texts_in

TEXT, BOLD, TITLE = "DejaVuSansCondensed", "DejaVuSansCondensed-Bold", "DejaVuSerif-Bold"
GAP = "\N{WHITE SQUARE}"
# A reportlab font keeps one read position, whichever thread is using it.
FONT_LOCK = RLock()
_RIGHT_TO_LEFT = ("R", "AL", "AN")
# Past this, reportlab writes text that cannot be searched or copied.
_LAST_CODE = 0xFFFF
# The fonts have all these, so most print views need not load them and reportlab: some 13 MB.
COMMON = frozenset(map(chr, (*range(0x20, 0x7F), *range(0xA0, 0x180), *range(0x2013, 0x2027))))


@cache
def load_fonts() -> dict[str, frozenset[int]]:
    """Registers the fonts, and returns the code points of each."""
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    codes = {}
    with FONT_LOCK:
        for name in (TEXT, BOLD, TITLE):
            font = TTFont(name, str(Path(__file__).with_name("fonts") / f"{name}.ttf"))
            registerFont(font)
            codes[name] = frozenset(font.face.charToGlyph)
    return codes


def _visible(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(
        letter
        for letter in spaced
        if unicodedata.category(letter) not in ("Cc", "Cf") and not "\ufe00" <= letter <= "\ufe0f"
    )


def _prints(letter: str) -> bool:
    code, fonts = ord(letter), load_fonts()
    return (
        code <= _LAST_CODE
        and code in fonts[TEXT]
        and code in fonts[BOLD]
        # The fonts have Hebrew and Arabic, but they would come out backwards and unjoined.
        and unicodedata.bidirectional(letter) not in _RIGHT_TO_LEFT
    )


def printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return "".join(letter if _prints(letter) else GAP for letter in _visible(text))


def title_font(text: str) -> str:
    """The serif has fewer letters than the others."""
    codes = load_fonts()[TITLE]
    return TITLE if all(ord(letter) in codes for letter in printable(text)) else BOLD


def has_gaps(document: Printout) -> bool:
    letters = set(_visible(" ".join(texts_in(document))))
    return not all(map(_prints, letters - COMMON - {TICK}))
