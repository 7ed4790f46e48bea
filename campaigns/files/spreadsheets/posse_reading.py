"""Reads a sheet's rows as a posse on its way in."""

import re
from dataclasses import replace
from typing import NamedTuple

from campaigns.files.spreadsheets.cells import NO, YES_NO, Reading, Row, number_in
from campaigns.files.spreadsheets.grid import HEADER, Grid, GridRow
from campaigns.files.spreadsheets.member_reading import MemberReader, notes_of
from campaigns.files.spreadsheets.posse_layout import (
    CASH_LABEL,
    GEAR_COLUMNS,
    LAYOUT,
    LEADER_MARK,
    MONEY,
    NAME_LABEL,
    rider_names,
)
from campaigns.files.spreadsheets.questions import SKIP
from posses.arrivals.arrival import Arrival
from posses.roster.forms import NOTES_LENGTH
from rules.editing.faults import short
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.words import listed, money
from trailboss.grouping import grouped

MAX_ROWS = 300
_MAX_CASH = 10_000_000
_ANY_ROW = ("Kind", "Name", "Cash", "Notes", "Leader", "Posse")
_A_MOUNT = ("Breed", "Wounds", "Injuries", "Adjustments", "Paid", "Fought", "Rider", "Down")
_A_CHARACTER = [each for each in LAYOUT.columns if each not in ("Rider", "Down")]
# The other columns that each kind of row has a use for. The rest is kept as notes.
_USES = {"Leader": _A_CHARACTER, "Character": _A_CHARACTER, "Dinomount": _A_MOUNT}
_USES |= {"Stash": GEAR_COLUMNS, "Posse": ("Fought",), "Former": ()}


class ReadPosse(NamedTuple):
    arrival: Arrival
    readings: list[Reading]
    notes: list[str]


def _join(first: GridRow, more: GridRow) -> None:
    for column in (each for each in more.values if more.value(each)):
        had, text = first.value(column), more.values[column]
        if had and column in (*LAYOUT.lists, "Notes", "Adjustments"):
            first.values[column] += f"\n{text}"
        elif had and had != more.value(column):
            first.kept.setdefault(column, []).append(text)
        else:
            first.values[column] = text
    for label, texts in more.kept.items():
        first.kept.setdefault(label, []).extend(texts)


def _loose_values(row: GridRow) -> dict[str, str]:
    """Of a row that gives the posse's name or its cash, outside the columns."""
    text = "|".join(row.filled)
    labelled, amount = CASH_LABEL.search(text), MONEY.search(text)
    cash = labelled[1] if labelled else row.value("Cash") or (amount[0] if amount else "")
    if row.role == "Cash":
        return {"Cash": cash or next((e for e in row.filled if number_in(e) is not None), text)}
    name = found[1] if (found := NAME_LABEL.match(text)) else text.partition("|")[0]
    return {"Name": MONEY.sub("", CASH_LABEL.sub("", name)).strip(" -\u2013,(:)"), "Cash": cash}


def _rows_of(grid: Grid) -> list[Row]:
    found: list[GridRow] = []
    for each in (row for row in grid.body if row.role != SKIP):
        if each.role == "More" and found:
            name = each.value("Name")
            first = next((row for row in found if name and row.value("Name") == name), None)
            if name and not first:
                each.values |= {"Name": "", "Gear": f"{name}\n{each.value('Gear')}"}
            _join(first or found[-1], each)
            continue
        if each.role in ("Cash", "Title"):
            each.values, each.kept = _loose_values(each), {}
        elif each.role not in _USES:
            each.values, each.kept = {"Notes": " ".join(each.filled)}, {}
        elif each.role == "Stash" and not any(map(each.value, ("Kind", *GEAR_COLUMNS))):
            # Under that heading, people list the gear in the first column.
            each.values["Gear"] = each.values.get("Name", "")
        elif each.role == "Leader" and not re.fullmatch("(?i)leader", each.value("Kind")):
            each.values["Name"] = LEADER_MARK.sub("", each.values.get("Name", ""))
        found.append(each)
    for each in (row for row in grid.rows if row.role == HEADER):
        if beside := CASH_LABEL.search("|".join(each.filled)):
            found.append(replace(each, role="Cash", values={"Cash": beside[1]}))
    if len(found) > MAX_ROWS:
        raise Refusal(f"A posse takes {MAX_ROWS} rows at most, and this has {len(found):,}.")
    rows = [Row(each, grid.questions) for each in found]
    for row in rows:
        row.mend(LAYOUT.columns)
        for column in sorted(row.cells.keys() - {*_ANY_ROW, *_USES.get(row.source.role, ())}):
            if row.value(column).casefold() not in ("", *NO.split(", ")):
                row.keep(column, row.value(column))
    return rows


def _cash(grid: Grid, rows: list[Row], notes: list[str]) -> int:
    purses = [(row, row.whole("Cash", -_MAX_CASH, _MAX_CASH, 0)) for row in rows]
    if not (
        purses := [
            (row, amount) for row, amount in purses if amount and "Cash" not in row.source.continued
        ]
    ):
        notes.append("It comes with no cash.")
        return 0
    if len(purses) == 1:
        return purses[0][1]
    options = {str(amount): f"{money(amount)} ({row.source.label})" for row, amount in purses[:8]}
    total = max(-_MAX_CASH, min(sum(amount for _, amount in purses), _MAX_CASH))
    options.setdefault(str(total), f"{money(total)}, their sum")
    return int(
        grid.questions.choose("cash", "More than one row gives cash. What has the posse?", options)
        or 0
    )


def _has_fought(rows: dict[str, list[Row]], notes: list[str]) -> bool:
    for row in rows["Posse"]:
        if (said := row.one("Fought", YES_NO)) is not None:
            return said
    members = (row for role in ("Leader", "Character", "Dinomount") for row in rows[role])
    signs = (row.value(column) for row in members for column in ("Kills", "Wounds", "Injuries"))
    fought = any(sign.strip("0.,") for sign in signs)
    notes.append(
        "It has kills or hurts, so it counts as having fought: its gear sells, with no refunds."
        if fought
        else "It has no kills or hurts, so it counts as not having fought yet."
    )
    return fought


def read_posse(grid: Grid, rules: Rules, name: str = "") -> ReadPosse:
    """A `name` takes the place of the sheet's."""
    every, notes = _rows_of(grid), list[str]()
    rows = grouped(every, lambda row: row.source.role)
    for role, what in (("Posse", "posse begins"), ("Leader", "Leader is")):
        for row in rows[role][1:2]:
            raise Refusal(f"{row.source.label}: a second {what} here. Mark one of them otherwise.")
    if not (people := rows["Leader"] + rows["Character"]):
        raise Refusal("No row is taken for a character, and a posse needs a Leader.")
    if not rows["Leader"]:
        people[0].notes.append("Nobody is marked as the Leader, so the first character leads.")
    if len(posses := {row.value("Posse"): row for row in every if row.value("Posse")}) > 1:
        raise Refusal(
            f"This holds {listed(map(short, posses))}. Mark all but one posse's rows Not read."
        )
    titled = [row for row in rows["Posse"] + rows["Title"] if row.value("Name")][:1]
    name = name or ("" if titled else "".join(row.text("Posse", 60) for row in posses.values()))
    name = name or "".join(row.text("Name", 60) for row in titled)
    cash, veteran = _cash(grid, every, notes), _has_fought(rows, notes)
    reader = MemberReader(rules, veteran=veteran)
    characters = tuple(reader.character(row, place) for place, row in enumerate(people))
    for row in rows["Dinomount"]:
        reader.mount(row, rider_names(characters))
    lots = [(row, reader.items(row)) for row in rows["Stash"]]
    former = [(row, row.text("Name", 60, required=True)) for row in rows["Former"]]
    # What no character or dinomount has taken as its notes is the posse's.
    taken = {each.number for each in reader.readings}
    left = [notes_of(row) for row in every if row.source.number not in taken]
    if len(own := "\n".join(filter(None, left))) > NOTES_LENGTH:
        raise Refusal(f"The posse's notes may be {NOTES_LENGTH:,} characters. Leave some out.")
    readings = [
        Reading(
            0,
            "",
            "".join([row.value("Name") for row in titled] or posses) or "The posse",
            f"{money(cash)} in cash" + f"; notes: {own[:300]}" * bool(own),
            [],
        ),
        *reader.readings,
        *(
            row.reading("The stash", listed(map(reader.gear.write, e)) or "Nothing")
            for row, e in lots
        ),
        *(row.reading(each, "Has left the posse") for row, each in former),
    ]
    stash, left_it = tuple(e for _, lot in lots for e in lot), tuple(each for _, each in former)
    arrival = Arrival(name, cash, characters, tuple(reader.mounts), stash, left_it, veteran, own)
    return ReadPosse(arrival, sorted(readings), notes)
