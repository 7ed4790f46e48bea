from django.urls import URLPattern

# Under a world's address.
urlpatterns: list[URLPattern] = []
