"""Reads a sheet as a posse on its way in."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from campaigns.sheets.cells import YES_NO, Names, Reading, Row, words
from campaigns.sheets.gear_words import GearWords
from campaigns.sheets.headings import posse_heading
from campaigns.sheets.tables import Layout, Table, refuse_with
from posses.adjustments.services import CHARACTER_STATS, MOUNT_STATS
from posses.arrivals.arrival import (
    Arrival,
    Belonging,
    Choice,
    Named,
    Newcomer,
    Payment,
    Scar,
    Steed,
)
from posses.roster.forms import NOTES_LENGTH
from rules.editing.faults import short
from rules.engine.advancement import STAT_PICKS
from rules.engine.facts import Tweak
from rules.engine.levels import level_for
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.schema.base import MAX_PRICE, Entry
from rules.engine.words import counted, listed, money

LAYOUT = Layout(
    {
        "Kind": ("Type", "Role"),
        "Name": ("Character", "Character name"),
        "Cash": ("Money", "Neodollars"),
        "Gender": ("Sex",),
        "Allegiance": (),
        "Kills": (),
        "Level": ("Lvl",),
        "Picks": ("Traits", "Trait"),
        "Gear": ("Equipment", "Items"),
        "Weapons": ("Weapon",),
        "Armor": ("Armour",),
        "Breed": ("Mount", "Dinomount"),
        "Rider": (),
        "Wounds": ("Wound",),
        "Injuries": ("Injury",),
        "Adjustments": (),
        "Paid": (),
        "Fought": (),
        "Notes": ("Note",),
        "Down": (),
        "Leader": ("Is leader", "Leads"),
    },
    ("Name",),
    ("Picks", "Gear", "Weapons", "Wounds", "Injuries"),
)
MAX_ROWS = 300
MAX_THINGS = 1000
_MAX_CASH = 10_000_000
_NO = "no, n, false, 0"
_KINDS = words(
    "kind of row",
    {
        "Posse": "Posse",
        "Leader": "Leader",
        "Character": "Character, Member",
        "Dinomount": "Dinomount, Mount",
        "Stash": "Stash",
        "Former": "Former",
    },
)
_LEADS = words("answer", {True: "yes, y, true, x, 1, Leader, *, \u2713, \u2714", False: _NO})
_FOOTER = re.compile(r"(total( \w+)?|sum|cash|money|stash|rating)s?:?", re.IGNORECASE)
_GEAR = ("Weapons", "Armor", "Gear")
_MEMBER = ("Name", "Breed", "Wounds", "Injuries", "Adjustments", "Paid", "Fought", "Notes")
_CHARACTER = (*_MEMBER, *_GEAR, "Gender", "Allegiance", "Kills", "Level", "Picks", "Leader")
_APPLIES = {
    "Posse": ("Name", "Cash", "Fought", "Notes"),
    "Leader": _CHARACTER,
    "Character": _CHARACTER,
    "Dinomount": (*_MEMBER, "Rider", "Down"),
    "Stash": _GEAR,
    "Former": ("Name",),
}


class ReadPosse(NamedTuple):
    arrival: Arrival
    readings: list[Reading]
    notes: list[str]


def rider_names(characters: Sequence[Newcomer]) -> list[str]:
    """Namesakes are told apart by their places."""
    names = Counter(each.name for each in characters)
    return [
        each.name + f" #{place}" * (names[each.name] > 1)
        for place, each in enumerate(characters, start=1)
    ]


def scar_names(rules: Rules, *, dinomount: bool) -> dict[str, str]:
    """By slug. Rows that share a name go by their slugs too."""
    table = rules.injuries(dinomount=dinomount)
    names = Counter(each.name for each in table.values())
    return {slug: row.name + f" ({slug})" * (names[row.name] > 1) for slug, row in table.items()}


def _entries(table: Mapping[str, Entry]) -> list[tuple[str, Named]]:
    live = {each.name for each in table.values() if not each.retired}
    return [
        (each.name, Named(slug, each.name))
        for slug, each in table.items()
        if not (each.retired and each.name in live)
    ]


def read_posse(sheet: Table, rules: Rules, name: str = "") -> ReadPosse:
    """A `name` takes the place of the sheet's."""
    if len(sheet.rows) > MAX_ROWS:
        raise Refusal(f"A posse takes {MAX_ROWS} rows at most, and this has {len(sheet.rows):,}.")
    return _Reader(sheet, rules).read(name)


class _Reader:
    def __init__(self, sheet: Table, rules: Rules) -> None:
        self.rules, self.things = rules, 0
        self.faults: list[str] = []
        self.notes: list[str] = []
        self.readings: list[Reading] = []
        self.mounts: list[Steed] = []
        self.purses: list[Row] = []
        self.rows: dict[str, list[Row]] = {kind: [] for kind in _APPLIES}
        # The Kind of a row that gives none, which a heading sets.
        self.part = "Character"
        for number, cells in sheet.rows:
            self._sort(Row(number, cells, self.faults))
        self.veteran = self._veteran()
        self.gear = GearWords(rules, used=self.veteran)
        self.breeds = Names("breed", _entries(rules.breeds))
        self.allegiances = Names("allegiance", _entries(rules.allegiances))
        picks = [(name, Choice("trait", each)) for name, each in _entries(rules.traits)]
        for slug, name in STAT_PICKS.items():
            picks += [(each, Choice("stat", Named(slug, name))) for each in (name, slug.title())]
        self.picks = Names("trait or pick", picks)

    def _sort(self, row: Row) -> None:
        if heading := posse_heading(row):
            self.part, note = heading
            self.notes.append(note)
            return
        kind = self._kind(row)
        footer = _FOOTER.fullmatch(row.value("Name")) or "$" in row.value("Kills")
        if footer and not row.value("Kind"):
            row.fault("Name", "this looks like a row of totals. Delete it, or give it a Kind")
        elif kind:
            self.rows[kind].append(row)
            for column in row.cells:
                if column == "Cash" and "Kind" not in row.cells:
                    self.purses += [row] * (row.value(column) not in ("", "0"))
                    continue
                said = row.value(column).casefold() not in ("", *_NO.split(", "))
                if said and column not in ("Kind", *_APPLIES[kind]):
                    homes = listed((each for each in _APPLIES if column in _APPLIES[each]), "or")
                    row.fault(column, f"this belongs in a row whose Kind is {homes}, not {kind}")

    def _kind(self, row: Row) -> str | None:
        kind = row.one("Kind", _KINDS) if row.value("Kind") else self.part
        if self.part == "Leader":
            self.part = "Character"
        if kind == "Stash" and not row.value("Kind") and not any(map(row.value, _GEAR)):
            # Under that heading, people list the gear in the first column.
            row.cells = row.cells | {"Gear": row.cells["Name"], "Name": ""}
        return "Leader" if kind == "Character" and row.one("Leader", _LEADS) else kind

    def _veteran(self) -> bool:
        for row in self.rows["Posse"]:
            if (said := row.one("Fought", YES_NO)) is not None:
                return said
        rows = (*self.rows["Leader"], *self.rows["Character"])
        signs = (row.value(column) for row in rows for column in ("Kills", "Wounds", "Injuries"))
        fought = any(sign.strip("0.,") for sign in signs)
        self.notes.append(
            "It has kills or hurts, so it counts as having fought: its gear sells, with no refunds."
            if fought
            else "It has no kills or hurts, so it counts as not having fought yet."
        )
        return fought

    def read(self, name: str) -> ReadPosse:
        if len(self.rows["Posse"]) > 1:
            raise Refusal(
                f"Row {self.rows['Posse'][1].number}, Kind: a second posse begins here. Import "
                "one at a time, such as from the download on its own roster."
            )
        for row in self.rows["Leader"][1:]:
            column = "Leader" if _LEADS.get(row.cells.get("Leader", "")) else "Kind"
            row.fault(column, f"row {self.rows['Leader'][0].number} is already the Leader")
        # A sheet with no Kind column has nowhere else to put the posse's cash.
        self.faults += [
            f"Row {row.number}, Cash: row {self.purses[0].number} already gives the posse's cash."
            for row in self.purses[1:]
        ]
        cash, notes = 0, ""
        for row in self.rows["Posse"][:1]:
            name = name or row.text("Name", 60, required=True)
            cash = row.whole("Cash", -_MAX_CASH, _MAX_CASH, 0)
            notes = row.text("Notes", NOTES_LENGTH, prose=True)
            self._say(row, name, f"The posse, with {money(cash)}")
        if not self.rows["Posse"]:
            for row in self.purses[:1]:
                cash = row.whole("Cash", -_MAX_CASH, _MAX_CASH, 0)
                row.notes.append(f"Its {money(cash)} was read as the whole posse's cash.")
            if not self.purses:
                self.notes.append("No row has the Kind Posse, so it comes with no cash.")
            if not name:
                self.faults.append("Name the posse in this form, or in a row whose Kind is Posse.")
        rows = self.rows["Leader"] + self.rows["Character"]
        if not rows:
            self.faults.append("A posse needs a row whose Kind is Leader.")
        elif not self.rows["Leader"]:
            rows[0].notes.append("No row has the Kind Leader, so the first character leads.")
        characters = tuple(self._character(row, place) for place, row in enumerate(rows))
        riders = rider_names(characters)
        for row in self.rows["Dinomount"]:
            self._mount(row, riders)
        stash: list[Belonging] = []
        for row in self.rows["Stash"]:
            stash += (items := self._items(row))
            self._say(row, "The stash", listed(map(self.gear.write, items)) or "Nothing")
        former = tuple(row.text("Name", 60, required=True) for row in self.rows["Former"])
        for row, each in zip(self.rows["Former"], former, strict=True):
            self._say(row, each, "Has left the posse")
        refuse_with(self.faults)
        arrival = Arrival(
            name, cash, characters, tuple(self.mounts), tuple(stash), former, self.veteran, notes
        )
        return ReadPosse(arrival, sorted(self.readings), self.notes)

    def _say(self, row: Row, title: str, *parts: str) -> None:
        self.readings.append(Reading(row.number, title, "; ".join(filter(None, parts)), row.notes))

    def _count(self, row: Row, things: int) -> None:
        self.things += things
        if self.things > MAX_THINGS:
            raise Refusal(
                f"Row {row.number}: a posse brings {MAX_THINGS:,} items, upgrades, picks, hurts "
                "and adjustments at most."
            )

    def _character(self, row: Row, place: int) -> Newcomer:
        kills = row.whole("Kills", 0, 100_000, 0)
        level = level_for(self.rules, kills)
        if (given := row.whole("Level", 1, 100_001, level)) != level:
            row.notes.append(f"The sheet says level {given}, but its kills make it level {level}.")
        picks = row.several("Picks", self.picks.get, self.picks.why_not)
        self._count(row, len(picks))
        for pick, count in Counter(picks).items():
            if pick.kind == "trait" and count > 1:
                row.fault("Picks", f"{pick.entry.name} is there more than once")
        who = Newcomer(
            name=row.text("Name", 60, required=True),
            gender=row.text("Gender", 30) if row.value("Gender").lower() != "n/a" else "",
            allegiance=row.one("Allegiance", self.allegiances),
            kills=kills,
            level=level,
            picks=tuple(picks),
            items=tuple(self._items(row)),
            tweaks=tuple(self._tweaks(row, CHARACTER_STATS)),
            scars=tuple(self._scars(row, dinomount=False)),
            notes=row.text("Notes", NOTES_LENGTH, prose=True),
            paid=self._paid(row, 0),
        )
        if breed := row.one("Breed", self.breeds):
            paid = Payment(self.rules.breeds[breed.slug].price, self.veteran)
            self.mounts.append(Steed(breed.name, breed, place, paid=paid))
        self._say(
            row,
            who.name,
            f"{'Character' if place else 'Leader'}, level {level}, {counted(kills, 'kill')}",
            who.gender,
            who.allegiance.name if who.allegiance else "",
            f"picks {listed(each.entry.name for each in picks)}" * bool(picks),
            f"carries {listed(map(self.gear.write, who.items))}" * bool(who.items),
            f"rides a {breed.name}" if breed else "",
            *_marks(who),
        )
        return who

    def _mount(self, row: Row, riders: list[str]) -> None:
        if not (breed := row.one("Breed", self.breeds, required=True)):
            return
        rider = row.one("Rider", Names("rider", ((name, p) for p, name in enumerate(riders))))
        if rider is not None and any(each.rider == rider for each in self.mounts):
            row.fault("Rider", f"{riders[rider]} already rides another dinomount")
        steed = Steed(
            name=row.text("Name", 60) or breed.name,
            breed=breed,
            rider=rider,
            down=bool(row.one("Down", YES_NO)),
            tweaks=tuple(self._tweaks(row, MOUNT_STATS)),
            scars=tuple(self._scars(row, dinomount=True)),
            notes=row.text("Notes", NOTES_LENGTH, prose=True),
            paid=self._paid(row, self.rules.breeds[breed.slug].price),
        )
        self.mounts.append(steed)
        ridden = "with no rider" if rider is None else f"ridden by {riders[rider]}"
        self._say(row, steed.name, f"Dinomount, {breed.name}, {ridden}", *_marks(steed))

    def _paid(self, row: Row, price: int) -> Payment:
        used = row.one("Fought", YES_NO)
        return Payment(
            row.whole("Paid", 0, MAX_PRICE, price), self.veteran if used is None else used
        )

    def _items(self, row: Row) -> list[Belonging]:
        lots = (lot for c in _GEAR for lot in row.several(c, self.gear.read, self.gear.why_not))
        items = [item for lot in lots for item in lot]
        self._count(row, sum(1 + len(each.upgrades) for each in items))
        return items

    def _scars(self, row: Row, *, dinomount: bool) -> Iterator[Scar]:
        table = self.rules.injuries(dinomount=dinomount)
        shown = scar_names(self.rules, dinomount=dinomount)
        names = Names("injury", ((name, slug) for slug, name in shown.items()))
        for column in ("Wounds", "Injuries"):
            for slug in row.several(column, names.get, names.why_not):
                self._count(row, 1)
                yield Scar(Named(slug, table[slug].name), permanent=column == "Injuries")

    def _tweaks(self, row: Row, stats: dict[str, str]) -> Iterator[Tweak]:
        names = Names("stat", ((name, stat) for stat, name in stats.items()))
        lines = row.cells["Adjustments"].splitlines() if row.value("Adjustments") else []
        for line in filter(None, (" ".join(each.split()) for each in lines)):
            self._count(row, 1)
            found = re.fullmatch(r"([A-Za-z ]{1,20})([+-][1-9][0-9]?)(?: ?: ?(.{1,200}))?", line)
            if not found:
                row.fault("Adjustments", f'"{short(line)}" is not like "Movement +1: new boots"')
            elif stat := names.get(found[1]):
                yield Tweak(stat, int(found[2]), found[3] or "Came with the posse")
            else:
                row.fault("Adjustments", names.why_not(found[1].strip()))


def _marks(who: Newcomer | Steed) -> Iterator[str]:
    for scar in who.scars:
        yield f"{'Injury' if scar.permanent else 'Wound'}: {scar.row.name}"
    for tweak in who.tweaks:
        yield f"{tweak.stat.replace('_', ' ')} {tweak.amount:+d}"
    if isinstance(who, Steed) and who.down:
        yield "down"
    if who.paid.price:
        yield f"cost {money(who.paid.price)}"
    if who.notes:
        yield f"notes: {short(who.notes)}"
