"""Says what is wrong with a rulebook, by entry and in plain words."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from rules.editing.shape import FORMAT, TABLES, Data, bounds_of, choices_of, model_in, title_of
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.schema.base import Part
from rules.engine.schema.effects import Effects
from rules.engine.words import listed, sentence

# The keys and list positions that lead to a value.
Path = tuple[int | str, ...]
_MOST_SHOWN = 20
_SLUG = "use up to 60 small letters, digits and hyphens, as in laser-revolver"
_REASONS = {
    "missing": "this is missing",
    "bool_type": "give true or false, without quotes",
    "string_type": "give text, in quotes",
    "string_too_short": "this is empty",
    "string_too_long": "keep it to {max_length} characters",
    "too_long": "it holds at most {max_length}",
    "too_short": "it needs at least {min_length}",
    "tuple_type": "give a list, in square brackets",
    "dict_type": "give a table of keys and values",
    "model_type": "give a table of keys and values",
    "literal_error": "give {expected}",
}


class Fault(NamedTuple):
    path: Path
    # The names on the way to it, such as "Weapons", "Katana", "price".
    place: list[str]
    reason: str

    def __str__(self) -> str:
        return sentence(f"{', '.join(self.place)}: {self.reason}" if self.place else self.reason)


def short(text: object, limit: int = 60) -> str:
    shown = "".join(each if each.isprintable() else " " for each in str(text)[: limit + 1])
    return shown if len(shown) <= limit else f"{shown[:limit]}…"


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word[:60].lower(), list(known), 1)), None)


def checked(data: Data) -> Rules:
    try:
        return Rules.model_validate(data)
    except ValidationError as error:
        told = [str(fault) for fault in faults_in(error, Rules, data)]
    more = ["There are more faults: mend these first."] * (len(told) > _MOST_SHOWN)
    raise Refusal(*told[:_MOST_SHOWN], *more)


def faults_in(error: ValidationError, model: type[Part], data: Data) -> list[Fault]:
    details = error.errors(include_url=False)[: 5 * _MOST_SHOWN]
    # A misspelt key is also a missing one, and a bad item also shortens its list.
    implied = {each["loc"][:end] for each in details for end in range(1, len(each["loc"]))}
    for each in details:
        if each["type"] == "extra_forbidden":
            owner, _, _ = _follow(model, data, each["loc"])
            implied.add(
                (*each["loc"][:-1], nearest(str(each["loc"][-1]), owner.model_fields) or "")
            )
    return [
        fault
        for each in details
        if not (each["type"] in ("missing", "too_short") and each["loc"] in implied)
        for fault in _explain(each, model, data)
    ]


def _follow(
    model: type[Part], data: Any, path: Path
) -> tuple[type[Part], FieldInfo | None, list[str]]:
    """The model and the field that a path ends in, and the names along it."""
    field, place, in_table = None, [], False
    for step in path:
        if step == "[key]":
            break
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) else None
        else:
            data = data.get(step) if isinstance(data, dict) else None
        if in_table or isinstance(step, int):
            name = data.get("name") if isinstance(data, dict) else None
            own = f"number {step + 1}" if isinstance(step, int) else step
            place.append(short(name if isinstance(name, str) and name.strip() else own))
            in_table = False
            continue
        model = (model_in(field) if field else None) or model
        field = model.model_fields.get(step)
        place.append(title_of(Rules, step) if model is Rules and field else short(step))
        in_table = model is Rules and step in TABLES
    return model, field, place


def _explain(error: ErrorDetails, model: type[Part], data: Data) -> Iterator[Fault]:
    path, kind, given = error["loc"], error["type"], error["input"]
    owner, field, place = _follow(model, data, path)
    context = error.get("ctx", {})
    if kind == "value_error":
        yield from (Fault(path, place, line) for line in str(context["error"]).split("\n"))
        return
    if kind == "extra_forbidden":
        meant = nearest(str(path[-1]), owner.model_fields)
        hint = f'Did you mean "{meant}"?' if meant else f"Use {listed(owner.model_fields, 'or')}."
        reason = f'"{place.pop()}" is not a known {"effect" if owner is Effects else "key"}. {hint}'
    elif path[-1:] == ("[key]",):
        reason = f'"{short(path[-2])}" cannot be a key; {_SLUG}'
    elif kind == "string_pattern_mismatch":
        is_slug = "a-z" in context["pattern"]
        reason = f'"{short(given)}" will not do; {_SLUG}' if is_slug else "keep it to one line"
    elif kind == "missing" and len(path) == 1 and model is Rules:
        reason = (
            f"format = {FORMAT} is missing" if path == ("format",) else f"[{path[0]}] is missing"
        )
    elif kind != "missing" and field and (bounds := bounds_of(field)):
        quotes = ", without quotes" * isinstance(given, str)
        reason = f"give a whole number from {bounds[0]:,} to {bounds[1]:,}{quotes}"
    elif kind == "literal_error" and field and choices_of(field):
        reason = f"give {listed(choices_of(field), 'or')}"
    else:
        reason = _REASONS[kind].format(**context) if kind in _REASONS else error["msg"]
    yield Fault(path, place, reason)
