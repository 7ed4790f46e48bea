"""Adding and removing photos.

These write past `act.change`, and leave no notes: a photo has no Undo, and blocks none.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.dispatch import receiver

from campaigns.files.photos.limits import CAMPAIGN_MB, MOST_IN_A_BATTLE
from campaigns.files.photos.pictures import Copies
from campaigns.models import Battle
from posses.core.acts import Act, service
from posses.core.signals import undone
from posses.models import JournalEntry, Member, Outing, Photo, Posse, World
from rules.engine.refusal import Refusal

_KIND = JournalEntry.Kind.PHOTO
Subject = Posse | Member | Battle


def bytes_stored(world: World) -> int:
    size = Sum(Length("thumbnail") + Length("picture"))
    return Photo.objects.filter(world=world).aggregate(size=size)["size"] or 0


def subjects_in(world: int, numbers: Iterable[int]) -> dict[int, Subject]:
    where = {"world": world, "number__in": list(numbers)}
    rows: list[Subject] = [
        *Posse.objects.filter(**where),
        *Member.objects.filter(**where).select_related("posse"),
        *Battle.objects.filter(**where),
    ]
    return {row.number: row for row in rows}


def name_of(subject: Subject) -> str:
    return subject.title if isinstance(subject, Battle) else subject.name


def _afresh(act: Act, number: int) -> Subject:
    subject = subjects_in(act.world.pk, [number]).get(number)
    if subject is None or (isinstance(subject, Member) and subject.void):
        raise Refusal("What that photo is of is no longer here.")
    return subject


def _record(act: Act, subject: Subject, text: str) -> JournalEntry:
    about = [subject.number]
    if isinstance(subject, Member):
        about.append(subject.posse.number)
    elif isinstance(subject, Battle):
        outings = Outing.objects.filter(world=act.world, battle=subject.number)
        about += outings.values_list("posse__number", flat=True)
    return act.record(_KIND, text, about)


def _store(act: Act, subject: Subject, copies: Copies) -> int:
    if bytes_stored(act.world) + sum(map(len, copies)) > CAMPAIGN_MB * 2**20:
        raise Refusal(
            f"A campaign holds {CAMPAIGN_MB} MB of photos, and this one has no room for that. "
            "Remove some under All photos, or ask a game master to."
        )
    photo = act.new(Photo, subject=subject.number, uploader=act.seat.user, **copies._asdict())
    photo.save(force_insert=True)
    return photo.number


@service
def add_photo(act: Act, number: int, copies: Copies) -> JournalEntry:
    """A posse's or a member's takes the place of the one that it had."""
    subject = _afresh(act, number)
    if isinstance(subject, Battle):
        if len(subject.photos) >= MOST_IN_A_BATTLE:
            raise Refusal(f"A battle holds {MOST_IN_A_BATTLE} photos. Remove one first.")
        subject.photos.append(_store(act, subject, copies))
        subject.save(update_fields=["photos"])
    else:
        (subject.posse if isinstance(subject, Member) else subject).require_active()
        Photo.objects.filter(world=act.world, number=subject.photo).delete()
        subject.photo = _store(act, subject, copies)
        subject.save(update_fields=["photo"])
    return _record(act, subject, f"{name_of(subject)} has a new photo.")


@service(allow_archived=True)
def remove_photo(act: Act, number: int) -> JournalEntry:
    """Nobody need restore a campaign to take a picture down."""
    for subject in delete_photos(act.world, number=number):
        return _record(act, subject, f"A photo of {name_of(subject)} was removed.")
    raise Refusal("That photo has been removed already.")


def delete_photos(world: World, **where: Any) -> list[Subject]:
    """Takes them off their subjects too, and returns those. Call it within a service."""
    photos: QuerySet[Photo] = Photo.objects.filter(world=world, **where)
    gone = dict(photos.values_list("number", "subject"))
    if not gone:
        return []
    photos.delete()
    subjects = list(subjects_in(world.pk, gone.values()).values())
    for subject in subjects:
        if isinstance(subject, Battle):
            subject.photos = [each for each in subject.photos if each not in gone]
            subject.save(update_fields=["photos"])
        else:
            subject.photo = 0
            subject.save(update_fields=["photo"])
    return subjects


def delete_orphans(world: World) -> None:
    """For a service that has deleted posses or battles."""
    photos = Photo.objects.filter(world=world)
    for model in (Posse, Member, Battle):
        photos = photos.exclude(subject__in=model.objects.filter(world=world).values("number"))
    photos.delete()


@receiver(undone)
def _delete_with_a_recruit(act: Act, entry: JournalEntry, **_: Any) -> None:
    """Nothing brings back a member whose joining was undone."""
    made = (note for note in entry.notes if "fields" not in note)
    if members := [note["number"] for note in made if note["model"] == Member._meta.label_lower]:
        delete_photos(act.world, subject__in=members)
