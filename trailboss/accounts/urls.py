from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import path, reverse_lazy

from trailboss.accounts import views
from trailboss.accounts.forms import ChangePasswordForm, NewPasswordForm
from trailboss.accounts.signing_in import SignIn
from trailboss.accounts.signing_up import sign_up


class _ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    form_class = ChangePasswordForm
    extra_context = {"validlink": True}
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."


class _ResetPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    form_class = NewPasswordForm
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("home")
    success_message = "Your password is set, and you are signed in."


urlpatterns = [
    path("", views.account, name="account"),
    path("signup/", sign_up, name="sign_up"),
    path("login/", SignIn.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", _ChangePassword.as_view(), name="password_change"),
    path("forgot/", views.forgot, name="password_forgot"),
    path("reset/<uidb64>/<token>/", _ResetPassword.as_view(), name="password_reset_confirm"),
]
