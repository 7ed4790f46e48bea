"""Importing a posse or a weapon list."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.club.house_rules.drafts import draft_of
from campaigns.club.seats import campaign_of
from campaigns.files.spreadsheets import posse_layout, posse_reading, services, weapon_list
from campaigns.files.spreadsheets.forms import PosseSpreadsheetForm, SpreadsheetForm
from campaigns.files.spreadsheets.previewing import Plan, submit_spreadsheet
from campaigns.files.spreadsheets.tables import Spreadsheet
from campaigns.seasons.arrivals import ask_from_spreadsheet
from posses.arrivals.admitting import admit
from posses.arrivals.fitting import fit
from posses.core.previews import Changes, rehearse
from posses.core.seats import Seat, game_master, seated
from posses.core.submitting import Values
from posses.models import JournalEntry
from rules.engine.rulebook import default_rules
from trailboss.accounts.access import user_of
from trailboss.web.idempotency import Done

_POSSE = "One row for the posse and its cash, and one for each character and dinomount."


def _arrived(entry: JournalEntry) -> Done:
    return Done(entry.text, reverse("roster", args=[entry.world_id, entry.data["posse"]]))


@seated
def posse(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)

    def plan(table: Spreadsheet, values: Values) -> Plan:
        arrival, readings, notes = posse_reading.read_posse(table, seat.world.rules, values["name"])
        changes = rehearse(lambda: admit(seat, arrival, seat.user)).data["changes"]

        def apply() -> Done:
            if seat.is_game_master:
                return _arrived(admit(seat, arrival, seat.user))
            return Done(ask_from_spreadsheet(seat, arrival).text, seat.url_to("arrivals"))

        return Plan(readings, notes, changes[:2], apply)

    return submit_spreadsheet(
        request,
        seat,
        PosseSpreadsheetForm,
        posse_layout.LAYOUT,
        plan,
        home=seat.url_to("posses"),
        title="Import a posse",
        lead=_POSSE + " The game master lets it in." * (not seat.is_game_master),
        blank=reverse("posse_template"),
        confirm="Let it in" if seat.is_game_master else "Ask the game master",
        section="posses",
    )


@login_required
def lone_posse(request: HttpRequest) -> HttpResponse:
    user, rules = user_of(request), default_rules()

    def plan(table: Spreadsheet, values: Values) -> Plan:
        arrival, readings, notes = posse_reading.read_posse(table, rules, values["name"])
        lines = fit(rules, arrival)[1]
        changes = [Changes(title="Under these rules", lines=lines, highlights=lines)] * bool(lines)
        return Plan(
            readings, notes, changes, lambda: _arrived(services.admit_alone(user, rules, arrival))
        )

    return submit_spreadsheet(
        request,
        None,
        PosseSpreadsheetForm,
        posse_layout.LAYOUT,
        plan,
        home=reverse("found_alone"),
        title="Import a posse",
        lead=f"{_POSSE} It will stand alone, under the standard rules.",
        blank=reverse("posse_template"),
        confirm="Import it",
    )


@game_master
def weapons(request: HttpRequest, seat: Seat) -> HttpResponse:
    def plan(table: Spreadsheet, _: Values) -> Plan:
        read = weapon_list.read_weapons(table, draft_of(seat.world).data["weapons"])
        notes = [*read.notes, "Weapons and columns that the sheet lacks stay as they are."]
        return Plan(
            read.readings,
            notes,
            [],
            lambda: Done(services.draft_weapons(seat, table), seat.url_to("rules_draft")),
        )

    return submit_spreadsheet(
        request,
        seat,
        SpreadsheetForm,
        weapon_list.LAYOUT,
        plan,
        home=seat.url_to("house_rules"),
        title="Import a weapon list",
        lead="One row for each weapon. They go into the draft of the house rules.",
        blank=reverse("weapons_template"),
        confirm="Put them in the draft",
        section="rules",
    )
