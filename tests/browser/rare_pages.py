"""Pages that no route of the town shows as it stands: failures, uploads and empty campaigns."""

import errno
from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, override_settings
from django.utils import timezone

from campaigns.club.services import found_lone_posse
from rules.engine.rulebook import default_rules
from tests.campaigns.every_route.town import Town
from tests.club import Club
from tests.visitor import Visitor
from trailboss.accounts.limits import Limit, TooMany
from trailboss.models import User

_FORM = "application/x-www-form-urlencoded"
_NEWT = {"username": "Newt", "password": "rawhide-2285", "csrfmiddlewaretoken": "x"}
Pages = Iterator[tuple[str, Any]]


def _failures(town: Town) -> Pages:
    client = Client(raise_request_exception=False)
    yield "nowhere", client.get("/nowhere/")
    yield "a spent invitation", client.get("/join/spent/")
    yield "another host", client.get("/", headers={"Host": "elsewhere.example"})
    yield "a stale form", Client(enforce_csrf_checks=True).post("/accounts/login/")
    yield "too many fields", client.post("/accounts/login/", "x&" * 20_000, content_type=_FORM)
    yield "not for players", Visitor(town.club.owner).client.get(f"{town.club.url}settings/")
    for cause in (RuntimeError("a bug"), OSError(errno.ENOSPC, "a full disk")):
        with patch("trailboss.accounts.signing_up.SignUpForm", side_effect=cause):
            failed = client.get("/accounts/signup/"), client.post("/accounts/signup/", _NEWT)
        yield from zip((f"not shown: {cause}", f"not saved: {cause}"), failed, strict=True)


def _at_the_door(town: Town) -> Pages:
    client, stranger = Client(), Visitor(town.club.stranger).client
    yield "an empty sign-up", client.post("/accounts/signup/")
    with override_settings(SIGN_UP="closed"):
        yield "closed sign-up", client.get("/accounts/signup/")
    yield "an invitation", stranger.get(town.routes["join"].url)
    yield "a newcomer's home", stranger.get("/")
    yield "a wrong password", client.post("/accounts/login/", _NEWT)
    with override_settings(AXES_FAILURE_LIMIT=2):
        yield "a lock-out", client.post("/accounts/login/", _NEWT)
    with patch.object(Limit, "require_room", side_effect=TooMany("guesses", timezone.now())):
        yield "too many guesses", client.get("/join/spent/")


def _uploads(town: Town) -> Pages:
    gm, url = Visitor(town.club.gm), town.club.url
    for page, source in (
        ("posse", f"{town.reds.url}roster"),
        ("weapons", "/sheets/weapons-template"),
    ):
        sheet = gm.client.get(f"{source}.csv").getvalue()
        for label, content in (("a sheet", sheet), ("no sheet", b"\x00\x01")):
            values = {"file": SimpleUploadedFile("sheet.csv", content), "name": "Newcomers"}
            yield f"{label} of {page}", gm.send(f"{url}sheets/{page}/", values)


def _beginnings(town: Town) -> Pages:
    club = Club()
    gm = Visitor(club.gm).client
    for page in (
        "",
        "posses/",
        "battles/",
        "battles/new/",
        "map/",
        "charts/",
        "legends/",
        "season/",
    ):
        yield f"a new campaign's {page}", gm.get(club.url + page, follow=True)
    yield "a new player's campaign", Visitor(club.owner).client.get(club.url)
    loner = User.objects.create_user("Loner")
    posse = found_lone_posse(loner, default_rules(), "Strays", ready="sickle-claw-outriders")
    home = f"/play/{posse.world_id}/"
    for url in (home, posse.get_absolute_url(), f"{home}battles/new/"):
        yield f"a lone posse's {url}", Visitor(loner).client.get(url, follow=True)


def rare_pages(town: Town) -> Pages:
    for source in (_failures, _at_the_door, _uploads, _beginnings):
        yield from source(town)
