"""The time, as everything in the service reads it.

It is the system's, except that a sudden step is ignored until it has lasted. A clock that jumps
and comes back would otherwise end every open game, and lift every guard.
"""

import logging
import threading
import time
from datetime import UTC, datetime
from functools import partial

logger = logging.getLogger(__name__)

HOLD_SECONDS = 60
_SMALLEST_STEP_SECONDS = 1

# Nobody can set this one. Linux's plain monotonic clock would stop while the machine sleeps.
uptime = (
    partial(time.clock_gettime, time.CLOCK_BOOTTIME)
    if hasattr(time, "CLOCK_BOOTTIME")
    else time.monotonic
)


class SteadyClock:
    def __init__(self) -> None:
        # How many steps have lasted, and so been followed.
        self.steps = 0
        self._lock = threading.Lock()
        self._booted_at = time.time() - uptime()
        self._held_step = self._held_since = 0.0

    def read(self) -> datetime:
        with self._lock:
            up, system = uptime(), datetime.now(UTC)
            step = system.timestamp() - up - self._booted_at
            if abs(step) > _SMALLEST_STEP_SECONDS:
                if abs(step - self._held_step) > _SMALLEST_STEP_SECONDS:
                    self._held_step, self._held_since = step, up
                if up - self._held_since < HOLD_SECONDS:
                    return datetime.fromtimestamp(self._booted_at + up, UTC)
                logger.warning("The system clock stepped by %+d s, and has stayed there.", step)
                self.steps += 1
            self._booted_at, self._held_step = self._booted_at + step, 0
            return system


clock = SteadyClock()


def now() -> datetime:
    return clock.read()
