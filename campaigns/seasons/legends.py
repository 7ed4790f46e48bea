"""The deadliest and the most scarred."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from posses.models import Casualty, Kill, Member, Status, World, Wound

_COUNTED = Q(void=False, appearance__outing__status=Status.SETTLED)


class Legend(NamedTuple):
    # Shared by those who are level.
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
    members = Member.objects.filter(world=world, void=False).select_related("posse")
    known = [each for each in members.defer("notes", "posse__notes") if each.pk in figures]
    known.sort(key=lambda member: figures[member.pk], reverse=True)
    places: dict[tuple[int, ...], int] = {}
    return [
        Legend(places.setdefault(figures[member.pk], place), member, figures[member.pk])
        for place, member in enumerate(known[:most], start=1)
    ]
