"""The two steps of an import. The preview's form carries the cells, so nothing is stored."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.files.spreadsheets.cells import Reading
from campaigns.files.spreadsheets.forms import SpreadsheetForm, source_in
from campaigns.files.spreadsheets.tables import Layout, Spreadsheet, read_table
from posses.core.acts import version_hash
from posses.core.previews import Changes
from posses.core.seats import Seat
from posses.core.submitting import Values, posted, submit
from rules.engine.refusal import Refusal
from trailboss.web.idempotency import Done

_SALT = "campaigns.sheets"
# Well under what a form may hold.
_MAX_CARRIED = 2_000_000


class Plan(NamedTuple):
    readings: list[Reading]
    notes: list[str]
    changes: list[Changes]
    apply: Callable[[], Done]


class _NeedsPreview(Exception):
    def __init__(self, **shown: Any) -> None:
        self.shown = shown


def _packed(table: Spreadsheet) -> str:
    packed = signing.dumps(table, salt=_SALT, compress=True)
    if len(packed) > _MAX_CARRIED:
        raise Refusal("That sheet holds too much text to import. Shorten its longest cells.")
    return packed


def _unpacked(packed: str) -> Spreadsheet:
    """The signature is checked first, so only what passed the limits is ever unpacked."""
    try:
        rows, notes = signing.loads(packed, salt=_SALT)
    except signing.BadSignature:
        raise Refusal("That preview is no longer good. Give the sheet again.") from None
    return Spreadsheet([(number, cells) for number, cells in rows], notes)


def submit_spreadsheet(
    request: HttpRequest,
    seat: Seat | None,
    kind: type[SpreadsheetForm],
    layout: Layout,
    plan_for: Callable[[Spreadsheet, Values], Plan],
    **context: Any,
) -> HttpResponse:
    carried = request.POST.get("cells")

    def step(values: Values) -> Done:
        table = _unpacked(carried) if carried else read_table(source_in(values), layout)
        try:
            plan = plan_for(table, values)
        except Refusal as refusal:
            # A column that was not read is often the cause.
            raise Refusal(*refusal.reasons, *table.notes, field=refusal.field) from None
        seal = version_hash(plan.readings, plan.changes)
        if carried and seal == request.POST.get("seal"):
            return plan.apply()
        kept = {"cells": _packed(table), "seal": seal, "name": values.get("name", "")}
        raise _NeedsPreview(
            plan=plan, notes=table.notes + plan.notes, kept=kept, outdated=bool(carried)
        )

    form = kind(posted(request), request.FILES or None)
    try:
        return submit(
            request,
            seat,
            form,
            step,
            draft=not carried,
            template="campaigns/files/spreadsheets/import.html",
            **context,
        )
    except _NeedsPreview as preview:
        response = render(
            request,
            "campaigns/files/spreadsheets/preview.html",
            {"seat": seat, **context, **preview.shown},
        )
    response["HX-Reswap"] = "outerHTML show:window:top"
    return response
