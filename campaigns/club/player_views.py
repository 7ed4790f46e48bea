"""Players, their roles, and invitations."""

from django.db.models import Case, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.club import services
from campaigns.club.forms import InvitationForm, RemoveForm, SwitchForm
from campaigns.club.invitations import invited_to
from campaigns.club.seats import campaign_of
from posses.core.acts import version_hash
from posses.core.pages import page_of
from posses.core.seats import Seat, find_seat, game_master, seated
from posses.core.submitting import posted, submit
from posses.models import Posse
from trailboss.accounts.limits import TooMany
from trailboss.grouping import grouped
from trailboss.text.sorting import Alphabetical
from trailboss.web.addresses import link_choice
from trailboss.web.forms import Form
from trailboss.web.idempotency import Done

_PLAYERS_A_PAGE = 20


@seated
def players(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = campaign_of(seat)
    posses = grouped(Posse.objects.filter(world=seat.world), lambda posse: posse.owner_id)
    memberships = campaign.memberships.select_related("user").order_by(
        "-game_master",
        Case(When(user=seat.user, then=0), default=1),
        Alphabetical("user__username"),
    )
    page = page_of(request, memberships, _PLAYERS_A_PAGE)
    context = {
        "seat": seat,
        "section": "campaign",
        "players": [(each, posses[each.user_id]) for each in page],
        "unclaimed": posses[None] if page.number == 1 else [],
        "page": page,
        "invitation_version": version_hash(campaign.invitation) if seat.is_game_master else "",
    }
    if seat.is_game_master and campaign.invitation:
        context |= link_choice(reverse("join", args=[campaign.invitation]), request)
    return render(request, "campaigns/club/players.html", context)


@game_master
def invitation(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    return submit(
        request,
        seat,
        InvitationForm(posted(request)),
        lambda values: services.set_invitation(seat, open_=values["on"], was=values["was"]),
        home=seat.url_to("players"),
    )


def join(request: HttpRequest, token: str) -> HttpResponse:
    try:
        campaign = invited_to(request, token)
    except TooMany as too_many:
        return too_many.page(request)
    if campaign is None:
        return render(request, "campaigns/club/join.html", status=404)
    if not request.user.is_authenticated:
        return render(request, "campaigns/club/join.html", {"campaign": campaign})
    url = campaign.get_absolute_url()
    if request.method != "POST" and find_seat(request.user, campaign.pk):
        return redirect(url)
    guest = Seat(request.user, campaign.world, campaign.name, is_game_master=False)

    def enter(_: object) -> Done:
        services.join(guest, token)
        return Done(f"Welcome to {campaign.name}.", url)

    form = Form(posted(request))
    return submit(
        request, None, form, enter, home=url, template="campaigns/club/join.html", campaign=campaign
    )


@game_master
def role(request: HttpRequest, seat: Seat, user: int) -> HttpResponse:
    campaign_of(seat)
    return submit(
        request,
        seat,
        SwitchForm(posted(request)),
        lambda values: services.set_role(seat, user, game_master=values["on"]),
        home=seat.url_to("players"),
    )


@seated
def leave_or_remove(request: HttpRequest, seat: Seat, user: int) -> HttpResponse:
    leaving = user == seat.user.pk
    if not leaving:
        seat.require_game_master()
    campaign = campaign_of(seat)
    name = campaign.memberships.filter(user=user).values_list("user__username", flat=True).first()
    # The second half of a double tap finds them gone, and is still owed its answer.
    if name is None and request.method != "POST":
        raise Http404
    return submit(
        request,
        seat,
        (RemoveForm if campaign.invitation and not leaving else Form)(posted(request)),
        lambda values: services.part(seat, user, **values),
        home=seat.url_to("players"),
        onward=reverse("home") if leaving else "",
        template="campaigns/club/part.html",
        title=f"Leave {seat.title}" if leaving else f"Remove {name or 'a player'}",
        verb="Leave" if leaving else "Remove",
        leaving=leaving,
    )
