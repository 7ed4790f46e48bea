"""Reads the rows of a posse's characters and dinomounts, and the gear in any row."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from campaigns.files.spreadsheets.cells import YES_NO, Names, Reading, Row, named_entries
from campaigns.files.spreadsheets.gear_words import GearWords
from campaigns.files.spreadsheets.posse_layout import (
    DETAIL_COLUMNS,
    GEAR_COLUMNS,
    named_breed,
    scar_names,
    stat_pick_name,
)
from campaigns.files.spreadsheets.readings import character_words, marks_of
from posses.adjustments.services import CHARACTER_STATS, MOUNT_STATS
from posses.arrivals.arrival import (
    CAME_WITH_IT,
    ArrivingHurt,
    Belonging,
    Choice,
    Named,
    NewCharacter,
    NewMount,
    Payment,
)
from posses.models.roster import DETAILS
from posses.roster.forms import NOTES_LENGTH
from rules.editing.faults import short
from rules.engine.advancement import STAT_PICKS
from rules.engine.facts import Tweak
from rules.engine.levels import level_for
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.schema.base import MAX_PRICE
from rules.engine.words import listed
from trailboss.text.typed import one_line

T = TypeVar("T")
# What an entry does, as in "Limp (-1 Movement)".
_EFFECT = re.compile(r" ?\([^()]*[+\u2212-] ?\d[^()]*\)$")
MAX_THINGS = 1000
_MOST_CHANGE = 50


class MemberReader:
    def __init__(self, rules: Rules, *, veteran: bool) -> None:
        self.rules, self.veteran, self.things = rules, veteran, 0
        # A character's row can give a mount too.
        self.mounts: list[NewMount] = []
        self.readings: list[Reading] = []
        self.gear = GearWords(rules, used=veteran)
        self.breeds = Names("breed", named_entries(rules.breeds))
        self.allegiances = Names("allegiance", named_entries(rules.allegiances))
        picks = [(name, Choice("trait", each)) for name, each in named_entries(rules.traits)]
        for slug, name in STAT_PICKS.items():
            picks += [
                (each, Choice("stat", Named(slug, name)))
                for each in (name, stat_pick_name(rules, slug))
            ]
        self.picks = Names("trait or pick", picks)

    def _count(self, row: Row, things: int) -> None:
        self.things += things
        if self.things > MAX_THINGS:
            raise Refusal(
                f"{row.source.label}: a posse brings {MAX_THINGS:,} items, upgrades, picks, hurts "
                "and adjustments at most."
            )

    def character(self, row: Row, place: int) -> NewCharacter:
        kills = row.whole("Kills", 0, 100_000, 0)
        level = level_for(self.rules, kills)
        if (given := row.whole("Level", 1, 100_001, level)) != level:
            row.notes.append(f"The sheet says level {given}, but its kills make it level {level}.")
        picks = list(_entries(row, "Picks", self.picks))
        self._count(row, len(picks))
        for pick, count in Counter(picks).items():
            if pick.kind == "trait" and count > 1:
                row.fault("Picks", f"{pick.entry.name} is there more than once")
        ridden = self._breed(row, row.meant("Breed")) if row.value("Breed") else None
        who = NewCharacter(
            name=row.text("Name", 60, required=True),
            allegiance=row.named("Allegiance", self.allegiances),
            kills=kills,
            level=level,
            picks=tuple(picks),
            items=tuple(self.items(row)),
            tweaks=tuple(self._tweaks(row, CHARACTER_STATS)),
            scars=tuple(self._scars(row, dinomount=False)),
            notes=notes_of(row),
            paid=self._paid(row, 0),
            **{
                name: row.text(column, DETAILS[name].max_length)
                for name, column in DETAIL_COLUMNS.items()
                if column in row.cells and row.value(column).lower() != "n/a"
            },
        )
        if ridden:
            name, breed = ridden
            paid = Payment(self.rules.breeds[breed.slug].price, self.veteran)
            self.mounts.append(NewMount(name or breed.name, breed, place, paid=paid))
        told = character_words(who, map(self.gear.write, who.items), ridden, leads=not place)
        self.readings.append(row.reading(who.name, *told))
        return who

    def _breed(self, row: Row, text: str) -> tuple[str, Named] | None:
        """The dinomount's own name, if the text gives one, and its breed."""
        name, breed = named_breed(text, self.breeds)
        if breed is None:
            name, breed = "", self.breeds.get(row.unknown("Dinomount", text, self.breeds))
        return (one_line(name), breed) if breed else None

    def mount(self, row: Row, riders: list[str]) -> None:
        given = next(
            (row.meant(each) for each in ("Breed", "Kind") if self.breeds.get(row.meant(each))),
            row.value("Breed"),
        )
        if not (found := self._breed(row, given or row.value("Name"))):
            return
        name, breed = (row.text("Name", 60) if given else "") or found[0], found[1]
        rider = row.named("Rider", Names("rider", ((name, p) for p, name in enumerate(riders))))
        if rider is not None and any(each.rider == rider for each in self.mounts):
            row.fault("Rider", f"{riders[rider]} already rides another dinomount")
        mount = NewMount(
            name=name or breed.name,
            breed=breed,
            rider=rider,
            down=bool(row.one("Down", YES_NO)),
            tweaks=tuple(self._tweaks(row, MOUNT_STATS)),
            scars=tuple(self._scars(row, dinomount=True)),
            notes=notes_of(row),
            paid=self._paid(row, self.rules.breeds[breed.slug].price),
        )
        self.mounts.append(mount)
        ridden = "with no rider" if rider is None else f"ridden by {riders[rider]}"
        self.readings.append(
            row.reading(mount.name, f"Dinomount, {breed.name}, {ridden}", *marks_of(mount))
        )

    def _paid(self, row: Row, price: int) -> Payment:
        used = row.one("Fought", YES_NO)
        return Payment(
            row.whole("Paid", 0, MAX_PRICE, price), self.veteran if used is None else used
        )

    def items(self, row: Row) -> list[Belonging]:
        def ask(column: str, text: str) -> list[Belonging] | None:
            name, why = self.gear.unknown(text)
            entry = row.unknown(column, text, self.gear.names, name, why)
            # Its count and its upgrades stand, where the entry can have them.
            return (
                (self.gear.read(text.replace(name, entry)) or self.gear.read(entry))
                if entry
                else None
            )

        lots = (e for c in GEAR_COLUMNS for e in row.several(c, self.gear.read, partial(ask, c)))
        items = [item for lot in lots for item in lot]
        self._count(row, sum(1 + len(each.upgrades) for each in items))
        return items

    def _scars(self, row: Row, *, dinomount: bool) -> Iterator[ArrivingHurt]:
        table = self.rules.injuries(dinomount=dinomount)
        shown = scar_names(self.rules, dinomount=dinomount)
        names = Names("injury", ((name, slug) for slug, name in shown.items()))
        for column in ("Wounds", "Injuries"):
            for slug in _entries(row, column, names):
                self._count(row, 1)
                yield ArrivingHurt(Named(slug, table[slug].name), permanent=column == "Injuries")

    def _tweaks(self, row: Row, stats: dict[str, str]) -> Iterator[Tweak]:
        names = Names("stat", ((name, stat) for stat, name in stats.items()))
        lines = row.cells["Adjustments"].splitlines() if row.value("Adjustments") else []
        for line in filter(None, map(one_line, lines)):
            self._count(row, 1)
            found = re.fullmatch(r"([A-Za-z ]{1,20})([+-][1-9][0-9]?)(?: ?: ?(.{1,200}))?", line)
            if not found:
                row.fault("Adjustments", f"“{short(line)}” is not like “Movement +1: new boots”")
            elif abs(int(found[2])) > _MOST_CHANGE:
                row.fault("Adjustments", f"one adjustment changes a stat by {_MOST_CHANGE} at most")
            elif stat := names.get(found[1]):
                yield Tweak(stat, int(found[2]), found[3] or CAME_WITH_IT)
            else:
                row.fault("Adjustments", f"the stat must be {listed(names.exact, 'or')}")


def _entries(row: Row, column: str, names: Names[T]) -> Iterator[T]:
    return row.several(
        column,
        lambda text: names.get(text) or names.get(_EFFECT.sub("", text)),
        lambda text: names.get(row.unknown(column, text, names)),
    )


def notes_of(row: Row) -> str:
    """Call it last, as reading the other cells may keep more."""
    kept = (f"{label}: {', '.join(texts)}" for label, texts in row.kept.items())
    row.cells["Notes"], row.kept = "\n".join(filter(None, [row.cells.get("Notes"), *kept])), {}
    return row.text("Notes", NOTES_LENGTH, prose=True)
