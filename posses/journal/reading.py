from collections.abc import Iterable

from django.db.models import QuerySet

from posses.models import JournalEntry, Mention, World

ENTRIES = JournalEntry.objects.select_related("actor", "person", "undoing").order_by("-number")


def entries_of(world: World, subjects: Iterable[int] = ()) -> QuerySet[JournalEntry]:
    """Newest first: those that mention every one of these posses, members and battles."""
    entries = ENTRIES.filter(world=world)
    for subject in subjects:
        mentions = Mention.objects.filter(world=world, subject=subject)
        entries = entries.filter(pk__in=mentions.values("entry"))
    return entries
