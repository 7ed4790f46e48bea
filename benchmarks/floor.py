"""The floor: the least that a Django page of a roster's size costs, under the same server.

It has the session and sign-in middleware and no other, and does not compress.
"""

import socket
import sys

import django
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from waitress.server import create_server

from trailboss import settings as site

COMMAND = (sys.executable, "-m", "benchmarks.floor")
_CARDS = 70
_PAGE = """<!DOCTYPE html><html lang="en"><title>{{ posse.name }}</title>
<header>{{ user.username }} in {{ campaign.name }}, {{ world.date }}</header>
{% for card in cards %}
  <article class="card stack member" id="member-{{ card.number }}">
    <h2 class="name"><a href="/members/{{ card.number }}/">{{ card.name }}</a>
      {% if card.leader %}<span class="tag hot">Leader</span>{% endif %}</h2>
    <p class="small faint">{{ card.allegiance }}, {{ card.gender }}</p>
    <dl class="statline">
      <div><dt>Move</dt><dd>4</dd></div><div><dt>Armor</dt><dd>6</dd></div>
      <div><dt>Weapon</dt><dd>{{ item.slug }}</dd></div>
      <div><dt>Price</dt><dd>{{ purchase.price }}</dd></div>
      <div><dt>Courage</dt><dd>+0</dd></div><div><dt>Skill</dt><dd>7</dd></div>
    </dl>
    <a class="button quiet" href="/shop/?aisle=weapon&amp;buyer=1">Go shopping</a>
  </article>
{% endfor %}</html>"""


def page(request: HttpRequest) -> HttpResponse:
    """Six queries, and two more for the session and its user."""
    from campaigns.models import Campaign
    from posses.models import Item, Member, Posse, Purchase, World

    members = list(Member.objects.filter(world=1)[:7])
    context = {
        "world": World.objects.get(pk=1),
        "campaign": Campaign.objects.get(pk=1),
        "posse": Posse.objects.filter(world=1).first(),
        "item": Item.objects.filter(world=1).first(),
        "purchase": Purchase.objects.filter(world=1).first(),
        "cards": (members * _CARDS)[:_CARDS],
    }
    return render(request, "floor", context)


urlpatterns = [path("", page)]

if __name__ == "__main__":
    loader = ("django.template.loaders.locmem.Loader", {"floor": _PAGE})
    settings.configure(
        SECRET_KEY=site.SECRET_KEY,
        ALLOWED_HOSTS=["127.0.0.1"],
        DATABASES=site.DATABASES,
        AUTH_USER_MODEL=site.AUTH_USER_MODEL,
        USE_I18N=False,
        INSTALLED_APPS=[
            *("campaigns", "posses", "rules", "trailboss"),
            *(f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions")),
        ],
        ROOT_URLCONF=__name__,
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "OPTIONS": {
                    "loaders": [("django.template.loaders.cached.Loader", [loader])],
                    "context_processors": ["django.contrib.auth.context_processors.auth"],
                },
            }
        ],
    )
    django.setup()
    listener = socket.create_server(("127.0.0.1", int(sys.argv[-1])))
    server = create_server(get_wsgi_application(), sockets=[listener])
    print(f"The floor is running at http://localhost:{listener.getsockname()[1]}/", flush=True)
    server.run()
