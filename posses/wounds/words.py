"""Injury rolls and healing, in words."""

from posses.models import Appearance, Casualty, Member
from rules.engine.rulebook import Rules
from rules.engine.words import listed


def outcome_words(
    rules: Rules, *, dinomount: bool, outcome: str, result: str, existing: str, choice: str
) -> str:
    if outcome in ("", "unharmed"):
        return "unharmed"
    slug = existing if outcome == "injury" and choice == "existing" else result
    name = rules.injuries(dinomount=dinomount)[slug].name
    return f"{'a permanent Injury' if outcome == 'injury' else 'a Wound'} ({name})"


def casualty_words(rules: Rules, member: Member, casualty: Casualty) -> str:
    return outcome_words(
        rules,
        dinomount=member.is_mount,
        outcome=casualty.outcome,
        result=casualty.result,
        existing=casualty.existing,
        choice=casualty.choice,
    )


def appearance_words(rules: Rules, member: Member, appearance: Appearance) -> str:
    """How a battle went for a member, kills aside."""
    parts = [] if appearance.fielded else ["Sat out."]
    casualty = getattr(appearance, "casualty", None)
    if casualty and casualty.outcome:
        parts.append(f"Taken Out of Action: {casualty_words(rules, member, casualty)}.")
    if appearance.healed:
        table = rules.injuries(dinomount=member.is_mount)
        parts.append(f"Healed: {listed(table[slug].name for slug in appearance.healed)}.")
    return " ".join(parts)
