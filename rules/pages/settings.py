"""A rulebook's settings, and whose rule each of them is."""

from operator import attrgetter
from typing import Any, NamedTuple

from rules.editing.shape import SECTIONS, title_of
from rules.engine.rulebook import Rules, default_rules

# Values other than the default that the author also published, with their origin.
_PUBLISHED = {
    ("mounts.rider_damage", "every_hit"): "core",
    ("combat.damage_on_miss", True): "core",
    ("travel.pace", "slowest"): "later",
}


class Setting(NamedTuple):
    key: str
    title: str
    value: str
    default: str
    origin: str


def is_changed(rules: Rules, path: str) -> bool:
    """`path` is such as "levels.kills_per_level"."""
    read = attrgetter(path)
    return bool(read(rules) != read(default_rules()))


def setting_at(rules: Rules, path: str) -> Setting:
    section, key = path.split(".")
    field = SECTIONS[section].model_fields[key]
    value, default = map(attrgetter(path), (rules, default_rules()))
    if value == default and isinstance(field.json_schema_extra, dict):
        origin = str(field.json_schema_extra["origin"])
    else:
        origin = _PUBLISHED.get((path, value), "house")
    return Setting(key, str(field.title), _words(value), _words(default), origin)


def listing(rules: Rules) -> dict[str, Any]:
    groups = [
        (title_of(Rules, name), [setting_at(rules, f"{name}.{key}") for key in model.model_fields])
        for name, model in SECTIONS.items()
    ]
    return {"groups": groups}


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "unset" if value is None else str(value)
