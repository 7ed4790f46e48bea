"""One-use keys, so that a form sent twice acts once."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

from django.db import transaction
from django.http import HttpRequest

from trailboss.models import UsedKey, User

_NOT_VALUES = ("csrfmiddlewaretoken", "once", "back")


@dataclass(frozen=True, slots=True)
class Done:
    """What came of a form. Without a `url`, the user stays where they are."""

    message: str = ""
    url: str = ""
    undo_url: str = ""


class KeyUsed(Exception):
    """The key is missing, or was spent on other values."""


def run_once(request: HttpRequest, action: Callable[[], Done]) -> Done:
    """Act and spend the key in one transaction, so that a refusal spends nothing."""
    key = request.POST.get("once", "")
    if not re.fullmatch(r"[\w.-]{8,40}", key, re.ASCII):
        raise KeyUsed
    user, digest = request.user, _digest(request)
    assert isinstance(user, User)

    def first_outcome() -> Done | None:
        used = UsedKey.objects.filter(user=user, key=key).first()
        if used is None:
            return None
        if used.digest != digest:
            raise KeyUsed
        done = Done(**used.outcome)
        return replace(done, message=done.message and f"Already done: {done.message}")

    if done := first_outcome():
        return done
    try:
        with transaction.atomic():
            done = action()
            UsedKey.objects.create(user=user, key=key, digest=digest, outcome=asdict(done))
    except Exception:
        # A twin request may have won meanwhile, and be the very reason that this one failed.
        if done := first_outcome():
            return done
        raise
    return done


def _digest(request: HttpRequest) -> str:
    values = sorted(item for item in request.POST.lists() if item[0] not in _NOT_VALUES)
    uploads = sorted((name, file.name, file.size) for name, file in request.FILES.items())  # type: ignore[union-attr]
    return hashlib.sha256(
        json.dumps([request.get_full_path(), values, uploads]).encode()
    ).hexdigest()
