"""A histogram of winning times."""

from collections.abc import Sequence
from typing import TypedDict

BARS = 12
_BAR_SECONDS = (10, 15, 20, 30, 60, 120, 300, 600)


class Spread(TypedDict):
    """`counts[i]` wins took from `i * bar_ms`. The last bar also holds all that were slower."""

    wins: int
    median_ms: int | None
    bar_ms: int
    counts: list[int]


def spread_of(times: Sequence[int]) -> Spread:
    """Bars of a round width, enough to hold nine wins in ten: a few take all day."""
    most_ms = times[len(times) * 9 // 10] if times else 0
    widths = [1000 * seconds for seconds in _BAR_SECONDS]
    bar_ms = next((width for width in widths if width * (BARS - 1) > most_ms), widths[-1])
    counts = [0] * BARS
    for time_ms in times:
        counts[bar_of(time_ms, bar_ms)] += 1
    median_ms = times[(len(times) - 1) // 2] if times else None
    return {"wins": len(times), "median_ms": median_ms, "bar_ms": bar_ms, "counts": counts}


def bar_of(time_ms: int, bar_ms: int) -> int:
    return min(time_ms // bar_ms, BARS - 1)
