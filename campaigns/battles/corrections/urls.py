from django.urls import path

from campaigns.battles.corrections import views

urlpatterns = [
    path("correct/", views.begin, name="correct"),
    path("discard/", views.discard, name="discard_correction"),
    path("void/", views.set_void, {"void": True}, name="void"),
    path("restore/", views.set_void, {"void": False}, name="restore"),
    path("order/", views.reorder, name="reorder"),
    path("ask/", views.ask, name="ask"),
    path("asked/<n:number>/dismiss/", views.dismiss, name="dismiss"),
]
