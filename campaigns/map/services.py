"""The game master's changes to the map."""

from collections.abc import Collection
from itertools import count
from typing import Any

from campaigns.map.hex_map import (
    HexMap,
    has_been_travelled,
    name_in_sentence,
    posses_on,
    require_map,
    route_of,
)
from campaigns.map.region import regions
from campaigns.models import Battle
from campaigns.models.frontier import Claim, Job
from campaigns.models.map import Map, Place, Traveller
from posses.core.acts import Act, differing, require_unchanged, service, version_hash
from posses.models import JournalEntry, Posse
from rules.engine.refusal import Refusal
from trailboss.text.typed import fold

MAP = JournalEntry.Kind.MAP
MOST_PLACES = 300


def place_version(place: Place) -> str:
    secrets = place.hidden, place.money, place.gear
    return version_hash(place.name, place.text, *secrets * any(secrets))


@service
def open_map(act: Act, region: str) -> JournalEntry:
    """Opening another region starts afresh, as no hex means there what it meant here."""
    world, chosen = act.world, regions().get(region)
    if chosen is None:
        raise Refusal("Choose one of the regions.", field="region")
    if has_been_travelled(world):
        raise Refusal("Posses have travelled this map, so its region can no longer be changed.")
    travellers = list(Traveller.objects.filter(world=world).select_related("posse"))
    for traveller in travellers:
        # Noted, so that the journal will not undo a plan made for the old region.
        act.change(traveller, cell=chosen.start, route=[], stops=[], extra_hours=0)
    for model in (Traveller, Place, Map):
        model.objects.filter(world=world).delete()
    Job.objects.filter(world=world, goal__isnull=False).update(struck=True, goal=None)
    for placed in (Battle, Job, Claim):
        placed.objects.filter(world=world).update(cell=None)
    row = chosen.as_map()
    row.world = world
    row.save(force_insert=True)
    Place.objects.bulk_create(
        act.new(Place, kind=Place.Kind.TOWN, name=town["name"], cell=town["cell"])
        for town in chosen.towns
    )
    start = require_map(world).name(row.start)
    text = f"The map is open: {chosen.name}. Posses start at {start}."
    return act.record(MAP, text, [traveller.posse for traveller in travellers])


@service
def paint(act: Act, cells: Collection[int], slug: str) -> JournalEntry:
    hex_map, terrain = require_map(act.world), act.rules.terrain.get(slug)
    if terrain is None or terrain.retired:
        raise Refusal("Choose a terrain from this campaign's rules.", field="terrain")
    for cell in cells:
        _require_on_map(hex_map, cell, "hexes")
    row, mark = hex_map.row, _mark_for(hex_map.row, slug)
    changed = {cell for cell in cells if row.hexes[cell] != mark}
    if not changed:
        raise Refusal(f"That is {name_in_sentence(terrain)} already.", field="hexes")
    cut = []
    if terrain.cost is None:
        posses = posses_on(act.world)
        require_empty(hex_map, posses, changed, name_in_sentence(terrain))
        cut = [posse for posse in posses if changed.intersection(route_of(posse))]
    before = {str(cell): row.hexes[cell] for cell in sorted(changed)}
    row.hexes = "".join(mark if cell in changed else old for cell, old in enumerate(row.hexes))
    row.legend = row.legend | {mark: slug}
    row.save(update_fields=["hexes", "legend"])
    where = hex_map.name(min(changed)) if len(changed) == 1 else f"{len(changed)} hexes"
    text = f"Painted {where} as {name_in_sentence(terrain)}."
    if cut:
        names = ", ".join(posse.name for posse in cut)
        text += f" That cuts the route of {names}: the next advance looks for a way round."
    edit = {"region": row.region, "before": before, "after": mark}
    return act.record(MAP, text, cut, cells=sorted(changed), terrain=slug, map=edit)


def _mark_for(row: Map, slug: str) -> str:
    marks: dict[str, str] = {each: mark for mark, each in row.legend.items()}
    unused = (mark for mark in map(chr, count(ord("A"))) if mark.isalpha())
    return marks.get(slug) or next(mark for mark in unused if mark not in row.legend)


def _require_on_map(hex_map: HexMap, cell: int, field: str) -> None:
    if not 0 <= cell < len(hex_map.row.hexes) or hex_map.terrain(cell) is None:
        raise Refusal("That hex is not on this map.", field=field)


def require_empty(hex_map: HexMap, posses: list[Posse], cells: set[int], what: str) -> None:
    standing = {hex_map.row.start: "the start"}
    standing |= {hex_map.cell_of(posse): posse.name for posse in posses}
    standing |= {cell: town.name for cell, town in hex_map.towns.items()}
    reasons = [
        f"Nobody can cross {what}, and hex {hex_map.grid.name(cell)} holds {standing[cell]}."
        for cell in sorted(cells & standing.keys())
    ]
    if reasons:
        raise Refusal(*reasons[:3], "Leave out any hex with a town or a posse.", field="hexes")


def require_free_name(hex_map: HexMap, name: str) -> None:
    """Names are typed to find places, so each must mean one hex."""
    if hex_map.grid.named(fold(name).removeprefix("hex ")) is not None:
        raise Refusal(f'"{name}" is the name of a hex. Choose another.', field="name")
    if any(fold(each.name) == fold(name) for each in hex_map.places):
        raise Refusal(f'"{name}" is on the map already. Choose another name.', field="name")


def _place(hex_map: HexMap, number: int) -> Place:
    for place in hex_map.places:
        if place.number == number:
            return place
    raise Refusal("That is no longer on the map.")


def require_room(hex_map: HexMap, kind: str, name: str, cell: int) -> None:
    _require_on_map(hex_map, cell, "where")
    require_free_name(hex_map, name)
    if len(hex_map.places) >= MOST_PLACES:
        raise Refusal(f"A map holds {MOST_PLACES} towns and notes. Remove one first.")
    if kind == Place.Kind.TOWN:
        hex_map.require_passable(cell, "where")
        if cell in hex_map.towns:
            raise Refusal(
                f"{hex_map.name(cell)} is there, and a hex holds one town.", field="where"
            )


def require_removable(hex_map: HexMap, place: Place) -> None:
    if place.kind == Place.Kind.TOWN and place.cell == hex_map.row.start:
        raise Refusal(f"Posses start at {place.name}. Choose another start town first.")


def state_of(place: Place) -> dict[str, Any]:
    return {"name": place.name, "text": place.text, "void": place.void}


def _record(act: Act, text: str, place: Place, before: dict[str, Any]) -> JournalEntry:
    if place.hidden:
        # Everyone reads the journal, so it says nothing of what or where.
        text = "A hidden place was " + ("added to" if before["void"] else "taken off") + " the map."
        return act.record(MAP, text, event=True)
    edit = {"place": place.number, "before": before, "after": state_of(place)}
    return act.record(MAP, text, [place], map=edit)


@service
def add_place(
    act: Act, /, kind: str, name: str, cell: int, text: str = "", **secrets: Any
) -> JournalEntry:
    """`secrets` are whether a note is `hidden`, and the `money` and `gear` to find there."""
    if kind == Place.Kind.TOWN and any(secrets.values()):
        raise Refusal("Only a note can be hidden, or hold something to find.", field="kind")
    hex_map = require_map(act.world, with_hidden=True)
    require_room(hex_map, kind, name, cell)
    place = act.create(Place, kind=kind, name=name, text=text, cell=cell, **secrets)
    told = f"Added the {kind} {name} at {hex_map.name(cell)}."
    return _record(act, told, place, state_of(place) | {"void": True})


@service
def edit_place(
    act: Act, /, number: int, name: str, text: str = "", was: str | None = None, **secrets: Any
) -> JournalEntry:
    hex_map = require_map(act.world, with_hidden=True)
    place = _place(hex_map, number)
    require_unchanged(was, place_version(place), f"it is now {place.name}. {place.text}".strip())
    if fold(name) != fold(place.name):
        require_free_name(hex_map, name)
    told = f"Edited {name}." if name == place.name else f"Renamed {place.name} to {name}."
    before, changed = state_of(place), differing(place, name=name, text=text, **secrets)
    if place.hidden:
        # Written past the act, whose notes would keep the name.
        Place.objects.filter(pk=place.pk).update(**changed)
        shown = f"{name} is now on the map, at {hex_map.name(place.cell)}."
        return act.record(MAP, shown if "hidden" in changed else "A hidden place was edited.")
    act.change(place, **changed)
    return _record(act, told, place, before)


@service
def remove_place(act: Act, number: int) -> JournalEntry:
    hex_map = require_map(act.world, with_hidden=True)
    place = _place(hex_map, number)
    require_removable(hex_map, place)
    before = state_of(place)
    act.change(place, void=True)
    return _record(act, f"Removed the {place.kind} {place.name} from the map.", place, before)


@service
def choose_start(act: Act, number: int) -> JournalEntry:
    hex_map = require_map(act.world)
    town, row = _place(hex_map, number), hex_map.row
    if town.kind != Place.Kind.TOWN:
        raise Refusal("Posses start in a town, and that is a note.")
    if town.cell == row.start:
        raise Refusal(f"Posses start at {town.name} already.")
    hex_map.require_passable(town.cell)
    who = "Posses"
    if has_been_travelled(act.world):
        # Once play is under way, those who never left the old start stay there.
        Traveller.objects.bulk_create(
            act.new(Traveller, posse=posse, cell=row.start)
            for posse in Posse.objects.filter(world=act.world, traveller=None)
        )
        who = "New posses"
    row.start = town.cell
    row.save(update_fields=["start"])
    return act.record(MAP, f"{who} now start at {town.name}.", [town])
