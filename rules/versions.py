"""Storing and reading rulebook versions."""

import hashlib
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from rules.engine.rulebook import Rules
from rules.models import Rulebook
from rules.upgrading import upgraded


def store_rules(rules: Rules) -> str:
    """Returns the version's digest. Campaigns with the same rules share one row."""
    content = rules.model_dump_json(exclude_defaults=True)
    digest = hashlib.sha256(content.encode()).hexdigest()
    Rulebook.objects.bulk_create([Rulebook(digest, content)], ignore_conflicts=True)
    return digest


@lru_cache(maxsize=64)
def load_rules(digest: str) -> Rules:
    return parse_rules(Rulebook.objects.get(digest=digest).content)


def parse_rules(content: str) -> Rules:
    """A stored version of any format. Raises pydantic's `ValidationError`."""
    return Rules.model_validate(upgraded(TypeAdapter(dict[str, Any]).validate_json(content)))
