"""A control that moves play on says where it was, so that two phones cannot move it twice."""

from django import forms

from posses.core.acts import Stale
from trailboss.web.forms import Form


def shown_field() -> forms.Field:
    """What the page showed. It cleans to None if the page did not say."""
    return forms.CharField(
        widget=forms.HiddenInput, max_length=40, required=False, empty_value=None
    )


class StepForm(Form):
    was = shown_field()


def require_as_shown(was: str | None, now: object, reason: str) -> None:
    if was is not None and was != str(now):
        raise Stale(reason, str(now))
