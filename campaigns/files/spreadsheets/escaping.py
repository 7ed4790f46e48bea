"""Keeps a spreadsheet from running or rewriting people's text, in a way that can be taken off."""

import re

# Cells that count as empty.
NOTHING = {"", "-", "--", "\u2013", "\u2014", "x", "n/a", "na", "none", "null"}
ERRORS = {"#FORMULA!", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#ERROR!"}
# Where Excel expects semicolons, a cell also starts after one, whatever the quotes say.
_START = r"(^|[;\t\r\n])"
_FORMULA = r"""(?=[' "]*[=+\-@])"""
_FIGURES = r"(?='*[0-9][0-9 /.:-]*\Z)"


def guarded(text: str) -> str:
    return re.sub(f"^{_FIGURES}", "'", re.sub(_START + _FORMULA, r"\1'", text))


def unguarded(text: str) -> str:
    return re.sub(f"{_START}'{_FORMULA}", r"\1", re.sub(f"^'{_FIGURES}", "", text))


def _is_reserved(text: str) -> bool:
    bare = text.lstrip("'")
    return bool(bare) and (bare.casefold() in NOTHING or bare in ERRORS)


def marked(text: str) -> str:
    """An apostrophe first says that a name such as "None" or "X" is meant."""
    return f"'{text}" if _is_reserved(text) else text


def unmarked(text: str) -> str:
    return text.removeprefix("'") if _is_reserved(text) else text
