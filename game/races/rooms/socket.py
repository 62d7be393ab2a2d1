"""A room's socket. It only translates."""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any

from common import server_time
from game.live.database import in_database
from game.live.feed import FrameFor, Source, ViewerId, follow, players_among, with_own_part
from game.live.socket import read_frame
from game.races.core.sockets import PresenceSocket
from game.races.rooms import hosting, membership, racing
from game.races.rooms.inputs import JoinInput, MemberInput, ReadyInput, RoomSettingsInput
from game.races.rooms.lobby import Lobby, read_lobby
from game.races.rooms.presence import room_topic
from game.races.rooms.presentation import own_chair, room_json


class RoomSocket(PresenceSocket):
    """`/ws/rooms/{code}`. While it is open, its member is present."""

    code: str

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        lobby = await in_database(read_lobby, route["code"], server_time.now())
        self.code = lobby.room.code
        follow(room_source(self.code), self)

    async def handle(self, frame: dict[str, Any]) -> None:
        match frame.get("type"):
            case "join":
                await self._do(membership.join_room, **read_frame(JoinInput, frame))
            case "leave":
                await self._do(membership.leave_room)
            case "ready":
                await self.spend_a_game()
                await self._do(racing.set_ready, **read_frame(ReadyInput, frame))
            case "settings":
                await self._do(hosting.configure_room, **read_frame(RoomSettingsInput, frame))
            case "start":
                await self.spend_a_game()
                await self._do(racing.start_room_race)
            case "end":
                await self._do(hosting.end_race)
            case "remove":
                await self._do(hosting.remove_member, **read_frame(MemberInput, frame))
            case "host":
                await self._do(hosting.hand_over, **read_frame(MemberInput, frame))
            case "reset":
                await self._do(hosting.reset_score)
            case _:
                await super().handle(frame)

    async def _do(self, service: Callable[..., None], **wanted: Any) -> None:
        await in_database(service, self.code, self.actor, server_time.now(), **wanted)


def room_source(code: str) -> Source:
    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        lobby = racing.current_lobby(code, now, players_among(viewers))
        # One viewer stands for all the members, and one for all who are only looking in.
        samples = {lobby.member(viewer) is None: viewer for viewer in viewers}
        frames = {outside: _frames_like(viewer, lobby) for outside, viewer in samples.items()}
        return lambda viewer: frames[lobby.member(viewer) is None](viewer)

    return Source(room_topic(code), [room_topic(code)], 1, read)


def _frames_like(sample: ViewerId, lobby: Lobby) -> FrameFor:
    shared: dict[str, Any] = {"type": "room", **room_json(lobby, sample)}
    del shared["me"]
    return with_own_part(shared, lambda viewer: own_chair(lobby, viewer))
