from posses.models import Posse
from tests.campaigns.every_route.route import GM, KEEPERS, SIGNED_IN, Route


def routes_of(town) -> dict[str, Route]:
    club = town.club
    posse = Posse.objects.filter(world=club.world_id, owner=club.owner).earliest("number")
    return {
        "import archive": Route("/campaigns/import/", SIGNED_IN),
        "export campaign": Route(f"{club.url}export/", GM, download=True),
        "export posse": Route(f"{posse.get_absolute_url()}export/", KEEPERS, download=True),
    }
