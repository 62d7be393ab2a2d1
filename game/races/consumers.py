"""The sockets of races, rooms and the quick-race queue. They only translate."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from django.utils import timezone
from rest_framework.exceptions import ValidationError

from accounts.models import User
from config.api.inputs import Input
from config.api.limits import Limit, spend_as
from config.api.refusals import RefusalError
from game.engine.errors import EngineError
from game.play.live.background import spawn
from game.play.live.database import in_database
from game.play.live.game_socket import GameSocket
from game.play.live.socket import BadFrameError, Socket
from game.play.live.wakeups import wakeups
from game.play.models import Game
from game.races import quick, rooms
from game.races.api.inputs import QueueInput, ReadyInput, RoomSettingsInput
from game.races.feed import follow
from game.races.ghosts import ghosts_json
from game.races.lobby import read_lobby
from game.races.models import Kind, Race
from game.races.running import current_race, ending_topic
from game.races.sources import boards_source, queue_source, room_source, standings_source

# Those whose standings a socket of this process follows.
_dailies: WeakValueDictionary[str | None, Race] = WeakValueDictionary()


class RaceSocket(Socket):
    """`/ws/races/{id}`"""

    race: Race

    async def opened(self, **route: str) -> None:
        self.race = await in_database(current_race, route["race_id"], timezone.now())
        follow(standings_source(self.race), self)


class BoardsSocket(RaceSocket):
    """`/ws/races/{id}/boards`"""

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        follow(boards_source(self.race), self)


class RacingGameSocket(GameSocket):
    """`/ws/games/{id}`, with the game's ghosts and its race's start signal and standings."""

    # The last state that was sent had no board yet.
    _is_early = False

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        game = self.ledger.game
        if not game.race_id:
            return
        race = await _race_of(game)
        follow(standings_source(race), self)
        if race.kind != Kind.DAILY:
            # Both moments change what the guard lets through, and nothing in the game.
            self.subscriptions.callback(wakeups.listen(ending_topic(race.pk), self._show_again))
            self.subscriptions.callback(spawn(self._give_start_signal()).cancel)

    async def handle(self, frame: dict[str, Any]) -> None:
        if frame.get("type") == "ghosts":
            ghosts = await in_database(ghosts_json, self.ledger, self.player, timezone.now())
            await self.send_json({"type": "ghosts", **ghosts})
        else:
            await super().handle(frame)

    async def send_json(self, message: Any) -> None:
        if message["type"] == "state":
            self._is_early = message["game"]["starts_in_ms"] > 0
        await super().send_json(message)

    async def _give_start_signal(self) -> None:
        while self._is_early and self.is_serving:
            await asyncio.sleep(self.ledger.starts_in_ms(timezone.now()) / 1000)
            await self._resend_state()

    def _show_again(self, seq: int | None = None) -> None:
        spawn(self._resend_state())

    async def _resend_state(self) -> None:
        async with self._turn:
            try:
                if self.is_serving:
                    await self._send_state()
            except RefusalError as refusal:
                await self.hang_up(refusal)


class PresenceSocket(Socket):
    """Holding one open changes things, so a read-only token looks in as nobody."""

    async def opened(self, **route: str) -> None:
        if not self.caller.may_play:
            self.player = None


class RoomSocket(PresenceSocket):
    """`/ws/rooms/{code}`. While it is open, its member is present."""

    code: str

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        lobby = await in_database(read_lobby, route["code"], timezone.now())
        self.code = lobby.room.code
        follow(room_source(self.code), self)

    async def handle(self, frame: dict[str, Any]) -> None:
        match frame.get("type"):
            case "join":
                await self._do(rooms.join_room)
            case "leave":
                await self._do(rooms.leave_room)
            case "ready":
                await _spend_a_game(self)
                await self._do(rooms.set_ready, **_read(ReadyInput, frame))
            case "settings":
                await self._do(rooms.configure_room, **_read(RoomSettingsInput, frame))
            case "start":
                await _spend_a_game(self)
                await self._do(rooms.start_room_race)
            case _:
                await super().handle(frame)

    async def _do(self, service: Callable[..., None], **wanted: Any) -> None:
        await in_database(service, self.code, _actor(self), timezone.now(), **wanted)


class QueueSocket(PresenceSocket):
    """`/ws/quick-race`. A player waits only while it is open."""

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        follow(queue_source(), self)
        self.subscriptions.callback(lambda: spawn(self._stand_aside()))

    async def handle(self, frame: dict[str, Any]) -> None:
        match frame.get("type"):
            case "join":
                rules = _read(QueueInput, frame)["rules"]
                await _spend_a_game(self)
                await in_database(quick.join_queue, _actor(self), timezone.now(), rules)
            case "leave":
                await in_database(quick.leave_queue, _actor(self))
            case _:
                await super().handle(frame)

    async def _stand_aside(self) -> None:
        if self.player:
            with suppress(RefusalError):
                await in_database(quick.stand_aside, self.player.pk, timezone.now())


async def _race_of(game: Game) -> Race:
    """A daily that a room set out on together shows the room's standings."""
    if game.on_signal:
        return await in_database(Race.objects.get, seats=game.pk)
    # A daily's row never changes, and at midnight everyone asks for the same one.
    race = _dailies.get(game.race_id) or await in_database(Race.objects.get, pk=game.race_id)
    return _dailies.setdefault(race.pk, race)


def _actor(socket: Socket) -> User:
    if socket.player is None:
        raise RefusalError("not_authenticated", "Sign in, or become a guest, first.", status=401)
    return socket.player


async def _spend_a_game(socket: Socket) -> None:
    """Each of these frames can start a race, which uses up a proven deal."""
    await asyncio.to_thread(spend_as, str(_actor(socket).pk), Limit.GAMES)


def _read(shape: type[Input], frame: dict[str, Any]) -> dict[str, Any]:
    try:
        return shape.read(frame)
    except EngineError as error:
        raise RefusalError(error.code, error.message) from None
    except ValidationError as error:
        raise BadFrameError(f"Check that frame's {', '.join(map(str, error.detail))}.") from None
