"""Reads a spreadsheet as a posse on its way in."""

from typing import NamedTuple

from campaigns.files.spreadsheets.cells import YES_NO, Reading
from campaigns.files.spreadsheets.member_reading import MemberReader
from campaigns.files.spreadsheets.posse_kinds import SortedRows
from campaigns.files.spreadsheets.posse_layout import rider_names
from campaigns.files.spreadsheets.tables import Spreadsheet, refuse_with
from posses.arrivals.arrival import Arrival, Belonging
from posses.roster.forms import NOTES_LENGTH
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.words import listed, money

MAX_ROWS = 300
_MAX_CASH = 10_000_000


class ReadPosse(NamedTuple):
    arrival: Arrival
    readings: list[Reading]
    notes: list[str]


def read_posse(table: Spreadsheet, rules: Rules, name: str = "") -> ReadPosse:
    """A `name` takes the place of the spreadsheet's."""
    if len(table.rows) > MAX_ROWS:
        raise Refusal(f"A posse takes {MAX_ROWS} rows at most, and this has {len(table.rows):,}.")
    faults: list[str] = []
    sorted_rows = SortedRows(table, faults)
    rows, veteran = sorted_rows.by_kind, _has_fought(sorted_rows)
    name, cash, notes = _posse_row(sorted_rows, name)
    if not (name or rows["Posse"]):
        faults.append("Name the posse in this form, or in a row whose Kind is Posse.")
    people = rows["Leader"] + rows["Character"]
    if not people:
        faults.append("A posse needs a row whose Kind is Leader.")
    elif not rows["Leader"]:
        people[0].notes.append("No row has the Kind Leader, so the first character leads.")

    reader = MemberReader(rules, veteran=veteran)
    characters = tuple(reader.character(row, place) for place, row in enumerate(people))
    riders = rider_names(characters)
    for row in rows["Dinomount"]:
        reader.mount(row, riders)
    stash: list[Belonging] = []
    for row in rows["Stash"]:
        stash += (items := reader.items(row))
        row.read_as("The stash", listed(map(reader.gear.write, items)) or "Nothing")
    former = tuple(row.text("Name", 60, required=True) for row in rows["Former"])
    for row, each in zip(rows["Former"], former, strict=True):
        row.read_as(each, "Has left the posse")
    refuse_with(faults)

    mounts = tuple(reader.mounts)
    arrival = Arrival(name, cash, characters, mounts, tuple(stash), former, veteran, notes)
    readings = [row.reading for some in rows.values() for row in some if row.reading]
    return ReadPosse(arrival, sorted(readings), sorted_rows.notes)


def _has_fought(sorted_rows: SortedRows) -> bool:
    for row in sorted_rows.by_kind["Posse"]:
        if (said := row.one("Fought", YES_NO)) is not None:
            return said
    rows = (
        row for kind in ("Leader", "Character", "Dinomount") for row in sorted_rows.by_kind[kind]
    )
    signs = (row.value(column) for row in rows for column in ("Kills", "Wounds", "Injuries"))
    fought = any(sign.strip("0.,") for sign in signs)
    sorted_rows.notes.append(
        "It has kills or hurts, so it counts as having fought: its gear sells, with no refunds."
        if fought
        else "It has no kills or hurts, so it counts as not having fought yet."
    )
    return fought


def _posse_row(sorted_rows: SortedRows, name: str) -> tuple[str, int, str]:
    """The posse's name, cash and notes."""
    for row in sorted_rows.by_kind["Posse"]:
        name = name or row.text("Name", 60, required=True)
        cash = row.whole("Cash", -_MAX_CASH, _MAX_CASH, 0)
        row.read_as(name, f"The posse, with {money(cash)}")
        return name, cash, row.text("Notes", NOTES_LENGTH, prose=True)
    for row in sorted_rows.purses:
        cash = row.whole("Cash", -_MAX_CASH, _MAX_CASH, 0)
        row.notes.append(f"Its {money(cash)} was read as the whole posse's cash.")
        return name, cash, ""
    sorted_rows.notes.append("No row has the Kind Posse, so it comes with no cash.")
    return name, 0, ""
