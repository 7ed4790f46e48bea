"""A posse as the rows of a spreadsheet, which `posse_reading` takes back."""

from collections.abc import Iterator

from campaigns.files.spreadsheets.cells import Cells, listing
from campaigns.files.spreadsheets.escaping import marked
from campaigns.files.spreadsheets.gear_words import GearWords
from campaigns.files.spreadsheets.posse_layout import (
    DETAIL_COLUMNS,
    LAYOUT,
    rider_names,
    scar_names,
    stat_pick_name,
)
from posses.adjustments.services import CHARACTER_STATS, MOUNT_STATS
from posses.arrivals.arrival import Arrival, Choice, NewCharacter, NewMount
from rules.engine.rulebook import Rules

_ByColumn = dict[str, str | int]
# Kind already says who leads, and which row is the posse.
COLUMNS = [column for column in LAYOUT.columns if column not in ("Leader", "Posse")]
EXAMPLE_POSSE: list[Cells] = [
    ["Kind", "Name", "Cash", "Kills", "Picks", "Gear", "Breed", "Rider", "Wounds", "Injuries"],
    ["Posse", "The Example Gang", 35, "", "", "", "", "", "", ""],
    ["Leader", "Ada", "", 7, "Quick Draw", "Six-Shooter +1A, Cloth Armor", "", "", "Limp", ""],
    ["Character", "Bo", "", 2, "", "Laser Revolver", "", "", "", "Clouded Eye"],
    ["Dinomount", "Biscuit", "", "", "", "", "Runner", "Ada", "", ""],
    ["Stash", "", "", "", "", "Derringer, Spurs", "", "", "", ""],
]


def posse_rows(rules: Rules, arrival: Arrival) -> Iterator[Cells]:
    yield list(COLUMNS)
    for cells in _cells(rules, arrival):
        row = (cells.get(column, "") for column in COLUMNS)
        yield [marked(each) if isinstance(each, str) else each for each in row]


def _cells(rules: Rules, arrival: Arrival) -> Iterator[_ByColumn]:
    gear = GearWords(rules, used=arrival.veteran)
    yield {
        "Kind": "Posse",
        "Name": arrival.name,
        "Cash": arrival.cash,
        "Fought": "yes" if arrival.veteran else "no",
        "Notes": arrival.notes,
    }
    for place, who in enumerate(arrival.characters):
        yield _member(rules, who) | {
            "Kind": "Character" if place else "Leader",
            **{DETAIL_COLUMNS[name]: text for name, text in who.details.items()},
            "Allegiance": who.allegiance.name if who.allegiance else "",
            "Kills": who.kills,
            "Level": who.level or "",
            "Picks": listing(_pick(rules, each) for each in who.picks),
            "Gear": listing(map(gear.write, who.items)),
        }
    riders = rider_names(arrival.characters)
    for mount in arrival.mounts:
        rider = "" if mount.rider is None else riders[mount.rider]
        yield _member(rules, mount) | {
            "Kind": "Dinomount",
            "Breed": mount.breed.name,
            "Rider": rider,
            "Down": "yes" if mount.down else "",
        }
    for item in arrival.stash:
        yield {"Kind": "Stash", "Gear": listing([gear.write(item)])}
    for name in arrival.former:
        yield {"Kind": "Former", "Name": name}


def _pick(rules: Rules, pick: Choice) -> str:
    return stat_pick_name(rules, pick.entry.slug) if pick.kind == "stat" else pick.entry.name


def _member(rules: Rules, who: NewCharacter | NewMount) -> _ByColumn:
    names, stats = (
        scar_names(rules, dinomount=isinstance(who, NewMount)),
        CHARACTER_STATS | MOUNT_STATS,
    )
    return {
        "Name": who.name,
        "Wounds": listing(names[each.row.slug] for each in who.scars if not each.permanent),
        "Injuries": listing(names[each.row.slug] for each in who.scars if each.permanent),
        "Adjustments": "\n".join(
            f"{stats[each.stat]} {each.amount:+d}: {each.reason}" for each in who.tweaks
        ),
        "Paid": who.paid.price,
        "Fought": "yes" if who.paid.used else "no",
        "Notes": who.notes,
    }
