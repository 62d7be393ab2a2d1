"""Daphne, with bounds on what one client can make it hold, and a graceful stop.

Importing this installs Twisted's event loop.
"""

import asyncio
import json
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, cast

from daphne.server import Server  # isort: skip (it must choose the reactor before the others)
from daphne import http_protocol, server, ws_protocol
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import defer, reactor

from common.server_time import uptime
from game.live.socket import MAX_FRAME_BYTES

# Frames received and not yet handled. A game's whole log may be resent at once.
MOST_QUEUED_FRAMES = 6000
# How long a socket's buffers may stay full.
UNREAD_SECONDS = 5
# A body over the limit is read and dropped, so that its sender is listening when refused. One
# that is this many times over is not worth the wait.
HOPELESS_BODY_FACTOR = 16
STOP_SECONDS = 10
GOING_AWAY = 4503


class _BoundedSocket(WebSocketProtocol):
    """Drops a client that floods or does not read. Daphne would buffer either without end."""

    _stall: asyncio.TimerHandle | None = None

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        # The transport tells its producer when the send buffer fills, and when it empties.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        if self.state != self.STATE_OPEN:
            # It was told to go. Reading on would only let it use up the process.
            self.transport.stopReading()
        elif self.application_queue.qsize() >= MOST_QUEUED_FRAMES:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, is_binary)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        # Autobahn would hold what we send to the limit that is meant for clients.
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = MAX_FRAME_BYTES

    def pauseProducing(self) -> None:  # noqa: N802
        if self._stall is None:
            self._stall = asyncio.get_running_loop().call_later(
                UNREAD_SECONDS, self.dropConnection, True
            )

    def resumeProducing(self) -> None:  # noqa: N802
        if self._stall is not None:
            self._stall.cancel()
            self._stall = None

    stopProducing = resumeProducing  # noqa: N815


class _BoundedRequest(WebRequest):
    """Keeps just enough of an oversized body for Django to refuse it. Daphne would keep it all."""

    _received = 0

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._cut_off_if_hopeless(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)
        self._received += len(data)
        self._cut_off_if_hopeless(self._received)

    def process(self) -> Any:
        # Django reads only as much as this says, and a chunked request comes without it.
        if self._received:
            self.requestHeaders.setRawHeaders(b"content-length", [b"%d" % self._received])
        return super().process()

    def _cut_off_if_hopeless(self, size: int) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        transport = self.channel.transport
        if size > HOPELESS_BODY_FACTOR * limit and not transport.disconnecting:
            error = {"code": "too_large", "message": f"A body has at most {limit:,} bytes."}
            body = json.dumps({"error": error})
            transport.write(
                "HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
                f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n{body}".encode()
            )
            self.channel.loseConnection()


def _keep_time_by_uptime() -> None:
    """Twisted and Daphne read the system's clock, and neither offers a choice.

    A step forward would close every socket as too old. A step back would stop every timer, and
    with them the pings and the clearing away of closed connections.
    """
    cast(Any, reactor).seconds = uptime
    for module in (server, http_protocol, ws_protocol):
        module.time = SimpleNamespace(time=uptime)


class WebServer(Server):
    def __init__(self, application: Any, endpoint: str, on_ready: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=[endpoint],
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            # The handshake shares the loop with everyone else who is arriving at midnight.
            websocket_handshake_timeout=20,
            ready_callable=self._start,
        )
        _keep_time_by_uptime()
        self._on_ready = on_ready
        self._ports: list[Any] = []

    def _start(self) -> None:
        self.ws_factory.protocol = _BoundedSocket
        # So that a client is told why, as with 1009 for a frame that is too long.
        self.ws_factory.failByDrop = False
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = _BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded_channel
        self._on_ready()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)

    def kill_all_applications(self) -> "defer.Deferred[None]":
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._finish_work()))

    async def _finish_work(self) -> None:
        """Takes no more, tells sockets to reconnect, and lets requests under way complete."""
        for port in self._ports:
            port.stopListening()
        running = []
        for protocol, details in list(self.connections.items()):
            if isinstance(protocol, WebSocketProtocol) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(GOING_AWAY)
            if task := details.get("application_instance"):
                running.append(task)
        if running:
            _, overdue = await asyncio.wait(running, timeout=STOP_SECONDS)
            for task in overdue:
                task.cancel()
            await asyncio.sleep(0.1)  # The last answers are still in the send buffers.
