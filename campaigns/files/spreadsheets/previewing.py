"""An import's preview. Its form carries the sheet and the answers, so nothing is sent twice."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaigns.files.spreadsheets.cells import Reading
from campaigns.files.spreadsheets.forms import PreviewForm, SpreadsheetForm, source_in
from campaigns.files.spreadsheets.grid import Grid, Layout, grid_of
from campaigns.files.spreadsheets.posse_layout import GEAR_COLUMNS
from campaigns.files.spreadsheets.questions import NOTE, SKIP, Question, Questions
from campaigns.files.spreadsheets.sources import Source, source_of
from posses.core.acts import version_hash
from posses.core.previews import Changes
from posses.core.seats import Seat
from posses.core.submitting import Values, posted, submit
from rules.editing.faults import short
from rules.engine.refusal import Refusal
from rules.engine.words import counted, listed
from trailboss.web.idempotency import Done

_SALT = "campaigns.sheets.answers"
# Well under what a form may hold.
_MAX_CARRIED, _MAX_ANSWERS, _MAX_ANSWER, _MOST_ASKED = 4_000_000, 5000, 10_000, 30
_PREVIEW = "campaigns/files/spreadsheets/preview.html"


class Sheet(NamedTuple):
    """All that a preview is made from. It is JSON, for a form or a request to hold."""

    source: Source
    answers: dict[str, str]
    name: str = ""


class Plan(NamedTuple):
    readings: list[Reading]
    notes: list[str]
    changes: list[Changes]
    apply: Callable[[], Done]
    # What stands in the way, though the sheet has been read.
    problems: tuple[str, ...] = ()


Planner = Callable[[Grid, Sheet], Plan]


@dataclass
class Preview:
    sheet: Sheet
    questions: Questions
    grid: Grid | None = None
    plan: Plan | None = None
    problems: list[str] = field(default_factory=list)

    @property
    def seal(self) -> str:
        """Without the typed name, which is often typed just before the button is tapped."""
        return version_hash(self.plan and self.plan.readings)

    @property
    def cells(self) -> str:
        return signing.dumps(self.sheet, salt=_SALT, compress=True)

    @property
    def asked(self) -> list[Question]:
        """In the sheet's order. An answered one keeps its place, so that nothing moves."""
        later = {each.key for each in self.questions.open[_MOST_ASKED:]}
        return [each for key, each in self.questions.asked.items() if key not in later][-300:]

    @property
    def obstacles(self) -> list[str]:
        left = len(self.questions.open)
        return [*self.problems, *[f"Answer {counted(left, 'more question')} first."] * bool(left)]


def _offer_notes(grid: Grid) -> None:
    """A sheet whose names are strange to us has strange columns that matter, so it must say."""
    questions, key = grid.questions, "unused"
    if NOTE in grid.layout.column_roles and (unused := grid.unused):
        titles = listed(short(each.title) for each in unused[:12])
        asked = f"These rules have no use for {titles}. Unless kept, that is left out."
        questions.choose(key, asked, {NOTE: "Keep them as notes", SKIP: "Leave them out"})
        unarmed = not any(column in row.values for row in grid.body for column in GEAR_COLUMNS)
        if not (questions.has_unknown_names or (unarmed and len(unused) > 1)):
            questions.asked[key].is_open = False


def preview_of(sheet: Sheet, layout: Layout, plan_for: Planner) -> Preview:
    preview = Preview(sheet, Questions(sheet.answers))
    try:
        preview.grid = grid = grid_of(sheet.source, layout, preview.questions)
        preview.problems = list(dict.fromkeys(grid.problems))
        if grid.rows and not grid.problems:
            preview.plan = plan_for(grid, sheet)
            preview.problems += preview.plan.problems
            _offer_notes(grid)
    except Refusal as refusal:
        preview.problems += refusal.reasons
    return preview


def _answered(old: Mapping[str, str], sent: QueryDict) -> dict[str, str]:
    """A question and the grid may both hold one answer. The control that changed counts."""
    answers = dict(old)
    for name, values in sent.lists():
        key = name.removeprefix("answer-")
        for value in values if key != name and len(answers) < _MAX_ANSWERS else ():
            if value.strip() and value != old.get(key):
                answers[key[:80]] = value.replace("\0", "")[:_MAX_ANSWER]
    return answers


def _carried(sent: QueryDict) -> Sheet:
    """The signature is checked first, so only what passed the limits is ever unpacked."""
    try:
        source, answers, _ = signing.loads(str(sent["cells"]), salt=_SALT)
    except signing.BadSignature:
        raise Refusal("That preview is no longer good. Give the sheet again.") from None
    return Sheet(source, _answered(answers, sent))


class _NeedsPreview(Exception):
    def __init__(self, preview: Preview) -> None:
        self.preview = preview


def submit_spreadsheet(
    request: HttpRequest,
    seat: Seat | None,
    layout: Layout,
    plan_for: Planner,
    resumed: Sheet | None = None,
    **context: Any,
) -> HttpResponse:
    """`resumed` is a sheet that was sent before, to go on with."""
    sent, asks_name = request.POST, "Cash" in layout.columns
    form = PreviewForm(
        posted(request) if "name" in sent or "cells" in sent else None,
        asks_name=asks_name,
        name=resumed.name if resumed else "",
    )
    name = form.cleaned_data.get("name", "") if form.is_valid() else form.initial["name"]

    def look(sheet: Sheet) -> Preview:
        return preview_of(sheet._replace(name=name), layout, plan_for)

    def upload(values: Values) -> Done:
        preview = look(
            _carried(sent) if "cells" in sent else Sheet(source_of(source_in(values)), {})
        )
        if preview.grid is None and not preview.questions.asked and "cells" not in sent:
            raise Refusal(*preview.problems)
        if len(preview.cells) > _MAX_CARRIED:
            raise Refusal("That sheet holds too much text to import. Shorten its longest cells.")
        raise _NeedsPreview(preview)

    try:
        if resumed and request.method != "POST":
            raise _NeedsPreview(look(resumed))
        first, template = (
            SpreadsheetForm(posted(request), request.FILES or None),
            "campaigns/files/spreadsheets/import.html",
        )
        return submit(request, seat, first, upload, draft=True, template=template, **context)
    except _NeedsPreview as needed:
        preview = needed.preview

    def apply(_: Values) -> Done:
        if preview.obstacles or preview.plan is None:
            raise Refusal(*preview.obstacles)
        if preview.seal != sent.get("seal"):
            raise Refusal("Nothing was applied, as the preview has changed. Look it over again.")
        return preview.plan.apply()

    context["preview"] = preview
    if "cells" in sent and "look" not in sent:
        response = submit(request, seat, form, apply, template=_PREVIEW, **context)
    else:
        response = render(request, _PREVIEW, {"seat": seat, "form": form, **context})
    if "cells" not in sent:
        response["HX-Reswap"] = "outerHTML show:window:top"
    return response
