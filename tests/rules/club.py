"""A site that serves two clubs' rulebooks beside the default one."""

from django.urls import include, path

from rules.book import Book
from rules.editing.additions import ADDITIONS
from rules.routes import book_patterns
from tests.rules.making import RULES, edited

CHANGED = edited(
    posse={"starting_cash": 777, "allegiances": False},
    levels={"kills_per_level": 7, "max_level": 4, "skill_every": 1},
    shop={"carry_limit": 3},
    mounts={"rider_damage": "every_hit", "flees_up_to": 0},
    combat={"skill_check": "bonus", "damage_on_miss": True, "cover_armor": 2},
    injury={"healing": "taken_out_only", "unharmed_on": 12},
    underdog={"gap_per_step": 50},
    travel={"pace": "slowest"},
    weapons={
        "katana": {"retired": True},
        "items": {**RULES.weapons["club"].model_dump(), "name": "<i>Fork</i>"},
    },
    traits={"quick-draw": {"retired": True}, "vault": {"tree": "items"}},
    character_injuries={"limp": {"retired": True}, "wrenched-knee": {"roll": "9-14"}},
)
_ONE_ROW = {"ouch": {"name": "Ouch", "roll": "3-36", "location": "toe"}}
_TABLES = ("allegiances", "weapons", "armor", "gear", "traits", "breeds", "creatures", "terrain")
BARE = type(RULES).model_validate(
    edited(underdog={"max_steps": 0}, travel={"max_extra_hours": 0}).model_dump(
        exclude={
            *_TABLES,
            "ready_posses",
            *(name for each in ADDITIONS.values() for name in each.tables),
        }
    )
    | {"character_injuries": _ONE_ROW, "dinomount_injuries": _ONE_ROW}
)
SEAT = {"title": "The club", "navigation": [{"url": "#", "section": "rules", "icon": "icon-book"}]}


def ask(client, query, root="/", status=200):
    """The JSON reply. The page for the same question has the same status."""
    assert client.get(f"{root}tools/{query}").status_code == status
    response = client.get(f"{root}tools/{query}&format=json")
    assert response.status_code == status
    return response.json()


def open_book(view):
    def opened(request, club, **url_kwargs):
        rules = {"changed": CHANGED, "bare": BARE}[club]
        return view(request, Book(rules, "club_", (club,), {"seat": SEAT}), **url_kwargs)

    return opened


urlpatterns = [
    path("club/<club>/", include(book_patterns(open_book, "club_"))),
    path("accounts/", include("trailboss.accounts.urls")),
    path("", include("rules.urls")),
    path("", lambda request: None, name="home"),
]
