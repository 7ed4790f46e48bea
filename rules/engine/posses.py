"""Who may be in a posse, and at what price."""

from rules.engine.rulebook import Rules
from rules.engine.words import counted


def recruit_cost(rules: Rules, *, ever_recruited: int, has_fought: bool) -> int:
    if ever_recruited < rules.posse.free_characters:
        return 0
    return rules.posse.late_recruit_cost if has_fought else rules.posse.recruit_cost


def size_problems(rules: Rules, characters: int) -> list[str]:
    """What is wrong with a posse of this many characters."""
    if characters <= rules.posse.max_characters:
        return []
    return [f"A posse has at most {counted(rules.posse.max_characters, 'character')}."]


def stable_problems(rules: Rules, characters: int, mounts: int) -> list[str]:
    """What is wrong with this many dinomounts among this many characters."""
    each = rules.posse.mounts_per_character
    if mounts <= characters * each:
        return []
    return [f"A posse keeps at most {counted(each, 'dinomount')} for each character."]
