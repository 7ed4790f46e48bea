"""The weapon list as a spreadsheet, both ways."""

import re
from typing import NamedTuple

from pydantic import ValidationError

from campaigns.files.spreadsheets.cells import Reading, Row, words
from campaigns.files.spreadsheets.grid import HEADER, Grid, Layout
from campaigns.files.spreadsheets.questions import SKIP, near_names
from campaigns.files.spreadsheets.ranges import BANDS, bands_in
from campaigns.files.spreadsheets.readings import weapon_words
from rules.editing.faults import faults_in, short
from rules.editing.lineage import free_slug
from rules.editing.shape import Data, live, plain
from rules.engine.refusal import Refusal
from rules.engine.schema.base import MAX_LEVEL, MAX_PRICE
from rules.engine.schema.entries import Weapon
from trailboss.grouping import grouped
from trailboss.text.typed import fold, key_of, one_line, unless_edited

LAYOUT = Layout(
    {
        "Name": ("Weapon", "Weapon name"),
        "Type": ("Weapon type",),
        "Size": (),
        "Level": ("Lvl", "Min level"),
        "Price": ("Cost", "$", "ND"),
        "Short": ("Short range", "S"),
        "Medium": ("Medium range", "Med", "M"),
        "Long": ("Long range", "L"),
        "Attacks": ("Attack", "Att", "Atk"),
        "Damage": ("Dmg", "Dam"),
        "Reload": (),
        "Blast": (),
        "Special": ("Special rules", "Specials"),
    },
    {"Weapon": "Weapon", HEADER: "Header", SKIP: "Not read"},
)
MAX_WEAPONS = 500
_NEAR_NAME, _NEW = 0.88, " new"
_BLAST = re.compile(
    r"""(?:(\d{1,2}) ?(?:"|\u201d|''|in|inch)? blast|blast:? \(?(\d{1,2})["\u201d]?\)?)[.,;]?""",
    re.I,
)
_FIGURES = {"Level": (1, MAX_LEVEL), "Price": (0, MAX_PRICE), "Attacks": (1, 30), "Damage": (0, 50)}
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


def read_weapons(grid: Grid, before: Data) -> Weapons:
    table, readings, seen = dict(before), [], set[str]()
    namesakes = grouped(live(before), lambda slug: key_of(before[slug]["name"]))
    in_the_sheet = {key_of(each.value("Name")) for each in grid.body}
    others = {
        e["name"]: slug for slug, e in live(before).items() if key_of(e["name"]) not in in_the_sheet
    }
    for source in grid.body:
        name, key = source.value("Name"), key_of(source.value("Name"))
        given = [each for each in source.values if source.value(each)]
        if (
            re.match(r"(sub)?total|sum$|average", key)
            and not namesakes[key]
            and "Type" not in given
        ):
            grid.decide(source, SKIP, "is this a row of totals?", "Weapon")
        elif key and key in seen and not namesakes[key] and len(given) > 1:
            grid.decide(
                source, SKIP, "this weapon is in an earlier row too. Which stands?", "Weapon"
            )
        else:
            # A row with one cell is a heading.
            grid.decide(source, "Weapon" if len(given) > 1 else SKIP)
        if source.role != "Weapon":
            continue
        row = Row(source, grid.questions)
        row.mend(LAYOUT.columns)
        name = row.text("Name", 60, required=True)
        slug = _take(namesakes[key_of(name)], name, before) or _near(row, name, others)
        slug = slug or next(
            (e for e in table if key in seen and key_of(table[e]["name"]) == key), ""
        )
        seen.add(key)
        if not (weapon := _weapon(row, name, before.get(slug, {}))):
            continue
        state = "New"
        if slug in before:
            state = "Unchanged" if weapon == Weapon.model_validate(before[slug]) else "Changed"
        table[slug or free_slug(name, table)] = plain(weapon)
        if len(table) > MAX_WEAPONS:
            raise Refusal(f"{source.label}: the rules hold {MAX_WEAPONS} weapons at most.")
        readings.append(row.reading(weapon.name, f"{state}. {weapon_words(weapon)}"))
    if not (readings or grid.questions.open):
        raise Refusal(
            "No row gives a weapon's name and anything about it. Below, say what each column is."
        )
    return Weapons(table, readings)


def _take(slugs: list[str], name: str, table: Data) -> str:
    """Older rules may hold namesakes. Removes one, by preference one that is spelt just so."""
    slugs.sort(key=lambda slug: one_line(table[slug]["name"]) != name)
    return slugs.pop(0) if slugs else ""


def _near(row: Row, name: str, others: dict[str, str]) -> str:
    for near in near_names(name, others, _NEAR_NAME)[:1]:
        options = {others[near]: f"Change the {near}", _NEW: "Add a new weapon"}
        answer = row.questions.choose(
            f"{row.source.key}-near", f"“{name}”: is it the {near}?", options
        )
        return "" if answer == _NEW else others[near]
    return ""


def _weapon(row: Row, name: str, before: Data) -> Weapon | None:
    """A blank cell, like a missing column, leaves a weapon as it was. "none" takes away."""
    same = fold(name) == fold(before.get("name", name))
    data = before | {
        "name": unless_edited(name, before.get("name", "")) if same else before["name"]
    }
    for column, names in (("Type", _TYPES), ("Size", _SIZES)):
        data[column.lower()] = row.one(column, names, required=not before) or before.get(
            column.lower()
        )
    for column, (low, high) in _FIGURES.items():
        was = before.get(column.lower(), 1 if column == "Level" else None)
        data[column.lower()] = row.whole(column, low, high, was)
    if before and row.value("Price").startswith("+"):
        row.fault("Price", f"give the whole price, not a change to ${before['price']}")
    bands = bands_in(row)
    read: Data = {column: bands.get(column) for column in BANDS} | {"Reload": _reload(row)}
    read |= {"Blast": row.whole("Blast", 0, 12, 0), "Special": _special(row, before, data)}
    data |= {column.lower(): value for column, value in read.items() if row.cells.get(column)}
    if data["type"] == "melee" and not bands:
        data |= dict.fromkeys(map(str.lower, BANDS))
    try:
        return Weapon.model_validate(data) if row.is_sound else None
    except ValidationError as error:
        at_fault = [each for each in BANDS if row.value(each)][-1:] or BANDS[:1]
        for fault in faults_in(error, Weapon, data):
            for column in [str(fault.path[0]).title()] if fault.path else at_fault:
                row.fault(column, fault.reason)
        return None


def _special(row: Row, before: Data, data: Data) -> str:
    """A Blast that is only words would do nothing at the table."""
    old = str(before.get("special", ""))
    special = unless_edited(row.text("Special", 300) if row.value("Special") else "", old)
    if (found := _BLAST.search(special)) and not row.value("Blast"):
        data["blast"] = int(found[1] or found[2])
        return old if special == old else _BLAST.sub("", special).strip(" ,;") or old
    return special


def _reload(row: Row) -> str:
    given = row.value("Reload")
    if given in ("", "0"):
        return "none"
    if found := re.fullmatch(r"([1-9][0-9]?) ?[x\u00d7*] ?1", given.lower()):
        return f"{found[1]}x1"
    row.fault("Reload", f"“{short(given)}” is not a Reload such as 2x1 or none")
    return "none"
