from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from trailboss.models import User
from trailboss.web.addresses import site_link


def reset_link(user: User, request: HttpRequest | None = None) -> str:
    """Django's token covers the password's hash, so the link dies once it is used."""
    parts = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return site_link(reverse("password_reset_confirm", args=parts), request)
