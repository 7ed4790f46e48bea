"""A whole rulebook, and the checks that span its tables."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.engine.schema import entries, scenarios, settings
from rules.engine.schema import frontier as frontier_tables
from rules.engine.schema.base import Entry, Part, Slug

E = TypeVar("E", bound=Entry)
Table = Annotated[dict[Slug, E], Field(max_length=500)]

INJURY_TOTALS = range(3, 37)
SHORT_SEASON_KILLS = 5
# Trees are drawn by recursion, one indent a step.
MAX_TRAIT_CHAIN = 10


class Rules(Part):
    format: Literal[2]

    posse: settings.PosseRules = Field(title="Posses")
    character: settings.CharacterRules = Field(title="Characters")
    levels: settings.LevelRules = Field(title="Levels")
    shop: settings.ShopRules = Field(title="Carrying and upgrades")
    mounts: settings.MountRules = Field(title="Dinomounts")
    combat: settings.CombatRules = Field(title="Combat")
    underdog: settings.UnderdogRules = Field(title="Underdogs")
    pay: settings.PayRules = Field(title="Pay and standings")
    injury: settings.InjuryRules = Field(title="Injury rolls")
    calendar: settings.CalendarRules = Field(title="Calendar")
    travel: settings.TravelRules = Field(title="Travel")
    frontier: settings.FrontierRules = Field(title="The frontier")

    allegiances: Table[entries.Allegiance] = Field({}, title="Allegiances")
    weapons: Table[entries.Weapon] = Field({}, title="Weapons")
    armor: Table[entries.Gear] = Field({}, title="Armor")
    gear: Table[entries.Gear] = Field({}, title="Gear")
    traits: Table[entries.Trait] = Field({}, title="Traits")
    breeds: Table[entries.Breed] = Field({}, title="Breeds")
    creatures: Table[entries.Creature] = Field({}, title="Creatures")
    character_injuries: Table[entries.InjuryRow] = Field(title="Character injuries")
    dinomount_injuries: Table[entries.InjuryRow] = Field(title="Dinomount injuries")
    terrain: Table[entries.Terrain] = Field({}, title="Terrain")
    ready_posses: Table[entries.ReadyPosse] = Field({}, title="Ready-made posses")
    deployments: Table[scenarios.Deployment] = Field({}, title="Deployments")
    objectives: Table[scenarios.Objective] = Field({}, title="Objectives")
    features: Table[scenarios.Feature] = Field({}, title="Features")
    private_objectives: Table[scenarios.PrivateObjective] = Field({}, title="Private objectives")
    showdowns: Table[scenarios.Showdown] = Field({}, title="Showdowns")
    temperaments: Table[frontier_tables.Temperament] = Field({}, title="Temperaments")
    bands: Table[frontier_tables.Band] = Field({}, title="Bands")
    job_kinds: Table[frontier_tables.JobKind] = Field({}, title="Jobs")
    claim_kinds: Table[frontier_tables.ClaimKind] = Field({}, title="Claims")
    downtime_actions: Table[frontier_tables.DowntimeAction] = Field({}, title="Downtime actions")
    landmarks: Table[frontier_tables.Landmark] = Field({}, title="Landmarks")

    def __hash__(self) -> int:
        # Caches key on it. Each version is loaded once, and hashing its tables would cost more
        # than they save.
        return id(self)

    def items(self, kind: str) -> Mapping[str, entries.Weapon | entries.Gear]:
        if kind == "weapon":
            return self.weapons
        return self.armor if kind == "armor" else self.gear

    def injuries(self, *, dinomount: bool) -> dict[str, entries.InjuryRow]:
        return self.dinomount_injuries if dinomount else self.character_injuries

    @model_validator(mode="after")
    def _tables_agree(self) -> Self:
        faults = [
            *_injury_faults("Character injuries", self.character_injuries),
            *_injury_faults("Dinomount injuries", self.dinomount_injuries),
            *_trait_faults(self.traits),
            *_reference_faults(self),
        ]
        if faults:
            raise ValueError("\n".join(faults))
        return self


def offered(table: Mapping[str, E]) -> dict[str, E]:
    """The entries that can still be bought, picked or rolled."""
    return {slug: entry for slug, entry in table.items() if not entry.retired}


def _injury_faults(title: str, table: dict[str, entries.InjuryRow]) -> list[str]:
    rows = offered(table).values()
    faults = [
        f"{title}, {row.name}: {row.roll} lies outside 3 to 36."
        for row in rows
        if row.roll.low not in INJURY_TOTALS or row.roll.high not in INJURY_TOTALS
    ]
    totals_by_rows: dict[tuple[str, ...], list[str]] = {}
    for total in INJURY_TOTALS:
        names = tuple(row.name for row in rows if row.roll.low <= total <= row.roll.high)
        if len(names) != 1:
            totals_by_rows.setdefault(names, []).append(str(total))
    for names, totals in totals_by_rows.items():
        fault = f"{' and '.join(names)} overlap" if names else "there is a gap"
        faults.append(f"{title}: {fault} at {', '.join(totals)}.")
    return faults


def _trait_faults(traits: dict[str, entries.Trait]) -> list[str]:
    faults = []
    for slug, trait in traits.items():
        if trait.requires and trait.requires not in traits:
            faults.append(f'Traits, {trait.name}: it requires "{trait.requires}", not a trait.')
        chain, step = [slug], trait.requires
        while step in traits and step not in chain:
            chain.append(step)
            step = traits[step].requires
        if step == slug and slug == min(chain):
            names = " requires ".join(traits[link].name for link in [*chain, slug])
            faults.append(f"Traits, {trait.name}: a cycle, as {names}.")
        elif len(chain) == MAX_TRAIT_CHAIN + 1 and step is None:
            faults.append(f"Traits, {trait.name}: a chain holds at most {MAX_TRAIT_CHAIN} traits.")
    return faults


def _reference_faults(rules: Rules) -> Iterator[str]:
    """A retired entry may still be named, so that a Showdown outlives its parts."""
    named: list[tuple[str, str | None, str, Mapping[str, Entry]]] = [
        (f"Features, {feature.name}", group.creature, "a creature", rules.creatures)
        for feature in rules.features.values()
        for group in feature.creatures
    ]
    named += [
        (f"Objectives, {objective.name}", group.creature, "a creature", rules.creatures)
        for objective in rules.objectives.values()
        for group in objective.creatures
    ]
    for showdown in rules.showdowns.values():
        where = f"Showdowns, {showdown.name}"
        named += [
            (where, showdown.deployment, "a Deployment", rules.deployments),
            (where, showdown.objective, "an Objective", rules.objectives),
            *((where, slug, "a Feature", rules.features) for slug in showdown.features),
            *((where, foe.creature, "a creature", rules.creatures) for foe in showdown.opposition),
        ]
    for kind in rules.job_kinds.values():
        where = f"Jobs, {kind.name}"
        named += [
            (where, kind.deployment, "a Deployment", rules.deployments),
            (where, kind.objective, "an Objective", rules.objectives),
            *((where, slug, "a Feature", rules.features) for slug in kind.features),
        ]
    named += [
        (f"Bands, {band.name}", member.creature, "a creature", rules.creatures)
        for band in rules.bands.values()
        for member in band.members
    ]
    named += [
        (f"Landmarks, {each.name}", each.gear, "a piece of gear", rules.gear)
        for each in rules.landmarks.values()
    ]
    for where, slug, noun, table in named:
        if slug and slug not in table:
            yield f'{where}: "{slug}" is not {noun} in these rules. Add it, or name another.'


@cache
def default_rules() -> Rules:
    text = files("rules").joinpath("default.toml").read_text("utf-8")
    return Rules.model_validate(tomllib.loads(text))


def preset(*, short_season: bool = False, skill_check: settings.SkillCheck | None = None) -> Rules:
    """The default rules with the answers that a new campaign gives."""
    data = default_rules().model_dump(exclude_defaults=True)
    if short_season:
        data["levels"]["kills_per_level"] = SHORT_SEASON_KILLS
        data["combat"]["skill_check"] = "bonus"
    if skill_check:
        data["combat"]["skill_check"] = skill_check
    return Rules.model_validate(data)
