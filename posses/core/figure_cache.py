"""Figures that take a league long to work out, kept in files until the journal moves on.

Every change to a world's facts writes a journal entry. So a figure holds until the next entry of a
kind that can move it. Only pages use this: in the middle of an act, the entry is not yet written.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.cache import caches

from posses.models import JournalEntry, World

T = TypeVar("T")

# They are most of what happens between two nights, and have no bearing on any battle gone by.
SHOPPING = (JournalEntry.Kind.SHOP, JournalEntry.Kind.PICK)


@dataclass(frozen=True)
class CachedFigure(Generic[T]):
    name: str
    # Takes the world, and the number of a row if there is a figure for each.
    work: Callable[..., T]
    unmoved_by: Collection[str] = SHOPPING

    def version(self, world: World) -> tuple[object, ...]:
        entries = JournalEntry.objects.filter(world=world).exclude(kind__in=self.unmoved_by)
        # A number comes round again after a backup is restored, but not at the same instant.
        last = entries.exclude(undoes__kind__in=self.unmoved_by).values_list("number", "at").last()
        return last, world.rulebook_id, world.date, world.real_date()

    def read(self, world: World, version: object, *number: int) -> T | None:
        with suppress(OSError):
            stored, value = caches["figures"].get(self._key(world, number), (None, None))
            return value if stored == version else None
        return None

    def write(self, world: World, version: object, value: T, *number: int) -> T:
        # A full disk must not stop a page from being read.
        with suppress(OSError):
            caches["figures"].set(self._key(world, number), (version, value))
        return value

    def of(self, world: World, *number: int, **loaded: Any) -> T:
        """`loaded` hands `work` any rows that the page has already read."""
        version = self.version(world)
        if (value := self.read(world, version, *number)) is not None:
            return value
        return self.write(world, version, self.work(world, *number, **loaded), *number)

    def audit(
        self,
        world: World,
        numbers: Iterable[int] | None = None,
        shown: Callable[[T], Any] = lambda value: value,
    ) -> Iterator[str]:
        """`shown` gives what to compare, for a figure that holds rows."""
        version = self.version(world)
        for number in [()] if numbers is None else [(each,) for each in numbers]:
            value = self.read(world, version, *number)
            if value is not None and shown(value) != shown(self.work(world, *number)):
                yield self.complaint

    @property
    def complaint(self) -> str:
        return f"The cached {self.name} and the facts disagree. Restart the server to clear them."

    def _key(self, world: World, number: tuple[int, ...]) -> str:
        return ":".join(map(str, (self.name, world.pk, world.revision, *number)))
