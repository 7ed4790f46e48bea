from django.urls import include, path

from campaigns.battles import views

urlpatterns = [
    path("", views.battles, name="battles"),
    path("<n:battle>/", views.battle, name="battle"),
    path("<n:battle>/briefing/", views.briefing, name="briefing"),
    path("", include("campaigns.battles.setup.urls")),
    path("<n:battle>/table/", include("campaigns.battles.table.urls")),
    path("<n:battle>/aftermath/", include("campaigns.battles.aftermath.urls")),
    path("<n:battle>/", include("campaigns.battles.corrections.urls")),
]
