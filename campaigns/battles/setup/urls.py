from django.urls import path

from campaigns.battles.setup import views

urlpatterns = [
    path("new/", views.set_up, name="set_up"),
    path("<n:battle>/edit/", views.edit, name="edit_battle"),
    path("<n:battle>/start/", views.start, name="start_battle"),
    path("<n:battle>/scenario/roll/", views.roll_scenario, name="roll_scenario"),
    path("<n:battle>/replan/", views.call_off, {"cancel": False}, name="replan_battle"),
    path("<n:battle>/cancel/", views.call_off, {"cancel": True}, name="cancel_battle"),
    path("<n:battle>/field/<n:posse>/<n:member>/", views.field, name="field"),
]
