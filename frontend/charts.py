"""Lays out a line chart. Positions are percentages, so its text stays one size at any width."""

from collections.abc import Callable, Sequence
from datetime import datetime
from math import ceil, floor
from typing import NamedTuple

from leaderboards.profiles import PointJson

_MOST_BANDS = 4

# The distances between grid lines that read well.
TIME_STEPS_MS = [1000 * seconds for seconds in (5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)]
RATING_STEPS = [10, 25, 50, 100, 250, 500]


class Dot(NamedTuple):
    x: float
    y: float
    at: datetime
    label: str


class GridLine(NamedTuple):
    y: float
    label: str


class Chart(NamedTuple):
    dots: list[Dot]
    grid: list[GridLine]
    lowest: Dot
    highest: Dot


def line_chart(
    points: Sequence[PointJson], steps: Sequence[int], label: Callable[[int], str]
) -> Chart | None:
    """The points are evenly spaced: they are games, which come in bursts."""
    if not points:
        return None
    values = [point["value"] for point in points]
    low, high = min(values), max(values)
    needed = (high - low) / _MOST_BANDS
    step = next((step for step in steps if step >= needed), ceil(needed / steps[-1]) * steps[-1])
    bottom = floor(low / step) * step
    top = max(ceil(high / step) * step, bottom + step)

    def y(value: int) -> float:
        return round(100 * (top - value) / (top - bottom), 2)

    dots = [
        Dot(
            round(100 * (index + 0.5) / len(points), 2),
            y(point["value"]),
            datetime.fromisoformat(point["at"]),
            label(point["value"]),
        )
        for index, point in enumerate(points)
    ]
    grid = [GridLine(y(value), label(value)) for value in range(bottom, top + 1, step)]
    return Chart(dots, grid, dots[values.index(low)], dots[values.index(high)])
