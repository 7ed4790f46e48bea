"""Django's PostgreSQL backend, with columns as roomy as SQLite's.

It must stay, as released PostgreSQL databases were made with these columns: `bigint` for every
integer, and `varchar` of any length. They may hold values that the stock backend would refuse to
send, and a new database needs the same columns for `move_to_postgresql` to take all that SQLite
took. The limits on input are the forms'.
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
