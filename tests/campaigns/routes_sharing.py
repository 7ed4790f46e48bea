from tests.campaigns.routes import Route


def routes_of(town) -> dict[str, Route]:
    return {}
