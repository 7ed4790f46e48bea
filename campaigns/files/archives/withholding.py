"""Keeps unrevealed private objectives out of the archives that people fetch from a page."""

from collections.abc import Iterator

from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.private_objectives import are_revealed, deal, may_see
from campaigns.files.archives.exporting import archive_of
from campaigns.files.archives.one_posse import archives_of_posses
from campaigns.files.archives.tables import LEFT_OUT, Archive
from campaigns.models import Battle
from posses.core.seats import Seat
from posses.models import Outing, Posse, Status, World
from trailboss.grouping import grouped
from trailboss.ops.snapshots import snapshot


def campaign_archive_for(seat: Seat) -> Archive:
    """It is lazy, so write it within the page's own snapshot."""
    with snapshot():
        return _without(archive_of(seat.world.pk, lazy=True), list(_hidden_from(seat)))


def posse_archives_for(seat: Seat, posses: list[Posse]) -> list[Archive]:
    with snapshot():
        hidden = list(_hidden_from(seat))
        return [_without(each, hidden) for each in archives_of_posses(posses)]


def _hidden_from(seat: Seat) -> Iterator[Outing]:
    # A battle that was ever settled is revealed, so few are left to ask about.
    unsettled = Status.PLANNED, Status.STARTED, Status.CANCELLED
    outings = Outing.objects.filter(world=seat.world, status__in=unsettled).order_by()
    rows = sorted(outings.select_related("posse"), key=lambda row: row.number)
    by_battle = grouped(rows, lambda row: row.battle)
    battles = Battle.objects.filter(world=seat.world, number__in=by_battle).defer("sheet")
    for battle in battles:
        posses = [each.posse for each in by_battle[battle.number]]
        for each in by_battle[battle.number]:
            if each.private_objective and not may_see(seat, battle, each.posse, posses):
                yield each


def _without(archive: Archive, hidden: list[Outing]) -> Archive:
    battles = {each["number"] for each in archive["battles"]}
    if not (hidden := [each for each in hidden if each.battle in battles]):
        return archive
    numbers = {each.number for each in hidden}
    told = [
        f"The private objective of {each.posse.name} in {each.dated}, which is still secret."
        for each in hidden
    ]
    outings = [
        each | {"private_objective": ""} if each["number"] in numbers else each
        for each in archive["outings"]
    ]
    return {"format": archive["format"], LEFT_OUT: told} | archive | {"outings": outings}


def deal_again(world: World) -> bool:
    """For the battles under way in an imported archive. False if nobody lacked one."""
    lacking = Outing.objects.filter(world=world, status=Status.STARTED, private_objective="")
    before = lacking.count()
    for battle in Battle.objects.filter(world=world, number__in=lacking.values("battle")):
        if not are_revealed(battle):
            deal(battle, load_lineup(world, battle))
    return lacking.count() < before
