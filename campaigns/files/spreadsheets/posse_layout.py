"""What the reading and the writing of a posse's spreadsheet agree on."""

from collections import Counter
from collections.abc import Sequence

from django.utils.text import capfirst

from campaigns.files.spreadsheets.tables import Cells, Layout
from posses.arrivals.arrival import NewCharacter
from posses.models.roster import DETAILS
from rules.engine.advancement import STAT_PICKS
from rules.engine.rulebook import Rules
from trailboss.text.labels import distinct

DETAIL_COLUMNS = {name: str(capfirst(field.verbose_name)) for name, field in DETAILS.items()}
_OTHER_TITLES = {"gender": ("Sex",)}
LAYOUT = Layout(
    {
        "Kind": ("Type", "Role"),
        "Name": ("Character", "Character name"),
        "Cash": ("Money", "Neodollars"),
        **{column: _OTHER_TITLES.get(name, ()) for name, column in DETAIL_COLUMNS.items()},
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
GEAR_COLUMNS = ("Weapons", "Armor", "Gear")
EXAMPLE_POSSE: list[Cells] = [
    ["Kind", "Name", "Cash", "Kills", "Picks", "Gear", "Breed", "Rider", "Wounds", "Injuries"],
    ["Posse", "The Example Gang", 35, "", "", "", "", "", "", ""],
    ["Leader", "Ada", "", 7, "Quick Draw", "Six-Shooter +1A, Cloth Armor", "", "", "Limp", ""],
    ["Character", "Bo", "", 2, "", "Laser Revolver", "", "", "", "Clouded Eye"],
    ["Dinomount", "Biscuit", "", "", "", "", "Runner", "Ada", "", ""],
    ["Stash", "", "", "", "", "Derringer, Spurs", "", "", "", ""],
]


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
