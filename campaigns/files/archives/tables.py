"""What an archive holds, and what it leaves out. Writing and reading both follow this."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import BinaryField

from campaigns import models as campaigns
from campaigns.models import frontier, house_rules, map, nights, seasons
from posses import models as posses
from rules.models import Rulebook
from trailboss.models import User

FORMAT = 2
# The key under which a file says what its reader was not allowed to see. Most files lack it.
LEFT_OUT = "left_out"
# How many rows that hold files are read or written at a time.
FILES_AT_ONCE = 10

Record = dict[str, Any]
Archive = dict[str, Any]


@dataclass(frozen=True)
class ArchiveTable:
    """It holds every field of its model, but for accounts and what it `leaves_out`."""

    name: str
    model: Any
    # The fields that tell its rows apart, and put them in order. With none, it has at most one.
    key: tuple[str, ...] = ("number",)
    # The way from a row to its world.
    path: str = "world"
    leaves_out: tuple[str, ...] = ()

    @cached_property
    def accounts(self) -> list[str]:
        """The fields that name an account."""
        return [field.name for field in self.model._meta.fields if field.related_model is User]

    @cached_property
    def fields(self) -> dict[str, Any]:
        meta, skipped = self.model._meta, ("id", "world", *self.accounts, *self.leaves_out)
        names = [*self.key, *(field.name for field in meta.fields)]
        return {name: meta.get_field(name) for name in names if name not in skipped}

    @cached_property
    def files(self) -> list[str]:
        """The fields that hold bytes, which an archive has in base64."""
        return [name for name, field in self.fields.items() if isinstance(field, BinaryField)]

    @cached_property
    def links(self) -> dict[str, "ArchiveTable"]:
        """The table that each reference points into. A rulebook goes by its digest instead."""
        return {
            name: BY_MODEL[field.related_model]
            for name, field in self.fields.items()
            if field.is_relation and field.related_model is not Rulebook
        }

    @cached_property
    def posse_path(self) -> str:
        """The way from a row to the posse that it hangs from, or blank if there is none."""
        if self.model is posses.Posse:
            return "pk"
        ways = (
            f"{name}__{to.posse_path}"
            for name, to in self.links.items()
            if to is not self and to.posse_path
        )
        return next(ways, "")

    def key_of(self, record: Record) -> Any:
        values = tuple(record[name] for name in self.key)
        return values[0] if len(values) == 1 else values


CAMPAIGN = ArchiveTable("campaign", campaigns.Campaign, (), leaves_out=("invitation", "is_demo"))
WORLD = ArchiveTable("world", posses.World, (), "pk", leaves_out=("revision",))
RULEBOOKS = ArchiveTable("rulebooks", Rulebook, ("digest",))

# A table comes after those that it points into.
TABLES = (
    ArchiveTable("rules_versions", house_rules.RulesVersion),
    ArchiveTable("rules_drafts", house_rules.RulesDraft, ()),
    ArchiveTable("posses", posses.Posse),
    ArchiveTable("members", posses.Member),
    ArchiveTable("items", posses.Item),
    ArchiveTable("level_ups", posses.LevelUp),
    ArchiveTable("jobs", frontier.Job),
    ArchiveTable("claims", frontier.Claim),
    ArchiveTable("handovers", frontier.Handover),
    ArchiveTable("challenges", frontier.Challenge),
    ArchiveTable("downtimes", frontier.Downtime),
    ArchiveTable("game_nights", nights.GameNight),
    ArchiveTable("battles", campaigns.Battle),
    ArchiveTable("sides", campaigns.Side, ("battle", "position"), "battle__world"),
    ArchiveTable("battle_events", campaigns.BattleEvent),
    ArchiveTable("correction_requests", campaigns.CorrectionRequest),
    ArchiveTable("outings", posses.Outing),
    ArchiveTable("appearances", posses.Appearance, ("outing", "member"), "outing__world"),
    ArchiveTable("kills", posses.Kill),
    ArchiveTable("casualties", posses.Casualty),
    ArchiveTable("wounds", posses.Wound, ("member", "source", "slug"), "member__world"),
    ArchiveTable("purchases", posses.Purchase),
    ArchiveTable(
        "fieldings", posses.Purchase.fielded_in.through, ("purchase", "outing"), "purchase__world"
    ),
    ArchiveTable("adjustments", posses.Adjustment),
    ArchiveTable("ledger", posses.LedgerEntry),
    ArchiveTable("maps", map.Map, ()),
    ArchiveTable("places", map.Place),
    ArchiveTable("travellers", map.Traveller),
    ArchiveTable("legs", map.Leg),
    ArchiveTable("meetings", map.Meeting),
    ArchiveTable("happenings", map.Happening),
    # A request's source is an address on this server, and its sheet is its owner's own file.
    ArchiveTable("arrival_requests", seasons.ArrivalRequest, leaves_out=("source", "sheet")),
    ArchiveTable("season_ends", seasons.SeasonEnd),
    ArchiveTable("photos", posses.Photo),
    ArchiveTable("journal", posses.JournalEntry),
    ArchiveTable("mentions", posses.Mention, ("entry", "subject"), "entry__world"),
)
BY_MODEL = {table.model: table for table in TABLES}
# Each way in which a world's rows name an account.
ACCOUNT_FIELDS = [(table.model, name) for table in TABLES for name in table.accounts]


def digests_in(archive: Archive) -> set[str]:
    return {archive["world"]["rulebook"]} | {
        record["rulebook"]
        for table in TABLES
        if "rulebook" in table.fields
        for record in archive[table.name]
    }


def owners_in(archive: Archive) -> dict[str, dict[Any, set[int]]]:
    """By table and key, the posses that a row hangs from. A sound row has at most one."""
    owners: dict[str, dict[Any, set[int]]] = {}
    for table in TABLES:
        links = {name: to for name, to in table.links.items() if to is not table}
        owners[table.name] = {
            table.key_of(record): {record["number"]}
            if table.model is posses.Posse
            else {
                posse
                for name, to in links.items()
                if record[name] is not None
                for posse in owners[to.name][record[name]]
            }
            for record in archive[table.name]
        }
    return owners
