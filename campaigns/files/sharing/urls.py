from django.urls import path

from campaigns.files.sharing import public, views

urlpatterns = [
    path("play/<n:world>/share/", views.share_campaign, name="share_campaign"),
    path("play/<n:world>/share/link/", views.campaign_link, name="campaign_link"),
    path("play/<n:world>/posses/<n:posse>/share/", views.share_posse, name="share_posse"),
    path("play/<n:world>/posses/<n:posse>/share/link/", views.posse_link, name="posse_link"),
    path("play/<n:world>/battles/<n:battle>/share/", views.share_battle, name="share_battle"),
    path("shared/<slug:token>/", public.front, name="shared"),
    path("shared/<slug:token>/posses/<n:number>/", public.posse, name="shared_posse"),
    path("shared/<slug:token>/battles/<n:number>/", public.battle, name="shared_battle"),
]
