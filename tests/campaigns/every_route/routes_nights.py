"""One night has ended, one is under way with a latecomer, one is paired, and one is called off."""

from campaigns.club.share_links import set_gazette_link
from campaigns.front.gazette import services as gazette
from campaigns.models import Membership
from campaigns.seasons.nights import scheduling
from posses.core.acts import version_hash
from tests.campaigns.every_route.route import ANYONE, GM, KEEPERS, MEMBERS, Route
from tests.campaigns.seasons.nights import Night
from tests.pictures import snap


def routes_of(town, mark) -> dict[str, Route]:
    club, url = town.club, town.club.url
    bands = [club.found(f"Night {n}{mark}", None, f"Owl {n}") for n in range(6)]
    late = club.found(f"Late{mark}", club.owner, "Lark")
    for band in (*bands, late):
        band.grant(200)
    past = Night(club, place=mark)
    fought = club.fight(late, bands[2], kills={"Lark": 1})
    gazette.tell(club.seat(), late.posse, fought.number, f"Easy{mark}")
    gazette.edit(club.seat(), past.end().number, f"Hear me{mark}")
    set_gazette_link(club.seat(), past.row, on=True)
    photo = snap(club, fought.number)
    tonight = Night(club, *bands[:2], place=mark).pair()
    tonight.start()
    tonight.fights[0].result("win")
    for band in (late, *bands[2:4]):
        tonight.answer(band)
    paired, off = Night(club, *bands[4:], place=mark).pair(), Night(club)
    scheduling.call_off(club.seat(), off.number)
    Membership.objects.filter(campaign=club.world_id, user=club.gm).update(
        feed=f"feed{club.world_id}"
    )

    when = {"day": club.world.real_date().isoformat(), "at": "20:15", "place": "The barn"}
    wrongs = {"day": ["", "2285-04-01", "soon"], "at": ["", "25:00"]}
    return {
        "nights": Route(f"{url}nights/", MEMBERS),
        "night": Route(tonight.url, MEMBERS),
        "ended night": Route(past.url, MEMBERS),
        "night's file": Route(f"{tonight.url}night.ics", MEMBERS, download=True),
        "nights' feed": Route(f"/calendars/feed{club.world_id}.ics", ANYONE, download=True),
        "nights' link": Route(f"{url}nights/link/", MEMBERS, {}, f"{url}nights/"),
        "set night": Route(
            f"{url}nights/new/",
            GM,
            when | {"repeat": "weekly", "times": 3},
            wrongs=wrongs | {"repeat": ["", "daily"], "times": [0, 53]},
        ),
        "move night": Route(
            f"{tonight.url}move/",
            GM,
            when | {"was": scheduling.night_version(tonight.row)},
            wrongs=wrongs | {"was": ["", "old"]},
        ),
        "call off night": Route(f"{paired.url}call-off/", GM, {}, paired.url),
        "put night back": Route(f"{off.url}put-back/", GM, {}, off.url),
        "answer night": Route(f"{tonight.url}answer/{late.number}/", KEEPERS, {}, tonight.url),
        "pair night": Route(
            f"{tonight.url}pair/",
            GM,
            {"odd_choice": "job"},
            wrongs={"odd_choice": ["nap"], "was": ["old"], f"seat-{late.number}": ["99"]},
        ),
        "unpair night": Route(f"{paired.url}unpair/", GM, {}, paired.url),
        "start night": Route(f"{paired.url}start/", GM, {}, paired.url),
        "settle night": Route(f"{tonight.url}settle/", GM, {}, tonight.url, previewed=True),
        "end night": Route(f"{tonight.url}end/", GM, {"days": 7}, wrongs={"days": ["", 2]}),
        "reopen night": Route(f"{past.url}reopen/", GM, {}, past.url),
        "print_night": Route(f"{paired.url}print/", MEMBERS),
        "pdf_night": Route(f"{paired.url}print/a4.pdf", MEMBERS, download=True),
        "villain": Route(f"{bands[0].url}villain/", GM, {"on": 1}, bands[0].url),
        "wanted": Route(f"{town.reds.member_url(town.names[0])}wanted/", MEMBERS),
        "gazette": Route(f"{url}gazette/", MEMBERS, back=past.gazette),
        "issue": Route(past.gazette, MEMBERS),
        "shared issue": Route(f"/gazette/{past.row.link.token}/", ANYONE),
        "issue's photo": Route(
            f"/gazette/{past.row.link.token}/photos/{photo}/picture.jpg", ANYONE, download=True
        ),
        "issue's link": Route(f"{past.gazette}link/", GM, {}, past.gazette),
        "edit issue": Route(
            f"{past.gazette}edit/",
            GM,
            {"editorial": "Hush", "was": gazette.edits_version(past.row)},
            wrongs={"was": ["", "old"]},
        ),
        "account of a battle": Route(
            f"{fought.url}account/{late.number}/",
            KEEPERS,
            {"account": "Hard", "was": version_hash(f"Easy{mark}")},
            wrongs={"was": ["", "old"]},
        ),
    }
