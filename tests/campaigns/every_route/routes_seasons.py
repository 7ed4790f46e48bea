from campaigns.seasons import arrivals, ending
from tests.campaigns.every_route.route import GM, KEEPERS, MEMBERS, Route
from tests.club import Club


def routes_of(town) -> dict[str, Route]:
    club, url, reds = town.club, town.club.url, town.reds.url
    # The Leader's name carries the town's mark.
    earlier, leader = Club(), town.names[0]
    asking, resting = (
        earlier.found(f"{leader} {name}", club.owner, leader) for name in ("Riders", "Rovers")
    )
    asked = arrivals.ask(club.seat(club.owner), asking.posse).data["request"]
    ending.end_season(club.seat())
    source, season = f"{earlier.world_id}/{resting.number}/", f"{url}season/"
    naming = {"values": {"name": "Rovers"}, "previewed": True}
    naming["wrongs"] = {"name": ["", "blues", "x" * 61]}
    wrong = ["", "nonesuch\x00"]
    pages = ["charts/", "legends/", "pairings/", "season/", "arrivals/"]
    return {
        **{f"campaign {page}": Route(url + page, MEMBERS) for page in pages},
        "posse charts": Route(f"{reds}charts/", MEMBERS),
        "away": Route(
            f"{reds}away/", KEEPERS, {"state": "away"}, reds, wrongs={"state": ["back", *wrong]}
        ),
        "catch up": Route(
            f"{town.greens.url}catch-up/",
            GM,
            {"grant": "both"},
            previewed=True,
            wrongs={"grant": wrong},
        ),
        "end season": Route(f"{season}end/", GM, {}, season, previewed=True),
        "reopen season": Route(f"{season}reopen/", GM, {}, season),
        "ask to arrive": Route(f"{url}arrivals/ask/{source}", KEEPERS, {}),
        "bring posse": Route(f"{url}arrivals/bring/{source}", GM, **naming),
        "review arrival": Route(f"{url}arrivals/{asked}/", GM, **naming),
        "decline arrival": Route(f"{url}arrivals/{asked}/decline/", KEEPERS, {}, f"{url}arrivals/"),
    }
