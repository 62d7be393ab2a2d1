"""The line for the view threads.

Views share the GIL with the event loop, so running many at once is no faster, and starves the
games. They start one at a time, and more slowly while moves are being acknowledged late.
"""

import asyncio
from bisect import insort
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from statistics import median

from config.admission.claims import Claim

MOST_WAITING = 100
THREADS_PER_CALLER = 2
MOST_URGENT_IN_A_ROW = 3
# A request that has run for longer is taken to be waiting, on the solver or on the disk.
FRESH_SECONDS = 0.025

# While moves are later than this, what is not play starts less often: with them late by 10 ms more,
# every 8 ms, and by 50 ms more, once a second. The committer's own gathering is most of it.
HARMLESS_LATENESS_SECONDS = 0.04
EXCESS_FOR_A_SECONDS_REST = 0.05
# Past this, even a page that is ready made must wait, so that those who poll are told to back off.
OVERLOADED_LATENESS_SECONDS = 0.08


class TurnedAwayError(Exception):
    def __init__(self, seconds_behind: float) -> None:
        super().__init__()
        # How much later this caller came than those who are being let in.
        self.seconds_behind = seconds_behind


@dataclass(eq=False)
class _Place:
    claim: Claim
    # Play, then each caller's first request before anyone's second, then by time.
    rank: tuple[bool, int, float]
    may_be_refused: bool
    is_let_in: asyncio.Future[bool] = field(default_factory=asyncio.Future)
    started_at: float = 0


class Line:
    def __init__(self, threads: int, lateness_seconds: Callable[[], float]) -> None:
        self._threads = threads
        self._lateness_seconds = lateness_seconds
        self._waiting: list[_Place] = []
        self._running: list[_Place] = []
        self._requests_by: Counter[str] = Counter()
        self._last_start = 0.0
        self._urgent_in_a_row = 0
        self._timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self, claim: Claim, patience_seconds: float | None) -> AsyncIterator[None]:
        """Raises TurnedAwayError for the last in a full line, or when patience runs out."""
        rank = (not claim.is_urgent, self._requests_by[claim.caller], claim.since)
        place = _Place(claim, rank, may_be_refused=patience_seconds is not None)
        self._requests_by[claim.caller] += 1
        try:
            self._join(place)
            if not place.is_let_in.done():
                await asyncio.wait([place.is_let_in], timeout=patience_seconds)
            if not (place.is_let_in.done() and place.is_let_in.result()):
                ahead = (other.claim.since for other in self._waiting if not other.rank[1])
                raise TurnedAwayError(claim.since - median([*ahead, claim.since]))
            yield
        finally:
            self._leave(place)

    def is_overloaded(self) -> bool:
        return self._lateness_seconds() > OVERLOADED_LATENESS_SECONDS

    def _join(self, place: _Place) -> None:
        insort(self._waiting, place, key=attrgetter("rank"))
        self._let_in()
        if len(self._waiting) > MOST_WAITING:
            refusable = (other for other in reversed(self._waiting) if other.may_be_refused)
            if last := next(refusable, None):
                self._waiting.remove(last)
                last.is_let_in.set_result(False)

    def _leave(self, place: _Place) -> None:
        caller = place.claim.caller
        self._requests_by[caller] -= 1
        if not self._requests_by[caller]:
            del self._requests_by[caller]
        if not place.is_let_in.done():
            self._waiting.remove(place)
        elif place.is_let_in.result():
            self._running.remove(place)
            self._let_in()

    def _let_in(self) -> None:
        loop = asyncio.get_running_loop()
        if self._timer:
            self._timer.cancel()
        while place := self._next(now := loop.time()):
            if (wait := self._earliest_start(place) - now) > 0:
                # The lateness may have eased before then.
                self._timer = loop.call_later(min(wait, FRESH_SECONDS), self._let_in)
                return
            self._waiting.remove(place)
            self._running.append(place)
            place.started_at = now
            self._urgent_in_a_row = self._urgent_in_a_row + 1 if place.claim.is_urgent else 0
            if not place.claim.is_urgent:
                self._last_start = now
            place.is_let_in.set_result(True)

    def _next(self, now: float) -> _Place | None:
        """Anyone can ask for play without end, so that must not shut out the rest."""
        startable = filter(self._has_a_thread, self._waiting)
        first = next(startable, None)
        if first and first.claim.is_urgent and self._urgent_in_a_row >= MOST_URGENT_IN_A_ROW:
            other = next((place for place in startable if not place.claim.is_urgent), None)
            if other and self._earliest_start(other) <= max(now, self._earliest_start(first)):
                return other
        return first

    def _has_a_thread(self, place: _Place) -> bool:
        kept_for_play = 0 if place.claim.is_urgent else self._threads // 4
        own = sum(other.claim.caller == place.claim.caller for other in self._running)
        return len(self._running) < self._threads - kept_for_play and own < THREADS_PER_CALLER

    def _earliest_start(self, place: _Place) -> float:
        start = self._running[-1].started_at + FRESH_SECONDS if self._running else 0
        if place.claim.is_urgent:
            return start
        excess = max(self._lateness_seconds() - HARMLESS_LATENESS_SECONDS, 0)
        return max(start, self._last_start + (excess / EXCESS_FOR_A_SECONDS_REST) ** 3)
