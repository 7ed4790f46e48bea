"""Handing a posse to a player."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.club import services
from campaigns.club.forms import owner_field
from campaigns.front.views import campaign_of
from posses.core.seats import Seat, game_master, posse_in
from posses.core.submitting import EditForm, posted, submit
from posses.models import Posse


class OwnerForm(EditForm):
    def __init__(self, data: Any, seat: Seat, posse: Posse) -> None:
        super().__init__(data, initial={"was": services.owner_version(posse.owner_id)})
        self.fields["owner"] = owner_field(seat, posse.owner_id)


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
