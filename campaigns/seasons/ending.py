"""Ending a season, and opening it again."""

from campaigns.models import Battle
from campaigns.models.seasons import SeasonEnd
from campaigns.seasons.honors import Record, battles_in, record_of
from posses.core.acts import Act, service
from posses.core.previews import Changes
from posses.models import JournalEntry, Status, World
from rules.engine.refusal import Refusal
from rules.engine.words import counted, listed

_MOST_NAMED = 5


def end_of(world: World) -> SeasonEnd | None:
    return SeasonEnd.objects.filter(world=world, void=False).last()


@service
def end_season(act: Act) -> JournalEntry:
    """Ending it again, as after a correction, replaces the earlier record."""
    record = record_of(act.world)
    if not any(map(battles_in, record.standings)):
        raise Refusal("No battle has been settled, so there is no season to end yet.")
    if earlier := end_of(act.world):
        act.change(earlier, void=True)
    act.create(SeasonEnd, date=act.world.date, **record._asdict())
    winners = listed(row["name"] for row in record.standings if row["place"] == 1)
    return act.record(
        JournalEntry.Kind.CAMPAIGN,
        f"The season ended, with {winners} in first place.",
        changes=_summary(record),
        warnings=_unsettled(act.world),
    )


@service
def reopen(act: Act) -> JournalEntry:
    end = end_of(act.world)
    if end is None:
        raise Refusal("The season has not ended.")
    act.change(end, void=True)
    return act.record(JournalEntry.Kind.CAMPAIGN, "The season was reopened.")


def _summary(record: Record) -> list[Changes]:
    honors = [
        f"{each['title']}: {listed(each['holders'])} ({each['feat']})." for each in record.honors
    ]
    places = [
        f"{row['place']}. {row['name']}: {counted(row['points'], 'point')}, "
        f"{counted(row['kills'], 'kill')}."
        for row in record.standings
    ]
    return [
        Changes(title="Honors", lines=honors, highlights=honors[:1]),
        Changes(title="Final standings", lines=places, highlights=[]),
    ]


def _unsettled(world: World) -> list[str]:
    battles = Battle.objects.filter(world=world, status__in=[Status.PLANNED, Status.STARTED])
    titles = list(battles.values_list("title", flat=True))
    if not titles:
        return []
    more = [f"{len(titles) - _MOST_NAMED} more"] * (len(titles) > _MOST_NAMED)
    return [f"Not settled, and so not counted: {'; '.join(titles[:_MOST_NAMED] + more)}."]
