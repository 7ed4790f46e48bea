"""Effects typed as a card prints them: "-2 HP; may not Charge"."""

import re
from typing import Any

from pydantic import ValidationError

from rules.editing.faults import faults_in, nearest, short
from rules.editing.quoting import QUOTED, quoted, unquoted
from rules.editing.shape import Data, plain, title_of
from rules.engine.refusal import Refusal
from rules.engine.schema.effects import Effects
from trailboss.text.typed import straight

_FIELDS = Effects.model_fields
_TEXTS = {"once_a_battle": "once a battle", "reminder": "note"}
_LEAD = r"(?:(once a battle)\s*[:,]|(?:note|reminder)\s*:)\s*"
_TEXT = re.compile(f"{_LEAD}(.*)", re.IGNORECASE)
_CLAUSE = re.compile(rf"\s*+{_LEAD}{QUOTED}\s*+(?=;|$)|[^;]+", re.IGNORECASE)
_BOXES = re.compile(r"starts the battle with its first (\d{1,3} )?box(?:es)? marked")
_NOTHING = ("", "-", "none", "no effect")


def _folded(words: str) -> str:
    return re.sub(r"\b(attack|test|check)s\b", r"\1", words.lower().replace("_", " "))


_NAMES = {
    _folded(name): key
    for key in _FIELDS
    if key not in _TEXTS
    for name in (key, title_of(Effects, key))
} | {"move": "movement", "hitpoints": "hp", "bravery": "courage", "armor rating": "armor"}


def effects_text(effects: Data) -> str:
    figures = Effects.model_validate({k: v for k, v in effects.items() if k not in _TEXTS}).words
    texts = [
        f"{lead}: {quoted(effects[key], ';|')}" for key, lead in _TEXTS.items() if key in effects
    ]
    return "; ".join(filter(None, [figures, *texts]))


def examples() -> list[str]:
    samples: dict[Any, Any] = {int: -1, bool: True, str: "any words"}
    return [
        effects_text({key: 2 if key == "marked_boxes" else samples[field.annotation]})
        for key, field in _FIELDS.items()
    ]


def read_effects(text: str) -> tuple[Data, bool]:
    """The effects, and whether "lingers" was among them."""
    found: Data = {}
    for clause in (each[0].strip() for each in _CLAUSE.finditer(text)):
        if told := _TEXT.fullmatch(clause):
            key = "once_a_battle" if told[1] else "reminder"
            found[key] = "; ".join(filter(None, [found.get(key), unquoted(told[2])]))
            continue
        for phrase in clause.split(","):
            phrase = straight(phrase).rstrip(".")
            if phrase.lower() not in _NOTHING:
                key, value = _read(phrase)
                found[key] = True if value is True else found.get(key, 0) + value
    lingers = found.pop("lingers", False)
    try:
        return plain(Effects.model_validate(found)), lingers
    except ValidationError as error:
        raise Refusal(*map(str, faults_in(error, Effects, found))) from None


def _read(phrase: str) -> tuple[str, int]:
    if phrase.lower() == "lingers":
        return "lingers", True
    if boxes := _BOXES.fullmatch(phrase.lower()):
        return "marked_boxes", int(boxes[1] or 1)
    figure = re.search(r"""(?:^|(?<= ))([+-]) ?([0-9]{1,6})(?:"|'')?(?= |$)""", phrase)
    name = _folded(phrase.replace(figure[0], "", 1).strip() if figure else phrase)
    key = _NAMES.get(name)
    if key and (_FIELDS[key].annotation is int) == bool(figure):
        return key, int(figure[1] + figure[2]) if figure else True
    hint = ""
    if meant := nearest(name, _NAMES):
        key = _NAMES[meant]
        amount = f"{figure[1] + figure[2] if figure else -1} " * (_FIELDS[key].annotation is int)
        hint = f' Did you mean "{amount}{title_of(Effects, key)}"?'
    raise Refusal(
        f'"{short(phrase)}" is not a known effect.{hint} '
        'To have cards just show some words, put "note:" before them.'
    )
