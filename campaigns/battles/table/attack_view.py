"""The page that sets up one attack, says what it takes, and rolls it."""

from collections.abc import Sequence
from datetime import timedelta
from fractions import Fraction
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.battles.core.access import recorder
from campaigns.battles.table import services
from campaigns.battles.table.aim_form import AimForm
from campaigns.battles.table.cards import ModelCard
from campaigns.battles.table.forms import CountForm
from campaigns.battles.table.hits import hit_choices
from campaigns.battles.table.loading import load_live
from campaigns.battles.table.polling import log_version, table_polled
from campaigns.models import Battle
from posses.core.dice import DiceForm
from posses.core.seats import Seat
from posses.core.submitting import Values, posted, submit
from posses.models import Status
from rules.engine.attacks import Plan
from rules.engine.odds import Odds, odds_of
from rules.engine.refusal import Refusal
from rules.engine.table.events import Aim
from rules.engine.table.shooting import attack_of, plans_for, require_none_held, thresholds
from rules.engine.table.state import Table
from trailboss.web.htmx import go_to
from trailboss.web.idempotency import Done

_WAYS = {"count": "Count hits", "type": "Type the faces", "server": "Roll for me"}
_WAY_COOKIE = "dice"


class TargetOdds(NamedTuple):
    name: str
    plan: Plan
    odds: Odds
    # The chance of taking out each of the target and its mount.
    kills: list[tuple[str, Fraction]]


def _weigh(table: Table, choices: AimForm) -> tuple[Aim | None, list[Plan], Sequence[str]]:
    """The aim and its plans once enough is chosen, or else what stands in the way."""
    try:
        require_none_held(table, choices.attacker.key)
        attack_of(table, Aim(model=choices.attacker.key, weapon=choices.place, targets=()))
        aim = choices.aim(table.night)
        return aim, plans_for(table, aim) if aim else [], ()
    except Refusal as refusal:
        return None, [], refusal.reasons


def _odds_by_target(table: Table, aim: Aim, plans: list[Plan]) -> list[TargetOdds]:
    prospects = []
    for target, plan in zip(aim.targets, plans, strict=True):
        odds = odds_of(table.rules, plan)
        kills = [(name, odds.at_least(damage)) for name, damage in thresholds(table, target.model)]
        name = table.model(target.model).name if target.model else ""
        prospects.append(TargetOdds(name, plan, odds, kills))
    return prospects


def _way_used(request: HttpRequest) -> str:
    """How the dice of this POST were given. Faces that are typed count, unless out of sight."""
    sent = request.POST
    if "hits" in sent:
        return "count"
    if sent.get("faces") and sent.get("way") in (None, "type"):
        return "type"
    return "server" if "by_server" in sent else "type"


def _way_shown(request: HttpRequest) -> str:
    asked = (request.POST.get("way"), request.GET.get("way"), request.COOKIES.get(_WAY_COOKIE))
    return next((each for each in asked if each and each in _WAYS), "count")


def _dice_form(request: HttpRequest, way: str, plans: list[Plan]) -> CountForm | DiceForm:
    if way == "count" and plans:
        return CountForm(request.POST, plans)
    # With no plan, a count has nothing to be checked against, and the aim is what is refused.
    return DiceForm(posted(request) if way == "type" else {"by_server": "1"})


@recorder
@table_polled
def attack(request: HttpRequest, seat: Seat, battle: Battle, model: str) -> HttpResponse:
    home = battle.url_to("table")
    live = load_live(seat.world, battle)
    table = live.fold().table
    attacker = table.models.get(model)
    if (
        attacker is None
        or attacker.dinomount
        or (battle.status != Status.STARTED and not request.POST)
    ):
        return go_to(request, home)
    # A POST carries the choices too, since those in the address may be a moment older.
    choices = AimForm(request.POST if "weapon" in request.POST else request.GET, table, attacker)
    way, shown = _way_used(request), _way_shown(request)
    # The Enter key sends the form from any field, and only typed faces make that an attack.
    if "weigh" in request.POST or ("enter" in request.POST and not request.POST.get("faces")):
        parts, query = [seat.world.pk, battle.number, model], choices.query()
        return go_to(request, reverse("attack", args=parts, query=query | {"way": shown}))
    aim, plans, obstacles = _weigh(table, choices)

    def fire(values: Values) -> Done:
        if aim is None:
            raise Refusal(*obstacles or [choices.missing])
        was = request.POST.get("was")
        if way == "count":
            services.counted_attack(seat, battle.number, aim, **values, was=was, read=live)
        else:
            services.attack(seat, battle.number, aim, values["faces"], was=was, read=live)
        return Done()

    def page() -> Values:
        card = ModelCard.of(table, attacker)
        if aim is None:
            return {"card": card, "obstacles": obstacles}
        hits = hit_choices(table, aim, plans, request.POST)
        prospects = _odds_by_target(table, aim, plans)
        return {"card": card, "aim": aim, "prospects": prospects, "hits": hits}

    response = submit(
        request,
        seat,
        _dice_form(request, way, plans),
        fire,
        home=home,
        template="campaigns/battles/table/attack.html",
        page=page,
        section="battles",
        battle=battle,
        log_version=log_version(live),
        rules=table.rules,
        night=table.night,
        attacker=attacker,
        choices=choices,
        ways=_WAYS,
        way=shown,
    )
    if request.POST:
        response.set_cookie(
            _WAY_COOKIE,
            way,
            max_age=timedelta(days=365),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response
