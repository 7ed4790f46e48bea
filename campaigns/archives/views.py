"""Downloading an archive, and uploading one."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from campaigns.archives.exporting import archive_of, as_file
from campaigns.archives.one_posse import only_posse
from campaigns.archives.tables import LARGEST_MB, TOO_LARGE, Archive
from campaigns.models import Campaign
from posses.models import Posse
from posses.seats import Seat, game_master, keeper
from posses.submitting import Values, posted, submit
from trailboss.accounts.access import user_of
from trailboss.downloads import download
from trailboss.forms import Form, Upload
from trailboss.once import Done


class ImportForm(Form):
    file = Upload(
        "Archive",
        LARGEST_MB * 2**20,
        TOO_LARGE,
        help_text=f"A .json file that Trailboss exported, of up to {LARGEST_MB} MB.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )


def _download(archive: Archive) -> HttpResponse:
    name, today = archive["campaign"]["name"], archive["world"]["date"]
    return download(as_file(archive), "application/json", name, f"-{today}.json")


@game_master
def export_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _download(archive_of(seat.world.pk))


@keeper
def export_posse(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    whole = archive_of(seat.world.pk)
    return _download(whole if seat.lone else only_posse(whole, posse.number))


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    user = user_of(request)

    def take_in(values: Values) -> Done:
        # Here, so that start-up does not wait for the shapes that an archive is checked against.
        from campaigns.archives.importing import import_archive

        own = Campaign.objects.filter(memberships__user=user).values_list("name", flat=True)
        campaign = import_archive(values["file"].read(), user, own)
        told = f"{campaign.name} is imported. Invite the players, and hand them their posses."
        return Done(told, campaign.get_absolute_url())

    return submit(
        request,
        None,
        ImportForm(posted(request), request.FILES or None),
        take_in,
        home="/",
        title="Import an archive",
        lead="It becomes a new campaign, with you as its game master. "
        "Its posses have no owner until you hand them to their players.",
        verb="Import",
    )
