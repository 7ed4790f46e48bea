from django.urls import include, path

from campaigns.front import views
from campaigns.front.deletion import views as deletion
from campaigns.front.gazette import views as gazette
from trailboss.web.second_taps import answers_second_tap

_world = [
    path("", views.campaign, name="campaign"),
    path("gazette/", gazette.latest, name="gazette"),
    path("gazette/<n:number>/", gazette.issue, name="issue"),
    path("gazette/<n:number>/edit/", gazette.edit, name="edit_issue"),
    path("gazette/<n:number>/link/", gazette.link, name="issue_link"),
    path("battles/<n:battle>/account/<n:posse>/", gazette.account, name="battle_account"),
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
    path("gazette/<slug:token>/", gazette.shared, name="shared_issue"),
    path(
        "gazette/<slug:token>/photos/<n:number>/<slug:size>.jpg",
        gazette.shared_photo,
        name="issue_photo",
    ),
    path("play/<n:world>/", include(_world)),
]
