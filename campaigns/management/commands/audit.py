from typing import Any

from django.core.management import CommandError

from campaigns.audit import audit_world
from posses.models import Posse, World
from rules.engine.words import counted
from trailboss.management.base import SiteCommand


class Command(SiteCommand):
    help = "Work out every posse again from its facts, and fail if anything stored disagrees."

    def handle(self, *args: Any, **options: Any) -> None:
        faults = [
            f"/play/{world}/ {fault}"
            for world in World.objects.values_list("pk", flat=True)
            for fault in audit_world(world)
        ]
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"The audit found {counted(len(faults), 'disagreement')}.")
        self.stdout.write(f"Checked {counted(Posse.objects.count(), 'posse')}: everything agrees.")
