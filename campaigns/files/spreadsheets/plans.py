"""What a sheet would do: bring a posse, or change the draft's weapons."""

from django.urls import reverse

from campaigns.club.house_rules.drafts import draft_of
from campaigns.files.spreadsheets import services
from campaigns.files.spreadsheets.grid import Grid
from campaigns.files.spreadsheets.posse_reading import ReadPosse, read_posse
from campaigns.files.spreadsheets.posse_roles import sort_rows
from campaigns.files.spreadsheets.previewing import Plan, Sheet
from campaigns.files.spreadsheets.weapon_list import read_weapons
from campaigns.seasons.arrivals import ask_from_spreadsheet
from posses.arrivals.admitting import admit
from posses.arrivals.arrival import Arrival
from posses.arrivals.fitting import fit
from posses.core.previews import Changes, rehearse
from posses.core.seats import Seat
from posses.models import JournalEntry
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules, default_rules
from rules.engine.words import listed
from trailboss.models import User
from trailboss.web.idempotency import Done

_NAMELESS = "Type a name for the posse."


def _arrived(entry: JournalEntry) -> Done:
    return Done(entry.text, reverse("roster", args=[entry.world_id, entry.data["posse"]]))


def _read(grid: Grid, rules: Rules, sheet: Sheet) -> ReadPosse:
    sort_rows(grid, rules)
    return read_posse(grid, rules, sheet.name)


def as_read(rules: Rules, grid: Grid, sheet: Sheet) -> Plan:
    """For the game master to see what the player saw."""
    _, readings, notes = _read(grid, rules, sheet)
    return Plan(readings, notes, [], Done)


def _fitted(rules: Rules, arrival: Arrival) -> list[Changes]:
    lines = fit(rules, arrival)[1]
    return [Changes(title="Under these rules", lines=lines, highlights=lines)] * bool(lines)


def for_campaign(seat: Seat, grid: Grid, sheet: Sheet, *, only_opened: bool = False) -> Plan:
    """A page that is only opened may not write, and so cannot rehearse."""
    arrival, readings, notes = _read(grid, seat.world.rules, sheet)
    changes, problems = list[Changes](), () if arrival.name else (_NAMELESS,)
    try:
        if not (problems or grid.questions.open):
            changes = (
                _fitted(seat.world.rules, arrival)
                if only_opened
                else rehearse(lambda: admit(seat, arrival, seat.user)).data["changes"][:2]
            )
    except Refusal as refusal:
        return Plan(readings, notes, [], Done, tuple(refusal.reasons))

    def apply() -> Done:
        if seat.is_game_master:
            return _arrived(admit(seat, arrival, seat.user))
        return Done(ask_from_spreadsheet(seat, arrival, list(sheet)).text, seat.url_to("arrivals"))

    return Plan(readings, notes, changes, apply, problems)


def for_lone_posse(user: User, grid: Grid, sheet: Sheet) -> Plan:
    rules = default_rules()
    arrival, readings, notes = _read(grid, rules, sheet)
    return Plan(
        readings,
        notes,
        _fitted(rules, arrival),
        lambda: _arrived(services.admit_alone(user, rules, arrival)),
        () if arrival.name else (_NAMELESS,),
    )


def for_weapons(seat: Seat, grid: Grid, sheet: Sheet) -> Plan:
    before = draft_of(seat.world).data["weapons"]
    read = read_weapons(grid, before)
    unread = listed(each.title for each in grid.unused[:12])
    changed = {slug: each for slug, each in read.table.items() if each != before.get(slug)}
    return Plan(
        read.readings,
        [
            "Other weapons, and whatever the sheet leaves blank, stay as they are.",
            *[f"Not read: {unread}."] * bool(unread),
        ],
        [],
        lambda: Done(services.draft_weapons(seat, changed), seat.url_to("rules_draft")),
    )
