"""How long actions have been waiting for their commit, beyond what the database itself needs."""

import time
from collections import deque

# How far back it looks.
_WINDOW_SECONDS = 1
# One stall says little about the load.
_LARGEST_WAIT_SECONDS = 0.3


class Lateness:
    def __init__(self) -> None:
        # For each commit: when it ended, how long it took, and how long its first action waited.
        self._commits: deque[tuple[float, float, float]] = deque()
        self._seconds = 0.0

    def note(self, asked_at: float, began_at: float) -> None:
        now = time.monotonic()
        self._commits.append((now, now - began_at, min(now - asked_at, _LARGEST_WAIT_SECONDS)))
        while self._commits[0][0] < now - _WINDOW_SECONDS:
            self._commits.popleft()
        _, durations, waits = zip(*self._commits, strict=True)
        # A slow disk is no sign of a crowd: an action may wait out one commit, then its own.
        self._seconds = max(sum(waits) / len(waits) - 2 * min(durations), 0)

    def seconds(self) -> float:
        is_recent = self._commits and self._commits[-1][0] > time.monotonic() - _WINDOW_SECONDS
        return self._seconds if is_recent else 0
