"""One posse's part of a world, in which its opponents are outsiders. Their rows are never read.

An export, a user's data download and a posse that outlives its campaign are all cut here.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.files.archives.exporting import assembled, lone_campaign, tables_of
from campaigns.files.archives.tables import (
    TABLES,
    Archive,
    ArchiveTable,
    Record,
    digests_in,
    owners_in,
)
from campaigns.models import Battle
from posses.models import JournalEntry, Member, Mention, Outing, Posse
from rules.engine.words import listed
from trailboss.grouping import grouped
from trailboss.ops.snapshots import snapshot

# Campaign-wide tables that a posse's archive leaves out. `_tables` filters the rest.
STAY_BEHIND: tuple[str, ...] = (
    "rules_drafts",
    "correction_requests",
    "meetings",
    "arrival_requests",
    "season_ends",
)
STAY_BEHIND += ("jobs", "claims", "handovers", "challenges", "game_nights")
_UNPLAYABLE: Record = {"sheet": None, "progress": {}}


def archive_of_posse(posse: Posse) -> Archive:
    [archive] = archives_of_posses([posse])
    return archive


def archives_of_posses(posses: Sequence[Posse]) -> list[Archive]:
    """Of posses in one world, in the same queries however many they are."""
    world = posses[0].world_id
    fought = Outing.objects.filter(posse__in=posses).values("battle")
    met = Outing.objects.filter(world=world, battle__in=fought).order_by()
    with snapshot():
        together = assembled(world, _tables(posses, fought, met))
        outings = list(met.values("number", "battle", "side", "rating", "posse", "posse__name"))
    outings.sort(key=lambda outing: outing["number"])
    owners = owners_in(together)
    return [_cut_down(together, owners, outings, posse) for posse in posses]


def _tables(posses: Sequence[Posse], fought: QuerySet[Any, Any], met: QuerySet[Outing]) -> Archive:
    world = Q(world=posses[0].world_id)
    battles = Battle.objects.filter(world, number__in=fought)
    with_others = met.exclude(posse__in=posses).values("battle")
    numbers = [posse.number for posse in posses]
    entries = Mention.objects.filter(world, subject__in=numbers).values("entry")
    members = Member.objects.filter(posse__in=posses).values("number")
    shared = {
        # Every member can read these four, and a posse's history needs them.
        "rules_versions": world,
        "maps": world,
        "happenings": world,
        "places": world & Q(void=False, hidden=False),
        "battles": Q(pk__in=battles),
        "sides": Q(battle__in=battles),
        "battle_events": Q(battle__in=battles.exclude(number__in=with_others)),
        "photos": world & (Q(subject__in=numbers) | Q(subject__in=members) | Q(subject__in=fought)),
        "journal": Q(pk__in=entries),
        "mentions": Q(entry__in=entries),
    }

    def rows_of(table: ArchiveTable) -> QuerySet[Any]:
        rows: QuerySet[Any] = table.model.objects.all()
        if table.posse_path:
            return rows.filter(**{f"{table.posse_path}__in": [posse.pk for posse in posses]})
        return rows.none() if table.name in STAY_BEHIND else rows.filter(shared[table.name])

    return tables_of(rows_of)


def _cut_down(together: Archive, owners: Archive, outings: list[Any], posse: Posse) -> Archive:
    part = together | {
        table.name: [
            record
            for record in together[table.name]
            if owners[table.name][table.key_of(record)] == {posse.number}
        ]
        for table in TABLES
        if table.posse_path
    }
    part["campaign"] = lone_campaign(posse.name)
    part["posses"] = [each | {"claims": [], "villain": False} for each in part["posses"]]
    # What there is to find belongs to the campaign.
    part["places"] = [each | {"money": 0, "gear": ""} for each in part["places"]]
    part["kills"] = [
        kill if ":" in kill["victim"] else kill | {"victim": ""} for kill in part["kills"]
    ]
    part |= _battles(part, [each for each in outings if each["posse"] != posse.pk])
    subjects = {each["number"] for name in ("posses", "members", "battles") for each in part[name]}
    part["photos"] = [each for each in part["photos"] if each["subject"] in subjects]
    part |= _journal(part, posse.number)
    used = digests_in(part)
    return part | {"rulebooks": [book for book in part["rulebooks"] if book["digest"] in used]}


def as_outsider(side: Mapping[str, Any], outings: list[Any]) -> Record:
    """What a side becomes without these posses. Its rating holds, so no underdog steps move."""
    names = [*filter(None, [side["outsider"]]), *(each["posse__name"] for each in outings)]
    rating = side["outsider_rating"] + sum(each["rating"] for each in outings)
    return {"outsider": listed(names)[:200], "outsider_rating": rating}


def _battles(part: Archive, theirs: list[Any]) -> Archive:
    numbers = {outing["battle"] for outing in part["outings"]}
    others = grouped(theirs, lambda outing: (outing["battle"], outing["side"]))
    # A log or a draft names the other posses' members, and cannot be played without them.
    alone = numbers - {outing["battle"] for outing in theirs}

    return {
        "battles": [
            # A settled battle's sheet is the game master's unfinished correction.
            each if each["number"] in alone and not each["settled_at"] else each | _UNPLAYABLE
            for each in part["battles"]
            if each["number"] in numbers
        ],
        "sides": [
            side | as_outsider(side, others[side["battle"], side["position"]])
            for side in part["sides"]
            if side["battle"] in numbers
        ],
        "battle_events": [each for each in part["battle_events"] if each["battle"] in alone],
    }


def _journal(part: Archive, posse: int) -> Archive:
    kept = {each["entry"] for each in part["mentions"] if each["subject"] == posse}
    held = {row["number"] for table in TABLES if "number" in table.key for row in part[table.name]}

    def trimmed(entry: Record) -> Record:
        data = entry["data"]
        whole_act = all(note["number"] in held for note in data.get("rows", ()))
        if not whole_act or entry["kind"] == JournalEntry.Kind.CALENDAR:
            # What also changed rows that stay behind cannot be undone without them.
            data = {name: value for name, value in data.items() if name != "rows"}
        return entry | {
            "data": data,
            "undoes": entry["undoes"] if entry["undoes"] in kept else None,
        }

    return {
        "journal": [trimmed(entry) for entry in part["journal"] if entry["number"] in kept],
        "mentions": [each for each in part["mentions"] if each["entry"] in kept],
    }
