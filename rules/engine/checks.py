"""The single rolls of a battle, and the cost of a move."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

from rules.engine.rulebook import Rules

Panic = Literal["flees", "stunned", "berserk"]
PANICS: dict[Panic, str] = {
    "flees": "flees at full Movement from the nearest enemy",
    "stunned": "is stunned with fear, and it and its rider do nothing",
    "berserk": "goes berserk, and charges the nearest model, friend or foe",
}


def holds_nerve(face: int, courage: int, fear: int) -> bool:
    """A Break Test."""
    return face + courage >= fear


def panic_of(rules: Rules, face: int) -> Panic:
    """The mount's next turn, after a failed Break Test."""
    if face <= rules.mounts.flees_up_to:
        return "flees"
    return "stunned" if face <= rules.mounts.stunned_up_to else "berserk"


def still_to_roll(totals: Mapping[int, Sequence[int]]) -> list[int]:
    """Given each side's surprise totals so far, the sides that have yet to roll or are tied."""
    return [
        side
        for side, own in totals.items()
        if any(
            other != side and list(theirs[: len(own)]) == list(own)
            for other, theirs in totals.items()
        )
    ]


def turn_order(totals: Mapping[int, Sequence[int]]) -> list[int]:
    return sorted(totals, key=lambda side: [-total for total in totals[side]])


def move_cost(rules: Rules, flat: Fraction, rough: Fraction, turns: int = 0) -> Fraction:
    return flat + rough * rules.combat.rough_multiplier + turns * rules.combat.turn_cost
