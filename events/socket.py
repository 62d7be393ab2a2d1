"""`/ws/events`: each socket has a place in the feed, and those at one place share a reading."""

import asyncio
import logging
import time
from contextlib import suppress

from django.http import QueryDict
from rest_framework.exceptions import ValidationError

from common.api.errors import invalid_input
from common.api.pagination import PAGE_SIZE
from common.refusals import RefusalError, UnavailableError
from events.reading import FeedQuery, read_events
from events.storing import TOPIC
from game.live.background import spawn
from game.live.database import in_database
from game.live.feed import encoded
from game.live.socket import Socket
from game.live.wakeups import wakeups

logger = logging.getLogger(__name__)

# Covers lost wake-ups.
POLL_SECONDS = 3
# The places nearest the end go first, so that those who are catching up delay no news.
_PLACES_PER_ROUND = 4
_LEAST_REST_SECONDS = 0.02
_SENDS_PER_TURN = 50


class EventSocket(Socket):
    last_id: int
    types: frozenset[str]

    async def opened(self, **route: str) -> None:
        given = QueryDict(self.scope["query_string"], mutable=True)
        given.pop("ticket", None)
        try:
            query = FeedQuery.read(given)
        except ValidationError as error:
            raise invalid_input(error) from None
        self.last_id, self.types = query["after"], frozenset(query.get("type", ()))
        _relay.add(self)


class _Relay:
    """Runs while this process has any such socket."""

    def __init__(self) -> None:
        self._sockets: set[EventSocket] = set()
        self._running: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()

    def add(self, socket: EventSocket) -> None:
        self._sockets.add(socket)
        socket.subscriptions.callback(self._sockets.discard, socket)
        if self._running is None or self._running.done():
            self._running = spawn(self._run())
        self._changed.set()

    async def _run(self) -> None:
        stop_listening = wakeups.listen(TOPIC, lambda _: self._changed.set())
        try:
            while self._sockets:
                self._changed.clear()
                began = time.monotonic()
                try:
                    await self._round()
                except UnavailableError:
                    pass  # The poll tries again.
                except Exception:
                    logger.exception("A push of events failed")
                # However far behind they are, half of the time is left for moves.
                await asyncio.sleep(max(time.monotonic() - began, _LEAST_REST_SECONDS))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), POLL_SECONDS)
        finally:
            stop_listening()

    async def _round(self) -> None:
        places = sorted({socket.last_id for socket in self._sockets}, reverse=True)
        for place in places[:_PLACES_PER_ROUND]:
            await self._serve(place)
        if len(places) > _PLACES_PER_ROUND:
            self._changed.set()

    async def _serve(self, place: int) -> None:
        sockets = [socket for socket in self._sockets if socket.last_id == place]
        try:
            reading = await in_database(read_events, place, PAGE_SIZE)
        except UnavailableError:
            raise
        except RefusalError as refusal:
            for socket in sockets:
                await socket.hang_up(refusal)
            return
        frames, sent = [(event["type"], encoded(event)) for event in reading.events], 0
        for socket in sockets:
            socket.last_id = reading.last_id
            for kind, frame in frames:
                if socket in self._sockets and (not socket.types or kind in socket.types):
                    await socket.send(frame)
                    if (sent := sent + 1) % _SENDS_PER_TURN == 0:
                        await asyncio.sleep(0)  # Lets acks through.
        if reading.has_more:
            self._changed.set()


_relay = _Relay()
