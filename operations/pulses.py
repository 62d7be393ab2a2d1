"""Signs of life from the workers and from beat.

They pass through the database, which is all that another process shares with a `serve` that runs
its own workers. Each is written once a minute, or sooner when someone has asked for one.
"""

import math
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import Error, connection

from common import server_time
from operations.models import Pulse

_RENEWED_AFTER = timedelta(minutes=1)
SILENT_AFTER = 3 * _RENEWED_AFTER
_SECONDS_BETWEEN_LOOKS = 1


class Part(StrEnum):
    """A worker's part is the name of its queue."""

    RESULTS = "results"
    ANALYSIS = "analysis"
    BEAT = "beat"


_looked_at: dict[str, float] = {}


def show_life(part: str) -> None:
    """Cheap enough for every task, and never the reason that one fails."""
    if server_time.uptime() - _looked_at.get(part, -math.inf) < _SECONDS_BETWEEN_LOOKS:
        return
    _looked_at[part], now = server_time.uptime(), server_time.now()
    fresh = Pulse.objects.filter(part=part, asked=False, seen_at__range=(now - _RENEWED_AFTER, now))
    try:
        if not fresh.exists():
            Pulse(part=part, seen_at=now).save()
    except Error:
        connection.close()


def ask_for_pulses() -> None:
    Pulse.objects.update(asked=True)


def parts_that_answered() -> set[str]:
    return set(Pulse.objects.filter(asked=False).values_list("part", flat=True))


def last_seen() -> dict[Part, datetime | None]:
    seen = dict(Pulse.objects.values_list("part", "seen_at"))
    return {part: seen.get(part) for part in Part}
