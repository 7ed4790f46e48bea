"""All that the site holds of one account, as a zip file that names no other account."""

import json
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q, QuerySet

from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.tables import FILES_AT_ONCE, Record
from campaigns.files.archives.withholding import posse_archives_for
from campaigns.models import BattleEvent, CorrectionRequest, Membership
from campaigns.models.seasons import ArrivalRequest
from posses.core.seats import Seat
from posses.models import JournalEntry, Photo, Posse
from trailboss.grouping import grouped
from trailboss.models import User
from trailboss.web.downloads import file_stem

# By key in account.json: the model, its field that names the account, and the fields to give.
# An account's posses and journal entries are given by their own functions.
ACTIVITY: dict[str, tuple[Any, str, str]] = {
    "table_events": (BattleEvent, "actor", "at text faces by_server void"),
    "table_events_undone": (BattleEvent, "undone_by", "text"),
    "correction_requests": (CorrectionRequest, "asker", "note waiting"),
    "arrival_requests": (ArrivalRequest, "owner", "arrival waiting sheet"),
    "photos": (Photo, "uploader", "subject"),
}


def data_of(user: User) -> bytes:
    content = BytesIO()
    write_data(user, content)
    return content.getvalue()


def write_data(user: User, content: IO[bytes]) -> None:
    posses = []
    with ZipFile(content, "w", ZIP_DEFLATED) as file:
        for posse, archive in _archives(user):
            name = f"posses/{_file_name(posse)}"
            file.writestr(name, archive)
            posses.append({"world": posse.world_id, "name": posse.name, "file": name})
        sent = Photo.objects.filter(uploader=user).values_list("world", "number", "picture")
        for world, number, picture in sent.iterator(FILES_AT_ONCE):
            file.writestr(f"photos/{world}-{number}.jpg", picture, ZIP_STORED)
        account = _account(user) | {"posses": posses} | _activity(user)
        text = json.dumps(account, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
        file.writestr("account.json", text)


def _file_name(posse: Posse) -> str:
    return f"{file_stem(posse.name) or 'posse'}-{posse.world_id}-{posse.number}.json"


def _archives(user: User) -> Iterator[tuple[Posse, bytes]]:
    owned = Posse.objects.filter(owner=user).select_related("world").order_by("world_id", "number")
    in_campaigns = set(owned.exclude(world__campaign=None).values_list("world", flat=True))
    for world, posses in grouped(owned, lambda each: each.world_id).items():
        seat = Seat(user, posses[0].world, "", is_game_master=False)
        archives = (
            posse_archives_for(seat, posses) if world in in_campaigns else [archive_of(world)]
        )
        yield from zip(posses, map(as_file, archives), strict=True)


def _account(user: User) -> Record:
    memberships = Membership.objects.filter(user=user).order_by("campaign_id")
    return {
        "account": {"name": user.username, "email": user.email, "last_sign_in": user.last_login},
        "campaigns": list(
            memberships.values("game_master", world=F("campaign"), name=F("campaign__name"))
        ),
    }


def _rows(rows: QuerySet[Any], fields: str) -> list[Record]:
    return list(rows.order_by("world_id", "number").values("world", "number", *fields.split()))


def _activity(user: User) -> Record:
    journal = _rows(
        JournalEntry.objects.filter(Q(actor=user) | Q(person=user)),
        "at date kind text actor person",
    )
    for entry in journal:
        entry["by_you"] = entry.pop("actor") == user.pk
        if person := entry.pop("person"):
            entry["text"] += f" {user.username if person == user.pk else 'another player'}."
    return {"journal": journal} | {
        key: _rows(model.objects.filter(**{account: user}), fields)
        for key, (model, account, fields) in ACTIVITY.items()
    }
