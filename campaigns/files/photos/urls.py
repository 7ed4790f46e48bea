from django.urls import include, path

from campaigns.files.photos import views

_in_a_world = [
    path("photos/", views.album, name="photos"),
    path("photos/<n:number>/<slug:size>.jpg", views.photo, name="photo"),
    path("photos/<n:number>/remove/", views.remove, name="remove_photo"),
    path("posses/<n:posse>/photo/", views.of_posse, name="posse_photo"),
    path("posses/<n:posse>/members/<n:number>/photo/", views.of_member, name="member_photo"),
    path("battles/<n:battle>/photos/", views.of_battle, name="battle_photos"),
]
urlpatterns = [
    path("play/<n:world>/", include(_in_a_world)),
    path(
        "shared/<slug:token>/photos/<n:number>/<slug:size>.jpg",
        views.shared_photo,
        name="shared_photo",
    ),
]
