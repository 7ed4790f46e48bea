"""Queries whose SQL is worked out once. The ORM takes far longer to write one than to run it.

This leans on Django's compiler, so tests hold its results equal to the ORM's own.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from datetime import date
from enum import Enum
from functools import lru_cache
from itertools import count
from types import FunctionType
from typing import Any, TypeVar, overload

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.http import Http404

M = TypeVar("M", bound=Model)
R = TypeVar("R")

# Stand-ins, which are found again among the SQL's parameters. The narrowest column holds them.
_FIRST_STAND_IN = 31_000
_LONGEST_LIST = 40
_LARGEST = 2**31 - 1


class _Unusual(Exception):
    """The ORM is left to deal with it."""


@overload
def fetch(source: type[M], /, *, limit: int | None = None, **where: Any) -> list[M]: ...
@overload
def fetch(source: QuerySet[Any, R], /, *, limit: int | None = None, **where: Any) -> list[R]: ...
@overload
def fetch(
    source: Callable[..., QuerySet[Any, R]], /, *, limit: int | None = None, **where: Any
) -> list[R]: ...
def fetch(source: Any, /, *, limit: int | None = None, **where: Any) -> list[Any]:
    """`list(source.filter(**where)[:limit])`. A queryset must be made once, at module level.

    Where the values belong in a subquery, give a function of `limit` and them that makes it.
    """
    if any(each == [] for name, each in where.items() if name.endswith("__in")):
        return []
    values: list[Any] = []
    try:
        shape = tuple((name, _shape_of(value, values)) for name, value in where.items())
        return _plan(source, shape, limit).run(values)
    except (_Unusual, EmptyResultSet):
        return list(_filtered(source, where, limit))


@overload
def fetch_one(source: type[M], /, **where: Any) -> M | None: ...
@overload
def fetch_one(source: QuerySet[Any, R], /, **where: Any) -> R | None: ...
def fetch_one(source: Any, /, **where: Any) -> Any:
    return next(iter(fetch(source, limit=1, **where)), None)


@overload
def fetch_or_404(source: type[M], /, **where: Any) -> M: ...
@overload
def fetch_or_404(source: QuerySet[Any, R], /, **where: Any) -> R: ...
def fetch_or_404(source: Any, /, **where: Any) -> Any:
    for row in fetch(source, **where):
        return row
    raise Http404


def _filtered(source: Any, where: dict[str, Any], limit: int | None) -> Any:
    if isinstance(source, FunctionType):
        return source(limit, **where)
    rows = source if isinstance(source, QuerySet) else source._default_manager
    return rows.filter(**where)[:limit]


def _shape_of(value: Any, values: list[Any]) -> Any:
    """What the SQL depends on. The values that it does not depend on are added to `values`."""
    if value is None or isinstance(value, bool | Enum):
        return value
    if isinstance(value, list | tuple) and 0 < len(value) <= _LONGEST_LIST:
        return tuple(_shape_of(each, values) for each in value)
    value = value.pk if isinstance(value, Model) else value
    if type(value) in (str, date) or (type(value) is int and 0 <= value <= _LARGEST):
        values.append(_as_sent(value))
        return type(value)
    raise _Unusual


def _as_sent(value: Any) -> Any:
    if isinstance(value, date):
        return connections[DEFAULT_DB_ALIAS].ops.adapt_datefield_value(value)
    return value


def _stand_in(shape: Hashable, numbers: Iterator[int], made: list[Any]) -> Any:
    if isinstance(shape, tuple):
        return [_stand_in(each, numbers, made) for each in shape]
    if shape in (int, str, date):
        number = next(numbers)
        stand_in = (
            date.fromordinal(number) if shape is date else str(number) if shape is str else number
        )
        made.append(_as_sent(stand_in))
        return stand_in
    return shape


class _Plan:
    def __init__(self, rows: Any, stand_ins: list[Any]) -> None:
        self._rows = rows
        self._compiler = compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        self._places = [
            (place, stand_ins.index(each))
            for place, each in enumerate(self._parameters)
            if each in stand_ins
        ]
        # A lookup such as `contains` rewrites its value.
        if len({index for _, index in self._places}) < len(stand_ins):
            raise _Unusual
        converters = compiler.get_converters(
            [column for column, *_ in compiler.select[: compiler.col_count]]
        )
        compiler.get_converters = lambda _: converters

    def run(self, values: list[Any]) -> list[Any]:
        parameters = list(self._parameters)
        for place, index in self._places:
            parameters[place] = values[index]
        # Copies, since threads share a plan and each has its own connection.
        compiler, query = copy(self._compiler), copy(self._rows.query)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self._sql, parameters)
        query.get_compiler = lambda *_, **__: compiler
        rows: Any = QuerySet(self._rows.model, query, DEFAULT_DB_ALIAS)
        rows._fields = self._rows._fields
        return list(self._rows._iterable_class(rows))


@lru_cache(maxsize=512)
def _plan(source: Any, shape: Iterable[tuple[str, Hashable]], limit: int | None) -> _Plan:
    numbers, stand_ins = count(_FIRST_STAND_IN), list[Any]()
    where = {name: _stand_in(each, numbers, stand_ins) for name, each in shape}
    return _Plan(_filtered(source, where, limit), stand_ins)
