from django.urls import path

from campaigns.frontier.calendar import views

urlpatterns = [
    path("calendar/", views.month, name="calendar"),
    path("calendar/<slug:by>/", views.advance, name="advance"),
    path("events/new/", views.add_event, name="add_event"),
    path("events/<n:number>/remove/", views.remove_event, name="remove_event"),
]
