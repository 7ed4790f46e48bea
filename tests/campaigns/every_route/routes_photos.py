from campaigns.models.sharing import ShareLink
from tests.campaigns.every_route.route import ANYONE, KEEPERS, MEMBERS, Route
from tests.pictures import Sent, shot, snap


def routes_of(town) -> dict[str, Route]:
    club, album = town.club, f"{town.club.url}photos/"
    ada, _, rex, _, eli = map(club.number, town.names[:5])
    for subject in (ada, rex, eli, town.settled.number, town.started.number):
        snap(club, subject, club.owner)
    number = snap(club, town.reds.number)
    token = ShareLink.objects.get(world=club.world_id, posse=None, night=None).token
    sent, wrongs = {"file": Sent(shot())}, {"file": ["", Sent(b""), Sent(b"Howdy")]}
    return {
        "photos": Route(album, MEMBERS),
        "photo": Route(f"{album}{number}/picture.jpg", MEMBERS, download=True),
        "shared photo": Route(
            f"/shared/{token}/photos/{number}/thumbnail.jpg", ANYONE, download=True
        ),
        "remove photo": Route(f"{album}{number}/remove/", KEEPERS, {}, album),
        "posse photo": Route(f"{town.reds.url}photo/", KEEPERS, sent, wrongs=wrongs),
        "member photo": Route(f"{town.reds.url}members/{ada}/photo/", KEEPERS, sent, wrongs=wrongs),
        "battle photos": Route(f"{town.planned.url}photos/", KEEPERS, sent, wrongs=wrongs),
    }
