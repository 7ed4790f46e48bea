"""Ends each read-only link whose maker has left its campaign, or may no longer make it."""

from typing import Any

from django.db import migrations


def end_orphaned_links(apps: Any, editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias)

    made = rows("posses.JournalEntry").filter(text__endswith=" has a new read-only link.")
    for link in rows("campaigns.ShareLink").exclude(world__campaign=None).select_related("posse"):
        entries = made.filter(world=link.world_id, kind="posse" if link.posse else "campaign")
        if link.posse:
            entries = entries.filter(mentions__subject=link.posse.number)
        if entry := entries.order_by("number").last():
            seat = rows("campaigns.Membership").filter(campaign=link.world_id, user=entry.actor_id)
            owns = link.posse and link.posse.owner_id == entry.actor_id
            if not (seat if owns else seat.filter(game_master=True)).exists():
                link.delete()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_pending_import"), ("posses", "0003_time_zone")]

    operations = [migrations.RunPython(end_orphaned_links, migrations.RunPython.noop)]
