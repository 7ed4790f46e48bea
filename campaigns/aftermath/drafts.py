"""Opens a battle's sheet for one change."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.aftermath.sheet import Sheet
from campaigns.battles.lineup import Lineup, load_lineup
from campaigns.battles.services import battle_that_is
from campaigns.models import Battle
from posses.acts import Act
from posses.models import JournalEntry, Status


@dataclass(frozen=True, slots=True)
class Draft:
    act: Act
    battle: Battle
    lineup: Lineup
    sheet: Sheet

    def save(
        self,
        text: str,
        members: Iterable[int] = (),
        kind: JournalEntry.Kind = JournalEntry.Kind.RECORD,
        **data: Any,
    ) -> JournalEntry:
        """Players record for any side, so the journal says who wrote each line."""
        self.battle.sheet = self.sheet.stored()
        self.battle.save(update_fields=["sheet"])
        members = list(members)
        posses = [
            self.lineup.places[each][1].posse for each in members if each in self.lineup.places
        ]
        return self.act.record(kind, text, [self.battle, *posses, *members], **data)


def open_draft(act: Act, number: int) -> Draft:
    battle = battle_that_is(act, number, Status.STARTED)
    return Draft(act, battle, load_lineup(act.world, battle), Sheet.of(battle))
