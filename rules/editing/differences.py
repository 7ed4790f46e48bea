"""What differs between two rulebooks, in words."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_origin

from rules.editing.shape import (
    SECTIONS,
    TABLES,
    Data,
    default_data,
    model_in,
    plain,
    substance,
    title_of,
)
from rules.engine.rulebook import Rules
from rules.engine.schema.base import Part
from rules.engine.schema.effects import Effects
from rules.upgrading import ADDITIONS


class Difference(NamedTuple):
    part: str
    # A setting's key, or an entry's slug.
    key: str
    # "changed", "new" or "retired".
    kind: str
    text: str


def differences(old: Data, new: Data) -> list[Difference]:
    found = [
        Difference(name, key, "changed", f"{_change_words(model, key, old[name], new[name])}.")
        for name, model in SECTIONS.items()
        for key in model.model_fields
        if old[name].get(key) != new[name].get(key)
    ]
    for name, model in TABLES.items():
        for slug in {**new[name], **old[name]}:
            if told := _entry(model, old[name].get(slug), new[name].get(slug)):
                found.append(Difference(name, slug, *told))
    return found


def differences_from_default(rules: Rules) -> list[Difference]:
    """A table that an upgrade left empty is no house rule: nobody retired its entries."""
    data = plain(rules)
    empty = {name for parts in ADDITIONS.values() for name in parts if not data[name]}
    return [each for each in differences(default_data(), data) if each.part not in empty]


def by_part(found: list[Difference]) -> list[tuple[str, list[str]]]:
    """Under the titles of their sections and tables."""
    lines: dict[str, list[str]] = {}
    for each in found:
        lines.setdefault(title_of(Rules, each.part), []).append(each.text)
    return list(lines.items())


def _entry(model: type[Part], old: Data | None, new: Data | None) -> tuple[str, str] | None:
    was_offered = bool(old and not old.get("retired"))
    moved = "; ".join(entry_changes(model, old, new)) if old and new else ""
    if new is None or new.get("retired"):
        if old and was_offered:
            return "retired", f"{old['name']} is retired{f': {moved}' * bool(moved)}."
        return ("retired", f"{old['name']} (retired): {moved}.") if old and moved else None
    if old is None:
        return "new", f"{new['name']} is new: {summary(model, new) or 'no effect'}."
    if not was_offered:
        return "new", f"{old['name']} is offered again{f': {moved}' * bool(moved)}."
    return ("changed", f"{old['name']}: {moved}.") if moved else None


def entry_changes(model: type[Part], old: Data, new: Data) -> Iterator[str]:
    old, new = substance(old), substance(new)
    for key, field in model.model_fields.items():
        was, now = old.get(key), new.get(key)
        if was == now:
            continue
        inner = model_in(field)
        if inner and isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
            for before, after in zip(was, now, strict=True):
                yield from (
                    f"{before['name']}'s {it}" for it in entry_changes(inner, before, after)
                )
        else:
            yield _change_words(model, key, old, new)


def summary(model: type[Part], entry: Data) -> str:
    """Such as "Price ($) 4, +1 Courage"."""
    told = {
        key: _words(model, key, entry)
        for key in model.model_fields
        if key in substance(entry) and key != "name"
    }
    bare = ("effects", "about", "special", "size", "type")
    return ", ".join(
        words.removesuffix(".") if key in bare else f"{title_of(model, key)} {words}"
        for key, words in told.items()
    )


def _change_words(model: type[Part], key: str, old: Data, new: Data) -> str:
    was, now = (_words(model, key, each) for each in (old, new))
    if model.model_fields[key].annotation is str or key in ("effects", "track"):
        was, now = (each if each == "none" else f"\u201c{each}\u201d" for each in (was, now))
    colon = ":" * (model in SECTIONS.values())
    return f"{title_of(model, key)}{colon} from {was} to {now}"


def _words(model: type[Part], key: str, data: Data) -> str:
    field = model.model_fields[key]
    value: Any = data.get(key, None if field.default_factory else field.default)
    inner = model_in(field)
    if isinstance(value, bool):
        return "on" if value else "off"
    if value in (None, "", ()) or (key == "reload" and not value):
        return "none"
    if inner is Effects:
        return Effects.model_validate(value).words
    if inner:
        return " and ".join(f"{each['name']} ({summary(inner, each)})" for each in value)
    if get_origin(field.annotation) is Literal:
        return str(value).replace("_", " ")
    return ", ".join(value) if isinstance(value, list) else str(value)
