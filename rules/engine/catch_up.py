"""What brings a late or returning posse level with the rest."""

from collections.abc import Iterable


def median(values: Iterable[int]) -> int:
    """Of an even count, halfway between the middle two, rounded down."""
    ranked = sorted(values)
    return (ranked[(len(ranked) - 1) // 2] + ranked[len(ranked) // 2]) // 2


def shortfall(held: int, target: int) -> int:
    """Catching up never takes anything away."""
    return max(target - held, 0)
