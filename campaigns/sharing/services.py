import secrets

from campaigns.models.sharing import ShareLink
from posses.acts import Act, housekeeping
from posses.models import JournalEntry, Posse

_TOKEN_BYTES = 18


@housekeeping
def set_link(act: Act, posse: Posse | None, *, on: bool) -> JournalEntry:
    """For a posse, or without one the campaign. An archived one can be shared or hidden too."""
    ShareLink.objects.filter(world=act.world, posse=posse).delete()
    name = posse.name if posse else "The campaign"
    if on:
        ShareLink.objects.create(
            world=act.world, posse=posse, token=secrets.token_urlsafe(_TOKEN_BYTES)
        )
    text = f"{name} has a new read-only link." if on else f"{name} no longer has a read-only link."
    return act.record(
        JournalEntry.Kind.POSSE if posse else JournalEntry.Kind.CAMPAIGN, text, [posse]
    )
