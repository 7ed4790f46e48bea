"""Django's PostgreSQL backend, with columns as roomy as SQLite's.

SQLite enforces no length and keeps every integer in 64 bits. With the same columns here, whatever
a site can save on one database it can save on the other. The limits on input are the forms'.
"""

from typing import Any

from django.db.backends.postgresql import base, operations

_INTEGERS = (
    "SmallIntegerField",
    "IntegerField",
    "PositiveSmallIntegerField",
    "PositiveIntegerField",
)


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_integerfield_value(self, value: Any, internal_type: str) -> Any:
        return super().adapt_integerfield_value(value, "BigIntegerField")


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    data_types = {
        **base.DatabaseWrapper.data_types,
        **dict.fromkeys(_INTEGERS, "bigint"),
        "CharField": "varchar",
    }
