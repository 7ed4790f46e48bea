from django import forms
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.battles.core.access import battle_in, recorder
from campaigns.battles.core.stale import StepForm
from campaigns.club.polling import polled
from campaigns.club.seats import campaign_of
from campaigns.frontier.core.fights import why_no_fight
from campaigns.frontier.core.pages import frontier_page
from campaigns.frontier.jobs import services, writing
from campaigns.frontier.jobs.cards import JobCard, cards_on_board
from campaigns.frontier.jobs.solo import season_of
from campaigns.map.hex_map import load_map
from campaigns.models import Battle
from campaigns.models.frontier import Job
from posses.core.seats import Seat, game_master, keeper, seated
from posses.core.submitting import Values, done, posted, submit, tap
from posses.models import JournalEntry, Posse
from trailboss.web.forms import Form, RowNumber
from trailboss.web.idempotency import Done

_JOBS_A_PAGE = 15


class AllyForm(Form):
    ally = RowNumber()


class ComingForm(Form):
    comes = forms.BooleanField(widget=forms.HiddenInput, required=False)


def _page_of_jobs(request: HttpRequest, jobs: list[JobCard]) -> Page[JobCard]:
    """A link to one job leads to the page that it is on."""
    places = {str(each.job.number): place for place, each in enumerate(jobs)}
    holding = places.get(request.GET.get("job", ""), 0) // _JOBS_A_PAGE + 1
    return Paginator(jobs, _JOBS_A_PAGE).get_page(request.GET.get("page", holding))


@seated
@polled
def board(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = frontier_page(request, seat, "jobs")
    if page["jobs_on"]:
        jobs, page["season"] = cards_on_board(page), season_of(seat)
        page["jobs"] = page["page"] = _page_of_jobs(request, jobs)
        carriers = [each.carrier for each in jobs if not each.is_done]
        page["is_laden"] = page["card"] and page["card"].posse in carriers
        page["obstacle"] = why_no_fight(page["card"]) if page["card"] else ""
    return render(request, "campaigns/frontier/jobs/board.html", page)


@keeper
def take(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    def plan(values: Values) -> Done:
        entry = services.take(seat, posse, number, **values)
        # The battle's page says it all, and a message would cover its buttons.
        fight = entry.data.get("battle")
        return Done("", seat.url_to("battle", fight)) if fight else done(entry)

    return submit(request, seat, StepForm(posted(request)), plan, home=seat.url_to("jobs"))


@keeper
def drop(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    return tap(request, seat, lambda: services.drop(seat, posse, number), seat.url_to("jobs"))


@recorder
def ask_along(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    def ask(values: Values) -> JournalEntry:
        return services.ask_along(seat, battle.number, values["ally"])

    return submit(request, seat, AllyForm(posted(request)), ask, home=battle.get_absolute_url())


@keeper
def answer(request: HttpRequest, seat: Seat, posse: Posse, battle: int) -> HttpResponse:
    return submit(
        request,
        seat,
        ComingForm(posted(request)),
        lambda values: services.answer_asking(seat, posse, battle, **values),
        home=battle_in(seat, battle).get_absolute_url(),
    )


@game_master
def write(request: HttpRequest, seat: Seat, number: int | None = None) -> HttpResponse:
    campaign_of(seat)
    job = None if number is None else get_object_or_404(Job, world=seat.world, number=number)

    def save(values: Values) -> JournalEntry:
        return writing.change(seat, job.number, values) if job else writing.write(seat, values)

    return submit(
        request,
        seat,
        writing.JobForm(posted(request), seat.world, load_map(seat.world), job),
        save,
        home=seat.url_to("jobs"),
        template="campaigns/frontier/jobs/job_form.html",
        title=job.name if job else "Write a job",
        verb="Save" if job else "Nail it up",
        job=job,
        section="frontier",
    )


@game_master
def strike(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    home = seat.url_to("jobs")
    return tap(request, seat, lambda: writing.strike(seat, number), home, home)
