from datetime import time, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaigns.club.forms import SwitchForm
from campaigns.club.polling import polled
from campaigns.club.seats import campaign_of
from campaigns.frontier.downtime.allowance import allowances
from campaigns.models import Membership
from campaigns.models.nights import GameNight, OddChoice
from campaigns.seasons.nights import forms, pairing, running, scheduling
from campaigns.seasons.nights.listing import is_to_come, issues_in, nights_of
from campaigns.seasons.nights.screen import fights_of, tables_of
from posses.core.seats import Seat, game_master, keeper, seated
from posses.core.submitting import Values, done, posted, submit, submit_previewed, tap
from posses.models import Posse, Status
from trailboss.text.sorting import Alphabetical
from trailboss.web.addresses import site_link
from trailboss.web.forms import Form
from trailboss.web.idempotency import Done

_SECTION: Values = {"section": "campaign"}


def night_in(seat: Seat, number: int) -> GameNight:
    return get_object_or_404(GameNight, world=seat.world, number=number)


def _posses(seat: Seat) -> list[Posse]:
    posses = Posse.objects.filter(world=seat.world, archived=False).defer("notes")
    return list(posses.order_by(Alphabetical("name")))


def answers_of(seat: Seat, night: GameNight, posses: list[Posse]) -> Values:
    """What the card of a night needs. `posses` are those that are not archived."""
    said = {each.number: night.answers.get(str(each.number)) for each in posses}
    coming = [each.name for each in posses if said[each.number]]
    return {
        "night": night,
        "is_due": night.day <= seat.world.real_date(),
        "coming": coming,
        "own": [
            (each, said[each.number], night.odd.get(str(each.number)) == OddChoice.POINTS)
            for each in posses
            if each.owner_id == seat.user.pk and not each.villain
        ],
    }


@seated
@polled
def nights(request: HttpRequest, seat: Seat) -> HttpResponse:
    every, posses = nights_of(seat.world), _posses(seat)
    token = Membership.objects.get(campaign=campaign_of(seat), user=seat.user).feed
    link = site_link(reverse("nights_feed", args=[token]), request) if token else ""
    context = {
        "seat": seat,
        "to_come": [
            answers_of(seat, each, posses) for each in every if is_to_come(seat.world, each)
        ],
        "issues": list(enumerate(issues_in(every), start=1))[::-1],
        "missed": [e for e in every if not (e.ended_at or e.void or is_to_come(seat.world, e))],
        "link": link,
        "subscribe": f"webcal:{link.partition(':')[2]}",
    }
    return render(request, "campaigns/seasons/nights/nights.html", context | _SECTION)


@seated
@polled
def night(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    row, posses = night_in(seat, number), _posses(seat)
    tables = tables_of(row)
    busy = {each.number for table in tables for each in table.posses}
    resting = [each for each in posses if row.odd.get(str(each.number)) == OddChoice.POINTS]
    others = [each for each in posses if each.number not in busy and each not in resting]
    statuses = {each.battle.status for each in tables}
    waiting = [e for table in tables if table.battle.status == Status.PLANNED for e in table.posses]
    downtime = allowances(seat.world.rules, waiting) if seat.is_game_master else {}
    context = {
        "seat": seat,
        "card": answers_of(seat, row, posses),
        "night": row,
        "is_open": not (row.void or row.ended_at or seat.world.archived),
        "fights": fights_of(seat.user, world=seat.world) if row.paired and not row.ended_at else [],
        "tables": tables,
        "resting": resting,
        "others": [(each, row.answers.get(str(each.number))) for each in others],
        "unseated": [each.name for each in others if each.number in row.coming],
        "to_start": Status.PLANNED in statuses,
        "unspent": [e.name for e in waiting if e.pk in downtime and downtime[e.pk].left],
        "to_settle": sum(each.ready for each in tables),
        "has_begun": bool(statuses - {Status.PLANNED}),
        "is_done": statuses == {Status.SETTLED},
        "has_later": seat.is_game_master and bool(scheduling.later_in_its_run(row)),
    }
    return render(request, "campaigns/seasons/nights/night.html", context | _SECTION)


def _zone_words(seat: Seat) -> str:
    zone = seat.world.zone.key.removeprefix("Etc/").replace("_", " ")
    return f"The time zone is {zone}. The campaign's settings can change it."


@game_master
def schedule(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    last = GameNight.objects.filter(world=seat.world).last()
    today = seat.world.real_date()
    day = max(last.day + timedelta(weeks=1), today) if last and not last.void else today
    initial = {"day": day, "at": last.time if last else time(19)}
    form = forms.NightForm(posted(request), initial=initial | {"place": last.place if last else ""})

    def save(values: Values) -> Done:
        entry = scheduling.schedule(seat, **values)
        return done(entry, seat.url_to("night", entry.data["night"]))

    words = {"title": "Set a game night", "verb": "Set it", "lead": _zone_words(seat), **_SECTION}
    return submit(request, seat, form, save, home=seat.url_to("nights"), **words)


@game_master
def move(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    row = night_in(seat, number)
    initial = {"day": row.day, "at": row.time, "place": row.place}
    form = forms.MoveForm(posted(request), initial=initial | {"was": scheduling.night_version(row)})
    if not scheduling.later_in_its_run(row):
        del form.fields["later"]
    return submit(
        request,
        seat,
        form,
        lambda values: scheduling.move(seat, number, **values),
        home=row.get_absolute_url(),
        title="Move the game night",
        lead=_zone_words(seat),
        **_SECTION,
    )


@game_master
def call_off(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    form, home = forms.CallOffForm(posted(request)), night_in(seat, number).get_absolute_url()
    return submit(request, seat, form, lambda v: scheduling.call_off(seat, number, **v), home=home)


@game_master
def step(request: HttpRequest, seat: Seat, number: int, word: str) -> HttpResponse:
    home = night_in(seat, number).get_absolute_url()
    if word == "start":
        return tap(request, seat, lambda: Done(running.start_all(seat, number)), home)
    acts = {"put-back": scheduling.put_back, "unpair": pairing.unpair, "reopen": running.reopen}
    return tap(request, seat, lambda: acts[word](seat, number), home)


@keeper
def answer(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    def say(values: Values) -> Done:
        entry = scheduling.answer(seat, posse, number, coming=values["on"])
        # The button shows the answer. Only a battle that changed with it needs telling.
        return done(entry) if entry.data["mended"] else Done()

    home = night_in(seat, number).get_absolute_url()
    return submit(request, seat, SwitchForm(posted(request)), say, home=home)


@game_master
def settle(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    return submit_previewed(
        request,
        seat,
        Form(posted(request)),
        lambda _: running.settle_ready(seat, number),
        home=night_in(seat, number).get_absolute_url(),
        title="Settle the night's battles",
        confirm="Settle as shown",
        **_SECTION,
    )


@game_master
def end(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    row = night_in(seat, number)
    if (row.ended_at or row.void) and request.method != "POST":
        return redirect(row)
    return submit(
        request,
        seat,
        forms.EndForm(posted(request)),
        lambda values: Done(running.end(seat, number, **values), row.url_to("issue")),
        home=row.get_absolute_url(),
        template="campaigns/seasons/nights/end.html",
        page=lambda: {"open": [e for e in tables_of(row) if e.battle.status != Status.SETTLED]},
        night=row,
        is_early=row.day > seat.world.real_date(),
        title="End the night",
        verb="End the night",
        **_SECTION,
    )
