from django.urls import path

from campaigns.frontier.jobs import views

urlpatterns = [
    path("jobs/", views.board, name="jobs"),
    path("jobs/new/", views.write, name="write_job"),
    path("jobs/<n:number>/edit/", views.write, name="edit_job"),
    path("jobs/<n:number>/strike/", views.strike, name="strike_job"),
    path("jobs/<n:number>/take/<n:posse>/", views.take, name="take_job"),
    path("jobs/<n:number>/drop/<n:posse>/", views.drop, name="drop_haul"),
    path("battles/<n:battle>/ally/", views.ask_along, name="ask_along"),
    path("battles/<n:battle>/ally/<n:posse>/", views.answer, name="answer_asking"),
]
