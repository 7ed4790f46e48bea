import logging
from typing import Any

from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from trailboss.accounts.forms import SignInForm
from trailboss.accounts.limits import SIGN_INS, TooMany, address_of
from trailboss.accounts.lockouts import locked_until

logger = logging.getLogger(__name__)

_TEMPLATE = "trailboss/accounts/sign_in.html"


class SignIn(LoginView):
    template_name = _TEMPLATE
    form_class = SignInForm

    def post(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        try:
            SIGN_INS.require_room(address_of(request))
        except TooMany as too_many:
            return _refuse(request, too_many)
        return super().post(request, *args, **options)

    def form_invalid(self, form: Any) -> HttpResponse:
        # One locked-out player who keeps trying must not use up the whole clubhouse's tries.
        if form.non_field_errors() and not getattr(self.request, "axes_locked_out", False):
            SIGN_INS.count(address_of(self.request))
        return super().form_invalid(form)


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any) -> HttpResponse:
    """django-axes answers with this in place of the view."""
    until = locked_until(request, credentials)
    return _refuse(request, TooMany("wrong passwords for that name", until))


def _refuse(request: HttpRequest, too_many: TooMany) -> HttpResponse:
    logger.warning("A password from %s was refused. %s", address_of(request), too_many)
    # Other forms ask for the password too.
    if request.path != reverse("login"):
        return too_many.page(request)
    # Without the password, so that showing the form tries nothing.
    form = SignInForm(request, {"username": request.POST.get("username", "")})
    return too_many.in_form(request, _TEMPLATE, form, next=request.POST.get("next", ""))
