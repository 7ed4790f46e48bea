from typing import Any

from django import forms
from django.conf import settings

from posses.core.acts import version_hash
from posses.core.seats import Seat
from posses.core.submitting import EditForm
from posses.models import Posse
from posses.roster.forms import NAME_LENGTH, FoundForm
from trailboss.models import User
from trailboss.ops.time_zones import zone_choices
from trailboss.text.labels import distinct
from trailboss.text.sorting import Alphabetical
from trailboss.text.typed import fold
from trailboss.web.forms import Form, Text, tick


def owner_field(seat: Seat, initial: int | None) -> forms.Field:
    players = User.objects.filter(memberships__campaign=seat.world.pk).order_by(
        Alphabetical("username")
    )
    field = forms.ModelChoiceField(players, label="Played by", required=False, initial=initial)
    # Old accounts may have names that read alike, or show blank.
    names = distinct(each.username if fold(each.username) else "No name" for each in players)
    nobody = ("", "Nobody yet: the game master runs it")
    field.choices = [nobody, *zip((each.pk for each in players), names, strict=True)]
    return field


class CampaignFoundForm(FoundForm):
    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data, seat.world.rules)
        if seat.is_game_master:
            self.fields["owner"] = owner_field(seat, seat.user.pk)


class OwnerForm(EditForm):
    def __init__(self, data: Any, seat: Seat, posse: Posse) -> None:
        super().__init__(data, initial={"was": version_hash(posse.owner_id)})
        self.fields["owner"] = owner_field(seat, posse.owner_id)


class CampaignForm(EditForm):
    name = Text("Name of the campaign", NAME_LENGTH)
    players_settle = tick(
        "Players settle their own battles",
        help_text="They can then set up and start theirs, and settle once every side confirms.",
    )
    time_zone = forms.ChoiceField(
        label="Time zone",
        required=False,
        choices=lambda: zone_choices(settings.TIME_ZONE),
        help_text="Where you play. It gives each battle its real date.",
    )


class SwitchForm(Form):
    on = forms.BooleanField(widget=forms.HiddenInput, required=False)


class InvitationForm(SwitchForm):
    was = forms.CharField(widget=forms.HiddenInput, max_length=40, required=False)


class RemoveForm(Form):
    new_invitation = tick(
        "Replace the invitation link",
        initial=True,
        help_text="Otherwise they can join again with the one that they have.",
    )
