"""Downloading an archive, and uploading one."""

from functools import partial

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.files.archives.exporting import write_archive
from campaigns.files.archives.limits import LARGEST_MB, TOO_LARGE
from campaigns.files.archives.tables import Archive
from campaigns.files.archives.withholding import campaign_archive_for, posse_archives_for
from posses.core.seats import Seat, game_master, keeper
from posses.core.submitting import Values, posted, submit
from posses.models import Posse
from trailboss.web.downloads import large_download
from trailboss.web.forms import Form, Upload
from trailboss.web.idempotency import Done


class ImportForm(Form):
    file = Upload(
        "Archive",
        LARGEST_MB * 2**20,
        TOO_LARGE,
        help_text=f"A .json file that Trailboss exported, of up to {LARGEST_MB} MB. "
        "A large one takes a few minutes.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )


def _download(archive: Archive) -> HttpResponse:
    name, today = archive["campaign"]["name"], archive["world"]["date"]
    return large_download(
        partial(write_archive, archive), "application/json", name, f"-{today}.json"
    )


@game_master
def export_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _download(campaign_archive_for(seat))


@keeper
def export_posse(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    [archive] = [campaign_archive_for(seat)] if seat.lone else posse_archives_for(seat, [posse])
    return _download(archive)


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    def upload(values: Values) -> Done:
        # Here, so that start-up does not wait for the shapes that an archive is checked against.
        from campaigns.files.archives.uploading import import_upload

        return import_upload(request, values["file"])

    return submit(
        request,
        None,
        ImportForm(posted(request), request.FILES or None),
        upload,
        home=reverse("home"),
        # The import spends the key itself, so that it is not one long transaction.
        draft=True,
        title="Import an archive",
        lead="It becomes a new campaign, with you as its game master. "
        "Its posses have no owner until you hand them to their players.",
        verb="Import",
    )
