"""One posse's archive, in which its opponents are outsiders. Only its own rows are read."""

from typing import Any

from django.db.models import Q, QuerySet

from campaigns.archives.exporting import assembled, tables_of
from campaigns.archives.tables import TABLES, Archive, Record, Table
from campaigns.models import Battle
from posses.models import JournalEntry, Mention, Outing, Posse
from rules.engine.words import listed
from trailboss.grouping import grouped
from trailboss.snapshots import snapshot


def archive_of_posse(posse: Posse) -> Archive:
    own = Outing.objects.filter(posse=posse).values("battle")
    theirs = Outing.objects.filter(world=posse.world_id, battle__in=own).exclude(posse=posse)
    battles = Battle.objects.filter(world=posse.world_id, number__in=own)
    entries = Mention.objects.filter(world=posse.world_id, subject=posse.number).values("entry")
    # Every member can read these, and the posse's history needs them.
    common = Q(world=posse.world_id)
    shared = {
        "rules_versions": common,
        "maps": common,
        "happenings": common,
        "places": common & Q(void=False),
        "battles": Q(pk__in=battles),
        "sides": Q(battle__in=battles),
        # A log names the other posses' members, and cannot be played without them.
        "battle_events": Q(battle__in=battles.exclude(number__in=theirs.values("battle"))),
        "journal": Q(pk__in=entries),
        "mentions": Q(entry__in=entries),
    }

    def rows_of(table: Table) -> QuerySet[Any]:
        rows: QuerySet[Any] = table.model.objects.all()
        if table.posse_path:
            return rows.filter(**{table.posse_path: posse.pk})
        return rows.filter(shared[table.name]) if table.name in shared else rows.none()

    with snapshot():
        part = tables_of(rows_of)
        opponents = sorted(
            theirs.order_by().values("number", "battle", "side", "rating", "posse__name"),
            key=lambda outing: outing["number"],
        )
        part["kills"] = [
            kill if ":" in kill["victim"] else kill | {"victim": ""} for kill in part["kills"]
        ]
        return assembled(posse.world_id, part | _battles(part, opponents) | _journal(part))


def _battles(part: Archive, opponents: list[Any]) -> Archive:
    others = grouped(opponents, lambda outing: (outing["battle"], outing["side"]))
    shared = {outing["battle"] for outing in opponents}

    def stood_in(side: Record) -> Record:
        outings = others[side["battle"], side["position"]]
        if not outings:
            return side
        told = [*filter(None, [side["outsider"]]), *(each["posse__name"] for each in outings)]
        rating = side["outsider_rating"] + sum(each["rating"] for each in outings)
        return side | {"outsider": listed(told)[:200], "outsider_rating": rating}

    return {
        "battles": [
            # A draft names the other posses' members. A settled battle's sheet is the game
            # master's unfinished correction.
            each | {"sheet": None} if each["number"] in shared or each["settled_at"] else each
            for each in part["battles"]
        ],
        "sides": [stood_in(side) for side in part["sides"]],
    }


def _journal(part: Archive) -> Archive:
    held = {row["number"] for table in TABLES if "number" in table.key for row in part[table.name]}

    def trimmed(entry: Record) -> Record:
        data = entry["data"]
        whole_act = all(note["number"] in held for note in data.get("rows", ()))
        if not whole_act or entry["kind"] == JournalEntry.Kind.CALENDAR:
            # What also changed rows that stay behind cannot be undone without them.
            data = {name: value for name, value in data.items() if name != "rows"}
        return entry | {"data": data}

    return {"journal": [trimmed(entry) for entry in part["journal"]]}
