"""Quotes round people's words, wherever a separator among them would be read as ours."""

import re

_MARKS = '"\u201c\u201d\u201e'
# As in a CSV file, a mark within is doubled. Phones curl the marks, so any kind will do.
QUOTED = f"[{_MARKS}](?:[^{_MARKS}]|{'|'.join(2 * mark for mark in _MARKS)})*+[{_MARKS}]"


def in_quotes(text: str) -> str:
    return '"' + re.sub(f"[{_MARKS}]", r"\g<0>\g<0>", text) + '"'


def quoted(text: str, separators: str) -> str:
    needed = text.startswith(tuple(_MARKS)) or any(each in text for each in separators)
    return in_quotes(text) if needed else text


def unquoted(text: str) -> str:
    return re.sub(rf"([{_MARKS}])\1", r"\1", text[1:-1]) if re.fullmatch(QUOTED, text) else text
