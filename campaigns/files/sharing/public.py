"""The pages behind a read-only link. They show documents and nothing else, so nothing can leak."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.battles.core.listing import battles_of, with_results
from campaigns.files.sharing import documents
from campaigns.files.sharing.formats import Document, Point, Section
from campaigns.models import Battle, Campaign
from campaigns.models.sharing import ShareLink
from posses.core.loading import load_cards
from posses.core.pages import page_of
from posses.models import FOUGHT, Posse


def _link(token: str, *, whole: bool = False) -> ShareLink:
    link = get_object_or_404(ShareLink.objects.select_related("world"), token=token, night=None)
    if whole and link.posse_id:
        raise Http404
    return link


def _show(request: HttpRequest, document: Document, **more: Any) -> HttpResponse:
    response = render(
        request, "campaigns/files/sharing/public.html", {"document": document, **more}
    )
    response["X-Robots-Tag"] = "noindex"
    return response


def _posse(request: HttpRequest, home: str = "", **where: Any) -> HttpResponse:
    for card in load_cards(**where):
        return _show(request, documents.posse_document(card), home=home)
    raise Http404


@require_safe
def front(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(token)
    if link.posse_id:
        return _posse(request, pk=link.posse_id)
    name = Campaign.objects.filter(world=link.world).values_list("name", flat=True).first()
    document = documents.standings_document(
        link.world,
        name or Posse.objects.get(world=link.world).name,
        lambda number: reverse("shared_posse", args=[token, number]),
    )
    page = page_of(request, battles_of(link.world).filter(status__in=FOUGHT))
    points = [
        Point(
            each.title,
            f"{each.moment}. {outcome or each.get_status_display()}",
            reverse("shared_battle", args=[token, each.number]),
        )
        for each, outcome in with_results(page)
    ]
    battles = [Section("Battles", points=points)] if points else []
    return _show(request, replace(document, sections=[*document.sections, *battles]), page=page)


@require_safe
def posse(request: HttpRequest, token: str, number: int) -> HttpResponse:
    return _posse(
        request,
        reverse("shared", args=[token]),
        world=_link(token, whole=True).world,
        number=number,
    )


@require_safe
def battle(request: HttpRequest, token: str, number: int) -> HttpResponse:
    world = _link(token, whole=True).world
    row = get_object_or_404(Battle, world=world, number=number, status__in=FOUGHT)
    return _show(
        request, documents.battle_document(world, row), home=reverse("shared", args=[token])
    )
