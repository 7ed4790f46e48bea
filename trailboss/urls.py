from django.urls import include, path, register_converter

from trailboss import views
from trailboss.converters import NumberConverter

register_converter(NumberConverter, "n")

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("accounts/", include("trailboss.accounts.urls")),
    path("", include("rules.urls")),
    path("", include("posses.urls")),
    path("", include("campaigns.urls")),
]
