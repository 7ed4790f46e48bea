from django.urls import URLPattern, URLResolver, include, path

from campaigns.club import player_views, starting, views
from trailboss.web.second_taps import answers_second_tap

_world: list[URLPattern | URLResolver] = [
    path("settings/", views.edit, name="edit_campaign"),
    path("posses/new/", views.found, name="found"),
    path("posses/<n:posse>/owner/", views.owner, name="owner"),
    path("players/", player_views.players, name="players"),
    path("players/invitation/", player_views.invitation, name="invitation"),
    path("players/<n:user>/role/", player_views.role, name="role"),
    path("players/<n:user>/part/", answers_second_tap(player_views.leave_or_remove), name="part"),
    path("", include("campaigns.club.house_rules.urls")),
]
urlpatterns = [
    path("campaigns/new/", starting.start, name="start_campaign"),
    path("posses/new/", starting.found_alone, name="found_alone"),
    path("join/<slug:token>/", player_views.join, name="join"),
    path("play/<n:world>/", include(_world)),
]
