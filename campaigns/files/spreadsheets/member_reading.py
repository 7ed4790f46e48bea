"""Reads the rows of a posse's characters and dinomounts, and the gear in any row."""

import re
from collections import Counter
from collections.abc import Iterator

from campaigns.files.spreadsheets.cells import YES_NO, Names, Row, named_entries
from campaigns.files.spreadsheets.gear_words import GearWords
from campaigns.files.spreadsheets.posse_layout import (
    DETAIL_COLUMNS,
    GEAR_COLUMNS,
    scar_names,
    stat_pick_name,
)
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
from rules.engine.words import counted, listed, money
from trailboss.text.typed import one_line

MAX_THINGS = 1000
_MOST_CHANGE = 50


class MemberReader:
    def __init__(self, rules: Rules, *, veteran: bool) -> None:
        self.rules, self.veteran, self.things = rules, veteran, 0
        # A character's row can give a mount too.
        self.mounts: list[NewMount] = []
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
                f"Row {row.number}: a posse brings {MAX_THINGS:,} items, upgrades, picks, hurts "
                "and adjustments at most."
            )

    def character(self, row: Row, place: int) -> NewCharacter:
        kills = row.whole("Kills", 0, 100_000, 0)
        level = level_for(self.rules, kills)
        if (given := row.whole("Level", 1, 100_001, level)) != level:
            row.notes.append(f"The sheet says level {given}, but its kills make it level {level}.")
        picks = row.several("Picks", self.picks.get, self.picks.why_not)
        self._count(row, len(picks))
        for pick, count in Counter(picks).items():
            if pick.kind == "trait" and count > 1:
                row.fault("Picks", f"{pick.entry.name} is there more than once")
        who = NewCharacter(
            name=row.text("Name", 60, required=True),
            allegiance=row.one("Allegiance", self.allegiances),
            kills=kills,
            level=level,
            picks=tuple(picks),
            items=tuple(self.items(row)),
            tweaks=tuple(self._tweaks(row, CHARACTER_STATS)),
            scars=tuple(self._scars(row, dinomount=False)),
            notes=row.text("Notes", NOTES_LENGTH, prose=True),
            paid=self._paid(row, 0),
            **{
                name: row.text(column, DETAILS[name].max_length)
                for name, column in DETAIL_COLUMNS.items()
                if column in row.cells and row.value(column).lower() != "n/a"
            },
        )
        if breed := row.one("Breed", self.breeds):
            paid = Payment(self.rules.breeds[breed.slug].price, self.veteran)
            self.mounts.append(NewMount(breed.name, breed, place, paid=paid))
        row.read_as(
            who.name,
            f"{'Character' if place else 'Leader'}, level {level}, {counted(kills, 'kill')}",
            *who.details.values(),
            who.allegiance.name if who.allegiance else "",
            f"picks {listed(each.entry.name for each in picks)}" * bool(picks),
            f"carries {listed(map(self.gear.write, who.items))}" * bool(who.items),
            f"rides a {breed.name}" if breed else "",
            *_marks(who),
        )
        return who

    def mount(self, row: Row, riders: list[str]) -> None:
        if not (breed := row.one("Breed", self.breeds, required=True)):
            return
        rider = row.one("Rider", Names("rider", ((name, p) for p, name in enumerate(riders))))
        if rider is not None and any(each.rider == rider for each in self.mounts):
            row.fault("Rider", f"{riders[rider]} already rides another dinomount")
        mount = NewMount(
            name=row.text("Name", 60) or breed.name,
            breed=breed,
            rider=rider,
            down=bool(row.one("Down", YES_NO)),
            tweaks=tuple(self._tweaks(row, MOUNT_STATS)),
            scars=tuple(self._scars(row, dinomount=True)),
            notes=row.text("Notes", NOTES_LENGTH, prose=True),
            paid=self._paid(row, self.rules.breeds[breed.slug].price),
        )
        self.mounts.append(mount)
        ridden = "with no rider" if rider is None else f"ridden by {riders[rider]}"
        row.read_as(mount.name, f"Dinomount, {breed.name}, {ridden}", *_marks(mount))

    def _paid(self, row: Row, price: int) -> Payment:
        used = row.one("Fought", YES_NO)
        return Payment(
            row.whole("Paid", 0, MAX_PRICE, price), self.veteran if used is None else used
        )

    def items(self, row: Row) -> list[Belonging]:
        lots = (
            lot for c in GEAR_COLUMNS for lot in row.several(c, self.gear.read, self.gear.why_not)
        )
        items = [item for lot in lots for item in lot]
        self._count(row, sum(1 + len(each.upgrades) for each in items))
        return items

    def _scars(self, row: Row, *, dinomount: bool) -> Iterator[ArrivingHurt]:
        table = self.rules.injuries(dinomount=dinomount)
        shown = scar_names(self.rules, dinomount=dinomount)
        names = Names("injury", ((name, slug) for slug, name in shown.items()))
        for column in ("Wounds", "Injuries"):
            for slug in row.several(column, names.get, names.why_not):
                self._count(row, 1)
                yield ArrivingHurt(Named(slug, table[slug].name), permanent=column == "Injuries")

    def _tweaks(self, row: Row, stats: dict[str, str]) -> Iterator[Tweak]:
        names = Names("stat", ((name, stat) for stat, name in stats.items()))
        lines = row.cells["Adjustments"].splitlines() if row.value("Adjustments") else []
        for line in filter(None, map(one_line, lines)):
            self._count(row, 1)
            found = re.fullmatch(r"([A-Za-z ]{1,20})([+-][1-9][0-9]?)(?: ?: ?(.{1,200}))?", line)
            if not found:
                row.fault("Adjustments", f'"{short(line)}" is not like "Movement +1: new boots"')
            elif abs(int(found[2])) > _MOST_CHANGE:
                row.fault("Adjustments", f"one adjustment changes a stat by {_MOST_CHANGE} at most")
            elif stat := names.get(found[1]):
                yield Tweak(stat, int(found[2]), found[3] or CAME_WITH_IT)
            else:
                row.fault("Adjustments", names.why_not(found[1].strip()))


def _marks(who: NewCharacter | NewMount) -> Iterator[str]:
    for scar in who.scars:
        yield f"{'Injury' if scar.permanent else 'Wound'}: {scar.row.name}"
    for tweak in who.tweaks:
        yield f"{tweak.stat.replace('_', ' ')} {tweak.amount:+d}"
    if isinstance(who, NewMount) and who.down:
        yield "down"
    if who.paid.price:
        yield f"cost {money(who.paid.price)}"
    if who.notes:
        yield f"notes: {short(who.notes)}"
