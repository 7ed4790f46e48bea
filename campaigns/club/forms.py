from typing import Any

from django import forms
from django.conf import settings

from campaigns.club.services import owner_version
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


def row_choice(label: str, rows: Any, name: str, nobody: str, **options: Any) -> forms.Field:
    """Sorted by the field called `name`. Old names may read alike, or show blank."""
    field = forms.ModelChoiceField(rows, label=label, required=False, **options)
    names = dict(rows.order_by(Alphabetical(name), "pk").values_list("pk", name))
    labels = distinct(each if fold(each) else "No name" for each in names.values())
    field.choices = [("", nobody), *zip(names, labels, strict=True)]
    return field


def owner_field(seat: Seat, initial: int | None) -> forms.Field:
    players = User.objects.filter(memberships__campaign=seat.world.pk)
    nobody = "Nobody yet: the game master runs it"
    return row_choice("Played by", players, "username", nobody, initial=initial)


class CampaignFoundForm(FoundForm):
    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data, seat.world.rules)
        if seat.is_game_master:
            self.fields["owner"] = owner_field(seat, seat.user.pk)


class OwnerForm(EditForm):
    def __init__(self, data: Any, seat: Seat, posse: Posse) -> None:
        super().__init__(data, initial={"was": owner_version(posse.owner_id)})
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
