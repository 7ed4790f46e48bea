"""How much an archive may hold. Within these, a real one is imported in 1.5 GB of memory."""

import json
from typing import Any

from rules.engine.refusal import Refusal

LARGEST_MB = 100
# 100 MB of real play has about half as many of each.
MOST_GROUPS, MOST_VALUES = 3_000_000, 9_000_000
LARGEST_VALUE_MB, MOST_IN_A_FIELD = 2, 100_000

_ANY_SIZE = "Whoever runs the server can import a larger one, with import_campaign --any-size."
TOO_LARGE = (
    f"This file is larger than {LARGEST_MB} MB, the most that an archive can be. {_ANY_SIZE}"
)


def require_size(size: int) -> None:
    if size > LARGEST_MB * 2**20:
        raise Refusal(TOO_LARGE)


def require_within_limits(content: bytes) -> None:
    """Counted before the JSON is read, which would take up to thirty times the file's size."""
    require_size(len(content))
    if content.count(b"{") + content.count(b"[") > MOST_GROUPS:
        raise _too_much(f"{MOST_GROUPS:,} rows and lists")
    if content.count(b",") > MOST_VALUES:
        raise _too_much(f"{MOST_VALUES:,} values")


def require_small(value: Any) -> None:
    """Checking a value's shape takes memory for each fault in it."""
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value
    if not isinstance(text, str):
        return
    if text.count(",") > MOST_IN_A_FIELD:
        raise _too_much(f"{MOST_IN_A_FIELD:,} values in one field")
    if len(text) > LARGEST_VALUE_MB * 2**20:
        raise _too_much(f"{LARGEST_VALUE_MB} MB in one field")


def _too_much(limit: str) -> Refusal:
    return Refusal(f"This file holds over {limit}, the most that an archive can. {_ANY_SIZE}")
