"""Who may see a photo from outside its campaign, and who may remove one. Every member sees all."""

from campaigns.files.photos.services import Subject, subjects_in
from campaigns.models import Battle
from campaigns.models.sharing import ShareLink
from posses.core.seats import Seat
from posses.models import FOUGHT, Member, Photo


def link_may_see(link: ShareLink, number: int) -> bool:
    """Whether one of the link's pages shows the photo of that number."""
    photos = Photo.objects.filter(world=link.world_id, number=number)
    subjects = subjects_in(link.world_id, photos.values_list("subject", flat=True))
    return any(_shows(link, subject) for subject in subjects.values())


def _shows(link: ShareLink, subject: Subject) -> bool:
    # A gazette's link has an address of its own for the photos in that issue.
    if link.night_id:
        return False
    if isinstance(subject, Battle):
        return not link.posse_id and subject.status in FOUGHT
    if isinstance(subject, Member):
        return link.posse_id in (None, subject.posse_id) and not (subject.void or subject.left_on)
    return link.posse_id in (None, subject.pk)


def may_remove(seat: Seat, uploader: int | None, subject: Subject) -> bool:
    """So may a posse's owner, who could replace it anyway."""
    if seat.is_game_master or uploader == seat.user.pk:
        return True
    if isinstance(subject, Battle):
        return False
    return seat.keeps(subject.posse if isinstance(subject, Member) else subject)
