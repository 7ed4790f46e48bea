from django.urls import path

from campaigns.files.archives import views

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_archive"),
    path("play/<n:world>/export/", views.export_campaign, name="export_campaign"),
    path("play/<n:world>/posses/<n:posse>/export/", views.export_posse, name="export_posse"),
]
