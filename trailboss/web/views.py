from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static

from trailboss.models import User


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except Error:
        return HttpResponse("the database does not answer\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for this address when they show a download or JSON."""
    return redirect(static("art/favicon.ico"))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "trailboss/web/errors/stale_form.html", status=403)
