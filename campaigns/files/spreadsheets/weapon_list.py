"""The weapon list as a spreadsheet, both ways."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError

from campaigns.files.spreadsheets.cells import Reading, Row, words
from campaigns.files.spreadsheets.escaping import marked
from campaigns.files.spreadsheets.headings import lone_cell, passed_over
from campaigns.files.spreadsheets.ranges import BANDS, bands_in
from campaigns.files.spreadsheets.tables import (
    MOST_TOLD,
    Cells,
    Layout,
    Spreadsheet,
    refuse_with,
    suggestion,
)
from rules.editing.faults import faults_in, short
from rules.editing.lineage import free_slug
from rules.editing.shape import Data, live, plain
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.base import MAX_LEVEL, MAX_PRICE
from rules.engine.schema.entries import Weapon, reload_words
from rules.engine.words import listed, money
from trailboss.grouping import grouped
from trailboss.text.typed import fold, one_line, unless_edited

LAYOUT = Layout(
    {
        "Name": ("Weapon", "Weapon name"),
        "Type": ("Weapon type",),
        "Size": (),
        "Level": ("Lvl", "Min level"),
        "Price": ("Cost", "$"),
        "Short": ("Short range", "S"),
        "Medium": ("Medium range", "Med", "M"),
        "Long": ("Long range", "L"),
        "Attacks": ("Attack", "Att", "Atk"),
        "Damage": ("Dmg", "Dam"),
        "Reload": (),
        "Blast": (),
        "Special": ("Special rules",),
    },
    ("Name", "Type", "Size", "Price", "Attacks", "Damage"),
)
MAX_WEAPONS = 500
_TYPES = words(
    "type",
    {
        "laser": "Laser",
        "plasma": "Plasma",
        "gunpowder": "Gunpowder, Gun",
        "melee": "Melee, Close Combat",
    },
)
_SIZES = words(
    "size", {"small": "Small, Sm, S", "medium": "Medium, Md, Med, M", "large": "Large, Lg, L"}
)


class Weapons(NamedTuple):
    # The whole table, with the spreadsheet's rows laid over it.
    table: Data
    readings: list[Reading]
    notes: list[str]


def weapon_rows(rules: Rules) -> Iterator[Cells]:
    yield list(LAYOUT.columns)
    for each in offered(rules.weapons).values():
        bands = (each.short, each.medium, each.long)
        yield [
            *(marked(each.name), each.type.title(), each.size.title(), each.level, each.price),
            # The inch marks keep a spreadsheet from seeing a date.
            *(f'{band.low}"-{band.high}"' if band else "" for band in bands),
            *(each.attacks, each.damage, reload_words(each.reload), each.blast),
            marked(each.special),
        ]


def read_weapons(spreadsheet: Spreadsheet, before: Data) -> Weapons:
    table, readings, notes = dict(before), [], []
    faults: list[str] = []
    namesakes = grouped(live(before), lambda slug: fold(before[slug]["name"]))
    seen: dict[str, int] = {}
    for number, cells in spreadsheet.rows:
        row = Row(number, cells, faults)
        if cell := lone_cell(row):
            notes.append(passed_over(row, cell[1]))
            continue
        name = row.text("Name", 60, required=True)
        # Older rules may hold namesakes, which a spreadsheet lists in their order.
        slug = _take(namesakes[fold(name)], name, before)
        if name and (first := seen.setdefault(fold(name), number)) != number and not slug:
            row.fault("Name", f"{name} is also in row {first}")
        if not (weapon := _weapon(row, name, before.get(slug, {}))):
            continue
        if slug:
            state = "Unchanged" if weapon == Weapon.model_validate(before[slug]) else "Changed"
        else:
            state, slug = "New", free_slug(name, table)
            if hint := suggestion(name, (each["name"] for each in live(before).values())):
                row.notes.append(f"It is added as a new weapon.{hint}")
        table[slug] = plain(weapon)
        if len(table) > MAX_WEAPONS:
            raise Refusal(f"Row {number}: the rules hold {MAX_WEAPONS} weapons at most.")
        readings.append(Reading(number, name, f"{state}. {_words(weapon)}", row.notes))
    refuse_with(faults)
    if not readings:
        raise Refusal(f"No row gives a weapon's {listed(LAYOUT.required)}.", *notes[:MOST_TOLD])
    return Weapons(table, readings, notes)


def _take(slugs: list[str], name: str, table: Data) -> str:
    """Removes one, by preference one that is spelt just so."""
    slugs.sort(key=lambda slug: one_line(table[slug]["name"]) != name)
    return slugs.pop(0) if slugs else ""


def _weapon(row: Row, name: str, before: Data) -> Weapon | None:
    known, bands = len(row.faults), bands_in(row)
    special = row.text("Special", 300) if row.value("Special") else ""
    read = {
        "Name": unless_edited(name, before.get("name", "")),
        "Type": row.one("Type", _TYPES, required=True),
        "Size": row.one("Size", _SIZES, required=True),
        "Level": row.whole("Level", 1, MAX_LEVEL, 1),
        "Price": row.whole("Price", 0, MAX_PRICE),
        **{column: bands.get(column) for column in BANDS},
        "Attacks": row.whole("Attacks", 1, 30),
        "Damage": row.whole("Damage", 0, 50),
        "Reload": _reload(row),
        "Blast": row.whole("Blast", 0, 12, 0),
        "Special": unless_edited(special, before.get("special", "")),
    }
    if len(row.faults) > known or not name:
        return None
    # A column that the spreadsheet lacks leaves a weapon as it was.
    data = before | {column.lower(): value for column, value in read.items() if column in row.cells}
    try:
        return Weapon.model_validate(data)
    except ValidationError as error:
        for fault in faults_in(error, Weapon, data):
            row.fault(str(fault.path[0]).title() if fault.path else "Short to Long", fault.reason)
        return None


def _reload(row: Row) -> str:
    given = row.value("Reload")
    if given in ("", "0"):
        return "none"
    if found := re.fullmatch(r"([1-9][0-9]?) ?[x\u00d7*] ?1", given.lower()):
        return f"{found[1]}x1"
    row.fault("Reload", f'"{short(given)}" is not a Reload such as 2x1 or none')
    return "none"


def _words(weapon: Weapon) -> str:
    parts = [
        f"{weapon.size.title()} {weapon.type}, level {weapon.level}, {money(weapon.price)}",
        *(f'{name} {band}"' for name, band in weapon.bands.items()),
        f"Attacks {weapon.attacks}, Damage {weapon.damage}, Reload {reload_words(weapon.reload)}",
        f'Blast {weapon.blast}"' if weapon.blast else "",
        weapon.special,
    ]
    return "; ".join(filter(None, parts))
