from django.urls import URLPattern, path

from campaigns.seasons import arrival_views, chart_views, life, views

# Under a world's address.
urlpatterns: list[URLPattern] = [
    path("posses/<n:posse>/away/", views.away, name="away"),
    path("posses/<n:posse>/villain/", views.villain, name="villain"),
    path("posses/<n:posse>/members/<n:number>/wanted/", life.wanted, name="wanted"),
    path("posses/<n:posse>/catch-up/", views.catch_up, name="catch_up"),
    path("posses/<n:posse>/charts/", chart_views.posse_charts, name="posse_charts"),
    path("charts/", chart_views.compare, name="charts"),
    path("legends/", chart_views.legends, name="legends"),
    path("pairings/", views.pairings, name="pairings"),
    path("season/", views.season, name="season"),
    path("season/end/", views.end, name="end_season"),
    path("season/reopen/", views.reopen, name="reopen_season"),
    path("arrivals/", arrival_views.overview, name="arrivals"),
    path("arrivals/ask/<n:origin>/<n:posse>/", arrival_views.ask, name="ask_to_arrive"),
    path("arrivals/bring/<n:origin>/<n:posse>/", arrival_views.bring, name="bring_posse"),
    path("arrivals/<n:number>/", arrival_views.review, name="review_arrival"),
    path("arrivals/<n:number>/decline/", arrival_views.decline, name="decline_arrival"),
]
