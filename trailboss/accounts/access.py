from django.conf import settings
from django.http import HttpRequest

from trailboss.models import User

# With two backends in the settings, whatever signs a user in without a password must name one.
SESSION_BACKEND = "django.contrib.auth.backends.ModelBackend"


def user_of(request: HttpRequest) -> User:
    """The user of a view that requires signing in."""
    assert isinstance(request.user, User)
    return request.user


def sign_up_policy(request: HttpRequest) -> dict[str, str]:
    """For templates, so that they offer no sign-up that would be refused."""
    return {"sign_up": settings.SIGN_UP}
