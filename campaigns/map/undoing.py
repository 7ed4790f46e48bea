"""Takes back an edit of the map, through the checks that making one goes through."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel, Field, NonNegativeInt, TypeAdapter, ValidationError

from campaigns.map.forms import DESCRIPTION_LENGTH
from campaigns.map.hex_map import HexMap, name_in_sentence, posses_on
from campaigns.map.services import (
    MAP,
    require_empty,
    require_free_name,
    require_removable,
    require_room,
    state_of,
)
from campaigns.models.map import Map, Place
from posses.core.acts import Act
from posses.models import JournalEntry, Posse, World
from rules.engine.refusal import Refusal
from trailboss.text.typed import fold


class _State(BaseModel):
    name: str = Field(min_length=1, max_length=60)
    text: str = Field(max_length=DESCRIPTION_LENGTH)
    void: bool


class _PlaceEdit(BaseModel):
    place: int
    before: _State
    after: _State


class _Painting(BaseModel):
    region: str
    # Characters of `Map.hexes`, by hex.
    before: dict[NonNegativeInt, str]
    after: str


# An entry may have come from an archive, so its data is not taken on trust.
_EDIT: TypeAdapter[_PlaceEdit | _Painting] = TypeAdapter(_PlaceEdit | _Painting)


@dataclass
class _MapNow:
    world: World

    @cached_property
    def hex_map(self) -> HexMap:
        standing = [each for each in self.places.values() if not each.void]
        for row in Map.objects.filter(world=self.world):
            return HexMap(row, self.world.rules, standing)
        raise Refusal("This campaign has not opened its map.")

    @cached_property
    def places(self) -> dict[int, Place]:
        return {each.number: each for each in Place.objects.filter(world=self.world)}

    @cached_property
    def posses(self) -> list[Posse]:
        return posses_on(self.world)

    def reversible(self, entry: JournalEntry) -> _PlaceEdit | _Painting:
        try:
            edit = _EDIT.validate_python(entry.data["map"])
        except ValidationError:
            raise Refusal("That is not something that can be undone.") from None
        if isinstance(edit, _PlaceEdit):
            self._check_place(edit)
        else:
            self._check_painting(edit)
        return edit

    def _check_place(self, edit: _PlaceEdit) -> None:
        place = self.places.get(edit.place)
        if place is None:
            raise Refusal("The map has been opened afresh since.")
        if state_of(place) != edit.after.model_dump():
            raise Refusal(f"{place.name} has been changed since: undo that first.")
        if edit.before.void:
            require_removable(self.hex_map, place)
        elif place.void:
            require_room(self.hex_map, place.kind, edit.before.name, place.cell)
        elif fold(edit.before.name) != fold(place.name):
            require_free_name(self.hex_map, edit.before.name)

    def _check_painting(self, edit: _Painting) -> None:
        row, terrains = self.hex_map.row, self.hex_map.terrains
        if edit.region != row.region or any(
            row.hexes[cell : cell + 1] != edit.after or mark not in terrains
            for cell, mark in edit.before.items()
        ):
            raise Refusal("Those hexes have been changed since: undo that first.")
        for mark in set(edit.before.values()):
            if terrains[mark].cost is None:
                cells = {cell for cell, old in edit.before.items() if old == mark}
                require_empty(self.hex_map, self.posses, cells, name_in_sentence(terrains[mark]))


def reverse(act: Act, entry: JournalEntry) -> None:
    now = _MapNow(act.world)
    edit = now.reversible(entry)
    if isinstance(edit, _PlaceEdit):
        act.change(now.places[edit.place], **edit.before.model_dump())
    else:
        row = now.hex_map.row
        row.hexes = "".join(edit.before.get(cell, mark) for cell, mark in enumerate(row.hexes))
        row.save(update_fields=["hexes"])


def undoable(world: World, entries: Iterable[JournalEntry]) -> set[int]:
    """The numbers of the edits among these that `reverse` would take back now."""
    now, numbers = _MapNow(world), set()
    for entry in entries:
        if entry.kind == MAP and "map" in entry.data:
            with suppress(Refusal):
                now.reversible(entry)
                numbers.add(entry.number)
    return numbers
