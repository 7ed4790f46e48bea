"""Corrections, undo, archiving and deleting, on battles and posses of their own."""

from campaigns.battles.core.drafts import draft_of
from campaigns.battles.corrections import services as corrections
from campaigns.models import CorrectionRequest
from tests.campaigns.every_route.route import GM, KEEPERS, MEMBERS, Route


def routes_of(town) -> dict[str, Route]:
    club, seat = town.club, town.club.seat()
    greys = club.found("Silvers", club.owner, "Ivy")
    whites = club.found("Whites", club.owner, "Jo")
    whites.grant(-105)
    first, mended, voided = (club.fight(greys, {"dire-wolf": 1}) for _ in range(3))
    corrections.set_void(seat, voided.number, void=True)
    corrections.ask(club.seat(club.owner), mended.number, "Ivy made a kill")
    corrections.begin(seat, mended.number)
    mended.count("Ivy", 1)
    asked = CorrectionRequest.objects.get(world=club.world_id).number
    greys.buy("Ivy", "club")
    journal, names = f"{club.url}journal/", {"name": ["", "Someone else"]}
    return {
        "correction": Route(mended.sheet_url, MEMBERS),
        "corrected set-up": Route(f"{mended.url}edit/", GM),
        "void battle": Route(voided.url, MEMBERS),
        "correct": Route(f"{first.url}correct/", GM, {}, first.url),
        "discard": Route(f"{mended.url}discard/", GM, {}, mended.sheet_url),
        "apply": Route(f"{mended.sheet_url}settle/", GM, {}, mended.sheet_url, previewed=True),
        "void": Route(f"{first.url}void/", GM, {}, first.url, previewed=True),
        "restore": Route(f"{voided.url}restore/", GM, {}, voided.url, previewed=True),
        "order": Route(
            f"{first.url}order/",
            GM,
            {"place": 1},
            previewed=True,
            wrongs={"place": ["", 0, 99, "x"]},
        ),
        "ask": Route(
            f"{first.url}ask/", MEMBERS, {"note": "Wrong"}, wrongs={"note": ["", "x" * 1001]}
        ),
        "dismiss": Route(f"{mended.url}asked/{asked}/dismiss/", GM, {}, mended.url),
        "confirm": Route(
            f"{town.ready.sheet_url}confirm/",
            GM,
            {"was": draft_of(seat, town.ready.battle).version_hash},
            town.ready.sheet_url,
            wrongs={"was": ["", "old"]},
        ),
        "undo": Route(club.journal[-1].undo_url, KEEPERS, {}, journal),
        "forgive": Route(f"{whites.url}forgive/", GM, {}, whites.url),
        "archive posse": Route(f"{greys.url}archive/", KEEPERS, {"on": 1}, greys.url),
        "archive campaign": Route(f"{club.url}archive/", GM, {"on": 1}, f"{club.url}settings/"),
        "delete posse": Route(
            f"{greys.url}delete/", KEEPERS, {"name": "silvers"}, wrongs=names, final=True
        ),
        "delete campaign": Route(
            f"{club.url}delete/", GM, {"name": "Tar Pits"}, wrongs=names, final=True
        ),
    }
