"""Keeps a spreadsheet from running or rewriting people's text, in a way that can be taken off."""

import re

# Where Excel expects semicolons, a cell also starts after one, whatever the quotes say.
_START = r"(^|[;\t\r\n])"
_FORMULA = r"""(?=[' "]*[=+\-@])"""
_FIGURES = r"(?='*[0-9][0-9 /.:-]*\Z)"


def guarded(text: str) -> str:
    return re.sub(f"^{_FIGURES}", "'", re.sub(_START + _FORMULA, r"\1'", text))


def unguarded(text: str) -> str:
    return re.sub(f"{_START}'{_FORMULA}", r"\1", re.sub(f"^'{_FIGURES}", "", text))
