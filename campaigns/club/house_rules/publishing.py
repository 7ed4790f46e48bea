"""Moving a world to a new version of its rules."""

from django.utils.text import Truncator

from campaigns.club.house_rules.card_changes import card_changes
from campaigns.club.house_rules.drafts import draft_of, store_draft
from campaigns.models import Battle
from campaigns.models.house_rules import RulesDraft, RulesVersion
from posses.core.acts import Act, service
from posses.core.loading import load_cards
from posses.core.previews import Changes, ChangeTracker
from posses.models import JournalEntry, Status, World
from rules.editing.additions import Addition
from rules.editing.cautions import cautions_for
from rules.editing.differences import by_part, differences
from rules.editing.faults import checked
from rules.editing.lineage import carried_forward, rebased
from rules.editing.shape import Data, plain
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.words import counted, listed
from rules.versions import load_rules, store_rules

_FIRST = "The rules at the start."


def versions_of(world: World) -> list[RulesVersion]:
    """Oldest first. The first is saved only once there is a second."""
    first = RulesVersion(version=1, rulebook_id=world.rulebook_id, summary=_FIRST)
    return list(RulesVersion.objects.filter(world=world)) or [first]


@service
def publish(act: Act) -> JournalEntry:
    draft = draft_of(act.world)
    if not draft.differences:
        raise Refusal(
            "The draft is the same as the published rules, so there is nothing to publish."
        )
    RulesDraft.objects.filter(world=act.world).delete()
    return _publish_version(act, checked(draft.data), "")


@service
def bring_back(act: Act, version: int) -> JournalEntry:
    """As a new version. What the draft changes stays in the draft."""
    row = next((each for each in versions_of(act.world) if each.version == version), None)
    if row is None:
        raise Refusal("These rules have no such version.")
    draft = draft_of(act.world)
    rules = _with_retired(plain(load_rules(row.rulebook_id)), draft.published)
    data = plain(rules)
    if not differences(draft.published, data):
        raise Refusal(f"The rules are already as they were in version {version}.")
    store_draft(act.world, data, rebased(draft.data, draft.published, data))
    return _publish_version(act, rules, f"Version {version} brought back. ")


@service
def add(act: Act, addition: Addition) -> JournalEntry:
    """As a new version. What the draft changes stays in the draft."""
    if not addition.on_offer(act.rules):
        raise Refusal(f"These rules already have {addition.noun}.")
    draft = draft_of(act.world)
    rules = checked(addition.added_to(draft.published))
    data = plain(rules)
    store_draft(act.world, data, rebased(draft.data, draft.published, data))
    return _publish_version(act, rules, f"It adds {addition.noun}. ")


def _with_retired(data: Data, other: Data) -> Rules:
    """These rules, holding as retired whatever only the other has."""
    merged = carried_forward(data, other)
    # Nobody can pick a retired trait, and its requirement could make a chain too long here.
    merged["traits"] = {
        slug: trait if slug in data["traits"] else trait | {"requires": None}
        for slug, trait in merged["traits"].items()
    }
    return checked(merged)


def _points(rules: Rules) -> tuple[int, int, int]:
    return rules.pay.win_points, rules.pay.draw_points, rules.pay.loss_points


def _publish_version(act: Act, rules: Rules, how: str) -> JournalEntry:
    world, data = act.world, plain(rules)
    found = differences(plain(act.rules), data)
    parts = by_part(found)
    last = versions_of(world)[-1]
    if last.pk is None:
        act.create(RulesVersion, version=1, rulebook_id=world.rulebook_id, summary=_FIRST)

    watch, points = ChangeTracker(act, world=world), _points(act.rules)
    act.change(world, rulebook_id=store_rules(rules))
    own = {
        card.posse.pk: card_changes(watch.before[card.posse.pk], card)
        for card in load_cards(world=world)
    }
    cards = watch.changes(own)
    changes = [
        Changes(title=f"Rules: {title}", lines=lines, highlights=[]) for title, lines in parts
    ]

    warnings = cautions_for(rules)
    if Battle.objects.filter(world=world, status=Status.STARTED).exists():
        warnings.append("A battle that has started keeps the rules that it started under.")
    if (
        _points(rules) != points
        and Battle.objects.filter(world=world, status=Status.SETTLED).exists()
    ):
        warnings.append("Past battles take the new points too, in the standings and the gazettes.")
    if not cards:
        warnings.append("No posse's cards change.")
    summary = f"{how}{counted(len(found), 'change')}, in {listed(f'“{e}”' for e, _ in parts)}."
    version = act.create(
        RulesVersion,
        version=last.version + 1,
        rulebook_id=world.rulebook_id,
        date=world.date,
        summary=Truncator(summary).chars(300),
    )
    titles = {each["title"] for each in cards}
    return act.record(
        JournalEntry.Kind.RULES,
        f"Version {version.version} of the rules was published. {summary}",
        [card.posse for card in watch.before.values() if card.name in titles],
        changes=changes + cards,
        warnings=warnings,
        version=version.version,
    )
