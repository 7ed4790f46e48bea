from django.urls import path

from campaigns.battles.table import attack_view, table_view, views

urlpatterns = [
    path("", table_view.table, name="table"),
    path("attack/<slug:model>/", attack_view.attack, name="attack"),
    path("deed/", views.deed, name="deed"),
    path("order/", views.give_order, name="give_order"),
    path("obey/", views.obey, name="obey"),
    path("damage/", views.damage, name="damage"),
    path("marker/", views.marker, name="marker"),
    path("tally/", views.tally, name="tally"),
    path("roll/", views.roll, name="table_roll"),
    path("surprise/", views.surprise, name="surprise"),
    path("spend/", views.spend, name="spend_reroll"),
    path("round/", views.next_round, name="next_round"),
    path("extra-round/", views.extra_round, name="extra_round"),
    path("creatures/", views.creatures, name="add_creatures"),
    path("end/", views.end, name="end_battle"),
    path("<n:attack>/reroll/", views.reroll, name="reroll"),
    path("<n:attack>/release/", views.release, name="release"),
    path("<n:event>/undo/", views.undo, name="undo_event"),
]
