from tests.campaigns.every_route.route import MEMBERS, Route


def routes_of(town) -> dict[str, Route]:
    views = {
        "posse": f"{town.reds.url}print/",
        "pack": f"{town.started.url}print/",
        "briefing": f"{town.started.url}print/briefing/",
        "blanks": f"{town.club.url}print/blanks/",
        "reference": f"{town.club.url}print/reference/",
    }
    routes = {}
    for name, url in views.items():
        routes[f"print_{name}"] = Route(url, MEMBERS)
        routes[f"pdf_{name}"] = Route(f"{url}a4.pdf", MEMBERS, download=True)
    return routes
