from django.urls import path

from campaigns.frontier.travel import views

urlpatterns = [
    path("posses/<n:posse>/trail/", views.trail, name="trail"),
    path("posses/<n:posse>/trail/halt/", views.halt, name="halt"),
    path("posses/<n:posse>/trail/place/", views.place, name="place_posse"),
    path("meetings/<n:number>/fight/", views.answer, {"fights": True}, name="fight_meeting"),
    path("meetings/<n:number>/decline/", views.answer, {"fights": False}, name="decline_meeting"),
]
