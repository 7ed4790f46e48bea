from django.urls import URLPattern

# Under a world's `map/`.
urlpatterns: list[URLPattern] = []
