"""Every posse's rating, for pairing them without loading each one's card."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from posses.core.figure_cache import SHOPPING, CachedFigure
from posses.core.loading import load_cards
from posses.models import JournalEntry, Mention, Outing, Posse, Status, World

_Kind = JournalEntry.Kind
# These move only the ratings of the posses that they are filed under.
_OF_ONE_POSSE = (*SHOPPING, _Kind.ROSTER, _Kind.WOUND, _Kind.DOWNTIME, _Kind.ADJUSTMENT)
_OF_NONE = (_Kind.ROLL, _Kind.PHOTO, _Kind.GAZETTE)
_POSSES = Posse.objects.defer("notes").annotate(
    in_battle=Exists(Outing.objects.filter(posse=OuterRef("pk"), status=Status.STARTED))
)


class Entrant(NamedTuple):
    posse: Posse
    rating: int
    in_battle: bool

    @property
    def name(self) -> str:
        return self.posse.name


def fresh_ratings(world: World, **where: Any) -> dict[int, int]:
    """By the posse's number."""
    cards = load_cards(world=world, archived=False, **where)
    return {card.posse.number: card.rating.value for card in cards}


def _as_of_now(world: World) -> tuple[int, dict[int, int]]:
    return world.sequence, fresh_ratings(world)


_RATINGS = CachedFigure("ratings", _as_of_now, (*_OF_ONE_POSSE, *_OF_NONE))


def cached_ratings(world: World) -> dict[int, int]:
    version = _RATINGS.version(world)
    if (cached := _RATINGS.read(world, version)) is None:
        return _RATINGS.write(world, version, _as_of_now(world))[1]
    as_of, ratings = cached
    since = JournalEntry.objects.filter(world=world, number__gt=as_of).order_by()
    named = Mention.objects.filter(entry__in=since).values_list("subject", flat=True)
    if moved := ratings.keys() & named:
        ratings |= fresh_ratings(world, number__in=moved)
        _RATINGS.write(world, version, (world.sequence, ratings))
    return ratings


def entrants(world: World, ratings: Mapping[int, int], **where: Any) -> dict[int, Entrant]:
    return {
        each.number: Entrant(each, ratings[each.number], each.in_battle)
        for each in _POSSES.filter(world=world, number__in=ratings, **where)
    }


def audit_ratings(world: World) -> Iterator[str]:
    if _RATINGS.read(world, _RATINGS.version(world)) and cached_ratings(world) != fresh_ratings(
        world
    ):
        yield _RATINGS.complaint
