"""How late the event loop runs. Every acknowledgement waits for it several times."""

import asyncio

from prometheus_client import Gauge

_SAMPLE_SECONDS = 0.02
# How much of the average each sample is, which makes it about the last half second's.
_WEIGHT = 0.05
# One stall, as when the machine slept, says little about the load.
_LARGEST_SAMPLE_SECONDS = 0.2

_LAG = Gauge("freecell_loop_lag_seconds", "How late this process's event loop has been running")


class LoopLag:
    def __init__(self) -> None:
        self._seconds = 0.0
        self._loop: asyncio.AbstractEventLoop | None = None

    def seconds(self) -> float:
        """The first call, which is on the loop, starts the sampling."""
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            _LAG.set_function(lambda: self._seconds)
            self._sample(self._loop, self._loop.time())
        return self._seconds

    def _sample(self, loop: asyncio.AbstractEventLoop, due: float) -> None:
        now = loop.time()
        late = min(max(now - due, 0), _LARGEST_SAMPLE_SECONDS)
        self._seconds += _WEIGHT * (late - self._seconds)
        loop.call_later(_SAMPLE_SECONDS, self._sample, loop, now + _SAMPLE_SECONDS)
