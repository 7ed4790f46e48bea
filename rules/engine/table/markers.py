"""What the rules, a scenario or the players leave on a model."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.refusal import Refusal
from rules.engine.table.events import MARKER_LENGTH, Mark
from rules.engine.table.models import Model
from rules.engine.table.state import Line, Table
from rules.engine.words import capital

MOST_MARKERS = 6
_EMPTY = "empty:"


class Marker(NamedTuple):
    # What a form sends to put it on or take it off.
    key: str
    name: str
    words: str = ""


# By `Model.panic`. Each lasts for the model's next turn.
_PANICS = {
    "stunned": Marker("stunned", "Stunned", "Does nothing in its next turn."),
    "flees": Marker(
        "fleeing", "Fleeing", "In its next turn, flees at full Movement from the nearest enemy."
    ),
    "berserk": Marker(
        "berserk", "Berserk", "In its next turn, charges the nearest model, friend or foe."
    ),
}
_PANIC_BY_KEY = {marker.key: panic for panic, marker in _PANICS.items()}


def _panicker(model: Model, partner: Model | None) -> Model:
    """A rider and a mount are one, and the mount holds the panic for both."""
    return partner if partner and partner.dinomount else model


def _guns(model: Model) -> dict[int, Marker]:
    guns = {place: each.name for place, each in enumerate(model.weapons) if not each.melee}
    return {
        place: Marker(
            f"{_EMPTY}{place}",
            "Empty gun" if len(guns) == 1 else f"Empty {name}",
            f"The {name} takes a turn to reload.",
        )
        for place, name in guns.items()
    }


def markers_on(model: Model, partner: Model | None) -> list[Marker]:
    if model.out:
        return []
    panics = dict.fromkeys((model.panic, _panicker(model, partner).panic))
    return [
        *(_PANICS[panic] for panic in panics if panic in _PANICS),
        *(marker for place, marker in _guns(model).items() if place in model.empty),
        *(Marker(word, capital(word)) for word in model.markers),
    ]


def markers_for(model: Model, partner: Model | None, words: Iterable[str]) -> list[Marker]:
    """Those that it could be given. `words` are the table's `marker_words`."""
    known = [*(Marker(w, capital(w)) for w in words), *_PANICS.values(), *_guns(model).values()]
    taken = {marker.key.casefold() for marker in markers_on(model, partner)}
    offered = []
    for marker in known:
        if marker.key.casefold() not in taken:
            taken.add(marker.key.casefold())
            offered.append(marker)
    return offered


def _named(typed: str, markers: Iterable[Marker]) -> Marker | None:
    word = typed.casefold()
    return next((e for e in markers if word in (e.key.casefold(), e.name.casefold())), None)


def mark_model(table: Table, event: Mark) -> Line:
    model = table.standing(event.model)
    partner = table.partner(model)
    has = _named(event.marker, markers_on(model, partner))
    if has and not event.off:
        raise Refusal(f"{model.name} is already marked: {has.name}.", field="marker")
    if event.off and not has:
        raise Refusal(f"{model.name} no longer has that marker.", field="marker")
    marker = has or _named(event.marker, markers_for(model, partner, table.marker_words))
    marker = marker or Marker(event.marker, capital(event.marker))
    guns = {each.key: place for place, each in _guns(model).items()}
    if panic := _PANIC_BY_KEY.get(marker.key):
        holder = model if model.panic == panic else _panicker(model, partner)
        holder.panic, holder.panic_round = "" if event.off else panic, table.round
    elif marker.key in guns:
        model.empty ^= {guns[marker.key]}
    elif event.off:
        model.markers = tuple(word for word in model.markers if word != marker.key)
    else:
        _put_word(table, model, marker.key)
    if event.off:
        return Line(f"{model.name} is no longer marked: {marker.name}.")
    return Line(f"{model.name} is marked: {marker.name}. {marker.words}".strip())


def _put_word(table: Table, model: Model, word: str) -> None:
    if len(word) > MARKER_LENGTH and word not in table.marker_words:
        raise Refusal(f"Keep a marker to {MARKER_LENGTH} characters.", field="marker")
    if len(model.markers) >= MOST_MARKERS:
        raise Refusal(
            f"{model.name} has room for {MOST_MARKERS} markers. Take one off first.", field="marker"
        )
    model.markers += (word,)
    if word not in table.marker_words:
        table.marker_words += (word,)
