"""The whole battle at a glance: a column for each side, and a line for each model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.battles.table.cards import ModelCard
from rules.engine.table import orders
from rules.engine.table.models import Model
from rules.engine.table.state import Table, TableSide, TallyLine
from rules.engine.words import listed


@dataclass(frozen=True, slots=True)
class Row:
    """A rider and a mount share one. Like a card, it is the cache key of its markup."""

    card: ModelCard
    mount: ModelCard | None
    # It is a creature that is due an order.
    plays_itself: bool

    @property
    def cards(self) -> list[ModelCard]:
        return [each for each in (self.card, self.mount) if each]

    @property
    def name(self) -> tuple[str, str]:
        """A creature's number stands apart, so that it shows when a long name is cut short."""
        model = self.card.model
        kind = model.creature.name if model.creature else model.name
        return kind, model.name.removeprefix(kind)

    @property
    def notes(self) -> list[str]:
        present = [card for card in self.cards if card.model.present]
        names = [marker.name for card in present for marker in card.markers]
        return [*dict.fromkeys(names), *["Has a roll to make"] * any(card.due for card in present)]


class SideColumn(NamedTuple):
    position: int
    side: TableSide
    to_act: bool
    status: str
    score: int | None
    tallies: list[TallyLine]
    rows: list[Row]
    # Each posse's number and name, and the re-rolls that it has left.
    rerolls: list[tuple[int, str, int]]

    @property
    def posses(self) -> set[int]:
        return {row.card.model.posse for row in self.rows}

    @property
    def anchor(self) -> str:
        return f"side-{self.position}"


def _is_due(table: Table, model: Model) -> bool:
    # A scenario says how its own creatures behave, which an order would contradict.
    if model.wanders and not model.order:
        return False
    waiting = model.acts and not model.acted and bool(orders.temperament_of(table, model))
    return waiting and bool(orders.foes_of(table, model))


def _rows(table: Table, models: list[Model], photos: Mapping[str, int]) -> list[Row]:
    """A loose mount stays on its own rider's line, unless they have taken another."""
    mounts = {each.partner: each for each in models if each.dinomount and each.partner}
    keys = {each.key for each in models}
    for each in models:
        if each.dinomount and not each.partner and str(each.dinomount.facts.rider) in keys:
            mounts.setdefault(str(each.dinomount.facts.rider), each)
    cards = {each.key: ModelCard.of(table, each, photos.get(each.key, 0)) for each in models}
    ridden = {rider: cards[mount.key] for rider, mount in mounts.items()}
    paired = {mount.key for mount in mounts.values()}
    return [
        Row(cards[each.key], ridden.get(each.key), _is_due(table, each))
        for each in models
        if each.key not in paired
    ]


def _status(table: Table, position: int, models: list[Model], *, to_act: bool) -> str:
    standing, waiting = sum(each.acts for each in models), len(table.waiting(position))
    if not standing:
        return "None left" if models else ""
    if table.is_decided or table.ended or table.to_roll:
        return f"{standing} standing"
    if to_act:
        return f"To act · {waiting} ready"
    return f"{waiting} ready" if waiting else "All have acted"


def columns(table: Table, own: set[int], photos: Mapping[str, int]) -> list[SideColumn]:
    """The reader's own side comes first, and the rest in the order of their turns."""
    playing = not (table.to_roll or table.is_decided or table.ended)
    sides, turn, scores = [], table.turn if playing else None, table.scores
    for position in table.sides if table.to_roll else table.order:
        models = [each for each in table.models.values() if each.side == position]
        posses = dict.fromkeys(each.posse for each in models if table.rerolls.get(each.posse))
        sides.append(
            SideColumn(
                position,
                table.sides[position],
                position == turn,
                _status(table, position, models, to_act=position == turn),
                scores.get(position) if table.scored else None,
                table.tally_lines(position),
                _rows(table, models, photos),
                [(posse, table.posses[posse], table.rerolls[posse]) for posse in posses],
            )
        )
    return sorted(sides, key=lambda side: not any(row.card.model.posse in own for row in side.rows))


def conditions(table: Table) -> list[str]:
    """What is being fought for, and under what."""
    names = [table.objective.name] if table.objective and table.scenario else []
    names += [each.feature.name for each in table.features if each.in_force]
    return [*dict.fromkeys([*names, *["Night"] * table.night])]


def verdict(table: Table) -> str:
    """Why there is nothing left to play for, and who has won. Blank until then."""
    if not (table.is_decided or table.ended):
        return ""
    why = "Time is up." if table.time_is_up else "The battle is over."
    if table.winner is not None:
        why = f"{table.sides[table.winner].name} alone is standing."
    if not table.goes_by_score:
        return why
    best = [table.sides[side].name for side, result in table.results.items() if result != "loss"]
    return f"{why} {'On points, a draw:' if len(best) > 1 else 'Ahead on points:'} {listed(best)}."
