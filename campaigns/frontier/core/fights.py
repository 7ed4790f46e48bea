"""Battles against opposition, which jobs and guarded claims share."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.setup.services import create
from campaigns.map.hex_map import HexMap
from campaigns.models import Battle
from campaigns.models.frontier import Site
from posses.core.acts import Act
from posses.core.cards import PosseCard
from posses.models import FOUGHT, Outing, Posse, Status
from rules.engine.opposition import budget_for, sized
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.scenarios import Scenario
from rules.engine.words import counted, listed

OPEN = (Status.PLANNED, Status.STARTED)


def rivals() -> QuerySet[Outing]:
    """For a subquery on outings: those of other players on the other sides of that battle."""
    same_battle = Outing.objects.filter(world=OuterRef("world"), battle=OuterRef("battle"))
    # Each posse with no owner counts as a player of its own.
    unowned = Q(posse__owner=None)
    others = ~Q(posse__owner=Coalesce(OuterRef("posse__owner"), 0)) | unowned
    return same_battle.filter(others).exclude(side=OuterRef("side"))


def _has_one_player(posse: Posse) -> bool:
    others = Posse.objects.filter(world=posse.world_id, archived=False).exclude(pk=posse.pk)
    return not (others.exclude(owner=posse.owner_id) if posse.owner_id else others).exists()


def why_no_fight(card: PosseCard) -> str:
    """Blank if the posse may take on opposition now."""
    own = Outing.objects.filter(posse=card.posse)
    last = own.filter(Exists(rivals()), status__in=FOUGHT).order_by("-recorded_at")
    since = Q(recorded_at__gt=Coalesce(Subquery(last.values("recorded_at")[:1]), 0))
    fights = own.filter(
        since | Q(status__in=OPEN), ranked=False, status__in=(*OPEN, Status.SETTLED)
    )
    found = list(fights.values_list("status", "title"))
    for status, title in found:
        if status in OPEN:
            return f"{card.name} has yet to finish {title}. Fight that, or cancel it."
    if card.in_battle:
        return f"{card.name} is in the middle of a battle."
    most = card.rules.frontier.jobs_between_battles
    if len(found) >= most and not _has_one_player(card.posse):
        return (
            f"A posse takes on {counted(most, 'job or guarded claim', 'jobs or guarded claims')} "
            f"between battles against other players. {card.name} must fight a player first."
        )
    return ""


def foes_for(rules: Rules, band: str, threat: str, rating: int) -> str:
    """Such as "Dire Wolf x3 and Pack Mother"."""
    if band not in rules.bands:
        return ""
    heads = sized(rules, band, budget_for(rules, rating, threat))
    return listed(rules.creatures[slug].name + f" x{n}" * (n > 1) for slug, n in heads.items())


def plan_fight(
    act: Act,
    card: PosseCard,
    site: Site,
    hex_map: HexMap | None,
    scenario: Scenario,
    threat: str,
    **terms: Any,
) -> tuple[Battle, Lineup]:
    if site.band not in act.rules.bands:
        raise Refusal("Its foes are not in these rules. A game master can add a band, under Rules.")
    foes = sized(act.rules, site.band, budget_for(act.rules, card.rating.value, threat))
    sides = SideSetup((card.posse.number,)), SideSetup(creatures=foes)
    where = hex_map.name(site.cell) if hex_map and site.cell is not None else ""
    setup = Setup(
        sides,
        act.world.date,
        act.world.night,
        site.name,
        cell=site.cell,
        where=where,
        scenario=scenario,
    )
    battle, lineup, _ = create(act, setup, band=site.band, threat=threat, **terms)
    return battle, lineup
