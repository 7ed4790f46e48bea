from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.battles.aftermath.drafts import draft_of, is_open_to
from campaigns.battles.aftermath.story import story_of
from campaigns.battles.core.access import battle_in, marshal, takes_part
from campaigns.battles.core.cautions import (
    call_off_warnings,
    roster_cautions,
    start_warnings,
    timing_cautions,
)
from campaigns.battles.core.gear import gear_choices
from campaigns.battles.core.limits import limit_problems
from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.listing import battles_of, with_results
from campaigns.battles.core.loading import fielding_of, load_lineup
from campaigns.battles.core.setup import lineup_problems, proposed_lineup, setup_version
from campaigns.battles.core.stale import StepForm
from campaigns.battles.core.starts import start_of
from campaigns.battles.setup import services
from campaigns.battles.setup.forms import BattleForm, FieldForm, StartForm, initial_of, numbers_in
from campaigns.club.polling import polled
from campaigns.models import Battle
from posses.core.acts import version_hash
from posses.core.pages import page_of
from posses.core.seats import Seat, keeper, seated
from posses.core.submitting import Action, Values, done, posted, submit, submit_previewed
from posses.core.today import latest_moment
from posses.journal.lines import latest_about
from posses.models import JournalEntry, Posse, Status
from rules.engine.refusal import Refusal
from trailboss.web.idempotency import Done

_EARLIER_DATE = (
    "That date is past. “Already played” takes the rules and march penalties of that date. "
    "“Plan it” and “Start now” take those in force when the battle starts, as shown here."
)


@seated
def battles(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = page_of(request, battles_of(seat.world))
    context = {"seat": seat, "section": "battles", "page": page, "battles": with_results(page)}
    return render(request, "campaigns/battles/battles.html", context)


@seated
@polled
def battle(request: HttpRequest, seat: Seat, battle: int) -> HttpResponse:
    row = battle_in(seat, battle)
    lineup, begun = load_lineup(seat.world, row), start_of(seat.world, row)
    context = {
        "seat": seat,
        "section": "battles",
        "battle": row,
        "url": row.get_absolute_url(),
        "lineup": lineup,
        "as_of": begun.as_of,
        "records": takes_part(seat, lineup),
        "marshals": seat.sets_up_battles and takes_part(seat, lineup),
        "kept": [posse for posse in lineup.posses if seat.keeps(posse)],
        "entries": latest_about(seat, battle, 40),
    }
    if row.settled_at:
        context["story"] = story_of(lineup, seat.world.rules)
        context["was_live"] = row.events.exists()
        context["requests"] = row.requests.filter(waiting=True).select_related("asker")
        return render(request, "campaigns/battles/aftermath/story.html", context)
    planned = row.status == Status.PLANNED
    warnings = start_warnings(lineup, row.moment) if planned else begun.warnings
    context |= {"cautions": [*warnings, *roster_cautions(lineup)], "warned": version_hash(warnings)}
    return render(request, "campaigns/battles/battle.html", context)


def _setup_page(
    request: HttpRequest,
    seat: Seat,
    form: BattleForm,
    action: Action,
    row: Battle | None = None,
    saved: Lineup | None = None,
) -> HttpResponse:
    def page() -> Values:
        with suppress(Refusal):
            setup, untouched = form.setup(), None if form.is_bound else saved
            recorded = bool(row and row.started_at)
            if untouched and recorded:
                setup, untouched = replace(setup, fielding=fielding_of(untouched)), None
            lineup = untouched or proposed_lineup(seat.world, setup, row, everyone=recorded)
            cautions = list(timing_cautions(lineup, setup.moment, row.number if row else 0))
            if row is None and setup.date < seat.world.date:
                cautions.append(_EARLIER_DATE)
            settled = bool(row and row.settled_at)
            warnings = () if settled else start_warnings(lineup, setup.moment)
            hints = [*lineup_problems(lineup), *limit_problems(lineup, row, saved)]
            as_of = start_of(seat.world, row).as_of
            return {
                "lineup": lineup,
                "hints": hints if len(lineup.sides) > 1 else [],
                "cautions": [*warnings, *cautions, *roster_cautions(lineup)],
                "warned": version_hash(warnings),
                "as_of": as_of,
                # Whoever joins such a battle does not bring today's penalty.
                "past_marches": settled or as_of,
                "gear": gear_choices(lineup) if recorded else {},
            }
        return {}

    context: dict[str, Any] = {"section": "battles", "battle": row}
    home = row.get_absolute_url() if row else f"{seat.url}battles/"
    if row and row.settled_at:
        home += "aftermath/"
    if "weigh" in request.POST:
        # Only the ratings are asked for, and a form half filled in is no mistake yet.
        form.is_valid()
        form.errors.clear()
        context |= {"seat": seat, "form": form, "home": home, **page()}
        return render(request, "campaigns/battles/setup/setup.html", context)
    return submit(
        request,
        seat,
        form,
        action,
        home=home,
        template="campaigns/battles/setup/setup.html",
        page=page,
        **context,
    )


@seated
def set_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.sets_up_battles:
        seat.require_game_master()
    now = latest_moment(seat.world)
    initial: Values = {"date": now.date, "time": "night" if now.night else "day"}
    # A suggestion links here with its sides chosen.
    initial |= {
        name: numbers_in(values)
        for name, values in request.GET.lists()
        if name.startswith("posses-")
    }
    form = BattleForm(posted(request), seat, seat.world.rules, initial)
    then = request.POST.get("then")

    def create(values: Values) -> Done:
        start = then in ("start", "record")
        entry = services.set_up(seat, form.setup(), start=start, warned=values["warned"])
        url = f"{seat.url}battles/{entry.data['battle']}/"
        return done(entry, f"{url}aftermath/" if then == "record" else url)

    return _setup_page(request, seat, form, create)


@marshal
def edit(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    editable = battle.status == Status.PLANNED or is_open_to(seat, battle)
    if not editable and request.method != "POST":
        return redirect(battle)
    lineup = draft_of(seat, battle).lineup
    initial = initial_of(battle, lineup) | {"was": setup_version(battle, lineup)}
    form = BattleForm(posted(request), seat, lineup.rules, initial)
    return _setup_page(
        request,
        seat,
        form,
        lambda values: services.edit(
            seat, battle.number, form.setup(), values["was"], values["warned"]
        ),
        battle,
        lineup,
    )


@marshal
def start(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    return submit(
        request,
        seat,
        StartForm(posted(request)),
        lambda values: services.start(seat, battle.number, **values),
        home=battle.get_absolute_url(),
    )


@marshal
def call_off(request: HttpRequest, seat: Seat, battle: Battle, cancel: bool) -> HttpResponse:
    form, home = StepForm(posted(request)), battle.get_absolute_url()

    def act(values: Values) -> JournalEntry:
        return services.call_off(seat, battle.number, cancel=cancel, **values)

    if not any(call_off_warnings(battle)):
        return submit(request, seat, form, act, home=home)
    confirm = "Cancel the battle" if cancel else "Put back to planned"
    return submit_previewed(
        request, seat, form, act, home=home, title=battle.title, confirm=confirm, section="battles"
    )


@keeper
def field(request: HttpRequest, seat: Seat, posse: Posse, battle: int, member: int) -> HttpResponse:
    return submit(
        request,
        seat,
        FieldForm(posted(request)),
        lambda values: services.field(seat, battle, posse, member, **values),
        home=battle_in(seat, battle).get_absolute_url(),
    )
