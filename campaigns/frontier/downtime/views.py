from dataclasses import replace

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.battles.core.stale import StepForm
from campaigns.club.polling import polled
from campaigns.club.seats import campaign_of
from campaigns.frontier.core.sites import out_of_town
from campaigns.frontier.downtime import services
from campaigns.frontier.downtime.allowance import allowances
from campaigns.frontier.downtime.choices import choices_for
from campaigns.map.hex_map import load_map
from campaigns.models.frontier import Downtime
from posses.core.dice import DiceForm
from posses.core.pages import card_in, posse_page
from posses.core.seats import Seat, keeper, seated
from posses.core.submitting import Values, done, posted, submit
from posses.models import Posse
from rules.engine.dice import SIDES
from rules.engine.downtime import actions_of, odds_of
from trailboss.web.forms import Text
from trailboss.web.idempotency import Done

_SHOWN = 12


class DowntimeForm(StepForm, DiceForm):
    rolls_unasked = True
    slug = Text("", 60, widget=forms.HiddenInput)
    option = Text("", 60, widget=forms.HiddenInput, required=False)


@seated
@polled
def downtime(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    campaign_of(seat)
    card = card_in(seat, posse)
    due = allowances(card.rules, [card.posse]).get(card.posse.pk)
    rows = list(Downtime.objects.filter(posse=card.posse).order_by("-number")[: 4 * _SHOWN])
    latest = [row for row in rows if due and row.after == due.after]
    page = posse_page(seat, card) | {
        "due": due,
        "is_on": bool(actions_of(card.rules)),
        "faces": range(1, SIDES + 1),
        "latest": [row for row in latest if not row.void],
        "earlier": [row for row in rows if not row.void and row not in latest][:_SHOWN],
    }
    if due and due.left and page["keeps"]:
        away = out_of_town(load_map(seat.world) if seat.has_map else None, card.posse)
        choices = sorted(choices_for(card, latest, away).values(), key=lambda e: bool(e.obstacle))
        page["choices"] = [(each, odds_of(each.action, places=seat.has_map)) for each in choices]
    return render(request, "campaigns/frontier/downtime/downtime.html", page)


@keeper
def take(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    campaign_of(seat)

    def act(values: Values) -> Done:
        entry = services.take(seat, posse, **values)
        told = done(entry)
        return told if seat.may_undo(entry) else replace(told, undo_url="")

    home = posse.url_to("downtime")
    form = DowntimeForm(posted(request))
    return submit(request, seat, form, act, home=home, title="Downtime")
