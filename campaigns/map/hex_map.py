"""Reads a world's map, and who and what is on it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.models import Battle
from campaigns.models.map import Leg, Map, Place
from posses.models import Posse, Status, World
from rules.editing.faults import short
from rules.engine.hexes import Grid
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules, default_rules
from rules.engine.schema.entries import Terrain
from trailboss.text.typed import fold, spelling


def name_in_sentence(terrain: Terrain) -> str:
    """In lower case, unless it is a house rule's terrain, whose name may be a proper noun."""
    common = any(each.name == terrain.name for each in default_rules().terrain.values())
    return terrain.name.lower() if common else terrain.name


@dataclass(frozen=True)
class HexMap:
    row: Map
    rules: Rules
    places: list[Place]

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.row.columns, self.row.rows, self.row.hex_miles)

    @cached_property
    def terrains(self) -> dict[str, Terrain]:
        """By their character in `Map.hexes`. A club's rulebook may lack one that a region has."""
        known = default_rules().terrain | self.rules.terrain
        return {mark: known[slug] for mark, slug in self.row.legend.items()}

    @cached_property
    def costs(self) -> list[int | None]:
        by_mark = {mark: terrain.cost for mark, terrain in self.terrains.items()}
        return [by_mark.get(mark) for mark in self.row.hexes]

    @cached_property
    def towns(self) -> dict[int, Place]:
        return {place.cell: place for place in self.places if place.kind == Place.Kind.TOWN}

    def terrain(self, cell: int) -> Terrain | None:
        """None off the map."""
        return self.terrains.get(self.row.hexes[cell])

    def name(self, cell: int) -> str:
        """A town's name, or else the hex's: "Cody", "hex K12"."""
        return self.towns[cell].name if cell in self.towns else f"hex {self.grid.name(cell)}"

    def find(self, typed: str, field: str | None = None) -> int:
        """A place or a hex, as people type it."""
        wanted = fold(typed)
        alike = [each for each in (*self.towns.values(), *self.places) if fold(each.name) == wanted]
        if alike:
            return min(alike, key=lambda each: spelling(each.name) != spelling(typed)).cell
        cell = self.grid.named(wanted.removeprefix("hex "))
        if cell is None or self.terrain(cell) is None:
            raise Refusal(
                f'"{short(typed)}" is not on this map. Give a town, or a hex such as K12.',
                field=field,
            )
        return cell

    def require_passable(self, cell: int, field: str | None = None) -> None:
        if self.costs[cell] is None:
            terrain = self.terrain(cell)
            what = name_in_sentence(terrain) if terrain else "off the map"
            raise Refusal(
                f"That is {what} at {self.name(cell)}, which cannot be crossed.", field=field
            )

    def cell_of(self, posse: Posse) -> int:
        """Select the posse's `traveller` along with it."""
        return posse.traveller.cell if hasattr(posse, "traveller") else self.row.start


def load_map(world: World, *, with_hidden: bool = False) -> HexMap | None:
    """None until the map is opened. Hidden places are only for a game master's eyes."""
    row = Map.objects.filter(world=world).first()
    if row is None:
        return None
    places = Place.objects.filter(world=world, void=False)
    return HexMap(row, world.rules, list(places if with_hidden else places.filter(hidden=False)))


def require_map(world: World, *, with_hidden: bool = False) -> HexMap:
    if hex_map := load_map(world, with_hidden=with_hidden):
        return hex_map
    raise Refusal("This campaign has not opened its map.")


def has_been_travelled(world: World) -> bool:
    return Leg.objects.filter(world=world).exists()


def posses_on(world: World) -> list[Posse]:
    return list(Posse.objects.filter(world=world, archived=False).select_related("traveller"))


def route_of(posse: Posse) -> list[int]:
    return posse.traveller.route if hasattr(posse, "traveller") else []


def battles_on(world: World) -> QuerySet[Battle]:
    placed = Battle.objects.filter(world=world, cell__isnull=False)
    return placed.exclude(status__in=(Status.CANCELLED, Status.VOID))
