from django.urls import include, path

from campaigns.front import views
from campaigns.front.deletion import views as deletion
from trailboss.web.second_taps import answers_second_tap

_world = [
    path("", views.campaign, name="campaign"),
    path("takeaway/", views.takeaway, name="takeaway"),
    path("posses/", views.posses, name="posses"),
    path("posses/<n:posse>/archive/", deletion.archive_posse, name="archive_posse"),
    path(
        "posses/<n:posse>/delete/", answers_second_tap(deletion.delete_posse), name="delete_posse"
    ),
    path("archive/", deletion.archive_campaign, name="archive_campaign"),
    path("delete/", answers_second_tap(deletion.delete_campaign), name="delete_campaign"),
]
urlpatterns = [
    path("", views.home, name="home"),
    path("", include("campaigns.front.privacy.urls")),
    path("play/<n:world>/", include(_world)),
]
