from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm

from trailboss.forms import Form, Text
from trailboss.models import NAME_LENGTH, User, fold

NAME_TAKEN = "Someone here already has that name. Pick another, or sign in."


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }


class EmailForm(Form):
    email = forms.EmailField(
        label="Email",
        required=False,
        max_length=254,
        help_text="Optional. It is only used to reset a forgotten password.",
    )


class SignUpForm(EmailForm):
    username = Text(
        "Name",
        NAME_LENGTH,
        help_text="What your club calls you.",
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        label="Password",
        strip=False,
        max_length=200,
        validators=[password_validation.validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    field_order = ["username", "password", "email"]

    def __init__(self, *args: Any, asks_email: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not asks_email:
            del self.fields["email"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if len(User.normalize_username(name)) > NAME_LENGTH:
            raise forms.ValidationError(f"Keep it to {NAME_LENGTH} characters.")
        if User.objects.filter(folded_name=fold(name)).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name


class ForgotForm(Form):
    username = Text("Your name or email", 254)
