"""The draft that edits collect in. Saving it writes no journal entry."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaigns.models.house_rules import RulesDraft
from posses.core.acts import Act, Unchanged, require_unchanged, service, version_hash
from posses.models import World
from rules.editing.additions import with_additions_kept
from rules.editing.cautions import cautions_for
from rules.editing.differences import Difference, differences, summary
from rules.editing.faults import checked
from rules.editing.lineage import carried_forward, free_slug, relabelled
from rules.editing.shape import INJURY_TABLES, PARTS, TABLES, Data, live, plain, title_of
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.rulebook import Rules
from rules.engine.words import counted
from rules.upgrading import upgraded
from trailboss.text.typed import fold


class Verdict(NamedTuple):
    # Faults stop a draft being published, and cautions do not.
    faults: tuple[str, ...]
    cautions: list[str]


@dataclass(frozen=True)
class Draft:
    published: Data
    data: Data

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.published, self.data)

    @cached_property
    def verdict(self) -> Verdict:
        try:
            return Verdict((), cautions_for(checked(self.data)))
        except Refusal as refusal:
            return Verdict(refusal.reasons, [])

    def version_hash(self, part: str = "", slug: str = "") -> str:
        """Of one entry, one section or table, or else the whole."""
        value = self.data[part] if part else self.data
        return version_hash(json.dumps(value.get(slug) if slug else value, sort_keys=True))


def draft_of(world: World) -> Draft:
    published = plain(world.rules)
    row = RulesDraft.objects.filter(world=world).first()
    return Draft(published, upgraded(json.loads(row.content)) if row else published)


def store_draft(world: World, published: Data, data: Data) -> Draft:
    draft = Draft(published, relabelled(carried_forward(data, published), published))
    if draft.differences:
        RulesDraft.objects.update_or_create(
            world=world, defaults={"content": json.dumps(draft.data)}
        )
    else:
        RulesDraft.objects.filter(world=world).delete()
    return draft


def store_part(act: Act, draft: Draft, part: str, value: Data) -> None:
    if store_draft(act.world, draft.published, draft.data | {part: value}).data == draft.data:
        raise Unchanged


def _new_duplicate_names(part: str, before: Data, after: Data) -> list[str]:
    """Injury rows may share a name. In a shop or a list of picks, nobody could tell two apart."""
    old, new = (
        {slug: fold(each["name"]) for slug, each in live(t).items()} for t in (before, after)
    )
    counts = Counter(() if part in INJURY_TABLES else new.values())
    return [
        after[slug]["name"] for slug, key in new.items() if counts[key] > 1 and old.get(slug) != key
    ]


@service
def save_section(act: Act, part: str, value: Data, was: str | None = None) -> str:
    draft = draft_of(act.world)
    _require_part_unchanged(draft, part, was, "these settings are")
    store_part(act, draft, part, value)
    return f"{title_of(Rules, part)}: saved in the draft."


@service
def save_entry(act: Act, part: str, slug: str, value: Data, was: str | None = None) -> str:
    """Without a slug it is a new entry."""
    draft = draft_of(act.world)
    table = draft.data[part]
    if slug:
        _require_entry_unchanged(draft, part, slug, was)
    edited = table | {slug or free_slug(value["name"], table): value}
    for name in _new_duplicate_names(part, table, edited):
        raise Refusal(f"There is already one called {name}.", field="name")
    store_part(act, draft, part, edited)
    return f"{value['name']} is saved in the draft."


@service
def remove_entry(act: Act, part: str, slug: str, was: str | None = None) -> str:
    """One that has been published is retired instead."""
    draft = draft_of(act.world)
    table = dict(draft.data[part])
    if slug not in live(table):
        raise Refusal("That is already gone from the draft.")
    _require_entry_unchanged(draft, part, slug, was)
    name = table.pop(slug)["name"]
    store_part(act, draft, part, table)
    if slug in draft.published[part]:
        return f"{name} is retired in the draft. Whoever has it will keep it."
    return f"{name} is removed from the draft."


def _require_part_unchanged(draft: Draft, part: str, was: str | None, it_is: str) -> None:
    theirs = " ".join(each.text for each in draft.differences if each.part == part)
    require_unchanged(was, draft.version_hash(part), theirs or f"{it_is} as published.")


def _require_entry_unchanged(draft: Draft, part: str, slug: str, was: str | None) -> None:
    told = "it was removed."
    if entry := draft.data[part].get(slug):
        retired = " retired," * entry.get("retired", False)
        told = f"it is now{retired} {entry['name']} ({summary(PARTS[part], entry)})."
    require_unchanged(was, draft.version_hash(part, slug), told)


@service
def save_table(act: Act, part: str, rows: Data, was: str | None = None) -> str:
    draft = draft_of(act.world)
    _require_part_unchanged(draft, part, was, "the table is")
    retired = {
        slug: row
        for slug, row in draft.data[part].items()
        if row.get("retired") and slug not in rows
    }
    store_part(act, draft, part, rows | retired)
    return f"{title_of(Rules, part)}: saved in the draft."


@service
def replace_draft(act: Act, rules: Rules | None, was: str | None = None) -> str:
    """Without rules, it discards the draft."""
    draft = draft_of(act.world)
    told = f"the draft now holds {counted(len(draft.differences), 'change')}."
    require_unchanged(was, draft.version_hash(), told)
    data, kept = with_additions_kept(plain(rules) if rules else draft.published, draft.published)
    refuse_if(
        f"{title_of(Rules, part)}: there is more than one called {name}. Give each its own name."
        for part in TABLES
        for name in _new_duplicate_names(part, draft.published[part], data[part])[:1]
    )
    draft = store_draft(act.world, draft.published, data)
    if rules is None:
        return "The draft is discarded."
    more = "".join(f" It has no {each.noun}, so yours stay." for each in kept)
    if not draft.differences:
        return f"That file is the same as the published rules.{more}"
    return f"The file is in the draft, with {counted(len(draft.differences), 'change')}.{more}"
