"""Commits many sockets' actions in one transaction: a commit costs far more than a row."""

import asyncio
import logging
import time

from game.live.background import spawn
from game.live.database import Threads
from game.play.log.group_sql import Append
from game.play.log.lateness import Lateness
from game.play.log.store import commit

logger = logging.getLogger(__name__)

# With several playing at once, committing more often than this would use up the process.
_BUSY_INTERVAL_SECONDS = 0.03
# This many share a commit's cost well enough, and wait no longer.
_FULL_GROUP = 40


class Committer:
    """Whatever arrives during one commit goes into the next, so a lone action never waits."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Append, asyncio.Future[bool]]] = []
        # Its own, so that no acknowledgement waits behind a slow read.
        self._thread = Threads(1, "committer")
        self._draining: asyncio.Task[None] | None = None
        self._filled: asyncio.Future[None] | None = None
        self._first_asked_at = 0.0
        self.lateness = Lateness()

    async def commit(self, append: Append) -> bool:
        """False if the append is not known to be saved."""
        saved: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        if not self._waiting:
            self._first_asked_at = time.monotonic()
        self._waiting.append((append, saved))
        if self._draining is None or self._draining.done():
            self._draining = spawn(self._drain())
        elif len(self._waiting) == _FULL_GROUP and self._filled:
            self._filled.set_result(None)
        return await saved

    async def _drain(self) -> None:
        while self._waiting:
            group, self._waiting, began = self._waiting, [], time.monotonic()
            asked_at = self._first_asked_at
            try:
                outcomes = await self._thread.run(commit, [append for append, _ in group])
            except Exception as error:
                # Each is then tried alone, so that one game's trouble fails only that game.
                logger.warning("A group of %d actions failed: %r", len(group), error)
                outcomes = [False] * len(group)
            self.lateness.note(asked_at, began)
            for (_, saved), outcome in zip(group, outcomes, strict=True):
                if not saved.done():
                    saved.set_result(outcome)
            if len(group) > 1 or self._waiting:
                await self._gather(began + _BUSY_INTERVAL_SECONDS - time.monotonic())

    async def _gather(self, seconds: float) -> None:
        if len(self._waiting) < _FULL_GROUP:
            self._filled = asyncio.get_running_loop().create_future()
            await asyncio.wait([self._filled], timeout=seconds)
            self._filled = None


committer = Committer()
