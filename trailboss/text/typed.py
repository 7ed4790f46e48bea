"""Text as people type it: what counts as the same, and what must not reach a page."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

# Control characters, and the marks that would turn the text after a name backwards.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# Unicode's default-ignorable code points, and the few symbols that are drawn as nothing.
_NO_INK = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc\U00013430-\U0001343f"
    "\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_STRAIGHT = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u02bc\xb4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\xab\xbb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
)


def straight(text: str) -> str:
    """With straight quotes, hyphens for dashes, single spaces and no unseen marks."""
    return " ".join(_NO_INK.sub("", text).translate(_STRAIGHT).split())


def fold(text: str) -> str:
    """The key by which names and searches are compared. It is empty if the text shows blank."""
    # Straightened first as well, since NFKC takes a double prime and an acute accent apart.
    small = spelling(straight(visible(text)))
    # A phone turns two hyphens into a dash.
    return re.sub("--+", "-", straight(unicodedata.normalize("NFKC", small)))


def key_of(text: str) -> str:
    """The same for names that differ only in case, spaces and punctuation."""
    text = fold(text)
    # Marks count, since the vowels of Hindi and Thai are marks.
    return "".join(each for each in text if unicodedata.category(each)[0] in "LMN") or text


def spelling(text: str) -> str:
    """Blind only to case and spacing, so it tells apart stored names that fold alike."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def tidied(text: str) -> str:
    """As a form takes it, but for spacing. What shows blank is empty."""
    # An accent with no letter under it is no name either.
    shows = any(unicodedata.category(each)[0] not in "MZ" for each in fold(text))
    return unicodedata.normalize("NFC", visible(text)) if shows else ""


def one_line(text: str) -> str:
    return " ".join(tidied(text).split())


def unless_edited(typed: str, stored: str) -> str:
    """A field tidies what it is given, which must not pass for an edit of text from a file."""
    return stored if typed == one_line(stored) else typed


def all_visible(data: Any, clean: Callable[[str], str] = visible) -> Any:
    """The data of a file, with each text cleaned."""
    if isinstance(data, dict):
        return {key: all_visible(each, clean) for key, each in data.items()}
    if isinstance(data, list):
        return [all_visible(each, clean) for each in data]
    return clean(data) if isinstance(data, str) else data
