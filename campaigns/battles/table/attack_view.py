"""The page that sets up one attack, says what it takes, and rolls it."""

from fractions import Fraction
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.battles.core.access import recorder
from campaigns.battles.table import services
from campaigns.battles.table.cards import ModelCard
from campaigns.battles.table.forms import AimForm
from campaigns.battles.table.loading import load_live
from campaigns.club.polling import polled
from campaigns.models import Battle
from posses.core.dice import DiceForm
from posses.core.seats import Seat
from posses.core.submitting import Values, posted, submit
from posses.models import Status
from rules.engine.attacks import Plan
from rules.engine.odds import Odds, odds_of
from rules.engine.refusal import Refusal
from rules.engine.table.events import Aim
from rules.engine.table.shooting import attack_of, plans_for, thresholds
from rules.engine.table.state import Table
from trailboss.web.htmx import go_to
from trailboss.web.idempotency import Done


class TargetOdds(NamedTuple):
    name: str
    plan: Plan
    odds: Odds
    # The chance of taking out each of the target and its mount.
    kills: list[tuple[str, Fraction]]


def _odds_by_target(table: Table, aim: Aim) -> list[TargetOdds]:
    prospects = []
    for target, plan in zip(aim.targets, plans_for(table, aim), strict=True):
        odds = odds_of(table.rules, plan)
        kills = [(name, odds.at_least(damage)) for name, damage in thresholds(table, target.model)]
        name = table.model(target.model).name if target.model else ""
        prospects.append(TargetOdds(name, plan, odds, kills))
    return prospects


@recorder
@polled
def attack(request: HttpRequest, seat: Seat, battle: Battle, model: str) -> HttpResponse:
    home = battle.url_to("table")
    table = load_live(seat.world, battle).fold().table
    attacker = table.models.get(model)
    if (
        attacker is None
        or attacker.dinomount
        or (battle.status != Status.STARTED and not request.POST)
    ):
        return go_to(request, home)
    # A POST carries the choices too, since those in the address may be a moment older.
    choices = AimForm(request.POST if "weapon" in request.POST else request.GET, table, attacker)
    if "weigh" in request.POST:
        parts = [seat.world.pk, battle.number, model]
        return go_to(request, reverse("attack", args=parts, query=choices.query()))

    def fire(values: Values) -> Done:
        if (aim := choices.aim(battle.night)) is None:
            raise Refusal(choices.missing)
        services.attack(seat, battle.number, aim, values["faces"], was=request.POST.get("was"))
        return Done()

    def page() -> Values:
        try:
            attack_of(table, Aim(model=model, weapon=choices.place, targets=()))
            aim = choices.aim(battle.night)
            return {"aim": aim, "prospects": _odds_by_target(table, aim) if aim else []}
        except Refusal as refusal:
            return {"obstacles": refusal.reasons}

    return submit(
        request,
        seat,
        DiceForm(posted(request)),
        fire,
        home=home,
        template="campaigns/battles/table/attack.html",
        page=page,
        section="battles",
        battle=battle,
        rules=table.rules,
        attacker=attacker,
        turn=table.turn_of(attacker),
        panic=ModelCard.of(table, attacker).panic,
        choices=choices,
        rerolls=table.rerolls.get(attacker.posse, 0),
    )
