"""Applying a spreadsheet that has been read."""

from django.db import transaction

from campaigns.club.house_rules.drafts import draft_of, store_part
from campaigns.club.services import new_world
from posses.arrivals.admitting import admit
from posses.arrivals.arrival import Arrival
from posses.core.acts import Act, service
from posses.models import JournalEntry
from rules.editing.shape import Data
from rules.engine.rulebook import Rules
from rules.engine.words import counted
from trailboss.models import User


@transaction.atomic
def admit_alone(user: User, rules: Rules, arrival: Arrival) -> JournalEntry:
    return admit(new_world(user, arrival.name, rules, None), arrival, user)


@service
def draft_weapons(act: Act, changed: Data) -> str:
    draft = draft_of(act.world)
    if changed:
        store_part(act, draft, "weapons", draft.data["weapons"] | changed)
    return f"The sheet is in the draft, with {counted(len(changed), 'weapon')} new or changed."
