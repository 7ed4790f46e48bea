"""What has happened since a player's last visit. A cookie remembers that, as pages do not write."""

import re
import time
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse

from posses.core.seats import Seat
from posses.journal.lines import EntryLine, lines_of
from posses.journal.reading import ENTRIES
from posses.models import JournalEntry

_Kind = JournalEntry.Kind
# A visit is over once the page has not been drawn for this long.
_PAUSE_SECONDS = 30 * 60
_A_YEAR = 365 * 24 * 60 * 60
_MOST = 12
_ON_SHOW = 3
_NEWS = Q(kind__in=(_Kind.CORRECTION, _Kind.CALENDAR, _Kind.RULES, _Kind.FRONTIER))
_NEWS |= Q(kind__in=(_Kind.POSSE, _Kind.ADJUSTMENT, _Kind.CAMPAIGN, _Kind.GAZETTE))
# Results and a night's own course, without each battle's planning or each answer.
_NEWS |= Q(kind=_Kind.BATTLE, data__has_key="changes")
_NEWS |= Q(kind=_Kind.NIGHT) & ~Q(data__has_key="mended")
# Built once, since that takes longer than running it.
_ENTRIES = ENTRIES.filter(_NEWS)


class News(NamedTuple):
    """Those since the last visit, or with none, the latest."""

    lines: list[EntryLine]
    is_new: bool
    # The world's sequence when the last visit ended.
    since: int


def _name(seat: Seat) -> str:
    return f"visit-{seat.user.pk}"


def _last_visit(request: HttpRequest, seat: Seat) -> int | None:
    found = re.fullmatch(
        r"(\d{1,9})-(\d{1,9})-(\d{1,12})", request.COOKIES.get(_name(seat), ""), re.ASCII
    )
    if found is None:
        return None
    before, latest, when = map(int, found.groups())
    return latest if time.time() - when > _PAUSE_SECONDS else before


def news_for(request: HttpRequest, seat: Seat) -> News:
    """On a phone that has not been here, the last visit ended with this person's last act."""
    entries = _ENTRIES.filter(world=seat.world)
    if (since := _last_visit(request, seat)) is None:
        own = JournalEntry.objects.filter(world=seat.world, actor=seat.user).order_by("-number")
        last_act = Coalesce(Subquery(own.values("number")[:1]), 0)
        found = list(entries.annotate(since=last_act)[:_MOST])
        since = found[0].since if found else 0
        return _news(seat, list(found), since)
    return _news(seat, list(entries[:_MOST]), since)


def _news(seat: Seat, entries: list[JournalEntry], since: int) -> News:
    new = [each for each in entries if each.number > since and each.actor_id != seat.user.pk]
    # What someone did themselves is no news, but older lines above it would read as the latest.
    if new and sum(each.number > new[0].number for each in entries) >= _ON_SHOW:
        new = []
    return News(lines_of(new or entries[:_ON_SHOW]), bool(new), since)


def note_visit(response: HttpResponse, seat: Seat, news: News) -> None:
    response.set_cookie(
        _name(seat),
        f"{news.since}-{seat.world.sequence}-{int(time.time())}",
        max_age=_A_YEAR,
        path=seat.url,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
