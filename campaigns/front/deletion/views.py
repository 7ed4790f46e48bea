from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.club.forms import SwitchForm
from campaigns.club.seats import campaign_of
from campaigns.front.deletion import services
from posses.core.seats import Seat, game_master, keeper
from posses.core.submitting import posted, submit
from posses.models import Posse
from trailboss.web.forms import Form, Text
from trailboss.web.idempotency import Done


class DeleteForm(Form):
    # Not required, since an old name may show blank. The service asks for any other.
    name = Text("Type its name to delete it", 200, required=False)


@keeper
def archive_posse(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    return submit(
        request,
        seat,
        SwitchForm(posted(request)),
        lambda values: services.archive_posse(seat, posse, archived=values["on"]),
        home=posse.get_absolute_url(),
    )


@game_master
def archive_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    return submit(
        request,
        seat,
        SwitchForm(posted(request)),
        lambda values: services.archive_campaign(seat, archived=values["on"]),
        home=seat.url,
        onward=seat.url,
    )


@keeper
def delete_posse(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    others = "" if seat.lone else " Its opponents keep their battles, kills and pay."
    onward = reverse("home") if seat.lone else seat.url
    return submit(
        request,
        seat,
        DeleteForm(posted(request)),
        lambda values: Done(services.delete_posse(seat, posse, **values), onward),
        home=posse.get_absolute_url(),
        title=f"Delete {posse.name}",
        lead=f"Its roster, ledger and history go for good.{others} Archiving keeps it all.",
        verb="Delete it for good",
    )


@game_master
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    return submit(
        request,
        seat,
        DeleteForm(posted(request)),
        lambda values: Done(services.delete_campaign(seat, **values)),
        home=seat.url_to("edit_campaign"),
        onward=reverse("home"),
        title=f"Delete {seat.title}",
        lead=(
            "The campaign, your own posses and those with no player go for good, with no undo. "
            "Every other player keeps their posse, with its settled battles, as a lone posse. "
            "Archiving keeps it all."
        ),
        verb="Delete it for good",
    )
