"""Which entries of a rulebook name others."""

from collections.abc import Iterator

from rules.editing.shape import TABLES, Data, model_in
from rules.engine.schema.base import Part
from rules.engine.schema.entries import ReadyCharacter, Trait
from rules.engine.schema.frontier import BandMember, JobKind, Landmark
from rules.engine.schema.scenarios import CreatureGroup, Showdown

# The fields that hold a slug, and the table that it is from.
REFERENCES: dict[type[Part], dict[str, str]] = {
    Trait: {"requires": "traits"},
    ReadyCharacter: {
        "allegiance": "allegiances",
        "trait": "traits",
        "weapons": "weapons",
        "armor": "armor",
        "gear": "gear",
        "mount": "breeds",
    },
    CreatureGroup: {"creature": "creatures"},
    Showdown: {"deployment": "deployments", "objective": "objectives", "features": "features"},
    JobKind: {"deployment": "deployments", "objective": "objectives", "features": "features"},
    BandMember: {"creature": "creatures"},
    Landmark: {"gear": "gear"},
}


def named_by(model: type[Part], entry: Data) -> Iterator[tuple[str, str]]:
    """The table and the slug of each entry that this one names."""
    for key, field in model.model_fields.items():
        value = entry.get(key) or []
        each = value if isinstance(value, list) else [value]
        if table := REFERENCES.get(model, {}).get(key):
            yield from ((table, slug) for slug in each)
        elif each and (inner := model_in(field)):
            for row in each:
                yield from named_by(inner, row)


def with_needed(data: Data, source: Data) -> Data:
    """`data`, with whatever its entries name and it lacks, from `source`."""
    tables = {name: dict(data[name]) for name in TABLES}
    # A ready-made posse needs nothing: without its gear it is just not offered.
    unread = [
        (name, entry) for name in TABLES if name != "ready_posses" for entry in data[name].values()
    ]
    while unread:
        name, entry = unread.pop()
        for table, slug in named_by(TABLES[name], entry):
            if slug in source[table] and slug not in tables[table]:
                tables[table][slug] = source[table][slug]
                unread.append((table, source[table][slug]))
    return data | tables
