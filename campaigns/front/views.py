"""The front page, and a campaign's own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.club.polling import polled
from campaigns.front.visits import news_for, note_visit
from campaigns.front.waiting import season_state, tasks_for
from campaigns.frontier.claims.waiting import challenges_for
from campaigns.frontier.jobs.solo import season_of
from campaigns.models import Membership
from campaigns.seasons.nights.listing import issues_in, next_night, nights_of
from campaigns.seasons.nights.screen import fights_of
from campaigns.seasons.nights.views import answers_of
from campaigns.seasons.standings import in_order, records_of
from posses.core.loading import load_cards
from posses.core.pages import page_of
from posses.core.seats import Seat, seated
from posses.core.waiting import tasks_of
from rules.editing.additions import additions_for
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
        "fights": fights_of(request.user),
        "tasks": [task for card in cards for task in tasks_of(card)][:8],
    }
    return render(request, "campaigns/front/home.html", context)


@seated
@polled
def campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    nights = [] if seat.lone else nights_of(seat.world)
    records = records_of(seat.world, nights)
    active = [row.posse for row in records if not row.posse.archived]
    own = load_cards(pk__in=[posse.pk for posse in active if seat.runs(posse)])
    night, issues = next_night(seat.world, nights), issues_in(nights)
    state = season_state(seat)
    tasks, news = list(tasks_for(seat, own, state)), news_for(request, seat)
    challenges = challenges_for(seat, {posse.number: posse for posse in active})
    context = {
        "seat": seat,
        "section": "campaign",
        "own": own,
        "one_posse": own[0] if len(own) == 1 else None,
        "has_posses": bool(active),
        "card": answers_of(seat, night, active) if night else None,
        "fights": fights_of(seat.user, world=seat.world) if night and night.paired else [],
        "night_is_on": bool(night and night.paired),
        "issues": issues,
        "issue_is_new": bool(issues) and (issues[-1].ended_at or 0) > news.since,
        "season": season_of(seat),
        "to_answer": [each for each in challenges if seat.runs(each.defender)],
        "to_watch": [each for each in challenges if not seat.runs(each.defender)],
        "additions": additions_for(seat.world.rules) if seat.is_game_master else [],
        "season_ended": state.ended_on,
        "tasks": tasks,
        "standings": tuple(row.line for row in in_order([e for e in records if e.is_listed])),
        "unclaimed": [posse.name for posse in active if not (posse.owner_id or posse.villain)],
        "news": news,
    }
    response = render(request, "campaigns/front/campaign.html", context)
    note_visit(response, seat, news)
    return response


@seated
def posses(request: HttpRequest, seat: Seat) -> HttpResponse:
    records = records_of(seat.world)
    table = [*in_order(records), *(row for row in records if row.posse.villain)]
    table.sort(key=lambda row: (row.posse.archived, row.posse.owner_id != seat.user.pk))
    page = page_of(request, table, 12)
    cards = {card.posse.pk: card for card in load_cards(pk__in=[row.posse.pk for row in page])}
    rows = [(row, cards[row.posse.pk]) for row in page if row.posse.pk in cards]
    context = {"seat": seat, "section": "posses", "page": page, "rows": rows}
    return render(request, "campaigns/front/posses.html", context)


@seated
def takeaway(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "campaigns/front/takeaway.html", {"seat": seat, "section": "campaign"})
