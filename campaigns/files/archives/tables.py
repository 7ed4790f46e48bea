"""What an archive holds, and what it leaves out. Writing and reading both follow this."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns import models as campaigns
from campaigns.models import house_rules, map, seasons, sharing
from posses import models as posses
from rules.models import Rulebook

FORMAT = 2

Record = dict[str, Any]
Archive = dict[str, Any]


@dataclass(frozen=True)
class ArchiveTable:
    name: str
    model: Any
    holds: str
    # The fields that tell its rows apart, and put them in order. With none, it has at most one.
    key: tuple[str, ...] = ("number",)
    # The way from a row to its world.
    path: str = "world"
    leaves_out: str = ""

    @cached_property
    def fields(self) -> dict[str, Any]:
        names = dict.fromkeys([*self.key, *self.holds.split()])
        return {name: self.model._meta.get_field(name) for name in names}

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


_OCCASION = "title status date night rank played_on rulebook recorded_at started_at settled_at"

CAMPAIGN = ArchiveTable(
    "campaign", campaigns.Campaign, "name players_settle", (), leaves_out="invitation is_demo"
)
WORLD = ArchiveTable(
    "world", posses.World, "rulebook date night archived sequence time_zone", (), "pk", "revision"
)
RULEBOOKS = ArchiveTable("rulebooks", Rulebook, "content", ("digest",))

# A table comes after those that it points into.
TABLES = (
    ArchiveTable("rules_versions", house_rules.RulesVersion, "version rulebook date summary"),
    ArchiveTable("rules_drafts", house_rules.RulesDraft, "content", ()),
    ArchiveTable(
        "posses",
        posses.Posse,
        "name notes starting_cash march_penalty veteran away archived",
        leaves_out="owner",
    ),
    ArchiveTable(
        "members",
        posses.Member,
        "void posse name notes left_on gender allegiance leader breed rider",
    ),
    ArchiveTable("items", posses.Item, "void posse kind slug holder"),
    ArchiveTable("level_ups", posses.LevelUp, "void posse member kind choice"),
    ArchiveTable("battles", campaigns.Battle, f"{_OCCASION} name report cell where sheet"),
    ArchiveTable(
        "sides",
        campaigns.Side,
        "creatures outsider outsider_rating steps_override override_reason result",
        ("battle", "position"),
        "battle__world",
    ),
    ArchiveTable(
        "battle_events",
        campaigns.BattleEvent,
        "void battle data by_server at text faces",
        leaves_out="actor undone_by",
    ),
    ArchiveTable(
        "correction_requests",
        campaigns.CorrectionRequest,
        "battle note waiting",
        leaves_out="asker",
    ),
    ArchiveTable(
        "outings",
        posses.Outing,
        f"{_OCCASION} posse battle side rating steps result march_penalty march_cleared kills_made",
    ),
    ArchiveTable(
        "appearances",
        posses.Appearance,
        "fielded leader facts earned_kills healed",
        ("outing", "member"),
        "outing__world",
    ),
    ArchiveTable("kills", posses.Kill, "void appearance count victim victim_name"),
    ArchiveTable(
        "casualties",
        posses.Casualty,
        "void appearance check_die dice choice outcome result existing",
    ),
    ArchiveTable(
        "wounds",
        posses.Wound,
        "location permanent lingers alternative",
        ("member", "source", "slug"),
        "member__world",
    ),
    ArchiveTable(
        "purchases",
        posses.Purchase,
        "void posse kind name member item upgrade casualty price state proceeds date used",
    ),
    ArchiveTable(
        "fieldings",
        posses.Purchase.fielded_in.through,
        "",
        ("purchase", "outing"),
        "purchase__world",
    ),
    ArchiveTable(
        "adjustments",
        posses.Adjustment,
        "void posse kind member outing item amount subject source date reason rulebook",
    ),
    ArchiveTable("ledger", posses.LedgerEntry, "posse amount text date source part"),
    ArchiveTable("maps", map.Map, "region columns rows hex_miles hexes legend start", ()),
    ArchiveTable("places", map.Place, "void kind name text cell"),
    ArchiveTable(
        "travellers", map.Traveller, "posse cell route stops carried extra_hours march_days"
    ),
    ArchiveTable(
        "legs", map.Leg, "void posse date cells miles spent extra_hours arrived place reason"
    ),
    ArchiveTable("meetings", map.Meeting, "void date cell place posses waiting battle"),
    ArchiveTable("happenings", map.Happening, "void date text"),
    # A request's source is an address on this server.
    ArchiveTable(
        "arrival_requests",
        seasons.ArrivalRequest,
        "name arrival waiting",
        leaves_out="owner source",
    ),
    ArchiveTable("season_ends", seasons.SeasonEnd, "void date standings honors"),
    ArchiveTable(
        "journal",
        posses.JournalEntry,
        "at date kind text data undoes",
        leaves_out="actor person",
    ),
    ArchiveTable("mentions", posses.Mention, "", ("entry", "subject"), "entry__world"),
)
BY_MODEL = {table.model: table for table in TABLES}

# Accounts, counted attempts, link tokens and unfinished imports stay on their server.
LEFT_OUT = (
    campaigns.Membership._meta.label_lower,
    campaigns.PendingImport._meta.label_lower,
    sharing.ShareLink._meta.label_lower,
    "trailboss.attempt",
    "trailboss.user",
    "trailboss.usedkey",
)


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
