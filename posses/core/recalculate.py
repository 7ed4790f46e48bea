"""Works posses out again from their facts. Settling writes what differs; `audit` reports it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from django.db.models import Model, Sum

from posses.core.acts import Act
from posses.core.bulk import update_rows
from posses.core.dues import Due, dues_of
from posses.core.loading import wounds_of
from posses.core.rows import hurt_of
from posses.core.wound_history import History, load_histories
from posses.models import Appearance, Kill, LedgerEntry, Member, Posse, Purchase, Status, Wound
from rules.engine.replay import Replay
from rules.engine.underdogs import bonus_for
from rules.engine.words import money
from trailboss.grouping import grouped


class Rewrite(NamedTuple):
    posse: Posse
    row: Model
    # The correct value of each field that is wrong.
    fields: dict[str, Any]


@dataclass
class Differences:
    rewrites: list[Rewrite] = field(default_factory=list)
    wounds: list[tuple[Member, list[Wound]]] = field(default_factory=list)
    # Each with the sum already posted, if any line was.
    money: list[tuple[Posse, Due, int | None]] = field(default_factory=list)

    def compare(self, posse: Posse, row: Model, **values: Any) -> None:
        if fields := {name: new for name, new in values.items() if getattr(row, name) != new}:
            self.rewrites.append(Rewrite(posse, row, fields))


def find_differences(posses: Sequence[Posse]) -> Differences:
    ids = [posse.pk for posse in posses]
    histories = load_histories(ids)
    members = grouped(Member.objects.filter(posse__in=ids), lambda row: row.posse_id)
    present = Appearance.objects.filter(member__posse__in=ids).defer("facts")
    appearances = grouped(present, lambda row: row.member_id)
    standing = Kill.objects.filter(appearance__member__posse__in=ids, void=False).order_by()
    kills = dict(standing.values_list("appearance").annotate(Sum("count")))
    wounds = wounds_of(ids)
    purchases = grouped(Purchase.objects.filter(posse__in=ids), lambda row: row.posse_id)
    ledger = LedgerEntry.objects.filter(posse__in=ids).order_by()
    sums_posted = ledger.values_list("posse", "source", "part").annotate(Sum("amount"))
    posted = grouped(sums_posted, lambda row: row[0])
    found = Differences()
    for posse in posses:
        history = histories[posse.pk]
        played = history.replay()
        made: Counter[int] = Counter()
        for member in members[posse.pk]:
            made += _compare_member(
                found, posse, history, played, member, appearances[member.pk], kills
            )
            hurts = sorted(played.hurts.get(member.number, []), key=lambda hurt: hurt.source)
            if hurts != [hurt_of(wound) for wound in wounds[member.pk]]:
                found.wounds.append((member, [Wound(member=member, **asdict(h)) for h in hurts]))
        for outing in history.outings:
            found.compare(posse, outing, kills_made=made[outing.pk])
        _compare_casualties(found, posse, history, played)

        sums = {(source, part): total for _, source, part, total in posted[posse.pk]}
        for due in dues_of(posse, history, purchases[posse.pk], made):
            if (total := sums.pop((due.source, due.part), None)) != due.amount and (
                total or due.amount
            ):
                found.money.append((posse, due, total))
        found.money += [
            (posse, Due(source, part, 0, "From a battle that it was not in"), total)
            for (source, part), total in sums.items()
            if total
        ]
    return found


def _compare_member(
    found: Differences,
    posse: Posse,
    history: History,
    played: Replay,
    member: Member,
    appearances: list[Appearance],
    kills: dict[int, int],
) -> Counter[int]:
    """Returns the kills that the member made in each outing."""
    settled = {outing.pk: outing for outing in history.outings if outing.status == Status.SETTLED}
    made: Counter[int] = Counter()
    for appearance in appearances:
        earned, healed = 0, []
        if outing := settled.get(appearance.outing_id):
            earned = made[outing.pk] = kills.get(appearance.pk, 0)
            if appearance.fielded and not member.is_mount:
                earned += bonus_for(outing.rules, outing.steps).bonus_kills
            if outing.private_met_by == member.number:
                earned += outing.rules.pay.private_objective_kills
            cured = played.healed.get(outing.number, [])
            healed = [slug for number, slug in cured if number == member.number]
        found.compare(posse, appearance, earned_kills=earned, healed=healed)
    return made


def _compare_casualties(found: Differences, posse: Posse, history: History, played: Replay) -> None:
    for casualty in history.casualties:
        shown = {"outcome": "", "result": "", "existing": ""}
        if outcome := played.outcomes.get(casualty.number):
            shown = {
                "outcome": outcome.kind,
                "result": outcome.result or "",
                "existing": outcome.existing or "",
            }
        found.compare(posse, casualty, **shown)


def recalculate(act: Act, posses: Sequence[Posse], why: str = "") -> None:
    """Bring pay, kills, outcomes and Wounds into line with the facts. `why` is for the ledger."""
    act.save_ledger()
    found = find_differences(posses)
    for rewrites in grouped(found.rewrites, lambda each: type(each.row)).values():
        for _, row, fields in rewrites:
            for name, value in fields.items():
                setattr(row, name, value)
        names = sorted({name for each in rewrites for name in each.fields})
        update_rows([each.row for each in rewrites], names)
    if found.wounds:
        Wound.objects.filter(member__in=[member for member, _ in found.wounds]).delete()
        Wound.objects.bulk_create(wound for _, wounds in found.wounds for wound in wounds)
    for posse, due, posted in found.money:
        if posted is None:
            act.post(posse, due.amount, due.text, due.source, due.part, due.on)
        else:
            gone = "Refunded" if posted < 0 else "Taken back"
            corrected = f"Corrected from {money(posted)} to {money(due.amount)}"
            text = why or f"{corrected if due.amount else gone}: {due.text}"
            act.post(posse, due.amount - posted, text, due.source, due.part)
    act.save_ledger()
