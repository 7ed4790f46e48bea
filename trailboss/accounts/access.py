from django.http import HttpRequest

from trailboss.models import User


def user_of(request: HttpRequest) -> User:
    """The user of a view that requires signing in."""
    assert isinstance(request.user, User)
    return request.user
