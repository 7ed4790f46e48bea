"""A character's card."""

from dataclasses import dataclass
from functools import lru_cache

from rules.engine.facts import CharacterFacts, Pick
from rules.engine.injuries import HurtCard, hurt_cards
from rules.engine.items import ItemCard, item_card
from rules.engine.levels import Gains, gains_at, kills_to_reach, level_for
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Gear, Trait
from rules.engine.stats import Source, Stat, Term, stat, terms_of, total_of, tweak_terms


@dataclass(frozen=True, slots=True)
class CharacterCard:
    facts: CharacterFacts
    allegiance: str
    level: int
    kills_into_level: int
    kills_to_next: int | None
    movement: Stat
    armor: Stat
    hp: Stat
    courage: Stat
    skill: Stat
    # The lowest D12 that passes a Skill check.
    skill_target: Stat
    # Before armor, gear, Wounds and Injuries.
    own_movement: int
    items: tuple[ItemCard, ...]
    traits: dict[str, Trait]
    # Picks that the character's level no longer earns. They return with it.
    dormant: tuple[Pick, ...]
    stat_picks_waiting: int
    trait_picks_waiting: int
    hurts: tuple[HurtCard, ...]
    sources: tuple[Source, ...]

    def __hash__(self) -> int:
        # For caches, as its traits cannot be hashed. Equality still compares every field.
        return hash(self.facts)

    @property
    def number(self) -> int:
        return self.facts.number

    @property
    def name(self) -> str:
        return self.facts.name

    @property
    def stats(self) -> tuple[Stat, ...]:
        return self.movement, self.armor, self.hp, self.courage, self.skill

    @property
    def weapons(self) -> list[ItemCard]:
        return [item for item in self.items if item.piece.kind == "weapon"]

    @property
    def kit(self) -> list[ItemCard]:
        return [item for item in self.items if item.piece.kind != "weapon"]

    @property
    def trait_list(self) -> list[Trait]:
        return list(self.traits.values())

    @property
    def load(self) -> int:
        return sum(item.load for item in self.items)

    @property
    def picks_waiting(self) -> int:
        return self.stat_picks_waiting + self.trait_picks_waiting


def skill_target(rules: Rules, skill: int, modifiers: list[Term]) -> Stat:
    """Modifiers change the roll and never the Skill, so a penalty is one under either reading."""
    written = rules.combat.skill_check == "as_written"
    start = (skill, "Skill") if written else (13 - skill, f"(13 - Skill {skill})")
    return stat("Check needs", start, [(-amount, why) for amount, why in modifiers], low=1)


def _earned(rules: Rules, picks: tuple[Pick, ...], gains: Gains) -> list[Pick]:
    """The picks in force: the earliest made, as many as the level earns."""
    earned = [pick for pick in picks if pick.kind == "stat"][: gains.stat_picks]
    traits = [pick for pick in picks if pick.kind == "trait"][: gains.trait_picks]
    return earned + [pick for pick in traits if rules.traits[pick.choice].level <= gains.level]


@lru_cache(maxsize=1024)
def character_card(rules: Rules, facts: CharacterFacts) -> CharacterCard:
    base = rules.character
    gains = gains_at(rules, level_for(rules, facts.kills))
    earned = _earned(rules, facts.picks, gains)
    traits = {pick.choice: rules.traits[pick.choice] for pick in earned if pick.kind == "trait"}
    items = tuple(item_card(rules, piece) for piece in facts.pieces)
    hurts = hurt_cards(rules, facts.hurts, dinomount=False)
    allegiance = rules.allegiances.get(facts.allegiance) if rules.posse.allegiances else None

    own: list[Source] = [(allegiance.name, allegiance.effects)] if allegiance else []
    own += [(trait.name, trait.effects) for trait in traits.values()]
    # Keyed by slug, since a second piece of the same gear adds nothing.
    kit = {
        (item.piece.kind, item.piece.slug): (item.name, item.entry.effects)
        for item in items
        if isinstance(item.entry, Gear)
    }
    sources = (*own, *kit.values(), *((hurt.name, hurt.row.effects) for hurt in hurts))

    def picked(choice: str) -> Term:
        return sum(pick.kind == "stat" and pick.choice == choice for pick in earned), "level picks"

    def terms(name: str, *first: Term) -> list[Term]:
        return [*first, *terms_of(sources, name), *tweak_terms(facts.tweaks, name)]

    def waiting(kind: str, due: int) -> int:
        return max(due - sum(pick.kind == kind for pick in facts.picks), 0)

    skill = stat(
        "Skill",
        (base.skill, "base"),
        terms("skill", (gains.skill, "levels")),
        base.min_skill,
        base.max_skill,
    )
    own_gains = [picked("movement"), *tweak_terms(facts.tweaks, "movement")]
    return CharacterCard(
        facts=facts,
        allegiance=allegiance.name if allegiance else "",
        level=gains.level,
        kills_into_level=facts.kills % rules.levels.kills_per_level,
        kills_to_next=kills_to_reach(rules, gains.level + 1, facts.kills),
        movement=stat(
            "Movement",
            (base.movement, "base"),
            terms("movement", picked("movement")),
            base.min_movement,
            base.max_movement,
        ),
        armor=stat("AR", (base.armor, "base"), terms("armor"), base.min_armor, base.max_armor),
        hp=stat(
            "HP",
            (base.hp, "base"),
            terms("hp", (base.leader_hp * facts.leader, "Leader"), (gains.hp, "levels")),
            base.min_hp,
        ),
        courage=stat(
            "Courage",
            (base.courage, "base"),
            terms("courage", (base.leader_courage * facts.leader, "Leader"), picked("courage")),
        ),
        skill=skill,
        skill_target=skill_target(rules, skill.value, terms_of(sources, "skill_checks")),
        own_movement=base.movement + total_of(own, "movement") + sum(n for n, _ in own_gains),
        items=items,
        traits=traits,
        dormant=tuple(pick for pick in facts.picks if pick not in earned),
        stat_picks_waiting=waiting("stat", gains.stat_picks),
        trait_picks_waiting=waiting("trait", gains.trait_picks),
        hurts=hurts,
        sources=sources,
    )
