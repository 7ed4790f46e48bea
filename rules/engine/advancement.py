"""The picks that levels bring, and the trait trees."""

from dataclasses import dataclass

from rules.engine.characters import CharacterCard
from rules.engine.levels import level_problem
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Trait
from rules.engine.words import capital

STAT_PICKS = {"courage": "+1 Courage", "movement": "+1 Movement"}


@dataclass(frozen=True, slots=True)
class Branch:
    slug: str
    trait: Trait
    # "taken", "open" or "locked"; blank when no character is given.
    state: str
    problems: tuple[str, ...]
    children: tuple["Branch", ...]


def pick_name(rules: Rules, kind: str, choice: str) -> str:
    return rules.traits[choice].name if kind == "trait" else STAT_PICKS[choice]


def stat_problems(rules: Rules, card: CharacterCard, choice: str) -> list[str]:
    if choice == "movement" and card.own_movement >= rules.character.max_movement:
        return [f"{card.name}'s own Movement is already {rules.character.max_movement}."]
    return []


def trait_problems(rules: Rules, card: CharacterCard, slug: str) -> list[str]:
    trait = rules.traits[slug]
    if any(pick.kind == "trait" and pick.choice == slug for pick in card.facts.picks):
        return [f"{card.name} has already picked {trait.name}."]
    problems = [f"{trait.name} is no longer in the rules."] if trait.retired else []
    if too_low := level_problem(rules, trait.level, card.facts.kills):
        problems.append(too_low)
    if trait.requires and trait.requires not in card.traits:
        problems.append(f"Needs {rules.traits[trait.requires].name} first.")
    return problems


def trait_trees(rules: Rules, card: CharacterCard | None = None) -> dict[str, list[Branch]]:
    """Each tree's roots. A trait that requires one from another tree is a root of its own."""
    taken = card.traits if card else {}
    shown = {slug: each for slug, each in rules.traits.items() if slug in taken or not each.retired}
    below: dict[str | None, list[str]] = {}
    for slug, trait in shown.items():
        parent = shown.get(trait.requires or "")
        above = trait.requires if parent and parent.tree == trait.tree else None
        below.setdefault(above, []).append(slug)

    def grow(slug: str) -> Branch:
        problems = trait_problems(rules, card, slug) if card and slug not in taken else []
        state = "taken" if slug in taken else "locked" if problems else "open" if card else ""
        children = tuple(grow(child) for child in below.get(slug, []))
        return Branch(slug, shown[slug], state, tuple(problems), children)

    trees: dict[str, list[Branch]] = {}
    for slug in below.get(None, []):
        # With a capital, since a template would take a tree called "items" for the method.
        trees.setdefault(capital(shown[slug].tree), []).append(grow(slug))
    return trees
