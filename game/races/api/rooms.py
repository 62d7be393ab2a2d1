from collections.abc import Callable
from typing import Any, cast

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from accounts.tokens import may_play
from config.api.endpoints import Endpoint
from config.api.limits import Limit
from game.races import rooms
from game.races.api.inputs import ReadyInput, RoomSettingsInput
from game.races.presentation import RoomJson, room_json


class RoomsView(APIView):
    @Endpoint("create_room", returns={201: RoomJson}, body=RoomSettingsInput, limit=Limit.ROOMS)
    def post(self, request: Request) -> Response:
        """Opens a room, with the caller as its host."""
        wanted = RoomSettingsInput.read(request.data)
        room = rooms.create_room(cast(User, request.user), timezone.now(), **wanted)
        return _room_response(request, room.code, 201)


class RoomView(APIView):
    @Endpoint("get_room", returns=RoomJson)
    def get(self, request: Request, code: str) -> Response:
        """A room. A member who asks at least every 10 seconds counts as present."""
        return _room_response(request, code)


class JoinView(APIView):
    @Endpoint("join_room", returns=RoomJson, refuses=(409,))
    def post(self, request: Request, code: str) -> Response:
        """Joins a room. Harmless to repeat."""
        return _do(rooms.join_room, request, code)


class LeaveView(APIView):
    @Endpoint("leave_room", returns=RoomJson)
    def post(self, request: Request, code: str) -> Response:
        """Leaves a room, and resigns its race unless that is a daily."""
        return _do(rooms.leave_room, request, code)


class ReadyView(APIView):
    @Endpoint("set_ready", returns=RoomJson, body=ReadyInput, refuses=(409,), limit=Limit.GAMES)
    def post(self, request: Request, code: str) -> Response:
        """Says whether the caller is ready for the next race.

        The countdown begins when two or more are present and all of them are ready.
        """
        return _do(rooms.set_ready, request, code, **ReadyInput.read(request.data))


class SettingsView(APIView):
    @Endpoint("configure_room", returns=RoomJson, body=RoomSettingsInput, refuses=(409,))
    def post(self, request: Request, code: str) -> Response:
        """Changes what a room races. For its host."""
        return _do(rooms.configure_room, request, code, **RoomSettingsInput.read(request.data))


class StartView(APIView):
    @Endpoint("start_room_race", returns=RoomJson, refuses=(409,), limit=Limit.GAMES)
    def post(self, request: Request, code: str) -> Response:
        """Begins the countdown for the host and whoever is ready."""
        return _do(rooms.start_room_race, request, code)


def _do(service: Callable[..., None], request: Request, code: str, **wanted: Any) -> Response:
    service(code, request.user, timezone.now(), **wanted)
    return _room_response(request, code)


def _room_response(request: Request, code: str, status: int = 200) -> Response:
    # Asking counts as being present, and a read-only token must change nothing.
    player = player_of(request) if may_play(request.auth) else None
    lobby = rooms.current_lobby(code, timezone.now(), [player.pk] if player else [])
    return Response(room_json(lobby, player.pk if player else None), status)
