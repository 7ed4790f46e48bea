"""A campaign's settings, and whose its posses are."""

from django.http import HttpRequest, HttpResponse

from campaigns.club import services
from campaigns.club.forms import CampaignForm, CampaignFoundForm, OwnerForm
from campaigns.club.seats import campaign_of
from campaigns.club.starting import founded
from posses.core.seats import Seat, game_master, posse_in, seated
from posses.core.submitting import posted, submit
from posses.roster.founding import found_posse


@game_master
def edit(request: HttpRequest, seat: Seat) -> HttpResponse:
    row = campaign_of(seat)
    initial = {
        "name": row.name,
        "players_settle": row.players_settle,
        "time_zone": seat.world.time_zone,
        "was": services.campaign_version(row),
    }
    return submit(
        request,
        seat,
        CampaignForm(posted(request), initial=initial),
        lambda values: services.edit_campaign(seat, **values),
        home=seat.url,
        template="campaigns/club/settings.html",
        title="Campaign settings",
    )


@seated
def found(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    return submit(
        request,
        seat,
        CampaignFoundForm(posted(request), seat),
        lambda values: founded(found_posse(seat, **{"owner": seat.user, **values})),
        home=seat.url,
        template="posses/roster/found.html",
        section="posses",
    )


@game_master
def owner(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    campaign_of(seat)
    row = posse_in(seat, posse)
    return submit(
        request,
        seat,
        OwnerForm(posted(request), seat, row),
        lambda values: services.hand_posse(
            seat, row, values["owner"] and values["owner"].pk, values["was"]
        ),
        home=row.get_absolute_url(),
        title=f"Hand over {row.name}",
        lead="A player must have joined the campaign to be handed a posse. "
        "When it leaves a player's hands, its read-only link stops working.",
    )
