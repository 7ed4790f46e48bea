"""Twelve-sided dice: rolled by the server or typed from the table."""

import random
from collections.abc import Sequence

from rules.engine.refusal import Refusal
from rules.engine.words import counted, parted

SIDES = 12
Faces = tuple[int, ...]
_fair = random.SystemRandom()


def roll(count: int, rng: random.Random | None = None) -> Faces:
    return tuple((rng or _fair).randint(1, SIDES) for _ in range(count))


def read_faces(text: str) -> Faces:
    """Read `8 6 12 3` or `8,6,12,3`."""
    typed = parted(text)
    for face in typed:
        if not (face.isdecimal() and len(face) <= 2 and 1 <= int(face) <= SIDES):
            raise Refusal(f'"{face[:12]}" is not on a D12: each face is from 1 to {SIDES}.')
    return tuple(int(face) for face in typed)


def require_count(faces: Sequence[int], count: int, field: str = "dice") -> None:
    if len(faces) != count:
        raise Refusal(
            f"This roll takes {counted(count, 'die', 'dice')}, and you gave {len(faces)}.",
            field=field,
        )
