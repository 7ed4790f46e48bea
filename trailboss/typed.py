"""Keeps what people typed from disturbing the text round it."""

import re
from typing import Any

# Control characters, and the marks that would turn the text after a name backwards.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_OVERRIDE = re.compile(rb"\xe2(?:\x80[\xaa-\xae]|\x81[\xa6-\xa9])")
# From Hebrew to N'Ko, and the bytes that those letters begin with in UTF-8.
_BACKWARD = "\u05c0-\u07ff"
_FIRST_BYTES = range(0xD7, 0xE0)
# A browser reads on from such a letter, through punctuation, into a figure or the next such name.
_RUNS_ON = re.compile(
    rf"([{_BACKWARD}][^A-Za-z{_BACKWARD},:;.(\u00b7$+\n]{{0,60}}?)"
    rf"(?=(?:[,:;.]\s|\s[(\u00b7$+-])[^A-Za-z{_BACKWARD}\n]{{0,60}}?[0-9{_BACKWARD}])"
)
# Tags, and the elements whose text is typed into or takes its own direction.
_NOT_OURS = re.compile(r'(<(?:textarea|bdi|[^<>]* dir="auto")[^<>]*>[^<]*|<[^<>]*>)')


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def all_visible(data: Any) -> Any:
    """The data of a file, with each text as a form would take it."""
    if isinstance(data, dict):
        return {key: all_visible(each) for key, each in data.items()}
    if isinstance(data, list):
        return [all_visible(each) for each in data]
    return visible(data) if isinstance(data, str) else data


def steadied(sentence: str) -> str:
    """Ends each right-to-left name with a mark, where what follows would be drawn before it."""
    return _RUNS_ON.sub("\\1\N{LEFT-TO-RIGHT MARK}", sentence)


def steadied_page(page: bytes) -> bytes:
    """Names reach pages inside whole sentences, where no template can set them apart."""
    # Stored rulebooks never change, and may hold overrides.
    page = _OVERRIDE.sub(b"", page)
    if not any(byte in page for byte in _FIRST_BYTES):
        return page
    parts = _NOT_OURS.split(page.decode())
    parts[::2] = (part if part.isascii() else steadied(part) for part in parts[::2])
    return "".join(parts).encode()
