from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.http import HttpRequest

from campaigns.front.privacy.deletion_plan import DeletionPlan
from posses.core.submitting import posted
from trailboss.accounts.access import user_of
from trailboss.web.forms import TOO_LONG, Form


class DeleteAccountForm(Form):
    was = forms.CharField(widget=forms.HiddenInput, max_length=40, required=False)
    password = forms.CharField(
        label="Your password",
        strip=False,
        # As at sign-in: older passwords may be longer than new ones.
        max_length=4096,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        error_messages={"required": "Give your password.", "max_length": TOO_LONG},
    )

    def __init__(self, request: HttpRequest, plan: DeletionPlan) -> None:
        super().__init__(posted(request), initial={"was": plan.version_hash})
        self._request = request
        self._successors = {f"heir-{f.campaign.pk}": f for f in plan.staying if f.needs_successor}
        for name, joined in self._successors.items():
            self.fields[name] = forms.TypedChoiceField(
                label=f"The next game master of {joined.campaign.name}",
                choices=[(each.user_id, each.user.username) for each in joined.others],
                coerce=int,
                error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a player."),
            )
        self.order_fields(list(self._successors))

    def clean_password(self) -> Any:
        user, password = user_of(self._request), self.cleaned_data["password"]
        # As a sign-in, so that guesses here count against the same limit.
        if authenticate(self._request, username=user.username, password=password) != user:
            raise forms.ValidationError("That is not your password.")
        return password

    @property
    def successors(self) -> dict[int, int]:
        return {
            joined.campaign.pk: self.cleaned_data[name] for name, joined in self._successors.items()
        }
