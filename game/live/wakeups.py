"""Tells every process that something changed, so that it reads the database again.

A wake-up carries no state and may be lost: listeners also poll, slowly. Each process holds one
subscription to the channel layer, and fans out to its own sockets.
"""

import asyncio
import logging
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import cast

from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

from game.live.background import spawn

logger = logging.getLogger(__name__)

# Given a game's new seq when nothing else about it changed, and otherwise None.
Listener = Callable[[int | None], None]

_GROUP = "wakeups"
_BATCH_SECONDS = 0.04
_RETRY_SECONDS = 1
_LAYER_TIMEOUT_SECONDS = 2


class Wakeups:
    def __init__(self) -> None:
        self._listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._listening_loop: asyncio.AbstractEventLoop | None = None
        self._sending_loop: asyncio.AbstractEventLoop | None = None
        self._name = ""
        self._lock = threading.Lock()
        self._pending: dict[str, int | None] = {}
        self._flushing = False

    def listen(self, topic: str, listener: Listener) -> Callable[[], None]:
        """Call it on the event loop. Returns the way to stop listening."""
        loop = asyncio.get_running_loop()
        if self._listening_loop is not loop:
            self._listening_loop, self._name = loop, secrets.token_hex(8)
            spawn(self._receive_forever())
        self._listeners[topic].add(listener)

        def stop() -> None:
            self._listeners[topic].discard(listener)
            if not self._listeners[topic]:
                del self._listeners[topic]

        return stop

    def announce(self, topic: str, seq: int | None = None) -> None:
        """Safe from any thread. It never waits, and never raises for a layer that is down."""
        with self._lock:
            earlier = self._pending.get(topic, 0)
            self._pending[topic] = None if seq is None or earlier is None else max(seq, earlier)
            if not self._flushing:
                self._flushing = True
                asyncio.run_coroutine_threadsafe(self._flush(), self._loop())

    def _loop(self) -> asyncio.AbstractEventLoop:
        if self._listening_loop and self._listening_loop.is_running():
            return self._listening_loop
        # A worker has no loop, and would otherwise connect to the layer anew for each message.
        if self._sending_loop is None:
            self._sending_loop = asyncio.new_event_loop()
            threading.Thread(target=self._sending_loop.run_forever, daemon=True).start()
        return self._sending_loop

    async def _flush(self) -> None:
        while True:
            with self._lock:
                topics, self._pending = self._pending, {}
                self._flushing = bool(topics)
            if not topics:
                return
            here = asyncio.get_running_loop() is self._listening_loop
            if here:
                self._deliver(topics)
            spawn(self._send(topics, sender=self._name if here else ""))
            await asyncio.sleep(_BATCH_SECONDS)

    def _deliver(self, topics: dict[str, int | None]) -> None:
        for topic, seq in topics.items():
            for listener in tuple(self._listeners.get(topic, ())):
                listener(seq)

    async def _send(self, topics: dict[str, int | None], sender: str) -> None:
        message = {"type": "wake", "sender": sender, "topics": topics}
        try:
            async with asyncio.timeout(_LAYER_TIMEOUT_SECONDS):
                await _layer().group_send(_GROUP, message)
        except Exception as error:
            logger.info("Could not wake other processes: %r", error)

    async def _receive_forever(self) -> None:
        layer, channel = _layer(), None
        while True:
            try:
                channel = channel or await layer.new_channel()
                await layer.group_add(_GROUP, channel)
                while True:
                    message = await layer.receive(channel)
                    if message["sender"] != self._name:
                        self._deliver(message["topics"])
            except Exception as error:
                logger.warning("Cannot hear other processes, so polling meanwhile: %r", error)
                await asyncio.sleep(_RETRY_SECONDS)


def _layer() -> BaseChannelLayer:
    return cast(BaseChannelLayer, get_channel_layer())


wakeups = Wakeups()


def announce(topic: str, seq: int | None = None) -> None:
    """Wakes the topic's listeners once the current transaction has committed."""
    transaction.on_commit(partial(wakeups.announce, topic, seq))
