"""Sending, listing, removing and serving photos."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns.battles.core.access import recorder
from campaigns.files.photos import limits, services
from campaigns.files.photos.access import link_may_see, may_remove
from campaigns.files.photos.pictures import Copies, copies_of
from campaigns.models import Battle
from campaigns.models.sharing import ShareLink
from posses.core.pages import page_of
from posses.core.seats import Seat, keeper, seated
from posses.core.submitting import posted, submit, tap
from posses.models import Photo, Posse
from rules.engine.refusal import Refusal
from trailboss.web.forms import Form, Upload

# Not for longer, since restoring a backup lets a number be given again.
_CACHED = f"private, max-age={7 * 24 * 60 * 60}, immutable"


class PhotoForm(Form):
    file = Upload(
        "Photo",
        limits.LARGEST_MB * 2**20,
        limits.TOO_LARGE,
        help_text=f"{limits.FORMATS}, of up to {limits.LARGEST_MB} MB. "
        "A small copy is kept, without its location or any other metadata.",
        # Without `capture`, a phone offers both its camera and its library.
        widget=forms.FileInput(attrs={"accept": "image/*,.heic,.heif"}),
    )

    def clean_file(self) -> Copies:
        try:
            return copies_of(self.cleaned_data["file"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class Listed(NamedTuple):
    number: int
    name: str
    removable: bool


def _rows(seat: Seat, **where: Any) -> QuerySet[Photo]:
    return Photo.objects.filter(world=seat.world, **where).defer(*limits.STORED)


def _listed(seat: Seat, photos: Iterable[Photo]) -> list[Listed]:
    rows = list(photos)
    subjects = services.subjects_in(seat.world.pk, (row.subject for row in rows))
    return [
        Listed(row.number, services.name_of(subject), may_remove(seat, row.uploader_id, subject))
        for row in rows
        if (subject := subjects.get(row.subject))
    ]


def _add(request: HttpRequest, seat: Seat, subject: services.Subject, home: str) -> HttpResponse:
    # A redraw would keep the file that was just sent, unless the field has a new id.
    ids = f"id_%s_{seat.world.sequence}"
    form = PhotoForm(posted(request), request.FILES or None, auto_id=ids)
    # Resizes now, before `submit` takes the write lock.
    form.is_valid()
    several = isinstance(subject, Battle)
    return submit(
        request,
        seat,
        form,
        lambda values: services.add_photo(seat, subject.number, values["file"]),
        home=home,
        onward=request.path if several else "",
        template="campaigns/files/photos/add.html",
        page=lambda: {"photos": _listed(seat, _rows(seat, subject=subject.number))},
        title=f"{'Photos' if several else 'Photo'} of {services.name_of(subject)}",
        several=several,
    )


@keeper
def of_posse(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    return _add(request, seat, posse, posse.get_absolute_url())


@keeper
def of_member(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    member = get_object_or_404(posse.members, number=number, void=False)
    return _add(request, seat, member, posse.url_to("member", number))


@recorder
def of_battle(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    return _add(request, seat, battle, battle.get_absolute_url())


@seated
def album(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = page_of(request, _rows(seat).order_by("-number"), 24)
    context = {
        "seat": seat,
        "page": page,
        "photos": _listed(seat, page),
        "used": services.bytes_stored(seat.world) / 2**20,
        "most": limits.CAMPAIGN_MB,
    }
    return render(request, "campaigns/files/photos/album.html", context)


@seated
def remove(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    if not all(each.removable for each in _listed(seat, _rows(seat, number=number))):
        raise PermissionDenied("Only whoever sent that photo, or a game master, can remove it.")
    return tap(request, seat, lambda: services.remove_photo(seat, number), seat.url_to("photos"))


def photo_file(world: int, number: int, size: str) -> HttpResponse:
    if size not in limits.STORED:
        raise Http404
    copies = Photo.objects.values_list(size, flat=True)
    content = get_object_or_404(copies, world=world, number=number)
    headers = {"Cache-Control": _CACHED, "X-Robots-Tag": "noindex"}
    return HttpResponse(content, "image/jpeg", headers=headers)


@seated
def photo(request: HttpRequest, seat: Seat, number: int, size: str) -> HttpResponse:
    return photo_file(seat.world.pk, number, size)


@require_safe
def shared_photo(request: HttpRequest, token: str, number: int, size: str) -> HttpResponse:
    link = get_object_or_404(ShareLink, token=token)
    if not link_may_see(link, number):
        raise Http404
    return photo_file(link.world_id, number, size)
