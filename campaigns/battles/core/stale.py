"""A form sends the state that its page showed, so that two phones cannot take one step twice."""

from typing import Any

from django import forms

from posses.core.acts import Stale
from trailboss.web.forms import Form


def version_field(**options: Any) -> forms.Field:
    return forms.CharField(widget=forms.HiddenInput, max_length=40, required=False, **options)


def shown_field() -> forms.Field:
    """What the page showed. It cleans to None, which skips the check, if the page did not say."""
    return version_field(empty_value=None)


class StepForm(Form):
    was = shown_field()


def require_as_shown(was: str | None, now: object, reason: str) -> None:
    if was is not None and was != str(now):
        raise Stale(reason, str(now))
