"""The queue's socket. It only translates."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import Any

from common import server_time
from common.refusals import RefusalError
from game.live.background import spawn
from game.live.database import in_database
from game.live.feed import FrameFor, Source, ViewerId, encoded, follow, players_among
from game.live.socket import read_frame
from game.races.core.sockets import PresenceSocket
from game.races.quick import queue
from game.races.quick.api import QueueInput
from game.races.quick.queue import IDLE, QUEUE_TOPIC


class QueueSocket(PresenceSocket):
    """`/ws/quick-race`. A player waits only while it is open."""

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        follow(queue_source(), self)
        self.subscriptions.callback(lambda: spawn(self._stand_aside()))

    async def handle(self, frame: dict[str, Any]) -> None:
        match frame.get("type"):
            case "join":
                rules = read_frame(QueueInput, frame)["rules"]
                await self.spend_a_game()
                await in_database(queue.join_queue, self.actor, server_time.now(), rules)
            case "leave":
                await in_database(queue.leave_queue, self.actor)
            case _:
                await super().handle(frame)

    async def _stand_aside(self) -> None:
        if self.player:
            with suppress(RefusalError):
                await in_database(queue.stand_aside, self.player.pk, server_time.now())


def queue_source() -> Source:
    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        places = queue.current_queue(players_among(viewers), now)
        return lambda viewer: encoded({"type": "queue", **(places[viewer] if viewer else IDLE)})

    return Source(QUEUE_TOPIC, [QUEUE_TOPIC], 0.5, read)
