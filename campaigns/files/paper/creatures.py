"""Every creature that a battle brings, with the orders of those that play themselves."""

from collections import Counter

from campaigns.battles.core.lineup import Herd, Lineup
from campaigns.files.paper.document import Figure, Note, Panel, Part, PrintedTable, dotted
from campaigns.files.paper.members import hit_points, weapon_table, written
from rules.engine.characters import skill_target
from rules.engine.claims import has_claims
from rules.engine.jobs import has_jobs
from rules.engine.rulebook import Rules
from rules.engine.scenarios import parts_of
from rules.engine.schema.frontier import Temperament
from rules.pages.frontier import orders_of


def creature_panels(lineup: Lineup) -> list[Panel]:
    rules = lineup.rules
    panels = [_herd(rules, herd) for side in lineup.sides for herd in side.herds]
    panels += [_herd(rules, herd, "On nobody's side") for herd in _wild(lineup)]
    # The briefing says how the wild ones behave.
    if has_jobs(rules) or has_claims(rules):
        alone = [herd for side in lineup.sides if not side.lineup_posses for herd in side.herds]
        for slug, temperament in rules.temperaments.items():
            names = {e.creature.name for e in alone if e.creature.temperament == slug}
            panels += [_orders(temperament, sorted(names))] if names else []
    return panels


def _wild(lineup: Lineup) -> list[Herd]:
    parts, heads = parts_of(lineup.rules, lineup.scenario), Counter[str]()
    for source in filter(None, (parts.objective, *parts.features.values())):
        for group in source.creatures:
            heads[group.creature] += group.count
    return [Herd(slug, lineup.rules.creatures[slug], head) for slug, head in heads.items()]


def _herd(rules: Rules, herd: Herd, aside: str = "") -> Panel:
    creature = herd.creature
    figures = [
        Figure("Move", f'{creature.movement}"'),
        Figure("AR", str(creature.armor)),
        Figure("HP", str(creature.hp)),
        Figure("Courage", f"{creature.courage:+d}"),
        Figure("Skill", f"{creature.skill} ({skill_target(rules, creature.skill, []).value}+)"),
    ]
    tracks = [hit_points(creature.hp, f"#{place + 1}") for place in range(herd.head)]
    parts: list[Part] = [weapon_table(creature.weapons)] if creature.weapons else []
    parts += written("", creature.about)
    return Panel(str(herd), aside, parts, figures, tracks)


def _orders(temperament: Temperament, names: list[str]) -> Panel:
    table = PrintedTable(
        ("D12", "Order", "What it does"), orders_of(temperament), (8, 22, 70), wordy=(1, 2)
    )
    how = "Roll each turn. If nobody fits, it goes for the nearest foe. With no gun, it charges."
    return Panel(f"Orders: {temperament.name}", dotted(*names), [Note("", how), table])
