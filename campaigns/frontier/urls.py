from django.urls import URLPattern, URLResolver, include, path

from campaigns.frontier.solo import views as solo

_world: list[URLPattern | URLResolver] = [
    path("", include("campaigns.frontier.calendar.urls")),
    path("", include("campaigns.frontier.travel.urls")),
    path("", include("campaigns.frontier.jobs.urls")),
    path("", include("campaigns.frontier.claims.urls")),
    path("", include("campaigns.frontier.downtime.urls")),
    path("jobs/season/", solo.begin_again, name="begin_solo_season"),
]
urlpatterns = [
    path("ride-alone/", solo.ride_alone, name="ride_alone"),
    path("play/<n:world>/", include(_world)),
]
