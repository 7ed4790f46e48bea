"""Cuts a campaign's archive down to one posse, whose opponents become outsiders."""

from campaigns.archives.tables import TABLES, Archive, Record, digests_in, owners_in
from posses.models import JournalEntry
from rules.engine.words import listed
from trailboss.grouping import grouped

# Every member can read these, and the posse's history needs them.
_COMMON = ("rules_versions", "maps", "happenings")


def only_posse(whole: Archive, number: int) -> Archive:
    owners = owners_in(whole)
    part = whole | {
        table.name: [
            record
            for record in whole[table.name]
            if table.name in _COMMON or owners[table.name][table.key_of(record)] == {number}
        ]
        for table in TABLES
    }
    part["campaign"] = {"name": part["posses"][0]["name"], "players_settle": False}
    part["places"] = [place for place in whole["places"] if not place["void"]]
    part["kills"] = [
        kill if ":" in kill["victim"] else kill | {"victim": ""} for kill in part["kills"]
    ]
    part |= _battles(whole, number, {outing["battle"] for outing in part["outings"]})
    part |= _journal(whole, part, number)
    used = digests_in(part)
    return part | {"rulebooks": [book for book in whole["rulebooks"] if book["digest"] in used]}


def _battles(whole: Archive, posse: int, numbers: set[int]) -> Archive:
    names = {each["number"]: each["name"] for each in whole["posses"]}
    theirs = [each for each in whole["outings"] if each["posse"] != posse]
    others = grouped(theirs, lambda outing: (outing["battle"], outing["side"]))
    # A log or a draft names the other posses' members, and cannot be played without them.
    alone = numbers - {outing["battle"] for outing in theirs}

    def stood_in(side: Record) -> Record:
        outings = others[side["battle"], side["position"]]
        if not outings:
            return side
        told = [*filter(None, [side["outsider"]]), *(names[each["posse"]] for each in outings)]
        rating = side["outsider_rating"] + sum(each["rating"] for each in outings)
        return side | {"outsider": listed(told)[:200], "outsider_rating": rating}

    return {
        "battles": [
            # A settled battle's sheet is the game master's unfinished correction.
            each if each["number"] in alone and not each["settled_at"] else each | {"sheet": None}
            for each in whole["battles"]
            if each["number"] in numbers
        ],
        "sides": [stood_in(side) for side in whole["sides"] if side["battle"] in numbers],
        "battle_events": [each for each in whole["battle_events"] if each["battle"] in alone],
    }


def _journal(whole: Archive, part: Archive, posse: int) -> Archive:
    kept = {each["entry"] for each in whole["mentions"] if each["subject"] == posse}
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
        "journal": [trimmed(entry) for entry in whole["journal"] if entry["number"] in kept],
        "mentions": [each for each in whole["mentions"] if each["entry"] in kept],
    }
