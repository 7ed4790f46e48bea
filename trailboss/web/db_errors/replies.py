"""The reply to a request that failed. It needs no database and no session."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from trailboss.web.db_errors.causes import Cause, cause_of
from trailboss.web.db_errors.writes import Outcome, Writes
from trailboss.web.htmx import page_behind

_HEADINGS = {
    None: "This page cannot be shown",
    Outcome.NOT_SAVED: "That was not saved",
    Outcome.UNSURE: "That may not have been saved",
    Outcome.SAVED: "That was saved",
}
_SAFE = "What you typed is kept, and trying again is safe."
_TOLD = {
    None: "{cause}, so this page cannot be shown. {remedy} Nothing that was saved is lost.",
    Outcome.NOT_SAVED: "{cause}, so that was not saved. {remedy} " + _SAFE,
    Outcome.UNSURE: "{cause}, so that may not have been saved. {remedy} " + _SAFE,
    Outcome.SAVED: "That was saved, but its page cannot be shown. {cause}. Nothing is done twice.",
}
_PASSWORDS = {
    "old_password": ("Old password", "current-password"),
    "new_password1": ("New password", "new-password"),
    "new_password2": ("New password, once more", "new-password"),
}
_NOT_TYPED = ("csrfmiddlewaretoken", "once", "back", "was", "seal", "next")


def error_reply(request: HttpRequest, cause: Cause) -> HttpResponse:
    writes: Writes = getattr(request, "writes", None) or Writes()
    outcome = writes.outcome(cause) if request.method == "POST" else None
    told = _TOLD[outcome].format(cause=cause.words, remedy=cause.remedy)
    # A page with JavaScript stays as it is, and shows this header in a toast.
    headers = {"X-Error-Message": told, "Cache-Control": "no-store", "Retry-After": "10"}
    context = {"heading": _HEADINGS[outcome], "told": told, "why": f"{cause.words}. {cause.remedy}"}
    # Signing in renews the token, and the form on this page holds the one that was sent.
    request.META["CSRF_COOKIE_NEEDS_UPDATE"] = False
    page = render_to_string("trailboss/web/errors/failure.html", context | _form(request, outcome))
    return HttpResponse(page, status=500 if cause is Cause.BUG else 503, headers=headers)


def _form(request: HttpRequest, outcome: Outcome | None) -> dict[str, object]:
    """What it takes to send the same form again."""
    if outcome is None:
        return {"query": request.META.get("QUERY_STRING", "")}
    try:
        sent = [(name, value) for name, values in request.POST.lists() for value in values]
        files = [(name, str(file)) for name, file in request.FILES.items()]
    except Exception:  # The failure may have been in reading the form.
        sent = []
    if "csrfmiddlewaretoken" not in dict(sent):
        return {"unread": True}
    kept = [(name, value) for name, value in sent if "password" not in name]
    passwords = [
        (name, *_PASSWORDS.get(name, ("Password", "current-password")))
        for name, _ in sent
        if "password" in name
    ]
    return {
        "kept": kept,
        "typed": [(name, value) for name, value in kept if value and name not in _NOT_TYPED],
        "passwords": passwords,
        "files": files,
        "behind": page_behind(request),
        "saved": outcome is Outcome.SAVED,
        # Accounts' forms carry no key, and save in more than one step.
        "may_sign_in": bool(passwords) and outcome is Outcome.UNSURE,
    }


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500, which also gets what fails outside a view."""
    cause = cause_of(sys.exception())
    if cause is Cause.BUG and request.method != "POST":
        return defaults.server_error(request)
    return error_reply(request, cause)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's handler400. A session that cannot be saved is reported as a bad request."""
    cause = cause_of(exception)
    if cause is Cause.BUG:
        return defaults.bad_request(request, exception)
    return error_reply(request, cause)
