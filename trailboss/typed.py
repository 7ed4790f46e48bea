"""Keeps what people typed from disturbing the text round it."""

import re
from typing import Any

# Control characters, and the marks that would turn the text after a name backwards.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_OVERRIDE = re.compile(rb"\xe2(?:\x80[\xaa-\xae]|\x81[\xa6-\xa9])")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def all_visible(data: Any) -> Any:
    """The data of a file, with each text as a form would take it."""
    if isinstance(data, dict):
        return {key: all_visible(each) for key, each in data.items()}
    if isinstance(data, list):
        return [all_visible(each) for each in data]
    return visible(data) if isinstance(data, str) else data


def without_overrides(page: bytes) -> bytes:
    return _OVERRIDE.sub(b"", page)
