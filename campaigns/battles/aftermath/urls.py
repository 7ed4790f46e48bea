from django.urls import path

from campaigns.battles.aftermath import views

urlpatterns = [
    path("", views.aftermath, name="aftermath"),
    path("result/", views.result, name="record_result"),
    path("tally/", views.tally, name="record_tally"),
    path("by-score/", views.follow_score, name="follow_score"),
    path("reveal/", views.reveal, name="reveal_objectives"),
    path("private/<n:posse>/", views.private, name="record_private"),
    path("<n:member>/count/", views.count, name="count_kills"),
    path("<n:member>/kill/", views.kill, name="name_kill"),
    path("<n:member>/out/", views.casualty, name="mark_casualty"),
    path("<n:member>/roll/", views.roll, name="roll_injury"),
    path("<n:member>/choose/", views.choose, name="choose_row"),
    path("kills/<n:kill>/strike/", views.strike_kill, name="strike_kill"),
    path("roll/", views.roll_all, name="roll_all"),
    path("report/", views.report, name="report"),
    path("rewards/<n:reward>/strike/", views.strike_reward, name="strike_reward"),
    path("rewards/<slug:kind>/", views.reward, name="reward"),
    path("confirm/", views.confirm, name="confirm"),
    path("settle/", views.settle, name="settle"),
]
