"""What every view that changes something does: validate, call one service once, and reply."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from posses.core.acts import Stale, Unchanged
from posses.core.previews import Unconfirmed, perform, preview_hash, rehearse, unanswered
from posses.core.seats import Seat
from posses.models import JournalEntry
from rules.engine.refusal import Refusal
from rules.fields import add_refusal
from trailboss.web.forms import Form
from trailboss.web.htmx import go_to, is_htmx, page_behind, sent_from_elsewhere
from trailboss.web.idempotency import Done, KeyUsed, run_once

Values = dict[str, Any]
Action = Callable[[Values], JournalEntry | Done]

_CONFIRM = (
    "This form was already sent with other values, so nothing was done this time. "
    "Check it, and send it again if you mean it."
)


class EditForm(Form):
    """Carries a version of the values that it was opened with."""

    was = forms.CharField(widget=forms.HiddenInput, max_length=40)


class _Invalid(Exception):
    pass


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def done(entry: JournalEntry, url: str = "") -> Done:
    text = f"{entry.text} {entry.person}." if entry.person else entry.text
    undoable = entry.is_reversible and not entry.mends
    return Done(text, url, entry.undo_url if undoable else "")


def answers_in(request: HttpRequest) -> dict[str, str]:
    """What has been answered to a preview's questions. The last word on each counts."""
    given = (each.rpartition("=") for each in request.POST.getlist("answer"))
    return {key: choice for key, _, choice in given if choice in ("new", "existing")}


def submit(
    request: HttpRequest,
    seat: Seat | None,
    form: forms.BaseForm,
    action: Action,
    *,
    home: str,
    onward: str = "",
    draft: bool = False,
    template: str = "trailboss/web/form_page.html",
    page: Callable[[], Values] = dict,
    **context: Any,
) -> HttpResponse:
    """`home` is the page that the form belongs to. A draft needs no key.

    Success leads `onward`; without that, a form that is part of a larger page stays on it, and
    one that is its own page goes home. `page` adds context that is only worth loading to show it.
    """
    stay = page_behind(request) if sent_from_elsewhere(request) else home

    def act() -> Done:
        if not form.is_valid():
            raise _Invalid
        outcome = action(form.cleaned_data)
        return outcome if isinstance(outcome, Done) else done(outcome)

    if request.method == "POST" and (outcome := _attempt(request, form, act, draft=draft)):
        if outcome.message:
            messages.success(request, outcome.message, extra_tags=outcome.undo_url)
        return go_to(request, outcome.url or onward or stay)
    one_tap = template == "trailboss/web/form_page.html" and not form.visible_fields()
    if one_tap or (is_htmx(request) and sent_from_elsewhere(request)):
        _toast_errors(request, form)
        return go_to(request, stay)
    context = {"seat": seat, "form": form, "home": home, **context}
    return render(request, template, {**page(), **context}, status=422 if form.errors else 200)


def tap(
    request: HttpRequest,
    seat: Seat,
    action: Callable[[], JournalEntry | Done],
    home: str,
    onward: str = "",
) -> HttpResponse:
    """A button with no values of its own."""
    return submit(
        request, seat, Form(posted(request)), lambda _: action(), home=home, onward=onward
    )


def submit_previewed(
    request: HttpRequest,
    seat: Seat,
    form: forms.BaseForm,
    action: Callable[[Values], JournalEntry],
    *,
    home: str,
    title: str,
    confirm: str,
    onward: str = "",
    **context: Any,
) -> HttpResponse:
    """The first POST shows what would change, and the second applies just that."""
    seal = request.POST.get("seal")

    def step(values: Values) -> JournalEntry:
        if seal is None:
            raise Unconfirmed(rehearse(lambda: action(values)))
        return perform(lambda: action(values), seal)

    context = {"home": home, "title": title, "verb": "Preview", **context}
    try:
        return submit(
            request, seat, form, step, onward=onward or home, draft=seal is None, **context
        )
    except Unconfirmed as preview:
        entry = preview.entry
    kept = [
        (name, value)
        for name, values in request.POST.lists()
        if name not in ("csrfmiddlewaretoken", "once", "back", "seal")
        for value in values
    ]
    shown = {
        "entry": entry,
        "seal": preview_hash(entry),
        "kept": kept,
        "outdated": seal not in (None, preview_hash(entry)),
        "unanswered": unanswered(entry),
    }
    response = render(
        request, "posses/core/preview.html", {"seat": seat, **context, **shown, "confirm": confirm}
    )
    # Answering one of its questions redraws a preview where it stands.
    if seal is not None or "answer" not in request.POST:
        response["HX-Reswap"] = "outerHTML show:window:top"
    return response


def _attempt(
    request: HttpRequest, form: forms.BaseForm, act: Callable[[], Done], *, draft: bool
) -> Done | None:
    try:
        return act() if draft else run_once(request, act)
    except _Invalid:
        pass
    except KeyUsed:
        form.add_error(None, _CONFIRM)
    except Unchanged as unchanged:
        return Done(str(unchanged))
    except Refusal as refusal:
        add_refusal(form, refusal)
        if isinstance(refusal, Stale):
            form.data = request.POST.copy()
            form.data["was"] = refusal.version_hash
    return None


def _toast_errors(request: HttpRequest, form: forms.BaseForm) -> None:
    reasons = [
        "This page was out of date, so nothing was changed. Try again."
        if name in form.fields and form[name].is_hidden
        else str(error)
        for name, errors in form.errors.items()
        for error in errors
    ]
    if reasons:
        messages.error(request, " ".join(dict.fromkeys(reasons)))
