from campaigns.seasons.arrivals import ask_from_spreadsheet
from tests.campaigns.every_route.route import ANYONE, GM, MEMBERS, SIGNED_IN, Route
from tests.campaigns.files.sheets import posse


def routes_of(town) -> dict[str, Route]:
    url = f"{town.club.url}sheets/"
    club, text = town.club, f"Name,Gear,Hat\nZed,Zapper,{town.names[0]}"
    sheet = [{"text": text}, {"names": " note", "unused": " note"}, "Zeds"]
    seat, arrival = club.seat(club.gm), posse("Name\nZed", name="Zeds")
    asked = ask_from_spreadsheet(seat, arrival, sheet).data["request"]
    return {
        "resume posse sheet": Route(f"{url}posse/{asked}/", GM),
        "review a sheet": Route(f"{club.url}arrivals/{asked}/", GM),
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
