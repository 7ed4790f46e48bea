"""Lays figures out as a bar chart, which `rules/bars.html` draws."""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

# The plot's edges within a view box of 320 by 170.
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 318, 8, 148
_MOST_GAPS = 4
_LETTER_WIDTH, _LABEL_GAP = 6.5, 5
# The share of its slot that a group of bars fills.
_FILL = 0.76


class BarChart(NamedTuple):
    # The height and label of each rule across it.
    ticks: list[tuple[int, str]]
    labels: list[tuple[int, str]]
    # All the bars of a series are one SVG path.
    paths: list[str]


def bar_chart(labels: Sequence[str], series: Sequence[Sequence[float]], unit: str = "") -> BarChart:
    highest = max(1, *(value for values in series for value in values))
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(each for each in steps if each * _MOST_GAPS >= highest)
    ticks = range(0, ceil(highest) + step, step)
    scale, slot = (_BOTTOM - _TOP) / ticks[-1], (_RIGHT - _LEFT) / len(labels)
    width = slot * _FILL / len(series)

    def bar(group: int, place: int, value: float) -> str:
        x = _LEFT + slot * (group + (1 - _FILL) / 2) + width * place
        return f"M{x:.1f} {_BOTTOM}v-{value * scale:.1f}h{width:.1f}V{_BOTTOM}z"

    # Labels that would collide are thinned out.
    every = ceil((max(map(len, labels)) * _LETTER_WIDTH + _LABEL_GAP) / slot)
    return BarChart(
        [(round(_BOTTOM - tick * scale), f"{tick}{unit}") for tick in ticks],
        [(round(_LEFT + slot * (at + 0.5)), label) for at, label in enumerate(labels)][::every],
        [
            "".join(bar(group, place, value) for group, value in enumerate(values) if value)
            for place, values in enumerate(series)
        ],
    )
