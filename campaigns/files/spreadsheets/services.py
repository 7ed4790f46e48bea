"""Applying a spreadsheet that has been read."""

from django.db import transaction

from campaigns.club.house_rules.drafts import draft_of, store_part
from campaigns.club.services import new_world
from campaigns.files.spreadsheets.tables import Spreadsheet
from campaigns.files.spreadsheets.weapon_list import read_weapons
from posses.arrivals.admitting import admit
from posses.arrivals.arrival import Arrival
from posses.core.acts import Act, service
from posses.models import JournalEntry
from rules.engine.rulebook import Rules
from rules.engine.words import counted
from trailboss.models import User


@transaction.atomic
def admit_alone(user: User, rules: Rules, arrival: Arrival) -> JournalEntry:
    return admit(new_world(user, arrival.name, rules, None), arrival, user)


@service
def draft_weapons(act: Act, spreadsheet: Spreadsheet) -> str:
    draft = draft_of(act.world)
    before = draft.data["weapons"]
    table = read_weapons(spreadsheet, before).table
    changed = sum(each != before.get(slug) for slug, each in table.items())
    if changed:
        store_part(act, draft, "weapons", table)
    return f"The sheet is in the draft, with {counted(changed, 'weapon')} new or changed."
