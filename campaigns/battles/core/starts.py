"""Reads back from the journal how a battle was started, and the warnings given since."""

from datetime import date
from typing import Any, NamedTuple

from campaigns.models import Battle
from posses.models import Mention, World
from rules.engine.calendar import Moment

_NOTED = (
    Mention.objects.filter(entry__data__has_key="as_of")
    .order_by("-entry__number")
    .values_list("entry__data", flat=True)
)


class Start(NamedTuple):
    # For a battle entered as already played: when its rules and march penalties are from.
    as_of: Moment | None = None
    warnings: tuple[str, ...] = ()

    def stored(self) -> dict[str, Any]:
        as_of = self.as_of and [self.as_of.date.isoformat(), self.as_of.night]
        return {"as_of": as_of, "warnings": list(self.warnings)}


def start_of(world: World, battle: Battle | None) -> Start:
    if battle is None or battle.started_at is None:
        return Start()
    noted = list(
        _NOTED.filter(world=world, subject=battle.number, entry__number__gt=battle.started_at)
    )
    as_of = noted[0]["as_of"] if noted else None
    return Start(
        Moment(date.fromisoformat(as_of[0]), as_of[1]) if as_of else None,
        tuple(line for each in reversed(noted) for line in each.get("warnings", ())),
    )
