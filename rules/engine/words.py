"""The wording that pages, refusals and the journal share."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date


def money(amount: int) -> str:
    return f"-${-amount:,}" if amount < 0 else f"${amount:,}"


def signed_money(amount: int) -> str:
    return f"+{money(amount)}" if amount > 0 else money(amount)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if abs(count) == 1 else plural or noun + 's'}"


def listed(names: Iterable[object], last: str = "and") -> str:
    *rest, final = [str(name) for name in names] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def parted(typed: str) -> list[str]:
    """The items of a list as people type it, with spaces, commas or semicolons between."""
    return re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", typed))


def day(when: date) -> str:
    return f"{when.day} {when:%B} {when.year}"


def time_of_day(night: bool) -> str:
    return "Night" if night else "Day"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """End with one full stop, whatever a user's own words end with."""
    return text if text.endswith((".", "!", "?")) else f"{text}."
