"""Pushes a race's standings to this process's sockets, reading and encoding them once for all."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress

from django.utils import timezone

from game.play.live.background import spawn
from game.play.live.database import in_database
from game.play.live.socket import Socket
from game.play.live.wakeups import race_topic, wakeups
from game.play.refusals import UnavailableError
from game.races.models import Race
from game.races.standings import Standings, read_standings

POLL_SECONDS = 3
# Between pushes, a feed rests for several times as long as the last one took, within these bounds.
_REST_FACTOR = 5
_LEAST_REST_SECONDS = 0.05
_MOST_REST_SECONDS = 1
_SENDS_PER_TURN = 50

_feeds: dict[str, "_Feed"] = {}


def follow_race(race: Race, socket: Socket) -> Callable[[], None]:
    """Sends the socket the standings, now and as they change. Returns the way to stop."""
    feed = _feeds.get(race.pk)
    if feed is None:
        feed = _feeds[race.pk] = _Feed(race)
        spawn(feed.run())
    feed.last_sent[socket] = None
    feed.wake()

    def stop() -> None:
        del feed.last_sent[socket]

    return stop


class _Feed:
    def __init__(self, race: Race) -> None:
        self.race = race
        # For each socket, a hash of the frame that it has.
        self.last_sent: dict[Socket, int | None] = {}
        self._changed = asyncio.Event()

    def wake(self, seq: int | None = None) -> None:
        self._changed.set()

    async def run(self) -> None:
        stop_listening = wakeups.listen(race_topic(self.race.pk), self.wake)
        try:
            while self.last_sent:
                self._changed.clear()
                began = time.monotonic()
                with suppress(UnavailableError):
                    await self._push()
                rest = _REST_FACTOR * (time.monotonic() - began)
                await asyncio.sleep(min(max(rest, _LEAST_REST_SECONDS), _MOST_REST_SECONDS))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), POLL_SECONDS)
        finally:
            stop_listening()
            del _feeds[self.race.pk]

    async def _push(self) -> None:
        sockets = list(self.last_sent)
        player_ids = {socket.player.pk for socket in sockets if socket.player}
        standings = await in_database(read_standings, self.race, player_ids, timezone.now())
        frame_for = _frames(standings)
        for count, socket in enumerate(sockets, start=1):
            frame = frame_for(socket)
            if socket in self.last_sent and self.last_sent[socket] != hash(frame):
                self.last_sent[socket] = hash(frame)
                await socket.send(frame)
            if count % _SENDS_PER_TURN == 0:
                await asyncio.sleep(0)  # Lets acks through.


def _frames(standings: Standings) -> Callable[[Socket], str]:
    shared = json.dumps({"type": "standings", **standings.shared}, separators=(",", ":"))
    unclosed = shared.removesuffix("}")

    def frame_for(socket: Socket) -> str:
        own_row = standings.own_rows.get(socket.player.pk) if socket.player else None
        return f'{unclosed},"me":{json.dumps(own_row)}}}'

    return frame_for
