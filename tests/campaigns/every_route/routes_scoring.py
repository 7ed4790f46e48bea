"""The aftermaths of two Nest Raids by the Greens. One's private objective is still secret."""

from campaigns.battles.aftermath import tallying
from rules.engine.scenarios import Scenario
from tests.campaigns.every_route.route import KEEPERS, MEMBERS, Route


def routes_of(town) -> dict[str, Route]:
    club, raid = town.club, Scenario(objective="nest-raid", private=True)
    secret, revealed = (club.set_up(town.greens, {"dire-wolf": 1}, scenario=raid) for _ in "ab")
    tallying.reveal(club.seat(), revealed.number)
    revealed.result("win")
    url, eli, gus = revealed.sheet_url, club.number(town.names[4]), club.number(town.names[6])
    return {
        "scored sheet": Route(url, MEMBERS),
        "sheet tally": Route(
            f"{url}tally/",
            KEEPERS,
            {"side": 0, "key": "eggs", "count": 2, "was": 0},
            url,
            wrongs={"side": ["", 7], "key": ["", "nuggets"], "count": [-1, 6, "two"]},
        ),
        "by score": Route(f"{url}by-score/", KEEPERS, {}, url),
        "reveal": Route(f"{secret.sheet_url}reveal/", KEEPERS, {}, secret.sheet_url),
        "private objective": Route(
            f"{url}private/{town.greens.number}/",
            KEEPERS,
            {"member": eli},
            url,
            wrongs={"member": ["", gus, town.greens.number]},
        ),
    }
