from django.urls import path

from campaigns.frontier.claims import views

urlpatterns = [
    path("claims/", views.claims, name="claims"),
    path("claims/<n:number>/", views.claim, name="claim"),
    path("claims/<n:number>/hand-over/", views.hand_over, name="hand_over_claim"),
    path("claims/<n:number>/waive/", views.waive, name="waive_claim"),
    path("claims/<n:number>/attack/<n:posse>/", views.attack, name="attack_claim"),
    path("claims/<n:number>/give-up/<n:posse>/", views.give_up, name="give_up_claim"),
    path("battles/<n:battle>/stake/", views.stake, name="stake"),
    path("posses/<n:posse>/challenge/", views.challenge, name="challenge"),
    *(
        path(f"challenges/<n:number>/{word}/", views.answer, {"word": word}, f"{word}_challenge")
        for word in ("accept", "decline", "withdraw")
    ),
]
