from typing import Any

from django.core.management import CommandError
from django.urls import reverse

from campaigns.front.audit import audit_figures
from campaigns.frontier.audit import audit_world
from posses.core.audit import left_to_mend
from posses.models import Posse, World
from rules.engine.words import counted
from trailboss.management.base import SiteCommand


class Command(SiteCommand):
    help = "Work out every posse again from its facts, and fail if anything stored disagrees."

    def handle(self, *args: Any, **options: Any) -> None:
        worlds = World.objects.filter(pending_import=None).order_by("pk")
        faults = warnings = 0
        for world in worlds:
            found = audit_world(world.pk) or audit_figures(world.pk)
            to_mend = [] if found else [f"To mend: {each}" for each in left_to_mend(world)]
            faults, warnings = faults + len(found), warnings + len(to_mend)
            for line in (*found, *to_mend):
                self.stdout.write(f"{reverse('campaign', args=[world.pk])} {line}")
        if faults:
            raise CommandError(f"The audit found {counted(faults, 'disagreement')}.")
        posses = Posse.objects.filter(world__in=worlds).count()
        self.stdout.write(f"Checked {counted(posses, 'posse')}: everything agrees.")
        if warnings:
            self.stdout.write(f"Their rosters show {counted(warnings, 'thing')} to mend.")
