"""Pushes whole snapshots to this process's sockets, reading the database once for all of them."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, suppress
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from common import server_time
from common.refusals import NotFoundError, UnavailableError
from game.live.background import spawn
from game.live.database import in_database
from game.live.socket import Socket
from game.live.wakeups import wakeups

logger = logging.getLogger(__name__)

_LEAST_REST_SECONDS = 0.05
# From the start of one push to the start of the next.
_LONGEST_CYCLE_SECONDS = 1
_SENDS_PER_TURN = 50

# None stands for a visitor who is nobody.
ViewerId = int | None
# It raises NotFoundError for a viewer who may no longer look, and their socket is closed.
FrameFor = Callable[[ViewerId], str]


class Source(NamedTuple):
    """Sockets that follow sources of one name share a feed."""

    name: str
    topics: Collection[str]
    # Covers lost wake-ups, and whatever changes with time alone.
    poll_seconds: float
    # Runs on a database thread.
    read: Callable[[Collection[ViewerId], datetime], FrameFor]
    # A feed rests for this many times as long as its last push took.
    rest_factor: float = 5


_feeds: dict[str, "_Feed"] = {}


def follow(source: Source, socket: Socket) -> None:
    """Sends the socket its frame, now and as it changes, until the socket closes."""
    feed = _feeds.get(source.name)
    if feed is None:
        feed = _feeds[source.name] = _Feed(source)
        spawn(feed.run())
    feed.last_sent[socket] = None
    feed.wake()
    socket.subscriptions.callback(feed.last_sent.pop, socket)


class _Feed:
    def __init__(self, source: Source) -> None:
        self.source = source
        # For each socket, a hash of the frame that it has.
        self.last_sent: dict[Socket, int | None] = {}
        self._changed = asyncio.Event()

    def wake(self, seq: int | None = None) -> None:
        self._changed.set()

    async def run(self) -> None:
        with ExitStack() as stack:
            stack.callback(_feeds.pop, self.source.name)
            for topic in self.source.topics:
                stack.callback(wakeups.listen(topic, self.wake))
            while self.last_sent:
                self._changed.clear()
                began = time.monotonic()
                try:
                    await self._push()
                except UnavailableError:
                    pass  # The poll tries again.
                except Exception:
                    logger.exception("A push of %s failed", self.source.name)
                await asyncio.sleep(self._rest_after(time.monotonic() - began))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), self.source.poll_seconds)

    def _rest_after(self, seconds: float) -> float:
        rest = min(self.source.rest_factor * seconds, _LONGEST_CYCLE_SECONDS - seconds)
        # However large the crowd, half of the time is left for its moves.
        return max(rest, seconds, _LEAST_REST_SECONDS)

    async def _push(self) -> None:
        viewers = {socket: socket.player.pk if socket.player else None for socket in self.last_sent}
        try:
            frame_for = await in_database(
                self.source.read, set(viewers.values()), server_time.now()
            )
        except NotFoundError as gone:
            for socket in list(self.last_sent):
                await socket.hang_up(gone)
            return
        for count, (socket, viewer) in enumerate(viewers.items(), start=1):
            if socket in self.last_sent:
                try:
                    frame = frame_for(viewer)
                except NotFoundError as gone:
                    await socket.hang_up(gone)
                    continue
                if self.last_sent[socket] != hash(frame):
                    self.last_sent[socket] = hash(frame)
                    await socket.send(frame)
            if count % _SENDS_PER_TURN == 0:
                await asyncio.sleep(0)  # Lets acks through.


def players_among(viewers: Collection[ViewerId]) -> set[int]:
    return {viewer for viewer in viewers if viewer is not None}


def with_own_part(shared: Mapping[str, Any], own: Callable[[ViewerId], object]) -> FrameFor:
    """Encodes what is the same for everyone once, and adds `me` to it."""
    unclosed = encoded(shared).removesuffix("}")
    return lambda viewer: f'{unclosed},"me":{encoded(own(viewer))}}}'


def encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()
