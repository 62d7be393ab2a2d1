"""A game's clock, worked out from the times in its log."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings

from game.engine.actions import Command

MILLISECOND = timedelta(milliseconds=1)
# With far more to spare than two servers' clocks may differ by.
_LONGEST_COUNTDOWN_MS = settings.RACE_COUNTDOWN // MILLISECOND + 60_000


def ms_between(start: datetime, end: datetime) -> int:
    return (end - start) // MILLISECOND


def countdown_ms(starts_at: datetime, now: datetime) -> int:
    """A start that is further off than any countdown has passed, and the clock has gone back."""
    left_ms = -ms_between(starts_at, now)
    return left_ms if 0 < left_ms <= _LONGEST_COUNTDOWN_MS else 0


class Clock(NamedTuple):
    """All times count from the reveal."""

    last_action_ms: int = 0
    paused_since_ms: int | None = None
    paused_ms: int = 0
    was_paused: bool = False

    @classmethod
    def starting_at(cls, reading_ms: int) -> "Clock":
        return cls(paused_ms=-reading_ms)

    def after(self, action: str, at_ms: int) -> "Clock":
        # Whatever follows a pause ends it: a resume, or the end of the game.
        paused_ms = at_ms - self.reading_at(at_ms)
        if action == Command.PAUSE:
            return Clock(at_ms, at_ms, paused_ms, was_paused=True)
        return Clock(at_ms, None, paused_ms, self.was_paused)

    def reading_at(self, at_ms: int) -> int:
        """Playing time: the time since the reveal, less pauses."""
        running_until = at_ms if self.paused_since_ms is None else self.paused_since_ms
        return running_until - self.paused_ms

    @property
    def last_reading(self) -> int:
        return self.reading_at(self.last_action_ms)
