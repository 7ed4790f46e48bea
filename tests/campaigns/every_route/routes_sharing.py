from campaigns.club.share_links import set_link
from campaigns.models.sharing import ShareLink
from tests.campaigns.every_route.route import ANYONE, GM, KEEPERS, MEMBERS, Route


def routes_of(town) -> dict[str, Route]:
    club, own = town.club, f"{town.reds.url}share/"
    set_link(club.seat(), None, on=True)
    shared = f"/shared/{ShareLink.objects.get(world=club.world_id).token}/"
    set_link(club.seat(), town.reds.posse, on=True)
    return {
        "share campaign": Route(f"{club.url}share/", MEMBERS),
        "share posse": Route(own, MEMBERS),
        "share battle": Route(f"{town.settled.url}share/", MEMBERS),
        "share planned battle": Route(f"{town.planned.url}share/", MEMBERS),
        "campaign link": Route(f"{club.url}share/link/", GM, {}, f"{club.url}share/"),
        "posse link": Route(f"{own}link/", KEEPERS, {}, own),
        "shared": Route(shared, ANYONE),
        "shared posse": Route(f"{shared}posses/{town.reds.number}/", ANYONE),
        "shared battle": Route(f"{shared}battles/{town.settled.number}/", ANYONE),
    }
