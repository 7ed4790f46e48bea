"""Two weapons side by side: from the shelves, or as the posse owns them."""

from typing import Any, NamedTuple

from posses.core.cards import PosseCard
from posses.shop.expected_damage import Matchup
from rules.charts import bar_chart
from rules.engine.characters import CharacterCard
from rules.engine.rulebook import offered
from rules.engine.schema.entries import Weapon


class WeaponGroup(NamedTuple):
    label: str
    # By slug on the shelves. An owned weapon goes by "own:" and its number, which no slug can.
    weapons: dict[str, Weapon]


def weapon_groups(card: PosseCard, buyer: CharacterCard) -> list[WeaponGroup]:
    """The buyer's own weapons come first."""
    holders = [buyer, *(each for each in card.characters if each is not buyer)]
    places = [(f"Carried by {each.name}", list(each.items)) for each in holders]
    groups = [
        WeaponGroup(
            label, {f"own:{it.number}": it.entry for it in items if isinstance(it.entry, Weapon)}
        )
        for label, items in [*places, ("In the stash", card.stash)]
    ]
    shelves = sorted(offered(card.rules.weapons).items(), key=lambda row: (row[1].level, row[0]))
    return [
        group for group in (*groups, WeaponGroup("In the shop", dict(shelves))) if group.weapons
    ]


def comparison(
    matchup: Matchup, groups: list[WeaponGroup], first: str, second: str
) -> dict[str, Any]:
    """A weapon that is not named, or is gone, gives way to the first one at hand."""
    weapons = {key: weapon for group in groups for key, weapon in group.weapons.items()}
    if not weapons:
        return {}
    if first not in weapons:
        first = next((key for key in weapons if key != second), second)
    if second not in weapons:
        others = [key for key in weapons if key != first] or [first]
        alike = (key for key in others if weapons[key].melee == weapons[first].melee)
        second = next(alike, others[0])
    ranges = matchup.by_distance([weapons[first], weapons[second]])
    series = [[float(each.expected[place] or 0) for each in ranges] for place in (0, 1)]
    return {
        "pair": [
            (name, key, weapons[key], matchup.by_band(weapons[key]))
            for name, key in (("first", first), ("second", second))
        ],
        "ranges": ranges,
        "chart": bar_chart([each.label for each in ranges], series) if ranges else None,
    }
