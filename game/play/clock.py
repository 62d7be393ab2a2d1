"""A game's clock, worked out from the times in its log."""

from datetime import datetime, timedelta
from typing import NamedTuple

from game.engine.actions import Command

MILLISECOND = timedelta(milliseconds=1)


def ms_between(start: datetime, end: datetime) -> int:
    return (end - start) // MILLISECOND


class Clock(NamedTuple):
    """All times count from the reveal."""

    last_action_ms: int = 0
    paused_since_ms: int | None = None
    paused_ms: int = 0
    was_paused: bool = False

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
