"""Lays out charts. Positions are percentages, so their text stays one size at any width."""

from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from frontend.templatetags.figures import clock, percent, tenths
from leaderboards.progress import GradeRateJson, PointJson

_MOST_BANDS = 4
GRADES = range(1, 11)

# The distances between grid lines that read well.
TIME_STEPS_MS = [1000 * seconds for seconds in (5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)]
RATING_STEPS = [10, 25, 50, 100, 250, 500]
MOVE_STEPS = [5, 10, 25, 50, 100]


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
    line: list[tuple[float, float]]
    grid: list[GridLine]
    lowest: Dot
    highest: Dot


class Bar(NamedTuple):
    left: float
    x: float
    y: float
    grade: int
    played: int
    won: int
    percent: int


class BarChart(NamedTuple):
    bars: list[Bar]
    bar_width: float
    grid: list[GridLine]


def grade_chart(rates: Sequence[GradeRateJson]) -> BarChart | None:
    """Every grade has its place, so that the ones not yet tried show as gaps."""
    if not rates:
        return None
    figures = {rate["grade"]: (rate["played"], rate["won"]) for rate in rates}
    slot = 100 / len(GRADES)
    width = 0.6 * slot

    def bar(index: int, grade: int) -> Bar:
        played, won = figures.get(grade, (0, 0))
        rate, x = percent(won / played) if played else 0, slot * (index + 0.5)
        return Bar(x - width / 2, x, 100 - rate, grade, played, won, rate)

    grid = [GridLine(100 - rate, f"{rate}%") for rate in range(0, 101, 100 // _MOST_BANDS)]
    return BarChart([bar(*each) for each in enumerate(GRADES)], width, grid)


def par_chart(points: Sequence[PointJson]) -> Chart | None:
    def signed(moves: int) -> str:
        return f"{moves:+}".replace("-", "\N{MINUS SIGN}") if moves else "Par"

    return line_chart(points, MOVE_STEPS, signed, signed)


def time_chart(points: Sequence[PointJson], by_date: bool = False) -> Chart | None:
    return line_chart(points, TIME_STEPS_MS, tenths, clock, by_date)


def line_chart(
    points: Sequence[PointJson],
    steps: Sequence[int],
    label: Callable[[int], str] = str,
    grid_label: Callable[[int], str] = str,
    by_date: bool = False,
    from_zero: bool = False,
) -> Chart | None:
    """Games come in bursts, so they are evenly spaced. Bests go by date, as steps."""
    if not points:
        return None
    values = [point["value"] for point in points]
    low, high = min(values), max(values)
    base = 0 if from_zero else low
    needed = (high - base) / _MOST_BANDS
    step = next((step for step in steps if step >= needed), ceil(needed / steps[-1]) * steps[-1])
    bottom = floor(base / step) * step
    top = max(ceil(high / step) * step, bottom + step)

    def y(value: int) -> float:
        return round(100 * (top - value) / (top - bottom), 2)

    moments = [datetime.fromisoformat(point["at"]) for point in points]
    elapsed = moments[-1] - moments[0]

    def x(index: int) -> float:
        if by_date and elapsed:
            return round(2 + 96 * (moments[index] - moments[0]) / elapsed, 2)
        return round(100 * (index + 0.5) / len(points), 2)

    dots = [Dot(x(at), y(value), moments[at], label(value)) for at, value in enumerate(values)]
    line = [(dots[0].x, dots[0].y)]
    for before, dot in pairwise(dots):
        line += [(dot.x, before.y), (dot.x, dot.y)] if by_date else [(dot.x, dot.y)]
    grid = [GridLine(y(value), grid_label(value)) for value in range(bottom, top + 1, step)]
    return Chart(dots, line, grid, dots[values.index(low)], dots[values.index(high)])
