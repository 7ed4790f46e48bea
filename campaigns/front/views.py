"""The front page, and a campaign's own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.battles.core.listing import latest_battles
from campaigns.club.polling import polled
from campaigns.front.waiting import tasks_for
from campaigns.frontier.claims.waiting import challenges_for
from campaigns.frontier.jobs.solo import season_of
from campaigns.models import Membership
from campaigns.seasons.ending import end_of
from campaigns.seasons.standings import standings_of
from posses.core.loading import load_cards
from posses.core.pages import page_of
from posses.core.seats import Seat, seated
from posses.core.waiting import tasks_of
from posses.journal.lines import news
from trailboss.text.labels import distinct


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "campaigns/front/welcome.html")
    memberships = Membership.objects.filter(user=request.user).select_related("campaign__world")
    cards = load_cards(owner=request.user)
    cards.sort(key=lambda card: card.posse.archived or card.posse.world.archived)
    context = {
        "memberships": memberships.order_by("campaign__world__archived", "-campaign"),
        "cards": list(zip(distinct(card.name for card in cards), cards, strict=True)),
        "tasks": [task for card in cards for task in tasks_of(card)][:8],
    }
    return render(request, "campaigns/front/home.html", context)


@seated
@polled
def campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    standings = standings_of(seat.world)
    active = [row.posse for row in standings if not row.posse.archived]
    own = load_cards(pk__in=[posse.pk for posse in active if seat.runs(posse)])
    tasks = list(tasks_for(seat, own))
    context = {
        "seat": seat,
        "section": "campaign",
        "own": own,
        "season": season_of(seat),
        "challenges": challenges_for(seat, {posse.number: posse for posse in active}),
        "season_end": end_of(seat.world),
        "tasks": tasks[:5],
        "more_tasks": tasks[5:],
        "standings": tuple(row.line for row in standings),
        "unclaimed": [posse.name for posse in active if not posse.owner_id],
        "battles": latest_battles(seat.world, 6),
        "entries": news(seat, 6),
    }
    return render(request, "campaigns/front/campaign.html", context)


@seated
def posses(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = standings_of(seat.world, with_archived=True)
    table.sort(key=lambda row: (row.posse.archived, row.posse.owner_id != seat.user.pk))
    page = page_of(request, table, 12)
    cards = {card.posse.pk: card for card in load_cards(pk__in=[row.posse.pk for row in page])}
    rows = [(row, cards[row.posse.pk]) for row in page if row.posse.pk in cards]
    context = {"seat": seat, "section": "posses", "page": page, "rows": rows}
    return render(request, "campaigns/front/posses.html", context)


@seated
def takeaway(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "campaigns/front/takeaway.html", {"seat": seat, "section": "campaign"})
