from django.apps import AppConfig
from django.db.backends.signals import connection_created

from trailboss.text.sorting import add_name_key


class TrailbossConfig(AppConfig):
    name = "trailboss"

    def ready(self) -> None:
        connection_created.connect(add_name_key)
