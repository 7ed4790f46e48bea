from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.core.validators import MaxLengthValidator

from trailboss.models import NAME_LENGTH, User
from trailboss.web.forms import TOO_LONG, Form, Text

NAME_TAKEN = "Someone here already has that name. Pick another, or sign in."
_NEW_PASSWORD_LENGTH = 200
# Passwords could once be changed to any length, and those must still work.
_EXISTING_PASSWORD_LENGTH = 4096


def _limit(form: forms.BaseForm, **lengths: int) -> None:
    for name, length in lengths.items():
        field: Any = form.fields[name]
        field.max_length = field.widget.attrs["maxlength"] = length
        field.validators.append(MaxLengthValidator(length, TOO_LONG))


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Room for stray spaces, and for letters that are typed in several parts.
        _limit(self, username=4 * NAME_LENGTH, password=_EXISTING_PASSWORD_LENGTH)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        namesakes = User.objects.named(values["username"]) if not self.errors else []
        # A phone may not let them type the quote that tells two accounts apart.
        if len(namesakes) > 1:
            meant = (each.username for each in namesakes if each.check_password(values["password"]))
            values["username"] = next(meant, values["username"])
        return super().clean()


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _limit(self, new_password1=_NEW_PASSWORD_LENGTH, new_password2=_NEW_PASSWORD_LENGTH)


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _limit(self, old_password=_EXISTING_PASSWORD_LENGTH)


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
        max_length=_NEW_PASSWORD_LENGTH,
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
        # Signing in spells a name out in NFKC, where one character can become eighteen.
        if len(User.normalize_username(name)) > NAME_LENGTH:
            raise forms.ValidationError(f"Keep it to {NAME_LENGTH} characters.")
        if User.objects.named(name):
            raise forms.ValidationError(NAME_TAKEN, code="taken")
        return name


class ForgotForm(Form):
    username = Text("Your name or email", 254)
