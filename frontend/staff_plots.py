"""The staff page's plots."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple

from frontend.charts import Chart, line_chart
from game.races.dailies.schedule import DAY, midnight
from leaderboards.progress import PointJson
from operations.figures import DAYS_SHOWN, HOURS_KEPT
from operations.models import Day, Hour

_COUNT_STEPS = [digit * 10**power for power in range(7) for digit in (1, 2, 5)]
_MEGABYTE = 2**20


class Plot(NamedTuple):
    title: str
    chart: Chart | None


def daily_plots(now: datetime) -> list[Plot]:
    days = Day.objects.filter(day__gt=now.date() - DAYS_SHOWN * DAY).order_by("day")
    rows = [(midnight(day.day), day) for day in days]
    sizes = [(at, day.database_size) for at, day in rows if day.database_size]
    return [
        _plot("Players", ((at, day.players) for at, day in rows)),
        _plot("Games", ((at, day.games) for at, day in rows)),
        _plot("Database, in MB", ((at, round(size / _MEGABYTE)) for at, size in sizes)),
    ]


def hourly_plots(now: datetime) -> list[Plot]:
    hours = Hour.objects.filter(began_at__gte=now - HOURS_KEPT).order_by("began_at")
    return [
        _plot("Players online", ((hour.began_at, hour.online) for hour in hours)),
        _plot("Jobs waiting", ((hour.began_at, hour.waiting) for hour in hours)),
        _plot("Longest wait, in seconds", ((hour.began_at, hour.oldest_seconds) for hour in hours)),
    ]


def _plot(title: str, readings: Iterable[tuple[datetime, int]]) -> Plot:
    points = [PointJson(at=at.isoformat(), value=value) for at, value in readings]
    grouped: Callable[[int], str] = "{:,}".format
    return Plot(title, line_chart(points, _COUNT_STEPS, grouped, grouped, from_zero=True))
