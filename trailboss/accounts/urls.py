from django.contrib.auth import views as auth
from django.urls import path

from trailboss.accounts import views
from trailboss.accounts.signing_in import SignIn
from trailboss.accounts.signing_up import sign_up

urlpatterns = [
    path("", views.account, name="account"),
    path("signup/", sign_up, name="sign_up"),
    path("login/", SignIn.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", views.ChangePassword.as_view(), name="password_change"),
    path("forgot/", views.forgot, name="password_forgot"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="password_reset_confirm"),
]
