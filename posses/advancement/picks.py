"""Which picks hold, and which can still be changed."""

from posses.cards import PosseCard
from rules.engine.characters import CharacterCard
from rules.engine.facts import Pick
from rules.engine.rulebook import Rules


def lacking(rules: Rules, character: CharacterCard, pick: Pick) -> str:
    """The name of a trait that this pick requires and the character does not have."""
    needed = rules.traits[pick.choice].requires if pick.kind == "trait" else None
    return rules.traits[needed].name if needed and needed not in character.traits else ""


def change_problems(card: PosseCard, character: CharacterCard, pick: Pick) -> list[str]:
    """Why a pick cannot be taken back. One that is flagged always can."""
    if pick in character.dormant or lacking(card.rules, character, pick):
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
