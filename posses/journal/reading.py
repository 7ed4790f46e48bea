from collections.abc import Iterable

from django.db.models import QuerySet

from posses.models import JournalEntry, Mention, World


def entries_of(world: World, subjects: Iterable[int] = ()) -> QuerySet[JournalEntry]:
    """Newest first: those that mention every one of these posses, members and battles."""
    entries = JournalEntry.objects.filter(world=world)
    for subject in subjects:
        mentions = Mention.objects.filter(world=world, subject=subject)
        entries = entries.filter(pk__in=mentions.values("entry"))
    return entries.select_related("actor", "person", "undoing").order_by("-number")
