import unicodedata
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

NAME_LENGTH = 40


def fold(name: str) -> str:
    """Names are the same whatever their letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))

    def create_user(self, username: str, password: str | None = None, email: str = "") -> "User":
        user = self.model(username=username, folded_name=fold(username), email=email)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    username = models.CharField("name", max_length=NAME_LENGTH, unique=True)
    folded_name = models.TextField(unique=True)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField(default=True)
    # The demo may set the passwords of its own accounts, and of no others.
    is_demo = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"


class UsedKey(models.Model):
    """A form's one-use key, with what came of it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=40)
    digest = models.CharField(max_length=64)
    outcome = models.JSONField()
    used_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="key_used_once")]


class Attempt(models.Model):
    """One try that counts towards a limit until it expires. Who tried what is kept as digests."""

    key = models.CharField(max_length=64)
    guess = models.CharField(max_length=64)
    expires = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "guess"], name="guess_counts_once")]
