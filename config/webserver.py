"""Uvicorn, with bounds on what one client can make it hold, and a graceful stop."""

import asyncio
import signal
import socket
import struct
from collections.abc import Callable
from typing import Any, cast

from uvicorn import Config, Server
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import HANDLED_SIGNALS

from game.live.socket import MAX_FRAME_BYTES

MOST_HEAD_BYTES = 32 * 1024
# For a whole request to arrive. Longer than a proxy keeps a spare connection, so that none is
# closed just as it is reused.
IDLE_SECONDS = 130
# How long buffers may stay full. A download may be slow, but a socket's news goes stale.
UNREAD_ANSWER_SECONDS = 60
UNREAD_FRAMES_SECONDS = 5
STOP_SECONDS = 10
GOING_AWAY = 4503

_NO_LINGERING = socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)


class _Deadline:
    """Drops a connection unless it is lifted in time. Setting it again needs no new timer."""

    def __init__(self, transport: asyncio.Transport, seconds: float) -> None:
        self._transport, self._seconds = transport, seconds
        self._loop = asyncio.get_running_loop()
        self._due: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    def set(self) -> None:
        self._due = self._loop.time() + self._seconds
        self._timer = self._timer or self._loop.call_at(self._due, self._check)

    def lift(self) -> None:
        self._due = None

    def discard(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _check(self) -> None:
        self._timer = None
        if self._due is None:
            return
        if self._due > self._loop.time():
            self._timer = self._loop.call_at(self._due, self._check)
        else:
            # With a reset, or the system would go on holding what is unsent.
            self._transport.get_extra_info("socket").setsockopt(*_NO_LINGERING)
            self._transport.abort()


class _Gathering:
    """Sends an answer's head and body in one system call, which is much of a ready one's cost."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._chunks: list[bytes] = []
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._chunks:
            asyncio.get_running_loop().call_soon(self._flush)
        self._chunks.append(data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        chunks, self._chunks = self._chunks, []
        if not self.is_closing():
            self._transport.writelines(chunks)


class _BoundedHttp(HttpToolsProtocol):
    """Uvicorn would wait for ever for a request, and keep a head of any length."""

    _head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._gathering = _Gathering(transport)
        self._silence = _Deadline(transport, IDLE_SECONDS)
        self._deafness = _Deadline(transport, UNREAD_ANSWER_SECONDS)
        self._silence.set()

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MOST_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"A request's head has at most {MOST_HEAD_BYTES:,} bytes.")

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        super().on_headers_complete()
        if self.cycle:
            self.cycle.transport = cast(asyncio.Transport, self._gathering)

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        # A refusal may have gone before the body's end, and then the next request is awaited.
        if self.cycle and not self.cycle.response_complete:
            self._silence.lift()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        if not self.pipeline:
            self._silence.set()
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._deafness.set()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._deafness.lift()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._silence.discard()
        self._deafness.discard()

    def handle_websocket_upgrade(self) -> None:
        self._silence.discard()
        super().handle_websocket_upgrade()


class _BoundedSocket(WebSocketsSansIOProtocol):
    """Drops a client that does not read. Uvicorn would have a push to a crowd wait for it."""

    _bytes_after_close = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._deafness = _Deadline(self.transport, UNREAD_FRAMES_SECONDS)

    def data_received(self, data: bytes) -> None:
        self._bytes_after_close += len(data) if self.close_sent else 0
        if self._bytes_after_close > MAX_FRAME_BYTES:
            # It was told to go. Reading on would only let it use up the process.
            self.transport.pause_reading()
        else:
            super().data_received(data)

    def pause_writing(self) -> None:
        self._deafness.set()

    def resume_writing(self) -> None:
        self._deafness.lift()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._deafness.discard()

    def shutdown(self) -> None:
        if self.handshake_complete and not (self.close_sent or self.transport.is_closing()):
            self.conn.send_close(GOING_AWAY)
            self.transport.writelines(self.conn.data_to_send())
            self.close_sent = True
        super().shutdown()


class WebServer(Server):
    def __init__(
        self, application: Any, host: str, port: int, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            Config(
                application,
                host,
                port,
                http=_BoundedHttp,
                ws=_BoundedSocket,
                ws_max_size=MAX_FRAME_BYTES,
                # Each socket would compress the same standings anew.
                ws_per_message_deflate=False,
                backlog=socket.SOMAXCONN,
                timeout_keep_alive=IDLE_SECONDS,
                timeout_graceful_shutdown=STOP_SECONDS,
                lifespan="off",
                proxy_headers=False,
                server_header=False,
                log_config=None,
                log_level="error",
                access_log=False,
            )
        )
        self._on_ready = on_ready

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn raises the signal again once it has stopped, which would skip the clean exit.
        for number in HANDLED_SIGNALS:
            signal.signal(number, self.handle_exit)
        super().run(sockets)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()
