"""The published rules: how they differ, their versions, and their file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.club.house_rules import publishing
from campaigns.club.house_rules.drafts import draft_of
from campaigns.models.house_rules import RulesVersion
from posses.core.pages import page_of
from posses.core.seats import Seat, game_master, seated
from posses.core.submitting import posted, submit_previewed
from rules.editing.additions import additions_for
from rules.editing.differences import by_part, differences, differences_from_default
from rules.editing.shape import Data, plain
from rules.editing.writing import write_rules
from rules.versions import load_rules
from trailboss.web.downloads import download
from trailboss.web.forms import Form


def _data_of(version: RulesVersion) -> Data:
    return plain(load_rules(version.rulebook_id))


def _versions_to(seat: Seat, version: int) -> tuple[list[RulesVersion], bool]:
    """The versions up to that one, and whether it is in force."""
    versions = publishing.versions_of(seat.world)
    if not 1 <= version <= len(versions):
        raise Http404
    return versions[:version], version == len(versions)


@seated
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    versions = publishing.versions_of(seat.world)
    context = {
        "seat": seat,
        "section": "rules",
        "title": "House rules",
        "changed": by_part(differences_from_default(seat.world.rules)),
        "additions": additions_for(seat.world.rules),
        "current": versions[-1],
        "page": page_of(request, versions[::-1], 12),
        "draft": draft_of(seat.world) if seat.is_game_master else None,
    }
    return render(request, "campaigns/club/house_rules/overview.html", context)


@seated
def version(request: HttpRequest, seat: Seat, version: int) -> HttpResponse:
    (*earlier, row), in_force = _versions_to(seat, version)
    if earlier:
        found = differences(_data_of(earlier[-1]), _data_of(row))
    else:
        found = differences_from_default(load_rules(row.rulebook_id))
    context = {
        "seat": seat,
        "section": "rules",
        "title": f"Version {version} of the rules",
        "row": row,
        "in_force": in_force,
        "changed": by_part(found),
    }
    return render(request, "campaigns/club/house_rules/version.html", context)


def _file(seat: Seat, data: Data, which: str) -> HttpResponse:
    kind = "application/toml; charset=utf-8"
    return download(write_rules(data), kind, seat.title, f"-rules-{which}.toml")


@seated
@require_safe
def download_version(request: HttpRequest, seat: Seat, version: int) -> HttpResponse:
    versions, _ = _versions_to(seat, version)
    return _file(seat, _data_of(versions[-1]), str(version))


@game_master
@require_safe
def download_draft(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _file(seat, draft_of(seat.world).data, "draft")


@game_master
def publish(request: HttpRequest, seat: Seat) -> HttpResponse:
    return submit_previewed(
        request,
        seat,
        Form(posted(request)),
        lambda _: publishing.publish(seat),
        home=seat.url_to("rules_draft"),
        onward=seat.url_to("house_rules"),
        title="Publish the draft",
        confirm="Publish",
        section="rules",
    )


@game_master
def bring_back(request: HttpRequest, seat: Seat, version: int) -> HttpResponse:
    return submit_previewed(
        request,
        seat,
        Form(posted(request)),
        lambda _: publishing.bring_back(seat, version),
        home=seat.url_to("house_rules"),
        title=f"Bring back version {version}",
        confirm="Bring it back",
        section="rules",
    )
