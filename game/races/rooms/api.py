from collections.abc import Callable
from typing import Any, cast

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from accounts.tokens import may_play
from common import server_time
from common.api.endpoints import Endpoint
from common.api.limits import Limit
from game.play.api.serializers import idempotency_key
from game.races.core.reactions import ReactionInput
from game.races.rooms import hosting, membership, racing
from game.races.rooms.inputs import JoinInput, MemberInput, ReadyInput, RoomSettingsInput
from game.races.rooms.presentation import OwnRoomsJson, RoomJson, own_rooms_json, room_json


class RoomsView(APIView):
    @Endpoint("list_rooms", returns=OwnRoomsJson)
    def get(self, request: Request) -> Response:
        """The caller's rooms: the 50 that they visited last."""
        return Response(own_rooms_json(player_of(request)))

    @Endpoint(
        "create_room",
        returns={201: RoomJson, 200: RoomJson},
        body=RoomSettingsInput,
        limit=Limit.ROOMS,
        idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Opens a room, with the caller as its host."""
        wanted = RoomSettingsInput.read(request.data)
        host, key = cast(User, request.user), idempotency_key(request)
        room, created = membership.create_room(host, server_time.now(), key, **wanted)
        return _room_response(request, room.code, 201 if created else 200)


class RoomView(APIView):
    @Endpoint("get_room", returns=RoomJson)
    def get(self, request: Request, code: str) -> Response:
        """A room. A member who asks at least every 10 seconds counts as present."""
        return _room_response(request, code)


class JoinView(APIView):
    @Endpoint("join_room", returns=RoomJson, body=JoinInput, refuses=(409,))
    def post(self, request: Request, code: str) -> Response:
        """Joins a room. Harmless to repeat, which is also how to change a nickname."""
        return _do(membership.join_room, request, code, **JoinInput.read(request.data))


class LeaveView(APIView):
    @Endpoint("leave_room", returns=RoomJson)
    def post(self, request: Request, code: str) -> Response:
        """Leaves a room, and resigns its race unless that is a daily."""
        return _do(membership.leave_room, request, code)


class ReadyView(APIView):
    @Endpoint("set_ready", returns=RoomJson, body=ReadyInput, refuses=(409,), limit=Limit.GAMES)
    def post(self, request: Request, code: str) -> Response:
        """Says whether the caller is ready for the next race.

        The countdown begins when two or more are present and all of them are ready.
        """
        return _do(racing.set_ready, request, code, **ReadyInput.read(request.data))


class ReactView(APIView):
    @Endpoint("react_in_room", returns=RoomJson, body=ReactionInput, limit=Limit.REACTIONS)
    def post(self, request: Request, code: str) -> Response:
        """Shows the room one of a fixed set of reactions, for ten seconds. For its members."""
        return _do(membership.react_in_room, request, code, **ReactionInput.read(request.data))


class SettingsView(APIView):
    @Endpoint("configure_room", returns=RoomJson, body=RoomSettingsInput, refuses=(409,))
    def post(self, request: Request, code: str) -> Response:
        """Changes a room's name, its lock, or what it races. For its host."""
        return _do(hosting.configure_room, request, code, **RoomSettingsInput.read(request.data))


class StartView(APIView):
    @Endpoint("start_room_race", returns=RoomJson, refuses=(409,), limit=Limit.GAMES)
    def post(self, request: Request, code: str) -> Response:
        """Begins the countdown for the host and whoever is ready."""
        return _do(racing.start_room_race, request, code)


class EndView(APIView):
    @Endpoint("end_room_race", returns=RoomJson, refuses=(409,))
    def post(self, request: Request, code: str) -> Response:
        """Ends the race under way, once anyone has finished. For the host."""
        return _do(hosting.end_race, request, code)


class RemoveView(APIView):
    @Endpoint("remove_room_member", returns=RoomJson, body=MemberInput, refuses=(409,))
    def post(self, request: Request, code: str) -> Response:
        """Removes a member, who resigns the room's race and cannot rejoin. For the host."""
        return _do(hosting.remove_member, request, code, **MemberInput.read(request.data))


class HandOverView(APIView):
    @Endpoint("hand_over_room", returns=RoomJson, body=MemberInput)
    def post(self, request: Request, code: str) -> Response:
        """Makes another member the room's owner. For its owner."""
        return _do(hosting.hand_over, request, code, **MemberInput.read(request.data))


class ResetView(APIView):
    @Endpoint("reset_room_score", returns=RoomJson)
    def post(self, request: Request, code: str) -> Response:
        """Starts the running score again from nothing. For the room's owner."""
        return _do(hosting.reset_score, request, code)


def _do(service: Callable[..., None], request: Request, code: str, **wanted: Any) -> Response:
    service(code, request.user, server_time.now(), **wanted)
    return _room_response(request, code)


def _room_response(request: Request, code: str, status: int = 200) -> Response:
    # Asking counts as being present, and a read-only token must change nothing.
    player = player_of(request) if may_play(request.auth) else None
    lobby = racing.current_lobby(code, server_time.now(), [player.pk] if player else [])
    return Response(room_json(lobby, player.pk if player else None), status)
