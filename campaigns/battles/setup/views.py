from contextlib import suppress
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.battles.core.access import battle_in, organizer, starter
from campaigns.battles.core.cautions import (
    call_off_warnings,
    roster_cautions,
    scenario_cautions,
    start_warnings,
    timing_cautions,
)
from campaigns.battles.core.drafts import draft_of, is_open_to
from campaigns.battles.core.gear import gear_choices
from campaigns.battles.core.limits import limit_problems
from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.loading import fielding_of
from campaigns.battles.core.scenario import scenario_lines, showdown_warnings, with_scenario
from campaigns.battles.core.setup import lineup_problems, proposed_lineup, setup_version
from campaigns.battles.core.stale import StepForm
from campaigns.battles.core.starts import start_of
from campaigns.battles.setup import services
from campaigns.battles.setup.forms import (
    BattleForm,
    FieldedForm,
    StartForm,
    each_on_its_own,
    initial_of,
    numbers_in,
    step_in,
)
from campaigns.battles.setup.rolling import ScenarioDice
from campaigns.battles.setup.scenario_forms import RollForm
from campaigns.models import Battle
from posses.core.acts import version_hash
from posses.core.seats import Seat, keeper, seated
from posses.core.submitting import Action, Values, done, posted, submit, submit_previewed
from posses.core.today import latest_moment
from posses.models import JournalEntry, Posse, Status
from rules.engine.refusal import Refusal
from rules.engine.scenarios import PARTS, parts_of
from trailboss.web.idempotency import Done

_TEMPLATE = "campaigns/battles/setup/setup.html"
_EARLIER_DATE = (
    "That date is past. “Already played” takes the rules and march penalties of that date. "
    "“Plan it” and “Start now” take those in force when the battle starts, as shown here."
)


def _proposal(seat: Seat, form: BattleForm, row: Battle | None, saved: Lineup | None) -> Values:
    """The line-up that the form would make, and what is wrong with it."""
    setup = with_scenario(form.rules, form.setup(), form.old_scenario)
    untouched = None if form.is_bound else saved
    recorded, settled = bool(row and row.started_at), bool(row and row.settled_at)
    if untouched and recorded:
        setup, untouched = replace(setup, fielding=fielding_of(untouched)), None
    lineup = untouched or proposed_lineup(seat.world, setup, row, everyone=recorded)
    cautions = list(timing_cautions(lineup, setup.moment, row.number if row else 0))
    if row is None and setup.date < seat.world.date:
        cautions.append(_EARLIER_DATE)
    warnings = () if settled else start_warnings(lineup, setup.moment)
    rescored = list(scenario_cautions(row, saved, lineup)) if row and saved else []
    cautions += rescored
    limits = list(showdown_warnings(lineup))
    cautions = [*(each for each in warnings if each not in limits), *cautions]
    hints = [*lineup_problems(lineup), *limit_problems(lineup, row, saved)]
    as_of = start_of(seat.world, row).as_of
    return {
        "lineup": lineup,
        "parts": parts_of(lineup.rules, lineup.scenario),
        "scenario_lines": scenario_lines(lineup) if lineup.scenario else [],
        "hints": hints if len(lineup.sides) > 1 else [],
        "showdown_warnings": limits,
        "rescored": bool(rescored),
        "cautions": [*cautions, *roster_cautions(lineup)],
        "warned": version_hash(warnings),
        "as_of": as_of,
        # A posse added to a past battle does not bring today's march penalty.
        "past_marches": settled or as_of,
        "gear": gear_choices(lineup) if recorded else {},
    }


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
            return _proposal(seat, form, row, saved)
        return {}

    route = "aftermath" if row and row.settled_at else "battle"
    home = row.url_to(route) if row else seat.url_to("battles")
    context: Values = {"home": home, "section": "battles", "battle": row}
    context["choosing"] = "choose" in request.GET
    if step_in(request.POST) == "weigh":
        # Only the ratings are asked for, so a half-filled form shows no errors.
        form.is_valid()
        form.errors.clear()
        return render(request, _TEMPLATE, {"seat": seat, "form": form, **context, **page()})
    return submit(request, seat, form, action, template=_TEMPLATE, page=page, **context)


@seated
def set_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.sets_up_battles:
        seat.require_game_master()
    now = latest_moment(seat.world)
    initial: Values = {"date": now.date, "time": "night" if now.night else "day"}
    # A suggested pairing links here with its sides in the query.
    initial |= {
        name: numbers_in(values)
        for name, values in request.GET.lists()
        if name.startswith("posses-")
    }
    everyone = request.POST.get("weigh") == "everyone"
    data = each_on_its_own(request.POST, seat) if everyone else posted(request)
    form, then = BattleForm(data, seat, seat.world.rules, initial), step_in(request.POST)

    def create(values: Values) -> Done:
        if then == "roll":
            entry = services.set_up_rolled(seat, form.setup(), values.get("dice", ()))
            return Done(url=seat.url_to("battle", entry.data["battle"]))
        start = then in ("start", "record")
        entry = services.set_up(seat, form.setup(), start=start, warned=values["warned"])
        # A challenge does not start until it is accepted.
        route = "aftermath" if then == "record" and "as_of" in entry.data else "battle"
        return done(entry, seat.url_to(route, entry.data["battle"]))

    return _setup_page(request, seat, form, create)


@organizer
def edit(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    editable = battle.status == Status.PLANNED or is_open_to(seat, battle)
    if not editable and request.method != "POST":
        return redirect(battle)
    lineup = draft_of(seat, battle).lineup
    initial = initial_of(battle, lineup) | {"was": setup_version(battle, lineup)}
    form = BattleForm(posted(request), seat, lineup.rules, initial, lineup.scenario)

    def save(values: Values) -> JournalEntry:
        return services.edit(seat, battle.number, form.setup(), values["was"], values["warned"])

    return _setup_page(request, seat, form, save, battle, lineup)


@starter
def start(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    return submit(
        request,
        seat,
        StartForm(posted(request)),
        lambda values: services.start(seat, battle.number, **values),
        home=battle.get_absolute_url(),
        # Nobody else is waiting to see the line-up.
        onward=battle.url_to("table") if battle.threat else "",
    )


@organizer
def roll_scenario(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    def roll(values: Values) -> Done:
        dice = ScenarioDice([values["part"]] if values["part"] else PARTS, values["dice"])
        services.roll_scenario(seat, battle.number, dice, values["was"])
        # The page shows the dice, and a message would cover the buttons.
        return Done()

    home, form = battle.get_absolute_url(), RollForm(posted(request))
    words: Values = {"title": "Roll the scenario", "verb": "Roll", "section": "battles"}
    return submit(request, seat, form, roll, home=home, **words)


@starter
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
        FieldedForm(posted(request)),
        lambda values: services.field(seat, battle, posse, member, **values),
        home=battle_in(seat, battle).get_absolute_url(),
    )
