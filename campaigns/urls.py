from django.urls import include, path

urlpatterns = [
    path("", include("campaigns.front.urls")),
    path("", include("campaigns.club.urls")),
    path("play/<n:world>/battles/", include("campaigns.battles.urls")),
    path("play/<n:world>/map/", include("campaigns.map.urls")),
    path("", include("campaigns.frontier.urls")),
    path("play/<n:world>/", include("campaigns.seasons.urls")),
    path("", include("campaigns.seasons.nights.urls")),
    path("", include("campaigns.files.paper.urls")),
    path("", include("campaigns.files.photos.urls")),
    path("", include("campaigns.files.sharing.urls")),
    path("", include("campaigns.files.spreadsheets.urls")),
    path("", include("campaigns.files.archives.urls")),
]
