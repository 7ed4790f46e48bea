"""The game master's editor."""

from collections import Counter
from collections.abc import Callable, Container
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.club.house_rules import drafts
from posses.core.seats import Seat, game_master
from posses.core.submitting import EditForm, Values, posted, submit
from rules.editing.differences import by_part, summary
from rules.editing.injury_forms import GridForm, LinesForm, in_order
from rules.editing.lineage import slug_of
from rules.editing.reading import MAX_BYTES, TOO_BIG, read_rules
from rules.editing.schema_form import SchemaForm
from rules.editing.shape import (
    INJURY_TABLES,
    ROLLED_TABLES,
    SECTIONS,
    TABLES,
    Data,
    live,
    substance,
    title_of,
)
from rules.editing.typed_effects import examples
from rules.engine.drawing import Drawing, drawing_of
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.scenarios import faces_of
from rules.engine.schema.scenarios import Deployment, Objective
from rules.engine.words import counted
from trailboss.web.forms import Upload
from trailboss.web.idempotency import Done


class UploadForm(EditForm):
    file = Upload(
        "The rulebook",
        MAX_BYTES,
        TOO_BIG,
        allow_empty_file=True,
        help_text="A TOML file of up to 1 MB.",
    )

    def clean_file(self) -> Rules:
        try:
            return read_rules(self.cleaned_data["file"].read())
        except Refusal as refusal:
            raise forms.ValidationError(list(refusal.reasons)) from None


def _title(part: str, among: Container[str]) -> str:
    if part not in among:
        raise Http404
    return title_of(Rules, part)


def _save(
    request: HttpRequest,
    seat: Seat,
    form: forms.BaseForm,
    action: Callable[[Values], str],
    template: str = "campaigns/club/house_rules/form.html",
    **context: Any,
) -> HttpResponse:
    options = {
        "home": seat.url_to("rules_draft"),
        "section": "rules",
        "template": template,
        **context,
    }
    return submit(request, seat, form, lambda values: Done(action(values)), **options)


@game_master
def contents(request: HttpRequest, seat: Seat) -> HttpResponse:
    draft = drafts.draft_of(seat.world)
    edits = Counter(each.part for each in draft.differences)
    context = {
        "seat": seat,
        "section": "rules",
        "title": "The draft",
        "draft": draft,
        "changed": by_part(draft.differences),
        "sections": [(part, title_of(Rules, part), edits[part]) for part in SECTIONS],
        "tables": [
            (part, title_of(Rules, part), edits[part], len(live(draft.data[part])))
            for part in TABLES
        ],
        "injury_tables": INJURY_TABLES,
    }
    return render(request, "campaigns/club/house_rules/draft.html", context)


@game_master
def section(request: HttpRequest, seat: Seat, part: str) -> HttpResponse:
    title, draft = _title(part, SECTIONS), drafts.draft_of(seat.world)
    value, was = draft.data[part], draft.version_hash(part)
    form = SchemaForm(posted(request), SECTIONS[part], value, draft.data, was)
    return _save(
        request, seat, form, lambda values: drafts.save_section(seat, part, **values), title=title
    )


def _about(part: str, entry: Data) -> str:
    return entry.get("story") or entry.get("text") or summary(TABLES[part], entry)


@game_master
def table(request: HttpRequest, seat: Seat, part: str) -> HttpResponse:
    title, draft = _title(part, TABLES), drafts.draft_of(seat.world)
    entries = draft.data[part]
    marks = {each.key: each.kind for each in draft.differences if each.part == part}
    shown = in_order(entries) if part in INJURY_TABLES else live(entries)
    faces = faces_of(list(shown)) if part in ROLLED_TABLES else {}
    context = {
        "seat": seat,
        "section": "rules",
        "title": title,
        "part": part,
        "draft": draft,
        "is_injuries": part in INJURY_TABLES,
        "rows": [
            (slug, entry["name"], _about(part, entry), marks.get(slug), faces.get(slug))
            for slug, entry in shown.items()
        ],
        "retired": [(slug, entry["name"]) for slug, entry in entries.items() if slug not in shown],
    }
    return render(request, "campaigns/club/house_rules/table.html", context)


def _drawing(part: str, entry: Data) -> Drawing | None:
    """An entry's zones or spots, which are hard to picture from their figures."""
    if part == "deployments" and entry.get("zones"):
        return drawing_of(Deployment.model_validate(entry | {"name": part}))
    if part == "objectives" and entry.get("spots"):
        return drawing_of(None, Objective.model_validate(entry | {"name": part}))
    return None


@game_master
def entry(request: HttpRequest, seat: Seat, part: str, slug: str = "") -> HttpResponse:
    title, draft = _title(part, TABLES), drafts.draft_of(seat.world)
    value = draft.data[part].get(slug, {})
    # What was typed for an entry that has since been removed is still worth keeping.
    if slug and not value and (request.method != "POST" or slug != slug_of(slug)):
        raise Http404
    was = draft.version_hash(part, slug) if slug else "new"
    like = draft.data[part].get(request.GET.get("like"), {})
    initial = value if slug else substance(like) | {"name": ""}
    return _save(
        request,
        seat,
        SchemaForm(posted(request), TABLES[part], initial, draft.data, was),
        lambda values: drafts.save_entry(seat, part, slug, **values),
        home=seat.url_to("draft_table", part),
        title=value.get("name") or f"{title}: add one",
        removal=value
        and not value.get("retired")
        and seat.url_to("draft_remove_entry", part, slug),
        copy=f"{seat.url_to('draft_new_entry', part)}?like={slug}",
        drawing=_drawing(part, initial),
        is_published=slug in draft.published[part],
        was=was,
    )


@game_master
def remove(request: HttpRequest, seat: Seat, part: str, slug: str) -> HttpResponse:
    _title(part, TABLES)
    home = seat.url_to("draft_table", part)
    return _save(
        request,
        seat,
        EditForm(posted(request)),
        lambda values: drafts.remove_entry(seat, part, slug, **values),
        home=home,
        onward=home,
        template="trailboss/web/form_page.html",
    )


@game_master
def injuries(request: HttpRequest, seat: Seat, part: str, *, as_lines: bool) -> HttpResponse:
    title, draft = _title(part, INJURY_TABLES), drafts.draft_of(seat.world)
    kind = LinesForm if as_lines else GridForm
    return _save(
        request,
        seat,
        kind(posted(request), draft.data[part], draft.version_hash(part)),
        lambda values: drafts.save_table(seat, part, **values),
        template="campaigns/club/house_rules/injuries.html",
        title=title,
        part=part,
        as_lines=as_lines,
        page=lambda: {
            "examples": examples(),
            "faults": [each for each in draft.verdict.faults if each.startswith(title)],
        },
    )


@game_master
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    draft = drafts.draft_of(seat.world)
    lead = "The file becomes the draft, and nothing changes until you publish it."
    if draft.differences:
        lead += f" It replaces the {counted(len(draft.differences), 'change')} now in the draft."
    return _save(
        request,
        seat,
        UploadForm(posted(request), request.FILES or None, initial={"was": draft.version_hash()}),
        lambda values: drafts.replace_draft(seat, values["file"], values["was"]),
        template="trailboss/web/form_page.html",
        title="Upload a rulebook",
        lead=lead,
        verb="Upload",
    )


@game_master
def discard(request: HttpRequest, seat: Seat) -> HttpResponse:
    draft = drafts.draft_of(seat.world)
    return _save(
        request,
        seat,
        EditForm(posted(request), initial={"was": draft.version_hash()}),
        lambda values: drafts.replace_draft(seat, None, **values),
        template="campaigns/club/house_rules/discard.html",
        title="Discard the draft",
        changed=by_part(draft.differences),
        verb="Discard it",
    )
