"""The deadliest and the most scarred."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from posses.core.figure_cache import CachedFigure
from posses.models import Casualty, Kill, Member, Status, World, Wound

_MOST_LISTED = 15
_COUNTED = Q(void=False, appearance__outing__status=Status.SETTLED)


class Legend(NamedTuple):
    # Tied members share a place.
    place: int
    member: Member
    figures: tuple[int, ...]


def deadliest(world: World, most: int | None = None) -> list[Legend]:
    """By kills made in battle here."""
    kills = Kill.objects.filter(_COUNTED, world=world).order_by()
    totals = kills.values_list("appearance__member").annotate(total=Sum("count"))
    return _ranked(world, {member: (total,) for member, total in totals}, most)


def most_scarred(world: World, most: int | None = None) -> list[Legend]:
    """By Injuries held, then times hurt in battle, then times Taken Out of Action."""
    held = Wound.objects.filter(member__world=world, permanent=True).order_by()
    injuries = dict(held.values_list("member").annotate(total=Count("pk")))
    falls = {
        member: (hurt, out)
        for member, hurt, out in Casualty.objects.filter(_COUNTED, world=world)
        .order_by()
        .values_list("appearance__member")
        .annotate(hurt=Count("pk", filter=Q(outcome__in=["wound", "injury"])), out=Count("pk"))
    }
    figures = {pk: (injuries.get(pk, 0), *falls.get(pk, (0, 0))) for pk in {*injuries, *falls}}
    return _ranked(world, {pk: each for pk, each in figures.items() if any(each[:2])}, most)


def _ranked(world: World, figures: Mapping[int, tuple[int, ...]], most: int | None) -> list[Legend]:
    """Without `most`, those who share first place."""
    rows = Member.objects.filter(world=world, void=False, posse__villain=False)
    known = [pk for pk in rows.values_list("pk", flat=True) if pk in figures]
    best = sorted(known, key=figures.__getitem__, reverse=True)
    shown = best[:most] if most else [pk for pk in best if figures[pk] == figures[best[0]]]
    members = rows.select_related("posse").in_bulk(shown)
    places: dict[tuple[int, ...], int] = {}
    return [
        Legend(places.setdefault(figures[pk], place), members[pk], figures[pk])
        for place, pk in enumerate(shown, start=1)
    ]


def _both_lists(world: World) -> list[list[tuple[int, int, tuple[int, ...]]]]:
    """With the members' ids in place of their rows, since selling a dinomount changes its row."""
    found = deadliest(world, _MOST_LISTED), most_scarred(world, _MOST_LISTED)
    return [[(place, member.pk, figures) for place, member, figures in each] for each in found]


LEGENDS = CachedFigure("legends", _both_lists)


def legends_of(world: World) -> list[list[Legend]]:
    """The deadliest, and the most scarred."""
    lists = LEGENDS.of(world)
    members = Member.objects.select_related("posse").in_bulk([e[1] for each in lists for e in each])
    return [[Legend(place, members[pk], figures) for place, pk, figures in each] for each in lists]
