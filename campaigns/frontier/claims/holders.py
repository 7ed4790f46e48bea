"""Works out who holds each claim, and brings posses and their pay into line with that."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.frontier.core.fights import OPEN
from campaigns.models import Battle
from campaigns.models.frontier import Challenge, Claim, Handover
from posses.core.acts import Act
from posses.core.bulk import update_rows
from posses.core.previews import Changes, ChangeTracker
from posses.core.recalculate import recalculate
from posses.models import Outing, Posse, Result, Status, World
from rules.engine import claims
from rules.engine.advantages import read_advantages
from rules.engine.claims import Holding, Holdings
from rules.versions import load_rules

Cause = Battle | Challenge | Handover


@dataclass(frozen=True)
class ClaimRecord:
    """Claims and posses by number, and the row behind each event by its `at`."""

    claims: dict[int, Claim]
    posses: dict[int, Posse]
    causes: dict[int, Cause]
    holdings: Holdings
    # What has yet to be decided.
    open_battles: list[Battle]
    waiting: list[Challenge]

    def name_of(self, posse: int) -> str:
        if posse in self.posses:
            return self.posses[posse].name
        return "a posse that is gone" if posse else "nobody"

    def holder(self, claim: int) -> Posse | None:
        return self.posses.get(self.holdings.holders.get(claim, 0))

    def as_held(self, numbers: Sequence[int]) -> list[Holding]:
        return [Holding(n, self.claims[n].name, self.claims[n].kind) for n in sorted(numbers)]


def load_record(world: World, posses: dict[int, Posse] | None = None) -> ClaimRecord:
    rows = {each.pk: each for each in Claim.objects.filter(world=world)}
    posses = posses or {each.number: each for each in Posse.objects.filter(world=world)}
    battles = list(_battles_over(rows))
    answers = Challenge.State.DECLINED, Challenge.State.WAITING
    challenges = list(
        Challenge.objects.filter(claim__in=rows, state__in=answers).select_related("claim")
    )
    events = _events({pk: each.number for pk, each in rows.items()}, posses, battles, challenges)
    # While claims are switched off, no stake counts.
    found = [
        (event, cause)
        for event, cause in events
        if isinstance(cause, Handover) or load_rules(cause.rulebook_id).frontier.claims
    ]
    return ClaimRecord(
        {each.number: each for each in rows.values()},
        posses,
        {event.at: cause for event, cause in found},
        claims.holdings_after((event, load_rules(cause.rulebook_id)) for event, cause in found),
        [each for each in battles if each.status in OPEN],
        [each for each in challenges if each.state == Challenge.State.WAITING],
    )


def _battles_over(claim_ids: Collection[int]) -> QuerySet[Any]:
    """Each with the sides of its challenger and defender, and those sides' results."""
    # With ORDER BY, SQLite would scan all the world's outings for each battle.
    outings = Outing.objects.filter(world=OuterRef("world"), battle=OuterRef("number")).order_by()
    parts = {
        f"{who}_{what}": Subquery(outings.filter(posse__number=OuterRef(who)).values(what))
        for who in ("challenger", "defender")
        for what in ("side", "result")
    }
    battles = Battle.objects.filter(claim__in=claim_ids, status__in=(*OPEN, Status.SETTLED))
    return battles.defer("sheet", "report", "scenario", "photos", "progress").annotate(**parts)


def _events(
    numbers: dict[Any, int],
    posses: dict[int, Posse],
    battles: Sequence[Any],
    challenges: Sequence[Challenge],
) -> Iterator[tuple[claims.Event, Cause]]:
    for battle in (each for each in battles if each.status == Status.SETTLED):
        attack, defence = battle.challenger_side, battle.defender_side
        # A correction may have taken either out of the battle, or put them on one side.
        opposed = battle.defender not in posses if defence is None else defence != attack
        if attack is not None and opposed:
            won = battle.challenger_result == Result.WIN and battle.defender_result != Result.WIN
            between = numbers[battle.claim_id], battle.challenger, battle.defender
            yield claims.Fought(battle.settled_at or 0, *between, won, battle.gives_up), battle
    for row in (each for each in challenges if each.state == Challenge.State.DECLINED):
        between = numbers[row.claim_id], row.challenger, row.defender
        yield claims.Declined(row.answered_at or 0, *between, row.gives_up), row
    for deed in Handover.objects.filter(claim__in=numbers, void=False):
        yield claims.Handed(deed.at, numbers[deed.claim_id], deed.to), deed


def _wrong_posses(record: ClaimRecord) -> Iterator[tuple[Posse, list[list[Any]]]]:
    for posse in record.posses.values():
        held = record.as_held(record.holdings.held_by(posse.number))
        if held != posse.holdings:
            yield posse, [list(each) for each in held]


def _wrong_outings(world: World, record: ClaimRecord) -> Iterator[tuple[Outing, list[Any]]]:
    """Only a claim's pay is put right. Whatever else it gave was used at the table, and stands."""
    first = min(record.claims, default=world.sequence)
    for outing in Outing.objects.filter(world=world, started_at__gt=first):
        held = record.holdings.held_at(
            next(n for n, posse in record.posses.items() if posse.pk == outing.posse_id),
            outing.started_at or 0,
        )
        had = read_advantages(outing.advantages)
        lost = [e for e in had if e.pay and e.claim in record.claims and e.claim not in held]
        missing = [number for number in held if all(each.claim != number for each in had)]
        due = [e for e in claims.advantages_of(outing.rules, record.as_held(missing)) if e.pay]
        if lost or due:
            yield outing, [each.stored() for each in (*had, *due) if each not in lost]


def follow_claims(act: Act, own: Collection[Posse] = (), since: int | None = None) -> list[Changes]:
    """`since` is when a fact of the past has changed. The caller recalculates its `own` posses."""
    record = load_record(act.world)
    posses = list(_wrong_posses(record))
    outings = [] if since is None else list(_wrong_outings(act.world, record))
    touched = {posse.pk for posse, _ in posses} | {outing.posse_id for outing, _ in outings}
    others = [each for each in record.posses.values() if each.pk in touched and each not in own]
    watch = ChangeTracker(act, mending=True, pk__in=[each.pk for each in others])
    was = {each.number: p.number for p in record.posses.values() for each in p.holdings}
    for posse, held in posses:
        posse.claims = held
    for outing, advantages in outings:
        outing.advantages = advantages
    update_rows([posse for posse, _ in posses], ["claims"])
    update_rows([outing for outing, _ in outings], ["advantages"])
    if outings and others:
        recalculate(act, others)
    lines = [
        _passing(record, claim, was.get(number, 0))
        for number, claim in record.claims.items()
        if was.get(number, 0) != record.holdings.holders.get(number, 0)
    ]
    lines += _lapses(record, since) if lines else []
    told = [Changes(title="Claims", lines=lines, highlights=lines)] if lines else []
    return [*told, *watch.changes()]


def _passing(record: ClaimRecord, claim: Claim, was: int) -> str:
    now = record.holder(claim.number)
    if now is None:
        return f"{claim.name} is no longer held by {record.name_of(was)}, and is guarded again."
    return f"{now.name} now holds {claim.name}{f', in place of {record.name_of(was)}' * bool(was)}."


def _lapses(record: ClaimRecord, since: int | None) -> Iterator[str]:
    lapsed = [
        record.causes[step.event.at]
        for step in record.holdings.steps
        if step.how == "lapsed" and since is not None and step.event.at > since
    ]
    lapsed += [
        battle
        for battle in Battle.objects.filter(claim__in=record.claims.values(), status__in=OPEN)
        if battle.claim and record.holdings.holders.get(battle.claim.number, 0) != battle.defender
    ]
    for battle in lapsed:
        if isinstance(battle, Battle):
            yield f"The stake in {battle.dated} lapses: its defender does not hold the claim."


def audit_claims(world: World) -> Iterator[str]:
    record = load_record(world)
    for posse, held in _wrong_posses(record):
        names = ", ".join(name for _, name, _ in held) or "none"
        yield f"{posse.name}: its claims should be: {names}."
    for outing, _ in _wrong_outings(world, record):
        yield f"{outing.posse.name}: its claims' pay in {outing.dated} is not for those it held."
