"""Reads the cells of one row, and asks about those that will not do."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, Generic, NamedTuple, TypeVar

from django.core.exceptions import ValidationError

from campaigns.files.spreadsheets.escaping import ERRORS, NOTHING, unmarked
from campaigns.files.spreadsheets.grid import GridRow
from campaigns.files.spreadsheets.questions import NOTE, SKIP, Questions
from posses.arrivals.arrival import Named
from rules.editing.faults import short
from rules.editing.quoting import QUOTED, quoted, unquoted
from rules.engine.schema.base import Entry
from rules.engine.words import sentence
from trailboss.text.typed import key_of, straight
from trailboss.web.forms import Prose, Text

# A row to be written.
Cells = Sequence[str | int | date]
T = TypeVar("T")
# Not 1.200, which is one number in Britain and another in Germany.
_WHOLE = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:[, ][0-9]{3}){1,3})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]{1,15})?[eE]\+?0?[0-9]")
_MAX_LISTED = 100
_ENTRY = re.compile(rf" *+{QUOTED} *+(?=[,;\n]|$)|[^,;\n]+")
_JOINERS = re.compile(r" (?:[/+&]|and) |/")
# A name may hold a few commas of its own.
_MAX_PARTS = 6


class Reading(NamedTuple):
    """How a row was understood."""

    number: int
    label: str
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


def number_in(text: str) -> int | None:
    text = unicodedata.normalize("NFKC", re.sub("""(?i) ?("|''|nd)$|^nd ?""", "", straight(text)))
    # Accountants put a debt in brackets.
    text = re.sub(r"^\((.*)\)$", r"-\1", text.strip("$ "))
    sign = -1 if text.startswith("-") else 1
    text = re.sub(r"^[+-]", "", text).strip("$ ")
    if found := _WHOLE.fullmatch(text):
        return sign * int(re.sub("[, ]", "", found[1]))
    if _EXPONENT.fullmatch(text) and not Decimal(text) % 1:
        return sign * int(Decimal(text))
    return None


class Row:
    def __init__(self, source: GridRow, questions: Questions) -> None:
        self.source, self.questions, self.value = source, questions, source.value
        self.cells, self.kept = source.values, source.kept
        self.notes: list[str] = []
        self.is_sound = True

    def mend(self, columns: Iterable[str]) -> None:
        """Puts in what was typed again, and asks about formulas that failed."""
        for column in columns:
            key, was = f"{self.source.key}-{column}", short(self.cells.get(column, ""))
            if typed := self.questions.answers.get(key):
                old = f"“{was}”" if was else "a blank"
                told = f"{self.source.label}, {column}: in place of {old}."
                self.questions.retype(key, told, typed, mended=True)
                self.cells[column] = typed.strip()
            if self.cells.get(column) in ERRORS:
                self.fault(column, "its formula has no result. Type the value itself")
                self.cells[column] = ""

    def fault(self, column: str, cause: str, options: Collection[str] = ()) -> None:
        self.is_sound, key = False, f"{self.source.key}-{column}"
        if key not in self.questions.asked or not self.questions.asked[key].is_open:
            told = f"{self.source.label}, {column}: {sentence(cause)}"
            self.questions.retype(key, told, self.cells.get(column, ""), options)

    def reading(self, title: str, *parts: str) -> Reading:
        told = "; ".join(filter(None, parts))
        return Reading(self.source.number, self.source.label, title, told, self.notes)

    def keep(self, label: str, text: str) -> None:
        self.kept.setdefault(label, []).append(text)

    def meant(self, column: str) -> str:
        return unmarked(self.cells.get(column, ""))

    def text(self, column: str, limit: int, *, required: bool = False, prose: bool = False) -> str:
        kind = Prose if prose else Text
        try:
            return str(kind(column, limit, required=required).clean(self.meant(column)))
        except ValidationError as error:
            self.fault(column, error.messages[0].lower())
            return ""

    def whole(self, column: str, low: int, high: int, default: int | None = None) -> int:
        """Without a default it is required."""
        given = self.value(column)
        if not given and default is not None:
            return default
        if (number := number_in(given)) is not None and low <= number <= high:
            return number
        wrong = f"“{short(given)}” will not do; " * bool(given)
        self.fault(column, f"{wrong}give a whole number from {low:,} to {high:,}")
        return max(low, 0)

    def one(self, column: str, names: Names[T], *, required: bool = False) -> T | None:
        """One of a few set words."""
        found = names.get(self.meant(column))
        if found is None and (self.value(column) or required):
            options = {values[0]: name for name, values in reversed(names.exact.items())}
            self.fault(column, f"which {names.what} is it?", [*options.values()][::-1])
        return found

    def unknown(
        self, column: str, text: str, names: Names[Any], name: str = "", why: str = ""
    ) -> str:
        """Returns the entry that the user has picked for the `name` in this text, if any."""
        answer = self.questions.name(names.what, name or text, names.exact, why)
        if answer == NOTE:
            self.keep(column, text)
        return "" if answer in (NOTE, SKIP) else answer

    def named(self, column: str, names: Names[T]) -> T | None:
        found = names.get(self.meant(column))
        if found is None and self.value(column):
            return names.get(self.unknown(column, self.value(column), names))
        return found

    def several(
        self, column: str, find: Callable[[str], T | None], ask: Callable[[str], T | None]
    ) -> Iterator[T]:
        """A list, with commas, semicolons or new lines between its entries."""
        cell = self.meant(column)
        entries = [unquoted(text) for each in _ENTRY.findall(cell) if (text := each.strip())]
        if len(entries) > _MAX_LISTED:
            self.fault(column, f"a cell lists {_MAX_LISTED} things at most")
            return
        found = list(map(find, entries))
        # People leave the quotes off a name that holds a comma.
        parts = re.findall(r"(?:\([^()]{0,80}\)|[^,;\n])+[,;\n]*", cell) if None in found else []
        found = [] if parts else found
        while parts:
            for end in range(min(len(parts), _MAX_PARTS), 0, -1):
                text = unquoted("".join(parts[:end]).strip(",; \n"))
                if text and (value := find(text)) is not None:
                    found.append(value)
                    break
            else:
                if None not in (joined := list(map(find, _JOINERS.split(text)))):
                    found += joined
                elif text.casefold() not in NOTHING:
                    found.append(ask(text))
            del parts[:end]
        yield from (each for each in found if each is not None)
