"""The account's page, and the ways to a new password."""

import logging

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.core.mail import send_mail
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse, reverse_lazy

from trailboss.accounts.access import SESSION_BACKEND, user_of
from trailboss.accounts.forms import ChangePasswordForm, EmailForm, ForgotForm, NewPasswordForm
from trailboss.accounts.limits import RESETS, RESETS_OF_A_NAME, TooMany, address_of
from trailboss.accounts.resets import reset_link
from trailboss.models import User
from trailboss.text.typed import fold

logger = logging.getLogger(__name__)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = EmailForm(request.POST or None, initial={"email": user.email})
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        told = "Your email is saved." if form.has_changed() else "Nothing was changed."
        messages.success(request, told)
        return redirect("account")
    context = {"form": form, "sends_email": bool(settings.EMAIL_HOST)}
    return render(request, "trailboss/accounts/account.html", context)


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "trailboss/accounts/new_password.html"
    form_class = ChangePasswordForm
    extra_context = {"validlink": True}
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."


class ResetPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "trailboss/accounts/new_password.html"
    form_class = NewPasswordForm
    post_reset_login = True
    post_reset_login_backend = SESSION_BACKEND
    success_url = reverse_lazy("home")
    success_message = "Your password is set, and you are signed in."


def forgot(request: HttpRequest) -> HttpResponse:
    form = ForgotForm(request.POST or None)
    if settings.EMAIL_HOST and form.is_valid():
        typed = form.cleaned_data["username"]
        # Counted by what was typed, so that a refusal too tells nobody who has an account.
        limits = {RESETS: address_of(request), RESETS_OF_A_NAME: fold(typed)}
        try:
            for limit, subject in limits.items():
                limit.require_room(subject)
        except TooMany as too_many:
            return too_many.in_form(
                request, "trailboss/accounts/forgot.html", form, sends_email=True
            )
        for limit, subject in limits.items():
            limit.count(subject)
        named = [user.pk for user in User.objects.named(typed)]
        users = User.objects.filter(Q(pk__in=named) | Q(email__iexact=typed))
        for user in users.filter(is_active=True).exclude(email=""):
            _email_reset_link(request, user)
        # The same words either way, so that the page tells nobody who has an account.
        messages.success(request, "If that account has an email, a link is on its way to it.")
        return redirect(reverse("login", query={"mailed": 1}))
    context = {"form": form, "sends_email": bool(settings.EMAIL_HOST)}
    return render(request, "trailboss/accounts/forgot.html", context)


def _email_reset_link(request: HttpRequest, user: User) -> None:
    context = {"name": user.username, "link": reset_link(user, request)}
    body = render_to_string("trailboss/accounts/reset_email.txt", context)
    try:
        send_mail("Set a new Trailboss password", body, None, [user.email])
    except OSError:
        logger.exception("A password reset email could not be sent")
