from django.urls.converters import IntConverter


class NumberConverter(IntConverter):
    """Short enough for any database's integers."""

    regex = "[0-9]{1,9}"
