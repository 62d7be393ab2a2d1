from typing import cast

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from accounts.tokens import may_play
from config.api.endpoints import Endpoint
from config.api.limits import Limit
from game.races import quick
from game.races.api.inputs import QueueInput
from game.races.presentation import RaceJson, race_json
from game.races.running import current_race
from game.races.watching import BoardsJson, Gallery, UnderWayJson, under_way_json


class RacesView(APIView):
    @Endpoint("list_races", returns=UnderWayJson)
    def get(self, request: Request) -> Response:
        """The quick races and rooms' races that are under way, latest first."""
        return Response(under_way_json(timezone.now()))


class RaceView(APIView):
    @Endpoint("get_race", returns=RaceJson)
    def get(self, request: Request, race_id: str) -> Response:
        """A race of any kind, with its standings."""
        now = timezone.now()
        return Response(race_json(current_race(race_id, now), player_of(request), now))


class BoardsView(APIView):
    @Endpoint("get_race_boards", returns=BoardsJson)
    def get(self, request: Request, race_id: str) -> Response:
        """The leading racers' boards, within the guard."""
        now, player = timezone.now(), player_of(request)
        viewer = player.pk if player else None
        return Response(Gallery().read(current_race(race_id, now), [viewer], now)[viewer])


class QueueView(APIView):
    @Endpoint("get_quick_race", returns=quick.QueueJson)
    def get(self, request: Request) -> Response:
        """Where the caller stands in the queue. Ask every second or two to stay in it."""
        return _queue_response(request)

    @Endpoint("join_quick_race", returns=quick.QueueJson, body=QueueInput, limit=Limit.GAMES)
    def post(self, request: Request) -> Response:
        """Joins the queue for a quick race. Harmless to repeat."""
        rules = QueueInput.read(request.data)["rules"]
        quick.join_queue(cast(User, request.user), timezone.now(), rules)
        return _queue_response(request)


class LeaveQueueView(APIView):
    @Endpoint("leave_quick_race", returns=quick.QueueJson)
    def post(self, request: Request) -> Response:
        """Leaves the queue. The answer is `matched` if that came too late."""
        quick.leave_queue(cast(User, request.user))
        return _queue_response(request)


def _queue_response(request: Request) -> Response:
    # Asking keeps a player in the queue, and a read-only token must change nothing.
    player = player_of(request) if may_play(request.auth) else None
    if player is None:
        return Response(quick.IDLE)
    return Response(quick.current_queue([player.pk], timezone.now())[player.pk])
