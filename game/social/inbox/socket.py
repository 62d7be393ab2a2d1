from collections.abc import Collection
from datetime import datetime
from typing import Any

from accounts.models import User
from common.refusals import RefusalError
from game.live.database import in_database
from game.live.feed import FrameFor, Source, ViewerId, encoded, follow
from game.live.socket import Socket, read_frame
from game.play.models import Game, Status
from game.play.topics import seated_topic
from game.social.inbox.api import ReadInput
from game.social.inbox.presentation import NEWEST_FIRST, notices_json, notices_of, unread_count
from game.social.inbox.telling import inbox_topic, mark_read

MOST_SENT = 20
# Most of these sockets hear nothing for hours, so a lost wake-up is made good slowly.
POLL_SECONDS = 30


class InboxSocket(Socket):
    """`/ws/me`"""

    owner: User

    async def opened(self, **route: str) -> None:
        if self.player is None:
            message = "Sign in, or become a guest, first."
            raise RefusalError("not_authenticated", message, status=401)
        self.owner = self.player
        follow(inbox_source(self.owner.pk), self)

    async def handle(self, frame: dict[str, Any]) -> None:
        if frame.get("type") == "read":
            await in_database(mark_read, self.owner, **read_frame(ReadInput, frame))
        else:
            await super().handle(frame)


def inbox_source(player_id: int) -> Source:
    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        latest = list(notices_of(player_id).order_by(*NEWEST_FIRST)[:MOST_SENT])
        unread = unread_count(player_id) if latest else 0
        racing = Game.objects.filter(player=player_id, status=Status.PLAYING, on_signal=True)
        games = list(racing.order_by("started_at").values_list("pk", flat=True))
        told = {"unread": unread, "notices": notices_json(latest)}
        frame = encoded({"type": "inbox", **told, "games": games})
        return lambda viewer: frame

    topic = inbox_topic(player_id)
    return Source(topic, [topic, seated_topic(player_id)], POLL_SECONDS, read)
