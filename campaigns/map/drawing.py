"""A map as `templates/map/chart.html` draws it."""

from collections.abc import Sequence
from typing import Any

from campaigns.map.atlas import Atlas
from posses.models import World


def draw(
    world: World,
    atlas: Atlas,
    *,
    focus: int = 0,
    route: Sequence[int] = (),
    trail: Sequence[Sequence[int]] = (),
    marks: Sequence[int] = (),
) -> dict[str, Any]:
    return {}
