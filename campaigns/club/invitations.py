"""Looking an invitation up. Every way to try a token comes through here, and is counted."""

from django.http import HttpRequest
from django.urls import Resolver404, resolve

from campaigns.models import Campaign
from trailboss.accounts.limits import INVITATIONS, address_of


def invited_to(request: HttpRequest, token: str) -> Campaign | None:
    """Over the limit a right token is refused too, or guessing could simply go on."""
    address = address_of(request)
    INVITATIONS.require_room(address)
    campaign = Campaign.objects.filter(invitation=token).select_related("world").first()
    if campaign is None:
        INVITATIONS.count(address, token)
    return campaign


def is_invitation(request: HttpRequest, path: str) -> bool:
    try:
        match = resolve(path)
    except Resolver404:
        return False
    return match.url_name == "join" and invited_to(request, match.kwargs["token"]) is not None
