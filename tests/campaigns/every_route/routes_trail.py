"""Journeys, meetings and events, on the map that `routes_map` opens."""

from campaigns.frontier.calendar.services import add_event
from campaigns.map.hex_map import require_map
from campaigns.models.map import Happening, Meeting
from tests.campaigns.every_route.route import GM, KEEPERS, MEMBERS, Route
from tests.campaigns.map.lands import send
from tests.club import april


def routes_of(town) -> dict[str, Route]:
    club, hex_map = town.club, require_map(town.club.world)
    near = hex_map.name(hex_map.row.start)
    far = next(each.name for each in hex_map.towns.values() if each.name != near)
    riders, rivals = club.found("Tans", club.owner, "Kit"), club.found("Teals", None, "Lou")
    # Made by hand, since the region can no longer be changed once anyone has moved.
    met = [
        {"number": each.number, "name": each.posse.name, "penalty": 1} for each in (riders, rivals)
    ]
    where = {"cell": hex_map.row.start, "place": near, "date": april(1)}
    Meeting.objects.create(world=club.world, number=900_000, posses=met, **where)
    send(riders, far)
    add_event(club.seat(), april(3), "The rodeo")
    trail, calendar = f"{riders.url}trail/", f"{club.url}calendar/"
    meeting = f"{club.url}meetings/900000/"
    event = Happening.objects.get(world=club.world_id).number
    nowhere = ["", "Atlantis", "ZZ99", near, "x" * 101]
    return {
        "set out": Route(
            trail,
            KEEPERS,
            {"to": far, "extra_hours": 2, "march_days": 3},
            wrongs={
                "to": nowhere,
                "extra_hours": [4, "x"],
                "march_days": [0, "x"],
                "via": ["Atlantis"],
            },
            readers=MEMBERS,
        ),
        "halt": Route(f"{trail}halt/", KEEPERS, {}, trail),
        "place": Route(
            f"{trail}place/",
            GM,
            {"to": far, "reason": "A lift"},
            wrongs={"to": nowhere, "reason": [""]},
        ),
        "fight": Route(f"{meeting}fight/", GM, {}, calendar),
        "decline": Route(f"{meeting}decline/", KEEPERS, {}, calendar),
        "until news": Route(f"{calendar}news/", GM, {}, calendar, previewed=True),
        "add event": Route(
            f"{club.url}events/new/",
            GM,
            {"text": "Rain", "on": "2285-04-09"},
            wrongs={"text": [""], "on": ["", "2285-02-31"]},
        ),
        "remove event": Route(f"{club.url}events/{event}/remove/", GM, {}, calendar),
    }
