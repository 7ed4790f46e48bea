from django.urls import include, path

from campaigns.seasons.nights import calendars, pair_view, views

_night = [
    path("", views.night, name="night"),
    path("night.ics", calendars.one, name="night_file"),
    path("move/", views.move, name="move_night"),
    path("call-off/", views.call_off, name="call_off_night"),
    path("answer/<n:posse>/", views.answer, name="answer_night"),
    path("pair/", pair_view.pair, name="pair_night"),
    path("settle/", views.settle, name="settle_night"),
    path("end/", views.end, name="end_night"),
    *(
        path(f"{word}/", views.step, {"word": word}, f"{word.replace('-', '_')}_night")
        for word in ("put-back", "unpair", "start", "reopen")
    ),
]
urlpatterns = [
    path("play/<n:world>/nights/", views.nights, name="nights"),
    path("play/<n:world>/nights/new/", views.schedule, name="new_night"),
    path("play/<n:world>/nights/link/", calendars.switch, name="nights_link"),
    path("play/<n:world>/nights/<n:number>/", include(_night)),
    path("calendars/<slug:token>.ics", calendars.feed, name="nights_feed"),
]
