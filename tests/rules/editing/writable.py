"""Hypothesis strategies for whatever a rulebook can hold, rich in our formats' own marks."""

from typing import get_args, get_origin

from hypothesis import HealthCheck, reject, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.editing.references import REFERENCES
from rules.editing.shape import (
    LABELS,
    bounds_of,
    choices_of,
    default_data,
    item_limit_of,
    limit_of,
    model_in,
    plain,
)
from rules.engine.schema.effects import Effects
from rules.engine.schema.entries import Box, Statline
from rules.engine.schema.frontier import DowntimeAction, Landmark
from rules.engine.schema.scenarios import CreatureGroup, Showdown
from trailboss.text.typed import one_line, tidied

_PIECES = [
    *";,|\"'\u201c\u201d\u2019#=+-@\\[]():.* \xa0\u2014\u200d",
    *("; ", ", ", "  ", '""', "; -2 Movement", "note: ", "once a battle, ", "; lingers", "1-3"),
    *("none", "x", "N/A", "#REF!", "Roll", "Stash", "Explosive ", " +1A", "2x ", " #1", " [used]"),
    *("Cut", "cut", "7", "\xe9", "कमला", "\u05d0", "\U0001f996"),
]


def seeded(examples):
    quiet = list(HealthCheck)
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=quiet,
    )


def texts(limit=60, clean=tidied, extra=()):
    """By default as a file can bring it, with its odd spacing."""
    pieces = st.lists(st.sampled_from([*_PIECES, *extra]), min_size=1, max_size=5)
    joined = pieces.map("".join) | st.text(st.characters(exclude_categories=["Cc", "Cs"]))
    return joined.map(lambda text: clean(clean(text)[:limit]).strip() or "A")


def typed(limit=60):
    return texts(limit, one_line)


_SLUGS = st.sampled_from(["head", "left-leg", "3rd-rib", "a" * 60])
# A rulebook must hold what these name.
_NAMED = REFERENCES[Showdown] | REFERENCES[CreatureGroup]
_CHOSEN = {"kills": "character", "cures": "wound", "stakes": "stake"}
_WORDS = ("markers", "titles", "sites", "names")
_BANDS = st.lists(st.integers(0, 999), min_size=6, max_size=6, unique=True).map(sorted)


def _value(key, info, text):
    if bounds := bounds_of(info):
        return st.integers(*bounds)
    if choices := choices_of(info):
        return st.sampled_from(choices)
    if info.annotation is bool:
        return st.booleans()
    if key in _NAMED:
        slugs = st.sampled_from(list(default_data()[_NAMED[key]]))
        return st.lists(slugs, min_size=1, max_size=2, unique=True) if key == "features" else slugs
    inner = model_in(info)
    if key == "track":
        return st.lists(st.sampled_from(get_args(Box)), min_size=1, max_size=40)
    if get_origin(info.annotation) is tuple:
        limit = item_limit_of(info)
        item = parts(inner, text) if inner else text(limit) if key in _WORDS else _SLUGS
        return st.lists(item, min_size=2 if key == "roles" else 1, max_size=2)
    if inner:
        return parts(inner, text)
    if key in ("location", "key", "requires", "allegiance", "trait", "armor", "mount"):
        return _SLUGS
    if key == "reload":
        return st.sampled_from(["none", "1x1", "99x1"])
    if key == "roll":
        return st.tuples(st.integers(3, 19), st.integers(19, 36)).map("{0[0]}-{0[1]}".format)
    return text(limit_of(info, "max_length") or 60)


def _cover_the_die(rows):
    for place, row in enumerate(reversed(rows)):
        row["up_to"] = 12 - 5 * place


@st.composite
def parts(draw, model, text=texts):
    """A valid section or entry, as plain data."""
    bands = ("short", "medium", "long")
    fields = {k: v for k, v in model.model_fields.items() if k not in (*LABELS, "retired", *bands)}
    optional = [key for key, info in fields.items() if not info.is_required()]
    chosen = draw(st.sets(st.sampled_from(optional))) if optional else set()
    if model is Effects and draw(st.booleans()):
        chosen |= {"reminder", "once_a_battle"}
    data = {
        key: draw(_value(key, info, text))
        for key, info in fields.items()
        if info.is_required() or key in chosen
    }
    if issubclass(model, Statline) and data["type"] != "melee":
        edges = draw(_BANDS)
        for at in draw(st.sets(st.integers(0, 2), min_size=1)):
            data[bands[at]] = f"{edges[2 * at]}-{edges[2 * at + draw(st.booleans())]}"
    if model is Landmark and "gear" in data:
        data["gear"] = draw(st.sampled_from(list(default_data()["gear"])))
    if rows := data.get("orders") or data.get("results"):
        _cover_the_die(rows)
    if model is DowntimeAction:
        data["results"] = [
            {k: v for k, v in row.items() if k not in _CHOSEN or _CHOSEN[k] == data.get("needs")}
            for row in data["results"]
        ]
    try:
        return plain(model.model_validate(data))
    except ValidationError:
        reject()
