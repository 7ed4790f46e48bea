from django.urls import path

from campaigns.front.privacy import views

urlpatterns = [
    path("accounts/data/", views.download_data, name="download_data"),
    path("accounts/delete/", views.delete, name="delete_account"),
]
