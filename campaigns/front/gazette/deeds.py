"""What each character did and suffered in an issue's battles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from campaigns.front.gazette.history import Fought
from posses.models import Adjustment, Appearance, Casualty, Kill, Member, Status, World
from rules.engine.levels import level_for
from trailboss.grouping import grouped


class NewLevel(NamedTuple):
    member: Member
    level: int


@dataclass(frozen=True, slots=True)
class Deeds:
    # By the outing's id.
    kills: dict[int, list[Kill]]
    first_kills: list[Kill]
    casualties: list[Casualty]
    # The highest first.
    levels: list[NewLevel]


def deeds_in(world: World, history: Sequence[Fought], issue: int) -> Deeds:
    order = {part.pk: place for place, each in enumerate(history) for part in each.parts}
    settled_at = {
        e.pk: each.settled_at for each in history if each.issue == issue for e in each.parts
    }
    here = Q(appearance__outing__in=settled_at, void=False)
    kills = (
        Kill.objects.filter(here).select_related("appearance__member").defer("appearance__facts")
    )
    hurt = Casualty.objects.filter(here, outcome__in=["wound", "injury"])
    fielded = Appearance.objects.filter(outing__in=settled_at).values("member")
    careers = grouped(
        Appearance.objects.filter(member__in=fielded, outing__status=Status.SETTLED)
        .exclude(earned_kills=0)
        .values_list("member", "outing", "earned_kills", "kills__void"),
        lambda row: row[0],
    )
    awards = Adjustment.objects.filter(member__in=fielded, kind=Adjustment.Kind.KILLS, void=False)
    awarded = grouped(awards.values_list("member", "outing", "amount", "number"), lambda e: e[0])
    members = Member.objects.filter(pk__in=fielded, breed="").select_related("posse").defer("notes")
    by_id = {each.pk: each for each in members}

    def first_kills() -> Iterator[Kill]:
        for pk, own in grouped(kills, lambda each: each.appearance.member_id).items():
            made = [outing for _, outing, _, void in careers[pk] if void is False]
            first = min(made, key=order.__getitem__, default=None)
            # One that came with kills made its first somewhere else.
            came_with = pk not in by_id or by_id[pk].posse.veteran
            yield from [e for e in own if e.appearance.outing_id == first][: 0 if came_with else 1]

    def new_levels() -> Iterator[NewLevel]:
        for pk, member in by_id.items():
            earned = Counter({outing: count for _, outing, count, _ in careers[pk]})
            for _, outing, amount, _ in awarded[pk]:
                if outing in order:
                    earned[outing] += amount
            reached = 0
            for outing in earned.keys() & settled_at.keys():
                before = sum(n for each, n in earned.items() if order[each] < order[outing])
                before += sum(
                    n for _, of, n, at in awarded[pk] if not of and at < settled_at[outing]
                )
                level = level_for(world.rules, before + earned[outing])
                if level > level_for(world.rules, before):
                    reached = max(reached, level)
            if reached:
                yield NewLevel(member, reached)

    return Deeds(
        grouped(kills, lambda each: each.appearance.outing_id),
        list(first_kills()),
        list(hurt.select_related("appearance__member__posse").defer("appearance__facts")),
        sorted(new_levels(), key=lambda each: -each.level),
    )
