from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[..., HttpResponse]
# What a middleware wraps, and what it returns.
Handler = Callable[[HttpRequest], HttpResponse]
