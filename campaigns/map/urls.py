from django.urls import path

from campaigns.map import edit_views, views

urlpatterns = [
    path("", views.map_page, name="map"),
    path("country/", views.country, name="map_country"),
    path("open/", edit_views.open_map, name="map_open"),
    path("paint/", edit_views.paint, name="map_paint"),
    path("places/new/", edit_views.add_place, name="map_add_place"),
    path("places/<n:number>/", edit_views.edit_place, name="map_edit_place"),
    path("places/<n:number>/remove/", edit_views.remove_place, name="map_remove_place"),
    path("places/<n:number>/start/", edit_views.choose_start, name="map_choose_start"),
]
