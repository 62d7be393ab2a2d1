"""Catches the changes to watched games whose wake-up was lost, with one query for all."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from common import server_time
from common.refusals import UnavailableError
from common.sql import fetch_rows
from game.live.background import spawn
from game.live.database import in_database
from game.play.log.ledger import Ledger
from game.play.models import Game, Status

POLL_SECONDS = 3

_UNSETTLED = (Status.PLAYING, Status.VERIFYING)


class Watcher(Protocol):
    ledger: Ledger

    def changed(self, seq: int | None = None) -> None: ...


class GamePoll:
    def __init__(self) -> None:
        self._watchers: set[Watcher] = set()
        self._polling: asyncio.Task[None] | None = None

    def watch(self, watcher: Watcher) -> Callable[[], None]:
        """Returns the way to stop watching."""
        self._watchers.add(watcher)
        if self._polling is None or self._polling.done():
            self._polling = spawn(self._poll_while_watched())
        return lambda: self._watchers.discard(watcher)

    async def _poll_while_watched(self) -> None:
        while self._watchers:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(UnavailableError):
                await self._poll()

    async def _poll(self) -> None:
        watchers = [watcher for watcher in self._watchers if watcher.ledger.status in _UNSETTLED]
        progress = await in_database(_progress, {watcher.ledger.game.pk for watcher in watchers})
        now = server_time.now()
        for watcher in watchers:
            ledger = watcher.ledger
            seq, status = progress.get(ledger.game.pk, (0, ""))
            watcher.changed(None if status != ledger.status or ledger.is_overdue(now) else seq)


def _progress(game_ids: set[str]) -> dict[str, tuple[int, str]]:
    rows = Game.objects.filter(pk__in=game_ids).values_list("pk", "seq", "status")
    return {game_id: (seq, status) for game_id, seq, status in fetch_rows(rows)}


game_poll = GamePoll()
