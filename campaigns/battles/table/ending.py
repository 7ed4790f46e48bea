"""Carries the table's kills, casualties, tallies and result over to the result sheet."""

from campaigns.battles.core.drafts import Draft
from campaigns.battles.core.result_sheet import Fall, NamedKill, ResultSheet
from campaigns.battles.core.scoring import carry_tallies
from campaigns.battles.table.loading import load_live
from posses.core.acts import Act
from posses.models import World
from rules.engine.table.models import Model
from rules.engine.table.state import Table


def _victim_key(model: Model) -> str:
    """Blank for a creature that was added at the table, which the line-up does not know."""
    if model.creature is None:
        return model.key
    return f"{model.side}:{model.herd}" if model.herd else ""


def fill_in(act: Act, draft: Draft, table: Table) -> None:
    """Writes only what has changed on the table since last time, so edits by hand stand."""
    sheet = draft.sheet
    was = sheet.from_table
    now = table.fallen
    for key in {*was.fallen, *now}:
        model = table.models.get(key)
        if was.fallen.get(key) == now.get(key):
            continue
        written = was.kills.pop(key, None)
        sheet.kills = [kill for kill in sheet.kills if kill.number != written]
        if model and not model.creature:
            named_by_hand = any(kill.victim == key for kill in sheet.kills)
            sheet.falls.setdefault(int(key), Fall()).out = key in now or named_by_hand
    for key, killer in now.items():
        if was.fallen.get(key) != killer and killer and table.models[killer].character:
            _credit(act, draft, table.models[key], int(killer))
    was.fallen = now
    carry_tallies(sheet, draft.lineup, table.tallies)
    # Where there is a score, it gives the result even after a wipe-out.
    winner = None if table.goes_by_score else table.winner
    if winner != was.winner and (
        winner is not None or sheet.results == _results(draft, was.winner)
    ):
        sheet.results = _results(draft, winner)
        sheet.overruled = table.scored and winner is not None
    was.winner = winner
    draft.reveal()


def _results(draft: Draft, winner: int | None) -> dict[int, str]:
    sides = [] if winner is None else [side.position for side in draft.lineup.sides]
    return {side: "win" if side == winner else "loss" for side in sides}


def is_ahead(table: Table, sheet: ResultSheet) -> bool:
    """Whether someone has fallen, got up or scored since the table last filled in the sheet."""
    was = sheet.from_table
    return table.fallen != was.fallen or any(
        count != was.tallies.get(side, {}).get(key, 0)
        for side, counts in table.tallies.items()
        for key, count in counts.items()
    )


def open_table(world: World, draft: Draft) -> Table | None:
    """The battle's table, if it has been played on and has yet to fill in the sheet."""
    if draft.corrects:
        return None
    live = load_live(world, draft.battle, draft.lineup)
    table = live.fold().table
    unended = not table.ended and any(not row.void for row in live.rows)
    return table if unended or is_ahead(table, draft.sheet) else None


def _credit(act: Act, draft: Draft, victim: Model, killer: int) -> None:
    key, sheet = _victim_key(victim), draft.sheet
    unclaimed = sheet.unclaimed(draft.lineup, draft.lineup.place_of(killer).side)
    # Someone may have named this kill on the sheet already.
    if not key or key in (each.key for each in unclaimed):
        known = victim.creature or victim.character or victim.dinomount
        name = known.name if known else victim.name
        sheet.kills.append(
            NamedKill(number=act.next_number(), killer=killer, victim=key, victim_name=name)
        )
        sheet.from_table.kills[victim.key] = sheet.kills[-1].number
