from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import path, reverse_lazy

from trailboss.accounts import views
from trailboss.accounts.forms import SignInForm


class _ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    extra_context = {"validlink": True}
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."


class _ResetPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("home")
    success_message = "Your password is set, and you are signed in."


_sign_in = auth.LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)

urlpatterns = [
    path("", views.account, name="account"),
    path("signup/", views.sign_up, name="sign_up"),
    path("login/", _sign_in, name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", _ChangePassword.as_view(), name="password_change"),
    path("forgot/", views.forgot, name="password_forgot"),
    path("reset/<uidb64>/<token>/", _ResetPassword.as_view(), name="password_reset_confirm"),
]
