"""A scenario's Features, as they come into force at the table."""

from collections.abc import Iterable

from rules.engine.schema.scenarios import CreatureGroup, Feature
from rules.engine.table.models import Model, take_condition
from rules.engine.table.state import WILD, Table, TableSide
from rules.engine.words import capital, listed, sentence


def open_scenario(table: Table) -> None:
    """What the scenario puts on the table before anyone acts."""
    if objective := table.objective:
        table.marker_words = objective.markers
        _let_loose(table, objective.creatures, "quarry")
    bring_in(table)


def _let_loose(table: Table, groups: Iterable[CreatureGroup], stem: str) -> list[Model]:
    arrivals = []
    for place, group in enumerate(groups):
        table.sides.setdefault(WILD, TableSide("The wild"))
        arrivals += table.add_creatures(WILD, group.creature, group.count, f"{stem}-{place}")
    for model in arrivals:
        model.wanders = True
    return arrivals


def bring_in(table: Table) -> list[str]:
    """Those that begin in this round, and what the log says of them."""
    return [
        _begin(table, slug, feature)
        for slug, feature, _ in table.features
        if feature.from_round == table.round
    ]


def _begin(table: Table, slug: str, feature: Feature) -> str:
    told = [f"{feature.name} comes into force."]
    if feature.night and not table.night:
        table.night = True
        told.append("It is Night.")
    if feature.effects.active:
        source = feature.name, feature.effects
        table.conditions += (source,)
        for model in table.models.values():
            take_condition(table.rules, model, source)
            if feature.effects.starts_on_foot:
                table.part(model)
        told.append(sentence(capital(f"for everyone: {feature.effects.words}")))
    if arrivals := _let_loose(table, feature.creatures, f"wild-{slug}"):
        told.append(f"On nobody's side: {listed(each.name for each in arrivals)}.")
    return " ".join(told if told[1:] else [*told, feature.text])
