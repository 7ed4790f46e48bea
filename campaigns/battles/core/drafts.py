"""A battle's open result sheet: its aftermath until it is settled, and a correction after that."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.battles.core.saving import battle_that_is
from campaigns.battles.core.scoring import follow_score, score_problems
from campaigns.battles.core.setup import fill, proposed_lineup, terms_version
from campaigns.models import Battle
from posses.core.acts import Act, version_hash
from posses.core.seats import Seat
from posses.models import JournalEntry, Status


@dataclass(frozen=True, slots=True)
class Draft:
    # With any new date or report that a correction gives it, which is not saved yet.
    battle: Battle
    lineup: Lineup
    sheet: ResultSheet

    @property
    def corrects(self) -> bool:
        return self.battle.status == Status.SETTLED

    @property
    def version_hash(self) -> str:
        """What a side confirms. It leaves out the report, and the owners' Injury choices."""
        own: dict[str, Any] = {"confirmed": True, "report": True, "falls": {"__all__": {"choice"}}}
        # Stored confirmations were made without these fields, so they count only when in use.
        own |= {name: True for name in ("tallies", "met_by") if not getattr(self.sheet, name)}
        own |= {"overruled": True, "from_table": {"tallies"}}
        agreed = self.sheet.model_dump(mode="json", exclude=own)
        return version_hash(agreed, terms_version(self.battle, self.lineup))

    @property
    def unconfirmed(self) -> list[str]:
        version = self.version_hash
        return [
            side.name
            for side in self.lineup.sides
            if side.lineup_posses and self.sheet.confirmed.get(side.position) != version
        ]

    @property
    def problems(self) -> list[str]:
        """What must be mended before it can be settled."""
        found = [*score_problems(self.sheet, self.lineup), *self.sheet.problems(self.lineup)]
        slug, rules = self.lineup.scenario.objective, self.lineup.rules
        if slug in rules.objectives and slug not in self.battle.rules.objectives:
            name = rules.objectives[slug].name
            found.append(f"{name} was not in the rules when this battle started. Choose another.")
        return found

    def reveal(self) -> None:
        """Shows everyone the private objectives. Call it only in an act that the journal tells."""
        if self.lineup.scenario.private and not self.battle.revealed:
            self.battle.revealed = True
            self.battle.save(update_fields=["revealed"])

    def save(
        self,
        act: Act,
        text: str,
        members: Iterable[int] = (),
        kind: JournalEntry.Kind = JournalEntry.Kind.RECORD,
        **data: Any,
    ) -> JournalEntry:
        """Players record for any side, so the journal says who wrote each line."""
        follow_score(self.sheet, self.lineup)
        self.battle.sheet = self.sheet.stored()
        self.battle.save(update_fields=["sheet"])
        members, places = list(members), self.lineup.places
        posses = [places[each].posse for each in members if each in places]
        text = f"In the draft of a correction. {text}" if self.corrects else text
        return act.record(kind, text, [self.battle, *posses, *members], **data)


def is_open_to(seat: Seat, battle: Battle) -> bool:
    correcting = battle.status == Status.SETTLED and battle.sheet is not None
    return battle.status == Status.STARTED or (correcting and seat.is_game_master)


def draft_of(seat: Seat, battle: Battle) -> Draft:
    sheet = ResultSheet.of(battle)
    if sheet.report is not None:
        battle.report = sheet.report
    if sheet.setup is None:
        lineup = load_lineup(seat.world, battle)
    else:
        fill(battle, sheet.setup)
        lineup = proposed_lineup(seat.world, sheet.setup, battle)
    # An edit of the sides may have changed the score since the sheet was saved.
    follow_score(sheet, lineup)
    return Draft(battle, lineup, sheet)


def open_draft(act: Act, number: int) -> Draft:
    battle = battle_that_is(act, number, Status.STARTED, unless=is_open_to)
    return draft_of(act.seat, battle)
