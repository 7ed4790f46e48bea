from tests.campaigns.every_route.route import ANYONE, GM, MEMBERS, SIGNED_IN, Route


def routes_of(town) -> dict[str, Route]:
    url = f"{town.club.url}sheets/"
    return {
        **{
            f"{name} as CSV": Route(f"{url}{name}.csv", MEMBERS, download=True)
            for name in ("rosters", "ledger", "battles", "standings", "weapons")
        },
        **{
            f"posse's {name} as CSV": Route(f"{town.reds.url}{name}.csv", MEMBERS, download=True)
            for name in ("roster", "ledger")
        },
        **{
            f"{name} template": Route(f"/sheets/{name}-template.csv", ANYONE, download=True)
            for name in ("posse", "weapons")
        },
        "import posse sheet": Route(f"{url}posse/", MEMBERS),
        "import weapon sheet": Route(f"{url}weapons/", GM),
        "import lone posse sheet": Route("/sheets/posse/", SIGNED_IN),
    }
