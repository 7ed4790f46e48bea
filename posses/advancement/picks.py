"""Which picks can still be changed."""

from posses.core.cards import PosseCard
from posses.core.legality import pick_breaches
from rules.engine.characters import CharacterCard
from rules.engine.facts import Pick


def change_problems(card: PosseCard, character: CharacterCard, pick: Pick) -> list[str]:
    """Why a pick cannot be taken back. One that is flagged always can."""
    if any(each.subject == pick.number for each in pick_breaches(card, character)):
        return []
    problems = []
    fought = pick.number < card.service[character.number].last_started_at
    if fought:
        problems.append(f"{character.name} has been in a battle since that pick.")
    for other in character.facts.picks:
        if pick.kind == other.kind == "trait":
            trait = card.rules.traits[other.choice]
            if trait.requires == pick.choice:
                problems.append(f"{trait.name} needs it: take that back first.")
    return problems
