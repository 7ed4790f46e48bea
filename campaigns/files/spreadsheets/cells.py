"""Reads the cells of one row, and collects what is wrong with them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from django.core.exceptions import ValidationError

from campaigns.files.spreadsheets.escaping import ERRORS, NOTHING, unmarked
from campaigns.files.spreadsheets.tables import MOST_TOLD, key_of, refuse_with, suggestion
from posses.arrivals.arrival import Named
from rules.editing.faults import short
from rules.editing.quoting import QUOTED, quoted, unquoted
from rules.engine.schema.base import Entry
from rules.engine.words import listed, sentence
from trailboss.text.typed import straight
from trailboss.web.forms import Prose, Text

T = TypeVar("T")
# Not 1.200, which is one number in Britain and another in Germany.
_WHOLE = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:[, ][0-9]{3}){1,3})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]{1,15})?[eE]\+?0?[0-9]")
_MAX_LISTED = 100
_ENTRY = re.compile(rf" *+{QUOTED} *+(?=[,;\n]|$)|[^,;\n]+")
# A name may hold a few commas of its own.
_MAX_PARTS = 6


class Reading(NamedTuple):
    """How a row was understood."""

    number: int
    title: str
    words: str
    notes: list[str]


class Names(Generic[T]):
    """Looks things up by name. An exact name beats a loose one, which must fit only one."""

    def __init__(self, what: str, pairs: Iterable[tuple[str, T]]) -> None:
        self.what = what
        self.exact: dict[str, list[T]] = {}
        self.loose: dict[str, list[T]] = {}
        for name, value in pairs:
            self.exact.setdefault(" ".join(name.split()), []).append(value)
            self.loose.setdefault(key_of(name), []).append(value)

    def matches(self, text: str) -> list[T]:
        found = self.exact.get(" ".join(text.split())) or self.loose.get(key_of(text), [])
        return list(dict.fromkeys(found))

    def get(self, text: str) -> T | None:
        found = self.matches(text)
        return found[0] if len(found) == 1 else None

    def why_not(self, text: str) -> str:
        if self.matches(text):
            return f'"{short(text)}" could be more than one {self.what}.'
        few = f" Give {listed(self.exact, 'or')}." * (0 < len(self.exact) <= 6)
        return f'"{short(text)}" is not a known {self.what}.{suggestion(text, self.exact) or few}'


def words(what: str, meanings: Mapping[T, str]) -> Names[T]:
    """Each meaning comes with its spellings, between commas."""
    pairs = ((name, value) for value, names in meanings.items() for name in names.split(", "))
    return Names(what, pairs)


def named_entries(table: Mapping[str, Entry]) -> list[tuple[str, Named]]:
    """A retired entry gives way to one of the same name that is still offered."""
    live = {each.name for each in table.values() if not each.retired}
    return [
        (each.name, Named(slug, each.name))
        for slug, each in table.items()
        if not (each.retired and each.name in live)
    ]


def listing(entries: Iterable[str]) -> str:
    """The cell that `Row.several` takes apart."""
    return ", ".join(quoted(each, ",;") for each in entries)


YES, NO = "yes, y, true, x, 1", "no, n, false, 0"
YES_NO = words("answer", {True: YES, False: NO})


def _number(text: str) -> int | None:
    text = unicodedata.normalize("NFKC", re.sub(""" ?("|'')$""", "", straight(text)))
    # Accountants put a debt in brackets.
    text = re.sub(r"^\((.*)\)$", r"-\1", text.strip("$ "))
    sign = -1 if text.startswith("-") else 1
    text = re.sub(r"^[+-]", "", text).strip("$ ")
    if found := _WHOLE.fullmatch(text):
        return sign * int(re.sub("[, ]", "", found[1]))
    if _EXPONENT.fullmatch(text) and not Decimal(text) % 1:
        return sign * int(Decimal(text))
    return None


@dataclass
class Row:
    number: int
    cells: dict[str, str]
    # Shared by the rows of a spreadsheet.
    faults: list[str]
    notes: list[str] = field(default_factory=list)
    reading: Reading | None = None

    def __post_init__(self) -> None:
        for column, text in self.cells.items():
            if text in ERRORS:
                self.fault(column, "its formula has no result. Type the value itself.")

    def fault(self, column: str, cause: str) -> None:
        place = f"Row {self.number}, {column}: " if column else f"Row {self.number}: "
        told = place + sentence(cause)
        if told not in self.faults and not (self.cells.get(column) in ERRORS and self._told(place)):
            self.faults.append(told)
        if len(self.faults) > MOST_TOLD:
            refuse_with(self.faults)

    def _told(self, place: str) -> bool:
        return any(each.startswith(place) for each in self.faults)

    def read_as(self, title: str, *parts: str) -> None:
        self.reading = Reading(self.number, title, "; ".join(filter(None, parts)), self.notes)

    def value(self, column: str) -> str:
        """Empty for all the ways of writing that there is none."""
        text = " ".join(self.cells.get(column, "").split())
        return "" if text.casefold() in NOTHING else text

    def _meant(self, column: str) -> str:
        return unmarked(self.cells.get(column, ""))

    def text(self, column: str, limit: int, *, required: bool = False, prose: bool = False) -> str:
        kind = Prose if prose else Text
        try:
            return str(kind(column, limit, required=required).clean(self._meant(column)))
        except ValidationError as error:
            self.fault(column, error.messages[0].lower())
            return ""

    def whole(self, column: str, low: int, high: int, default: int | None = None) -> int:
        """Without a default it is required."""
        given = self.value(column)
        if not given and default is not None:
            return default
        if (number := _number(given)) is not None and low <= number <= high:
            return number
        wrong = f'"{short(given)}" will not do; ' * bool(given)
        self.fault(column, f"{wrong}give a whole number from {low:,} to {high:,}")
        return max(low, 0)

    def one(self, column: str, names: Names[T], *, required: bool = False) -> T | None:
        found = names.get(self._meant(column))
        if found is None and self.value(column):
            self.fault(column, names.why_not(self.value(column)))
        elif found is None and required:
            self.fault(column, f"give the {names.what}")
        return found

    def several(
        self, column: str, find: Callable[[str], T | None], why_not: Callable[[str], str]
    ) -> list[T]:
        """A list, with commas, semicolons or new lines between its entries."""
        cell = self._meant(column)
        entries = [unquoted(text) for each in _ENTRY.findall(cell) if (text := each.strip())]
        if len(entries) > _MAX_LISTED:
            self.fault(column, f"a cell lists {_MAX_LISTED} things at most")
            return []
        found = [value for each in entries if (value := find(each)) is not None]
        if len(found) == len(entries):
            return found
        # People leave the quotes off a name that holds a comma.
        parts, found = re.findall(r"[^,;\n]+[,;\n]*", cell), []
        while parts:
            for end in range(min(len(parts), _MAX_PARTS), 0, -1):
                text = "".join(parts[:end]).strip(",; \n")
                if text and (value := find(text)) is not None:
                    found.append(value)
                    break
            else:
                if text.casefold() not in NOTHING:
                    self.fault(column, why_not(text))
            del parts[:end]
        return found
