"""What differs between two rulebooks, in words."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_origin

from rules.editing.additions import ADDITIONS as OPTIONAL
from rules.editing.shape import (
    ROLLED_TABLES,
    SECTIONS,
    TABLES,
    Data,
    default_data,
    limit_of,
    live,
    model_in,
    plain,
    singular,
    substance,
    title_of,
)
from rules.engine.rulebook import Rules
from rules.engine.schema.base import Part
from rules.engine.schema.effects import Effects
from rules.engine.words import listed
from rules.upgrading import ADDITIONS

_ADDED = " is added from the default rules."
# A longer text is told as it now is, without what it was.
_LONGEST_COMPARED = 300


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
            was, now = old[name].get(slug), new[name].get(slug)
            if now and not was and now == default_data()[name].get(slug):
                found.append(Difference(name, slug, "new", now["name"] + _ADDED))
            elif told := _entry(model, was, now):
                found.append(Difference(name, slug, *told))
        if name in ROLLED_TABLES and _reordered(live(old[name]), live(new[name])):
            names = listed(entry["name"] for entry in live(new[name]).values())
            found.append(Difference(name, "", "changed", f"They are rolled in the order {names}."))
    return found


def _reordered(old: Data, new: Data) -> bool:
    return [slug for slug in old if slug in new] != [slug for slug in new if slug in old]


def differences_from_default(rules: Rules) -> list[Difference]:
    """What an older rulebook never had is no house rule: nobody retired it.

    Nor is playing without the frontier, as a new campaign does.
    """
    data = plain(rules)
    for addition in OPTIONAL.values():
        data = addition.switched(data, on=True) if addition.switched_off(rules) else data
    later = {name for parts in ADDITIONS.values() for name in parts if name in TABLES}
    # Most creatures came with the bands.
    later |= set() if data["bands"] else {"creatures"}
    return [
        each
        for each in differences(default_data(), data)
        if not (each.part in later and each.key and each.key not in data[each.part])
    ]


def by_part(found: list[Difference]) -> list[tuple[str, list[str]]]:
    """Under the titles of their sections and tables."""
    lines: dict[str, list[str]] = {}
    for each in found:
        lines.setdefault(title_of(Rules, each.part), []).append(each.text)
    return [(title, _added_together(told)) for title, told in lines.items()]


def _added_together(lines: list[str]) -> list[str]:
    added = [line.removesuffix(_ADDED) for line in lines if line.endswith(_ADDED)]
    others = [line for line in lines if not line.endswith(_ADDED)]
    return [f"Added: {listed(added)}.", *others] if added else others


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
            for place, (before, after) in enumerate(zip(was, now, strict=True), 1):
                row = before.get("name") or f"{singular(title_of(model, key))} {place}"
                yield from (f"{row}'s {it}" for it in entry_changes(inner, before, after))
        else:
            yield _change_words(model, key, old, new)


def summary(model: type[Part], entry: Data) -> str:
    """Such as "Price ($) 4, +1 Courage"."""
    told = {
        key: _quoted(entry[key]) if _is_prose(model, key) else _words(model, key, entry)
        for key in model.model_fields
        if key in substance(entry) and key not in ("name", "key")
    }
    bare = ("effects", "about", "special", "size", "type", "text", "creature")
    return ", ".join(
        words.removesuffix(".") if key in bare else f"{title_of(model, key)} {words}"
        for key, words in told.items()
    )


def _is_prose(model: type[Part], key: str) -> bool:
    return (limit_of(model.model_fields[key], "max_length") or 0) > _LONGEST_COMPARED


def _quoted(text: str) -> str:
    return f"\u201c{text}\u201d"


def _change_words(model: type[Part], key: str, old: Data, new: Data) -> str:
    was, now = (_words(model, key, each) for each in (old, new))
    annotation = model.model_fields[key].annotation
    if annotation is bool and model in SECTIONS.values():
        return f"“{title_of(model, key)}” is switched {'on' if new.get(key) else 'off'}"
    is_choice = get_origin(annotation) is Literal and model in SECTIONS.values()
    if annotation is str or is_choice or key in ("effects", "track"):
        was, now = (each if each == "none" else _quoted(each) for each in (was, now))
    if _is_prose(model, key):
        return f"{title_of(model, key)} is now {now}"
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
        return " and ".join(
            f"{each.get('name', '')} ({summary(inner, each)})".lstrip() for each in value
        )
    if get_origin(field.annotation) is Literal:
        return str(value).replace("_", " ")
    return ", ".join(value) if isinstance(value, list) else str(value)
