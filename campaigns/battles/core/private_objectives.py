"""Deals private objectives, and says who may see them. Show one only through `visible_to`."""

from collections.abc import Iterable

from django.utils.crypto import salted_hmac

from campaigns.battles.core.lineup import Lineup
from campaigns.models import Battle
from posses.core.seats import Seat
from posses.models import Outing, Posse, Status


def are_revealed(battle: Battle) -> bool:
    return battle.revealed or battle.status in (Status.SETTLED, Status.VOID)


def may_see(seat: Seat | None, battle: Battle, posse: Posse, posses: Iterable[Posse]) -> bool:
    """`posses` are all those in the battle. No seat is the public, as on a share page."""
    if are_revealed(battle):
        return True
    if seat is None:
        return False
    owners = {each.owner_id for each in posses}
    return posse.owner_id == seat.user.pk or (seat.is_game_master and seat.user.pk not in owners)


def visible_to(seat: Seat | None, battle: Battle, lineup: Lineup) -> dict[int, str]:
    """The slugs that this seat may see, by the posse's number."""
    allowed = {each.number for each in lineup.posses if may_see(seat, battle, each, lineup.posses)}
    return {number: slug for number, slug in dealt_in(lineup).items() if number in allowed}


def dealt_in(lineup: Lineup) -> dict[int, str]:
    """Every posse's, whoever is looking: for settling, and never for a page before that."""
    return {
        each.number: each.outing.private_objective
        for each in lineup.lineup_posses
        if lineup.scenario.private and each.outing and each.outing.private_objective
    }


def deal(battle: Battle, lineup: Lineup) -> None:
    """To each posse that has none, and no two alike while the deck lasts."""
    deck = [slug for slug, each in lineup.rules.private_objectives.items() if not each.retired]
    if not (battle.started_at and lineup.scenario.private and deck):
        return
    outings = Outing.objects.filter(world=battle.world_id, battle=battle.number)
    held = list(outings.values_list("pk", "posse__number", "private_objective"))
    taken = {slug for *_, slug in held}
    for pk, posse, _ in (row for row in held if row[2] not in lineup.rules.private_objectives):
        left = [slug for slug in deck if slug not in taken] or deck
        slug = _draw(left, f"{battle.world_id}:{battle.number}:{posse}")
        taken.add(slug)
        # Written past the act, whose notes anyone in the campaign can read.
        outings.filter(pk=pk).update(private_objective=slug)


def _draw(deck: list[str], hand: str) -> str:
    """By the site's secret key, so that leaving a battle and joining it again is no new draw."""
    return min(deck, key=lambda slug: salted_hmac("private objective", f"{hand}:{slug}").digest())
