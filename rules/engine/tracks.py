"""Damage to a dinomount and its rider."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Box


@dataclass(frozen=True, slots=True)
class Marking:
    marked: int
    break_tests: int
    # With whatever is left over past the track's end.
    rider_damage: int
    out_of_action: bool


def penalty(track: Sequence[Box], marked: int, box: Box) -> int:
    """What the marked boxes of one kind add up to: 0 or less."""
    return -track[:marked].count(box)


def mark(
    rules: Rules, track: Sequence[Box], marked: int, damage: int, *, ridden: bool = True
) -> Marking:
    """`track` ends in its X, as `track_of` gives it."""
    if marked >= len(track):
        raise Refusal("That track is already marked to its end.", field="marked")
    every_hit = rules.mounts.rider_damage == "every_hit"
    first = int(every_hit and ridden and damage > 0)
    boxes = track[marked : marked + damage - first]
    out = marked + len(boxes) == len(track)
    to_rider = damage - len(boxes) + (0 if every_hit else boxes.count("HP"))
    return Marking(
        marked=marked + len(boxes),
        break_tests=boxes.count("B") if ridden and not out else 0,
        rider_damage=to_rider if ridden else 0,
        out_of_action=out,
    )
