"""Posses' rating, cash and kills, battle by battle, in two queries."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import date
from itertools import accumulate
from typing import Any, NamedTuple

from django.db.models import Q

from posses.core.cards import PosseCard
from posses.models import Adjustment, LedgerEntry, Outing, Purchase, Status, World
from trailboss.grouping import grouped

# A phone cannot show more points apart.
MOST_POINTS = 30


class PosseFigures(NamedTuple):
    # The rating at the battle's start, and cash and kills once it was settled.
    rating: int
    cash: int
    kills: int


class Point(NamedTuple):
    # The battle's place among these posses' battles, from 1. The last point, today, has no date.
    place: int
    date: date | None
    # One for each posse: None before its first battle.
    readings: list[PosseFigures | None]


def timeline(world: World, cards: Sequence[PosseCard]) -> list[Point]:
    posses = [card.posse.pk for card in cards]
    outings: list[Any] = list(
        Outing.objects.filter(posse__in=posses, status=Status.SETTLED)
        .order_by(*Outing.ORDER)
        .values_list(
            "posse", "number", "battle", "date", "settled_at", "rating", "kills_made", named=True
        )
    )
    fought = grouped(outings, lambda row: row.posse)
    lines = grouped(_ledger(world, posses), lambda row: row.posse)
    readings = [
        _readings(card.posse.number, fought[card.posse.pk], lines[card.posse.pk]) for card in cards
    ]

    battles = {row.battle: row.date for row in outings}
    points = []
    latest: list[PosseFigures | None] = [None] * len(cards)
    for place, (battle, when) in enumerate(battles.items(), start=1):
        latest = [own.get(battle, last) for own, last in zip(readings, latest, strict=True)]
        points.append(Point(place, when, latest))
    today: list[PosseFigures | None] = [
        PosseFigures(card.rating.value, card.cash, last.kills if last else 0)
        for card, last in zip(cards, latest, strict=True)
    ]
    points.append(Point(len(battles) + 1, None, today))
    if len(points) <= MOST_POINTS:
        return points
    return [points[n * (len(points) - 1) // (MOST_POINTS - 1)] for n in range(MOST_POINTS)]


def _ledger(world: World, posses: list[int]) -> list[Any]:
    """Without what was taken back, which sums to nothing but would show as a bump."""
    lapsed = Q(void=True) | Q(outing__status=Status.VOID)
    struck = (
        Outing.objects.filter(world=world).exclude(status=Status.SETTLED).values("number"),
        Purchase.objects.filter(world=world, void=True).values("number"),
        Adjustment.objects.filter(lapsed, world=world).values("number"),
    )
    lines = LedgerEntry.objects.filter(posse__in=posses)
    for numbers in struck:
        lines = lines.exclude(source__in=numbers)
    return list(lines.values_list("posse", "number", "source", "date", "amount", named=True))


def _readings(posse: int, outings: list[Any], lines: list[Any]) -> dict[int, PosseFigures]:
    """By the battle's number. Pay goes with its battle, even if a correction posted it later."""
    # Starting cash comes first, even before a battle that is dated earlier than the founding.
    places = {posse: 0} | {row.number: place for place, row in enumerate(outings)}
    dates = [row.date for row in outings]
    settled = list(accumulate((row.settled_at or 0 for row in outings), max))
    money = [0] * (len(outings) + 1)
    for line in lines:
        following = max(bisect_left(dates, line.date), bisect_left(settled, line.number))
        money[places.get(line.source, following)] += line.amount
    kills = accumulate(row.kills_made for row in outings)
    return {
        row.battle: PosseFigures(row.rating, cash, made)
        for row, cash, made in zip(outings, accumulate(money), kills, strict=False)
    }
