"""Read-only links, which end with the right to make them."""

import secrets
from collections.abc import Collection

from campaigns.models.nights import GameNight
from campaigns.models.sharing import ShareLink
from posses.core.acts import Act, Unchanged, service
from posses.journal.reading import entries_of
from posses.models import JournalEntry, Posse
from rules.engine.words import day
from trailboss.models import User

_TOKEN_BYTES = 18
_MADE, _ENDED = " has a new read-only link.", " no longer has a read-only link."


def _kind(posse: Posse | None) -> JournalEntry.Kind:
    return JournalEntry.Kind.POSSE if posse else JournalEntry.Kind.CAMPAIGN


def _record(act: Act, posse: Posse | None, what: str) -> JournalEntry:
    return act.record(_kind(posse), (posse.name if posse else "The campaign") + what, [posse])


@service(allow_archived=True)
def set_link(act: Act, posse: Posse | None, *, on: bool) -> JournalEntry:
    """For a posse, or without one the campaign. An archived one can be shared or hidden too."""
    links = ShareLink.objects.filter(world=act.world, posse=posse, night=None)
    # A stale "Make a link" must not replace the one that was just handed out.
    if links.exists() == on:
        raise Unchanged
    if on:
        links.create(world=act.world, posse=posse, token=secrets.token_urlsafe(_TOKEN_BYTES))
    else:
        links.delete()
    return _record(act, posse, _MADE if on else _ENDED)


def _record_gazette(act: Act, night: GameNight, what: str) -> JournalEntry:
    return act.record(JournalEntry.Kind.GAZETTE, f"The gazette of {day(night.day)}{what}", [night])


@service(allow_archived=True)
def set_gazette_link(act: Act, night: GameNight, *, on: bool) -> JournalEntry:
    links = ShareLink.objects.filter(night=night)
    if links.exists() == on:
        raise Unchanged
    if on:
        links.create(world=act.world, night=night, token=secrets.token_urlsafe(_TOKEN_BYTES))
    else:
        links.delete()
    return _record_gazette(act, night, _MADE if on else _ENDED)


def _made_by(act: Act, link: ShareLink, user: User) -> bool:
    """Only the journal knows, and it knows for the oldest link too."""
    subject = link.posse or link.night
    kind = JournalEntry.Kind.GAZETTE if link.night else _kind(link.posse)
    entries = entries_of(act.world, [subject.number] if subject else [])
    latest = entries.filter(kind=kind, text__endswith=_MADE).first()
    return latest is not None and latest.actor_id == user.pk


def end_links(act: Act, user: User | None, lost: Collection[Posse] = ()) -> None:
    """For someone who loses these posses, or the game master's rights, or both.

    The links to those posses end, and so does each that `user` made of what is not their own.
    """
    for link in ShareLink.objects.filter(world=act.world).select_related("posse", "night"):
        own = user and link.posse and link.posse.owner_id == user.pk
        if link.posse in lost or (user and not own and _made_by(act, link, user)):
            link.delete()
            if link.night:
                _record_gazette(act, link.night, _ENDED)
            else:
                _record(act, link.posse, _ENDED)
