"""Writes a rulebook as TOML for people to edit."""

import textwrap
from collections.abc import Iterator
from typing import Any

import tomli_w

from rules.editing.lineage import without_retired
from rules.editing.shape import (
    LABELS,
    SECTIONS,
    TABLES,
    Data,
    bounds_of,
    choices_of,
    model_in,
    title_of,
)
from rules.engine.rulebook import Rules
from rules.engine.schema.base import Part
from rules.engine.schema.effects import Effects
from rules.engine.words import listed

_PREFACE = """\
# A Trailboss rulebook for Dinosaur Cowboys, Carlo Guglielmin's game (dinosaurcowboys.com,
# CC BY-NC-SA). Edit it as plain text, then upload it into a campaign's draft.
#
# To add an entry, copy one and give it a new key in its heading. To retire one, delete it:
# whoever has it keeps it. Leave the other keys alone, since cards know entries by them.
# If another entry names it, give it retired = true instead. The Deployments, Objectives and
# Features are rolled in the order that they stand in.
# Each table lists what its entries can hold, and the effects are listed at the end.
"""


def write_rules(data: Data) -> str:
    return "\n".join(_lines(without_retired(data))) + "\n"


def _lines(data: Data) -> Iterator[str]:
    yield from (_PREFACE, f"format = {data['format']}")
    for name, model in SECTIONS.items():
        yield from ("", f"# {title_of(Rules, name)}", f"[{name}]")
        for key, field in model.model_fields.items():
            yield from _comment(field.description or "")
            setting = f"{key} = {_value(data[name][key])}" if key in data[name] else f"# {key} ="
            yield f"{setting:<28}  # {_about(model, key)}"
    for name, model in TABLES.items():
        yield from ("", "", f"# ==== {title_of(Rules, name)} ====", *_legend(model))
        for slug, entry in data[name].items():
            yield from ("", f"[{name}.{slug}]")
            yield from (
                f"{key} = {_value(entry[key])}" for key in model.model_fields if key in entry
            )
    yield from ("", "", "# ==== Effects, as in: effects = { hp = -2, no_charge = true } ====")
    yield from _legend(Effects)


def _comment(text: str, lead: str = "# ") -> list[str]:
    return textwrap.wrap(text, 100, initial_indent=lead, subsequent_indent="#".ljust(len(lead)))


def _about(model: type[Part], key: str) -> str:
    field, title = model.model_fields[key], title_of(model, key)
    if bounds := bounds_of(field):
        return f"{title}: {bounds[0]} to {bounds[1]}"
    if field.annotation is bool:
        return f"{title}: true or false"
    quoted = [f'"{each}"' for each in choices_of(field)]
    return f"{title}: {listed(quoted, 'or')}" if quoted else title


def _legend(model: type[Part], indent: str = "") -> Iterator[str]:
    for key, field in model.model_fields.items():
        if key in (*LABELS, "retired"):
            continue
        needed = " (needed)" * field.is_required()
        about = f"{_about(model, key)}{needed}. {field.description or ''}"
        yield from _comment(about, f"# {indent + key:<18}")
        if (inner := model_in(field)) and inner is not Effects:
            yield from _legend(inner, "  ")


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_value(each)}' for key, each in value.items())} }}"
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return "[\n" + "".join(f"  {_value(each)},\n" for each in value) + "]"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
