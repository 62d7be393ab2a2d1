"""What every WebSocket shares: who is calling, JSON frames, pings and errors."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from datetime import datetime
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from prometheus_client import Gauge
from rest_framework.exceptions import ValidationError

from accounts.handshake import Caller, identify
from accounts.locks import NotAuthenticatedError
from accounts.membership import require_admitted
from accounts.models import User
from accounts.tokens import ReadOnlyError
from common import server_time
from common.api.addresses import network_of
from common.api.errors import invalid_input
from common.api.inputs import Input
from common.refusals import NotFoundError, RefusalError, UnavailableError
from game.live import bulletin
from game.live.access import until_revoked
from game.live.allowance import HEAVY, FrameBudget, TooMuchError, socket_place
from game.live.background import spawn
from game.live.database import in_database

MAX_FRAME_BYTES = 8 * 1024

# All that a read-only token may send, besides pings.
_READING_FRAMES = ("resync", "ghosts")
_CLOSE_CODE_BASE = 4000
_LIGHT_FRAMES = ("action", "ping")

OPEN_SOCKETS = Gauge("freecell_open_sockets", "WebSockets open on this process")


class BadFrameError(RefusalError):
    def __init__(self, message: str) -> None:
        super().__init__("bad_frame", message)


class Socket(AsyncWebsocketConsumer):
    """Hears of changes through `wakeups`, not a channel of its own. Bare, it answers 404."""

    def __init__(self) -> None:
        super().__init__()
        self.caller = Caller()
        self.player: User | None = None
        self.is_serving = True
        self._budget = FrameBudget()
        # Unwound when the socket closes.
        self.subscriptions = ExitStack()

    async def opened(self, **route: str) -> None:
        raise NotFoundError("socket")

    async def handle(self, frame: dict[str, Any]) -> None:
        raise BadFrameError("This socket does not take frames of that type.")

    def clocks(self, now: datetime) -> dict[str, int]:
        """For a client that may have slept, and whose own clock may be wrong."""
        return {"now_ms": round(now.timestamp() * 1000)}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop starts a task, and visits a shared thread, for every frame."""

        async def send_unless_closed(message: Any) -> None:
            # Servers raise for a socket that has begun to close, in a task that may serve others.
            with suppress(OSError, RuntimeError):
                await send(message)

        self.scope, self.base_send = scope, send_unless_closed
        with self.subscriptions, OPEN_SOCKETS.track_inprogress():
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        self.is_serving = False

    async def connect(self) -> None:
        # A browser cannot read why a handshake failed, so refusals come after it.
        await self.accept()
        try:
            await self._identify()
            await self.opened(**self.scope["url_route"]["kwargs"])
        except RefusalError as refusal:
            await self.hang_up(refusal)

    async def _identify(self) -> None:
        address = network_of((self.scope["client"] or [""])[0])
        self.subscriptions.enter_context(socket_place(address))
        self.caller = await in_database(identify, self.scope)
        self.player = self.caller.player
        player_id = self.player.pk if self.player else None
        self._budget = self.subscriptions.enter_context(FrameBudget.of(player_id, address))
        self._budget.spend(HEAVY)
        require_admitted(self.player)
        if self.player:
            self.subscriptions.callback(spawn(self._close_when_revoked(self.player.pk)).cancel)

    async def _close_when_revoked(self, player_id: int) -> None:
        await until_revoked(self.caller, player_id)
        # In a task of its own, since hanging up cancels this one.
        spawn(self.hang_up(NotAuthenticatedError("This token or session no longer counts.")))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_serving:
            return
        try:
            self._budget.spend(1)
            frame = _parsed(text_data)
            if frame.get("type") not in _LIGHT_FRAMES:
                self._budget.spend(HEAVY - 1)
            if frame.get("type") == "ping":
                await asyncio.sleep(0)  # A backlog of these would otherwise never give way.
                clocks = self.clocks(server_time.now()) if frame.get("clocks") else {}
                await self.send_json({"type": "pong", **clocks, **bulletin.current.to_json()})
            elif self.caller.may_play or frame.get("type") in _READING_FRAMES:
                await self.handle(frame)
            else:
                raise ReadOnlyError
        except (UnavailableError, TooMuchError) as refusal:
            # Clients already know how to reconnect and resend.
            await self.hang_up(refusal)
        except RefusalError as refusal:
            await self.send_error(refusal)
            await asyncio.sleep(0)

    async def send_json(self, message: Mapping[str, Any]) -> None:
        await self.send(json.dumps(message, separators=(",", ":")))

    async def send_error(self, refusal: RefusalError) -> None:
        await self.send_json({"type": "error", **refusal.to_json()})

    async def hang_up(self, refusal: RefusalError) -> None:
        self.is_serving = False
        self.subscriptions.close()
        await self.send_error(refusal)
        await self.close(_CLOSE_CODE_BASE + refusal.status)


def read_frame(shape: type[Input], frame: dict[str, Any]) -> dict[str, Any]:
    try:
        return shape.read(frame)
    except ValidationError as error:
        raise BadFrameError(invalid_input(error).message) from None


def _parsed(text: str | None) -> dict[str, Any]:
    if text is None or len(text) > MAX_FRAME_BYTES:
        raise BadFrameError(f"A frame is JSON text of at most {MAX_FRAME_BYTES:,} bytes.")
    try:
        frame = json.loads(text)
    except (ValueError, RecursionError):
        raise BadFrameError("That frame is not JSON.") from None
    if not isinstance(frame, dict):
        raise BadFrameError('A frame is a JSON object with a "type".')
    return frame
