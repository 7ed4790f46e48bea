"""Whether an archive's rows agree with each other, as far as can be told without storing them."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from campaigns.battles.core.limits import MOST_MODELS
from campaigns.files.archives.shapes import first_error
from campaigns.files.archives.tables import (
    TABLES,
    WORLD,
    Archive,
    ArchiveTable,
    Record,
    digests_in,
    owners_in,
)
from campaigns.files.archives.values import read_value
from campaigns.files.photos.limits import CAMPAIGN_MB, STORED
from posses.models import FOUGHT, Adjustment, JournalEntry, Member, Status
from rules.engine import scenarios
from rules.engine.calendar import FIRST_YEAR, LAST_YEAR, MAX_JUMP_DAYS
from rules.engine.dice import SIDES
from rules.engine.schema.scenarios import MAX_SIDES
from rules.versions import parse_rules
from trailboss.grouping import grouped
from trailboss.ops.time_zones import zone_names
from trailboss.text.typed import spelling

_BY_LABEL = {
    table.model._meta.label_lower: table
    for table in (WORLD, *TABLES)
    if table is WORLD or "number" in table.key
}
# Play must be able to go on within a 32-bit integer.
_MOST_MONEY, _MOST_CHANGE = 2_000_000_000, 10_000_000
_HEXES = ("cell", "cells", "route", "stops", "start", "goal")


def first_fault(archive: Archive) -> str:
    """Each check relies on those before it having found nothing."""
    checks = (
        _rulebooks,
        _keys,
        _references,
        _owners,
        _names,
        _sums,
        _dates,
        _battles,
        _scenarios,
        _hexes,
        _photos,
        _notes,
    )
    return next((fault for check in checks for fault in check(archive)), "")


def _rulebooks(archive: Archive) -> Iterator[str]:
    for place, book in enumerate(archive["rulebooks"], start=1):
        # Campaigns share a rulebook by its digest, so a false one would reach the others.
        if hashlib.sha256(book["content"].encode()).hexdigest() != book["digest"]:
            yield f"rulebooks, row {place}: the content does not match the digest"
        try:
            parse_rules(book["content"])
        except ValidationError as error:
            yield f"rulebooks, row {place}: the content {first_error(error)}"
    if digests_in(archive) - {book["digest"] for book in archive["rulebooks"]}:
        yield "a rulebook that it uses is missing"


def _keys(archive: Archive) -> Iterator[str]:
    numbers: set[int] = set()
    for table in TABLES:
        seen = numbers if table.key == ("number",) else set()
        for place, record in enumerate(archive[table.name], start=1):
            if (key := table.key_of(record)) in seen:
                yield f"{table.name}, row {place} repeats another row's {', '.join(table.key)}"
            seen.add(key)
    if 0 in numbers or max(numbers, default=0) > archive["world"]["sequence"]:
        yield "a row's number lies outside 1 to the world's sequence"


def _references(archive: Archive) -> Iterator[str]:
    keys = {table.name: set(map(table.key_of, archive[table.name])) for table in TABLES}
    for table in TABLES:
        for name, to in table.links.items():
            named = Counter(row[name] for row in archive[table.name] if row[name] is not None)
            for key, times in named.items():
                if key not in keys[to.name]:
                    yield f"{table.name} names the {name} {key}, which {to.name} lacks"
                if times > 1 and table.fields[name].unique:
                    yield f"{table.name} names the {name} {key} twice"


def _owners(archive: Archive) -> Iterator[str]:
    owners = owners_in(archive)
    for name, rows in owners.items():
        yield from (f"{name} {key} mixes two posses" for key in rows if len(rows[key]) > 1)
    for each in archive["members"]:
        if each["rider"] and owners["members"][each["rider"]] != {each["posse"]}:
            yield f"members {each['number']} has a rider of another posse"


def _names(archive: Archive) -> Iterator[str]:
    seen = set()
    for posse in archive["posses"]:
        if (name := spelling(posse["name"])) in seen:
            yield f"two posses are called {posse['name']}"
        seen.add(name)


def _sums(archive: Archive) -> Iterator[str]:
    money: Counter[int] = Counter()
    changes: Counter[int] = Counter()
    for line in archive["ledger"]:
        money[line["posse"]] += max(line["amount"], 0)
    for each in archive["adjustments"]:
        if each["kind"] != Adjustment.Kind.MONEY:
            changes[each["member"]] += abs(each["amount"])
    if max(money.values(), default=0) > _MOST_MONEY:
        yield f"a posse has taken in more than ${_MOST_MONEY:,}"
    if max(changes.values(), default=0) > _MOST_CHANGE:
        yield f"a member's adjustments come to more than {_MOST_CHANGE:,}"


def _dates(archive: Archive) -> Iterator[str]:
    """The calendar moves ten years at most at a time, and the journal notes each move."""
    if (zone := archive["world"]["time_zone"]) and zone not in zone_names():
        yield f"this server knows no time zone called {zone}"
    today = date.fromisoformat(archive["world"]["date"])
    if not FIRST_YEAR <= today.year <= LAST_YEAR:
        yield f"the calendar's year must be from {FIRST_YEAR} to {LAST_YEAR}"
    journal = sorted(archive["journal"], key=lambda entry: entry["number"])
    shown = [date.fromisoformat(entry["date"]) for entry in journal]
    # A posse's own archive leaves out the moves of the calendar, so its gaps may be longer.
    whole = len(journal) > len({each["entry"] for each in archive["mentions"]})
    reach, words = (MAX_JUMP_DAYS, "ten years") if whole else (10 * MAX_JUMP_DAYS, "a century")
    if shown and abs((today - shown[-1]).days) > reach:
        yield f"the calendar, at {today}, is over {words} from the journal's last date, {shown[-1]}"
    first, last = min([today, *shown]), max([today, *shown])
    for battle in archive["battles"]:
        fought = date.fromisoformat(battle["date"])
        if max((first - fought).days, (fought - last).days) > reach:
            yield f"battle {battle['number']}, on {fought}, is over {words} from the calendar"


def _battles(archive: Archive) -> Iterator[str]:
    sides = Counter(side["battle"] for side in archive["sides"])
    for battle in archive["battles"]:
        if sides[battle["number"]] < 2:
            yield f"battle {battle['number']} has fewer than two sides"
        if (battle["status"] in FOUGHT and not battle["started_at"]) or (
            battle["status"] == Status.SETTLED and not battle["settled_at"]
        ):
            yield f"battle {battle['number']} does not say when it was {battle['status']}"
    parts = Counter((outing["battle"], outing["posse"]) for outing in archive["outings"])
    yield from (f"battle {key[0]} has a posse twice" for key in parts if parts[key] > 1)
    for each in archive["appearances"]:
        if each["facts"] and each["facts"]["number"] != each["member"]:
            yield f"outing {each['outing']} records member {each['member']} as someone else"
    for event in archive["battle_events"]:
        if event["data"].get("head", 0) > MOST_MODELS:
            yield f"battle_events {event['number']} adds over {MOST_MODELS} creatures"


def _scenarios(archive: Archive) -> Iterator[str]:
    books = {book["digest"]: book["content"] for book in archive["rulebooks"]}
    parsed = lru_cache(maxsize=4)(parse_rules)
    sides = grouped(archive["sides"], lambda side: side["battle"])
    outings = grouped(archive["outings"], lambda outing: outing["battle"])
    posses = {each["number"]: each["posse"] for each in archive["members"]}
    for battle in archive["battles"]:
        number, rules = battle["number"], parsed(books[battle["rulebook"]])
        scenario = scenarios.Scenario.from_data(battle["scenario"])
        tallies = {side["position"]: side["tallies"] for side in sides[number]}
        faults = scenarios.tally_problems(rules, scenario, tallies)
        # A battle takes the rules of the day when it starts, and is checked against them then.
        if battle["started_at"]:
            faults += scenarios.problems(rules, scenario)
        if not 0 <= scenario.role_side < MAX_SIDES:
            faults.append("Its first role belongs to no side.")
        if any(not 1 <= face <= SIDES for roll in scenario.rolls for face in roll.faces):
            faults.append("Its scenario was not rolled on a D12.")
        for outing in outings[number]:
            dealt, hero = outing["private_objective"], outing["private_met_by"]
            if dealt and battle["started_at"] and dealt not in rules.private_objectives:
                faults.append(f'These rules have no private objective "{dealt}".')
            if hero is not None and (not dealt or posses.get(hero) != outing["posse"]):
                faults.append("A private objective is met by someone who was not dealt it.")
        yield from (f"battle {number}: {fault}" for fault in faults)


def _hex_count(archive: Archive) -> int:
    return sum(len(each["hexes"]) for each in archive["maps"])


def _is_off_map(record: Record, size: int) -> bool:
    values = [record[name] for name in _HEXES if record.get(name) is not None]
    return any(cell >= size for v in values for cell in (v if isinstance(v, list) else [v]))


def _hexes(archive: Archive) -> Iterator[str]:
    size = _hex_count(archive)
    if any(each["columns"] * each["rows"] != size for each in archive["maps"]):
        yield "the map's hexes do not fill its columns and rows"
    for table in TABLES:
        for place, record in enumerate(archive[table.name], start=1):
            # What is void may date from a larger region, and is never drawn.
            if not record.get("void") and _is_off_map(record, size):
                yield f"{table.name}, row {place} names a hex that is off the map"


def _photos(archive: Archive) -> Iterator[str]:
    letters = sum(len(each[name].rstrip("=")) for each in archive["photos"] for name in STORED)
    # Each file's last letter may hold a few spare bits.
    if letters * 3 // 4 - len(archive["photos"]) * len(STORED) > CAMPAIGN_MB * 2**20:
        yield f"its photos take over {CAMPAIGN_MB} MB, the most that a campaign holds"


def _notes(archive: Archive) -> Iterator[str]:
    for entry in archive["journal"]:
        if entry["kind"] in JournalEntry.MASTERS_UNDO:
            for note in entry["data"].get("rows", ()):
                try:
                    _require_undoable(_BY_LABEL.get(note["model"]), note)
                except ValueError as error:
                    yield f"an undo note of journal entry {entry['number']} {error}"


def _require_undoable(table: ArchiveTable | None, note: dict[str, Any]) -> None:
    if table is None or (table is WORLD) != (note["number"] == 0):
        raise ValueError("names no row of a campaign")
    # A note without `fields` records rows that were created. Undo makes them void.
    changed = note["fields"] if "fields" in note and "last" not in note else {"void": [True]}
    for name, values in changed.items():
        if not _may_be_undone(table, name):
            raise ValueError("changes what cannot be undone")
        read_value(table, name, values[0])


def _may_be_undone(table: ArchiveTable, name: str) -> bool:
    """An undo obeys its note, which must not get to renumber a row or move it to another world."""
    field = table.fields.get(name)
    if field is None or name in (*table.key, "sequence", "photo", "photos") or table.files:
        return False
    return field.related_model in (None, Member)
