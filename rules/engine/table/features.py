"""A scenario's Features, as they come into force at the table."""

from rules.engine.schema.scenarios import Feature
from rules.engine.table.models import take_condition
from rules.engine.table.state import WILD, Table, TableSide
from rules.engine.words import capital, listed, sentence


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
    arrivals = []
    for place, group in enumerate(feature.creatures):
        table.sides.setdefault(WILD, TableSide("The wild"))
        arrivals += table.add_creatures(WILD, group.creature, group.count, f"wild-{slug}-{place}")
    for model in arrivals:
        model.wanders = True
    if arrivals:
        told.append(f"On nobody's side: {listed(each.name for each in arrivals)}.")
    return " ".join(told if told[1:] else [*told, feature.text])
