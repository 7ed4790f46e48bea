from django.urls import include, path, register_converter

from trailboss.web import views
from trailboss.web.converters import NumberConverter

register_converter(NumberConverter, "n")

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("favicon.ico", views.favicon, name="favicon"),
    path("accounts/", include("trailboss.accounts.urls")),
    path("", include("rules.urls")),
    path("", include("posses.urls")),
    path("", include("campaigns.urls")),
]

handler400 = "trailboss.web.db_errors.replies.bad_request"
handler500 = "trailboss.web.db_errors.replies.server_error"
