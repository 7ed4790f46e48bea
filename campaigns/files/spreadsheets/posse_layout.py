"""What the reading and the writing of a posse's spreadsheet agree on."""

import re
from collections import Counter
from collections.abc import Sequence

from django.utils.text import capfirst

from campaigns.files.spreadsheets.cells import Names
from campaigns.files.spreadsheets.grid import HEADER, Layout
from campaigns.files.spreadsheets.questions import SKIP
from posses.arrivals.arrival import Named, NewCharacter
from posses.models.roster import DETAILS
from rules.engine.advancement import STAT_PICKS
from rules.engine.rulebook import Rules
from trailboss.text.labels import distinct

DETAIL_COLUMNS = {name: str(capfirst(field.verbose_name)) for name, field in DETAILS.items()}
_OTHER_TITLES = {"gender": ("Sex",)}
LAYOUT = Layout(
    {
        "Kind": ("Type", "Role"),
        "Name": ("Character", "Character name", "Member", "Model", "Cowboy"),
        "Cash": ("Money", "Neodollars", "Bank", "Funds", "ND"),
        **{column: _OTHER_TITLES.get(name, ()) for name, column in DETAIL_COLUMNS.items()},
        "Allegiance": (),
        "Kills": (),
        "Level": ("Lvl",),
        "Picks": ("Traits", "Trait"),
        "Gear": ("Equipment", "Items"),
        "Weapons": ("Weapon",),
        "Armor": ("Armour",),
        "Breed": ("Mount", "Dinomount", "Dino", "Dinosaur", "Species"),
        "Rider": ("Ridden by",),
        "Wounds": ("Wound",),
        "Injuries": ("Injury",),
        "Adjustments": (),
        "Paid": (),
        "Fought": (),
        "Notes": ("Note",),
        "Down": (),
        "Leader": ("Is leader", "Leads"),
        "Posse": ("Posse name", "Gang"),
    },
    {
        **{each: each for each in ("Leader", "Character", "Dinomount", "Stash")},
        "More": "More of the one above",
        "Former": "Former character",
        "Cash": "Cash",
        "Title": "Posse name",
        "Posse": "The posse, in columns",
        "Remark": "A note on the posse",
        HEADER: "Header",
        SKIP: "Not read",
    },
    ("Picks", "Gear", "Weapons", "Armor", "Wounds", "Injuries"),
)
GEAR_COLUMNS = ("Weapons", "Armor", "Gear")
LEADER_MARK = re.compile(r" ?[(\[]leader[)\]]| ?[-,\u2013] leader$|^leader ?[:\u2013-] ?", re.I)
# These read a row's cells with a bar between them.
NAME_LABEL = re.compile(r"(?:posse|gang)(?: name)? ?(?::\|?|\|) ?([^|]+)", re.I)
CASH_LABEL = re.compile(
    r"\b(?:posse |total )?"
    r"(?:cash|money|bank|funds|treasury|neodollars|gold|credits|dollars|savings)"
    r"\b[a-z ]{0,12}[:=]?[ |]*"
    r"([-($]*\d[^|]*)",
    re.I,
)
MONEY = re.compile(r"-?\$ ?\d[\d,.]*|\d[\d,.]* ?(?:ND\b|\$)")


def rider_names(characters: Sequence[NewCharacter]) -> list[str]:
    """Namesakes are told apart by their places."""
    names = Counter(each.name for each in characters)
    return distinct(
        each.name + f" #{place}" * (names[each.name] > 1)
        for place, each in enumerate(characters, start=1)
    )


def scar_names(rules: Rules, *, dinomount: bool) -> dict[str, str]:
    """By slug. Rows that share a name go by their slugs too."""
    table = rules.injuries(dinomount=dinomount)
    names = Counter(each.name for each in table.values())
    return {slug: row.name + f" ({slug})" * (names[row.name] > 1) for slug, row in table.items()}


def stat_pick_name(rules: Rules, slug: str) -> str:
    """Without its "+1", unless a trait is called that."""
    taken = any(each.name == slug.title() for each in rules.traits.values())
    return STAT_PICKS[slug] if taken else slug.title()


def named_breed(text: str, breeds: Names[Named]) -> tuple[str, Named | None]:
    """From "Raptor", "Biscuit (Raptor)", "Raptor (Biscuit)" or "Biscuit the Raptor"."""
    if breed := breeds.get(text):
        return "", breed
    if found := re.fullmatch(r"(.{1,60}?)(?: ?[(,:]| the | - ) ?(.{1,60}?)\)?", text):
        for name, rest in (found.groups(), found.groups()[::-1]):
            if breed := breeds.get(rest):
                return name, breed
    return text, None
