from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from trailboss.text.typed import fold, spelling

NAME_LENGTH = 40


class UserManager(BaseUserManager["User"]):
    def named(self, name: str) -> list["User"]:
        """Older accounts may fold alike. The one that is spelt as it was typed comes first."""
        key = fold(name)
        # An older account's stored key keeps its curly quotes and unseen marks.
        near = self.filter(models.Q(folded_name=key) | models.Q(folded_name__regex="[^a-z0-9 ]"))
        alike = [user for user in near.order_by("pk") if fold(user.username) == key]
        return sorted(alike, key=lambda user: spelling(user.username) != spelling(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        for user in self.named(username or ""):
            return user
        raise self.model.DoesNotExist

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
