"""What the frontier's templates need when they fill a slot in a lower layer's page."""

from typing import Any

from django import template

from campaigns.battles.core.consent import challenges_to
from campaigns.battles.core.lineup import Lineup
from campaigns.frontier.claims.history import STORY
from campaigns.frontier.claims.services import stakes_in
from campaigns.frontier.claims.waiting import WaitingChallenge, with_a_say
from campaigns.frontier.core.sites import out_of_town
from campaigns.frontier.downtime.allowance import Allowance, allowances
from campaigns.frontier.jobs.solo import season_of
from campaigns.map.hex_map import load_map
from campaigns.models import Battle
from campaigns.models.frontier import Challenge
from posses.core.seats import Seat
from posses.models import Posse, Status
from rules.engine.claims import has_claims
from rules.engine.jobs import MOST_TAKERS, has_jobs

register = template.Library()
register.simple_tag(season_of)
register.filter(has_jobs)
register.filter(has_claims)


@register.simple_tag
def stake_of(seat: Seat, battle: Battle, lineup: Lineup) -> dict[str, Any]:
    """`text` says what is at stake, or what came of it. `open` if one can be set or changed."""
    sides = [[each.posse for each in side.lineup_posses] for side in lineup.sides]
    is_open = battle.status in (Status.PLANNED, Status.STARTED)
    may_stake = is_open and seat.is_game_master and has_claims(lineup.rules) and not battle.threat
    found = {"open": may_stake and bool(battle.claim_id or stakes_in(battle, sides))}
    if (
        battle.claim_id is None
        or not has_claims(lineup.rules)
        or not (is_open or battle.status == Status.SETTLED)
    ):
        return found
    claim = battle.claim
    assert claim
    story = STORY.of(seat.world, claim.number)
    text = story.outcomes.get(battle.settled_at or 0)
    if is_open and story.holder == battle.defender:
        names = {0: "its guards"} | {each.number: each.name for each in lineup.posses}
        rival, keeper = (
            names.get(e, "a posse that is gone") for e in (battle.challenger, battle.defender)
        )
        text = f"{rival} takes {claim.name} from {keeper} with a win. A draw leaves it."
    return found | {"claim": claim, "text": text or f"The stake on {claim.name} has lapsed."}


@register.simple_tag
def challenges_in(seat: Seat, battle: Battle, lineup: Lineup) -> list[WaitingChallenge]:
    if battle.status != Status.PLANNED or battle.threat or len(lineup.posses) < 2:
        return []
    waiting = challenges_to(battle).filter(state=Challenge.State.WAITING)
    return with_a_say(seat, waiting, {each.number: each for each in lineup.posses})


@register.simple_tag
def challenger_of(seat: Seat, rival: Posse) -> Posse | None:
    """The reader's own posse, on the page of another that it could challenge."""
    if seat.lone or seat.world.archived or rival.archived or seat.runs(rival):
        return None
    return Posse.objects.filter(world=seat.world, owner=seat.user, archived=False).first()


@register.simple_tag
def allies_for(seat: Seat, battle: Battle, lineup: Lineup) -> list[Posse]:
    """Those who could be asked along, or the one who has been."""
    room = len(lineup.posses) < MOST_TAKERS and battle.job and not battle.job.only_for
    if not (room and battle.status == Status.PLANNED):
        return []
    others = Posse.objects.filter(world=seat.world, archived=False, away=False)
    return list(others.exclude(pk__in=[each.pk for each in lineup.posses]).defer("notes"))


@register.simple_tag
def downtime_due(seat: Seat, posses: list[Posse] | Posse) -> list[tuple[Posse, Allowance]]:
    """For those of these posses that this person runs."""
    every = [posses] if isinstance(posses, Posse) else posses
    own = [each for each in every if seat.runs(each) and not (seat.lone or seat.world.archived)]
    due = allowances(seat.world.rules, own) if own else {}
    return [(each, due[each.pk]) for each in own if each.pk in due and due[each.pk].left]


@register.simple_tag
def why_no_shop(seat: Seat, posse: Posse) -> str:
    needs_town = seat.has_map and seat.world.rules.frontier.shopping == "towns"
    return out_of_town(load_map(seat.world), posse) if needs_town else ""


@register.filter
def keeps(seat: Seat, posse: Posse) -> bool:
    return seat.keeps(posse)
