from typing import NamedTuple

from campaigns.club.house_rules import drafts, publishing
from rules.editing.shape import default_data
from rules.editing.writing import write_rules
from tests.campaigns.every_route.route import GM, MEMBERS, Route
from tests.club import Club
from tests.rules.making import without_scenarios


class Upload(NamedTuple):
    """A file that can be sent any number of times."""

    content: bytes
    name: str = "rules.toml"

    def read(self) -> bytes:
        return self.content


def routes_of(town) -> dict[str, Route]:
    # Terrain, since no other route depends on it.
    seat = town.club.seat()
    drafts.save_entry(seat, "terrain", "swamp", {"name": "Swamp", "cost": 3})
    publishing.publish(seat)
    drafts.save_entry(seat, "terrain", "", {"name": "Salt Flats", "cost": 4})
    draft = drafts.draft_of(town.club.world)

    home = f"{town.club.url}house-rules/"
    url, first = f"{home}draft/", f"{home}versions/1/"
    hurts, road = f"{url}tables/character_injuries/", f"{url}tables/terrain/entries/road/"
    stale = {"was": ["", "old"]}
    whole, of_road = {"was": draft.version_hash()}, {"was": draft.version_hash("terrain", "road")}
    of_hurts = {"was": draft.version_hash("character_injuries")}
    row = {"roll-0": "3-36", "location-0": "Toe", "name-0": "Stubbed", "effects-0": "-1 HP"}
    text = write_rules(default_data()).encode()
    offer = f"{Club(without_scenarios()).url}house-rules/add/scenarios/"
    return {
        "add to rules": Route(offer, GM, {}, previewed=True),
        "put off addition": Route(f"{offer}not-now/", GM, {}, offer),
        "house rules": Route(home, MEMBERS),
        "rules version": Route(first, MEMBERS),
        "download rules": Route(f"{first}download/", MEMBERS),
        "bring back rules": Route(f"{first}bring-back/", GM, {}, first, previewed=True),
        "draft": Route(url, GM),
        "download draft": Route(f"{url}download/", GM),
        "draft table": Route(f"{url}tables/terrain/", GM),
        "publish rules": Route(f"{url}publish/", GM, {}, url, previewed=True),
        "discard draft": Route(f"{url}discard/", GM, whole, wrongs=stale),
        "upload rules": Route(
            f"{url}upload/",
            GM,
            {**whole, "file": Upload(text)},
            wrongs={**stale, "file": ["", Upload(b""), Upload(b"\x89PNG"), Upload(text[:3000])]},
        ),
        "draft section": Route(
            f"{url}settings/pay/",
            GM,
            {**draft.data["pay"], "win": "$12", "was": draft.version_hash("pay")},
            wrongs={**stale, "win": ["", "-1", "lots", "9" * 30]},
        ),
        "draft new entry": Route(
            f"{url}tables/gear/new/",
            GM,
            {"name": "Lucky Hat", "price": 3, "effects-courage": "+1", "was": "new"},
            wrongs={"name": ["", "spurs", "x" * 61], "price": [""], "effects-courage": ["13"]},
        ),
        "draft entry": Route(
            road, GM, {**of_road, "name": "Road", "cost": 2}, wrongs={**stale, "cost": ["0"]}
        ),
        "draft remove entry": Route(f"{road}remove/", GM, of_road, road, wrongs=stale),
        "draft injury grid": Route(
            f"{hurts}grid/",
            GM,
            of_hurts | row,
            wrongs={
                **stale,
                "roll-0": ["", "9-3", "low"],
                "location-0": ["", "?"],
                "name-0": [""],
                "effects-0": ["-1 Luck", "-99 HP", "HP"],
            },
        ),
        "draft injury lines": Route(
            f"{hurts}lines/",
            GM,
            {**of_hurts, "lines": "3-36, Toe, Stubbed, -1 HP"},
            wrongs={**stale, "lines": ["", "3-36", "Toe, 3-36, Stubbed", "3, a, b\n" * 500]},
        ),
    }
