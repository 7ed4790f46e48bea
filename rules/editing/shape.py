"""A rulebook as plain data, which a draft needs because it may not be valid yet."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.engine.rulebook import Rules, default_rules
from rules.engine.schema.base import Entry, Part

Data = dict[str, Any]
INJURY_TABLES = ("character_injuries", "dinomount_injuries")
# Those whose order decides what a die picks.
ROLLED_TABLES = ("deployments", "objectives", "features", "bands")
LABELS = ("origin", "price_origin")


def _types_in(annotation: Any) -> Iterator[Any]:
    yield annotation
    for each in get_args(annotation):
        yield from _types_in(each)


def model_in(field: FieldInfo) -> type[Part] | None:
    """What a section, a table or a list is made of."""
    classes = (each for each in _types_in(field.annotation) if isinstance(each, type))
    return next((each for each in classes if issubclass(each, Part)), None)


def choices_of(field: FieldInfo) -> tuple[str, ...]:
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()


def bounds_of(field: FieldInfo) -> tuple[int, int] | None:
    low, high = limit_of(field, "ge"), limit_of(field, "le")
    return None if low is None or high is None else (low, high)


def limit_of(field: FieldInfo, name: str) -> int | None:
    limits = [getattr(each, name, None) for each in field.metadata]
    return min((each for each in limits if each is not None), default=None)


def item_limit_of(field: FieldInfo) -> int | None:
    """The most characters in each item, for a list of texts."""
    if get_origin(field.annotation) is not tuple:
        return None
    return limit_of(FieldInfo.from_annotation(get_args(field.annotation)[0]), "max_length")


def singular(title: str) -> str:
    return re.sub("ies$", "y", title).removesuffix("s")


(FORMAT,) = choices_of(Rules.model_fields["format"])
PARTS = {name: model for name, field in Rules.model_fields.items() if (model := model_in(field))}
TABLES = {name: model for name, model in PARTS.items() if issubclass(model, Entry)}
SECTIONS = {name: model for name, model in PARTS.items() if name not in TABLES}


def title_of(model: type[Part], key: str) -> str:
    return model.model_fields[key].title or key.capitalize()


def plain(part: Part) -> Data:
    data = part.model_dump(mode="json", exclude_defaults=True)
    # Defaults made by a factory are not always left out.
    data = {key: value for key, value in data.items() if value != {}}
    if isinstance(part, Rules):
        for name in TABLES:
            data[name] = {slug: plain(entry) for slug, entry in getattr(part, name).items()}
    return data


@cache
def default_data() -> Data:
    """Shared, so never to be changed."""
    return plain(default_rules())


def substance(entry: Data) -> Data:
    """What affects play: an entry without its origin labels or its retirement."""
    return {key: value for key, value in entry.items() if key not in (*LABELS, "retired")}


def live(table: Data) -> Data:
    return {slug: entry for slug, entry in table.items() if not entry.get("retired")}
