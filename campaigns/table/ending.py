"""Carries the table's kills, casualties and result over to the sheet."""

from campaigns.aftermath.drafts import Draft
from campaigns.aftermath.sheet import Fall, NamedKill
from posses.acts import Act
from rules.engine.table.models import Model
from rules.engine.table.state import Table


def _victim_key(model: Model) -> str:
    """Blank for a creature that came late, which the line-up does not know."""
    if model.creature is None:
        return model.key
    return f"{model.side}:{model.herd}" if model.herd else ""


def fill_in(act: Act, draft: Draft, table: Table) -> None:
    """Writes only what has changed on the table since last time, so edits by hand stand."""
    sheet = draft.sheet
    was = sheet.from_table
    now = {model.key: model.killer for model in table.models.values() if model.out}
    for key in {*was.fallen, *now}:
        model = table.models.get(key)
        if was.fallen.get(key) == now.get(key):
            continue
        if model and not model.creature:
            sheet.falls.setdefault(int(key), Fall()).out = key in now
        written = was.kills.pop(key, None)
        sheet.kills = [kill for kill in sheet.kills if kill.number != written]
    for key, killer in now.items():
        if was.fallen.get(key) != killer and killer and table.models[killer].character:
            _credit(act, draft, table.models[key], int(killer))
    was.fallen = now
    if table.winner != was.winner and table.winner is not None:
        sheet.results = {
            flank.position: "win" if flank.position == table.winner else "loss"
            for flank in draft.lineup.flanks
        }
    was.winner = table.winner


def _credit(act: Act, draft: Draft, victim: Model, killer: int) -> None:
    key, sheet = _victim_key(victim), draft.sheet
    unclaimed = sheet.standing(draft.lineup, draft.lineup.place_of(killer)[0])
    # Someone may have named this kill on the sheet already.
    if not key or key in (each.key for each in unclaimed):
        name = victim.creature.name if victim.creature else victim.name
        sheet.kills.append(
            NamedKill(number=act.next_number(), killer=killer, victim=key, victim_name=name)
        )
        sheet.from_table.kills[victim.key] = sheet.kills[-1].number
