"""A posse's battles and rulings in their order, ready for the engine's replay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from posses.models import Adjustment, Casualty, Outing, Status
from rules.engine.facts import Hurt
from rules.engine.injuries import entity_of, new_hurt
from rules.engine.replay import Cure, Event, Fall, Fight, Infliction, Replay, replay
from rules.versions import load_rules
from trailboss.grouping import grouped

WOUND_RULINGS = (Adjustment.Kind.WOUND, Adjustment.Kind.INJURY, Adjustment.Kind.CURE)


@dataclass(frozen=True)
class History:
    outings: list[Outing]
    casualties: list[Casualty]
    adjustments: list[Adjustment]

    def in_order(self) -> list[Outing | Adjustment]:
        """An adjustment follows the battles of its date that were settled before it was made."""
        outings = sorted(self.outings, key=lambda outing: outing.place)
        rulings = [row for row in self.adjustments if row.kind in WOUND_RULINGS and not row.void]

        def follows(ruling: Adjustment, outing: Outing) -> bool:
            if outing.date != ruling.date:
                return outing.date < ruling.date
            return outing.settled_at is not None and outing.settled_at < ruling.number

        after = grouped(
            sorted(rulings, key=lambda ruling: (ruling.date, ruling.number)),
            lambda ruling: max(
                (place for place, outing in enumerate(outings) if follows(ruling, outing)),
                default=-1,
            ),
        )
        steps: list[Outing | Adjustment] = [*after[-1]]
        for place, outing in enumerate(outings):
            steps += [outing, *after[place]]
        return steps

    def replay(self, steps: Sequence[Outing | Adjustment] | None = None) -> Replay:
        standing = (row for row in self.casualties if not row.void)
        falls = grouped(standing, lambda row: row.appearance.outing_id)
        events: list[Event] = []
        for step in self.in_order() if steps is None else steps:
            if isinstance(step, Adjustment):
                events.append(_ruling(step))
            elif step.status == Status.SETTLED:
                fallen = dict(_fall(each, step.injury_bonus) for each in falls[step.pk])
                events.append(Fight(step.number, step.rules, fallen))
            elif step.status == Status.STARTED:
                events.append(Fight(step.number, step.rules, {}, settled=False))
        return replay(events)

    def held_before(self, outing: Outing) -> dict[int, list[Hurt]]:
        """The Wounds that its injury rolls are made against. The outing may be unsaved."""
        others = [each for each in self.outings if each.battle != outing.battle]
        steps = replace(self, outings=[*others, outing]).in_order()
        return self.replay(list(takewhile(lambda step: step is not outing, steps))).hurts


def load_histories(posses: Sequence[int]) -> dict[int, History]:
    """By the posse's id."""
    outings = grouped(Outing.objects.filter(posse__in=posses), lambda row: row.posse_id)
    falls = Casualty.objects.filter(appearance__member__posse__in=posses).defer("appearance__facts")
    casualties = grouped(
        falls.select_related("appearance__member"), lambda row: row.appearance.member.posse_id
    )
    rulings = Adjustment.objects.filter(posse__in=posses).select_related("member")
    adjustments = grouped(rulings, lambda row: row.posse_id)
    return {pk: History(outings[pk], casualties[pk], adjustments[pk]) for pk in posses}


def _fall(casualty: Casualty, bonus: int) -> tuple[int, Fall]:
    member = casualty.appearance.member
    entity = entity_of(dinomount=member.is_mount, leader=casualty.appearance.leader)
    assert casualty.check_die is not None, "a battle is settled only once its dice are rolled"
    faces = casualty.check_die, tuple(casualty.dice)
    return member.number, Fall(casualty.number, entity, *faces, casualty.choice, bonus)


def _ruling(ruling: Adjustment) -> Event:
    assert ruling.member is not None
    if ruling.kind == Adjustment.Kind.CURE:
        return Cure(ruling.member.number, ruling.source or 0)
    hurt = new_hurt(
        load_rules(ruling.rulebook_id),
        ruling.number,
        ruling.subject,
        dinomount=ruling.member.is_mount,
        permanent=ruling.kind == Adjustment.Kind.INJURY,
    )
    return Infliction(ruling.member.number, hurt)
