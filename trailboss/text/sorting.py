"""Names in the order in which people look for them."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from django.db.models.expressions import Func
from django.db.models.functions import Lower

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th"})
# Only the accents of European letters: the marks of Hindi and Thai are vowels.
_IGNORED = re.compile("[\u0300-\u036f'\"\u2018\u2019\u201c\u201d]")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Case, accents and quotes make no difference, and "Posse 9" comes before "Posse 10"."""
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_PLAIN)
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), plain)


class Alphabetical(Lower):
    """For `order_by`. PostgreSQL has its own locale's order, and SQLite only that of bytes."""

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return Func.as_sql(self, compiler, connection, function="NAME_KEY", **context)


def add_name_key(connection: Any, **signal: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function("NAME_KEY", 1, name_key, deterministic=True)
