"""A night's battles in brief: every table for the game master, and a player's own."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Subquery
from django.urls import reverse

from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.models import Battle
from campaigns.models.nights import GameNight
from campaigns.seasons.nights.running import has_a_result
from posses.models import FOUGHT, Outing, Posse, Result, Status
from rules.engine.scenarios import Scenario, name_of
from rules.engine.words import listed
from rules.versions import load_rules
from trailboss.grouping import grouped
from trailboss.models import User

_OFF = (Status.CANCELLED, Status.VOID)


class NightTable(NamedTuple):
    battle: Battle
    posses: list[Posse]
    scenario: str
    state: str
    # Such as "Reds 2, Blues 1".
    score: str
    ready: bool


class OwnFight(NamedTuple):
    # Such as "You fight the Regulars: Nest Raid".
    text: str
    url: str
    status: str
    posse: int
    recorded: bool


def _outcome(names: dict[int, str], results: dict[int, str]) -> str:
    if winners := [name for side, name in names.items() if results.get(side) == Result.WIN]:
        return f"{listed(winners)} won"
    return "A draw" if Result.DRAW in results.values() else f"{listed(names.values())} lost"


def _table(battle: Battle, outings: list[Outing]) -> NightTable:
    by_side = grouped(outings, lambda each: each.side)
    names = {side: listed(each.posse.name for each in own) for side, own in by_side.items()}
    state, score, progress = "Not started", "", battle.progress
    ready = battle.status == Status.STARTED and has_a_result(battle)
    if battle.status == Status.SETTLED:
        state, score = "Settled", _outcome(names, {each.side: each.result for each in outings})
    elif ready:
        state, score = "To settle", _outcome(names, ResultSheet.of(battle).results)
    elif battle.status == Status.STARTED and progress.get("counts"):
        state = "Being recorded" if progress.get("ended") else f"Round {progress.get('round')}"
        counts = sorted(progress["counts"].items())
        score = ", ".join(f"{names.get(int(side), 'the foes')} {n}" for side, n in counts)
        score = f"{'Score' if progress.get('scored') else 'Standing'}: {score}"
    elif battle.status == Status.STARTED:
        state = "Being recorded" if battle.sheet else "Started"
    scenario = name_of(battle.rules, Scenario.from_data(battle.scenario))
    return NightTable(battle, [each.posse for each in outings], scenario, state, score, ready)


def tables_of(night: GameNight) -> list[NightTable]:
    battles = list(night.battles.exclude(status__in=_OFF).defer("report"))
    rows = Outing.objects.filter(world=night.world_id, battle__in=[each.number for each in battles])
    outings = grouped(rows.select_related("posse").order_by("side"), lambda each: each.battle)
    return [_table(each, outings[each.number]) for each in battles]


def fights_of(user: User, **where: Any) -> list[OwnFight]:
    """A player's battles on any night that has not ended."""
    same = {"world": OuterRef("world"), "battle": OuterRef("battle")}
    battle = Battle.objects.filter(
        world=OuterRef("world"),
        number=OuterRef("battle"),
        game_night__isnull=False,
        game_night__ended_at=None,
        world__archived=False,
    )
    worlds = Posse.objects.filter(owner=user, **where).values("world")
    outings: Any = (
        Outing.objects.filter(world__in=worlds, status__in=(Status.PLANNED, *FOUGHT))
        .filter(Exists(battle), Exists(Outing.objects.filter(**same, posse__owner=user)))
        .annotate(**{e: Subquery(battle.values(e)) for e in ("scenario", "sheet", "progress")})
        .select_related("posse")
    )
    fights = []
    for (world, number), parts in grouped(outings, lambda e: (e.world_id, e.battle)).items():
        own = next(each for each in parts if each.posse.owner_id == user.pk)
        foes = listed(each.posse.name for each in parts if each.side != own.side)
        allies = listed(each.posse.name for each in parts if each.side == own.side and each != own)
        who = f"You and {allies}" if allies else "You"
        text = f"{who} fight {foes}" if foes else f"{who} take on “{own.title}”"
        if own.status == Status.SETTLED:
            text = f"{who} {own.get_result_display().lower()} against {foes or 'the foes'}"
        elif name := name_of(load_rules(own.rulebook_id), Scenario.from_data(own.scenario)):
            text += f": {name}"
        url = reverse("battle", args=[world, number])
        recorded = has_a_result(Battle(sheet=own.sheet, progress=own.progress))
        fights.append(OwnFight(text, url, own.status, own.posse.number, recorded))
    return fights
