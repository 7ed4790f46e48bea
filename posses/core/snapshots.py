"""A member as a battle recorded it at its start."""

from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter

from rules.engine.characters import CharacterCard, character_card
from rules.engine.dinomounts import MountCard, mount_card
from rules.engine.facts import CharacterFacts, MountFacts
from rules.engine.rulebook import Rules
from rules.versions import load_rules


@cache
def _adapter(*, mount: bool) -> TypeAdapter[Any]:
    return TypeAdapter(MountFacts if mount else CharacterFacts)


def snapshot(facts: CharacterFacts | MountFacts) -> dict[str, Any]:
    adapter = _adapter(mount=isinstance(facts, MountFacts))
    return dict(adapter.dump_python(facts, mode="json", exclude_defaults=True))


def recorded_card(rules: Rules, stored: dict[str, Any]) -> CharacterCard | MountCard:
    facts = _adapter(mount="breed" in stored).validate_python(stored)
    return (
        mount_card(rules, facts) if isinstance(facts, MountFacts) else character_card(rules, facts)
    )


@lru_cache(maxsize=64)
def fought_under(digest: str, current: str) -> Rules:
    """A battle's own rules, which also know the entries added since, for those who join it late."""
    old, new = load_rules(digest), load_rules(current)
    if digest == current:
        return old
    tables = {
        name: table
        | {
            slug: entry.model_copy(update={"retired": True})
            for slug, entry in getattr(new, name).items()
            if slug not in table
        }
        for name, table in old
        if isinstance(table, dict)
    }
    return old.model_copy(update=tables)
