from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string

from trailboss.accounts.access import SESSION_BACKEND
from trailboss.accounts.forms import NAME_TAKEN, SignUpForm
from trailboss.accounts.limits import SIGN_UPS, TooMany, address_of
from trailboss.models import User
from trailboss.web.addresses import own_path

_TEMPLATE = "trailboss/accounts/sign_up.html"


def sign_up(request: HttpRequest) -> HttpResponse:
    onward = own_path(request.GET.get("next", ""))
    try:
        if not _may_sign_up(request, onward):
            return render(
                request, "trailboss/accounts/no_sign_up.html", {"next": onward}, status=403
            )
    except TooMany as too_many:
        return too_many.page(request)
    form = SignUpForm(request.POST or None, asks_email=bool(settings.EMAIL_HOST))
    if form.is_valid():
        try:
            SIGN_UPS.require_room(address_of(request))
            user = User.objects.create_user(**form.cleaned_data)
        except TooMany as too_many:
            return too_many.in_form(request, _TEMPLATE, form, next=onward)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            SIGN_UPS.count(address_of(request))
            login(request, user, SESSION_BACKEND)
            return redirect(onward or "home")
    return render(request, _TEMPLATE, {"form": form, "next": onward})


def _may_sign_up(request: HttpRequest, onward: str) -> bool:
    if settings.SIGN_UP == "invitation":
        return bool(import_string(settings.INVITATION_FUNCTION)(request, onward))
    return bool(settings.SIGN_UP == "open")
