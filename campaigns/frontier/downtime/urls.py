from django.urls import path

from campaigns.frontier.downtime import views

urlpatterns = [
    path("posses/<n:posse>/downtime/", views.downtime, name="downtime"),
    path("posses/<n:posse>/downtime/take/", views.take, name="take_downtime"),
]
